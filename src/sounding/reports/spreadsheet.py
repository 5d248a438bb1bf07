"""Spreadsheets that Excel opens cleanly, and in which no text can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from sounding.assessment.result import Assessment
from sounding.reports.plain import one_line
from sounding.reports.risk import RiskView

Cell = str | int | float | None

# Where lists are separated by semicolons, Excel starts a new cell after each one.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")
_FIRST_COLUMNS = ("id", "status", "risk_screen", "alerts", "urgent")
_LAST_COLUMNS = ("review_screen", "problems", "warnings", "source", "possible_risks")


def render_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Text that looks like a formula gets an apostrophe."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    for row in (header, *rows):
        writer.writerow(map(_harmless, row))
    return sheet.getvalue().encode("utf-8-sig")


def _harmless(cell: Cell) -> Cell:
    return _FORMULA_START.sub(r"\1'", one_line(cell)) if isinstance(cell, str) else cell


def render_summary(rows: Sequence[Mapping[str, Cell]]) -> bytes:
    """summary.csv, from each transcript's cells."""
    middle = dict.fromkeys(name for row in rows for name in row if name not in _FIRST_COLUMNS + _LAST_COLUMNS)
    header = (*_FIRST_COLUMNS, *middle, *_LAST_COLUMNS)
    return render_csv(header, ([row.get(name) for name in header] for row in rows))


def assessed_cells(assessment: Assessment, risk: RiskView) -> dict[str, Cell]:
    """An item with no score is an empty cell, never a 0."""
    # Many readers will filter on `alerts` alone, so it is never empty when the risk is unknown.
    alerts = list(dict.fromkeys(alert.kind for alert in risk.alerts))
    if risk.failure:
        alerts.append("NOT SCREENED")
    cells: dict[str, Cell] = {
        "id": assessment.id,
        "status": "incomplete" if assessment.failures else "assessed",
        "risk_screen": assessment.risk.status,
        "alerts": ", ".join(alerts),
        "urgent": _urgent(risk),
        "review_screen": assessment.review.screen,
        "problems": " ".join(dict.fromkeys(failure.message for failure in assessment.failures)),
        "warnings": " ".join(assessment.warnings),
        "source": assessment.provenance.source,
        "possible_risks": ", ".join(dict.fromkeys(line.kind for line in risk.possible)),
    }
    for result in assessment.scales:
        cells[f"{result.id}_severity"] = result.severity or ""
        cells[f"{result.id}_low"] = result.total.low
        cells[f"{result.id}_high"] = result.total.high
        cells[f"{result.id}_estimate"] = result.total.estimate
    for result in assessment.scales:
        for item in result.items:
            column = f"{result.id}_{item.id}"
            # A site's scale may well have an item called "severity".
            if column in cells:
                column += "_item"
            cells |= {column: item.score, f"{column}_status": item.status}
    return cells


def _urgent(risk: RiskView) -> str:
    if any(alert.urgent for alert in risk.alerts):
        return "yes"
    return "unknown" if risk.failure else "no"


def failed_cells(transcript_id: str, source: str, problem: str) -> dict[str, Cell]:
    unknown = {"status": "failed", "risk_screen": "failed", "alerts": "NOT SCREENED", "urgent": "unknown"}
    return {"id": transcript_id, **unknown, "problems": problem, "source": source}
