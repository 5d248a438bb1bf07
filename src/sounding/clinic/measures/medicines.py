"""Changes of medicine, which a clinician enters so that the chart can show them beside the totals."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.assessments.intake import time_of_visit
from sounding.clinic.fields import Day, Input, Line
from sounding.clinic.people.accounts import User
from sounding.clinic.people.mends import record_mend
from sounding.clinic.refusals import found
from sounding.frozen import Frozen
from sounding.records.database import Database
from sounding.records.tables import MedicineChangeRow, PatientRow


class NewMedicineChange(Input):
    text: Line = Field(examples=["Started sertraline 50 mg"])
    changed: Day | None = Field(None, description="By default today.")


class MedicineChange(Frozen):
    id: str
    changed: datetime
    text: str
    author: str


def add(database: Database, user: User, patient_id: str, new: NewMedicineChange) -> MedicineChange:
    with database.write() as session:
        found(session.get(PatientRow, patient_id), "patient")
        row = MedicineChangeRow(
            patient_id=patient_id, changed=time_of_visit(new.changed), text=new.text, author=user.name
        )
        session.add(row)
        session.flush()
        audit.record(session, user.username, "added change of medicine", row.id, patient_id)
        return MedicineChange.model_validate(row, from_attributes=True)


def remove(database: Database, user: User, change_id: str) -> None:
    """The patient's history keeps what it said."""
    with database.write() as session:
        row = found(session.get(MedicineChangeRow, change_id, with_for_update=True), "change of medicine")
        change = f"Removed the change of medicine of {row.changed.astimezone().date()}, “{row.text}”"
        record_mend(session, user, session.get_one(PatientRow, row.patient_id), change, "removed change of medicine")
        session.delete(row)


def changes_of(session: Session, patient_id: str) -> list[MedicineChange]:
    query = select(MedicineChangeRow).filter_by(patient_id=patient_id).order_by(MedicineChangeRow.changed)
    return [MedicineChange.model_validate(row, from_attributes=True) for row in session.scalars(query)]
