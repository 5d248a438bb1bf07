"""Turns whose line breaks were lost, as in "Doctor: Any pain? Patient: No." on one line."""

import re
from collections import Counter
from dataclasses import replace

from sounding.formats.speakers.prose import looks_like_name
from sounding.formats.speakers.vocabulary import is_stock_label, role_named, roles_of_initials
from sounding.formats.speech import Speech, Utterance, counted

_AFTER_SENTENCE = re.compile(
    r"""[.?!…"”)\]]\s+(?:[-–—] |>> ?)?(?:\*\*)?"""
    r"""([^\W\d_]\w{0,15}(?: \w{1,15})?(?=:)|\[\w{2,15}(?: \w{1,15})?\]|\([A-Z]\w{1,15} [A-Z\d]\w{0,15}\))"""
)
_BEFORE_A_MENTION = re.compile(r"\b(?:my|the|a|told|said|to|asked|dr\.?)$", re.I)
_MOST_SPEAKERS = 20


def split_run_together(speech: Speech) -> None:
    """Start a turn at each known name within another, but leave a patient's quoting alone."""
    names, is_habit = _speakers(speech.utterances)
    if not 0 < len(names) <= _MOST_SPEAKERS:
        return
    label = _label_pattern(names)
    utterances: list[Utterance] = []
    parted = quoting = 0
    for utterance in speech.utterances:
        marks = list(label.finditer(utterance.text))
        if not is_habit:
            marks = list(filter(_opens_turn, marks))
            if marks and _is_quoting(utterance, marks[0]):
                quoting += 1
                marks = []
        utterances += _split(utterance, marks)
        parted += len(marks)
    speech.utterances = utterances
    if parted and not is_habit:
        speech.warnings.append(f"A speaker's label in the middle of a line began {counted(parted, 'new turn')}.")
    if quoting:
        speech.warnings.append(
            f"A speaker's label appears within {counted(quoting, 'turn')} of the patient's. "
            "It was kept as the patient's words."
        )


def _speakers(utterances: list[Utterance]) -> tuple[set[str], bool]:
    """The names to look for, and whether the file puts them within lines as often as at the start."""
    known = {utterance.speaker for utterance in utterances if utterance.speaker}
    inline = Counter(name.strip("[]()") for said in utterances for name in _AFTER_SENTENCE.findall(said.text))
    likely = {name for name, count in inline.items() if _is_likely_name(name, count)}
    likely |= set(roles_of_initials([*known, *inline]))
    is_habit = sum(inline[name] for name in likely | known) >= len(utterances)
    if not is_habit:
        return known, False
    # Lower-case names count only where the file's own labels are lower case, unlike "[sighs]" among "Sam:" labels.
    if all(map(str.islower, known)):
        likely |= {name for name, count in inline.items() if count > 1}
    return known | likely, True


def _is_likely_name(name: str, count: int) -> bool:
    is_full_name = " " in name and looks_like_name(name)
    return is_stock_label(name) or is_full_name or (count > 1 and not name.islower())


def _label_pattern(names: set[str]) -> re.Pattern[str]:
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    forms = rf"({name}):(?:\*\*)?|\[({name})\]:?|\(({name})\):?"
    return re.compile(rf"(?<=[\s.?!])(?:[-–—] |>> ?)?(?:\*\*)?(?:{forms})\s")


def _name_in(mark: re.Match[str]) -> str:
    return mark[1] or mark[2] or mark[3]


def _opens_turn(mark: re.Match[str]) -> bool:
    """A name may be mentioned anywhere, but a capitalised role is seldom anything but a label."""
    name = _name_in(mark)
    before = mark.string[max(0, mark.start() - 12) : mark.start()].rstrip()
    if _BEFORE_A_MENTION.search(before):
        return False
    is_in_round_brackets = mark[3] is not None
    is_role = is_stock_label(name) and name[0].isupper() and not is_in_round_brackets
    return before.endswith((".", "?", "!")) or is_role


def _is_quoting(utterance: Utterance, mark: re.Match[str]) -> bool:
    """A patient may retell what the doctor said. If a question follows the label, it is the doctor's own turn."""
    return role_named(utterance.speaker) == "patient" and "?" not in utterance.text[mark.end() :]


def _split(utterance: Utterance, marks: list[re.Match[str]]) -> list[Utterance]:
    text = utterance.text
    ends = [*(mark.start() for mark in marks), len(text)]
    later = [Utterance(_name_in(mark), text[mark.end() : end]) for mark, end in zip(marks, ends[1:], strict=True)]
    return [replace(utterance, text=text[: ends[0]]), *later]
