"""Add to a note its medicines, allergies, spoken totals and risk summary."""

from sounding.assessment.notes.medicines import find_medicines
from sounding.assessment.notes.risk_summary import summarise_risk
from sounding.assessment.notes.totals import spoken_totals
from sounding.assessment.result import Note
from sounding.assessment.roles import Case
from sounding.model import Reader
from sounding.reading.highlights import marked


def with_lists(case: Case, note: Note, reader: Reader | None) -> Note:
    """Without a `reader`, nothing tells whose a drug is, so none is listed."""
    marking = marked(case.transcript, reader) if reader else None
    medicines, allergies = find_medicines(case.transcript, marking) if marking else ((), ())
    lists = {
        "medicines": medicines,
        "allergies": allergies,
        "spoken_totals": spoken_totals(case.transcript),
        "risk_summary": summarise_risk(case.transcript, case.risk, marking),
    }
    return note.model_copy(update=lists)
