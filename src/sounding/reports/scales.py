"""A scored scale in words, and the geometry of its chart."""

from dataclasses import dataclass

from sounding.assessment.result import INSUFFICIENT_EVIDENCE, Assessment, ItemScore, ItemStatus, ScaleResult
from sounding.assessment.totals import allowed_bands, has_enough_evidence
from sounding.reports.evidence import Citation, Evidence
from sounding.scale import Item

FAILED = "failed"
STATUS_WORDS: dict[ItemStatus, str] = {
    "rated": "Rated",
    "estimated": "Estimated",
    "not_discussed": "Not discussed",
    "failed": "Failed",
}


@dataclass(frozen=True)
class Span:
    """A stretch of a scale's totals. `left` and `width` are percentages of the whole scale."""

    low: int
    high: int
    left: float
    width: float
    name: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class ItemView:
    name: str
    text: str
    status: ItemStatus
    score: int | None
    min: int
    max: int
    answer: str
    reason: str
    check: str
    alert: bool
    quotes: tuple[Citation, ...]


@dataclass(frozen=True)
class ScaleView:
    """`named` is whether `headline` is a finding, and not the want of one. `check` on an item asks for review."""

    name: str
    subject: str
    headline: str
    named: bool
    total: str
    coverage: str
    method: str
    notice: str
    bands: tuple[Span, ...]
    range: Span
    estimate: Span | None
    items: tuple[ItemView, ...]


def severity(assessment: Assessment, result: ScaleResult) -> str:
    """The review's severity, or for the scales that it does not cover, the estimate's band. "" without bands."""
    review = assessment.review
    if result.total.estimate is None and any(item.status == "failed" for item in result.items):
        return FAILED
    if review.scale == result.id:
        return FAILED if review.status == "failed" else review.severity or ""
    if not has_enough_evidence(result) or result.total.estimate is None:
        return INSUFFICIENT_EVIDENCE
    return result.definition.band(result.total.estimate) or ""


def headline(assessment: Assessment, result: ScaleResult) -> str:
    level = severity(assessment, result)
    if level == FAILED:
        return "Scoring failed" if result.total.estimate is None else "Review failed"
    return level[:1].upper() + level[1:] or "No severity bands"


def scale_view(assessment: Assessment, result: ScaleResult, evidence: Evidence) -> ScaleView:
    scale, total, level = result.definition, result.total, severity(assessment, result)

    def span(low: int, high: int, name: str = "") -> Span:
        unit = 100 / (scale.max - scale.min + 1)
        return Span(
            low,
            high,
            round((low - scale.min) * unit, 2),
            round((high - low + 1) * unit, 2),
            name,
            bool(name) and name == level,
        )

    return ScaleView(
        name=scale.name,
        subject=f"{scale.measures[:1].upper()}{scale.measures[1:]} over {scale.period}",
        headline=headline(assessment, result),
        named=level in {band.name for band in scale.bands},
        total=_total(result),
        coverage=_coverage(result),
        method=_method(result),
        notice=scale.notice,
        bands=tuple(span(b.min, b.max, b.name) for b in scale.bands) or (span(scale.min, scale.max),),
        range=span(total.low, total.high),
        estimate=None if total.estimate is None else span(total.estimate, total.estimate),
        items=tuple(_item(item, score, evidence) for item, score in zip(scale.items, result.items, strict=True)),
    )


def _total(result: ScaleResult) -> str:
    total, most = result.total, result.definition.max
    if total.estimate is None:
        return "No total: no item has a score"
    if all(item.status == "rated" for item in result.items):
        return f"Total {total.low} of {most}"
    estimate = "Estimate" if has_enough_evidence(result) else "Rough estimate"
    likely = f", likely {total.interval[0]}–{total.interval[1]}" if total.interval else ""
    return f"{estimate} {total.estimate} of {most}{likely}, possible range {total.low}–{total.high}"


def _coverage(result: ScaleResult) -> str:
    statuses = [item.status for item in result.items]
    counts = [f"{statuses.count(s)} {word.lower()}" for s, word in STATUS_WORDS.items() if s in statuses]
    return f"{len(statuses)} items: {', '.join(counts)}"


def _method(result: ScaleResult) -> str:
    total, bands = result.total, allowed_bands(result)
    if total.estimate is None or total.low == total.high:
        return ""
    reach = f", from {bands[0]} to {bands[-1]}" if len(bands) > 1 else ""
    method = f" Estimate: {total.method}." if total.method else ""
    return f"The range holds every total that the open items allow{reach}.{method}"


def _item(item: Item, score: ItemScore, evidence: Evidence) -> ItemView:
    anchor = item.anchors.get(score.score, "") if score.status == "rated" and score.score is not None else ""
    # The built-in reasons for a plain rating or a gap only repeat the answer beside them.
    obvious = ("Denied.", f"Affirmed: {anchor.lower()}.", "Nothing that the patient said was read as settling this.")
    return ItemView(
        name=item.name,
        text=item.text,
        status=score.status,
        score=score.score,
        min=item.min,
        max=item.max,
        answer=anchor or STATUS_WORDS[score.status],
        reason="" if score.reason in obvious else score.reason,
        check=f"Check: confidence {score.confidence:.0%}" if score.needs_review else "",
        alert=item.alert and score.score not in (None, item.min),
        quotes=evidence.cite(score.quotes),
    )
