"""Patients: a name or record number, to which assessments and interviews belong."""

from datetime import datetime

from pydantic import Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.fields import Id, Input, Line
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ConflictError, found
from sounding.frozen import Frozen
from sounding.records.database import Database
from sounding.records.tables import PatientRow, new_id


class Patient(Frozen):
    id: str
    name: str
    created: datetime


class PatientName(Input):
    name: Line = Field(description="A name or record number. No two patients share one, whatever its letter case.")


class ForPatient(Input):
    """Whose record something joins. With neither field, it gets a new record of its own."""

    patient_id: Id | None = Field(None, description="An existing patient.")
    patient_name: Line | None = Field(None, description="A name or record number; a new one starts a new record.")


def as_patient(row: PatientRow) -> Patient:
    return Patient.model_validate(row, from_attributes=True)


def get_patient(database: Database, user: User, patient_id: str) -> Patient:
    with database.read() as session:
        patient = as_patient(found(session.get(PatientRow, patient_id), "patient"))
    audit.record_look(database, user.username, audit.VIEWED_PATIENT, patient_id, patient_id)
    return patient


def add_patient(database: Database, user: User, new: PatientName) -> Patient:
    with database.write() as session:
        _require_unused(database, session, new.name)
        return as_patient(patient_for(database, session, user, ForPatient(patient_name=new.name)))


def patient_for(database: Database, session: Session, user: User, whose: ForPatient) -> PatientRow:
    if whose.patient_id:
        return found(session.get(PatientRow, whose.patient_id), "patient")
    patient_id = new_id()
    name = whose.patient_name or f"Unnamed {patient_id[:8]}"
    if (row := named(database, session, name)) is None:
        row = PatientRow(id=patient_id, name=name, name_index=_index(database, name))
        session.add(row)
        audit.record(session, user.username, "added patient", patient_id, patient_id)
        session.flush()
    return row


def named(database: Database, session: Session, name: str) -> PatientRow | None:
    return session.scalar(select(PatientRow).filter_by(name_index=_index(database, name)))


def list_patients(database: Database, user: User, search: str = "", limit: int = 50, offset: int = 0) -> list[Patient]:
    """An exact match first, then the newest. Names are sealed, so the database cannot search them."""
    words = search.casefold().split()
    query = select(PatientRow.id, PatientRow.name, PatientRow.created).order_by(PatientRow.created.desc())
    with database.read() as session:
        rows = session.execute(query if words else query.limit(offset + limit))
        matches = [row for row in rows if all(word in row.name.casefold() for word in words)]
    matches.sort(key=lambda row: row.name.casefold() != search.casefold())
    patients = [Patient(**row._asdict()) for row in matches[offset : offset + limit]]
    audit.record_looks(database, user.username, "saw name in a list", {patient.id: patient.id for patient in patients})
    return patients


def rename_patient(database: Database, user: User, patient_id: str, new: PatientName) -> Patient:
    with database.write() as session:
        row = found(session.get(PatientRow, patient_id), "patient")
        if row.name_index != _index(database, new.name):
            _require_unused(database, session, new.name)
        row.name, row.name_index = new.name, _index(database, new.name)
        audit.record(session, user.username, "renamed patient", patient_id, patient_id)
        return as_patient(row)


def erase_patient(database: Database, actor: str, patient_id: str) -> None:
    """Delete the patient with every assessment, version, reply, interview, alert and rating of theirs."""
    with database.write() as session:
        found(session.scalar(delete(PatientRow).filter_by(id=patient_id).returning(PatientRow.id)), "patient")
        audit.record(session, actor, "erased patient", patient_id, patient_id)
    database.forget_deleted()


def _require_unused(database: Database, session: Session, name: str) -> None:
    if other := named(database, session, name):
        raise ConflictError(f"Patient {other.id} already has this name. Use that record, or add a date of birth.")


def _index(database: Database, name: str) -> str:
    return database.key.lookup(name)
