from fastapi import APIRouter, Request, Response

from sounding.clinic.interviews import chat
from sounding.runs.interviewer import MAX_MESSAGE_CHARACTERS
from sounding.web.callers import OwnInterview, Records
from sounding.web.rendering import render

router = APIRouter(prefix="/chat")


@router.get("/{link}")
def chat_page(request: Request, database: Records, interview_id: OwnInterview) -> Response:
    shown = chat.view(database, interview_id)
    template = "consent.html" if shown.state == "consent" else "chat.html"
    return render(request, template, chat=shown, longest_message=MAX_MESSAGE_CHARACTERS)


@router.get("/{link}/feedback")
def feedback_page(request: Request, database: Records, interview_id: OwnInterview) -> Response:
    return render(request, "feedback.html", chat=chat.view(database, interview_id))
