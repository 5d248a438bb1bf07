"""The Reasonable Mind on the built-in reader."""

import numpy as np

from sounding.interview.events import Action, Decision, Remark
from sounding.interview.phrasing import question_answered
from sounding.interview.shortlist import Shortlist
from sounding.interview.state import State
from sounding.model import Dialogue, Reader, Verdict
from sounding.transcript import Quote

# A wrong verdict costs more than one more question, and a wrong remark costs a needless one.
SETTLES = 0.6
MENTIONS = 0.7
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
        remarks = self._remarks(state)
        criterion = state.plan.criteria.get(state.questions[-1].topic)
        if not criterion:
            return Decision(action="more_detail", reason="There is no criterion to decide.", remarks=remarks)
        question = question_answered(state)
        quotes = self._passages(state, f"{question} {criterion.text}")
        dialogue: Dialogue = (question, " ".join(quote.text for quote in quotes))
        chances = self._reader.criteria([(dialogue, criterion.text)])[0]
        verdict = max(chances, key=lambda label: chances[label])
        action = _ACTIONS[verdict] if chances[verdict] >= SETTLES else "more_detail"
        confidence = chances["unclear"] if action == "more_detail" else chances[verdict]
        return Decision(
            action=action,
            reason=_REASONS[action],
            quotes=quotes,
            confidence=min(round(confidence, 2), 0.99),
            remarks=remarks,
        )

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
