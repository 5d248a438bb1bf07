"""The numbers that turn the reader's outputs into decisions. They are stored beside the weights that they fit."""

from collections.abc import Mapping
from math import log

import numpy as np

from sounding.frozen import Frozen


class Regression(Frozen):
    """A fitted logistic regression: for each outcome, a coefficient for each named feature."""

    coefficients: dict[str, dict[str, float]]

    def chances(self, features: Mapping[str, float]) -> dict[str, float]:
        """The probability of each outcome."""
        scores = np.array(
            [sum(weight * features[name] for name, weight in weights.items()) for weights in self.coefficients.values()]
        )
        odds = np.exp(scores - scores.max())
        return dict(zip(self.coefficients, (odds / odds.sum()).tolist(), strict=True))


class RoutingBar(Frozen):
    """The log odds from which the finder sends a passage on to the verifier.

    The bar rises with the number of passages: a short text is cheap to read whole, and a long one has more lookalikes.
    """

    for_one_passage: float
    rise: float

    def threshold_for(self, passages: int) -> float:
        return self.for_one_passage + self.rise * log(max(passages, 1))


class Thresholds(Frozen):
    symptom_gate: RoutingBar
    risk_gate: RoutingBar
    # Log odds of the finder's signs.
    frequency_from: float
    # Probabilities for a whole transcript.
    affirmed_from: float
    alert_from: float
    possible_from: float
    # The verifier's probabilities for one passage.
    urgent_from: float
    standing_from: dict[str, float]


class Weighing(Frozen):
    """`symptoms` names the finder's symptom for each wording that it knows. `other_items` weighs any other wording."""

    symptoms: dict[str, str]
    thresholds: Thresholds
    items: Regression
    other_items: Regression
    risks: Regression
