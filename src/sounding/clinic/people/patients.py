"""Patients: a name or record number, to which assessments and interviews belong."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.fields import Id, Input, Line, OptionalLine
from sounding.clinic.people.accounts import User
from sounding.clinic.people.mends import record_mend
from sounding.clinic.people.names import missing_words, nearly_the_same, plain_words
from sounding.clinic.refusals import ConflictError, found
from sounding.frozen import Frozen
from sounding.records.database import Database
from sounding.records.tables import PatientRow, new_id

_NEWEST_FIRST = select(PatientRow.id, PatientRow.name, PatientRow.record_number, PatientRow.created).order_by(
    PatientRow.created.desc()
)


class Patient(Frozen):
    id: str
    name: str
    created: datetime
    record_number: str | None = None


class PatientName(Input):
    name: Line = Field(description="A name or record number. No two patients share one, whatever its letter case.")
    record_number: OptionalLine | None = Field(
        None, description="The number in your health record system. Empty text removes it, and null leaves it."
    )


class ForPatient(Input):
    """Whose record something joins. With no field, it gets a new record of its own."""

    patient_id: Id | None = Field(None, description="An existing patient.")
    patient_name: Line | None = Field(None, description="A name or record number; a new one starts a new record.")
    record_number: Line | None = Field(None, description="Finds the patient who has it, or is given to the one named.")


def as_patient(row: PatientRow) -> Patient:
    return Patient.model_validate(row, from_attributes=True)


def get_patient(database: Database, user: User, patient_id: str) -> Patient:
    with database.read() as session:
        patient = as_patient(found(session.get(PatientRow, patient_id), "patient"))
    audit.record_look(database, user.username, "viewed patient", patient_id, patient_id)
    return patient


def add_patient(database: Database, user: User, new: PatientName) -> Patient:
    with database.write() as session:
        _require_unused(database, session, new.name)
        row = patient_for(database, session, user, ForPatient(patient_name=new.name))
        set_record_number(database, session, row, new.record_number or None)
        return as_patient(row)


def patient_for(database: Database, session: Session, user: User, whose: ForPatient) -> PatientRow:
    """A name and a record number that point to different patients are refused."""
    number = whose.record_number
    if whose.patient_id:
        row = found(session.get(PatientRow, whose.patient_id), "patient")
    elif whose.patient_name:
        row = existing_patient(database, session, whose.patient_name) or _insert(database, session, user, whose)
    else:
        row = (_numbered(database, session, number) if number else None) or _insert(database, session, user, whose)
    if number and row.number_index != _index(database, number):
        if row.record_number:
            raise ConflictError(
                "The patient of that name has another record number. Check the number. If this is someone else, "
                "add a date of birth to the name."
            )
        set_record_number(database, session, row, number)
        audit.record(session, user.username, "set record number", row.id, row.id)
    return row


def existing_patient(database: Database, session: Session, name_or_number: str) -> PatientRow | None:
    return named(database, session, name_or_number) or _numbered(database, session, name_or_number)


def set_record_number(database: Database, session: Session, row: PatientRow, number: str | None) -> None:
    if number and _numbered(database, session, number) not in (None, row):
        raise ConflictError(
            "Another patient has this record number. Check the name and the number, or merge the records."
        )
    row.record_number = number
    row.number_index = _index(database, number) if number else None


def _insert(database: Database, session: Session, user: User, whose: ForPatient) -> PatientRow:
    patient_id = new_id()
    name = whose.patient_name or f"Unnamed {patient_id[:8]}"
    row = PatientRow(id=patient_id, name=name, name_index=_index(database, name))
    session.add(row)
    audit.record(session, user.username, "added patient", patient_id, patient_id)
    session.flush()
    return row


def _numbered(database: Database, session: Session, number: str) -> PatientRow | None:
    return session.scalar(select(PatientRow).filter_by(number_index=_index(database, number)))


def named(database: Database, session: Session, name: str) -> PatientRow | None:
    return session.scalar(select(PatientRow).filter_by(name_index=_index(database, name)))


def list_patients(database: Database, user: User, search: str = "", limit: int = 50, offset: int = 0) -> list[Patient]:
    """An exact match first, then the newest. Names are sealed, so the database cannot search them."""
    with database.read() as session:
        if not search:
            return _shown(database, user, session.execute(_NEWEST_FIRST.limit(limit).offset(offset)).all())
        rows = session.execute(_NEWEST_FIRST).all()
    words = plain_words(search)
    matches = [row for row in rows if words and not missing_words(f"{row.name} {row.record_number or ''}", words)]
    matches.sort(key=lambda row: words not in (plain_words(row.name), plain_words(row.record_number or "")))
    return _shown(database, user, matches[offset : offset + limit])


def similar_patients(database: Database, user: User, name: str) -> list[Patient]:
    """Up to 10 other records that may be the same person. The record of exactly that name is left out."""
    with database.read() as session:
        rows = session.execute(_NEWEST_FIRST).all()
    others = (row for row in rows if row.name.casefold() != name.casefold())
    return _shown(database, user, [row for row in others if nearly_the_same(row.name, name)][:10])


def _shown(database: Database, user: User, rows: Sequence[Any]) -> list[Patient]:
    audit.record_looks(database, user.username, "saw name in a list", {row.id: row.id for row in rows})
    return [Patient(**row._asdict()) for row in rows]


def rename_patient(database: Database, user: User, patient_id: str, new: PatientName) -> Patient:
    with database.write() as session:
        row = found(session.get(PatientRow, patient_id), "patient")
        if existing_patient(database, session, new.name) is not row:
            _require_unused(database, session, new.name)
        if new.name != row.name:
            record_mend(session, user, row, f"Changed the name from {row.name} to {new.name}", "renamed patient")
            row.name, row.name_index = new.name, _index(database, new.name)
        if new.record_number not in (None, row.record_number or ""):
            change = f"Changed the record number from {row.record_number or 'none'} to {new.record_number or 'none'}"
            record_mend(session, user, row, change, "set record number")
            set_record_number(database, session, row, new.record_number or None)
        return as_patient(row)


def _require_unused(database: Database, session: Session, name: str) -> None:
    if other := existing_patient(database, session, name):
        raise ConflictError(f"Patient {other.id} already has this name. Use that record, or add a date of birth.")


def _index(database: Database, name: str) -> str:
    return database.key.lookup(name)
