"""Work out which entries of a checklist an answer picks."""

import re

from sounding.interview.events import CLEAR_REMARK, Remark
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import Reader
from sounding.tree import Criterion

# An entry that may have been picked gets a question of its own.
_MAY_BE_PICKED = 0.3
_TELLS_OF = 0.5
# Similarities: above the first, an answer names an entry. Below the second, it says nothing about it.
_NAMES, _MAY_NAME = 0.45, 0.33
_PLACES = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3, "last": -1}
_PLACE = re.compile(rf"\b({'|'.join(_PLACES)})(?= one\b| and (?:the )?(?:{'|'.join(_PLACES)})\b|\W*$)")
_EVERY_ENTRY = re.compile(r"\b(?:all|each|every one|both|everything)\b", re.I)


def picked(state: State, reader: Reader, matcher: Matcher) -> tuple[Remark, ...]:
    """The reader sees the whole list in the question, and so takes a yes to one entry for a yes to its neighbours.

    Where the answer names an entry, by its place or in like words, the entries that it does not name are left out.
    """
    asked, answer = state.questions[-1], state.last_answer
    if not asked.listed:
        return ()
    places = [_PLACES[word] for word in _PLACE.findall(answer.text.lower())]
    if by_place := [asked.listed[place] for place in places if place < len(asked.listed)]:
        return tuple(Remark(criterion=id_, holds=True, quote=answer, confidence=CLEAR_REMARK) for id_ in by_place)

    entries = {id_: state.plan.criteria[id_] for id_ in asked.listed}
    likeness = {
        id_: matcher.likeness([entry.listed_as or entry.text, *entry.cues], [answer.text])[0]
        for id_, entry in entries.items()
    }
    names_one = max(likeness.values()) >= _NAMES
    candidates = [id_ for id_ in entries if likeness[id_] >= _MAY_NAME or not names_one]
    readings = reader.criteria([((asked.question, answer.text), entries[id_].text) for id_ in candidates])
    remarks = []
    for id_, chances in zip(candidates, readings, strict=True):
        confidence = round(chances["met"], 2)
        if likeness[id_] >= _NAMES and chances["not_met"] < 0.5:
            confidence = max(confidence, CLEAR_REMARK)
        elif likeness[id_] < _NAMES and (names_one or not _tells_of(reader, answer.text, entries[id_])):
            confidence = min(confidence, _MAY_BE_PICKED)
        if confidence >= _MAY_BE_PICKED:
            remarks.append(Remark(criterion=id_, holds=True, quote=answer, confidence=confidence))
    return tuple(remarks)


def _tells_of(reader: Reader, answer: str, entry: Criterion) -> bool:
    """Whether the answer shows the entry without the list before it. It may be about something unlisted."""
    if _EVERY_ENTRY.search(answer):
        return True
    [chances] = reader.criteria([(("", answer), entry.text)])
    return chances["met"] >= _TELLS_OF
