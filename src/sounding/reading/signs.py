"""The names of the signs that the finder looks for in each sentence."""

from typing import Literal

from sounding.model import Heading, RiskKind

# "mentioned" covers the other stances, and also lookalikes such as a relative's symptom.
SymptomSign = Literal["mentioned", "affirmed", "denied"]
RiskSign = Literal["mentioned", "present", "history", "other_person", "denied", "evasive"]

# The words say how often a symptom comes, whichever symptom it is.
FREQUENCY_SIGN = "frequency"


def symptom_sign(symptom: str, sign: SymptomSign) -> str:
    return f"symptom.{symptom}.{sign}"


def risk_sign(kind: RiskKind, sign: RiskSign) -> str:
    return f"risk.{kind}.{sign}"


def heading_sign(heading: Heading) -> str:
    return f"heading.{heading}"
