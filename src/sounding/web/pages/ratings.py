from fastapi import APIRouter, Request, Response

from sounding.clinic.assessments import expert_reviews
from sounding.clinic.interviews import questionnaires
from sounding.web.callers import Records, Staff
from sounding.web.pages.paging import Paging
from sounding.web.rendering import render

router = APIRouter(prefix="/ratings")


@router.get("")
def ratings_page(request: Request, database: Records, user: Staff, page: Paging) -> Response:
    notes = expert_reviews.list_tasks(database, user, page.size, page.offset)
    interviews = questionnaires.list_tasks(database, user, page.size, page.offset)
    return render(request, "ratings.html", notes=notes, interviews=interviews, page=page)


@router.get("/assessments/{assessment_id}")
def rate_note_page(request: Request, database: Records, user: Staff, assessment_id: str) -> Response:
    return render(request, "rate_note.html", task=expert_reviews.open_task(database, user, assessment_id))


@router.get("/interviews/{interview_id}")
def rate_interview_page(request: Request, database: Records, user: Staff, interview_id: str) -> Response:
    return render(request, "rate_interview.html", task=questionnaires.open_task(database, user, interview_id))
