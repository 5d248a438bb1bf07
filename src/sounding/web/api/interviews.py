from fastapi import APIRouter

from sounding.clinic.interviews import interviews, invitations, supervision
from sounding.clinic.interviews.interviews import InterviewEntry, InterviewRecord, InterviewState
from sounding.clinic.interviews.invitations import Invitation, NewInvitation
from sounding.web.callers import Clinic, Limit, Offset, Records, Staff

router = APIRouter(prefix="/interviews", tags=["interviews"])


@router.post("", status_code=201)
def invite_patient(clinic: Clinic, user: Staff, new: NewInvitation | None = None) -> Invitation:
    """Make a patient's private link. Refused until the site's contacts are set, with PUT /api/v1/site."""
    return invitations.invite(clinic, user, new or NewInvitation())


@router.get("")
def list_interviews(
    database: Records,
    user: Staff,
    state: InterviewState | None = None,
    patient_id: str | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> list[InterviewEntry]:
    return interviews.list_interviews(database, user, state, patient_id, limit, offset)


@router.get("/{interview_id}")
def get_interview(database: Records, user: Staff, interview_id: str) -> InterviewRecord:
    """Live or finished: the turns, the alerts, the differential and its path on each tree."""
    return interviews.open_interview(database, user, interview_id)


@router.post("/{interview_id}/stop")
def stop_interview(clinic: Clinic, user: Staff, interview_id: str) -> InterviewRecord:
    """End a live interview, or withdraw a link that has not been used."""
    supervision.stop(clinic, user, interview_id)
    return interviews.open_interview(clinic.database, user, interview_id)
