"""Lay out a patient's totals over time. Places are percentages of the drawing, so that it fits any screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil

from sounding.clinic.measures.course import Measurement, Measures
from sounding.content.scales import Form

_LEFT = 16
_RIGHT = 88
_TOP = 10
_BOTTOM = 86
_LABEL_WIDTH = 27


@dataclass(frozen=True)
class Point:
    measurement: Measurement
    labelled: bool
    x: float
    y: float
    low: float
    high: float


@dataclass(frozen=True)
class Chart:
    """`medicines` has the place of each change of medicine, in order."""

    name: str
    form: Form
    ticks: list[tuple[int, float]]
    cutoff_y: float | None
    remission_y: float | None
    points: list[Point]
    medicines: list[float]


def charts_of(measures: Measures, forms: Mapping[str, Form]) -> list[Chart]:
    """All share one axis of time, so that they can be read against each other."""
    changes = [change.changed for change in measures.medicine_changes]
    moments = changes + [measurement.day for course in measures.courses for measurement in course]
    days = [_day_number(moment) for moment in moments]
    return [_chart(course, changes, forms, min(days), max(days)) for course in measures.courses]


def _chart(
    course: Sequence[Measurement], changes: Sequence[datetime], forms: Mapping[str, Form], start: int, end: int
) -> Chart:
    scale = course[-1].scale
    form = forms.get(scale.id, Form())

    def height(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - scale.min) / (scale.max - scale.min), 2)

    def across(moment: datetime) -> float:
        share = (_day_number(moment) - start) / (end - start) if end > start else 0.5
        return round(_LEFT + (_RIGHT - _LEFT) * share, 2)

    points = []
    end_of_last_label = 0.0
    for measurement in course:
        x, total = across(measurement.day), measurement.scale.total
        labelled = x >= end_of_last_label
        if labelled:
            end_of_last_label = x + _LABEL_WIDTH
        points.append(
            Point(measurement, labelled, x, height(total.estimate or 0), height(total.low), height(total.high))
        )
    step = ceil((scale.max - scale.min) / 6)
    return Chart(
        name=scale.name,
        form=form,
        ticks=[(value, height(value)) for value in range(scale.min, scale.max + 1, step)],
        cutoff_y=None if scale.cutoff is None else height(scale.cutoff),
        remission_y=None if form.remission_below is None else height(form.remission_below),
        points=points,
        medicines=[across(change) for change in changes],
    )


def _day_number(moment: datetime) -> int:
    return moment.astimezone().toordinal()
