"""A method that may abstain can lower its error by answering less, so error is read against coverage."""

from dataclasses import dataclass

import numpy as np

from sounding.evaluation.assessments.cohort import Cohort
from sounding.evaluation.statistics import Numbers


@dataclass(frozen=True)
class Curve:
    """The mean error of the most confident one, two, three... predictions, and their share of the labelled items."""

    coverage: Numbers
    risk: Numbers

    @property
    def area(self) -> float | None:
        """Up to the coverage that was reached, so it is comparable only at equal coverage."""
        return float(self.risk.sum() * self.coverage[0]) if len(self.risk) else None

    @property
    def mean_risk(self) -> float | None:
        """The area divided by the coverage."""
        return float(self.risk.mean()) if len(self.risk) else None


def risk_coverage(cohort: Cohort) -> Curve:
    """Predictions of equal confidence share their errors, so that the order of participants changes nothing."""
    known = ~np.isnan(cohort.errors)
    _, level, sizes = np.unique(-cohort.confidences[known], return_inverse=True, return_counts=True)
    errors = np.repeat(np.bincount(level, cohort.errors[known], len(sizes)) / sizes, sizes)
    ranks = np.arange(1, len(errors) + 1)
    return Curve(ranks / max(1, (~np.isnan(cohort.truths)).sum()), errors.cumsum() / ranks)


def most_confident(cohort: Cohort, count: int) -> Numbers:
    """A weight for each item, which sum to `count`: 1 for the most confident, and a share for those tied last."""
    confidences = np.where(np.isnan(cohort.errors), -np.inf, cohort.confidences)
    if not count:
        return np.zeros_like(confidences)
    last = np.sort(confidences, axis=None)[-count]
    above, tied = confidences > last, confidences == last
    weights: Numbers = above + tied * (count - above.sum()) / tied.sum()
    return weights
