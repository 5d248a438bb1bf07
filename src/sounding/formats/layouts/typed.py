"""Speaker-labelled text: typed, Markdown, chat logs, and the text exports of Otter, Rev, Teams and Zoom."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from sounding.formats.layouts.cast import find_labels
from sounding.formats.layouts.front_matter import find_front_matter, is_furniture
from sounding.formats.layouts.line_labels import LineLabel, split_stamp
from sounding.formats.layouts.pages import find_page_numbers, find_running_titles, without_line_numbers
from sounding.formats.layouts.run_together import split_run_together
from sounding.formats.layouts.timestamps import HOUR, count_from_earliest, first_start, seconds
from sounding.formats.layouts.turn_headings import plain_headings
from sounding.formats.layouts.typed_turns import is_heading, is_title, line_numbers, read_turns
from sounding.formats.speakers.prose import ends_sentence, first_person_words, sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label, role_named, roles_of_initials
from sounding.formats.speech import NotATranscriptError, Speech, Utterance, counted

_BLANK_TO_FILL = re.compile(r"^[\w ]{1,30}: *_{6,}$")
NO_LABELS = 'has no speaker labels. Begin each turn with one, such as "Doctor:" or "Patient:".'


def read_typed(text: str) -> Speech:
    lines = without_line_numbers([_unwrapped(line) for line in text.split("\n")])
    page_lines = find_page_numbers(lines)
    page_headers = {at for at in page_lines if not is_furniture(lines[at])}
    lines = _blanked(lines, page_lines)
    lines = ["" if is_furniture(split_stamp(line)[1]) else line for line in plain_headings(lines)]

    labels = find_labels(lines)
    matter = find_front_matter(lines, labels)
    if not _is_conversation([label for label in labels[matter.end :] if label], lines[matter.end :]):
        return _unlabelled(lines)
    titles = find_running_titles(lines, labels, page_lines, matter.end)
    if titles := {at for at in titles if at >= matter.end}:
        lines = _blanked(lines, titles)
        labels = find_labels(lines)

    speech = Speech("text", [])
    _read_preamble(lines[: matter.end], labels, speech)
    if matter.doubtful:
        speech.warnings.append(f"{line_numbers(matter.doubtful)} looked like a heading, not speech.")
    if left_out := page_headers | titles:
        speech.warnings.append(f"Left out {counted(len(left_out), 'line')} of page headers and page numbers.")
    labels = _with_times(labels[matter.end :])
    read_turns(lines[matter.end :], labels, matter.end, speech)
    split_run_together(speech)

    roles = {name: matter.role_of(name) for name in {utterance.speaker for utterance in speech.utterances}}
    for utterance in speech.utterances:
        utterance.role = roles[utterance.speaker]
    if _has_times_of_day(speech, labels):
        count_from_earliest(speech.utterances)
    return speech


def _unwrapped(line: str) -> str:
    """Without the quotes and padding that a spreadsheet puts around a column of lines."""
    line = line.strip()
    if quoted := re.fullmatch(r'"([\w .]{1,30}: (?:[^"]|"")*+)"[,;]*', line):
        return quoted[1].replace('""', '"')
    if not line.strip(",;>") or _BLANK_TO_FILL.search(line):
        return ""
    return line


def _blanked(lines: list[str], places: set[int]) -> list[str]:
    return ["" if at in places else line for at, line in enumerate(lines)]


def _is_conversation(labels: list[LineLabel], lines: list[str]) -> bool:
    """A protocol or a form also has lines such as "Aim: ...". Any one of four signs tells a conversation from it."""
    keys = [label.key for label in labels]
    if not keys:
        return False
    filled = sum(map(bool, lines))
    changes = sum(one != other for one, other in pairwise(keys))
    recurring = sum(count for count in Counter(keys).values() if count > 1)

    if _labels_are_roles(keys, filled):
        return True
    has_timed_turns = labels[0].time and labels[0].form != "colon" and len(keys) >= filled / 3
    if has_timed_turns:
        return True
    names_take_turns = changes >= 5 and recurring >= 0.8 * len(keys)
    if names_take_turns and sum(map(ends_sentence, lines)) >= len(keys) / 2:
        return True
    sounds_like_talk = sum(map(sounds_spoken, lines)) >= max(1, len(keys) / 5)
    names_return = recurring >= len(keys) / 2 and changes >= 2
    return sounds_like_talk and (len(keys) >= filled / 2 or names_return)


def _labels_are_roles(keys: list[str], filled_lines: int) -> bool:
    roles = {key for key in set(keys) if is_stock_label(key) and role_named(key) != "other"}
    roles |= set(roles_of_initials(list(set(keys))))
    if len(roles) != 1:
        return len(roles) > 1
    return len(keys) >= filled_lines / 4 or sum(key in roles for key in keys) > 2


def _unlabelled(lines: list[str]) -> Speech:
    """Speech with no names, as plain Whisper writes it, is told from a licence or protocol by its "I" and "my"."""
    text = " ".join(lines)
    if first_person_words(text) < max(2, len(text.split()) / 80):
        raise NotATranscriptError(NO_LABELS)
    stamped = [split_stamp(line) for line in lines if line]
    if sum(time is not None for time, _ in stamped) < len(stamped) / 3:
        return Speech("text", [Utterance("", line) for line in lines if line])
    utterances = []
    start = None
    for time, rest in stamped:
        if time:
            start = seconds(time)
        utterances.append(Utterance("", rest, start))
    return Speech("text", utterances)


def _read_preamble(lines: list[str], labels: list[LineLabel | None], speech: Speech) -> None:
    """Speech above the first label is kept, with no speaker."""
    prose = 0
    for line, label in zip(lines, labels, strict=False):
        if not label and sounds_spoken(line) and not is_heading(line) and not is_title(line):
            speech.utterances.append(Utterance("", line))
        elif ends_sentence(line) or len(line.split()) > 12:
            prose += 1
    if prose:
        speech.warnings.append(f"Left out {counted(prose, 'line')} of introduction above the first turn.")


def _with_times(labels: list[LineLabel | None]) -> list[LineLabel | None]:
    """Take a time from after the name where that is the file's habit: a lone "Patient: 3:30" is an answer."""
    untimed = [label for label in labels if label and not label.time]
    followed_by_time = sum(split_stamp(label.text)[0] is not None for label in untimed)
    is_habit = followed_by_time > 0.7 * sum(label is not None for label in labels) > 1

    def timed(label: LineLabel) -> LineLabel:
        time, rest = split_stamp(label.text)
        is_bracketed = re.match(r"[\[(]\d\d:\d\d", label.text)
        if time and not label.time and (is_habit or is_bracketed):
            return replace(label, time=time, text=rest)
        return label

    return [timed(label) if label else None for label in labels]


def _has_times_of_day(speech: Speech, labels: list[LineLabel | None]) -> bool:
    """No recording begins 5 hours in. Meeting software, which writes the time beside the name, begins at 0."""
    first = first_start(speech.utterances)
    form = next((label.form for label in labels if label), "")
    return first >= 5 * HOUR or (first >= HOUR and form in ("timed", "bracket"))
