"""Figures with their uncertainty. A figure that the data cannot give is None, never 0 or NaN."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest

from sounding.frozen import Frozen

Numbers = NDArray[np.float64]

RESAMPLES = 2000
_TAILS = (2.5, 97.5)


class Estimate(Frozen):
    """A value with its 95% interval, and the number of observations behind it."""

    value: float | None
    interval: tuple[float, float] | None = None
    n: int


def proportion(successes: int, trials: int) -> Estimate:
    """With Wilson's interval, which still has a width when every trial succeeds."""
    if not trials:
        return Estimate(value=None, n=0)
    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return Estimate(value=successes / trials, interval=(float(low), float(high)), n=trials)


def divided(top: Numbers, bottom: Numbers) -> Numbers:
    """NaN where there is nothing to divide by."""
    quotient: Numbers = np.divide(top, bottom, out=np.full(np.shape(top), np.nan), where=bottom != 0)
    return quotient


@dataclass(frozen=True)
class Bootstrap:
    """Percentile intervals that resample whole participants, since one person's items are not independent."""

    seed: int = 0

    def of_sums(self, statistic: Callable[..., Numbers], columns: Sequence[ArrayLike], n: int) -> Estimate:
        """`statistic` is given each column summed over participants, with a first axis that runs over resamples."""
        arrays = [np.asarray(column, dtype=float) for column in columns]
        if not (size := len(arrays[0])):
            return Estimate(value=None, n=0)
        draws = np.random.default_rng(self.seed).multinomial(size, np.full(size, 1 / size), RESAMPLES)
        weights = np.vstack([np.ones(size), draws])
        observed, *others = statistic(*(weights @ array for array in arrays))
        if np.isnan(observed):
            return Estimate(value=None, n=n)
        low, high = np.nanpercentile(others, _TAILS)
        # When every resample agrees, the sample is too small or too uniform to show its own uncertainty.
        interval = None if np.isclose(low, high) else (float(low), float(high))
        return Estimate(value=float(observed), interval=interval, n=n)

    def mean(self, values: ArrayLike) -> Estimate:
        """The mean of all that is not NaN, from a value or a row of values for each participant."""
        rows = np.asarray(values, dtype=float)
        rows = rows[:, None] if rows.ndim == 1 else rows
        counts = (~np.isnan(rows)).sum(axis=1)
        return self.ratio(np.nansum(rows, axis=1), counts)

    def ratio(self, tops: ArrayLike, bottoms: ArrayLike) -> Estimate:
        return self.of_sums(divided, [tops, bottoms], round(float(np.sum(np.asarray(bottoms)))))

    def mean_of_columns(self, rows: Numbers) -> Estimate:
        """The mean of the columns' means, in which a rare column weighs as much as a common one."""

        def statistic(sums: Numbers, counts: Numbers) -> Numbers:
            return divided(np.nansum(divided(sums, counts), axis=1), (counts > 0).sum(axis=1))

        known = ~np.isnan(rows)
        return self.of_sums(statistic, [np.nan_to_num(rows), known], int(known.sum()))


class Screening(Frozen):
    """A yes-or-no prediction against the truth. The five measures leave the `undecided` out, as the paper does."""

    tp: int
    fp: int
    fn: int
    tn: int
    undecided: int
    accuracy: Estimate
    balanced_accuracy: Estimate
    precision: Estimate
    recall: Estimate
    f1: Estimate
    accuracy_counting_undecided: Estimate


_MEASURES: dict[str, Callable[..., Numbers]] = {
    "accuracy": lambda tp, fp, fn, tn: divided(tp + tn, tp + fp + fn + tn),
    "balanced_accuracy": lambda tp, fp, fn, tn: (divided(tp, tp + fn) + divided(tn, tn + fp)) / 2,
    "precision": lambda tp, fp, fn, tn: divided(tp, tp + fp),
    "recall": lambda tp, fp, fn, tn: divided(tp, tp + fn),
    "f1": lambda tp, fp, fn, tn: divided(2 * tp, 2 * tp + fp + fn),
}


def screening(truths: Sequence[bool | None], guesses: Sequence[bool | None], bootstrap: Bootstrap) -> Screening:
    """Participants with no truth are left out, and those with no guess are undecided."""
    pairs = [(truth, guess) for truth, guess in zip(truths, guesses, strict=True) if truth is not None]
    kinds = {"tp": (True, True), "fp": (False, True), "fn": (True, False), "tn": (False, False)}
    cells = {name: [pair == kind for pair in pairs] for name, kind in kinds.items()}
    decided = sum(guess is not None for _, guess in pairs)
    measures = {name: bootstrap.of_sums(measure, list(cells.values()), decided) for name, measure in _MEASURES.items()}
    measures["accuracy_counting_undecided"] = bootstrap.mean([truth == guess for truth, guess in pairs])
    tp, fp, fn, tn = map(sum, cells.values())
    for name, counts in {"accuracy": (tp + tn, decided), "precision": (tp, tp + fp), "recall": (tp, tp + fn)}.items():
        if not measures[name].interval:
            measures[name] = proportion(*counts)
    return Screening(tp=tp, fp=fp, fn=fn, tn=tn, undecided=len(pairs) - decided, **measures)
