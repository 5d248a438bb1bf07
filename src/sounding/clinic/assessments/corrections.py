"""A clinician's changes to a draft. Each makes a new version, whose warnings say who changed what."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import Field, StrictInt

from sounding.assessment.builtin.review import explain
from sounding.assessment.conclusions import conclude, follow_up, item_alerts, with_conclusion
from sounding.assessment.result import Assessment, ItemScore, Note, ScaleResult, ScoredItem
from sounding.clinic import audit
from sounding.clinic.alerts.alerts import concern_about, raise_alert
from sounding.clinic.assessments.versions import Reasoned, Seen, add_version, content_of, latest, next_number
from sounding.clinic.fields import Id
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ConflictError, NotFoundError
from sounding.errors import InputError
from sounding.records.database import Database
from sounding.transcript import Quote


class Correction(Reasoned):
    turn: StrictInt | None = Field(None, description="A patient's turn to cite, in place of the existing evidence.")


class ScoreChange(Correction):
    scale: Id | None = Field(None, description="By default, the first scale that has the item.")
    item: Id
    score: StrictInt | None = Field(description="Null marks the item as not discussed.")


class Change(NamedTuple):
    """A corrected draft. Reports repeat the `description`; only the history shows the old and new `words`."""

    corrected: Assessment
    description: str
    words: str = ""


def change_score(database: Database, user: User, assessment_id: str, change: ScoreChange) -> None:
    def rescore(draft: Assessment) -> Change:
        old = _find_item(draft, change)
        new = _clinicians_score(draft, old, change, user)
        description = f"Changed {old.item.name} from {_describe(old.score)} to {_describe(new)}"
        return Change(rescored(draft, old, new), description)

    correct(database, user, assessment_id, change, change.reason, "changed score", rescore)


def correct(
    database: Database,
    user: User,
    assessment_id: str,
    seen: Seen,
    reason: str,
    action: str,
    apply: Callable[[Assessment], Change],
) -> None:
    with database.write() as session:
        row, version = latest(session, assessment_id, seen)
        if version.signed:
            raise ConflictError(f"Version {version.number} is signed and cannot be changed. Amend it to go on.")
        draft = content_of(version)
        corrected, change, words = apply(draft)
        warnings = (*corrected.warnings, f"Version {next_number(session, row)}, by {user.name}: {change}.")
        in_history = f"{change}: {words}" if words else change
        add_version(session, row, corrected.model_copy(update={"warnings": warnings}), user.name, in_history, reason)
        already_alerting = {scored.key for scored in item_alerts(draft.scales)}
        for scored in item_alerts(corrected.scales):
            if scored.key not in already_alerting:
                concern = concern_about(
                    draft.transcript, "suicide", False, scored.score.quotes, f"{user.name}: {change}."
                )
                raise_alert(session, concern, row.patient_id, row.id, row.interview_id)
        audit.record(session, user.username, action, row.id, row.patient_id)


def _find_item(draft: Assessment, change: ScoreChange) -> ScoredItem:
    for result in draft.scales:
        for scored in result.scored_items:
            if scored.item.id == change.item and change.scale in (None, result.id):
                return scored
    known = "; ".join(f"{result.id} has {', '.join(score.id for score in result.items)}" for result in draft.scales)
    raise NotFoundError(f"This assessment has no such item: {known}.")


def _clinicians_score(draft: Assessment, old: ScoredItem, change: ScoreChange, user: User) -> ItemScore:
    """A clinician may know more than the transcript holds, so their score needs no quote."""
    item = old.item
    reason = f"Set by {user.name}: {change.reason}"
    if change.score is None:
        return ItemScore(id=item.id, status="not_discussed", reason=reason, set_by=user.name)
    if not item.min <= change.score <= item.max:
        raise InputError(f"{item.name} is scored from {item.min} to {item.max}. Give a score in that range.")
    # The words of a denial are no evidence for a symptom, nor the reverse.
    reverses = old.is_present != (change.score > item.min)
    quotes = _evidence(draft, change, () if reverses else old.score.quotes)
    return ItemScore(id=item.id, status="rated", score=change.score, reason=reason, quotes=quotes, set_by=user.name)


def rescored(draft: Assessment, old: ScoredItem, new: ItemScore) -> Assessment:
    """The draft with the new score in every scale that shares the item, and with all that follows from it."""
    results = tuple(_with_score(result, old, new) for result in draft.scales)

    review = draft.review
    if results[0] != draft.scales[0]:
        # The earlier review, which may be a language model's, was of the earlier scores.
        review = with_conclusion(explain(results[0], draft.risk), results[0])

    warnings = list(draft.warnings)
    for before, after in zip(draft.scales, results, strict=True):
        # The first release stored a calibrated estimate without the coefficients that gave it.
        lost_calibration = before.total.interval and not after.calibration
        if lost_calibration and after != before:
            warnings.append(
                f"The {after.definition.name} estimate is no longer calibrated, because a score was changed and "
                "this result was made before Sounding stored calibrations."
            )

    note = draft.note
    if (new.status, new.score) != (old.score.status, old.score.score):
        note = _with_outdated_statements(draft, old)
    return draft.model_copy(
        update={
            "scales": results,
            "review": review,
            "note": note,
            "follow_up": follow_up(results),
            "warnings": tuple(warnings),
        }
    )


def _with_score(result: ScaleResult, old: ScoredItem, new: ItemScore) -> ScaleResult:
    if not any(scored.key == old.key for scored in result.scored_items):
        return result
    scores = [new if scored.key == old.key else scored.score for scored in result.scored_items]
    return conclude(result.definition, scores, result.calibration)


def _with_outdated_statements(draft: Assessment, old: ScoredItem) -> Note:
    in_each_scale = [scored for result in draft.scales for scored in result.scored_items if scored.key == old.key]
    statements = []
    for statement in draft.note.statements:
        if any(statement.is_about(scored) for scored in in_each_scale):
            statement = statement.model_copy(update={"outdated": True})
        statements.append(statement)
    return draft.note.model_copy(update={"statements": tuple(statements)})


def _evidence(draft: Assessment, correction: Correction, existing: tuple[Quote, ...]) -> tuple[Quote, ...]:
    if correction.turn is None:
        return existing
    if correction.turn not in {exchange.turn for exchange in draft.transcript.exchanges()}:
        raise InputError("The evidence must be one of the patient's turns. Choose another turn, or none.")
    return (draft.transcript.quote(correction.turn),)


def _describe(score: ItemScore) -> str:
    if score.score is None:
        return score.status.replace("_", " ")
    return f"an estimated {score.score}" if score.status == "estimated" else str(score.score)
