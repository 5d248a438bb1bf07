"""Assessments as lists show them, without opening their transcripts."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field, TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from sounding.assessment.pipeline import Stage
from sounding.assessment.result import INSUFFICIENT_EVIDENCE, Assessment, ScaleResult, Total
from sounding.clinic import audit
from sounding.clinic.people.accounts import User
from sounding.clinic.people.patients import Patient, as_patient
from sounding.frozen import Frozen
from sounding.interview.result import Candidate
from sounding.model import RiskKind
from sounding.records.database import Database
from sounding.records.tables import AssessmentRow
from sounding.stored import StoredFormat

JobState = Literal["queued", "running", "done", "failed"]
Showing = Literal["unsigned", "signed", "all"]

OUTCOMES = TypeAdapter(tuple[Candidate, ...])


class ScaleTotal(Frozen):
    id: str
    name: str
    min: int
    max: int
    cutoff: int | None
    total: Total
    severity: str | None = None

    @property
    def is_scored(self) -> bool:
        return self.total.estimate is not None and self.severity != INSUFFICIENT_EVIDENCE


class Summary(Frozen):
    """`severity` is for the first scale. `incomplete` means that a part of the assessment failed."""

    scales: tuple[ScaleTotal, ...]
    severity: str | None
    incomplete: bool
    possible_risks: tuple[RiskKind, ...] = ()

    @classmethod
    def of(cls, assessment: Assessment) -> Self:
        return cls(
            scales=tuple(map(_scale_total, assessment.scales)),
            severity=assessment.review.severity,
            incomplete=bool(assessment.failures),
            possible_risks=tuple(dict.fromkeys(finding.kind for finding in assessment.risk.possible)),
        )


def _scale_total(result: ScaleResult) -> ScaleTotal:
    scale = result.definition
    return ScaleTotal(
        id=scale.id,
        name=scale.name,
        min=scale.min,
        max=scale.max,
        cutoff=scale.cutoff,
        total=result.total,
        severity=result.severity,
    )


_STORED_SUMMARY = StoredFormat("summary", Summary)
_STORED_OUTCOMES = StoredFormat("differential", tuple[Candidate, ...])


class AssessmentEntry(Frozen):
    id: str
    patient: Patient
    title: str = Field(description="The transcript's id: its file's stem.")
    state: JobState
    stage: Stage | None = Field(description="The agent at work, while the state is `running`.")
    error: str | None
    version: int = Field(description="The latest version: 0 until done, 1 for the model's own.")
    signed: bool = Field(description="Whether the latest version is signed.")
    summary: Summary | None
    interview_id: str | None
    outcomes: tuple[Candidate, ...] = Field(description="What its interview reached, if it came from one.")
    interviewed: datetime
    submitted_by: str
    created: datetime


def as_entry(row: AssessmentRow) -> AssessmentEntry:
    stored = {field: getattr(row, field) for field in AssessmentEntry.model_fields}
    summary = row.summary and _STORED_SUMMARY.load(row.summary)
    outcomes = _STORED_OUTCOMES.load(row.outcomes or "[]")
    return AssessmentEntry(**stored | {"patient": as_patient(row.patient), "summary": summary, "outcomes": outcomes})


def list_assessments(
    database: Database, user: User, showing: Showing, patient_id: str | None = None, limit: int = 50, offset: int = 0
) -> list[AssessmentEntry]:
    """The newest first."""
    query = select(AssessmentRow).options(joinedload(AssessmentRow.patient)).order_by(AssessmentRow.created.desc())
    if showing != "all":
        query = query.where(AssessmentRow.signed == (showing == "signed"))
    if patient_id:
        query = query.where(AssessmentRow.patient_id == patient_id)
    with database.read() as session:
        entries = [as_entry(row) for row in session.scalars(query.limit(limit).offset(offset))]
    scored = {entry.id: entry.patient.id for entry in entries if entry.summary}
    others = {entry.id: entry.patient.id for entry in entries if entry.id not in scored}
    audit.record_looks(database, user.username, audit.SAW_SCORES, scored)
    audit.record_looks(database, user.username, "saw assessment in a list", others)
    return entries
