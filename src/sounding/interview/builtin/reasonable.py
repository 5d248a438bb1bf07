"""The Reasonable Mind on the built-in reader."""

import numpy as np

from sounding.interview.events import Action, Decision, Remark
from sounding.interview.phrasing import question_answered
from sounding.interview.shortlist import Shortlist
from sounding.interview.state import State
from sounding.model import Reader, Verdict
from sounding.transcript import Quote
from sounding.tree import Criterion

# A wrong verdict costs more than one more question, and a wrong remark costs a needless one.
SETTLES = 0.7
SETTLES_ON_REREADING = 0.8
# Someone who is indirect a second time believes that they have answered, so a clear leaning is then enough.
LEANS, LEANING_ODDS = 0.4, 6
MENTIONS = 0.8
CONFLICTS = 0.9

_LONG_ANSWER_WORDS = 60
_ACTIONS: dict[Verdict, Action] = {"met": "met", "not_met": "not_met", "unclear": "more_detail"}
_REASONS: dict[Action, str] = {
    "met": "The answer bears the criterion out.",
    "not_met": "The answer speaks against the criterion.",
    "more_detail": "The answer does not settle the criterion.",
}


class ReaderMind:
    def __init__(self, reader: Reader, shortlist: Shortlist) -> None:
        self._reader = reader
        self._shortlist = shortlist

    def decide(self, state: State) -> Decision:
        topic = state.questions[-1].topic
        on_safety = topic in state.plan.safety_criteria
        remarks = () if on_safety else self._remarks(state)
        criterion = state.plan.criteria.get(topic)
        if not criterion:
            return Decision(action="more_detail", reason="There is no criterion to decide.", remarks=remarks)
        question = question_answered(state)
        quotes = self._passages(state, f"{question} {criterion.text}")
        chances = self._read(state, criterion, question, " ".join(quote.text for quote in quotes))
        verdict = _verdict(chances, lenient=state.inquiry(topic).asks > 0 and not on_safety)
        action, confidence = _ACTIONS[verdict], chances[verdict]
        return Decision(
            action=action,
            reason=_REASONS[action],
            quotes=quotes,
            confidence=min(round(confidence, 2), 0.99),
            remarks=remarks,
        )

    def _read(self, state: State, criterion: Criterion, question: str, answer: str) -> dict[Verdict, float]:
        """People often describe where a yes or no was asked for, and so have answered the open question."""
        chances = self._reader.criteria([((question, answer), criterion.text)])[0]
        settled = max(chances["met"], chances["not_met"]) >= SETTLES
        if settled or criterion.open in (None, question) or state.questions[-1].topic in state.plan.safety_criteria:
            return chances
        again = self._reader.criteria([((criterion.open or "", answer), criterion.text)])[0]
        return again if again[_leaning(chances)] >= SETTLES_ON_REREADING else chances

    def _passages(self, state: State, about: str) -> tuple[Quote, ...]:
        """The whole answer or, of a long one, its first sentence and those nearest to the subject."""
        answer = state.last_answer
        sentences = state.transcript.sentences(answer.turn)
        if len(answer.text.split()) <= _LONG_ANSWER_WORDS or len(sentences) <= 3:
            return (answer,)
        vectors = self._reader.embed([about, *(sentence.text for sentence in sentences[1:])])
        nearest = sorted(np.argsort(-(vectors[1:] @ vectors[0]))[:2])
        return (sentences[0], *(sentences[index + 1] for index in nearest))

    def _remarks(self, state: State) -> tuple[Remark, ...]:
        pairs = self._shortlist.pairs(state)
        cases = [(("", sentence.text), state.plan.criteria[id_].text) for id_, sentence in pairs]
        remarks: dict[str, Remark] = {}
        for (id_, sentence), chances in zip(pairs, self._reader.criteria(cases) if cases else (), strict=True):
            holds = chances["met"] > chances["not_met"]
            confidence = max(chances["met"], chances["not_met"])
            settled = state.inquiry(id_).holds
            if settled != holds and confidence >= (MENTIONS if settled is None and holds else CONFLICTS):
                remark = Remark(criterion=id_, holds=holds, quote=sentence, confidence=round(confidence, 2))
                remarks.setdefault(id_, remark)
        return tuple(remarks.values())


def _leaning(chances: dict[Verdict, float]) -> Verdict:
    return "met" if chances["met"] > chances["not_met"] else "not_met"


def _verdict(chances: dict[Verdict, float], lenient: bool) -> Verdict:
    leaning, against = _leaning(chances), min(chances["met"], chances["not_met"])
    leans = chances[leaning] >= max(LEANS, LEANING_ODDS * against)
    return leaning if chances[leaning] >= SETTLES or (lenient and leans) else "unclear"
