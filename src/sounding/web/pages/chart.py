"""Lay out a patient's totals over time. Places are percentages of the drawing, so that it fits any screen."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from math import ceil

from sounding.clinic.assessments.worklist import AssessmentEntry, ScaleTotal

_LEFT = 16
_RIGHT = 88
_TOP = 4
_BOTTOM = 86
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


@dataclass(frozen=True)
class _Visit:
    entry: AssessmentEntry
    scale: ScaleTotal
    estimate: int


def charts_of(entries: Iterable[AssessmentEntry]) -> list[Chart]:
    """A chart for each scale. A scale that was not scored at a visit has no point for it."""
    series: dict[tuple[str, int, int], list[_Visit]] = {}
    for entry in sorted(entries, key=lambda entry: (entry.interviewed, entry.created)):
        if entry.summary is None or not entry.is_current:
            continue
        for scale in entry.summary.scales:
            if scale.is_scored and scale.total.estimate is not None:
                visit = _Visit(entry, scale, scale.total.estimate)
                series.setdefault((scale.id, scale.min, scale.max), []).append(visit)
    return [_chart(visits) for visits in series.values()]


def _chart(visits: list[_Visit]) -> Chart:
    scale = visits[-1].scale
    start, end = visits[0].entry.interviewed, visits[-1].entry.interviewed

    def height(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - scale.min) / (scale.max - scale.min), 2)

    def across(day: datetime) -> float:
        share = (day - start) / (end - start) if end > start else 0.5
        return round(_LEFT + (_RIGHT - _LEFT) * share, 2)

    points = []
    end_of_last_label = 0.0
    for visit in visits:
        day, total = visit.entry.interviewed, visit.scale.total
        x = across(day)
        labelled = x >= end_of_last_label
        if labelled:
            end_of_last_label = x + _LABEL_WIDTH
        y = height(visit.estimate)
        points.append(
            Point(day, visit.estimate, visit.entry.signed, labelled, x, y, height(total.low), height(total.high))
        )
    step = ceil((scale.max - scale.min) / 6)
    ticks = [(value, height(value)) for value in range(scale.min, scale.max + 1, step)]
    return Chart(scale.name, ticks, None if scale.cutoff is None else height(scale.cutoff), points)
