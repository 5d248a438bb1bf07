"""A clinician's changes to a draft. Each makes a new version, whose warnings say who changed what."""

from collections.abc import Callable

from pydantic import Field, StrictInt

from sounding.assessment.builtin.review import RuleReviewer
from sounding.assessment.result import Assessment, ItemScore, ScaleResult, Section, Statement
from sounding.assessment.roles import Case
from sounding.assessment.totals import follow_up, scale_result
from sounding.clinic import audit
from sounding.clinic.alerts.alerts import concern_about, raise_alert
from sounding.clinic.assessments.versions import Reasoned, add_version, content_of, latest
from sounding.clinic.fields import Id, OptionalParagraph, Paragraph
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ConflictError, NotFoundError, found
from sounding.errors import InputError
from sounding.records.database import Database
from sounding.scale import Item
from sounding.transcript import Quote

_SET_BY = "Set by "


class Correction(Reasoned):
    turn: StrictInt | None = Field(None, description="A patient's turn to cite, in place of the present evidence.")


class ScoreChange(Correction):
    scale: Id | None = Field(None, description="By default, the first scale that has the item.")
    item: Id
    score: StrictInt | None = Field(description="Null marks the item as not discussed.")


class NewStatement(Correction):
    section: Section
    text: Paragraph


class StatementChange(Correction):
    text: OptionalParagraph = Field(description="Empty text removes the statement.")


def change_score(database: Database, user: User, assessment_id: str, change: ScoreChange) -> None:
    def rescore(draft: Assessment) -> tuple[Assessment, str]:
        result, item, old = _find_item(draft, change)
        new = _clinicians_score(draft, item, old, change, user)
        results = tuple(_with_score(other, result.definition.period, item, new) for other in draft.scales)
        review = draft.review
        if results[0] != draft.scales[0]:
            # The model's review was of the old scores.
            case = Case(draft.transcript, [r.definition for r in results], draft.risk, results)
            review = RuleReviewer().review(case, draft.note)
        rescored = draft.model_copy(update={"scales": results, "review": review, "follow_up": follow_up(results)})
        return rescored, f"Changed {item.name} from {_describe(old)} to {_describe(new)}"

    _correct(database, user, assessment_id, change, "changed score", rescore)


def add_statement(database: Database, user: User, assessment_id: str, new: NewStatement) -> None:
    def add(draft: Assessment) -> tuple[Assessment, str]:
        statement = Statement(section=new.section, text=new.text, quotes=_evidence(draft, new, ()))
        return _with_statements(draft, [*draft.note.statements, statement]), "Added a statement to the note"

    _correct(database, user, assessment_id, new, "changed note", add)


def change_statement(database: Database, user: User, assessment_id: str, index: int, change: StatementChange) -> None:
    def reword(draft: Assessment) -> tuple[Assessment, str]:
        statements = list(draft.note.statements)
        old = found(dict(enumerate(statements)).get(index), "statement")
        if not change.text:
            del statements[index]
            return _with_statements(draft, statements), "Removed a statement from the note"
        statements[index] = old.model_copy(update={"text": change.text, "quotes": _evidence(draft, change, old.quotes)})
        return _with_statements(draft, statements), "Reworded a statement in the note"

    _correct(database, user, assessment_id, change, "changed note", reword)


def rescored_items(assessment: Assessment) -> set[str]:
    """The items whose score is a clinician's."""
    return {score.id for result in assessment.scales for score in result.items if score.reason.startswith(_SET_BY)}


def _correct(
    database: Database,
    user: User,
    assessment_id: str,
    why: Reasoned,
    action: str,
    apply: Callable[[Assessment], tuple[Assessment, str]],
) -> None:
    with database.write() as session:
        row, version = latest(session, assessment_id, why)
        if version.signed:
            raise ConflictError(f"Version {version.number} is signed and cannot be changed. Amend it to go on.")
        draft = content_of(version)
        corrected, change = apply(draft)
        warnings = (*corrected.warnings, f"Version {row.version + 1}, by {user.name}: {change}.")
        add_version(session, row, corrected.model_copy(update={"warnings": warnings}), user.name, change, why.reason)
        alerting = _alerting_items(corrected)
        for item_id in alerting.keys() - _alerting_items(draft).keys():
            concern = concern_about(draft.transcript, "suicide", False, alerting[item_id], f"{user.name}: {change}.")
            raise_alert(session, concern, row.patient_id, row.id, row.interview_id)
        audit.record(session, user.username, action, row.id, row.patient_id)


def _alerting_items(assessment: Assessment) -> dict[str, tuple[Quote, ...]]:
    """An item such as PHQ-9's ninth alerts above its lowest score, whoever gave the score."""
    return {
        item.id: score.quotes
        for result in assessment.scales
        for item, score in zip(result.definition.items, result.items, strict=True)
        if item.alert and score.score not in (None, item.min)
    }


def _find_item(draft: Assessment, change: ScoreChange) -> tuple[ScaleResult, Item, ItemScore]:
    for result in draft.scales:
        for item, score in zip(result.definition.items, result.items, strict=True):
            if item.id == change.item and change.scale in (None, result.id):
                return result, item, score
    known = "; ".join(f"{result.id} has {', '.join(score.id for score in result.items)}" for result in draft.scales)
    raise NotFoundError(f"This assessment has no such item: {known}.")


def _clinicians_score(draft: Assessment, item: Item, old: ItemScore, change: ScoreChange, user: User) -> ItemScore:
    reason = f"{_SET_BY}{user.name}: {change.reason}"
    if change.score is None:
        return ItemScore(id=item.id, status="not_discussed", reason=reason)
    if not item.min <= change.score <= item.max:
        raise InputError(f"{item.name} is scored from {item.min} to {item.max}. Give a score in that range.")
    quotes = _evidence(draft, change, old.quotes)
    return ItemScore(id=item.id, status="rated", score=change.score, reason=reason, quotes=quotes)


def _with_score(result: ScaleResult, period: str, item: Item, score: ItemScore) -> ScaleResult:
    """An item that two scales share changes in both."""
    scale = result.definition
    if scale.period != period or item not in scale.items:
        return result
    return scale_result(scale, [score if old.id == item.id else old for old in result.items])


def _with_statements(draft: Assessment, statements: list[Statement]) -> Assessment:
    note = draft.note.model_copy(update={"statements": tuple(statements), "status": "written"})
    return draft.model_copy(update={"note": note})


def _evidence(draft: Assessment, correction: Correction, present: tuple[Quote, ...]) -> tuple[Quote, ...]:
    if correction.turn is None:
        return present
    if correction.turn not in {exchange.turn for exchange in draft.transcript.exchanges()}:
        raise InputError("The evidence must be one of the patient's turns. Choose another turn, or none.")
    return (draft.transcript.quote(correction.turn),)


def _describe(score: ItemScore) -> str:
    if score.score is None:
        return score.status.replace("_", " ")
    return f"an estimated {score.score}" if score.status == "estimated" else str(score.score)
