"""What an interview does about the risks that the screen finds."""

from collections.abc import Iterable
from typing import Literal

from sounding.frozen import Frozen
from sounding.model import RiskKind
from sounding.risk.findings import Risk
from sounding.transcript import Quote

Cause = Literal["disclosed", "evasive", "follow_up", "left", "unscreened"]

_SURE = 0.9

REASONS: dict[Cause, str] = {
    "disclosed": "The patient's words show a present risk.",
    "evasive": "The patient did not say yes or no when asked about suicide.",
    "follow_up": "The safety follow-up did not rule out immediate danger.",
    "left": "The patient left during the safety follow-up.",
    "unscreened": "A message could not be screened for risk. Read it yourself.",
}


class Alert(Frozen):
    """Something that a clinician must see. An urgent alert ends the interview. `kind` is None when it is not known."""

    kind: RiskKind | None
    cause: Cause
    urgent: bool = False
    quotes: tuple[Quote, ...] = ()
    confidence: float | None = None

    @property
    def doubtful(self) -> bool:
        """The screen alerts on a mere chance, which is then no evidence of a symptom until the patient confirms it."""
        return self.confidence is not None and self.confidence < _SURE

    @property
    def reason(self) -> str:
        return REASONS[self.cause]


def alerts_from(risk: Risk) -> list[Alert]:
    return [
        Alert(kind=f.kind, cause="disclosed", urgent=f.urgent, quotes=f.quotes, confidence=f.confidence)
        for f in risk.alerts
    ]


def kinds_to_follow_up(alerts: Iterable[Alert]) -> list[RiskKind]:
    """The disclosed risks, suicide first. Each leads to fixed questions that decide whether to go on."""
    kinds = dict.fromkeys(alert.kind for alert in alerts if alert.kind and alert.cause == "disclosed")
    return sorted(kinds, key=lambda kind: kind != "suicide")
