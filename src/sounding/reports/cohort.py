"""The page for a whole folder: alerts first, then severity, item coverage and every transcript."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from sounding.assessment.conclusions import count_scored
from sounding.assessment.result import Assessment, ItemStatus, ScaleResult
from sounding.reports.evidence import Evidence
from sounding.reports.pages import templates
from sounding.reports.risk import RiskLine, RiskView, risk_view
from sounding.reports.scales import headline, is_scored
from sounding.reports.spreadsheet import Cell, assessed_cells, failed_cells
from sounding.reports.wording import DISCLAIMER, NOT_SCORED, POSSIBLE_RISK, SCREEN_CAVEAT, STATUS_WORDS
from sounding.scale import Scale


@dataclass(frozen=True, slots=True)
class ScaleRow:
    name: str
    headline: str
    brief_total: str
    statuses: tuple[ItemStatus, ...]


@dataclass(frozen=True, slots=True)
class CohortRow:
    """The little that is kept of each transcript in a batch. `risk` is None when there is no result at all."""

    id: str
    cells: dict[str, Cell]
    problems: tuple[str, ...]
    risk: RiskView | None = None
    scales: tuple[ScaleRow, ...] = ()

    @property
    def unscreened(self) -> bool:
        return self.risk is None or bool(self.risk.failure)

    @property
    def alerts(self) -> tuple[RiskLine, ...]:
        return self.risk.alerts if self.risk else ()

    @property
    def possible(self) -> tuple[RiskLine, ...]:
        return self.risk.possible if self.risk else ()

    @property
    def link(self) -> str:
        return f"./{quote(self.id)}.html"


def assessed_row(assessment: Assessment) -> CohortRow:
    risk = risk_view(assessment, Evidence(assessment.transcript))
    return CohortRow(
        id=assessment.id,
        cells=assessed_cells(assessment, risk),
        problems=tuple(dict.fromkeys(failure.message for failure in assessment.failures)),
        risk=replace(risk, alerts=_with_one_quote(risk.alerts), possible=_with_one_quote(risk.possible), others=()),
        scales=tuple(map(_scale_row, assessment.scales)),
    )


def _with_one_quote(lines: Sequence[RiskLine]) -> tuple[RiskLine, ...]:
    return tuple(replace(line, quotes=line.quotes[:1]) for line in lines)


def _scale_row(result: ScaleResult) -> ScaleRow:
    statuses = tuple(item.status for item in result.items)
    return ScaleRow(result.definition.name, headline(result), f" ({_brief_total(result)})", statuses)


def _brief_total(result: ScaleResult) -> str:
    total = result.total
    if not is_scored(result):
        return f"{count_scored(result.items)} of {len(result.items)} items"
    if total.low == total.high:
        return f"total {total.low}"
    return f"estimate {total.estimate}, range {total.low}–{total.high}"


def failed_row(transcript_id: str, source: str, problem: str) -> CohortRow:
    return CohortRow(transcript_id, failed_cells(transcript_id, source, problem), (problem,))


def render_index(rows: Sequence[CohortRow], scales: Sequence[Scale], skipped: Sequence[str] = ()) -> str:
    """Every assessed row must have been scored on `scales`. `skipped` lists the files that were not transcripts."""
    alerted = [(row, alert) for row in rows for alert in row.alerts]
    assessed = [row for row in rows if row.scales]
    charts = [_chart(scale, [row.scales[place] for row in assessed]) for place, scale in enumerate(scales)]
    page = templates().get_template("cohort.html")
    return page.render(
        rows=rows,
        alerts=sorted(alerted, key=lambda pair: not pair[1].urgent),
        alerted=len({row.id for row, _ in alerted}),
        possible=[(row, line) for row in rows for line in row.possible],
        possible_heading=POSSIBLE_RISK,
        caveat=SCREEN_CAVEAT,
        charts=charts,
        skipped=skipped,
        statuses=STATUS_WORDS,
        disclaimer=DISCLAIMER,
    )


def _chart(scale: Scale, results: Sequence[ScaleRow]) -> dict[str, object]:
    bands = [band.name.lower() for band in scale.bands]
    levels = Counter(dict.fromkeys([*bands, NOT_SCORED.lower()], 0))
    levels.update(result.headline.lower() for result in results)
    coverage = [(item.name, Counter(r.statuses[place] for r in results)) for place, item in enumerate(scale.items)]
    return {"scale": scale, "count": len(results), "bands": bands, "levels": levels, "coverage": coverage}
