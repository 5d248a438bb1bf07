"""Give each role the engine that the settings name."""

from sounding.clinic.settings import Settings
from sounding.engines.builtin.reader import load_reader
from sounding.errors import UsageError
from sounding.model import LanguageModel, Reader
from sounding.risk.findings import Detector


class Engines:
    """The models of one run, each opened once."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @property
    def reader(self) -> Reader:
        return load_reader(self.settings.threads)

    def language_model(self, spec: str) -> LanguageModel:
        raise UsageError(f"There is no engine for '{spec}'.")

    def detectors(self) -> list[Detector]:
        """The built-in risk screen, and after it any language model that was given the risk role."""
        from sounding.risk.builtin import ReaderDetector

        return [ReaderDetector(self.reader)]
