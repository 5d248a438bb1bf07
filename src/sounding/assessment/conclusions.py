"""What plain code concludes from item scores. Reports and evaluations read these conclusions and draw none."""

from collections.abc import Sequence

from sounding.assessment.calibration import calibrated
from sounding.assessment.result import (
    FAILED,
    INSUFFICIENT_EVIDENCE,
    Coefficients,
    FollowUp,
    ItemScore,
    Review,
    ScaleResult,
    ScoredItem,
    Screen,
    Total,
    distinct_items,
    paired,
)
from sounding.scale import Scale

# People raise what troubles them, so a symptom that never came up is likely to be milder than those that did.
_UNANSWERED_ITEM_WEIGHT = 0.5


def conclude(
    scale: Scale,
    scores: Sequence[ItemScore],
    calibration: Coefficients | None = None,
    review: Review | None = None,
    self_report: bool = False,
) -> ScaleResult:
    """A scale's total, severity, screen and alerts, from one score for each of its items, in its order.

    If a language model's `review` names a severity, that is used, provided that enough items have a score.
    """
    items = paired(scale, scores)
    total = _total(items, self_report)
    if calibration:
        total = calibrated(total, items, calibration)
    severity = severity_of(scale, scores, total, review)
    review_failed = review is not None and review.status == "failed"
    return ScaleResult(
        id=scale.id,
        total=total,
        items=tuple(scores),
        definition=scale,
        severity=severity,
        screen="unknown" if review_failed else _screen(scale, total, severity),
        alerts=tuple(scored.item.id for scored in items if scored.item.alert and scored.is_present),
        calibration=calibration,
    )


def with_conclusion(review: Review, result: ScaleResult) -> Review:
    """Copy the scale's severity and screen into the review.

    The first release never gave "failed" as a review's severity, so that is given as insufficient evidence.
    """
    if review.status == "failed":
        return review
    severity = INSUFFICIENT_EVIDENCE if result.severity == FAILED else result.severity
    return review.model_copy(update={"severity": severity, "screen": result.screen})


def severity_of(scale: Scale, scores: Sequence[ItemScore], total: Total, review: Review | None = None) -> str | None:
    if total.estimate is None and any(score.status == "failed" for score in scores):
        return FAILED
    if review and review.status == "failed":
        return FAILED
    if total.estimate is None or not has_enough_evidence(scale, scores, total):
        return INSUFFICIENT_EVIDENCE
    if review and review.severity:
        return review.severity
    return scale.band(total.estimate)


def has_enough_evidence(scale: Scale, scores: Sequence[ItemScore], total: Total) -> bool:
    """A severity can be named if half of the items have a score, or if every possible total is in one band.

    The lowest band needs three quarters of the items, since a few denials do not show that someone is well.
    """
    scored = count_scored(scores)
    is_lowest = bool(scale.bands) and total.estimate is not None and total.estimate <= min(b.max for b in scale.bands)
    if scored >= (0.75 if is_lowest else 0.5) * len(scores):
        return True
    return scored > 0 and len(possible_bands(scale, total)) == 1


def has_open_severity(result: ScaleResult) -> bool:
    """Whether a severity can be named, and the items leave more than one to choose from."""
    scale, total = result.definition, result.total
    return has_enough_evidence(scale, result.items, total) and len(possible_bands(scale, total)) > 1


def count_scored(scores: Sequence[ItemScore]) -> int:
    return sum(score.score is not None for score in scores)


def possible_bands(scale: Scale, total: Total) -> list[str]:
    return [band.name for band in scale.bands if band.max >= total.low and band.min <= total.high]


def item_alerts(results: Sequence[ScaleResult]) -> list[ScoredItem]:
    """The items, such as PHQ-9's ninth, whose score is a risk alert, whoever gave it."""
    alerting = {(result.id, item_id) for result in results for item_id in result.alerts}
    return [scored for scored in distinct_items(results) if (scored.scale.id, scored.item.id) in alerting]


def follow_up(results: Sequence[ScaleResult]) -> tuple[FollowUp, ...]:
    """A question for each item that is not rated. No question is listed twice."""
    questions: dict[str, FollowUp] = {}
    for scale, item, score in distinct_items(results):
        if score.status != "rated" and not scale.self_report_only:
            question = FollowUp(scale=scale.id, item=item.id, question=item.question, why=score.status)
            questions.setdefault(item.question, question)
    return tuple(questions.values())


def _total(items: Sequence[ScoredItem], self_report: bool) -> Total:
    ranges = [_possible_scores(scored) for scored in items]
    low = sum(lowest for lowest, _ in ranges)
    high = sum(highest for _, highest in ranges)

    answered = [(item, score.score) for _, item, score in items if score.score is not None]
    unanswered = [item for _, item, score in items if score.score is None]
    if not answered:
        return Total(low=low, high=high, estimate=None)
    points = sum(given for _, given in answered) + sum(item.min for item in unanswered)
    if not unanswered:
        return Total(low=low, high=high, estimate=points, method="sum of the items")

    # Items may have different ranges, so the average is taken as a share of the points that were available.
    earned = sum(given - item.min for item, given in answered)
    available = sum(item.max - item.min for item, _ in answered)
    still_available = sum(item.max - item.min for item in unanswered)
    # A form asks about every item, so there is no reason to think that a skipped one is milder.
    weight, in_words = (1, "the average") if self_report else (_UNANSWERED_ITEM_WEIGHT, "half the average")
    expected = weight * still_available * earned / available
    method = f"each unanswered item counts as {in_words} of the scored items"
    rounded_half_up = int(expected + 0.5)
    return Total(low=low, high=high, estimate=points + rounded_half_up, method=method)


def _possible_scores(scored: ScoredItem) -> tuple[int, int]:
    _, item, score = scored
    if score.score is None:
        return item.min, item.max
    if score.status == "estimated":
        return item.min + 1, item.max  # The symptom is present, but how often is not known.
    return score.score, score.score


def _screen(scale: Scale, total: Total, severity: str | None) -> Screen:
    """The severity's band decides. If that straddles the cut-off the estimate does, and with no estimate the range."""
    if scale.cutoff is None:
        return "unknown"
    band = next((band for band in scale.bands if band.name == severity), None)
    by_band = _side_of(scale.cutoff, band.min, band.max) if band else "unknown"
    if by_band != "unknown":
        return by_band
    if total.estimate is not None and severity != INSUFFICIENT_EVIDENCE:
        return _side_of(scale.cutoff, total.estimate, total.estimate)
    return _side_of(scale.cutoff, total.low, total.high)


def _side_of(cutoff: int, low: int, high: int) -> Screen:
    if low >= cutoff:
        return "positive"
    return "negative" if high < cutoff else "unknown"
