"""Sound, and the live visits that record it."""

from sqlalchemy import BigInteger, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from sounding.records.columns import SealedBytes
from sounding.records.tables.base import Created, Id, Row, Secret, part_of
from sounding.records.tables.people import PatientRow


class RecordingRow(Row):
    """A visit's sound. An upload has no patient until it is submitted.

    `transcription` says what was asked of the transcriber and how far it has come, and is None once it has finished.
    """

    __tablename__ = "recordings"
    id: Mapped[Id]
    patient_id: Mapped[str | None] = part_of("patients", index=True)
    assessment_id: Mapped[str | None] = part_of("assessments", unique=True)
    state: Mapped[str] = mapped_column(default="open")
    transcription: Mapped[Secret | None]
    made_by: Mapped[str]
    created: Mapped[Created]


class TrackRow(Row):
    """One file or microphone of a recording. `pieces` and `size` count what has arrived."""

    __tablename__ = "tracks"
    __table_args__ = (UniqueConstraint("recording_id", "number"),)
    id: Mapped[Id]
    recording_id: Mapped[str] = part_of("recordings")
    number: Mapped[int]
    name: Mapped[Secret]
    kind: Mapped[str]
    pieces: Mapped[int] = mapped_column(default=0)
    size: Mapped[int] = mapped_column(BigInteger, default=0)


class SoundPieceRow(Row):
    """`start` is the place of its first byte in the track."""

    __tablename__ = "sound_pieces"
    __table_args__ = (Index("ix_sound_pieces_start", "track_id", "start"),)
    track_id: Mapped[str] = part_of("tracks", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    start: Mapped[int] = mapped_column(BigInteger)
    sound: Mapped[bytes] = mapped_column(SealedBytes)


class TranscriptionStepRow(Row):
    """A finished part of a transcription, kept until the whole is finished."""

    __tablename__ = "transcription_steps"
    recording_id: Mapped[str] = part_of("recordings", primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    result: Mapped[Secret]


class VisitRow(Row):
    """A live visit. `changes` counts what has reached it, and `guided` is the count that `view` was worked out at.

    `notes` holds choices and gaps, and `heard` the speech so far. All three are emptied once the draft has the words.
    """

    __tablename__ = "visits"
    id: Mapped[Id]
    patient_id: Mapped[str] = part_of("patients", index=True)
    recording_id: Mapped[str | None] = part_of("recordings", unique=True)
    assessment_id: Mapped[str | None] = part_of("assessments", unique=True)
    source: Mapped[str]
    scales: Mapped[list[str]]
    state: Mapped[str] = mapped_column(default="open", index=True)
    changes: Mapped[int] = mapped_column(default=1)
    guided: Mapped[int] = mapped_column(default=0)
    heard_samples: Mapped[int] = mapped_column(default=0)
    problem: Mapped[Secret | None]
    notes: Mapped[Secret | None] = mapped_column(deferred=True)
    heard: Mapped[Secret | None] = mapped_column(deferred=True)
    view: Mapped[Secret | None] = mapped_column(deferred=True)
    started_by: Mapped[str]
    created: Mapped[Created]
    active: Mapped[Created]
    patient: Mapped[PatientRow] = relationship()


class VisitLinesRow(Row):
    """Lines that were typed or sent at once. `request` hashes the sender's name for them, so that a repeat is known."""

    __tablename__ = "visit_lines"
    __table_args__ = (UniqueConstraint("visit_id", "request"),)
    visit_id: Mapped[str] = part_of("visits", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    lines: Mapped[Secret]
    request: Mapped[str | None]
