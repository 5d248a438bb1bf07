"""How near one method's scores are to the labels."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, get_args

import numpy as np
from sklearn.metrics import confusion_matrix

from sounding.assessment.result import ItemStatus
from sounding.evaluation import charts
from sounding.evaluation.assessments.cohort import Cohort, Prediction
from sounding.evaluation.assessments.labels import gender_of
from sounding.evaluation.assessments.selective import risk_coverage
from sounding.evaluation.report import Cell, Picture, Report, Table
from sounding.evaluation.statistics import Bootstrap, Estimate, Screening, screening
from sounding.formats.labels import Label
from sounding.frozen import Frozen
from sounding.scale import Scale

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEADLINES = {
    "item_mae_mean": "Item MAE, averaged over items (as in the paper)",
    "item_mae_pooled": "Item MAE, pooled over predictions",
    "coverage": "Coverage: items with a score",
    "total_mae": "Total MAE",
    "severity_accuracy": "Correct severity band, where one was given",
    "interval_coverage": "Totals within the calibrated interval",
}
_SCREEN_MEASURES = ("accuracy", "balanced_accuracy", "precision", "recall", "f1", "accuracy_counting_undecided")
_STATUSES: tuple[ItemStatus, ...] = get_args(ItemStatus)


class Confusion(Frozen):
    """A row for each true value, and a column for each predicted one."""

    labels: tuple[int | str, ...]
    counts: list[list[int]]


def headlines(cohort: Cohort, bootstrap: Bootstrap) -> dict[str, Estimate]:
    bootstrap = bootstrap.over(cohort.people)
    pairs = [(label.total, prediction) for label, prediction in zip(cohort.labels, cohort.predictions, strict=True)]
    right_band = [_has_right_band(total, prediction, cohort.scale) for total, prediction in pairs]
    within = [_is_within_interval(total, prediction) for total, prediction in pairs]
    return {
        "item_mae_mean": bootstrap.mean_of_columns(cohort.errors),
        "item_mae_pooled": bootstrap.mean(cohort.errors),
        "coverage": bootstrap.mean(~np.isnan(cohort.scores)),
        "total_mae": bootstrap.mean(cohort.total_errors),
        "severity_accuracy": _share(right_band, bootstrap),
        "interval_coverage": _share(within, bootstrap),
    }


def _has_right_band(total: int | None, prediction: Prediction, scale: Scale) -> bool | None:
    if total is None or not prediction.severity:
        return None
    return scale.band(total) == prediction.severity


def _is_within_interval(total: int | None, prediction: Prediction) -> bool | None:
    if total is None or not prediction.interval:
        return None
    low, high = prediction.interval
    return low <= total <= high


def _share(outcomes: Sequence[bool | None], bootstrap: Bootstrap) -> Estimate:
    known = [outcome for outcome in outcomes if outcome is not None]
    return bootstrap.where(outcome is not None for outcome in outcomes).mean(known)


def screen_by_review(cohort: Cohort, bootstrap: Bootstrap) -> Screening:
    truths = [label.binary for label in cohort.labels]
    return screening(truths, [p.positive for p in cohort.predictions], bootstrap.over(cohort.people))


def scores_report(cohort: Cohort, bootstrap: Bootstrap) -> Report:
    bootstrap = bootstrap.over(cohort.people)
    scale, figures, curve = cohort.scale, headlines(cohort, bootstrap), risk_coverage(cohort)
    items = {item.id: _item(cohort, column, bootstrap) for column, item in enumerate(scale.items)}
    by_total = [
        None if p.total is None or scale.cutoff is None else p.total >= scale.cutoff for p in cohort.predictions
    ]
    screens = {
        "binary": screen_by_review(cohort, bootstrap),
        "binary_by_total": screening([label.binary for label in cohort.labels], by_total, bootstrap),
    }
    bands = [(None if label.total is None else scale.band(label.total)) for label in cohort.labels]
    severity = _confusion(bands, [p.severity for p in cohort.predictions], [band.name for band in scale.bands])
    failed = [label.id for label, p in zip(cohort.labels, cohort.predictions, strict=True) if p.wholly_failed]
    counts = {
        "participants": len(set(cohort.people)),
        "interviews": len(cohort.labels),
        "failed": len(failed),
        "partly_failed": sum(p.failed and not p.wholly_failed for p in cohort.predictions),
    }
    statuses, genders = _statuses(cohort), _by_gender(cohort, bootstrap)
    findings = {
        "scale": scale.id,
        "seed": bootstrap.seed,
        **counts,
        "failed_ids": failed,
        **{name: estimate.value for name, estimate in figures.items()},
        "intervals": {name: estimate.interval for name, estimate in figures.items()},
        "n": {name: estimate.n for name, estimate in figures.items()},
        "items": items,
        "statuses": statuses,
        "risk_coverage": {
            "area": curve.area,
            "mean_risk": curve.mean_risk,
            "coverage": curve.coverage.tolist(),
            "risk": curve.risk.tolist(),
        },
        "severity": severity,
        **screens,
        "by_gender": genders,
    }
    summary: list[Sequence[Cell]] = [
        *((name.replace("_", " ").capitalize(), count, "") for name, count in counts.items()),
        *((_HEADLINES[name], e, e.n) for name, e in figures.items() if e.n or name != "interval_coverage"),
        ["Area under the risk-coverage curve", curve.area, len(curve.risk)],
    ]
    curve_points = _thinned(curve.coverage.tolist(), curve.risk.tolist())
    tables = [
        Table("Summary", ["Measure", "Value", "n"], summary),
        _item_table(items),
        _screen_table(list(screens.values()), scale.cutoff),
        _status_table(statuses),
        _gender_table(genders),
        Table("Risk and coverage", ["Coverage", "MAE"], curve_points, detail=True),
        _participants(cohort),
    ]
    return Report(f"{scale.name} scores", findings, tables, _pictures(cohort, items, severity), cohort.warnings)


def _item(cohort: Cohort, column: int, bootstrap: Bootstrap) -> dict[str, Any]:
    item, error = cohort.scale.items[column], bootstrap.mean(cohort.errors[:, column])
    truths = [label.items.get(item.id) for label in cohort.labels]
    scores = [prediction.items[column].score for prediction in cohort.predictions]
    return {
        "mae": error.value,
        "interval": error.interval,
        "n": error.n,
        "coverage": sum(score is not None for score in scores) / len(scores),
        "confusion": _confusion(truths, scores, range(item.min, item.max + 1)),
    }


def _confusion(truths: Sequence[object], guesses: Sequence[object], labels: Sequence[int | str]) -> Confusion:
    pairs = [pair for pair in zip(truths, guesses, strict=True) if pair[0] in labels and pair[1] in labels]
    counts = confusion_matrix(*zip(*pairs, strict=True), labels=list(labels)) if pairs else np.zeros((len(labels),) * 2)
    return Confusion(labels=tuple(labels), counts=counts.astype(int).tolist())


def _statuses(cohort: Cohort) -> dict[str, dict[str, int]]:
    def kind(label: Label, item: str) -> str:
        kinds = {"a number": label.items, "present": label.present, "none": label.not_discussed}
        return next((name for name, items in kinds.items() if item in items), "blank")

    counts: dict[str, Counter[str]] = {}
    for label, prediction in zip(cohort.labels, cohort.predictions, strict=True):
        for item in prediction.items:
            counts.setdefault(kind(label, item.id), Counter())[item.status] += 1
    return {name: {status: count[status] for status in _STATUSES} for name, count in sorted(counts.items())}


def _by_gender(cohort: Cohort, bootstrap: Bootstrap) -> dict[str, dict[str, int | Estimate]]:
    groups: dict[str, dict[str, int | Estimate]] = {}
    for gender in sorted(set(map(gender_of, cohort.labels))):
        group = cohort.only([label.id for label in cohort.labels if gender_of(label) == gender])
        figures = headlines(group, bootstrap)
        groups[gender] = {
            "participants": len(set(group.people)),
            **{name: figures[name] for name in ("item_mae_pooled", "coverage", "total_mae")},
            "accuracy": screen_by_review(group, bootstrap).accuracy,
        }
    return groups


def _item_table(items: dict[str, dict[str, Any]]) -> Table:
    rows: list[list[Cell]] = []
    for id_, item in items.items():
        error = Estimate(value=item["mae"], interval=item["interval"], n=item["n"])
        rows.append([id_, error, item["n"], item["coverage"]])
    return Table("Items", ["Item", "MAE", "n", "Coverage"], rows)


def _status_table(statuses: dict[str, dict[str, int]]) -> Table:
    rows: list[list[Cell]] = [[kind, *counts.values()] for kind, counts in statuses.items()]
    note = "Only items with a number as their label have an error."
    return Table("Labels against statuses", ["Label", *_STATUSES], rows, note)


def _gender_table(genders: dict[str, dict[str, int | Estimate]]) -> Table:
    rows: list[list[Cell]] = [[gender, *figures.values()] for gender, figures in genders.items()]
    return Table("By gender", ["Gender", "Participants", "Item MAE, pooled", "Coverage", "Total MAE", "Accuracy"], rows)


def _screen_table(screens: Sequence[Screening], cutoff: int | None) -> Table:
    rows: list[list[Cell]] = [
        *([name.replace("_", " ").capitalize(), *(getattr(s, name) for s in screens)] for name in _SCREEN_MEASURES),
        ["TP, FP, FN, TN", *(f"{s.tp}, {s.fp}, {s.fn}, {s.tn}" for s in screens)],
        ["Undecided", *(screen.undecided for screen in screens)],
    ]
    note = f"Positive is a total of {cutoff} or more. A failure, or too little evidence, is undecided."
    columns = ["Measure", "By the meta-review", "By the estimated total"]
    return Table("Screening", columns, rows, "The scale has no cutoff." if cutoff is None else note)


def _thinned(coverage: list[float], risk: list[float], points: int = 20) -> list[tuple[float, float]]:
    """About `points` evenly spaced points. They are counted from the end, so that the last is always kept."""
    step = max(1, len(risk) // points)
    from_the_end = list(zip(coverage, risk, strict=True))[::-step]
    return list(reversed(from_the_end))


def _participants(cohort: Cohort) -> Table:
    rows = [
        [label.id, gender_of(label), label.total, p.total, p.severity, sum(i.score is not None for i in p.items)]
        for label, p in zip(cohort.labels, cohort.predictions, strict=True)
    ]
    return Table(
        "Participants", ["id", "Gender", "True total", "Estimate", "Severity", "Items scored"], rows, detail=True
    )


def draw_curves(figure: "Figure", cohorts: dict[str, Cohort]) -> None:
    axes = figure.add_subplot(xlabel="Share of labelled items scored", ylabel="Item MAE", xlim=(0, 1.02))
    for index, (name, cohort) in enumerate(cohorts.items()):
        curve = risk_coverage(cohort)
        axes.plot(
            curve.coverage, curve.risk, "o-", markevery=[-1], color=charts.colour(index), label=charts.plain(name)
        )
    axes.set_ylim(bottom=0)
    if len(cohorts) > 1:
        axes.legend(frameon=False, fontsize=9, loc="upper left", bbox_to_anchor=(1, 1))


def _pictures(cohort: Cohort, items: dict[str, dict[str, Any]], severity: Confusion) -> list[Picture]:
    def draw(figure: "Figure", matrices: dict[str, Confusion]) -> None:
        for axes, matrix in zip(charts.panels(figure, list(matrices)), matrices.values(), strict=True):
            charts.grid(axes, matrix.counts, matrix.labels, matrix.labels)
            axes.set(xlabel="Predicted", ylabel="True")

    by_item = {f"{id_} (n = {item['n']})": item["confusion"] for id_, item in items.items()}
    pictures = []
    if not np.isnan(cohort.errors).all():
        pictures += [
            Picture("Error against coverage, most confident first", lambda figure: draw_curves(figure, {"": cohort})),
            Picture("Item scores", lambda figure: draw(figure, by_item), charts.panels_size(len(items))),
        ]
    if np.any(severity.counts):
        pictures.append(Picture("Severity", lambda figure: draw(figure, {"": severity}), (5.5, 4.8)))
    return pictures
