"""Turn the labelled data into windows for the finder, with a target for each sign in each labelled stretch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from tokenizers import CompiledTokenizer

from sounding.engines.builtin.heads import HEADINGS, SIGNS, SYMPTOMS
from sounding.engines.builtin.windows import NEW_TOKENS, TokenSpan, windows
from sounding.model import RISK_KINDS, Heading, SpokenLine, Vectors
from sounding.reading.signs import FREQUENCY_SIGN, heading_sign, risk_sign, symptom_sign
from training import public
from training.conversations import AFFIRMED, UNSURE, Conversation, Labels, written
from training.noise import hesitant, misheard, unpunctuated
from training.rows import kin_of, labels_of, lines_of, may_hold_risk, rows

# A sign's probability by its name. A sign that is left out is unknown, and teaches nothing.
Target = dict[str, float]

_PRESENT = {"alert": 1.0, "urgent": 1.0, "possible": 0.5}
_SECTION_HEADINGS: dict[str, frozenset[Heading]] = {
    "none": frozenset(),
    "social": frozenset({"social_history"}),
    "symptom": frozenset({"present_illness"}),
}
_MOST_ROWS_TOGETHER = 4
_MEETING_STRETCHES, _MEETING_STRETCH_LINES = 90, 14


@dataclass(frozen=True)
class Example:
    """A window's tokens. Each target is taught to the spans beside it, taken together."""

    ids: tuple[int, ...]
    spans: tuple[tuple[TokenSpan, ...], ...]
    targets: Vectors


@dataclass(frozen=True)
class _Exchange:
    """Some lines, with one target for those at `places`."""

    lines: tuple[SpokenLine, ...]
    places: tuple[int, ...]
    target: Target


class Examples:
    def __init__(self, tokenizer: CompiledTokenizer, rng: Random, held_out: bool = False) -> None:
        self._tokenizer, self._rng = tokenizer, rng
        self._conversations = written(held_out)
        self._exchanges = [*_symptom_rows(held_out), *_risk_rows(held_out), *_section_rows(held_out)]
        self._public = [] if held_out else public.stretches()
        self._meetings = [] if held_out else public.meetings()
        self._vocabulary = " ".join(line.text for lines in self._meetings for line in lines).split()

    def epoch(self, share_of_rows: float) -> list[Example]:
        """Every conversation and a share of the single exchanges, cut and garbled afresh."""
        rng = self._rng
        examples = [example for talk in self._conversations for example in self._from_conversation(talk)]
        for lines in rng.choices(self._meetings, k=_MEETING_STRETCHES) if self._meetings else ():
            start = rng.randrange(len(lines) - _MEETING_STRETCH_LINES)
            stretch = lines[start : start + _MEETING_STRETCH_LINES]
            examples += self._from_conversation(Conversation(stretch, (Labels(),) * len(stretch), Labels(), False))
        for talk in self._public:
            last = (len(talk.lines) - 1,)
            examples.append(self._together([_Exchange(talk.lines, last, _line_target(talk.key, False))]))

        # Single exchanges are read a few to a window, so that the finder learns which question an answer belongs to.
        waiting = rng.sample(self._exchanges, round(share_of_rows * len(self._exchanges)))
        while waiting:
            count = min(rng.randint(1, _MOST_ROWS_TOGETHER), len(waiting))
            examples.append(self._together([waiting.pop() for _ in range(count)]))
        return examples

    def _from_conversation(self, talk: Conversation) -> Iterator[Example]:
        targets = iter([_line_target(labels, talk.has_headings) for labels in talk.labels])
        size = round(NEW_TOKENS * self._rng.uniform(0.7, 1.2))
        for window in windows(self._tokenizer, self._noisy(talk.lines), size):
            spans = tuple((span,) for span in window.spans)
            yield Example(window.ids, spans, _matrix([next(targets) for _ in spans]))

    def _together(self, exchanges: Sequence[_Exchange]) -> Example:
        lines = [line for exchange in exchanges for line in exchange.lines]
        [window] = windows(self._tokenizer, self._noisy(lines), size=10 * NEW_TOKENS)
        spans, offset = [], 0
        for exchange in exchanges:
            spans.append(tuple(window.spans[offset + place] for place in exchange.places))
            offset += len(exchange.lines)
        return Example(window.ids, tuple(spans), _matrix([exchange.target for exchange in exchanges]))

    def _noisy(self, lines: Sequence[SpokenLine]) -> Sequence[SpokenLine]:
        draw = self._rng.random()
        if draw < 0.12:
            return [SpokenLine(line.voice, unpunctuated(line.text)) for line in lines]
        if draw < 0.35 and self._vocabulary:
            return [SpokenLine(line.voice, misheard(self._rng, line.text, self._vocabulary)) for line in lines]
        if draw < 0.6:
            return [SpokenLine(line.voice, hesitant(self._rng, line.text)) for line in lines]
        return lines


def _symptom_rows(held_out: bool) -> Iterator[_Exchange]:
    for row in rows("symptoms/*.tsv", held_out):
        labels, lines = labels_of(row[0]), lines_of(row[1])
        # A row about some other symptom may also touch one of ours, so it teaches only the sign of frequency.
        unknown = kin_of(set(labels)) - labels.keys() if labels.keys() <= set(SYMPTOMS) else set(SYMPTOMS)
        target = _symptom_target(dict.fromkeys(unknown, UNSURE) | labels)
        if not may_hold_risk(row):
            target |= _risk_target({})
        yield _Exchange(lines, tuple(place for place, line in enumerate(lines) if line.voice == "patient"), target)


def _risk_rows(held_out: bool) -> Iterator[_Exchange]:
    for *_, labels, text in [*rows("risk/*.tsv", held_out), *rows("messages/*.tsv", held_out)]:
        lines = lines_of(text)
        yield _Exchange(lines, (len(lines) - 1,), _risk_target(labels_of(labels)))


def _section_rows(held_out: bool) -> Iterator[_Exchange]:
    for section, sentence in rows("sections/*.tsv", held_out):
        if section in _SECTION_HEADINGS:
            yield _Exchange((SpokenLine("patient", sentence),), (0,), _heading_target(_SECTION_HEADINGS[section]))


def _line_target(labels: Labels, has_headings: bool) -> Target:
    target = _symptom_target(labels.items) | _risk_target(labels.risks)
    return target | _heading_target(labels.headings) if has_headings else target


def _symptom_target(labels: dict[str, str]) -> Target:
    target = {FREQUENCY_SIGN: float(any(label in ("1", "2", "3") for label in labels.values()))}
    for symptom in SYMPTOMS:
        label = labels.get(symptom)
        if label != UNSURE:
            target[symptom_sign(symptom, "mentioned")] = label not in (None, "none")
            target[symptom_sign(symptom, "affirmed")] = label in AFFIRMED
            target[symptom_sign(symptom, "denied")] = label == "0"
    return target


def _risk_target(labels: dict[str, str]) -> Target:
    target: Target = {}
    for kind in RISK_KINDS:
        label = labels.get(kind, "none")
        target[risk_sign(kind, "mentioned")] = label != "none"
        if label != UNSURE:
            target[risk_sign(kind, "present")] = _PRESENT.get(label, 0)
            for standing in ("history", "other_person", "denied", "evasive"):
                target[risk_sign(kind, standing)] = label == standing
    return target


def _heading_target(headings: frozenset[Heading]) -> Target:
    return {heading_sign(heading): heading in headings for heading in HEADINGS}


def _matrix(targets: Sequence[Target]) -> Vectors:
    return np.array([[target.get(sign, np.nan) for sign in SIGNS] for target in targets], np.float32)
