"""What a batch tells whoever started it, and what it may ask."""

from dataclasses import dataclass
from pathlib import Path

from sounding.assessment.pipeline import Stage
from sounding.assessment.result import Assessment
from sounding.formats.speakers import UnknownPatientError
from sounding.reports.cohort import CohortRow
from sounding.transcription import Progress


@dataclass(frozen=True)
class Outcome:
    """What became of one transcript. `result` is its JSON file, which is there even if some parts failed."""

    id: str
    source: str
    result: Path | None
    problems: tuple[str, ...]
    reused: bool = False


class Observer:
    """Is told how a batch is going. This one says nothing, and cannot ask."""

    def notice(self, message: str) -> None: ...

    def ask_patient(self, source: str, error: UnknownPatientError) -> str | None:
        return None

    def starting(self, count: int) -> None:
        """Every file has been read, and so many are left to assess."""

    def transcribing(self, source: str) -> Progress | None:
        """A recording's transcription is about to begin in this process."""
        return None

    def stage(self, stage: Stage) -> None: ...

    def finished(self, outcome: Outcome, row: CohortRow, assessment: Assessment | None) -> None: ...
