"""Fit the regression from item findings to a site's own totals."""

from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from sounding.assessment.calibration import Calibration, features, shifted, speech_hash
from sounding.assessment.conclusions import conclude
from sounding.assessment.result import ScaleResult, Weights
from sounding.errors import InputError
from sounding.evaluation import charts
from sounding.evaluation.assessments.cohort import Cohort
from sounding.evaluation.report import Picture, Report, Table
from sounding.evaluation.statistics import Bootstrap, Numbers
from sounding.scale import Scale
from sounding.transcript import Transcript

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LEVEL = 0.9
# With fewer participants, the leave-one-out errors have no 90th percentile.
FEWEST = 9
_PENALTIES = np.logspace(-1, 4, 16)


class _Estimates(NamedTuple):
    """Each interview's true total, its plain estimate, and its estimate from a fit that left that participant out."""

    totals: Numbers
    plain: Numbers
    left_out: Numbers


def calibrate(cohort: Cohort, bootstrap: Bootstrap) -> tuple[Calibration, Report]:
    """The regression predicts the plain estimate's error, so with little data it stays near that estimate."""
    usable = _usable(cohort)
    people = cohort.only(list(usable)).people
    if len(set(people)) < FEWEST:
        raise InputError(
            f"A calibration needs {FEWEST} participants with both a labelled total and scored items, and there are "
            f"{len(set(people))}. Assess more labelled interviews: fifty or more give a useful one."
        )
    totals = np.array([total for total, _ in usable.values()])
    results = [result for _, result in usable.values()]
    rows = np.array([features(result.scored_items) for result in results])
    plain = np.array([result.total.estimate for result in results])
    shifts = cross_val_predict(RidgeCV(_PENALTIES), rows, totals - plain, groups=people, cv=LeaveOneGroupOut())
    left_out = np.array([shifted(result.total, shift) for result, shift in zip(results, shifts, strict=True)])
    fit = RidgeCV(_PENALTIES).fit(rows, totals - plain)
    sources = [cohort.results[id_] for id_ in usable]
    scorers = {source.provenance.models["scores"].spec for source in sources if "scores" in source.provenance.models}
    if len(scorers) > 1:
        raise InputError(f"These results come from {' and '.join(sorted(scorers))}. Calibrate one model at a time.")
    calibration = Calibration(
        scale=cohort.scale.id,
        model=next(iter(scorers), ""),
        intercept=round(float(fit.intercept_), 4),
        weights={
            item.id: Weights(per_point=per_point, if_open=if_open)
            for item, (per_point, if_open) in zip(cohort.scale.items, fit.coef_.round(4).reshape(-1, 2), strict=True)
        },
        margin=_margin(np.abs(left_out - totals)),
        level=LEVEL,
        fitted_on=tuple(sorted(speech_hash(Transcript(id=source.id, turns=source.turns)) for source in sources)),
    )
    warnings = list(cohort.warnings)
    if unused := [label.id for label in cohort.labels if label.id not in usable]:
        warnings.append(f"Not used, because they have no total or no scored items: {', '.join(unused)}.")
    estimates = _Estimates(totals, plain, left_out)
    return calibration, _report(calibration, cohort.scale, estimates, bootstrap.over(people), warnings)


def _report(
    calibration: Calibration, scale: Scale, estimates: _Estimates, bootstrap: Bootstrap, warnings: list[str]
) -> Report:
    totals, plain, left_out = estimates
    errors, plain_errors = np.abs(left_out - totals), np.abs(plain - totals)
    figures = {
        "plain_mae": bootstrap.mean(plain_errors),
        "calibrated_mae": bootstrap.mean(errors),
        "difference": bootstrap.mean(errors - plain_errors),
    }
    if errors.mean() >= plain_errors.mean():
        warnings = [*warnings, "The calibration does no better than the plain estimate. Its only use is the interval."]

    def draw(figure: "Figure") -> None:
        ends = (scale.min, scale.max)
        made = charts.panels(figure, ["Plain", "Calibrated, each left out of the fit"])
        for axes, estimated in zip(made, (plain, left_out), strict=True):
            axes.plot(ends, ends, color="#999999", linewidth=1)
            axes.scatter(totals, estimated, color=charts.colour(0), alpha=0.6)
            axes.set(xlabel="True total", ylabel="Estimate")

    tables = [
        Table(
            "Total MAE",
            ["Participants", "Plain", "Calibrated", "Difference", f"{LEVEL:.0%} margin"],
            [[len(totals), *figures.values(), calibration.margin]],
            "Each participant was predicted by a fit that left them out.",
        ),
        Table(
            "Weights",
            ["Item", "Per point", "If open"],
            [[i, w.per_point, w.if_open] for i, w in calibration.weights.items()],
        ),
    ]
    findings = {"participants": len(totals), **figures, "margin": calibration.margin}
    return Report("Calibration", findings, tables, [Picture("Estimates", draw)], warnings)


def _usable(cohort: Cohort) -> dict[str, tuple[int, ScaleResult]]:
    """The true total and the uncalibrated result of each participant who has both, and no failed item."""
    usable = {}
    for label, prediction in zip(cohort.labels, cohort.predictions, strict=True):
        result = conclude(cohort.scale, prediction.items)
        failed = any(item.status == "failed" for item in prediction.items)
        if label.total is not None and result.total.estimate is not None and not failed:
            usable[label.id] = (label.total, result)
    return usable


def _margin(errors: Numbers) -> int:
    """The conformal quantile: a new participant's error is at most this, with probability `LEVEL`."""
    rank = ceil(round((len(errors) + 1) * LEVEL, 6))
    return int(np.sort(errors)[rank - 1])
