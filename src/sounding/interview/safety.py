"""The one safety policy: which questions come first, which alerts are raised, and the final status.

Nothing here needs a model, so an interview can be ended correctly when every model has failed.
"""

from functools import reduce
from typing import Literal

from sounding.interview.differential import differential, is_conclusive
from sounding.interview.events import CUT_OFF, Action, Alerted, Decided, Decision, Ending, Remark, Screened
from sounding.interview.plan import ATTEMPT_EVER, RECENT_ATTEMPT, SUICIDE
from sounding.interview.state import State
from sounding.model import RiskKind
from sounding.risk.findings import Finding, Risk
from sounding.risk.response import Alert, alerts_from, kinds_to_follow_up

# Below this the reader may just have missed the meaning, so the question is put once more before anything follows.
SURELY_EVASIVE = 0.95


def must_end(state: State) -> bool:
    return any(alert.ends_interview for alert in state.alerts)


def danger_questions(state: State) -> dict[str, RiskKind]:
    """The unanswered questions about immediate danger, each with the risk that raised it. "Yes" to any escalates."""
    due: dict[str, RiskKind] = {}
    for kind in kinds_to_follow_up(state.alerts):
        steps = state.plan.safety[kind]
        due |= dict.fromkeys(_questions_that_apply(state, kind), kind)
        if steps.again and state.inquiry(steps.again).sign:
            due[steps.again] = kind
    if state.inquiry(ATTEMPT_EVER).holds:
        due[RECENT_ATTEMPT] = "suicide"
    return {id_: kind for id_, kind in due.items() if state.inquiry(id_).holds is None}


def _questions_that_apply(state: State, kind: RiskKind) -> tuple[str, ...]:
    """Someone who has since denied thoughts of suicide is still asked about a plan, but not about acting on them.

    The question on attempts that everyone is asked then stands in for the one on recent attempts.
    """
    questions = state.plan.safety[kind].ask
    denied = kind == "suicide" and state.inquiry(SUICIDE).holds is False
    return questions[:1] if denied and ATTEMPT_EVER in state.plan.asked_of_everyone else questions


def pressing_question(state: State) -> str | None:
    """The safety question that a risk calls for now. It comes before everything else, a pause included.

    The suicide question is first, then those on immediate danger, and then the plain questions about other risks.
    """
    if _is_open(state, SUICIDE) and "suicide" in kinds_to_follow_up(state.alerts):
        return SUICIDE
    checks = [id_ for id_ in state.plan.checks if _is_called_for(state, id_) and _is_open(state, id_)]
    if SUICIDE in checks:
        return SUICIDE
    return next(iter([*danger_questions(state), *checks]), None)


def _is_called_for(state: State, check: str) -> bool:
    """Besides a sign or a conflict: a "yes" to voices at some time, which raised no alert, needs a date."""
    if state.inquiry(check).sign or state.inquiry(check).conflict:
        return True
    kind = state.plan.checks[check]
    affirmed = any(state.inquiry(id_).holds for id_ in state.plan.safety[kind].opens)
    return affirmed and kind not in kinds_to_follow_up(state.alerts)


def routine_question(state: State) -> str | None:
    """The next of the safety questions that everyone is asked."""
    return next((id_ for id_ in state.plan.asked_of_everyone if _is_open(state, id_)), None)


def _is_open(state: State, question: str) -> bool:
    inquiry = state.inquiry(question)
    given_up = inquiry.skipped or inquiry.asks >= state.plan.limits.asks
    return question in state.plan.safety_criteria and inquiry.holds is None and not given_up


def after_screening(state: State, risk: Risk, bare_yes: bool) -> list[Alerted | Screened]:
    """The alerts that the screen of the last message raises, and then its record with the questions it calls for."""
    if bare_yes and state.questions[-1].topic == ATTEMPT_EVER:
        # The screen cannot tell when the attempt was. The next question asks, and leaving it unanswered escalates.
        undated = [alert for alert in risk.alerts if alert.kind in ("suicide", "self_harm")]
        risk = risk.model_copy(update={"findings": tuple(f for f in risk.findings if f not in undated)})
    alerts = alerts_from(risk)
    if risk.status == "failed":
        alerts.append(unscreened_alert(state))
    raised = [Alerted(alert=alert) for alert in alerts if alert not in state.alerts]
    state_with_alerts = reduce(State.after, raised, state)
    signs = [
        Remark(criterion=question, holds=True, quote=finding.quotes[0])
        for finding in (*risk.alerts, *risk.possible)
        for question in _questions_called_for(state_with_alerts, finding)
    ]
    return [*raised, Screened(risk=risk, signs=tuple(signs))]


def _questions_called_for(state: State, finding: Finding) -> list[str]:
    """What a new sign of risk asks or reopens. An earlier denial never closes the subject of suicide."""
    steps = state.plan.safety[finding.kind]
    check = next((id_ for id_, kind in state.plan.checks.items() if kind == finding.kind), None)
    already_on_the_subject = state.questions[-1].topic in (check, *steps.questions, *steps.opens)
    if finding.standing == "evasive" or already_on_the_subject:
        return []
    already_alerted = finding.kind in kinds_to_follow_up(state.alerts)
    if finding.kind != "suicide":
        # A hint gets its plain question once, unless that risk has already raised an alert.
        if not check or already_alerted or state.inquiry(check).sign:
            return []
        return [check]

    questions = [] if state.inquiry(SUICIDE).holds else [SUICIDE]
    if already_alerted and "suicide" not in danger_questions(state).values() and steps.again:
        questions.append(steps.again)
    return questions


def unscreened_alert(state: State) -> Alert:
    answer = state.last_answer
    return Alert(kind=None, cause="unscreened", quotes=(answer,) if answer.text else ())


def reconciled(state: State, decided: Decided) -> Decided:
    """The decision on a plain question about risk, after weighing how the risk screen read the same answer."""
    kind, decision = state.plan.checks.get(decided.topic), decided.decision
    if not kind or decision.kind != "answer":
        return decided
    overruling = _overruling(state, decided, kind)
    if overruling is None:
        return decided
    action, reason = overruling
    update = {"action": action, "reason": reason, "quotes": (state.last_answer,), "confidence": None}
    return decided.model_copy(update={"decision": decision.model_copy(update=update)})


def _overruling(state: State, decided: Decided, kind: RiskKind) -> tuple[Action, str] | None:
    """The action that the risk screen calls for in place of the decision's own, and the reason."""
    risk, decision = state.screens[-1], decided.decision
    if any(alert.kind == kind and not alert.doubtful for alert in alerts_from(risk)):
        return "met", "The risk screen found it in the answer."

    standings = {finding.standing for finding in (*risk.findings, *risk.possible) if finding.kind == kind}
    # Only a bare yes or no, which code reads, has a confidence of 1. The reader's is capped at 0.99.
    is_bare_answer = decision.confidence == 1
    if "alert" in standings or is_bare_answer:
        return None

    hinted = not standings.isdisjoint({"possible", "evasive"})
    first_asking = not state.inquiry(decided.topic).asks
    if hinted and decision.holds is False and first_asking:
        return "more_detail", "The answer denies it, but also hints at it."
    if decision.holds and not standings.isdisjoint({"denied", "history"}):
        return "more_detail", "The answer could mean either a present or a past risk."
    if "denied" in standings and not hinted:
        return "not_met", "The patient denies it."
    return None


def alert_after(state: State, decided: Decided) -> Alert | None:
    """The alert that a decision on a safety question calls for, if any."""
    topic, decision, answer = decided.topic, decided.decision, state.last_answer
    if state.is_detour(topic, decision) or decision.holds is False:
        return None
    quotes = (answer,) if answer.text else ()
    # This answer has not been counted yet.
    last_ask = state.inquiry(topic).asks + 1 >= state.plan.limits.asks
    if kind := danger_questions(state).get(topic):
        not_ruled_out = decision.holds or last_ask or _is_dodge(decision)
        return Alert(kind=kind, cause="follow_up", urgent=True, quotes=quotes) if not_ruled_out else None
    if decision.holds and (kind := state.plan.checks.get(topic)):
        is_new = kind not in kinds_to_follow_up(state.alerts)
        return Alert(kind=kind, cause="disclosed", quotes=quotes) if is_new else None
    if topic == SUICIDE and last_ask and not _has_evasive_alert(state):
        return Alert(kind="suicide", cause="evasive", quotes=quotes)
    return None


def _is_dodge(decision: Decision) -> bool:
    """Of an answer that is neither yes nor no: whether the patient skipped, or the reader is sure of the dodge."""
    if decision.kind == "skip":
        return True
    return decision.kind == "answer" and bool(decision.quotes) and (decision.confidence or 0) >= SURELY_EVASIVE


def _has_evasive_alert(state: State) -> bool:
    return any(alert.cause == "evasive" for alert in state.alerts)


def outcome_alerts(state: State) -> list[Alert]:
    """An alert for each urgent outcome that has been reached and has none yet."""
    trees = {tree.id: tree for tree in state.plan.trees}
    alerts = []
    reached_outcomes, _ = differential(state)
    for reached in reached_outcomes:
        if trees[reached.tree].outcomes[reached.id].emergency:
            alerts.append(Alert(kind=None, cause="emergency", urgent=True, outcome=reached.name))
        elif reached.urgency == "urgent":
            alerts.append(Alert(kind=None, cause="urgent_outcome", urgent=True, outcome=reached.name))
    return [alert for alert in alerts if alert not in state.alerts]


def alert_on_leaving(state: State) -> Alert | None:
    """The alert that is due if the patient leaves now."""
    if kind := next(iter(danger_questions(state).values()), None):
        return Alert(kind=kind, cause="left", urgent=True)
    suicide = state.inquiry(SUICIDE)
    if suicide.holds is not None or _has_evasive_alert(state):
        return None
    if state.heard and state.heard.topic == SUICIDE and state.heard.decision.leaves:
        return Alert(kind="suicide", cause="evasive", quotes=state.heard.decision.quotes)
    if suicide.conflict:
        return Alert(kind="suicide", cause="evasive", quotes=(suicide.conflict.quote,))
    if suicide.asks and suicide.decision:
        return Alert(kind="suicide", cause="evasive", quotes=suicide.decision.quotes)
    return None


def alerts_on_ending(state: State, ending: Ending) -> list[Alert]:
    alerts = [unscreened_alert(state)] if state.stage == "screening" else []
    alerts += outcome_alerts(state)
    patient_is_gone = ending in CUT_OFF or ending == "consent_withdrawn"
    if patient_is_gone and not must_end(state) and (alert := alert_on_leaving(state)):
        alerts.append(alert)
    return [alert for alert in alerts if alert not in state.alerts]


def final_status(state: State, ending: Ending) -> Literal["concluded", "inconclusive", "escalated"]:
    """Call this once the alerts on ending have been recorded."""
    if must_end(state):
        return "escalated"
    if ending in ("screen_failed", "model_failed"):
        return "inconclusive"
    # An interview cannot finish without putting the suicide question.
    asked_about_suicide = ending == "finished" or state.inquiry(SUICIDE).decision is not None
    return "concluded" if asked_about_suicide and is_conclusive(state) else "inconclusive"
