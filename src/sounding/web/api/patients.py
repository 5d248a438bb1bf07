from fastapi import APIRouter

from sounding.clinic import patient_history
from sounding.clinic.patient_history import PatientHistory
from sounding.clinic.people import patients
from sounding.clinic.people.patients import Patient, PatientName
from sounding.web.callers import Administrator, Limit, Offset, Records, Staff

router = APIRouter(prefix="/patients", tags=["patients"])


@router.get("")
def list_patients(database: Records, user: Staff, limit: Limit = 50, offset: Offset = 0) -> list[Patient]:
    """The newest first."""
    return patients.list_patients(database, user, limit=limit, offset=offset)


@router.post("/search")
def search_patients(database: Records, user: Staff, query: PatientName) -> list[Patient]:
    """Up to 50 patients whose name holds every word given. It is a POST so that no name appears in an address."""
    return patients.list_patients(database, user, query.name)


@router.post("", status_code=201)
def add_patient(database: Records, user: Staff, new: PatientName) -> Patient:
    return patients.add_patient(database, user, new)


@router.get("/{patient_id}")
def get_patient(database: Records, user: Staff, patient_id: str) -> PatientHistory:
    """The patient, with every assessment's totals, every interview and every alert."""
    return patient_history.open_patient(database, user, patient_id)


@router.patch("/{patient_id}")
def rename_patient(database: Records, user: Staff, patient_id: str, new: PatientName) -> Patient:
    return patients.rename_patient(database, user, patient_id, new)


@router.delete("/{patient_id}", status_code=204)
def erase_patient(database: Records, user: Administrator, patient_id: str) -> None:
    """For administrators. Permanently deletes all of the patient's records, including signed versions."""
    patients.erase_patient(database, user.username, patient_id)
