"""Assessments, with their versions, alerts and ratings."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from sounding.records.tables.base import Created, Id, Row, Secret, index_of, part_of
from sounding.records.tables.people import PatientRow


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
    patient_id: Mapped[str] = part_of("patients", index=True)
    interview_id: Mapped[str | None] = part_of("interviews", unique=True)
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
    digest_index: Mapped[str | None] = index_of("digest", index=True)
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
    assessment_id: Mapped[str] = part_of("assessments", primary_key=True)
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
    patient_id: Mapped[str] = part_of("patients", index=True)
    assessment_id: Mapped[str | None] = part_of("assessments", index=True)
    author: Mapped[str]
    change: Mapped[Secret]
    reason: Mapped[Secret]
    created: Mapped[Created]


class ReplyRow(Row):
    """A language model's reply, kept until its job is finished."""

    __tablename__ = "replies"
    assessment_id: Mapped[str] = part_of("assessments", primary_key=True)
    request: Mapped[str] = mapped_column(primary_key=True)
    reply: Mapped[Secret]


class AlertRow(Row):
    """`notify_at` is when the webhook is next due, and None once it has answered."""

    __tablename__ = "alerts"
    id: Mapped[Id]
    patient_id: Mapped[str] = part_of("patients", index=True)
    assessment_id: Mapped[str | None] = part_of("assessments", index=True)
    interview_id: Mapped[str | None] = part_of("interviews", index=True)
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
    assessment_id: Mapped[str] = part_of("assessments", primary_key=True)
    rater: Mapped[str] = mapped_column(primary_key=True)
    total: Mapped[Secret]
    created: Mapped[Created]


class ExpertReviewRow(Row):
    __tablename__ = "expert_reviews"
    assessment_id: Mapped[str] = part_of("assessments", primary_key=True)
    rater: Mapped[str] = mapped_column(primary_key=True)
    scores: Mapped[Secret]
    blind: Mapped[bool]
    created: Mapped[Created]
