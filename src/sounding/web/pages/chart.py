"""Lay out a patient's totals over time. Places are percentages of the drawing, so that it fits any screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from math import ceil

from sounding.clinic.assessments.worklist import AssessmentEntry, ScaleTotal

_LEFT, _RIGHT, _TOP, _BOTTOM = 16, 88, 4, 86
_LABEL_WIDTH = 27


@dataclass(frozen=True)
class Point:
    day: datetime
    estimate: int
    signed: bool
    labelled: bool
    x: float
    y: float
    low: float
    high: float


@dataclass(frozen=True)
class Chart:
    name: str
    ticks: list[tuple[int, float]]
    cutoff_y: float | None
    points: list[Point]


def charts_of(entries: Iterable[AssessmentEntry]) -> list[Chart]:
    """A chart for each scale. An assessment in which no item has a score is no point on it."""
    series: dict[tuple[str, int, int], list[tuple[AssessmentEntry, ScaleTotal, int]]] = {}
    for entry in sorted(entries, key=lambda entry: (entry.interviewed, entry.created)):
        for scale in entry.summary.scales if entry.summary else ():
            if scale.total.estimate is not None:
                series.setdefault((scale.id, scale.min, scale.max), []).append((entry, scale, scale.total.estimate))
    return [_chart(totals) for totals in series.values()]


def _chart(totals: list[tuple[AssessmentEntry, ScaleTotal, int]]) -> Chart:
    scale, start, end = totals[-1][1], totals[0][0].interviewed, totals[-1][0].interviewed

    def height(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - scale.min) / (scale.max - scale.min), 2)

    points, free_from = [], 0.0
    for entry, scored, estimate in totals:
        x = round(_LEFT + (_RIGHT - _LEFT) * ((entry.interviewed - start) / (end - start) if end > start else 0.5), 2)
        if labelled := x >= free_from:
            free_from = x + _LABEL_WIDTH
        low, high = height(scored.total.low), height(scored.total.high)
        points.append(Point(entry.interviewed, estimate, entry.signed, labelled, x, height(estimate), low, high))
    step = ceil((scale.max - scale.min) / 6)
    ticks = [(value, height(value)) for value in range(scale.min, scale.max + 1, step)]
    return Chart(scale.name, ticks, None if scale.cutoff is None else height(scale.cutoff), points)
