"""Keep a clinician's changes when a new draft takes the place of the one that they changed."""

from sounding.assessment.result import Assessment, ItemScore, Note, ScoredItem, Statement, distinct_items
from sounding.clinic.assessments.corrections import rescored


def with_clinicians_changes(draft: Assessment, original: Assessment, changed: Assessment) -> Assessment:
    """`original` is the model's earlier draft, and `changed` what clinicians made of it.

    The new transcript has the earlier one's turns in the same places, so quotes keep their positions.
    """
    decided = {scored.key: scored.score for scored in distinct_items(changed.scales) if scored.score.set_by}
    for scored in distinct_items(draft.scales):
        theirs = decided.get(scored.key)
        if theirs and not _was_asked_again(theirs, scored, len(changed.turns)):
            quotes = tuple(filter(draft.transcript.supports, theirs.quotes))
            draft = rescored(draft, scored, theirs.model_copy(update={"quotes": quotes}))
    return _with_their_lists(_with_their_statements(draft, original, changed), original.note, changed.note)


def _was_asked_again(theirs: ItemScore, new: ScoredItem, earlier_turns: int) -> bool:
    """A clinician who marks an item as not discussed leaves it open for the follow-up to answer."""
    return theirs.score is None and any(quote.turn >= earlier_turns for quote in new.score.quotes)


def _with_their_statements(draft: Assessment, original: Assessment, changed: Assessment) -> Assessment:
    written = [statement for statement in changed.note.statements if statement.written_by]
    kept = {statement.text for statement in changed.note.statements if not statement.written_by}
    struck_out = {statement.text for statement in original.note.statements} - kept
    if not written and not struck_out:
        return draft
    statements = [statement for statement in draft.note.statements if statement.text not in struck_out]
    statements += [_checked_again(statement, draft, changed) for statement in written]
    note = draft.note.model_copy(update={"statements": tuple(statements), "status": "written"})
    return draft.model_copy(update={"note": note})


def _with_their_lists(draft: Assessment, original: Note, changed: Note) -> Assessment:
    """A dismissal is not carried, since the new draft's finding may hold a new disclosure."""
    theirs = {medicine.generic: medicine for medicine in changed.medicines if medicine.set_by}
    removed = {each.generic for each in original.medicines} - {each.generic for each in changed.medicines}
    medicines = [theirs.get(each.generic, each) for each in draft.note.medicines if each.generic not in removed]
    corrected = {entry.topic: entry for entry in changed.risk_summary if entry.set_by}
    # A line of the risk summary that now has other evidence is left as the new draft has it.
    summary = [
        corrected.get(each.topic, each) if each in original.risk_summary else each for each in draft.note.risk_summary
    ]
    template = draft.note.template if changed.template == original.template else changed.template
    return draft.with_note(
        medicines=tuple(medicines), risk_summary=tuple(summary), risk_level=changed.risk_level, template=template
    )


def _checked_again(statement: Statement, draft: Assessment, changed: Assessment) -> Statement:
    """It is marked if its item's score has moved, and loses a quote whose speaker now has another role."""
    scores = {scored.key: scored.score.score for scored in distinct_items(draft.scales)}
    about = filter(statement.is_about, distinct_items(changed.scales))
    moved = any(scores.get(scored.key) != scored.score.score for scored in about)
    quotes = tuple(
        quote for quote in statement.quotes if draft.transcript.supports(quote, [changed.turns[quote.turn].role])
    )
    return statement.model_copy(update={"quotes": quotes, "outdated": statement.outdated or moved})
