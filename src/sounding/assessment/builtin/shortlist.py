"""Find the passages that may bear on an item, so that the slow model reads only those."""

from collections.abc import Sequence

import numpy as np

from sounding.model import Embedder, Vectors
from sounding.scale import Item
from sounding.transcript import Passage, Transcript, sentence_spans

_PASSAGE_WORDS = 70
_QUESTION_SENTENCES = 3
_FEWEST, _MOST, _PASSAGES_PER_EXTRA = 4, 12, 30
_RELATED_FROM = 0.25


class Shortlist:
    """A transcript's passages, each embedded sentence by sentence along with its question."""

    def __init__(self, transcript: Transcript, embedder: Embedder) -> None:
        self._embedder = embedder
        spoken = transcript.passages(_PASSAGE_WORDS)
        scored = [passage for passage in spoken if not transcript.turns[passage.quote.turn].unscored]
        self.passages = scored or spoken
        pieces = [_pieces(passage) for passage in self.passages]
        self._vectors = embedder.embed([text for texts in pieces for text in texts])
        self._starts = np.cumsum([0, *map(len, pieces[:-1])])

    def closeness(self, cues: Sequence[str]) -> Vectors:
        """For each passage, the cosine of its sentence that is nearest to any cue."""
        return np.maximum.reduceat((self._vectors @ self._embedder.embed(cues).T).max(1), self._starts)

    def for_item(self, item: Item) -> dict[int, float]:
        """The closeness of the likeliest passages, by their place in `passages`."""
        closeness = self.closeness([item.text, *item.cues])
        count = min(_FEWEST + len(closeness) // _PASSAGES_PER_EXTRA, _MOST)
        # The very nearest is always read: an indirect answer may share no word with the item.
        nearest = np.argsort(-closeness, kind="stable")[:count].tolist()
        return {i: float(closeness[i]) for i in nearest if closeness[i] >= _RELATED_FROM or i == nearest[0]}


def _pieces(passage: Passage) -> list[str]:
    asked = [passage.question[start:end] for start, end in sentence_spans(passage.question)]
    return [*asked[-_QUESTION_SENTENCES:], *(sentence.text for sentence in passage.sentences)]
