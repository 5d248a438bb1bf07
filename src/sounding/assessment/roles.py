"""The four agents as the pipeline sees them. Any method may raise `ModelError`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sounding.assessment.result import ItemScore, Mistake, Note, Review, ScaleResult
from sounding.model import Reader
from sounding.risk.findings import Detector, Risk
from sounding.scale import Item, Scale
from sounding.transcript import Transcript


@dataclass
class Case:
    """One transcript on its way through the pipeline. Agents add to `warnings` what the clinician should know."""

    transcript: Transcript
    scales: Sequence[Scale]
    risk: Risk
    results: Sequence[ScaleResult] = ()
    warnings: list[str] = field(default_factory=list)


class Scorer(Protocol):
    """The quantitative agent."""

    def score(self, case: Case, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
        """A score for each of `items`, in order. One that fails alone is `failed`, with the cause as its reason."""


class NoteWriter(Protocol):
    """The qualitative agent. `case.results` holds the scores."""

    def write(self, case: Case) -> Note: ...

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note: ...


class Judge(Protocol):
    @property
    def name(self) -> str:
        """The model behind it, for the report."""

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]: ...


class Reviewer(Protocol):
    """The meta-review agent, which reviews `case.results[0]`. It may name a severity, and code derives the screen."""

    def review(self, case: Case, note: Note) -> Review: ...


@dataclass(frozen=True)
class Agents:
    """Once a model's note is judged, a `second_writer` adds what it leaves out. The `reader` finds the medicines."""

    detectors: Sequence[Detector]
    scorer: Scorer
    writer: NoteWriter
    judge: Judge
    reviewer: Reviewer
    second_writer: NoteWriter | None = None
    reader: Reader | None = None
