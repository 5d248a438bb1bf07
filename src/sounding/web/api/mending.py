from fastapi import APIRouter

from sounding.clinic import mending, patient_history
from sounding.clinic.assessments import study, versions
from sounding.clinic.assessments.study import StudyChoice
from sounding.clinic.assessments.versions import AssessmentRecord, Reasoned
from sounding.clinic.mending import Merge, Move, NewDate, NewSpeaker, WithReason
from sounding.clinic.patient_history import PatientHistory
from sounding.web.callers import Records, Staff

router = APIRouter(tags=["mending"])


@router.post("/assessments/{assessment_id}/move")
def move_assessment(database: Records, user: Staff, assessment_id: str, to: Move) -> AssessmentRecord:
    """Move it to another patient, with its alerts, interview and follow-ups."""
    mending.move(database, user, assessment_id, to)
    return versions.open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/date")
def change_date(database: Records, user: Staff, assessment_id: str, new: NewDate) -> AssessmentRecord:
    mending.change_date(database, user, assessment_id, new)
    return versions.open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/speaker", status_code=202)
def change_speaker(database: Records, user: Staff, assessment_id: str, new: NewSpeaker) -> AssessmentRecord:
    """Name another speaker as the patient. It is assessed again, and the clinicians' changes are kept."""
    mending.change_speaker(database, user, assessment_id, new)
    return versions.open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/void")
def void_assessment(database: Records, user: Staff, assessment_id: str, why: WithReason) -> AssessmentRecord:
    """Mark it as entered in error. It leaves the worklist, the chart and the study, and nothing is deleted."""
    mending.set_void(database, user, assessment_id, True, why)
    return versions.open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/restore")
def restore_assessment(database: Records, user: Staff, assessment_id: str, why: WithReason) -> AssessmentRecord:
    """Undo a voiding."""
    mending.set_void(database, user, assessment_id, False, why)
    return versions.open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/cancel-amendment")
def cancel_amendment(database: Records, user: Staff, assessment_id: str, why: Reasoned) -> AssessmentRecord:
    """The last signed version stands again, and the amendment's versions stay in the history."""
    versions.cancel_amendment(database, user, assessment_id, why)
    return versions.open_assessment(database, user, assessment_id)


@router.put("/assessments/{assessment_id}/study", status_code=204)
def set_study(database: Records, user: Staff, assessment_id: str, choice: StudyChoice) -> None:
    """Put it into the study, where raters can read it, or take it out."""
    study.set_study(database, user, assessment_id, choice)


@router.post("/patients/{patient_id}/merge")
def merge_patients(database: Records, user: Staff, patient_id: str, duplicate: Merge) -> PatientHistory:
    """Move everything from a duplicate record into this one, and remove the duplicate."""
    mending.merge(database, user, patient_id, duplicate)
    return patient_history.open_patient(database, user, patient_id)
