"""Everything recorded of one patient."""

from sounding.clinic.alerts.alerts import StoredAlert, select_alerts
from sounding.clinic.assessments.worklist import AssessmentEntry, Listing, list_assessments
from sounding.clinic.interviews.interviews import InterviewEntry, list_interviews
from sounding.clinic.people.accounts import User
from sounding.clinic.people.mends import Mend, mends_of
from sounding.clinic.people.patients import Patient, get_patient
from sounding.records.database import Database
from sounding.records.tables import PatientRow

_MOST = 5000


class PatientHistory(Patient):
    assessments: list[AssessmentEntry]
    interviews: list[InterviewEntry]
    alerts: list[StoredAlert]
    mends: tuple[Mend, ...] = ()


def open_patient(database: Database, user: User, patient_id: str) -> PatientHistory:
    patient = get_patient(database, user, patient_id)
    with database.read() as session:
        alerts = select_alerts(session, "all", {"patient_id": patient_id}, _MOST)
        mends = mends_of(session, session.get_one(PatientRow, patient_id))
    return PatientHistory(
        **dict(patient),
        assessments=list_assessments(database, user, Listing(patient_id=patient_id, order="visit", limit=_MOST)),
        interviews=list_interviews(database, user, patient_id=patient_id, limit=_MOST),
        alerts=alerts,
        mends=mends,
    )
