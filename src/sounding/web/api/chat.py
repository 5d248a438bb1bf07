from fastapi import APIRouter

from sounding.clinic import audit
from sounding.clinic.interviews import chat, questionnaires
from sounding.clinic.interviews.chat import Chat, NewMessage
from sounding.clinic.interviews.questionnaires import Answers
from sounding.web.callers import Clinic, Limits, OwnInterview, Records
from sounding.web.throttle import PATIENT_MESSAGES

router = APIRouter(prefix="/chat", tags=["chat"])


@router.get("")
def get_chat(database: Records, interview_id: OwnInterview) -> Chat:
    """The conversation so far, as the patient may see it."""
    return chat.view(database, interview_id)


@router.post("/consent")
def give_consent(clinic: Clinic, interview_id: OwnInterview) -> Chat:
    """The patient agrees to the points in `consent`, and gets the first question."""
    return chat.consent(clinic, interview_id)


@router.post("/decline")
def decline_consent(clinic: Clinic, interview_id: OwnInterview) -> Chat:
    """The patient does not agree, and the clinic sees that. They can still consent while the link works."""
    return chat.decline(clinic, interview_id)


@router.post("/messages")
def send_message(clinic: Clinic, limits: Limits, interview_id: OwnInterview, message: NewMessage) -> Chat:
    """Answer the last question. The reply is the last of `messages`."""
    limits.count(PATIENT_MESSAGES, interview_id, "messages")
    return chat.send(clinic, interview_id, message)


@router.post("/leave")
def leave_chat(clinic: Clinic, interview_id: OwnInterview) -> Chat:
    """The patient ends the conversation. During a safety question, that escalates it."""
    return chat.leave(clinic, interview_id)


@router.post("/questionnaires", status_code=201)
def answer_patient_questionnaires(database: Records, interview_id: OwnInterview, answers: Answers) -> Chat:
    """Answer those listed in `questionnaires`: help and empathy."""
    questionnaires.submit_answers(database, audit.PATIENT, interview_id, answers)
    return chat.view(database, interview_id)
