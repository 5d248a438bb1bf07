"""What the interview does next: a wish to stop, then safety, then the patient's other requests, then the trees."""

from dataclasses import dataclass
from itertools import takewhile

from sounding.interview import safety
from sounding.interview.differential import differential, walks
from sounding.interview.events import Ending, Style
from sounding.interview.plan import (
    ANYTHING_ELSE,
    CONFIRM_STOP,
    CONFIRM_WITHDRAWAL,
    FREE,
    OPENING,
    PAUSED,
    SUICIDE,
    UNSTRUCTURED,
    WHICH_ANSWER,
)
from sounding.interview.state import State
from sounding.model import MessageKind
from sounding.risk.response import kinds_to_follow_up
from sounding.tree import Criterion

TERSE_WORDS = 5
RAMBLING_WORDS = 45

_ANSWERS_ON_THE_COMPLAINT = 8
_REQUESTS: dict[MessageKind, str] = {"pause": PAUSED, "stop": CONFIRM_STOP, "withdraw": CONFIRM_WITHDRAWAL}
# After one of these, an open invitation such as the opening question has not been taken up yet.
_NO_REPLY: tuple[MessageKind, ...] = ("meaning", "question", *_REQUESTS)


@dataclass(frozen=True)
class Move:
    """The next topic, and the manner of asking about it. A checklist asks about the criteria in `listed`."""

    topic: str
    style: Style = "open"
    listed: tuple[str, ...] = ()


def next_move(state: State) -> Move | Ending:
    """The next question, or why there is none."""
    if safety.must_end(state):
        return "risk"
    if state.heard and state.heard.decision.leaves:
        return "consent_withdrawn" if state.consent_withdrawn else "left"
    if topic := safety.pressing_question(state):
        return _move(state, topic)
    ending = _limit_reached(state)
    if not ending and (topic := _request(state) or _next_topic(state)):
        return _move(state, topic)
    if topic := safety.routine_question(state):
        return _move(state, topic)
    follows_trees = not state.plan.items and state.plan.strategy not in UNSTRUCTURED
    if not ending and follows_trees and not _taken_up(state, ANYTHING_ELSE):
        return Move(ANYTHING_ELSE)
    return ending or "finished"


def _request(state: State) -> str | None:
    """The topic that deals with what the patient has just asked for, if any."""
    if not state.heard:
        return None
    decision = state.heard.decision
    unexplained = decision.kind == "correction" and not decision.revision and not decision.remarks
    if unexplained and state.heard.topic != WHICH_ANSWER:
        return WHICH_ANSWER
    return _REQUESTS.get(decision.kind)


def _taken_up(state: State, invitation: str) -> bool:
    kinds = [decided.decision.kind for decided in state.decisions if decided.topic == invitation]
    return len(kinds) > state.plan.limits.detours or any(kind not in _NO_REPLY for kind in kinds)


def _limit_reached(state: State) -> Ending | None:
    plan, limits = state.plan, state.plan.limits
    if state.answers >= limits.turns:
        return "turn_limit"
    latest_first = [d for d in reversed(state.decisions) if d.topic in plan.criteria]
    on_trees = [d for d in latest_first if d.topic not in plan.asked_of_everyone]
    unclear = takewhile(lambda decided: decided.decision.holds is None, on_trees)
    given_up = {decided.topic for decided in unclear if state.inquiry(decided.topic).asks >= limits.asks}
    return "no_answers" if len(given_up) >= limits.unknown_in_a_row else None


def _next_topic(state: State) -> str | None:
    plan = state.plan
    if not plan.items and not _taken_up(state, OPENING):
        return OPENING
    if (routine := safety.routine_question(state)) and _safety_is_due(state):
        return routine
    if plan.strategy in UNSTRUCTURED:
        decided = state.proposals and state.proposals[-1].outcomes
        return None if decided or len(state.proposals) > plan.limits.unstructured_turns else FREE
    tired, spent = _given_up(state)
    for id_, inquiry in state.inquiries.items():
        if inquiry.holds is None and inquiry.conflict and id_ not in tired:
            return id_
    if plan.items:
        return next((id_ for id_ in plan.items if state.inquiry(id_).holds is None and id_ not in tired), None)
    if question := _next_on_trees(state, tired, spent, diagnoses_only=True):
        return question
    # The remaining questions lead only to outcomes that a diagnosis displaces.
    if any(outcome.kind == "diagnosis" for outcome in differential(state)[0]):
        return None
    return _next_on_trees(state, tired, spent, diagnoses_only=False)


def _safety_is_due(state: State) -> bool:
    """The routine safety questions are asked together, and straight after the follow-up on any other risk."""
    begun = any(question.topic == SUICIDE for question in state.questions)
    return begun or bool(kinds_to_follow_up(state.alerts))


def _given_up(state: State) -> tuple[set[str], set[str]]:
    """The unsettled criteria that are asked again only if the path depends on them, and those never asked again."""
    limits, tired, spent = state.plan.limits, set(), set()
    for id_, inquiry in state.inquiries.items():
        if inquiry.holds is not None or not (inquiry.skipped or inquiry.asks >= limits.asks):
            continue
        tired.add(id_)
        if inquiry.skipped or inquiry.asks >= limits.asks_when_decisive or id_ == SUICIDE:
            spent.add(id_)
    return tired, spent


def _next_on_trees(state: State, tired: set[str], spent: set[str], diagnoses_only: bool) -> str | None:
    for index, walk in enumerate(walks(state)):
        if not (question := walk.next_question(tired, spent, diagnoses_only)):
            continue
        # Once the main complaint has been heard, suicide comes before the other trees, in case the patient leaves.
        has_symptoms = any(state.knowledge.settled.values())
        if index > 0 and has_symptoms and state.answers > _ANSWERS_ON_THE_COMPLAINT:
            return safety.routine_question(state) or question
        return question
    return None


def _move(state: State, topic: str) -> Move:
    if not (criterion := state.plan.criteria.get(topic)):
        return Move(topic)
    return _checklist_with(state, topic) or Move(topic, _style(state, topic, criterion))


def _checklist_with(state: State, topic: str) -> Move | None:
    """One question for this criterion and its neighbours, if none of them has come up yet."""
    for checklist in (id_ for tree in state.plan.trees for id_ in tree.checklists):
        listed = tuple(id_ for id_ in state.plan.criteria[checklist].covers if _has_not_come_up(state, id_))
        if topic in listed and len(listed) > 1 and not state.inquiry(checklist).asks:
            return Move(checklist, "closed", listed)
    return None


def _has_not_come_up(state: State, id_: str) -> bool:
    inquiry = state.inquiry(id_)
    return id_ in state.plan.criteria and not (inquiry.decision or inquiry.mentioned or inquiry.skipped)


def _style(state: State, topic: str, criterion: Criterion) -> Style:
    inquiry = state.inquiry(topic)
    used = [question.style for question in state.questions if question.topic == topic]
    if state.heard and state.heard.topic == topic and state.heard.decision.kind not in ("answer", "skip"):
        still_puzzled = state.heard.decision.kind == "meaning" and inquiry.detours > 1
        return "gentle" if still_puzzled and criterion.gentle else used[-1]
    if topic in state.plan.safety_criteria:
        return "gentle" if inquiry.asks else "closed"
    if not inquiry.asks and criterion.ask_first == "open" and criterion.open:
        return "open"
    if not inquiry.asks and inquiry.conflict:
        return "recheck"
    if inquiry.mentioned and not {"confirm", "recheck"} & set(used):
        return "confirm"
    if not inquiry.asks:
        return "closed"

    # Someone who says little is offered a gentler question, and someone who says much a narrower one.
    tried = {"closed" if style in ("confirm", "recheck") else style for style in used}
    styles: list[Style] = ["closed"]
    words = len(state.last_answer.text.split())
    if criterion.open and TERSE_WORDS < words < RAMBLING_WORDS and inquiry.asks == 1:
        styles.append("open")
    if criterion.gentle:
        styles.append("gentle")
    return next((style for style in styles if style not in tried), "closed")
