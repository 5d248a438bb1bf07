from typing import get_args

from fastapi import APIRouter, Request, Response

from sounding.clinic.interviews import interviews
from sounding.clinic.people import patients, site
from sounding.interview.plan import Strategy
from sounding.reports.evidence import Evidence
from sounding.reports.risk import possible_lines
from sounding.reports.tree import tree_as_html
from sounding.web.callers import Clinic, Records, Staff
from sounding.web.pages.paging import Paging
from sounding.web.rendering import render

router = APIRouter(prefix="/interviews")


@router.get("")
def interviews_page(request: Request, database: Records, user: Staff, page: Paging) -> Response:
    listed = interviews.list_interviews(database, user, limit=page.size, offset=page.offset)
    return render(request, "interviews.html", interviews=listed, page=page)


@router.get("/new")
def invitation_page(request: Request, clinic: Clinic, user: Staff, patient_id: str | None = None) -> Response:
    return render(
        request,
        "invitation.html",
        patient=patient_id and patients.get_patient(clinic.database, user, patient_id),
        site=site.load_site(clinic.database),
        trees=clinic.trees.values(),
        strategies=get_args(Strategy),
    )


@router.get("/{interview_id}")
def interview_page(request: Request, database: Records, user: Staff, interview_id: str) -> Response:
    record = interviews.open_interview(database, user, interview_id)
    trees = {tree.id: tree for tree in record.trees}
    paths = record.result.paths if record.result and record.state != "asking" else ()
    drawings = {path.tree: tree_as_html(trees[path.tree], path) for path in paths}
    possible = possible_lines(record.result.risk, Evidence(record.result.transcript)) if record.result else ()
    return render(request, "interview.html", record=record, drawings=drawings, possible=possible)
