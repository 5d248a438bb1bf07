"""Chat interviews, and their ratings."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from sounding.records.tables.base import Created, Id, Row, Secret, part_of
from sounding.records.tables.people import PatientRow


class InterviewRow(Row):
    """An invitation, and the interview that it leads to. `plan` says what is to be asked, and by which models."""

    __tablename__ = "interviews"
    id: Mapped[Id]
    patient_id: Mapped[str] = part_of("patients", index=True)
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
    interview_id: Mapped[str] = part_of("interviews", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    event: Mapped[Secret]
    message_id: Mapped[str | None]
    created: Mapped[Created]


class AnswersRow(Row):
    """One rater's answers to one questionnaire about an interview."""

    __tablename__ = "answers"
    interview_id: Mapped[str] = part_of("interviews", primary_key=True)
    rater: Mapped[str] = mapped_column(primary_key=True)
    questionnaire: Mapped[str] = mapped_column(primary_key=True)
    points: Mapped[list[int]]
    possible: Mapped[int]
    created: Mapped[Created]
