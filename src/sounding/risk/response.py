"""What an interview does about the risks that the screen finds."""

from collections.abc import Iterable
from typing import Annotated, Literal

from sounding.frozen import Frozen, omitted_when
from sounding.model import RiskKind
from sounding.risk.findings import Risk
from sounding.transcript import Quote

Cause = Literal["disclosed", "evasive", "follow_up", "left", "unscreened", "urgent_outcome", "emergency"]

_SURE = 0.9

REASONS: dict[Cause, str] = {
    "disclosed": "The patient's words show a present risk.",
    "evasive": "The patient did not say yes or no when asked about suicide.",
    "follow_up": "The safety follow-up did not rule out immediate danger.",
    "left": "The patient left during the safety follow-up.",
    "unscreened": "A message could not be screened for risk. Read it yourself.",
    "urgent_outcome": "The answers point to a condition that needs urgent review.",
    "emergency": "The answers point to a medical emergency. The patient was told to seek care now.",
}


class Alert(Frozen):
    """Something that a clinician must see.

    `kind` is None for a message that could not be screened, and for an alert about an `outcome`, which is its name.
    """

    kind: RiskKind | None
    cause: Cause
    urgent: bool = False
    quotes: tuple[Quote, ...] = ()
    confidence: float | None = None
    outcome: Annotated[str, omitted_when("")] = ""

    @property
    def ends_interview(self) -> bool:
        """Every urgent alert does, except for an urgent outcome, where the remaining questions still help."""
        return self.urgent and self.cause != "urgent_outcome"

    @property
    def doubtful(self) -> bool:
        """True if confidence is below 0.9. The alert is still raised, but the patient must confirm the symptom."""
        return self.confidence is not None and self.confidence < _SURE

    @property
    def reason(self) -> str:
        return f"{self.outcome}. {REASONS[self.cause]}" if self.outcome else REASONS[self.cause]


def alerts_from(risk: Risk) -> list[Alert]:
    return [
        Alert(kind=f.kind, cause="disclosed", urgent=f.urgent, quotes=f.quotes, confidence=f.confidence)
        for f in risk.alerts
    ]


def kinds_to_follow_up(alerts: Iterable[Alert]) -> list[RiskKind]:
    """The disclosed risks, suicide first. Each leads to fixed questions that decide whether to go on."""
    kinds = dict.fromkeys(alert.kind for alert in alerts if alert.kind and alert.cause == "disclosed")
    return sorted(kinds, key=lambda kind: kind != "suicide")
