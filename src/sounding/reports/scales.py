"""A scored scale in words, and the geometry of its chart."""

from dataclasses import dataclass

from sounding.assessment.conclusions import count_scored, has_enough_evidence, possible_bands
from sounding.assessment.result import FAILED, INSUFFICIENT_EVIDENCE, ItemStatus, ScaleResult, ScoredItem, Total
from sounding.reports.evidence import Citation, Evidence
from sounding.reports.wording import NOT_SCORED, STATUS_WORDS, sentence_case
from sounding.scale import Scale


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
    """`check` is "" unless the score's confidence is low. `anchors` holds the scale's words for each score."""

    id: str
    name: str
    text: str
    status: ItemStatus
    score: int | None
    min: int
    max: int
    anchors: dict[int, str]
    answer: str
    reason: str
    check: str
    alert: bool
    quotes: tuple[Citation, ...]


@dataclass(frozen=True)
class ScaleView:
    """`named` is true if `headline` is a severity band. `summary` is the headline and the total in one line."""

    id: str
    name: str
    subject: str
    headline: str
    named: bool
    total: str
    summary: str
    screen: str
    coverage: str
    method: str
    notice: str
    bands: tuple[Span, ...]
    range: Span
    estimate: Span | None
    items: tuple[ItemView, ...]


def is_scored(result: ScaleResult) -> bool:
    """An estimate from too few items would mislead, so only the JSON and the spreadsheet give it."""
    return has_enough_evidence(result.definition, result.items, result.total)


def headline(result: ScaleResult) -> str:
    return severity_in_words(result.severity, result.total, is_scored(result))


def severity_in_words(severity: str | None, total: Total, scored: bool) -> str:
    if severity == FAILED:
        return "Scoring failed" if total.estimate is None else "Review failed"
    if not scored:
        return NOT_SCORED
    if severity == INSUFFICIENT_EVIDENCE:
        return "Severity unclear"  # There are enough scores, but a language model's review named no band.
    return sentence_case(severity or "no severity bands")


def scale_view(result: ScaleResult, evidence: Evidence) -> ScaleView:
    scale, total = result.definition, result.total
    title, total_in_words = headline(result), _total(result)
    bands = [_span(scale, band.min, band.max, band.name, band.name == result.severity) for band in scale.bands]
    estimate = None
    if total.estimate is not None and is_scored(result):
        estimate = _span(scale, total.estimate, total.estimate)
    return ScaleView(
        id=scale.id,
        name=scale.name,
        subject=f"{sentence_case(scale.measures)} over {scale.period}",
        headline=title,
        named=any(band.chosen for band in bands),
        total=total_in_words,
        summary=f"{title}. {total_in_words}." if estimate else f"{title}: {total_in_words}.",
        screen=_screen(result),
        coverage=_coverage(result),
        method=_method(result),
        notice=scale.notice,
        bands=tuple(bands or [_span(scale, scale.min, scale.max)]),
        range=_span(scale, total.low, total.high),
        estimate=estimate,
        items=tuple(_item(scored, result, evidence) for scored in result.scored_items),
    )


def _span(scale: Scale, low: int, high: int, name: str = "", chosen: bool = False) -> Span:
    one_point = 100 / (scale.max - scale.min + 1)
    left = round((low - scale.min) * one_point, 2)
    width = round((high - low + 1) * one_point, 2)
    return Span(low, high, left, width, name, chosen)


def _total(result: ScaleResult) -> str:
    total, most = result.total, result.definition.max
    if not is_scored(result):
        return f"{count_scored(result.items)} of {len(result.items)} items covered"
    if all(item.status == "rated" for item in result.items):
        return f"Total {total.low} of {most}"
    likely = f", likely {total.interval[0]}–{total.interval[1]}" if total.interval else ""
    return f"Estimate {total.estimate} of {most}{likely}, possible range {total.low}–{total.high}"


def _screen(result: ScaleResult) -> str:
    cutoff = result.definition.cutoff
    if cutoff is None or result.severity == FAILED:
        return ""
    outcome = "inconclusive" if result.screen == "unknown" else result.screen
    return f"Screen {outcome} (cut-off {cutoff})."


def _coverage(result: ScaleResult) -> str:
    statuses = [item.status for item in result.items]
    counts = [f"{statuses.count(status)} {word.lower()}" for status, word in STATUS_WORDS.items() if status in statuses]
    return f"{len(statuses)} items: {', '.join(counts)}"


def _method(result: ScaleResult) -> str:
    total = result.total
    if total.estimate is None or total.low == total.high:
        return ""
    bands = possible_bands(result.definition, total)
    in_words = f" ({bands[0]} to {bands[-1]})" if len(bands) > 1 else ""
    method = f"{_uncertain_items(result)} could put the total at {total.low}–{total.high}{in_words}."
    if total.method and is_scored(result):
        method += f" Estimate: {total.method}."
    return method


def _uncertain_items(result: ScaleResult) -> str:
    if not any(item.status == "estimated" for item in result.items):
        return "Unanswered items"
    if count_scored(result.items) == len(result.items):
        return "Estimated items"
    return "Unanswered and estimated items"


def _item(scored: ScoredItem, result: ScaleResult, evidence: Evidence) -> ItemView:
    _, item, score = scored
    answer = STATUS_WORDS[score.status]
    if score.status == "rated" and score.score is not None:
        answer = item.anchors.get(score.score) or answer
    return ItemView(
        id=item.id,
        name=item.name,
        text=item.text,
        status=score.status,
        score=score.score,
        min=item.min,
        max=item.max,
        anchors=item.anchors,
        answer=answer,
        reason="" if score.reason_code else score.reason,
        check=f"Check: confidence {score.confidence:.0%}" if score.needs_review else "",
        alert=item.id in result.alerts,
        quotes=evidence.cite(score.quotes),
    )
