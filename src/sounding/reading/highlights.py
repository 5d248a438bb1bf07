"""The stretches of a transcript that a note needs, each with its topic, as the highlighter marked them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from sounding.model import Reader, SpokenLine, Vectors, Voice
from sounding.reading.reading import VOICES
from sounding.topics import TOPICS, Topic
from sounding.transcript import Quote, Transcript

# Only the clinician examines, concludes and plans.
CLINICIANS_TOPICS: tuple[Topic, ...] = ("mse", "rating", "assessment", "plan", "safety")
_FAINTEST = 0.04
# A highlight fades at its edges. It ends where it is this much weaker than at its strongest.
_EDGE = 0.45
_OPENS_FROM = 0.5


@dataclass(frozen=True)
class Highlight:
    """The probabilities are that the note needs it, that the note must not lack it, and that each topic is right."""

    quote: Quote
    voice: Voice
    needed: float
    key: float
    topics: tuple[tuple[Topic, float], ...]


class DrugMark(NamedTuple):
    """The probability that some words name a medicine, and that of each of its uses."""

    chance: float
    uses: Vectors


@lru_cache(maxsize=4)
def marked(transcript: Transcript, reader: Reader) -> "Marking":
    return Marking(transcript, reader)


class Marking:
    """A word's place is its index among all the words of the transcript."""

    def __init__(self, transcript: Transcript, reader: Reader) -> None:
        self._transcript = transcript
        self._marks = reader.marks([SpokenLine(VOICES[turn.role], turn.text) for turn in transcript.turns])
        self._words = [
            (number, *word.span())
            for number, turn in enumerate(transcript.turns)
            for word in re.finditer(r"\S+", turn.text)
        ]
        self._strength = self._smoothed(self._marks.highlighted)
        self.highlights = tuple(self._highlight(part) for run in self._runs() for part in self._parts(run))

    def on(self, topic: Topic, least: float) -> list[Highlight]:
        """The highlights that are at `least` so likely to be needed, and to be on the topic."""
        return [each for each in self.highlights if min(each.needed, dict(each.topics).get(topic, 0)) >= least]

    def drug_at(self, quote: Quote) -> DrugMark:
        first, last = (self._place(quote.turn, offset) for offset in (quote.start, quote.end - 1))
        words = slice(max(first, 0), last + 1)
        return DrugMark(float(self._marks.drug[words].max()), self._marks.uses[words].mean(0))

    def drug_names(self, turn: int, least: float) -> list[Quote]:
        """Each run of a turn's words that is at `least` so likely to name a medicine. A comma parts two names."""
        text = self._transcript.turns[turn].text
        spans: list[tuple[int, int]] = []
        for place in range(self._place(turn, -1) + 1, self._place(turn, len(text)) + 1):
            if self._marks.drug[place] < least:
                continue
            _, start, end = self._words[place]
            goes_on = spans and text[spans[-1][1] : start].isspace()
            spans.append((spans.pop()[0] if goes_on else start, start + len(text[start:end].rstrip(".,;:?!"))))
        return [self._transcript.quote(turn, start, end) for start, end in spans if start < end]

    def _smoothed(self, chances: Vectors) -> Vectors:
        """A single weak word between two strong ones of its turn belongs with them."""
        turns = np.array([turn for turn, *_ in self._words])
        between = np.where(turns[:-2] == turns[2:], np.minimum(chances[:-2], chances[2:]), 0)
        ends_a_fact = self._marks.opening[2:] >= _OPENS_FROM
        smoothed = chances.copy()
        smoothed[1:-1] = np.maximum(chances[1:-1], np.where(ends_a_fact, 0, between))
        return smoothed

    def _place(self, turn: int, offset: int) -> int:
        return bisect_right(self._words, (turn, offset), key=lambda word: word[:2]) - 1

    def _runs(self) -> Iterator[list[int]]:
        """The unbroken runs of words, within a turn, that are highlighted at all."""

        def run_of(place: int) -> int | None:
            turn, _, end = self._words[place]
            is_answer = end > self._transcript.turns[turn].question_start
            return turn if is_answer and self._strength[place] >= _FAINTEST else None

        for turn, places in groupby(range(len(self._words)), run_of):
            if turn is not None:
                yield list(places)

    def _parts(self, run: list[int]) -> Iterator[list[int]]:
        """A run, cut where a new fact opens or the marking fades."""
        openings = [at for at, place in enumerate(run) if at and self._marks.opening[place] >= _OPENS_FROM]
        for start, end in pairwise([0, *openings, len(run)]):
            strength = self._strength[run[start:end]]
            is_strong = strength >= _EDGE * strength.max()
            for strong, pairs in groupby(zip(run[start:end], is_strong, strict=True), lambda pair: pair[1]):
                if strong:
                    yield [place for place, _ in pairs]

    def _highlight(self, places: list[int]) -> Highlight:
        (turn, start, _), (_, _, end) = self._words[places[0]], self._words[places[-1]]
        voice = VOICES[self._transcript.turns[turn].role]
        chances = np.average(self._marks.topics[places], 0, weights=self._marks.highlighted[places]).tolist()
        topics = [
            (topic, chance)
            for topic, chance in zip(TOPICS, chances, strict=True)
            if voice == "clinician" or topic not in CLINICIANS_TOPICS
        ]
        return Highlight(
            quote=self._transcript.quote(turn, start, end),
            voice=voice,
            needed=float(self._marks.highlighted[places].mean()),
            key=float(self._marks.key[places].mean()),
            topics=tuple(sorted(topics, key=lambda pair: -pair[1])),
        )
