from fastapi import APIRouter, BackgroundTasks, Request, Response

from sounding.clinic.people import patients
from sounding.clinic.visits import visits
from sounding.clinic.visits.conversation import GAP_SPEAKER
from sounding.records.columns import now
from sounding.reports.panel import ITEM_STATES, panel
from sounding.runs.live import SPEAKERS
from sounding.web.callers import Clinic, Records, Staff
from sounding.web.rendering import render

router = APIRouter(prefix="/visits")


@router.get("")
def start_page(
    request: Request, clinic: Clinic, user: Staff, afterwards: BackgroundTasks, patient_id: str | None = None
) -> Response:
    """The guide gets ready while the clinician fills in the form."""
    afterwards.add_task(clinic.warm_up_guide)
    return render(
        request,
        "visits/start.html",
        patient=patient_id and patients.get_patient(clinic.database, user, patient_id),
        scales=clinic.spoken_scales,
        usual=clinic.usual_scales,
        running=visits.list_running(clinic.database, user),
    )


@router.get("/{visit_id}")
def visit_page(request: Request, database: Records, user: Staff, visit_id: str) -> Response:
    visit, view, notes = visits.look_at(database, user, visit_id)
    if visit.state == "stopped":
        # The open page refreshes itself from this address, and would take a redirect for a lost connection.
        return render(request, "visits/stopped.html", visit=visit)
    turns = view.turns if view else ()
    voices = {turn.speaker: turn.role for turn in turns if turn.start is not None and turn.speaker != GAP_SPEAKER}
    return render(
        request,
        "visits/visit.html",
        visit=visit,
        notes=notes,
        turns=turns,
        voices=voices if visit.source == "room" else {},
        panel=view and panel(view.guidance, view.alerts),
        idle_seconds=round((now() - visit.active).total_seconds()),
        speakers=SPEAKERS,
        gap_speaker=GAP_SPEAKER,
        item_states=ITEM_STATES,
    )
