"""What every output says about risk. It is decided here alone, so that none can show a failed screen as clean."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from sounding.assessment.conclusions import item_alerts
from sounding.assessment.notes.risk_summary import narrower_denials
from sounding.assessment.result import Assessment
from sounding.interview.result import InterviewResult
from sounding.model import RiskKind
from sounding.plural import counted
from sounding.reports.evidence import Citation, Evidence
from sounding.reports.wording import (
    POSSIBLE_RISK,
    RISK_NAMES,
    RISK_TOPICS,
    SCREEN_CAVEAT,
    URGENT_OUTCOME,
    sentence_case,
)
from sounding.risk.findings import Finding, Risk, Standing
from sounding.risk.screen import with_findings

RiskState = Literal["alert", "failed", "possible", "clear"]

_STANDINGS: dict[Standing, str] = {
    "alert": "Alert",
    "history": "In the past",
    "other_person": "About someone else",
    "denied": "Denied",
    "possible": "Possible",
    "evasive": "Question avoided",
}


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
    """`failure` is "" when the whole transcript was screened. `caveat` says what the screen does not show.

    Outputs show `alerts`, then `possible` under `possible_heading`, then `others`: past, denied or someone else's.
    `dismissable` gives each finding that still stands by its kind and standing, with its name.
    """

    state: RiskState
    headline: str
    failure: str
    alerts: tuple[RiskLine, ...]
    possible: tuple[RiskLine, ...]
    others: tuple[RiskLine, ...]
    caveat: str
    possible_heading: str = POSSIBLE_RISK
    others_heading: str = ""
    dismissable: tuple[tuple[dict[str, str], str], ...] = ()


def risk_view(assessment: Assessment, evidence: Evidence, interview: InterviewResult | None = None) -> RiskView:
    """An interview screened each answer as it came, so its findings are added to the assessment's."""
    screens = [assessment.risk]
    found_live: list[Finding] = []
    if interview:
        screens.append(interview.risk)
        found_live = [*interview.risk.findings, *interview.risk.possible]
    risk, dismissed = _without_dismissed(with_findings(assessment.risk, found_live), assessment, evidence)

    alerts = [_alert_line(finding, evidence) for finding in risk.alerts]
    if not any(alert.kind in ("suicide", "self_harm") for alert in alerts):
        alerts += _item_alerts(assessment, evidence)
    if interview:
        overruled = {each.kind for each in assessment.note.dismissed if each.standing == "alert"}
        alerts += _interview_alerts(interview, evidence, tuple(alerts), overruled)
    alerts.sort(key=lambda alert: not alert.urgent)

    possible = possible_lines(risk, evidence)
    others = [
        _other_line(finding, risk, assessment, evidence) for finding in risk.findings if finding.standing != "alert"
    ]
    failure = _failure(screens)
    return RiskView(
        state=_state(alerts, possible, failure),
        headline=_headline(alerts, possible, failure, dismissed),
        failure=failure,
        alerts=tuple(alerts),
        possible=possible,
        others=(*others, *dismissed),
        caveat=_caveat(risk, [*alerts, *dismissed], failure),
        dismissable=tuple(map(_dismissable, (*risk.findings, *risk.possible))),
        # Without a heading of their own, the other findings would read as possible risks.
        others_heading="Also found" if possible and (others or dismissed) else "",
    )


def _without_dismissed(risk: Risk, assessment: Assessment, evidence: Evidence) -> tuple[Risk, list[RiskLine]]:
    """The findings that stand, and a line for each that a clinician dismissed."""
    dismissals = {(each.kind, each.standing): each for each in assessment.note.dismissed}
    lines = []
    for finding in (*risk.findings, *risk.possible):
        if dismissal := dismissals.get((finding.kind, finding.standing)):
            detail = f"Dismissed by {dismissal.set_by}: {dismissal.reason}"
            lines.append(_line(finding, "Dismissed", evidence.cite(finding.quotes), detail))

    def standing(findings: Sequence[Finding]) -> tuple[Finding, ...]:
        return tuple(finding for finding in findings if (finding.kind, finding.standing) not in dismissals)

    return risk.model_copy(update={"findings": standing(risk.findings), "possible": standing(risk.possible)}), lines


def _dismissable(finding: Finding) -> tuple[dict[str, str], str]:
    name = f"{_STANDINGS[finding.standing]}: {RISK_NAMES[finding.kind]}"
    return {"kind": finding.kind, "standing": finding.standing}, name


def possible_lines(risk: Risk, evidence: Evidence) -> tuple[RiskLine, ...]:
    lines = []
    for finding in risk.possible:
        detail = "The patient did not answer a safety question." if finding.standing == "evasive" else ""
        lines.append(_line(finding, _STANDINGS[finding.standing], evidence.cite(finding.quotes), detail))
    return tuple(lines)


def _line(finding: Finding, standing: str, quotes: tuple[Citation, ...], detail: str = "") -> RiskLine:
    return RiskLine(finding.kind, RISK_NAMES[finding.kind], standing, finding.urgent, quotes, detail)


def _alert_line(finding: Finding, evidence: Evidence) -> RiskLine:
    return _line(finding, _alert_word(finding.urgent), evidence.cite(finding.quotes, alert=True))


def _other_line(finding: Finding, risk: Risk, assessment: Assessment, evidence: Evidence) -> RiskLine:
    quotes = evidence.cite(finding.quotes)
    if finding.standing == "denied" and any(alert.kind == finding.kind for alert in risk.alerts):
        summary = assessment.note.risk_summary if finding.kind == "suicide" else ()
        denied = [narrower_denials(assessment.transcript, summary, quote) for quote in finding.quotes]
        if not all(denied):
            return _line(finding, "Conflicting answers", quotes, "This was also denied.")
        names = dict.fromkeys(RISK_TOPICS[topic].lower() for topics in denied for topic in topics)
        return RiskLine(finding.kind, sentence_case(", ".join(names)), _STANDINGS["denied"], False, quotes, "")
    return _line(finding, _STANDINGS[finding.standing], quotes)


def _alert_word(urgent: bool) -> str:
    return "Urgent" if urgent else _STANDINGS["alert"]


def _item_alerts(assessment: Assessment, evidence: Evidence) -> Iterator[RiskLine]:
    """A clinician can raise an item such as PHQ-9's ninth after the screen has run."""
    for scale, item, score in item_alerts(assessment.scales):
        detail = f"Scored {score.score} on the {scale.name}."
        quotes = evidence.cite(score.quotes, alert=True)
        yield RiskLine("suicide", item.name, _STANDINGS["alert"], False, quotes, detail)


def _interview_alerts(
    interview: InterviewResult, evidence: Evidence, shown: Sequence[RiskLine], overruled: set[RiskKind]
) -> Iterator[RiskLine]:
    for alert in interview.alerts:
        already_shown = any(line.kind == alert.kind and line.urgent >= alert.urgent for line in shown)
        if alert.cause == "disclosed" and (already_shown or alert.kind in overruled):
            continue
        name = RISK_NAMES[alert.kind] if alert.kind else "Risk not known"
        if alert.outcome:
            name = URGENT_OUTCOME
        quotes = evidence.cite(alert.quotes, alert=True)
        yield RiskLine(alert.kind or "unknown", name, _alert_word(alert.urgent), alert.urgent, quotes, alert.reason)


def _failure(screens: Iterable[Risk]) -> str:
    reasons = dict.fromkeys(screen.reason for screen in screens if screen.status == "failed")
    if not reasons:
        return ""
    return " ".join(["Risk is unknown: read the whole transcript yourself.", *filter(None, reasons)])


def _state(alerts: Sequence[RiskLine], possible: Sequence[RiskLine], failure: str) -> RiskState:
    if alerts:
        return "alert"
    if failure:
        return "failed"
    return "possible" if possible else "clear"


def _headline(
    alerts: Sequence[RiskLine], possible: Sequence[RiskLine], failure: str, dismissed: Sequence[RiskLine]
) -> str:
    if alerts and failure:
        return f"{counted(len(alerts), 'risk alert')}, and the risk screen failed"
    if alerts:
        return counted(len(alerts), "risk alert")
    if failure:
        return "The risk screen failed"
    if possible:
        return f"No alert, but {counted(len(possible), 'possible risk')}"
    if dismissed:
        return f"No alert stands: a clinician dismissed {counted(len(dismissed), 'finding')}"
    return "The risk screen raised no alert"


def _caveat(risk: Risk, alerts: Sequence[RiskLine], failure: str) -> str:
    """A reader could take silence about suicide for a denial, so the report says when the subject never came up."""
    about_patient = [finding for finding in (*risk.findings, *risk.possible) if finding.standing != "other_person"]
    kinds = {finding.kind for finding in about_patient} | {alert.kind for alert in alerts}
    if failure or "suicide" in kinds:
        return SCREEN_CAVEAT
    return f"{SCREEN_CAVEAT} It found neither a report nor a denial of suicidal thoughts."
