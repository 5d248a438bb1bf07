"""Add to a note its medicines, allergies, spoken totals and risk summary."""

from sounding.assessment.notes.medicines import find_medicines
from sounding.assessment.notes.risk_summary import summarise_risk
from sounding.assessment.notes.totals import spoken_totals
from sounding.assessment.result import Note
from sounding.assessment.roles import Case


def with_lists(case: Case, note: Note) -> Note:
    medicines, allergies = find_medicines(case.transcript)
    lists = {
        "medicines": medicines,
        "allergies": allergies,
        "spoken_totals": spoken_totals(case.transcript),
        "risk_summary": summarise_risk(case.transcript, case.risk),
    }
    return note.model_copy(update=lists)
