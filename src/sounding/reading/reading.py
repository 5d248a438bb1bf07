"""A transcript in passages, with what the finder saw in each sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from sounding.model import Excerpt, Heading, Reader, SpokenLine, Vectors, Voice
from sounding.reading.options import may_pick_option
from sounding.reading.signs import heading_sign
from sounding.transcript import ANSWERING_ROLES, Passage, Quote, Role, Transcript, sentence_spans

PASSAGE_WORDS = 50

VOICES: dict[Role, Voice] = {
    "interviewer": "clinician",
    "patient": "patient",
    "other": "relative",
    "unknown": "patient",
}
_QUESTION_SENTENCES = 3
_QUOTED_WHOLE_WORDS = 30
# A sentence is quoted if its log odds are this close to those of the passage's strongest sentence.
_QUOTED_WITHIN = 2.5


@lru_cache(maxsize=4)
def read(transcript: Transcript, reader: Reader) -> "Reading":
    """The one reading of a transcript.

    The reader remembers its recent work, so reading a transcript again after it has grown costs only the new turns.
    """
    return Reading(transcript, reader)


class Reading:
    """`passages` holds all speech but the interviewer's. A passage's place is its index there."""

    def __init__(self, transcript: Transcript, reader: Reader) -> None:
        self.transcript = transcript
        self.reader = reader
        self.passages = transcript.passages(PASSAGE_WORDS, ANSWERING_ROLES)
        self._sentences = [
            sentence
            for number, turn in enumerate(transcript.turns)
            for sentence in transcript.sentences(number)
            if sentence.end > turn.question_start
        ]
        rows = {(sentence.turn, sentence.start): row for row, sentence in enumerate(self._sentences)}
        self._first_rows = [rows[passage.quote.turn, passage.quote.start] for passage in self.passages]
        self._by_passage: dict[str, Vectors] = {}

    def is_scored(self, place: int) -> bool:
        """Whether a scale's score may rest on the passage."""
        turn = self.transcript.turns[self.passages[place].quote.turn]
        return turn.role == "patient" and not turn.unscored

    @cached_property
    def scored_places(self) -> list[int]:
        return [place for place in range(len(self.passages)) if self.is_scored(place)]

    @cached_property
    def pointing_places(self) -> list[int]:
        """The scored passages that may be no more than the number or the place of a questionnaire's option."""
        return [place for place in self.scored_places if may_pick_option(self.passages[place].quote.text)]

    def sign(self, name: str) -> Vectors:
        """The log odds of a sign in each passage."""
        if name not in self._by_passage:
            rows, starts = self._passage_rows
            self._by_passage[name] = np.logaddexp.reduceat(self._signs[name][rows], starts)
        return self._by_passage[name]

    def odds_of(self, heading: Heading, quote: Quote) -> float:
        """The log odds that some words belong under a heading: the best of their sentences and the one before."""
        first = bisect_right(self._sentences, (quote.turn, quote.start), key=lambda each: (each.turn, each.end))
        end = bisect_left(self._sentences, (quote.turn, quote.end), key=lambda each: (each.turn, each.start))
        # The finder learned from whole lines, and gives most of a line's odds to its first sentence.
        rows = [row for row in range(max(first - 1, 0), end) if self._sentences[row].turn == quote.turn]
        return float(self._signs[heading_sign(heading)][rows].max(initial=-np.inf))

    def quote(self, place: int, signs: Sequence[str]) -> Quote:
        """A short passage whole or, of a long one, the run of sentences that carries the signs."""
        passage = self.passages[place]
        if not signs or len(passage.quote.text.split()) <= _QUOTED_WHOLE_WORDS:
            return passage.quote
        carrying: list[int] = []
        for name in signs:
            log_odds = self._signs[name][self._rows(place)]
            carrying += np.flatnonzero(log_odds >= log_odds.max() - _QUOTED_WITHIN).tolist()
        return passage.part(min(carrying), max(carrying)).quote

    def excerpt(self, place: int, context: int) -> Excerpt:
        """A passage as the verifier reads it, after so many passages of context."""
        places = range(max(0, place - context), place + 1)
        return Excerpt.last_of([(self.question(each), self._line(self.passages[each].quote)) for each in places])

    def question(self, place: int) -> str:
        """The question just before a passage. The later passages of a long answer have none."""
        passage = self.passages[place]
        continues_turn = place > 0 and self.passages[place - 1].quote.turn == passage.quote.turn
        return "" if continues_turn else passage.question

    def closeness(self, cues: Sequence[str]) -> Vectors:
        """For each passage, the cosine between any of the cues and its nearest sentence or question."""
        vectors, starts = self._vectors
        return np.maximum.reduceat((vectors @ self.reader.embed(cues).T).max(1), starts)

    @cached_property
    def _signs(self) -> dict[str, Vectors]:
        return self.reader.signs([self._line(sentence) for sentence in self._sentences])

    @cached_property
    def _passage_rows(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows of every passage's sentences in one list, and where in it each passage starts."""
        rows: list[int] = []
        starts = []
        for first, passage in zip(self._first_rows, self.passages, strict=True):
            starts.append(len(rows))
            rows += range(first, first + len(passage.sentences))
        return np.array(rows, np.intp), np.array(starts, np.intp)

    @cached_property
    def _vectors(self) -> tuple[Vectors, list[int]]:
        texts: list[str] = []
        starts = []
        for passage in self.passages:
            starts.append(len(texts))
            texts += _with_question(passage)
        return self.reader.embed(texts), starts

    def _rows(self, place: int) -> slice:
        first = self._first_rows[place]
        return slice(first, first + len(self.passages[place].sentences))

    def _line(self, quote: Quote) -> SpokenLine:
        return SpokenLine(VOICES[self.transcript.turns[quote.turn].role], quote.text)


def _with_question(passage: Passage) -> list[str]:
    asked = [passage.question[start:end] for start, end in sentence_spans(passage.question)]
    return [*asked[-_QUESTION_SENTENCES:], *(sentence.text for sentence in passage.sentences)]
