"""The tables. Everything of a patient's is sealed, and hangs from the patient by keys that cascade on deletion."""

import secrets
from datetime import datetime
from typing import Annotated, Any

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, Table, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from sounding.records.columns import Moment, Sealed, SealedBytes, now


def new_id() -> str:
    return secrets.token_hex(8)


def _part_of(table: str, **options: Any) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def _index_of(column: str, **options: Any) -> Any:
    """`Key.lookup` of a sealed column. A change of key makes it again from that column."""
    return mapped_column(info={"index_of": column}, **options)


def rows_at_once(table: Table) -> int:
    """How many rows to hold in memory while going through a whole table. A piece of sound may be megabytes."""
    return 4 if table is SoundPieceRow.__table__ else 100


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Created = Annotated[datetime, mapped_column(default=now)]
Secret = Annotated[str, mapped_column(Sealed)]


class Row(DeclarativeBase):
    type_annotation_map = {str: Text, datetime: Moment, list[str]: JSON, list[int]: JSON}
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )


class SettingRow(Row):
    __tablename__ = "settings"
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class UserRow(Row):
    """`revision` counts changes, so that a stale one is known. `code_step` is the last one-time code's time step."""

    __tablename__ = "users"
    id: Mapped[Id]
    username: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    role: Mapped[str]
    password_hash: Mapped[str | None]
    disabled: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=1)
    second_factor: Mapped[bool] = mapped_column(default=False)
    code_secret: Mapped[Secret | None] = mapped_column(deferred=True)
    code_step: Mapped[int | None]
    created: Mapped[Created]


class CredentialRow(Row):
    """A session, an API token or the setup code. Only its hash is kept."""

    __tablename__ = "credentials"
    id: Mapped[Id]
    kind: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    user_id: Mapped[str | None] = _part_of("users", index=True)
    label: Mapped[str] = mapped_column(default="")
    made_by: Mapped[str | None]
    created: Mapped[Created]
    expires: Mapped[datetime | None]
    user: Mapped[UserRow | None] = relationship(lazy="joined")


class PatientRow(Row):
    """`merged_ids` are the records that were merged into this one, under which the audit log has earlier entries."""

    __tablename__ = "patients"
    id: Mapped[Id]
    name: Mapped[Secret]
    name_index: Mapped[str] = _index_of("name", unique=True)
    record_number: Mapped[Secret | None]
    number_index: Mapped[str | None] = _index_of("record_number", unique=True, index=True)
    merged_ids: Mapped[list[str]] = mapped_column(default=list)
    created: Mapped[Created]


class InterviewRow(Row):
    """An invitation, and the interview that it leads to. `plan` says what is to be asked, and by which models."""

    __tablename__ = "interviews"
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    link_digest: Mapped[str] = mapped_column(unique=True)
    plan: Mapped[Secret]
    state: Mapped[str] = mapped_column(index=True)
    awaiting: Mapped[str | None]
    study: Mapped[bool]
    invited_by: Mapped[str]
    created: Mapped[Created]
    expires: Mapped[datetime]
    consented: Mapped[datetime | None]
    consent: Mapped[list[str]]
    active: Mapped[Created]
    patient: Mapped[PatientRow] = relationship()


class EventRow(Row):
    """One of an interview's events. `message_id` hashes the sender's name for a message, so that a repeat is known."""

    __tablename__ = "events"
    __table_args__ = (UniqueConstraint("interview_id", "message_id"),)
    interview_id: Mapped[str] = _part_of("interviews", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    event: Mapped[Secret]
    message_id: Mapped[str | None]
    created: Mapped[Created]


class AssessmentRow(Row):
    """A job, and then its result. `summary` and `outcomes` repeat what lists show of it and of its interview.

    `interview_result` is stored when the interview ends, so that a signed report never changes with later rules.
    Raters see it only if `study` is set. `study_id` is its id in reviews.csv, which is fixed at its first rating.
    A follow-up `follows` an earlier assessment, which is then `superseded_by` it. `digest` finds a second upload of
    the same words, and `request` a second sending of the same submission.
    """

    __tablename__ = "assessments"
    __table_args__ = (
        Index("ix_assessments_state", "state", "created"),
        # SQLite would otherwise read through each whole transcript to reach the columns that were added after it.
        Index("ix_assessments_by_arrival", "created", "signed", "void", "superseded_by"),
        Index("ix_assessments_by_visit", "interviewed", "created", "signed", "void", "superseded_by"),
    )
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    interview_id: Mapped[str | None] = _part_of("interviews", unique=True)
    title: Mapped[Secret]
    scales: Mapped[list[str]]
    state: Mapped[str]
    stage: Mapped[str | None]
    version: Mapped[int] = mapped_column(default=0)
    signed: Mapped[bool] = mapped_column(default=False)
    study: Mapped[bool] = mapped_column(default=False)
    study_id: Mapped[Secret | None] = mapped_column(deferred=True)
    rated_version: Mapped[int] = mapped_column(default=1)
    follows: Mapped[str | None] = mapped_column(index=True)
    superseded_by: Mapped[str | None]
    void: Mapped[bool] = mapped_column(default=False)
    digest: Mapped[Secret | None] = mapped_column(deferred=True)
    digest_index: Mapped[str | None] = _index_of("digest", index=True)
    request: Mapped[str | None] = mapped_column(unique=True, index=True)
    error: Mapped[Secret | None]
    summary: Mapped[Secret | None]
    outcomes: Mapped[Secret | None]
    submitted_by: Mapped[str]
    created: Mapped[Created]
    interviewed: Mapped[Created]
    transcript: Mapped[Secret] = mapped_column(deferred=True)
    interview_result: Mapped[Secret | None] = mapped_column(deferred=True)
    patient: Mapped[PatientRow] = relationship()


class VersionRow(Row):
    """Version 1 is the model's. A change adds a version and alters none.

    `compared_with` is the earlier visit whose totals and medicines its note holds, so that erasure can find them.
    """

    __tablename__ = "versions"
    assessment_id: Mapped[str] = _part_of("assessments", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    author: Mapped[str]
    change: Mapped[Secret]
    reason: Mapped[Secret]
    created: Mapped[Created]
    signed_by: Mapped[str | None]
    signed: Mapped[datetime | None]
    cancelled: Mapped[bool] = mapped_column(default=False)
    compared_with: Mapped[str | None] = mapped_column(index=True)
    content: Mapped[Secret] = mapped_column(deferred=True)


class MendRow(Row):
    """A mended mistake in how something was filed. Without `assessment_id`, it is about the patient's record."""

    __tablename__ = "mends"
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    assessment_id: Mapped[str | None] = _part_of("assessments", index=True)
    author: Mapped[str]
    change: Mapped[Secret]
    reason: Mapped[Secret]
    created: Mapped[Created]


class ReplyRow(Row):
    """A language model's reply, kept until its job is finished."""

    __tablename__ = "replies"
    assessment_id: Mapped[str] = _part_of("assessments", primary_key=True)
    request: Mapped[str] = mapped_column(primary_key=True)
    reply: Mapped[Secret]


class AlertRow(Row):
    """`notify_at` is when the webhook is next due, and None once it has answered."""

    __tablename__ = "alerts"
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    assessment_id: Mapped[str | None] = _part_of("assessments", index=True)
    interview_id: Mapped[str | None] = _part_of("interviews", index=True)
    urgent: Mapped[bool]
    concern: Mapped[Secret]
    created: Mapped[Created]
    acknowledged: Mapped[datetime | None] = mapped_column(index=True)
    acknowledged_by: Mapped[str | None]
    action: Mapped[Secret | None]
    later_notes: Mapped[Secret | None]
    notify_at: Mapped[datetime | None] = mapped_column(index=True)
    notify_attempts: Mapped[int] = mapped_column(default=0)
    patient: Mapped[PatientRow] = relationship()


class FirstTotalRow(Row):
    """A rater's own total, given before they were shown the note."""

    __tablename__ = "first_totals"
    assessment_id: Mapped[str] = _part_of("assessments", primary_key=True)
    rater: Mapped[str] = mapped_column(primary_key=True)
    total: Mapped[Secret]
    created: Mapped[Created]


class ExpertReviewRow(Row):
    __tablename__ = "expert_reviews"
    assessment_id: Mapped[str] = _part_of("assessments", primary_key=True)
    rater: Mapped[str] = mapped_column(primary_key=True)
    scores: Mapped[Secret]
    blind: Mapped[bool]
    created: Mapped[Created]


class AnswersRow(Row):
    """One rater's answers to one questionnaire about an interview."""

    __tablename__ = "answers"
    interview_id: Mapped[str] = _part_of("interviews", primary_key=True)
    rater: Mapped[str] = mapped_column(primary_key=True)
    questionnaire: Mapped[str] = mapped_column(primary_key=True)
    points: Mapped[list[int]]
    possible: Mapped[int]
    created: Mapped[Created]


class FormLinkRow(Row):
    """A patient's link to fill in scales. With `every_days`, it opens for a new round that often until it expires."""

    __tablename__ = "form_links"
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    link_digest: Mapped[str] = mapped_column(unique=True)
    scales: Mapped[Secret]
    every_days: Mapped[int | None]
    sent_by: Mapped[str]
    created: Mapped[Created]
    expires: Mapped[datetime] = mapped_column(index=True)
    patient: Mapped[PatientRow] = relationship()


class SelfReportRow(Row):
    """One scale as a patient filled it in. `place` is the scale's place in its link's list. Paper has no link."""

    __tablename__ = "self_reports"
    __table_args__ = (UniqueConstraint("link_id", "round", "place"),)
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    link_id: Mapped[str | None] = _part_of("form_links")
    round: Mapped[int | None]
    place: Mapped[int | None]
    result: Mapped[Secret]
    entered_by: Mapped[str]
    completed: Mapped[datetime]
    void: Mapped[bool] = mapped_column(default=False)
    created: Mapped[Created] = mapped_column(index=True)
    patient: Mapped[PatientRow] = relationship()


class MedicineChangeRow(Row):
    __tablename__ = "medicine_changes"
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    changed: Mapped[datetime]
    text: Mapped[Secret]
    author: Mapped[str]


class RecordingRow(Row):
    """A visit's sound. An upload has no patient until it is submitted.

    `transcription` says what was asked of the transcriber and how far it has come, and is None once it has finished.
    """

    __tablename__ = "recordings"
    id: Mapped[Id]
    patient_id: Mapped[str | None] = _part_of("patients", index=True)
    assessment_id: Mapped[str | None] = _part_of("assessments", unique=True)
    state: Mapped[str] = mapped_column(default="open")
    transcription: Mapped[Secret | None]
    made_by: Mapped[str]
    created: Mapped[Created]


class TrackRow(Row):
    """One file or microphone of a recording. `pieces` and `size` count what has arrived."""

    __tablename__ = "tracks"
    __table_args__ = (UniqueConstraint("recording_id", "number"),)
    id: Mapped[Id]
    recording_id: Mapped[str] = _part_of("recordings")
    number: Mapped[int]
    name: Mapped[Secret]
    kind: Mapped[str]
    pieces: Mapped[int] = mapped_column(default=0)
    size: Mapped[int] = mapped_column(BigInteger, default=0)


class SoundPieceRow(Row):
    """`start` is the place of its first byte in the track."""

    __tablename__ = "sound_pieces"
    __table_args__ = (Index("ix_sound_pieces_start", "track_id", "start"),)
    track_id: Mapped[str] = _part_of("tracks", primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    start: Mapped[int] = mapped_column(BigInteger)
    sound: Mapped[bytes] = mapped_column(SealedBytes)


class TranscriptionStepRow(Row):
    """A finished part of a transcription, kept until the whole is finished."""

    __tablename__ = "transcription_steps"
    recording_id: Mapped[str] = _part_of("recordings", primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    result: Mapped[Secret]


class VisitRow(Row):
    """A live visit. `changes` counts what has reached it, and `guided` is the count that `view` was worked out at.

    `notes` holds choices and gaps, and `heard` the speech so far. All three are emptied once the draft has the words.
    """

    __tablename__ = "visits"
    id: Mapped[Id]
    patient_id: Mapped[str] = _part_of("patients", index=True)
    recording_id: Mapped[str | None] = _part_of("recordings", unique=True)
    assessment_id: Mapped[str | None] = _part_of("assessments", unique=True)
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
    visit_id: Mapped[str] = _part_of("visits", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    lines: Mapped[Secret]
    request: Mapped[str | None]


class AuditRow(Row):
    """Who did what to which record. Of a patient it holds ids alone, and so can outlive their erasure."""

    __tablename__ = "audit"
    __table_args__ = (Index("ix_audit_subject", "subject", "actor", "action", "time"),)
    number: Mapped[int] = mapped_column(primary_key=True)
    time: Mapped[Created]
    actor: Mapped[str]
    action: Mapped[str]
    subject: Mapped[str]
    detail: Mapped[str] = mapped_column(default="")
    patient_id: Mapped[str | None] = mapped_column(index=True)
