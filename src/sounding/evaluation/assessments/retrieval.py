"""Appendix E: where the references lie, and whether the retrieved ones share the patient's score."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from sklearn.manifold import TSNE

from sounding.errors import InputError
from sounding.evaluation import charts
from sounding.evaluation.assessments.cohort import Cohort
from sounding.evaluation.report import Cell, Picture, Report, Table
from sounding.formats.labels import LabelSheet
from sounding.plural import counted
from sounding.runs.references import load_index
from sounding.scale import Scale

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FEWEST_CHUNKS = 4
_NO_BAND = "no band"


def map_report(path: Path, sheet: LabelSheet, scale: Scale, seed: int) -> Report:
    """A t-SNE map of an index's chunks, by the severity of the person whom each came from."""
    index = load_index(path)
    owners = [source.id for source, _ in index.catalogue.windows()]
    if len(owners) < _FEWEST_CHUNKS:
        raise InputError(
            f"{path}: has {counted(len(owners), 'chunk')}, too few to map. Build it from more transcripts."
        )
    labels = sheet.match(set(owners)).labels
    known = {id_: scale.band(label.total) for id_, label in labels.items() if label.total is not None}
    bands = np.array([known.get(id_) or _NO_BAND for id_ in owners])
    tsne = TSNE(perplexity=min(30, (len(owners) - 1) / 3), metric="cosine", init="random", random_state=seed)
    points = tsne.fit_transform(index.vectors).astype(float)
    names = (*(band.name for band in scale.bands), _NO_BAND)
    groups = {name: points[bands == name] for name in names if name in bands}
    medians = {name: np.median(group, axis=0).tolist() for name, group in groups.items()}

    def draw(figure: "Figure") -> None:
        axes = figure.add_subplot(xticks=[], yticks=[])
        for number, (name, group) in enumerate(groups.items()):
            colour = charts.colour(number)
            axes.scatter(group[:, 0], group[:, 1], s=14, alpha=0.6, color=colour, label=charts.plain(name))
            axes.scatter(
                medians[name][0], medians[name][1], s=260, marker="*", color=colour, edgecolors="black", zorder=3
            )
        axes.legend(frameon=False, title="Stars are medians", loc="upper left", bbox_to_anchor=(1, 1))

    rows: list[list[Cell]] = [[name, len(groups[name]), *median] for name, median in medians.items()]
    note = "Overlapping chunks of one interview lie together whatever its severity, so clusters prove little."
    unbanded = sorted({id_ for id_, band in zip(owners, bands, strict=True) if band == _NO_BAND})
    return Report(
        "Retrieval",
        {"seed": seed, "chunks": len(owners), "medians": medians},
        [Table("Chunks by severity", ["Severity", "Chunks", "Median x", "Median y"], rows, note)],
        [Picture("t-SNE map of the references", draw, (8, 5.5))],
        [f"No severity is known for {', '.join(unbanded)}."] if unbanded else [],
    )


def error_report(cohort: Cohort) -> Report:
    """How far each retrieved chunk's score was from the true score of the patient it was retrieved for."""
    errors: dict[str, Counter[int]] = {item.id: Counter() for item in cohort.scale.items}
    for label, prediction in zip(cohort.labels, cohort.predictions, strict=True):
        for item in (item for item in prediction.items if item.id in label.items):
            errors[item.id].update(abs(reference.score - label.items[item.id]) for reference in item.references)
    sizes = range(max(item.max - item.min for item in cohort.scale.items) + 1)
    shares = {id_: [count[size] / count.total() for size in sizes] for id_, count in errors.items() if count}

    def draw(figure: "Figure") -> None:
        made = charts.panels(figure, [f"{id_} (n = {errors[id_].total()})" for id_ in shares])
        for axes, heights in zip(made, shares.values(), strict=True):
            axes.bar(sizes, heights, color=[charts.colour(size) for size in sizes])
            axes.set(xlabel="Absolute error", ylabel="Share of chunks", ylim=(0, 1), xticks=sizes)

    rows: list[list[Cell]] = [
        [id_, count.total(), *shares.get(id_, [None] * len(sizes))] for id_, count in errors.items()
    ]
    return Report(
        "Retrieval",
        {"retrieval_errors": {id_: [count[size] for size in sizes] for id_, count in errors.items()}},
        [Table("Retrieval errors", ["Item", "Chunks", *(f"Off by {size}" for size in sizes)], rows)],
        [Picture("Retrieval errors", draw, charts.panels_size(len(shares)))] if shares else [],
        [*cohort.warnings, *([] if shares else ["No labelled item was scored with references."])],
    )
