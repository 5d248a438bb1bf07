"""The log of who saw or changed what."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from sounding.frozen import Frozen
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import AuditRow

# Actors that are not accounts. No account can take either name.
PATIENT = "patient"
COMMAND_LINE = "command line"
# Actions that show a model's scores. A rating is blind only if the log has none of them, so never reword these.
VIEWED_ASSESSMENT = "viewed assessment"
VIEWED_PATIENT = "viewed patient"
LISTED_ASSESSMENTS = "listed assessments"
# A page that refreshes itself is logged once in this time, not hundreds of times.
SAME_LOOK = timedelta(minutes=10)


class AuditEntry(Frozen):
    number: int
    time: datetime
    actor: str
    action: str
    subject: str
    patient_id: str | None


def record(session: Session, actor: str, action: str, subject: str = "", patient_id: str | None = None) -> None:
    """Log a change, in the transaction that makes it."""
    session.add(AuditRow(actor=actor, action=action, subject=subject, patient_id=patient_id))


def record_look(database: Database, actor: str, action: str, subject: str = "", patient_id: str | None = None) -> None:
    same = exists().where(AuditRow.subject == subject, AuditRow.actor == actor, AuditRow.action == action)
    with database.read() as session:
        if session.scalar(select(same.where(AuditRow.time > now() - SAME_LOOK))):
            return
    with database.write() as session:
        record(session, actor, action, subject, patient_id)


def read_log(database: Database, patient_id: str | None = None, limit: int = 100, offset: int = 0) -> list[AuditEntry]:
    """The newest entries first."""
    query = select(AuditRow).order_by(AuditRow.number.desc()).limit(limit).offset(offset)
    if patient_id:
        query = query.where(AuditRow.patient_id == patient_id)
    with database.read() as session:
        return [AuditEntry.model_validate(row, from_attributes=True) for row in session.scalars(query)]
