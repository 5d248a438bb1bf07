"""Which other criteria an answer may bear on."""

import numpy as np

from sounding.interview.plan import OPENING
from sounding.interview.state import State
from sounding.model import Embedder, Vectors
from sounding.transcript import Quote
from sounding.tree import Criterion

_FEWEST_WORDS = 3
# How many pairs are read, and how alike they must be. The opening complaint is searched harder.
_AT_OPENING = (7, 0.25)
_LATER = (3, 0.42)
_BEHIND_THE_NEAREST = 0.2


class Shortlist:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._vectors: dict[Criterion, Vectors] = {}

    def pairs(self, state: State) -> list[tuple[str, Quote]]:
        """Criteria that the last answer may bring up or contradict, each with its nearest sentence, best first."""
        topic, plan = state.questions[-1].topic, state.plan
        fewest = 1 if topic == OPENING else _FEWEST_WORDS
        sentences = [s for s in state.transcript.sentences(state.last_answer.turn) if len(s.text.split()) >= fewest]
        candidates = [
            id_
            for id_, criterion in plan.criteria.items()
            if id_ != topic and id_ not in plan.safety_criteria
            if criterion.mention or state.inquiry(id_).holds is not None
        ]
        if not sentences or not candidates:
            return []
        spoken = self._embedder.embed([sentence.text for sentence in sentences])
        likeness = np.array([self.likeness(plan.criteria[id_], spoken) for id_ in candidates])
        count, floor = _AT_OPENING if topic == OPENING else _LATER
        if topic in plan.criteria:
            # A sentence that fits the question better is its answer, and no remark on something else.
            likeness[likeness < self.likeness(plan.criteria[topic], spoken)] = 0
        likeness[likeness < likeness.max(axis=0) - _BEHIND_THE_NEAREST] = 0
        best = likeness.max(axis=1)
        ranked = [index for index in np.argsort(-best, kind="stable")[:count] if best[index] >= floor]
        return [(candidates[index], sentences[likeness[index].argmax()]) for index in ranked]

    def likeness(self, criterion: Criterion, spoken: Vectors) -> Vectors:
        """How near each of the spoken texts is to any wording of the criterion."""
        nearest: Vectors = (self.vectors(criterion) @ spoken.T).max(axis=0)
        return nearest

    def vectors(self, criterion: Criterion) -> Vectors:
        if criterion not in self._vectors:
            wordings = [criterion.text.removeprefix("The patient"), criterion.closed, *criterion.cues]
            self._vectors[criterion] = self._embedder.embed(wordings)
        return self._vectors[criterion]
