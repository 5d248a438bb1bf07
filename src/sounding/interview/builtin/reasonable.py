"""The Reasonable Mind on the built-in reader."""

import re

import numpy as np

from sounding.interview.builtin.picking import picked
from sounding.interview.builtin.revising import Reviser, follows_a_bare_answer, previous_topic
from sounding.interview.cues import insists, plainly_agrees, yes_or_no
from sounding.interview.events import CLEAR_REMARK, Action, Decision, Remark
from sounding.interview.listening import GOING_BACK, Intent, intent_of
from sounding.interview.plan import WHICH_ANSWER
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import MessageKind, Reader, Verdict
from sounding.transcript import Quote
from sounding.tree import Criterion

# The least confidence to act on. Asking again is better than a wrong verdict, and a false conflict wastes a question.
SETTLES = 0.7
SETTLES_ON_REREADING = 0.8
# Someone who is indirect a second time believes that they have answered, so a clear leaning is then enough.
LEANS, LEANING_ODDS = 0.4, 6
CONFLICTS = 0.9
# A very indirect answer can look like a change of subject. It counts as the answer if it settles this clearly.
ANSWERS_AFTER_ALL = 0.9
# How sure the reader must be, in context, before a possible answer is taken to be about an earlier question.
STRONG_SUSPICION, CERTAIN_CORRECTION = 0.9, 0.99

_LONG_ANSWER_WORDS = 60
_AFTERTHOUGHT = re.compile(r"[.!;]+\s+|,\s+(?=(?:oh|but|also|and|actually|sorry|wait|btw)\b)", re.IGNORECASE)
_ACTIONS: dict[Verdict, Action] = {"met": "met", "not_met": "not_met", "unclear": "more_detail"}
_REASONS: dict[Verdict, str] = {
    "met": "The answer supports the criterion.",
    "not_met": "The answer speaks against the criterion.",
    "unclear": "The answer does not settle the criterion.",
}


class ReaderMind:
    def __init__(self, reader: Reader, matcher: Matcher) -> None:
        self._reader = reader
        self._matcher = matcher
        self._reviser = Reviser(reader, matcher)

    def decide(self, state: State) -> Decision:
        topic = state.questions[-1].topic
        intent = Intent("correction") if topic == WHICH_ANSWER else intent_of(state, self._reader)
        decision = self._answer(state)
        goes_back = intent.kind in GOING_BACK and not self._answers_indirectly(state, intent, decision)
        if goes_back and (earlier := self._about_an_earlier_answer(state, intent.kind)):
            return earlier

        suspected = intent.suspected if self._goes_back_after_all(state, intent, decision) else None
        if suspected and (earlier := self._about_an_earlier_answer(state, suspected)):
            return earlier

        remarks = self._remarks(state, decision)
        if intent.kind == "volunteered" and topic in state.plan.criteria and not _is_clear(decision):
            update = {"action": "more_detail", "reason": "The patient spoke of something else.", "kind": intent.kind}
            return decision.model_copy(update={**update, "confidence": None, "remarks": remarks})
        if decision.holds is not False:
            picks = picked(state, self._reader, self._matcher)
            remarks += picks
            if any(pick.is_clear for pick in picks):
                decision = decision.model_copy(update={"action": "met", "reason": _REASONS["met"]})
        return decision.model_copy(update={"remarks": remarks, "revision": self._reviser.retraction(state)})

    def _answers_indirectly(self, state: State, intent: Intent, as_answer: Decision) -> bool:
        """A story that answers the question often looks like more of the story before it."""
        if intent.kind != "more" or state.questions[-1].topic in state.plan.safety_criteria:
            return False
        return as_answer.holds is not None and not follows_a_bare_answer(state)

    def _goes_back_after_all(self, state: State, intent: Intent, as_answer: Decision) -> bool:
        """Whether a message that could be an answer is about an earlier one. What it says must bear that out."""
        topic = state.questions[-1].topic
        # Someone who is asked again at once is answering.
        asked_again = bool(state.decisions) and state.decisions[-1].topic == topic
        if not intent.suspected or asked_again:
            return False
        if intent.suspected == "correction" and self._reviser.reverses_an_answer(state):
            return True
        if intent.suspicion < STRONG_SUSPICION or topic not in state.plan.criteria:
            return False
        if intent.suspected == "correction":
            return as_answer.holds is None or intent.suspicion >= CERTAIN_CORRECTION
        return self._reviser.continues_the_last_answer(state, answers_this=as_answer.holds is not None)

    def _about_an_earlier_answer(self, state: State, kind: MessageKind) -> Decision | None:
        """None if the earlier answer was to this same question, so that the message simply answers it."""
        topic = state.questions[-1].topic
        if kind == "more" and previous_topic(state) == topic:
            return None
        revision = self._reviser.added_to(state) if kind == "more" else self._reviser.corrected(state)
        if revision and revision.criterion == topic:
            return None
        if kind == "correction" and revision and (answer := self._answer_beside_a_correction(state)):
            return answer.model_copy(update={"revision": revision})
        decision = Decision(
            action="more_detail",
            reason="The patient went back to an earlier answer.",
            quotes=(state.last_answer,),
            kind=kind,
            revision=revision,
        )
        if kind == "correction" and revision:
            return decision
        return decision.model_copy(update={"remarks": self._remarks(state, decision)})

    def _answer_beside_a_correction(self, state: State) -> Decision | None:
        """In "No, just the job. Oh, and I meant seven weeks", the first part answers. Safety is always asked again."""
        asked, message = state.questions[-1], state.last_answer
        criterion = state.plan.criteria.get(asked.topic)
        first, *rest = _AFTERTHOUGHT.split(message.text, maxsplit=1)
        if not criterion or asked.topic in state.plan.safety_criteria or not rest:
            return None
        # In "No wait. That was wrong" the first part belongs to the correction.
        if self._reader.messages([(asked.question, first)])[0].get("answer", 0) < ANSWERS_AFTER_ALL:
            return None
        if not self._reviser.names_its_subject(state, rest[0]):
            return None
        quote = message.model_copy(update={"text": first, "end": message.start + len(first)})
        decision = self._judged(state, criterion, (quote,))
        return decision if _is_clear(decision) and not (asked.listed and decision.holds) else None

    def _answer(self, state: State) -> Decision:
        asked = state.questions[-1]
        if not (criterion := state.plan.criteria.get(asked.topic)):
            return Decision(action="more_detail", reason="There is no criterion to decide.")
        return self._judged(state, criterion, self._passages(state, f"{asked.question} {criterion.text}"))

    def _judged(self, state: State, criterion: Criterion, quotes: tuple[Quote, ...]) -> Decision:
        asked, answer = state.questions[-1], " ".join(quote.text for quote in quotes)
        chances = self._read(state, criterion, answer)
        is_about_safety = asked.topic in state.plan.safety_criteria
        is_repeating = state.inquiry(asked.topic).asks > 0 or insists(answer)
        verdict = _verdict(chances, lenient=is_repeating and not is_about_safety)
        takes_yes_or_no = asked.own_wording and asked.style != "open" and not is_about_safety
        if verdict == "unclear" and takes_yes_or_no and (said_yes := yes_or_no(answer)) is not None:
            verdict = "met" if said_yes else "not_met"
        has_threshold = criterion.min_days or criterion.min_days_in_fortnight
        if takes_yes_or_no and not has_threshold and plainly_agrees(answer):
            verdict = "met"
        # A confidence of 1 is kept for what code has read.
        confidence = min(round(chances[verdict], 2), 0.99)
        return Decision(action=_ACTIONS[verdict], reason=_REASONS[verdict], quotes=quotes, confidence=confidence)

    def _read(self, state: State, criterion: Criterion, answer: str) -> dict[Verdict, float]:
        """People often describe where a yes or no was asked for, and so have answered the open question."""
        asked = state.questions[-1]
        chances = self._reader.criteria([((asked.question, answer), criterion.text)])[0]
        settled = max(chances["met"], chances["not_met"]) >= SETTLES
        if settled or not criterion.open or asked.style == "open" or asked.topic in state.plan.safety_criteria:
            return chances
        again = self._reader.criteria([((criterion.open, answer), criterion.text)])[0]
        return again if again[_leaning(chances)] >= SETTLES_ON_REREADING else chances

    def _passages(self, state: State, about: str) -> tuple[Quote, ...]:
        """The whole answer or, of a long one, its first sentence and those nearest to the subject."""
        answer = state.last_answer
        sentences = state.transcript.sentences(answer.turn)
        if len(answer.text.split()) <= _LONG_ANSWER_WORDS or len(sentences) <= 3:
            return (answer,)
        first, *rest = sentences
        likeness = self._matcher.likeness([about], [sentence.text for sentence in rest])
        nearest = sorted(np.argsort(-likeness)[:2])
        return (first, *(rest[index] for index in nearest))

    def _remarks(self, state: State, decision: Decision) -> tuple[Remark, ...]:
        """What the message says of other criteria. An answer about safety is read for nothing else."""
        topic, criteria = state.questions[-1].topic, state.plan.criteria
        if topic in state.plan.safety_criteria:
            return ()
        pairs = self._matcher.pairs(state)
        if decision.holds and not criteria[topic].about_now:
            # Sleep during a high spell, or before a period, says nothing of sleep now.
            pairs = [(id_, said) for id_, said in pairs if criteria[id_].always_ask or not criteria[id_].about_now]
        cases = [(("", sentence.text), state.plan.criteria[id_].text) for id_, sentence in pairs]
        readings = self._reader.criteria(cases) if cases else []
        remarks = []
        for (id_, sentence), chances in zip(pairs, readings, strict=True):
            holds = chances["met"] > chances["not_met"]
            confidence = max(chances["met"], chances["not_met"])
            settled = state.inquiry(id_).holds
            needed = CLEAR_REMARK if settled is None and holds else CONFLICTS
            if settled != holds and confidence >= needed:
                remarks.append(Remark(criterion=id_, holds=holds, quote=sentence, confidence=round(confidence, 2)))
        return tuple(remarks)


def _is_clear(decision: Decision) -> bool:
    return decision.holds is not None and (decision.confidence or 0) >= ANSWERS_AFTER_ALL


def _leaning(chances: dict[Verdict, float]) -> Verdict:
    return "met" if chances["met"] > chances["not_met"] else "not_met"


def _verdict(chances: dict[Verdict, float], lenient: bool) -> Verdict:
    leaning, against = _leaning(chances), min(chances["met"], chances["not_met"])
    leans = chances[leaning] >= max(LEANS, LEANING_ODDS * against)
    return leaning if chances[leaning] >= SETTLES or (lenient and leans) else "unclear"
