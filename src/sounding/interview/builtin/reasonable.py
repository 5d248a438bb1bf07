"""The Reasonable Mind on the built-in reader."""

import numpy as np

from sounding.interview.builtin.revising import Reviser, previous_topic
from sounding.interview.events import CLEAR_REMARK, Action, Decision, Remark
from sounding.interview.listening import intent_of
from sounding.interview.plan import WHICH_ANSWER
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import MessageKind, Reader, Verdict
from sounding.transcript import Quote
from sounding.tree import Criterion

# A wrong verdict costs more than one more question, and a wrong remark costs a needless one.
SETTLES = 0.7
SETTLES_ON_REREADING = 0.8
# Someone who is indirect a second time believes that they have answered, so a clear leaning is then enough.
LEANS, LEANING_ODDS = 0.4, 6
CONFLICTS = 0.9
# A very indirect answer can look like a change of subject. It counts as the answer if it settles this clearly.
ANSWERS_AFTER_ALL = 0.9
# An entry of a checklist that may have been picked gets a question of its own.
MAY_BE_PICKED = 0.3

_LONG_ANSWER_WORDS = 60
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
        kind = "correction" if topic == WHICH_ANSWER else intent_of(state, self._reader).kind
        if kind in ("correction", "more") and (decision := self._about_an_earlier_answer(state, kind)):
            return decision
        remarks = self._remarks(state)
        if not (criterion := state.plan.criteria.get(topic)):
            return Decision(action="more_detail", reason="There is no criterion to decide.", remarks=remarks)

        decision = self._answer(state, criterion)
        answers_after_all = decision.holds is not None and (decision.confidence or 0) >= ANSWERS_AFTER_ALL
        if kind == "volunteered" and not answers_after_all:
            reason = "The patient spoke of something else."
            return Decision(action="more_detail", reason=reason, quotes=decision.quotes, kind=kind, remarks=remarks)
        if decision.holds is not False:
            remarks += self._picked(state)
        return decision.model_copy(update={"remarks": remarks})

    def _about_an_earlier_answer(self, state: State, kind: MessageKind) -> Decision | None:
        """None if the earlier answer was to this same question, so that the message simply answers it."""
        topic = state.questions[-1].topic
        if kind == "more" and previous_topic(state) == topic:
            return None
        revision = self._reviser.added_to(state) if kind == "more" else self._reviser.corrected(state)
        if revision and revision.criterion == topic:
            return None
        return Decision(
            action="more_detail",
            reason="The patient went back to an earlier answer.",
            quotes=(state.last_answer,),
            remarks=self._remarks(state) if kind == "more" or not revision else (),
            kind=kind,
            revision=revision,
        )

    def _answer(self, state: State, criterion: Criterion) -> Decision:
        asked = state.questions[-1]
        quotes = self._passages(state, f"{asked.question} {criterion.text}")
        chances = self._read(state, criterion, " ".join(quote.text for quote in quotes))
        lenient = state.inquiry(asked.topic).asks > 0 and asked.topic not in state.plan.safety_criteria
        verdict = _verdict(chances, lenient)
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

    def _picked(self, state: State) -> tuple[Remark, ...]:
        """The entries of a checklist that the answer may have picked."""
        asked, answer = state.questions[-1], state.last_answer
        cases = [((asked.question, answer.text), state.plan.criteria[id_].text) for id_ in asked.listed]
        readings = self._reader.criteria(cases) if cases else []
        return tuple(
            Remark(criterion=id_, holds=True, quote=answer, confidence=round(chances["met"], 2))
            for id_, chances in zip(asked.listed, readings, strict=True)
            if chances["met"] >= MAY_BE_PICKED
        )

    def _remarks(self, state: State) -> tuple[Remark, ...]:
        """What the message says of other criteria. An answer about safety is read for nothing else."""
        if state.questions[-1].topic in state.plan.safety_criteria:
            return ()
        pairs = self._matcher.pairs(state)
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


def _leaning(chances: dict[Verdict, float]) -> Verdict:
    return "met" if chances["met"] > chances["not_met"] else "not_met"


def _verdict(chances: dict[Verdict, float], lenient: bool) -> Verdict:
    leaning, against = _leaning(chances), min(chances["met"], chances["not_met"])
    leans = chances[leaning] >= max(LEANS, LEANING_ODDS * against)
    return leaning if chances[leaning] >= SETTLES or (lenient and leans) else "unclear"
