from fastapi import APIRouter, Response

from sounding.clinic.assessments import expert_reviews
from sounding.clinic.assessments.expert_reviews import ExpertScores, FirstTotal, ReviewTask, ToRate
from sounding.clinic.interviews import questionnaires
from sounding.clinic.interviews.questionnaires import Answers, InterviewTask
from sounding.web.callers import Limit, Offset, Records, Staff
from sounding.web.downloads import CsvResponse, download_csv

router = APIRouter(tags=["ratings"])


@router.get("/ratings/assessments")
def list_notes_to_rate(database: Records, user: Staff, limit: Limit = 50, offset: Offset = 0) -> list[ToRate]:
    return expert_reviews.list_tasks(database, user, limit, offset)


@router.get("/ratings/assessments/{assessment_id}")
def get_note_to_rate(database: Records, user: Staff, assessment_id: str) -> ReviewTask:
    """The transcript. The note follows your total, and the model's scores follow your review."""
    return expert_reviews.open_task(database, user, assessment_id)


@router.post("/ratings/assessments/{assessment_id}/total", status_code=201)
def give_own_total(database: Records, user: Staff, assessment_id: str, first: FirstTotal) -> ReviewTask:
    """Give your PHQ-8 total, once. The answer shows the model's note."""
    expert_reviews.submit_total(database, user, assessment_id, first)
    return expert_reviews.open_task(database, user, assessment_id)


@router.post("/ratings/assessments/{assessment_id}", status_code=201)
def rate_note(database: Records, user: Staff, assessment_id: str, scores: ExpertScores) -> ReviewTask:
    """Give the expert review, once, with the `total` that you gave before. The answer shows the model's scores."""
    expert_reviews.submit_review(database, user, assessment_id, scores)
    return expert_reviews.open_task(database, user, assessment_id)


@router.get("/ratings/interviews")
def list_interviews_to_rate(database: Records, user: Staff, limit: Limit = 50, offset: Offset = 0) -> list[ToRate]:
    """Finished interviews whose invitation set `study`."""
    return questionnaires.list_tasks(database, user, limit, offset)


@router.get("/ratings/interviews/{interview_id}")
def get_interview_to_rate(database: Records, user: Staff, interview_id: str) -> InterviewTask:
    """The conversation and the doctors' questionnaires, without the strategy or the models."""
    return questionnaires.open_task(database, user, interview_id)


@router.post("/ratings/interviews/{interview_id}", status_code=201)
def rate_interview(database: Records, user: Staff, interview_id: str, answers: Answers) -> InterviewTask:
    """Answer the specialty and precision questionnaires."""
    questionnaires.submit_answers(database, user.username, interview_id, answers)
    return questionnaires.open_task(database, user, interview_id)


@router.get("/exports/reviews.csv", response_class=CsvResponse)
def export_expert_reviews(database: Records, user: Staff) -> Response:
    """For `sounding evaluate`."""
    return download_csv("reviews.csv", expert_reviews.COLUMNS, expert_reviews.export_rows(database, user.username))


@router.get("/exports/questionnaires.csv", response_class=CsvResponse)
def export_questionnaires(database: Records, user: Staff) -> Response:
    """For `sounding evaluate`."""
    rows = questionnaires.export_rows(database, user.username)
    return download_csv("questionnaires.csv", questionnaires.COLUMNS, rows)
