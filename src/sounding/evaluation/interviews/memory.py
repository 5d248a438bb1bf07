"""A reader that reads nothing twice. In a run of many patients, most questions and answers recur."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np

from sounding.model import Dialogue, ModelInfo, Reader, RiskKind, RiskLabel, Subject, SymptomLabel, Vectors, Verdict
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines

Input = TypeVar("Input", bound=Hashable)
Reading = TypeVar("Reading")


class RememberingReader:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._readings: dict[str, dict[Any, Any]] = {}

    @property
    def info(self) -> ModelInfo:
        return self._reader.info

    def embed(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return self._reader.embed(texts)
        return np.array(self._recall("embed", texts, lambda new: list(self._reader.embed(new))))

    def symptoms(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[SymptomLabel, float]]:
        return self._recall("symptoms", cases, self._reader.symptoms)

    def criteria(self, cases: Sequence[tuple[Dialogue, str]]) -> list[dict[Verdict, float]]:
        return self._recall("criteria", cases, self._reader.criteria)

    def risks(self, dialogues: Sequence[Dialogue]) -> list[dict[RiskKind, dict[RiskLabel, float]]]:
        return self._recall("risks", dialogues, self._reader.risks)

    def subjects(self, sentences: Sequence[str]) -> list[dict[Subject, float]]:
        return self._recall("subjects", sentences, self._reader.subjects)

    def _recall(
        self, kind: str, inputs: Sequence[Input], read: Callable[[Sequence[Input]], list[Reading]]
    ) -> list[Reading]:
        known = self._readings.setdefault(kind, {})
        if new := [each for each in dict.fromkeys(inputs) if each not in known]:
            known.update(zip(new, read(new), strict=True))
        return [known[each] for each in inputs]


def remembering_engines(settings: Settings) -> Engines:
    """Engines whose reader is shared by every interview in this process."""
    engines = Engines(settings)
    engines.reader = _reader(settings.threads)
    return engines


@cache
def _reader(threads: int | None) -> Reader:
    return RememberingReader(Engines(Settings(threads=threads)).reader)
