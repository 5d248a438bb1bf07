"""Find the names of drugs in speech, including names that speech recognition broke into other words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from sounding.assessment.notes.drug_names import SHORTEST_MISHEARD_LETTERS, sound_of, vocabulary
from sounding.assessment.wording.lexicon import is_common_word
from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import word_set
from sounding.quantities import NUMBER_WORDS

_FUNCTION_WORDS = word_set(
    "i a an the and or but of to in on at it is was my me he she we you they for with so no not that this as be "
    "do if by her his him them am are had has have"
)
_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?|\d+")
_DOSE_FOLLOWS = re.compile(rf",? (?:half a |(?!one\b){NUMBER}\b(?! (?:days?|weeks?|months?|years?|times?)\b))", re.I)
_MOST_WORDS = 4
_SHORTEST_NAME = 4


@dataclass(frozen=True)
class DrugName:
    """Where a drug is named in a text."""

    start: int
    end: int
    generic: str
    misheard: bool = False


def is_any_drug(word: str) -> bool:
    """Whether the dictionary has this lower-case word at all, even as a street drug or a foreign brand."""
    return word in _every_name()


@cache
def _every_name() -> frozenset[str]:
    return frozenset(vocabulary().every_name.splitlines())


@lru_cache(maxsize=4096)
def names_a_drug(text: str) -> bool:
    return any(find_drugs(text))


def find_drugs(text: str, allow_misheard: bool = False) -> Iterator[DrugName]:
    """Each drug that the text names. Allow misheard names only where the talk is of medicines."""
    words = list(_WORD.finditer(text))
    place = 0
    while place < len(words):
        found = _drug_at(text, words[place : place + _MOST_WORDS], allow_misheard)
        if found:
            yield found
        place += len(_WORD.findall(text[found.start : found.end])) if found else 1


def unlisted_drug(text: str, start: int, end: int) -> DrugName | None:
    """Words that were used as a medicine's name. The vocabulary lacks many brands and supplements."""
    name = text[start:end]
    words = name.lower().replace("-", " ").split()
    if len(words) > 1 and (generic := _sounds_like(words, has_dose=True)):
        return DrugName(start, end, generic, misheard=True)
    is_name = len(name) >= _SHORTEST_NAME and not all(word in _FUNCTION_WORDS or is_common_word(word) for word in words)
    if is_name or is_any_drug(name.lower()) or _DOSE_FOLLOWS.match(text, end):
        return DrugName(start, end, name.lower())
    return None


def _drug_at(text: str, words: list[re.Match[str]], allow_misheard: bool) -> DrugName | None:
    start = words[0].start()
    runs = [text[start : word.end()] for word in reversed(words)]
    runs = [run for run in runs if re.fullmatch(r"[\w -]+", run)]
    for run in runs:
        generic = vocabulary().generic_of.get(run.lower())
        # Some brands are everyday words, such as "Tempo" and "Allay".
        if generic and (generic.startswith(run.lower()) or not is_common_word(run) or _is_long_name(run)):
            return DrugName(start, start + len(run), generic)
    for run in runs if allow_misheard else ():
        has_dose = bool(_DOSE_FOLLOWS.match(text, start + len(run)))
        if generic := _sounds_like(run.lower().replace("-", " ").split(), has_dose):
            return DrugName(start, start + len(run), generic, misheard=True)
    return None


def _is_long_name(word: str) -> bool:
    return bool(re.search(r"(?:ine|ol|am|in|one|ac|um|ide|ate)$", word.lower())) and len(word) >= 6


def _sounds_like(words: list[str], has_dose: bool) -> str | None:
    """A wrong drug in a note is worse than a missing one, so a doubtful match is dropped."""
    if not _could_be_a_name(words):
        return None
    generic_of, letters = vocabulary().generic_of, "".join(words)
    closest = process.extractOne(letters, _names_that_sound_like(words), scorer=fuzz.ratio)
    if not closest:
        return None
    name, likeness, _ = closest
    generic = generic_of[name]
    is_everyday = all(word in _FUNCTION_WORDS or is_common_word(word) for word in words)
    if named := [generic_of[word] for word in words if word in generic_of]:
        # "Add propranolol" is not a misheard name, but "die hydro codeine" is.
        return generic if generic not in named and likeness >= 90 else None
    if fuzz.ratio(words[-1], name) > likeness:
        return None
    if generic.startswith(name):
        return generic if likeness >= (78 if is_everyday else 65) else None
    # There are so many brands that most short phrases and first names resemble one.
    is_broken_up = len(words) > 1 and not is_everyday
    return generic if likeness >= 78 and (has_dose or is_broken_up) else None


def _could_be_a_name(words: list[str]) -> bool:
    letters = "".join(words)
    if len(letters) < SHORTEST_MISHEARD_LETTERS or not letters.isalpha() or any(map(NUMBER_WORDS.__contains__, words)):
        return False
    if len(words) == 1:
        return not is_common_word(letters)
    opens_well = words[0] not in _FUNCTION_WORDS or words[0] in ("a", "an", "at", "in", "be")
    return opens_well and (words[-1] not in _FUNCTION_WORDS or words[-1] in ("in", "on", "a", "am"))


def _names_that_sound_like(words: list[str]) -> list[str]:
    names_by_sound, sound = vocabulary().names_by_sound, sound_of("".join(words))
    if sound in names_by_sound:
        return names_by_sound[sound]
    # A near miss is allowed only for a long name, which everyday speech is unlikely to resemble by chance.
    if len(sound) < 8 or words[0] in _FUNCTION_WORDS or words[-1] in _FUNCTION_WORDS:
        return []
    near = process.extractOne(sound, names_by_sound.keys(), scorer=fuzz.ratio, score_cutoff=90)
    return names_by_sound[near[0]] if near else []
