"""The history of mended mistakes. Unlike the audit log it is encrypted, so it can hold old values and reasons."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.people.accounts import User
from sounding.frozen import Frozen
from sounding.records.tables import AssessmentRow, MendRow, PatientRow


class Mend(Frozen):
    author: str
    change: str
    reason: str
    created: datetime


def record_mend(
    session: Session, user: User, row: PatientRow | AssessmentRow, change: str, action: str, reason: str = ""
) -> None:
    """`change` is for the record's history, and `action` for the audit log."""
    patient_id, assessment_id = _ids(row)
    session.add(
        MendRow(patient_id=patient_id, assessment_id=assessment_id, author=user.name, change=change, reason=reason)
    )
    audit.record(session, user.username, action, row.id, patient_id)


def mends_of(session: Session, row: PatientRow | AssessmentRow) -> tuple[Mend, ...]:
    patient_id, assessment_id = _ids(row)
    query = select(MendRow).filter_by(patient_id=patient_id, assessment_id=assessment_id).order_by(MendRow.created)
    return tuple(Mend.model_validate(mend, from_attributes=True) for mend in session.scalars(query))


def _ids(row: PatientRow | AssessmentRow) -> tuple[str, str | None]:
    return (row.id, None) if isinstance(row, PatientRow) else (row.patient_id, row.id)
