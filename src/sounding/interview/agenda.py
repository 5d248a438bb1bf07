"""What the interview does next. Safety comes first, then conflicts, then the trees."""

from dataclasses import dataclass
from itertools import takewhile

from sounding.interview.differential import walks
from sounding.interview.events import Ending, Style
from sounding.interview.plan import ANYTHING_ELSE, FREE, OPENING, SUICIDE, UNSTRUCTURED
from sounding.interview.state import State
from sounding.model import RiskKind
from sounding.risk.response import kinds_to_follow_up

TERSE_WORDS = 5
RAMBLING_WORDS = 45


@dataclass(frozen=True)
class Move:
    """The next topic, and the manner of asking about it."""

    topic: str
    style: Style = "open"


def open_safety_questions(state: State) -> dict[str, RiskKind]:
    """The safety follow-up's unanswered questions, each with the risk that raised it."""
    asked_for = {id_: kind for kind in kinds_to_follow_up(state.alerts) for id_ in state.plan.safety[kind].ask}
    return {id_: kind for id_, kind in asked_for.items() if state.inquiry(id_).holds is None}


def next_move(state: State) -> Move | Ending:
    """The next question, or why there is none."""
    if any(alert.urgent for alert in state.alerts):
        return "risk"
    suicide = state.inquiry(SUICIDE)
    suicide_open = suicide.holds is None and suicide.asks < state.plan.limits.asks
    if suicide_open and "suicide" in kinds_to_follow_up(state.alerts):
        return Move(SUICIDE, "closed" if suicide.asks else "gentle")
    if safety := next(iter(open_safety_questions(state)), None):
        return _move(state, safety)
    if not state.questions and not state.plan.items:
        return Move(OPENING)
    if suicide_open and (suicide.asks or kinds_to_follow_up(state.alerts)):
        return _move(state, SUICIDE)
    ending = _limit_reached(state)
    if not ending and (topic := _next_topic(state, suicide_open)):
        return _move(state, topic)
    if suicide_open:
        return _move(state, SUICIDE)
    invited = any(question.topic == ANYTHING_ELSE for question in state.questions)
    if not (ending or invited or state.plan.items or state.plan.strategy in UNSTRUCTURED):
        return Move(ANYTHING_ELSE)
    return ending or "finished"


def _limit_reached(state: State) -> Ending | None:
    limits = state.plan.limits
    if state.answers >= limits.turns:
        return "turn_limit"
    decided = (d for d in reversed(state.decisions) if d.topic in state.plan.criteria and d.topic != SUICIDE)
    unclear = takewhile(lambda d: d.decision.action not in ("met", "not_met"), decided)
    given_up = {d.topic for d in unclear if state.inquiry(d.topic).asks >= limits.asks}
    return "no_answers" if len(given_up) >= limits.unknown_in_a_row else None


def _next_topic(state: State, suicide_open: bool) -> str | None:
    plan, limits = state.plan, state.plan.limits
    if plan.strategy in UNSTRUCTURED:
        decided = state.proposals and state.proposals[-1].outcomes
        return None if decided or len(state.proposals) > limits.unstructured_turns else FREE
    unsettled = {id_: inquiry for id_, inquiry in state.inquiries.items() if inquiry.holds is None}
    tired = {id_ for id_, inquiry in unsettled.items() if inquiry.asks >= limits.asks}
    spent = {id_ for id_ in tired if unsettled[id_].asks >= limits.asks_when_decisive or id_ == SUICIDE}
    if conflict := next((id_ for id_, i in unsettled.items() if i.conflict and id_ not in tired), None):
        return conflict
    if plan.items:
        return next((id_ for id_ in plan.items if state.inquiry(id_).holds is None and id_ not in tired), None)
    for index, walk in enumerate(walks(state)):
        if question := walk.next_question(tired, spent):
            # Once the main complaint has been heard, suicide comes before the other trees, in case the patient leaves.
            heard = index > 0 and any(state.knowledge.settled.values())
            return SUICIDE if heard and suicide_open and state.answers > 8 else question
    return None


def _move(state: State, topic: str) -> Move:
    if not (criterion := state.plan.criteria.get(topic)):
        return Move(topic)
    inquiry = state.inquiry(topic)
    used = [question.style for question in state.questions if question.topic == topic]
    if topic in state.plan.safety_criteria:
        return Move(topic, "gentle" if used else "closed")
    if inquiry.conflict and not inquiry.asks:
        return Move(topic, "recheck")
    if inquiry.mention and inquiry.mention.holds and criterion.mention and not {"confirm", "recheck"} & set(used):
        return Move(topic, "confirm")
    if not used:
        return Move(topic, "open" if criterion.ask_first == "open" and criterion.open else "closed")
    # Someone who says little is offered a gentler question, and someone who says much a narrower one.
    words = len(state.last_answer.text.split())
    styles: list[Style] = ["closed"]
    if criterion.gentle:
        styles.append("gentle")
    if criterion.open and TERSE_WORDS < words < RAMBLING_WORDS and inquiry.asks == 1:
        styles.insert(1, "open")
    return Move(topic, next((style for style in styles if style not in used), "closed"))
