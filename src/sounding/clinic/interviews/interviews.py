"""Interviews as a clinician sees them."""

from datetime import datetime
from functools import lru_cache
from typing import Literal

from pydantic import Field
from sqlalchemy import Select, select
from sqlalchemy.orm import Session, joinedload

from sounding.clinic import audit
from sounding.clinic.alerts.alerts import StoredAlert, select_alerts
from sounding.clinic.people.accounts import User
from sounding.clinic.people.patients import Patient, as_patient
from sounding.clinic.refusals import found
from sounding.frozen import Frozen
from sounding.interview.differential import result_of
from sounding.interview.events import Event, Status, parse_event
from sounding.interview.plan import Strategy
from sounding.interview.result import InterviewResult
from sounding.interview.state import State, replay
from sounding.records.database import Database
from sounding.records.tables import AssessmentRow, EventRow, InterviewRow
from sounding.stored import StoredFormat
from sounding.tree import Tree

InterviewState = Literal["invited", "declined", "withdrawn", "expired", Status]
# A patient who has declined may still change their mind while the link works.
NOT_BEGUN: tuple[InterviewState, ...] = ("invited", "declined")


class InterviewPlan(Frozen):
    """What an invitation asked for. A follow-up asks what one version of an assessment left open."""

    tree: str | None
    strategy: Strategy
    reasonable_model: str
    emotional_model: str
    scales: list[str]
    follow_up_of: str | None = None
    follow_up_version: int | None = None

    @property
    def subject(self) -> str:
        return "open items" if self.follow_up_of else self.tree or "any complaint"


_REMEMBERED_STARTS = 64
_STORED_PLAN = StoredFormat("invitation", InterviewPlan)


class InterviewEntry(Frozen):
    id: str
    patient: Patient
    state: InterviewState
    plan: InterviewPlan
    study: bool
    invited_by: str
    created: datetime
    expires: datetime
    consented: datetime | None
    active: datetime = Field(description="When anything last happened.")


class InterviewRecord(InterviewEntry):
    consent: list[str] = Field(description="What the patient is shown before agreeing.")
    result: InterviewResult | None = Field(description="The turns and the differential so far; null before consent.")
    assessment_id: str | None = Field(description="The transcript's assessment, once the interview has ended.")
    alerts: list[StoredAlert]
    trees: tuple[Tree, ...] = Field((), exclude=True)


def as_entry(row: InterviewRow) -> InterviewEntry:
    stored = {field: getattr(row, field) for field in InterviewEntry.model_fields}
    return InterviewEntry(**stored | {"patient": as_patient(row.patient), "plan": plan_of(row)})


def plan_of(row: InterviewRow) -> InterviewPlan:
    return _STORED_PLAN.load(row.plan)


def events_of(session: Session, interview_id: str) -> list[Event]:
    query = select(EventRow.event).filter_by(interview_id=interview_id).order_by(EventRow.position)
    stored = session.scalars(query).all()
    return [*map(_parse_start, stored[:1]), *map(parse_event, stored[1:])]


@lru_cache(_REMEMBERED_STARTS)
def _parse_start(text: str) -> Event:
    """The first event holds whole trees, which are slow to check, and an open chat reads it every few seconds."""
    return parse_event(text)


def state_of(session: Session, interview_id: str) -> State | None:
    """None until the patient has consented."""
    events = events_of(session, interview_id)
    return replay(events) if events else None


def list_interviews(
    database: Database,
    user: User,
    state: InterviewState | None = None,
    patient_id: str | None = None,
    limit: int = 50,
    offset: int = 0,
) -> list[InterviewEntry]:
    """The newest first."""
    with database.read() as session:
        rows = session.scalars(_listing(state, patient_id, limit, offset))
        entries = [as_entry(row) for row in rows]
    shown = {entry.id: entry.patient.id for entry in entries}
    audit.record_looks(database, user.username, "saw interview in a list", shown)
    return entries


@lru_cache
def _listing(state: InterviewState | None, patient_id: str | None, limit: int, offset: int) -> Select[InterviewRow]:
    """Remembered, because every worklist asks again and again, and building the query takes longer than running it."""
    having = {name: value for name, value in (("state", state), ("patient_id", patient_id)) if value}
    query = select(InterviewRow).filter_by(**having).options(joinedload(InterviewRow.patient))
    return query.order_by(InterviewRow.created.desc()).limit(limit).offset(offset)


def open_interview(database: Database, user: User, interview_id: str) -> InterviewRecord:
    with database.read() as session:
        row = found(session.get(InterviewRow, interview_id), "interview")
        state = state_of(session, row.id)
        record = InterviewRecord(
            **dict(as_entry(row)),
            consent=row.consent,
            result=result_of(state) if state else None,
            assessment_id=session.scalar(select(AssessmentRow.id).filter_by(interview_id=row.id)),
            alerts=select_alerts(session, "all", {"interview_id": row.id}),
            trees=state.plan.trees if state else (),
        )
    audit.record_look(database, user.username, "viewed interview", record.id, record.patient.id)
    return record
