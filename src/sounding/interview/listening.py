"""What the patient is doing with a message: answering, correcting, asking, skipping, pausing or stopping."""

from dataclasses import dataclass

from sounding.interview.concerns import concerns_in, without_concerns
from sounding.interview.cues import (
    clearly_wishes,
    has_the_form_of,
    has_words_of_leaving,
    only_interrupts_to_ask,
    opens_with_a_bare_answer,
    yes_or_no,
)
from sounding.interview.lengths import speaks_of_time
from sounding.interview.plan import ANYTHING_ELSE, CONFIRM_STOP, CONFIRM_WITHDRAWAL, OPENING
from sounding.interview.state import State
from sounding.model import MessageKind, Reader

GOING_BACK: tuple[MessageKind, ...] = ("correction", "more")
_WISHES: tuple[MessageKind, ...] = ("pause", "stop", "withdraw")
_INVITATIONS = (OPENING, ANYTHING_ELSE)

_LIKELY = 0.5
# Stopping cannot always be undone. Between these two probabilities, the patient is asked whether they meant it.
_MAY_BE_LEAVING, _IS_LEAVING = 0.4, 0.8
# Nine messages in ten are answers. One that could be an answer when read alone needs more evidence to be anything else.
_COULD_BE_AN_ANSWER = 0.3
# From this chance a request is believed even without its usual words.
_CERTAIN = 0.97


@dataclass(frozen=True)
class Intent:
    """`leaves` is true if the patient is certainly stopping or withdrawing.

    `suspected` is what an answer may be instead, given the exchange before it, and `suspicion` is the chance of that.
    """

    kind: MessageKind
    leaves: bool = False
    suspected: MessageKind | None = None
    suspicion: float = 0


def intent_of(state: State, reader: Reader) -> Intent:
    """The kind of the last message: the reader's view, unless the words or the question speak against it."""
    intent = _as_read(state, reader)
    topic, message = state.questions[-1].topic, state.last_answer.text
    if intent.kind in _WISHES and not clearly_wishes(intent.kind, without_concerns(message)):
        if topic in _INVITATIONS:
            return Intent("answer")
        if concerns_in(message):
            return Intent("volunteered")
    if intent.kind == "question" and _is_ordinary_question(state) and opens_with_a_bare_answer(message):
        return Intent("answer")
    if topic in state.plan.safety_criteria:
        return intent

    going_back = intent.suspected or intent.kind
    if going_back in GOING_BACK and topic in (OPENING, CONFIRM_STOP, CONFIRM_WITHDRAWAL):
        return Intent("answer")
    if going_back == "more" and topic == ANYTHING_ELSE:
        return Intent("answer")
    if going_back == "correction" and not has_the_form_of("correction", message):
        # So faint a suspicion is acted on only if the message plainly reverses an earlier answer.
        return Intent("answer", suspected="correction", suspicion=_LIKELY)
    return intent


def _as_read(state: State, reader: Reader) -> Intent:
    """What the reader takes the last message for.

    The exchange before it shows a correction or an afterthought, but also makes the reader see them in plain answers.
    So a message that does not look like an answer is read a second time, with only its own question.
    """
    last = state.last_answer.turn
    exchange = _exchange(state, last)
    before = _exchange(state, last - 2) if len(state.questions) > 1 else ()
    in_context = reader.messages([(*before, *exchange)])[0]
    if in_context.get("answer", 0) > _LIKELY and _leaving(in_context) < _MAY_BE_LEAVING:
        return Intent("answer")

    alone = reader.messages([exchange])[0]
    pooled = {kind: (in_context.get(kind, 0) + alone.get(kind, 0)) / 2 for kind in (*in_context, *alone)}
    if _leaving(pooled) >= _MAY_BE_LEAVING:
        withdraws = pooled.get("withdraw", 0) > pooled.get("stop", 0)
        is_certain = _leaving(pooled) >= _IS_LEAVING and has_words_of_leaving(state.last_answer.text)
        return Intent("withdraw" if withdraws else "stop", leaves=is_certain)

    kind = max(pooled, key=lambda kind: pooled[kind])
    if pooled[kind] < _CERTAIN and _is_ordinary_question(state) and not has_the_form_of(kind, state.last_answer.text):
        return _answer_unless(("correction",), in_context)
    if kind == "pause" and only_interrupts_to_ask(state.last_answer.text):
        return Intent("question")
    if kind in ("answer", "more", "volunteered") and _must_be_the_answer(state):
        return _answer_unless(("correction",), in_context)
    if kind not in ("answer", *GOING_BACK) or alone.get("answer", 0) < _COULD_BE_AN_ANSWER:
        return Intent(kind)
    return _answer_unless(GOING_BACK, in_context)


def _answer_unless(kinds: tuple[MessageKind, ...], chances: dict[MessageKind, float]) -> Intent:
    suspected = max(kinds, key=lambda kind: chances.get(kind, 0))
    suspicion = chances.get(suspected, 0)
    return Intent("answer", suspected=suspected, suspicion=suspicion) if suspicion > _LIKELY else Intent("answer")


def _is_ordinary_question(state: State) -> bool:
    """A request that is mistaken for a dodge of a safety question could end the interview, so none is overruled."""
    topic = state.questions[-1].topic
    return topic in state.plan.criteria and topic not in state.plan.safety_criteria


def _must_be_the_answer(state: State) -> bool:
    """Whether the message has the form that the question asks for, or the question has already been put twice."""
    if not _is_ordinary_question(state):
        return False
    asked, message = state.questions[-1], state.last_answer.text
    if state.plan.criteria[asked.topic].min_days and speaks_of_time(message):
        return True
    if asked.style != "open" and yes_or_no(message) is not None:
        return True
    before = state.decisions[-1] if state.decisions else None
    return bool(before and before.topic == asked.topic and before.decision.kind in ("more", "volunteered"))


def _leaving(chances: dict[MessageKind, float]) -> float:
    return chances.get("stop", 0) + chances.get("withdraw", 0)


def _exchange(state: State, turn: int) -> tuple[str, str]:
    return state.question_for(turn).question, state.turns[turn].text
