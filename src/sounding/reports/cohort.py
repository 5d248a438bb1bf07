"""The page for a whole folder: alerts first, then severity, item coverage and every transcript."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from sounding.assessment.result import INSUFFICIENT_EVIDENCE, Assessment, ItemStatus, Total
from sounding.reports.evidence import Evidence
from sounding.reports.outline import DISCLAIMER
from sounding.reports.pages import templates
from sounding.reports.risk import RiskView, risk_view
from sounding.reports.scales import STATUS_WORDS, headline
from sounding.reports.spreadsheet import Cell, assessed_cells, failed_cells
from sounding.scale import Scale


@dataclass(frozen=True, slots=True)
class ScaleRow:
    name: str
    headline: str
    total: Total
    statuses: tuple[ItemStatus, ...]

    @property
    def brief_total(self) -> str:
        low, high, estimate = self.total.low, self.total.high, self.total.estimate
        if estimate is None:
            return ""
        if self.headline.lower() == INSUFFICIENT_EVIDENCE:
            return f" (range {low}–{high})"
        return f" (total {low})" if low == high else f" (estimate {estimate}, range {low}–{high})"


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
    def link(self) -> str:
        return f"./{quote(self.id)}.html"


def assessed_row(assessment: Assessment) -> CohortRow:
    risk = risk_view(assessment, Evidence(assessment.transcript))
    alerts = tuple(replace(alert, quotes=alert.quotes[:1]) for alert in risk.alerts)
    return CohortRow(
        id=assessment.id,
        cells=assessed_cells(assessment, risk),
        problems=tuple(dict.fromkeys(failure.message for failure in assessment.failures)),
        risk=replace(risk, alerts=alerts, others=()),
        scales=tuple(
            ScaleRow(r.definition.name, headline(assessment, r), r.total, tuple(item.status for item in r.items))
            for r in assessment.scales
        ),
    )


def failed_row(transcript_id: str, source: str, problem: str) -> CohortRow:
    return CohortRow(transcript_id, failed_cells(transcript_id, source, problem), (problem,))


def render_index(rows: Sequence[CohortRow], scales: Sequence[Scale], skipped: Sequence[str] = ()) -> str:
    """Every assessed row must have been scored on `scales`. `skipped` lists the files that were no transcripts."""
    alerted = [(row, alert) for row in rows if row.risk for alert in row.risk.alerts]
    charts = [_chart(scale, [row.scales[place] for row in rows if row.scales]) for place, scale in enumerate(scales)]
    page = templates().get_template("cohort.html")
    return page.render(
        rows=rows,
        alerts=sorted(alerted, key=lambda pair: not pair[1].urgent),
        alerted=len({row.id for row, _ in alerted}),
        charts=charts,
        skipped=skipped,
        statuses=STATUS_WORDS,
        disclaimer=DISCLAIMER,
    )


def _chart(scale: Scale, results: Sequence[ScaleRow]) -> dict[str, object]:
    bands = [band.name.lower() for band in scale.bands]
    levels = Counter(dict.fromkeys([*bands, INSUFFICIENT_EVIDENCE], 0))
    levels.update(result.headline.lower() for result in results)
    coverage = [(item.name, Counter(r.statuses[place] for r in results)) for place, item in enumerate(scale.items)]
    return {"scale": scale, "count": len(results), "bands": bands, "levels": levels, "coverage": coverage}
