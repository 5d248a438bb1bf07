"""Models propose and code decides: what becomes of a mind's decision."""

import re

from sounding.errors import ContextOverflowError, ModelReplyError
from sounding.interview.events import Action, Decided, Decision
from sounding.interview.minds import ReasonableMind
from sounding.interview.phrasing import question_answered, simplified
from sounding.interview.script import PlainAnswers
from sounding.interview.state import State, by_duration
from sounding.quantities import days_in_fortnight, duration_days


def rule_on(state: State, mind: ReasonableMind, plain: PlainAnswers) -> Decided:
    """The decision on the last answer. A model that cannot be reached raises, and the answer waits for it."""
    topic = state.questions[-1].topic
    if decision := _plain_decision(state, plain):
        return Decided(topic=topic, decision=decision)
    try:
        decision = mind.decide(state)
    except (ModelReplyError, ContextOverflowError) as error:
        decision = Decision(action="more_detail", reason="The model gave no usable decision.")
        return Decided(topic=topic, decision=decision, warning=f"No decision on '{topic}': {error}")
    decision, warning = _with_valid_evidence(state, decision)
    decision = _with_quantities(state, _with_spoken_answer(state, decision, plain), plain)
    return Decided(topic=topic, decision=decision, warning=warning)


def _plain_decision(state: State, plain: PlainAnswers) -> Decision | None:
    """A bare yes or no is read by code, where the wording is the tree's own and so its sense is known."""
    asked, answer = state.questions[-1], state.last_answer
    words = simplified(answer.text)
    quotes = (answer,) if answer.text else ()
    if not words or words in plain.unsure:
        return Decision(action="more_detail", reason="The patient does not say.", quotes=quotes, confidence=1)
    if not asked.own_wording or words not in plain.yes | plain.no:
        return None
    action: Action = "met" if words in plain.yes else "not_met"
    if asked.topic in state.plan.items:
        settles = action == "not_met"
    elif asked.style == "open":
        # "No" answers "What fears, if any?", but not "How long?" or "How have you been sleeping?"
        settles = action == "not_met" and "if any" in question_answered(state)
    else:
        settles = True
    if not settles:
        return Decision(action="more_detail", reason="A yes or no does not answer this question.", quotes=quotes)
    return Decision(action=action, reason=f"A plain {'yes' if action == 'met' else 'no'}.", quotes=quotes, confidence=1)


def _with_valid_evidence(state: State, decision: Decision) -> tuple[Decision, str | None]:
    topic, supports = state.questions[-1].topic, state.transcript.supports
    others = state.plan.criteria.keys() - state.plan.safety_criteria.keys() - {topic}
    remarks = tuple(remark for remark in decision.remarks if remark.criterion in others and supports(remark.quote))
    quotes = tuple(filter(supports, decision.quotes))
    decision = decision.model_copy(update={"remarks": remarks, "quotes": quotes, "days": None})
    if decision.action in ("met", "not_met") and not quotes:
        withheld = decision.model_copy(update={"action": "more_detail", "reason": "The decision cited no evidence."})
        return withheld, f"A decision on '{topic}' was withheld, because it did not cite the patient's words."
    return decision, None


def _with_spoken_answer(state: State, decision: Decision, plain: PlainAnswers) -> Decision:
    """Nothing is settled against an opening yes or no, except that a sign of danger stands."""
    asked = state.questions[-1]
    spoken = _spoken(state, plain)
    danger = asked.topic in state.plan.safety_criteria and decision.action == "met"
    if not spoken or danger or decision.action not in {"met", "not_met"} - {spoken}:
        return decision
    reason = "The answer begins one way and seems to go on the other."
    return decision.model_copy(update={"action": "more_detail", "reason": reason, "confidence": None})


def _spoken(state: State, plain: PlainAnswers) -> Action | None:
    """The yes or no with which an answer to the tree's own closed question opens."""
    asked = state.questions[-1]
    if not asked.own_wording or asked.style == "open" or asked.topic in state.plan.items:
        return None
    opening = simplified(re.split(r"[,.!;:–—]", state.last_answer.text)[0])
    return "met" if opening in plain.yes else "not_met" if opening in plain.no else None


def _with_quantities(state: State, decision: Decision, plain: PlainAnswers) -> Decision:
    """Where a criterion has a threshold and the answer states a number, code compares them."""
    asked, answer = state.questions[-1], state.last_answer
    if not (criterion := state.plan.criteria.get(asked.topic)):
        return decision
    if criterion.min_days and (days := duration_days(answer.text)) is not None:
        update = {"days": days, "quotes": (answer,), "confidence": None}
        counted = by_duration(decision.model_copy(update=update), criterion.min_days)
    elif criterion.min_days_in_fortnight and (days := days_in_fortnight(answer.text)) is not None:
        action = "met" if days >= criterion.min_days_in_fortnight else "not_met"
        reason = f"The patient states about {days:g} days in 14."
        counted = decision.model_copy(update={"action": action, "reason": reason, "quotes": (answer,)})
    else:
        return decision
    # In "No, though I've known her for years" the number is about something else.
    return decision if _spoken(state, plain) not in (None, counted.action) else counted
