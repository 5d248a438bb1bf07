"""What plain code concludes from item scores."""

from collections.abc import Sequence

from sounding.assessment.result import FollowUp, ItemScore, ScaleResult, Total
from sounding.scale import Scale

# People raise what troubles them, so a symptom that never came up is likely to be milder than those that did.
_OPEN_ITEM_SHARE = 0.5


def scale_result(scale: Scale, scores: Sequence[ItemScore]) -> ScaleResult:
    """Add up one score for each of the scale's items, in its order."""
    low = high = scored = scored_span = above_min = open_span = 0
    for item, score in zip(scale.items, scores, strict=True):
        if score.score is None:
            low, high, scored = low + item.min, high + item.max, scored + item.min
            open_span += item.max - item.min
            continue
        rated = score.status == "rated"
        low += score.score if rated else item.min + 1
        high += score.score if rated else item.max
        scored += score.score
        above_min += score.score - item.min
        scored_span += item.max - item.min
    if not scored_span:
        total = Total(low=low, high=high, estimate=None)
    else:
        estimate = scored + int(_OPEN_ITEM_SHARE * open_span * above_min / scored_span + 0.5)
        method = "each open item counted as half the average of the scored ones" if open_span else "sum of the items"
        total = Total(low=low, high=high, estimate=estimate, method=method)
    return ScaleResult(id=scale.id, total=total, items=tuple(scores), definition=scale)


def allowed_bands(result: ScaleResult) -> list[str]:
    """The severity bands that the total's range reaches."""
    total = result.total
    return [band.name for band in result.definition.bands if band.max >= total.low and band.min <= total.high]


def has_enough_evidence(result: ScaleResult) -> bool:
    """Whether a severity can be named: half of the items have a score, or the range lies within one band."""
    scored = sum(item.score is not None for item in result.items)
    return 2 * scored >= len(result.items) or (scored > 0 and len(allowed_bands(result)) == 1)


def follow_up(results: Sequence[ScaleResult]) -> tuple[FollowUp, ...]:
    """A question for each item that is not rated, once even where scales share it."""
    questions: dict[str, FollowUp] = {}
    for result in results:
        for item, score in zip(result.definition.items, result.items, strict=True):
            if score.status != "rated":
                question = FollowUp(scale=result.id, item=item.id, question=item.question, why=score.status)
                questions.setdefault(item.question, question)
    return tuple(questions.values())
