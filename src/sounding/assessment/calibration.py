"""A site's own regression from item findings to the total. `sounding evaluate calibrate` fits it."""

from collections.abc import Sequence
from typing import Literal

from pydantic import ConfigDict, Field

from sounding.assessment.result import Coefficients, ScoredItem, Total, Weights
from sounding.frozen import Frozen, fingerprint
from sounding.scale import Scale
from sounding.stored import StoredFormat
from sounding.transcript import Transcript


class Calibration(Frozen):
    """In leave-one-out trials, `level` of the true totals lay within `margin` points of the estimate.

    `fitted_on` holds a hash of each training transcript, and `model` is the one that scored them.
    """

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    schema_version: Literal[1] = Field(default=1, alias="schema")
    scale: str
    model: str
    intercept: float
    weights: dict[str, Weights]
    margin: int = Field(ge=0)
    level: float = Field(gt=0, lt=1)
    fitted_on: tuple[str, ...]

    def suits(self, scale: Scale) -> bool:
        return scale.id == self.scale and {item.id for item in scale.items} == self.weights.keys()

    def coefficients_for(self, scale: Scale) -> Coefficients | None:
        if not self.suits(scale):
            return None
        return Coefficients(
            intercept=self.intercept,
            weights=self.weights,
            margin=self.margin,
            level=self.level,
            interviews=len(self.fitted_on),
        )

    def was_fitted_on(self, transcript: Transcript) -> bool:
        return speech_hash(transcript) in self.fitted_on

    def warnings(self, transcript: Transcript, model: str) -> list[str]:
        """Why the interval may not hold for this transcript, as scored by this model."""
        warnings = []
        if self.was_fitted_on(transcript):
            warnings.append("The calibration was fitted on this transcript, so the estimate looks better than it is.")
        if self.model and model != self.model:
            warnings.append(f"The calibration was fitted on the scores of {self.model}, not {model}. Fit it again.")
        return warnings


STORED_CALIBRATION = StoredFormat("calibration", Calibration)


def calibrated(total: Total, items: Sequence[ScoredItem], fit: Coefficients) -> Total:
    """The total with a calibrated estimate and an interval.

    The regression reads an unanswered item as a fact about the patient. A failed item is not one, so a total that has
    a failed item is left as it is.
    """
    if total.estimate is None or any(scored.score.status == "failed" for scored in items):
        return total
    factors = []
    for scored in items:
        weights = fit.weights[scored.item.id]
        factors += [weights.per_point, weights.if_open]
    shift = fit.intercept + sum(factor * value for factor, value in zip(factors, features(items), strict=True))
    estimate = shifted(total, shift)
    # A person's own total can lie outside the range that their interview allows, so the interval may too.
    scale = items[0].scale
    interval = (max(scale.min, estimate - fit.margin), min(scale.max, estimate + fit.margin))
    method = f"a regression fitted on {fit.interviews} labelled interviews, {fit.level:.0%} interval"
    return Total(low=total.low, high=total.high, estimate=estimate, method=method, interval=interval)


def features(items: Sequence[ScoredItem]) -> list[int]:
    """Two numbers for each item: its points above the lowest score, and 1 if it has no score."""
    values = []
    for _, item, score in items:
        values += [0, 1] if score.score is None else [score.score - item.min, 0]
    return values


def shifted(total: Total, shift: float) -> int:
    """The plain estimate moved by `shift`, but not out of the possible range."""
    return round(min(total.high, max(total.low, (total.estimate or 0) + shift)))


def speech_hash(transcript: Transcript) -> str:
    return fingerprint("\n".join(turn.text for turn in transcript.turns))
