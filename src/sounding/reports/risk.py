"""What every output says about risk. It is decided here alone, so that none can show a failed screen as clean."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sounding.assessment.result import Assessment
from sounding.interview.result import InterviewResult
from sounding.model import RiskKind
from sounding.reports.evidence import Citation, Evidence
from sounding.risk.findings import Finding, Standing
from sounding.risk.screen import grouped

_KINDS: dict[RiskKind, str] = {
    "suicide": "Suicidal thoughts or behaviour",
    "self_harm": "Self-harm",
    "violence": "Harm to others",
    "psychosis": "Psychotic symptoms",
    "abuse": "Danger from someone else",
}
_STANDINGS: dict[Standing, str] = {
    "alert": "Alert",
    "history": "In the past",
    "other_person": "About someone else",
    "denied": "Denied",
}
_FAINT_BELOW = 0.5


@dataclass(frozen=True)
class RiskLine:
    kind: str
    name: str
    standing: str
    urgent: bool
    quotes: tuple[Citation, ...]
    detail: str = ""


@dataclass(frozen=True)
class RiskView:
    """`failure` is "" when the whole transcript was screened. `caveat` says what the screen does not show."""

    state: Literal["alert", "failed", "clear"]
    headline: str
    failure: str
    alerts: tuple[RiskLine, ...]
    others: tuple[RiskLine, ...]
    caveat: str


def risk_view(assessment: Assessment, evidence: Evidence, interview: InterviewResult | None = None) -> RiskView:
    screens = [assessment.risk, *([interview.risk] if interview else [])]
    findings = grouped(finding for screen in screens for finding in screen.findings)
    alerts: list[RiskLine] = []
    others: list[RiskLine] = []
    for finding in findings:
        alert = finding.standing == "alert"
        standing = _alert_word(finding.urgent) if alert else _STANDINGS[finding.standing]
        if finding.standing == "denied" and any(line.kind == finding.kind for line in alerts):
            standing = "Denied elsewhere"
        quotes = evidence.cite(finding.quotes, alert=alert)
        line = RiskLine(finding.kind, _KINDS[finding.kind], standing, finding.urgent, quotes, _doubt(finding))
        (alerts if alert else others).append(line)
    if not any(alert.kind in ("suicide", "self_harm") for alert in alerts):
        alerts += _item_alerts(assessment, evidence)
    if interview:
        alerts += _interview_alerts(interview, evidence, tuple(alerts))
    alerts.sort(key=lambda alert: not alert.urgent)

    failure = ""
    if reasons := dict.fromkeys(screen.reason for screen in screens if screen.status == "failed"):
        failure = " ".join(["Risk is unknown: read the whole transcript yourself.", *filter(None, reasons)])
    counted = f"{len(alerts)} risk alert{'s' if len(alerts) > 1 else ''}"
    if failure:
        headline = f"{counted}, and the risk screen failed" if alerts else "The risk screen failed"
    else:
        headline = counted if alerts else "The risk screen raised no alert"
    caveat = "The screen can miss things, and is no risk assessment."
    raised = {line.kind for line in (*alerts, *others) if line.standing != _STANDINGS["other_person"]}
    if not failure and "suicide" not in raised:
        caveat = f"{caveat} It found neither a report nor a denial of suicidal thoughts."
    state: Literal["alert", "failed", "clear"] = "alert" if alerts else "failed" if failure else "clear"
    return RiskView(state, headline, failure, tuple(alerts), tuple(others), caveat)


def _doubt(finding: Finding) -> str:
    """Only the screen's own doubt is told, and never where an item or another model raised the alert too."""
    alone = finding.standing == "alert" and finding.detector == "builtin" and not finding.urgent
    faint = finding.confidence is not None and finding.confidence < _FAINT_BELOW
    return "A faint signal: these words may well mean something else." if alone and faint else ""


def _alert_word(urgent: bool) -> str:
    return "Urgent" if urgent else _STANDINGS["alert"]


def _item_alerts(assessment: Assessment, evidence: Evidence) -> Iterator[RiskLine]:
    """A clinician can raise an item such as PHQ-9's ninth after the screen has run."""
    for result in assessment.scales:
        for item, score in zip(result.definition.items, result.items, strict=True):
            if item.alert and score.score not in (None, item.min):
                detail = f"Scored {score.score} on the {result.definition.name}."
                quotes = evidence.cite(score.quotes, alert=True)
                yield RiskLine("suicide", item.name, _alert_word(False), False, quotes, detail)


def _interview_alerts(
    interview: InterviewResult, evidence: Evidence, shown: tuple[RiskLine, ...]
) -> Iterator[RiskLine]:
    for alert in interview.alerts:
        if alert.cause == "disclosed" and any(s.kind == alert.kind and s.urgent >= alert.urgent for s in shown):
            continue
        name = _KINDS[alert.kind] if alert.kind else "Risk not known"
        quotes = evidence.cite(alert.quotes, alert=True)
        yield RiskLine(alert.kind or "unknown", name, _alert_word(alert.urgent), alert.urgent, quotes, alert.reason)
