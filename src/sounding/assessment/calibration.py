"""A site's own regression from item findings to the total. `sounding evaluate calibrate` fits it."""

from typing import Literal

from pydantic import ConfigDict, Field

from sounding.assessment.result import ScaleResult
from sounding.frozen import Frozen, fingerprint
from sounding.scale import Scale
from sounding.stored import StoredFormat
from sounding.transcript import Transcript

FITTED_ON_THIS = "The calibration was fitted on this very transcript, so its estimate looks better than it is."


class Weights(Frozen):
    """What an item adds to the plain estimate: `per_point` of its score, or `if_open` when it has none."""

    per_point: float
    if_open: float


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

    def applied(self, result: ScaleResult) -> ScaleResult:
        """The result with a calibrated estimate. A failed item says nothing of the patient, so then it is unchanged."""
        total, scale = result.total, result.definition
        failed = any(item.status == "failed" for item in result.items)
        if failed or total.estimate is None or not self.suits(scale):
            return result
        factors = [factor for item in scale.items for _, factor in self.weights[item.id]]
        shift = self.intercept + sum(factor * value for factor, value in zip(factors, features(result), strict=True))
        estimate = shifted(result, shift)
        update = {
            "estimate": estimate,
            "method": f"a regression fitted on {len(self.fitted_on)} labelled interviews, {self.level:.0%} interval",
            # A person's own total can lie outside what their interview allows, so the interval may too.
            "interval": (max(scale.min, estimate - self.margin), min(scale.max, estimate + self.margin)),
        }
        return result.model_copy(update={"total": total.model_copy(update=update)})

    def cautions(self, transcript: Transcript, model: str) -> list[str]:
        """Why the interval may not hold for this transcript, as scored by this model."""
        cautions = []
        if speech_hash(transcript) in self.fitted_on:
            cautions.append(FITTED_ON_THIS)
        if self.model and model != self.model:
            cautions.append(f"The calibration was fitted on the scores of {self.model}, not {model}. Fit it again.")
        return cautions


STORED_CALIBRATION = StoredFormat("calibration", Calibration)


def features(result: ScaleResult) -> list[int]:
    """For each item, its points above the lowest score, and whether it is open."""
    pairs = zip(result.definition.items, result.items, strict=True)
    return [
        value for item, found in pairs for value in ((0, 1) if found.score is None else (found.score - item.min, 0))
    ]


def shifted(result: ScaleResult, shift: float) -> int:
    """The plain estimate moved by `shift`, but not out of the range that the items allow."""
    total = result.total
    return round(min(total.high, max(total.low, (total.estimate or 0) + shift)))


def speech_hash(transcript: Transcript) -> str:
    return fingerprint("\n".join(turn.text for turn in transcript.turns))
