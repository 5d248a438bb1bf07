"""Turns whose line breaks were lost, as in "Doctor: Any pain? Patient: No." on one line."""

import re
from collections import Counter
from dataclasses import replace

from sounding.formats.speakers.vocabulary import is_stock_label, role_named, roles_of_initials
from sounding.formats.speech import Speech, Utterance, counted

_AFTER_SENTENCE = re.compile(r"""[.?!…"”)\]]\s+(?:\*\*)?([^\W\d_]\w{0,15}(?: \w{1,15})?(?=:)|\[\w{2,15}\])""")
_MOST_SPEAKERS = 20


def split_run_together(speech: Speech) -> None:
    """Start a turn at each known name within another, but leave a patient's quoting alone."""
    known = {utterance.speaker for utterance in speech.utterances if utterance.speaker}
    inline = Counter(name.strip("[]") for said in speech.utterances for name in _AFTER_SENTENCE.findall(said.text))
    likely = {name for name, count in inline.items() if is_stock_label(name) or count > 1}
    likely |= set(roles_of_initials([*known, *inline]))
    everywhere = sum(inline[name] for name in likely | known) >= len(speech.utterances)
    if everywhere:
        known |= likely
    if not 0 < len(known) <= _MOST_SPEAKERS:
        return
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    label = re.compile(rf"(?<=[ .?!])(?:\*\*)?(?:({names}):(?:\*\*)?|\[({names})\]:?)\s")

    utterances: list[Utterance] = []
    parted = left = 0
    for utterance in speech.utterances:
        text = utterance.text
        marks = [mark for mark in label.finditer(text) if everywhere or _opens_turn(mark)]
        if (
            marks
            and not everywhere
            and role_named(utterance.speaker) == "patient"
            and "?" not in text[marks[0].end() :]
        ):
            left, marks = left + 1, []
        ends = [*(mark.start() for mark in marks), len(text)]
        utterances.append(replace(utterance, text=text[: ends[0]]))
        for mark, end in zip(marks, ends[1:], strict=True):
            utterances.append(Utterance(mark[1] or mark[2], text[mark.end() : end]))
        parted += len(marks)
    speech.utterances = utterances
    if parted and not everywhere:
        speech.warnings.append(f"{counted(parted, 'label')} in the middle of a line: read as a change of speaker.")
    if left:
        speech.warnings.append(f"{counted(left, 'label')} within the patient's speech: kept as the patient's words.")


def _opens_turn(mark: re.Match[str]) -> bool:
    """A name may be mentioned anywhere, but a capitalised role is seldom anything but a label."""
    name, before = mark[1] or mark[2], mark.string[max(0, mark.start() - 12) : mark.start()].rstrip()
    if re.search(r"\b(?:my|the|a|told|said|to|asked|dr\.?)$", before, re.I):
        return False
    return before.endswith((".", "?", "!")) or (is_stock_label(name) and name[0].isupper())
