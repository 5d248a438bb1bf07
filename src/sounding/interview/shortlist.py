"""Match the patient's sentences with criteria by meaning, so that the slow reader sees only likely pairs."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sounding.interview.plan import OPENING
from sounding.interview.state import State
from sounding.model import Embedder, Vectors
from sounding.transcript import Quote
from sounding.tree import Criterion

FEWEST_WORDS = 3

# How many pairs are read, and how alike they must be. The opening complaint is searched harder.
_AT_OPENING = (6, 0.25)
_LATER = (2, 0.42)
# People describe some symptoms, such as hypomania, without recognising them. Those are read from this similarity.
_EASILY_MISSED = 0.35
_REMEMBERED_TEXTS = 4096
# People who type quickly put several complaints in one sentence.
_CLAUSE_BREAK = re.compile(r"[,;:] (?:and |but )?| (?:and|but|so|because) ")
_SHORTEST_CLAUSE_WORDS = 2


class Matcher:
    def __init__(self, embedder: Embedder) -> None:
        self._embed = lru_cache(_REMEMBERED_TEXTS)(embedder.embed)

    def likeness(self, wordings: Sequence[str], sentences: Sequence[str]) -> Vectors:
        """For each sentence, the cosine between its nearest clause and the nearest wording."""
        clauses: list[str] = []
        starts = []
        for sentence in sentences:
            starts.append(len(clauses))
            clauses += _clauses(sentence)
        by_clause = (self._vectors(wordings) @ self._vectors(clauses).T).max(axis=0)
        return np.maximum.reduceat(by_clause, np.array(starts, np.intp))

    def likeness_to(self, criterion: Criterion, sentences: Sequence[str]) -> Vectors:
        return self.likeness(_wordings(criterion), sentences)

    def nearest_words(self, criterion: Criterion, sentence: str) -> tuple[str, float]:
        """The clause of a sentence that is nearest to a criterion, and its likeness."""
        clauses = _clauses(sentence)
        likeness = (self._vectors(_wordings(criterion)) @ self._vectors(clauses).T).max(axis=0)
        return clauses[likeness.argmax()], float(likeness.max())

    def pairs(self, state: State) -> list[tuple[str, Quote]]:
        """Criteria that the last message may bring up or contradict, each with its nearest sentence, best first."""
        asked, plan = state.questions[-1], state.plan
        fewest = 1 if asked.topic == OPENING else FEWEST_WORDS
        sentences = [s for s in state.transcript.sentences(state.last_answer.turn) if len(s.text.split()) >= fewest]
        candidates = [id_ for id_ in plan.criteria if _is_listened_for(state, id_)]
        if not sentences or not candidates:
            return []
        texts = [sentence.text for sentence in sentences]
        likeness = np.array([self.likeness_to(plan.criteria[id_], texts) for id_ in candidates])
        nearest = {id_: sentences[row.argmax()] for id_, row in zip(candidates, likeness, strict=True)}
        easily_missed = [
            id_
            for id_, row in zip(candidates, likeness, strict=True)
            if plan.criteria[id_].keeps_open and row.max() >= _EASILY_MISSED
        ]
        if asked.topic in plan.criteria:
            # A sentence that fits the question better is its answer, and not a remark on something else.
            likeness[likeness < self.likeness_to(plan.criteria[asked.topic], texts)] = 0

        count, floor = _AT_OPENING if asked.topic == OPENING else _LATER
        best = likeness.max(axis=1)
        ranked = [index for index in np.argsort(-best, kind="stable")[:count] if best[index] >= floor]
        pairs = {candidates[index]: sentences[likeness[index].argmax()] for index in ranked}
        for id_ in easily_missed:
            pairs.setdefault(id_, nearest[id_])
        return list(pairs.items())

    def _vectors(self, texts: Sequence[str]) -> Vectors:
        return self._embed(tuple(texts))


def _wordings(criterion: Criterion) -> list[str]:
    return [criterion.text.removeprefix("The patient"), criterion.closed, *criterion.cues]


def _is_listened_for(state: State, id_: str) -> bool:
    asked, criterion, inquiry = state.questions[-1], state.plan.criteria[id_], state.inquiry(id_)
    if id_ == asked.topic or id_ in asked.listed or id_ in state.plan.safety_criteria or criterion.covers:
        return False
    return inquiry.holds is not None or bool(criterion.mention and not inquiry.mentioned)


@lru_cache(_REMEMBERED_TEXTS)
def _clauses(sentence: str) -> tuple[str, ...]:
    """The sentence, and each of its clauses that is long enough to mean something alone."""
    parts = [part for part in _CLAUSE_BREAK.split(sentence) if len(part.split()) >= _SHORTEST_CLAUSE_WORDS]
    return tuple(dict.fromkeys([sentence, *parts]))
