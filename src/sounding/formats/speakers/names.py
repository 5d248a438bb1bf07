"""One name for each person, however many ways a file spells it."""

import re
import unicodedata
from collections import Counter
from difflib import get_close_matches

from sounding.errors import InputError
from sounding.formats.limits import MAX_SPEAKERS
from sounding.formats.speakers.vocabulary import UNKNOWN, is_called, is_stock_label, role_named, split_aside
from sounding.formats.speech import Utterance

_LONGEST_NAME = 80


def unify_names(utterances: list[Utterance]) -> list[str]:
    """Rename speakers in place. Returns a warning for each renaming that was a guess."""
    _rename(utterances, _one_spelling(Counter(utterance.speaker for utterance in utterances)))
    _drop_asides(utterances)
    counts = Counter(utterance.speaker for utterance in utterances)
    if len(counts) > MAX_SPEAKERS:
        raise InputError(f"seems to have over {MAX_SPEAKERS} speakers. Give each person one label throughout.")
    guesses = _slips(counts) | _short_forms(utterances, counts)
    _rename(utterances, guesses)
    return [f'The label "{written}" was read as "{meant}".' for written, meant in guesses.items()]


def _rename(utterances: list[Utterance], names: dict[str, str]) -> None:
    for utterance in utterances:
        utterance.speaker = names.get(utterance.speaker, utterance.speaker)


def _one_spelling(counts: Counter[str]) -> dict[str, str]:
    """The commonest of "Patient", "PATIENT" and "patient." stands for them all."""
    spellings: dict[str, str] = {}
    names = {}
    for written, _ in counts.most_common():
        name = " ".join(unicodedata.normalize("NFKC", written).split())[:_LONGEST_NAME]
        key = " ".join(re.split(r"[\s._]+", name.casefold())).strip()
        names[written] = spellings.setdefault(key, UNKNOWN if role_named(name) == "unknown" else name)
    return names


def _drop_asides(utterances: list[Utterance]) -> None:
    """Beside a plain "Sam", "Sam (patient)" gives his role and "Sam (quietly)" belongs with his words."""
    names = {utterance.speaker for utterance in utterances}
    for utterance in utterances:
        name, aside = split_aside(utterance.speaker)
        if not aside or name not in names or role_named(name) not in (None, role_named(utterance.speaker)):
            continue
        says_who_they_are = is_stock_label(aside) or not aside[0].islower() or "/" in aside  # "Guest", "she/her"
        if says_who_they_are:
            utterance.role = utterance.role or role_named(utterance.speaker)
        else:
            utterance.text = f"({aside}) {utterance.text}"
        utterance.speaker = name


def _slips(counts: Counter[str]) -> dict[str, str]:
    """A rare "Pateint" is the "Patient" of the rest of the file."""
    roles = {name.casefold(): name for name in counts if name.isalpha() and role_named(name)}
    slips = {}
    for name, count in counts.items():
        if count > 2 or not name.isalpha() or role_named(name):
            continue
        if close := get_close_matches(name.casefold(), roles, n=1, cutoff=0.82):
            slips[name] = roles[close[0]]
    return slips


def _short_forms(utterances: list[Utterance], counts: Counter[str]) -> dict[str, str]:
    """Typists name a person in full once, then write "Sam", "SL" or, for "Interviewer", "I"."""
    order = list(dict.fromkeys(utterance.speaker for utterance in utterances))
    once = [name for name in order if counts[name] == 1 and name != UNKNOWN and role_named(name) != "other"]
    found = {}
    for at, short in enumerate(order):
        if counts[short] > 1 and short != UNKNOWN and not role_named(short):
            full = [name for name in once if name in order[:at] and _shortens(name, short)]
            if len(full) == 1:
                found[short] = full[0]
    return found


def _shortens(full: str, short: str) -> bool:
    if re.match(r"(?:mr|mrs|ms|miss)\b", full, re.I):
        return False
    return is_called(full, short) or (is_stock_label(full) and len(short) == 1 and full[0] == short)
