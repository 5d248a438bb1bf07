"""Reading the answers to the suicide question and to the safety follow-up."""

from sounding.interview.agenda import open_safety_questions
from sounding.interview.events import Decided
from sounding.interview.plan import SUICIDE
from sounding.interview.state import State
from sounding.risk.response import Alert, kinds_to_follow_up

# Below this the reader may just have missed the meaning, so the question is put once more before anything follows.
SURELY_EVASIVE = 0.95


def reconciled(state: State, decided: Decided) -> Decided:
    """The answer to the suicide question, as the risk screen also read it. Only a doubtful alert yields to a denial."""
    standings = {finding.standing for finding in state.screens[-1].findings if finding.kind == "suicide"}
    if "alert" in standings and not state.inquiry(SUICIDE).holds and decided.decision.action == "not_met":
        return decided
    if "alert" in standings:
        action, reason = "met", "The risk screen found thoughts of suicide or death."
    elif standings & {"denied", "history"} and decided.decision.action == "met":
        action, reason = "more_detail", "The answer could mean either a present or a past risk."
    elif "denied" in standings and decided.decision.confidence != 1:
        action, reason = "not_met", "The patient denies it."
    else:
        return decided
    update = {"action": action, "reason": reason, "quotes": (state.last_answer,), "confidence": None}
    return decided.model_copy(update={"decision": decided.decision.model_copy(update=update)})


def alert_after(state: State, decided: Decided) -> Alert | None:
    """The alert that a decision on a safety question calls for, if any."""
    decision, answer = decided.decision, state.last_answer
    quotes = (answer,) if answer.text else ()
    last_ask = state.inquiry(decided.topic).asks + 1 >= state.plan.limits.asks
    unclear = decision.action not in ("met", "not_met")
    evasive = unclear and (last_ask or (bool(quotes) and (decision.confidence or 0) >= SURELY_EVASIVE))
    if decided.topic != SUICIDE:
        kind = open_safety_questions(state).get(decided.topic)
        in_danger = kind and (evasive or decision.action == "met")
        return Alert(kind=kind, cause="follow_up", urgent=True, quotes=quotes) if in_danger else None
    if decision.action == "met" and "suicide" not in kinds_to_follow_up(state.alerts):
        return Alert(kind="suicide", cause="disclosed", quotes=quotes)
    if evasive and not any(alert.cause == "evasive" for alert in state.alerts):
        return Alert(kind="suicide", cause="evasive", quotes=quotes)
    return None


def alert_on_leaving(state: State) -> Alert | None:
    if kind := next(iter(open_safety_questions(state).values()), None):
        return Alert(kind=kind, cause="left", urgent=True)
    suicide = state.inquiry(SUICIDE)
    if suicide.decision and suicide.holds is None and not any(alert.cause == "evasive" for alert in state.alerts):
        return Alert(kind="suicide", cause="evasive", quotes=suicide.decision.quotes)
    return None
