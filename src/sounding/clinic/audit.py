"""The log of who saw or changed what."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import ColumnElement, bindparam, func, insert, select
from sqlalchemy.orm import Session

from sounding.frozen import Frozen
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import AlertRow, AssessmentRow, AuditRow, InterviewRow, PatientRow

# Actors that are not accounts. No account can take either name.
PATIENT = "patient"
COMMAND_LINE = "command line"
# Actions that show a model's scores. A rating is blind only if the log has none of them, so never reword these.
VIEWED_ASSESSMENT = "viewed assessment"
RATED_ASSESSMENT = "rated assessment"
SAW_SCORES = "saw scores in a list"
DOWNLOADED_SCORES = "downloaded scores"
# The first release logged only that some list had been opened.
LISTED_ASSESSMENTS = "listed assessments"
# A page that refreshes itself is logged once in this time, not hundreds of times.
SAME_LOOK = timedelta(minutes=10)


_SUBJECTS_AT_ONCE = 500
_LOGGED_SINCE = (
    select(AuditRow.subject)
    .filter_by(actor=bindparam("actor"), action=bindparam("action"))
    .where(AuditRow.time > bindparam("since"), AuditRow.subject.in_(bindparam("subjects", expanding=True)))
)


class AuditEntry(Frozen):
    number: int
    time: datetime
    actor: str
    action: str
    subject: str
    patient_id: str | None
    detail: str = Field("", description="The old and new values of an account or a setting.")


class Visitor(Frozen):
    """Someone who has seen or changed a patient's record."""

    actor: str
    first: datetime
    last: datetime


def record(
    session: Session, actor: str, action: str, subject: str = "", patient_id: str | None = None, detail: str = ""
) -> None:
    """Log a change, in the transaction that makes it. `detail` is not encrypted, so it is never a patient's."""
    session.add(AuditRow(actor=actor, action=action, subject=subject, patient_id=patient_id, detail=detail))


def differences(old: Mapping[str, object], new: Mapping[str, object]) -> str:
    changed = [name for name in new if old.get(name) != new[name]]
    return "; ".join(f"{name}: {old.get(name)!r} to {new[name]!r}" for name in changed)


def record_look(database: Database, actor: str, action: str, subject: str = "", patient_id: str | None = None) -> None:
    record_looks(database, actor, action, {subject: patient_id})


def record_looks(database: Database, actor: str, action: str, patient_of: Mapping[str, str | None]) -> None:
    """Log each record that a list or a download showed. `patient_of` gives each record's patient, by its id."""
    if not patient_of:
        return
    subjects = list(patient_of)
    recent = {"actor": actor, "action": action, "since": now() - SAME_LOOK}
    logged: set[str] = set()
    with database.read() as session:
        for start in range(0, len(subjects), _SUBJECTS_AT_ONCE):
            some = subjects[start : start + _SUBJECTS_AT_ONCE]
            logged.update(session.scalars(_LOGGED_SINCE, recent | {"subjects": some}))
    rows = [
        {"actor": actor, "action": action, "subject": subject, "patient_id": patient_of[subject]}
        for subject in subjects
        if subject not in logged
    ]
    if rows:
        with database.write() as session:
            session.execute(insert(AuditRow), rows)


def read_log(database: Database, patient_id: str | None = None, limit: int = 100, offset: int = 0) -> list[AuditEntry]:
    """The newest entries first."""
    query = select(AuditRow).order_by(AuditRow.number.desc()).limit(limit).offset(offset)
    with database.read() as session:
        if patient_id:
            query = query.where(_is_about(session, patient_id))
        return [AuditEntry.model_validate(row, from_attributes=True) for row in session.scalars(query)]


def visitors(database: Database, patient_id: str) -> list[Visitor]:
    """The latest first."""
    first, last = func.min(AuditRow.time).label("first"), func.max(AuditRow.time).label("last")
    query = select(AuditRow.actor, first, last).group_by(AuditRow.actor).order_by(last.desc())
    with database.read() as session:
        rows = session.execute(query.where(_is_about(session, patient_id)))
        return [Visitor(**row._asdict()) for row in rows]


def _is_about(session: Session, patient_id: str) -> ColumnElement[bool]:
    """The log is never rewritten, so what was merged or moved into a record has entries under another patient."""
    merged = session.scalar(select(PatientRow.merged_ids).filter_by(id=patient_id)) or []
    subjects: list[str] = []
    for table in (AssessmentRow, InterviewRow, AlertRow):
        subjects += session.scalars(select(table.id).where(table.patient_id == patient_id))
    return AuditRow.patient_id.in_([patient_id, *merged]) | AuditRow.subject.in_(subjects)
