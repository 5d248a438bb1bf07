from functools import lru_cache

from fastapi import APIRouter, BackgroundTasks, Request, Response
from markupsafe import Markup

from sounding.clinic.people import patients
from sounding.clinic.visits import visits
from sounding.clinic.visits.conversation import GAP_SPEAKER
from sounding.records.columns import now
from sounding.reports.panel import ITEM_STATES, panel
from sounding.runs.live import SPEAKERS
from sounding.transcript import Turn
from sounding.web.callers import Clinic, Records, Staff
from sounding.web.rendering import render, render_part

router = APIRouter(prefix="/visits")

_REMEMBERED_TURNS = 4096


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
        drawn_turns=Markup().join(
            _drawn_turn(number, turn, turn.speaker in voices) for number, turn in enumerate(turns)
        ),
        voices=voices if visit.source == "room" else {},
        panel=view and panel(view.guidance, view.alerts),
        idle_seconds=round((now() - visit.active).total_seconds()),
        speakers=SPEAKERS,
        item_states=ITEM_STATES,
    )


@lru_cache(_REMEMBERED_TURNS)
def _drawn_turn(number: int, turn: Turn, is_a_voice: bool) -> Markup:
    """Remembered, because the page is drawn again after every turn, and only the last turn is new."""
    label = turn.speaker
    if turn.role != "unknown":
        label = f"{SPEAKERS[turn.role]} · {turn.speaker}" if is_a_voice else SPEAKERS[turn.role]
    is_gap = turn.speaker == GAP_SPEAKER
    return render_part("visits/turn.html", number=number, role=turn.role, label=label, text=turn.text, is_gap=is_gap)
