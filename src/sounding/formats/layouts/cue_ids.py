"""The line above a cue's timing. It is an id, a speaker's name, or the last line of the cue before."""

import re
from collections import Counter

from sounding.formats.layouts.cue_voices import is_speech
from sounding.formats.speakers.prose import could_be_name, ends_sentence, looks_like_name
from sounding.formats.speakers.vocabulary import is_stock_label

_MACHINE_ID = re.compile(r"\d+|[\da-f]{8}-[\da-f-]{20,}\S*", re.I)
_QUOTED_NAME = re.compile(r'(?:[\w-]+[\s.:]+)?["“](.{1,80})["”](?:\s*[(\[].*[)\]])?')
_COUNTER = re.compile(r"^\d+[\s.:)_–-]+|[\s_#/–-]+\(?\d+\)?$")
_LEAST_NAMED_SHARE = 0.7


def take_ids(head: list[str], bodies: list[list[str]]) -> list[str]:
    """Remove each cue's id from the end of the block above it. Returns the speaker that each id names, or ""."""
    above = [head, *bodies[:-1]]
    names = _names_in([_last_line(block) for block in above])
    for block, name in zip(above, names, strict=True):
        if name:
            del block[_filled(block)[-1] :]

    previous = _last_line(head)
    for body in bodies[:-1]:
        if _ends_in_id(body, previous):
            previous = body.pop(_filled(body)[-1])
    return names


def _filled(block: list[str]) -> list[int]:
    return [at for at, line in enumerate(block) if line]


def _last_line(block: list[str]) -> str:
    return next((line for line in reversed(block) if line), "")


def _names_in(ids: list[str]) -> list[str]:
    """Ids are names if nearly all look like one, the first cue has one, and a few of them take turns."""
    quoted = [match[1] if (match := _QUOTED_NAME.fullmatch(id_)) else "" for id_ in ids]
    if quoted[0] and _are_most(quoted):
        return quoted
    for written in (ids, [_COUNTER.sub("", id_, count=1) for id_ in ids]):
        counts = Counter(written)
        names = [name.rstrip(":") if _is_name(name.rstrip(":"), counts[name]) else "" for name in written]
        if names[0] and _are_most(names) and 2 <= len(set(names) - {""}) <= max(2, len(ids) * 0.6):
            return names
    return [""] * len(ids)


def _are_most(names: list[str]) -> bool:
    return sum(map(bool, names)) >= _LEAST_NAMED_SHARE * len(names)


def _is_name(text: str, count: int) -> bool:
    if is_stock_label(text) and not ends_sentence(text):
        return True
    if not any(map(str.isalpha, text)) or _MACHINE_ID.fullmatch(text) or ":" in text or is_speech(text):
        return False
    if count > 1:
        return could_be_name(text) and (looks_like_name(text) or not ends_sentence(text))
    return looks_like_name(text) and not ends_sentence(text)


def _ends_in_id(body: list[str], previous_id: str) -> bool:
    """A cue that says "3" or "Yes" must not be taken for the next cue's id."""
    filled = _filled(body)
    if not filled:
        return False
    at = filled[-1]
    line = body[at]
    set_apart = at > 1 and not body[at - 1]
    touches_next = at == len(body) - 1
    is_all_the_text = len(filled) == 1

    if _MACHINE_ID.fullmatch(line):
        if set_apart and touches_next:
            return True
        if is_all_the_text:
            return False
        return not line.isdecimal() or _counts_on(previous_id, line) or (previous_id.isdecimal() and set_apart)

    is_arrow = "-->" in line and " " not in line
    if not touches_next or not (set_apart or is_arrow):
        return False
    spoken = is_speech(line) or ends_sentence(line) or ": " in line or is_all_the_text
    return line.startswith("NOTE") or not spoken


def _counts_on(previous: str, number: str) -> bool:
    return previous.isdecimal() and len(previous + number) < 20 and int(number) == int(previous) + 1
