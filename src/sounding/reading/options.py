"""Answers that point at one of a questionnaire's options: "That's a two", or "The last one"."""

import re
from functools import lru_cache

from sounding.quantities import NUMBER_WORDS
from sounding.scale import Item
from sounding.transcript import Passage, Transcript

_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "final": -1, "latter": -1}
_FILLER = re.compile(
    r"um+|uh+|er+m?|oh|hmm+|well|yes|yeah|ok(?:ay)?|so|like|about|maybe|probably|definitely|honestly|i|i'd|i'll|i'm|"
    r"would|say|think|guess|suppose|give|put|go|with|that|that's|it|it's|is|was|be|a|an|the|for|me|on|number|option|"
    r"answer|choice|again|too|also|another|there|please|unfortunately|sadly|afraid"
)
_WORD = re.compile(r"[a-z']+|\d+")
_ASKS_FOR_COUNT = re.compile(r"\bhow (?:many|long|much|old)\b|\bout of\b")
_FEWEST_OPTIONS_READ = 2
# As in "second one".
_MOST_WORDS = 2


def may_pick_option(answer: str) -> bool:
    """Whether the answer is short enough to name an option and do nothing else."""
    return 0 < len(set(_without_fillers(answer))) <= _MOST_WORDS


def option_picked(transcript: Transcript, passage: Passage, item: Item) -> int | None:
    """The score that the answer names by its place or its number, if it does nothing else."""
    words = _without_fillers(passage.quote.text)
    if not words:
        return None
    if words[0] in _PLACES and words[1:] in ((), ("one",)):
        return _by_place(passage.question, _PLACES[words[0]], item)
    if len(set(words)) > 1 or _ASKS_FOR_COUNT.search(_plain(passage.question)):
        return None
    number = _number(words[0])
    if number is None or not item.min <= number <= item.max:
        return None
    before = transcript.turns[: passage.quote.turn]
    key_was_given = any(_gives_key(turn.text, item) for turn in before if turn.role == "interviewer")
    return number if key_was_given else None


@lru_cache(maxsize=4096)
def _without_fillers(answer: str) -> tuple[str, ...]:
    return tuple(word for word in _WORD.findall(_plain(answer)) if not _FILLER.fullmatch(word))


def _by_place(question: str, place: int, item: Item) -> int | None:
    asked = _plain(question)
    starts = {score: asked.find(anchor.lower()) for score, anchor in item.anchors.items()}
    read_out = sorted((score for score in starts if starts[score] >= 0), key=lambda score: starts[score])
    # Places can be counted only if every option was recognised. Otherwise the verifier reads the answer.
    if len(read_out) < max(len(item.anchors), _FEWEST_OPTIONS_READ) or place >= len(read_out):
        return None
    return read_out[place]


def _gives_key(speech: str, item: Item) -> bool:
    """Whether the interviewer explains the numbers: both ends of the range, and the words for one of them."""
    if not {item.min, item.max} <= _numbers_in(speech):
        return False
    said = _plain(speech)
    return any(anchor.lower() in said for anchor in item.anchors.values())


@lru_cache(maxsize=4096)
def _numbers_in(speech: str) -> set[int | None]:
    """Remembered, because a bare number sends each item back through all that the interviewer has said."""
    return {_number(word) for word in _WORD.findall(_plain(speech))}


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) <= 3 else NUMBER_WORDS.get(word)


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())
