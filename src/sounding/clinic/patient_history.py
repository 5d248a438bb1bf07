"""Everything recorded of one patient."""

from sounding.clinic.alerts.alerts import StoredAlert, select_alerts
from sounding.clinic.assessments.worklist import AssessmentEntry, list_assessments
from sounding.clinic.interviews.interviews import InterviewEntry, list_interviews
from sounding.clinic.people.accounts import User
from sounding.clinic.people.patients import Patient, get_patient
from sounding.records.database import Database

_MOST = 5000


class PatientHistory(Patient):
    assessments: list[AssessmentEntry]
    interviews: list[InterviewEntry]
    alerts: list[StoredAlert]


def open_patient(database: Database, user: User, patient_id: str) -> PatientHistory:
    patient = get_patient(database, user, patient_id)
    with database.read() as session:
        alerts = select_alerts(session, "all", {"patient_id": patient_id}, _MOST)
    return PatientHistory(
        **dict(patient),
        assessments=list_assessments(database, user, "all", patient_id, _MOST),
        interviews=list_interviews(database, user, patient_id=patient_id, limit=_MOST),
        alerts=alerts,
    )
