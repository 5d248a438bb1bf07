"""Compare a new draft with the patient's visit before it."""

from sqlalchemy import select, tuple_
from sqlalchemy.orm import Session

from sounding.assessment.note_parts import PreviousVisit
from sounding.assessment.notes.previous import as_previous
from sounding.clinic.assessments.versions import add_version, content_of
from sounding.records.tables import AssessmentRow, VersionRow
from sounding.transcript import Turn


def previous_visit(session: Session, row: AssessmentRow, turns: tuple[Turn, ...]) -> PreviousVisit | None:
    """The latest version of the visit before, so that the clinician's corrections to it count."""
    order = (AssessmentRow.interviewed, AssessmentRow.created)
    query = (
        select(AssessmentRow)
        .filter_by(patient_id=row.patient_id, state="done", void=False, superseded_by=None)
        .where(tuple_(*order) < (row.interviewed, row.created))
        .order_by(*(column.desc() for column in order))
    )
    for earlier in session.scalars(query).all():
        result = content_of(session.get_one(VersionRow, (earlier.id, earlier.version)))
        if not _is_same_visit(turns, result.turns):
            day = earlier.interviewed.astimezone()
            previous = as_previous(result, f"the visit of {day.day} {day:%b %Y}")
            return previous.model_copy(update={"assessment_id": earlier.id})
    return None


def _is_same_visit(ours: tuple[Turn, ...], theirs: tuple[Turn, ...]) -> bool:
    """True of a second upload, and of a visit and the follow-up that continues it, whichever has the earlier date."""
    shared = min(len(ours), len(theirs))
    return ours[:shared] == theirs[:shared]


def compare_drafts_again(session: Session, patient_id: str, author: str) -> None:
    """When a visit joins, leaves or changes its place in a record, any draft there may follow another visit.

    A signed note stays as it was signed.
    """
    drafts = select(AssessmentRow).filter_by(patient_id=patient_id, state="done", signed=False, void=False)
    for row in session.scalars(drafts.with_for_update()).all():
        compare_again(session, row, author)


def compare_again(session: Session, row: AssessmentRow, author: str) -> None:
    draft = content_of(session.get_one(VersionRow, (row.id, row.version)))
    previous = previous_visit(session, row, draft.turns)
    if previous != draft.note.previous:
        add_version(session, row, draft.with_note(previous=previous), author, "Compared again with the visit before")
