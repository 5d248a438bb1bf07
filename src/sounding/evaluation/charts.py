"""The few kinds of chart that the reports are made of."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from sounding.evaluation.statistics import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay distinct under colour blindness.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#999999")
_PANELS_ACROSS = 4


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def plain(name: str) -> str:
    """Matplotlib reads text between dollar signs as a formula."""
    return name.replace("$", r"\$")


def panels_size(count: int) -> tuple[float, float]:
    return 2.8 * min(count, _PANELS_ACROSS), 2.7 * ceil(count / _PANELS_ACROSS)


def panels(figure: "Figure", titles: Sequence[str]) -> list["Axes"]:
    rows, across = ceil(len(titles) / _PANELS_ACROSS), min(len(titles), _PANELS_ACROSS)
    made = [figure.add_subplot(rows, across, index + 1) for index in range(len(titles))]
    for axes, title in zip(made, titles, strict=True):
        axes.set_title(plain(title), fontsize=10)
    return made


def grid(axes: "Axes", values: ArrayLike, rows: Sequence[object], columns: Sequence[object], digits: int = 0) -> None:
    """A shaded table, such as a confusion matrix. NaN is left blank."""
    cells = np.asarray(values, dtype=float)
    top = np.nan_to_num(cells).max() or 1
    axes.imshow(cells, cmap="Blues", vmin=0, vmax=top)
    for (row, column), value in np.ndenumerate(cells):
        if not np.isnan(value):
            ink = "white" if value > 0.6 * top else "black"
            axes.text(column, row, f"{value:.{digits}f}", ha="center", va="center", color=ink, fontsize=9)
    axes.set_yticks(range(len(rows)), [plain(str(row)) for row in rows])
    _name_columns(axes, [str(column) for column in columns])


def bars(axes: "Axes", groups: Sequence[str], series: Mapping[str, Sequence[Estimate]], measure: str) -> None:
    """Bars side by side in each group, with their intervals."""
    width = 0.8 / len(series)
    for index, (name, estimates) in enumerate(series.items()):
        places = np.arange(len(groups)) - 0.4 + width * (index + 0.5)
        heights = [np.nan if estimate.value is None else estimate.value for estimate in estimates]
        axes.bar(places, heights, width, label=plain(name), color=colour(index))
        for place, estimate in zip(places, estimates, strict=True):
            if estimate.interval:
                axes.vlines(place, *estimate.interval, color="black", linewidth=1)
    _name_columns(axes, groups)
    axes.set_ylabel(measure)
    axes.spines[["top", "right"]].set_visible(False)
    if len(series) > 1:
        axes.legend(frameon=False, fontsize=9, loc="upper left", bbox_to_anchor=(1, 1))


def _name_columns(axes: "Axes", names: Sequence[str]) -> None:
    slanted = sum(map(len, names)) > 30
    axes.set_xticks(
        range(len(names)), map(plain, names), rotation=35 if slanted else 0, ha="right" if slanted else "center"
    )
