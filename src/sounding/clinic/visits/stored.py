"""What is kept of a visit while it runs."""

from functools import lru_cache
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from sounding.clinic.recordings.store import tracks_of
from sounding.clinic.refusals import ConflictError, found
from sounding.frozen import Frozen
from sounding.live.guidance import Guidance
from sounding.records.tables import VisitLinesRow, VisitRow
from sounding.risk.findings import Finding
from sounding.runs.live import SPEAKERS, Line
from sounding.stored import StoredFormat
from sounding.transcript import Transcript, Turn
from sounding.transcription import Heard

Source = Literal["room", "call", "text"]
# A visit is `stopping` from when Stop is pressed until all its sound is transcribed and the draft exists.
VisitState = Literal["open", "paused", "stopping", "stopped"]

_REMEMBERED_LINES = 4096
_REMEMBERED_VIEWS = 16
SAMPLE_BYTES = 2
TRACKS: dict[str, tuple[str, ...]] = {
    "room": ("Room",),
    "call": (SPEAKERS["interviewer"], SPEAKERS["patient"]),
    "text": (),
}


class Gap(Frozen):
    """`seconds` went unrecorded at the second `at` of the stored sound."""

    at: float
    seconds: int


class Typed(Frozen):
    """Lines that were typed when the stored sound was `at` seconds long."""

    at: float
    lines: tuple[Line, ...]


class Notes(Frozen):
    """`browser_key` encrypts the sound that waits in the clinician's browser to be sent."""

    browser_key: str = ""
    patient_voice: str | None = None
    dismissed: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()
    alert_ids: tuple[str, ...] = ()


class View(Frozen):
    """The guide's last answer. `alerts` holds the last alert of each kind that it has ever shown in this visit."""

    turns: tuple[Turn, ...]
    guidance: Guidance
    alerts: tuple[Finding, ...] = ()

    @property
    def transcript(self) -> Transcript:
        return Transcript(id="live", turns=self.turns)


_NOTES = StoredFormat("visit", Notes)
_TYPED = StoredFormat("lines of a visit", Typed)
_VIEW = StoredFormat("guidance", View)


class _Speech(Frozen):
    turns: tuple[Turn, ...]
    seconds: float
    voices_unclear: bool
    warnings: tuple[str, ...]
    not_english: bool


_SPEECH = StoredFormat("speech of a visit", _Speech)


def locked_visit(session: Session, visit_id: str) -> VisitRow:
    return found(session.get(VisitRow, visit_id, with_for_update=True), "visit")


def running_visit(session: Session, visit_id: str) -> VisitRow:
    row = locked_visit(session, visit_id)
    if row.state in ("stopping", "stopped"):
        raise ConflictError("This visit has been stopped, so nothing can be added. Start a new one.")
    return row


def notes_of(row: VisitRow) -> Notes:
    return _NOTES.load(row.notes) if row.notes else Notes()


def update_notes(row: VisitRow, **changes: object) -> None:
    row.notes = notes_of(row).model_copy(update=changes).model_dump_json()


def typed_in(session: Session, visit_id: str) -> list[Typed]:
    in_order = select(VisitLinesRow.lines).filter_by(visit_id=visit_id).order_by(VisitLinesRow.position)
    return [_load_typed(lines) for lines in session.scalars(in_order)]


@lru_cache(_REMEMBERED_LINES)
def _load_typed(stored: str) -> Typed:
    """Every line is read again after each turn."""
    return _TYPED.load(stored)


def view_of(row: VisitRow) -> View | None:
    return _load_view(row.view) if row.view else None


@lru_cache(_REMEMBERED_VIEWS)
def _load_view(stored: str) -> View:
    """It holds the whole transcript, and is read at each refresh of the page and again at the next turn."""
    return _VIEW.load(stored)


def heard_in(row: VisitRow) -> Heard:
    return Heard(**dict(_SPEECH.load(row.heard))) if row.heard else Heard(turns=(), seconds=0)


def set_heard(row: VisitRow, heard: Heard) -> None:
    """The guide needs no word times. The transcriber's own stored pieces keep them for the draft."""
    row.heard = _Speech(**heard._asdict()).model_dump_json(exclude={"turns": {"__all__": {"words"}}})


def stored_samples(session: Session, row: VisitRow) -> int:
    """How much sound has arrived on every track."""
    if row.recording_id is None:
        return 0
    return min(track.size for track in tracks_of(session, row.recording_id)) // SAMPLE_BYTES
