"""Speaker-labelled text: typed, Markdown, chat logs, and the text exports of Otter, Rev, Teams and Zoom."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from sounding.formats.layouts.cast import find_labels
from sounding.formats.layouts.front_matter import find_front_matter, is_furniture
from sounding.formats.layouts.line_labels import LineLabel, split_stamp
from sounding.formats.layouts.run_together import split_run_together
from sounding.formats.layouts.timestamps import offsets, seconds
from sounding.formats.speakers.prose import ends_sentence, first_person_words, looks_like_name, sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label, role_named, roles_of_initials
from sounding.formats.speech import NotATranscriptError, Speech, Utterance, counted

_RULE = re.compile(r"(?:[-=_*~#—] ?){3,}|```\w*")
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*.?!]{1,60}\*\*|[-=*]{2,} ?\w[^.?!]{0,60}?[-=*]{2,}")
_NOTES = re.compile(
    r"\W*(?:\w+(?:['’]s)? )?"
    r"(?:notes?|summary|plan|comments?|(?P<clinical>assessment|impression|observations?|mse|signed))\W*(?::|$)",
    re.I,
)
_BRACKETED_STAMP = re.compile(r"[\[(]\d\d:\d\d:\d\d(?:[.,]\d+)?[\])]|#\d\d:\d\d:\d\d-\d#")
_BLANK_TO_FILL = re.compile(r"^[\w ]{1,30}: *_{6,}$")
_HOURS = 3600
NO_LABELS = 'has no speaker labels. Begin each turn with one, such as "Doctor:" or "Patient:".'


def read_typed(text: str) -> Speech:
    lines = [_unwrapped(line) for line in text.split("\n")]
    lines = ["" if is_furniture(split_stamp(line)[1]) else line for line in lines]
    labels = find_labels(lines)
    matter = find_front_matter(lines, labels)
    spoken = [label for label in labels[matter.end :] if label]
    if not _is_conversation(spoken, lines[matter.end :]):
        return _unlabelled(lines)

    speech = Speech("text", [])
    _read_preamble(lines[: matter.end], labels, speech)
    if matter.doubtful:
        speech.warnings.append(f"Line {', '.join(map(str, matter.doubtful[:10]))}: taken as a heading, and not read.")
    _read_turns(lines[matter.end :], _with_times(labels[matter.end :]), matter.end, speech)
    split_run_together(speech)
    roles = {name: matter.role_of(name) for name in {utterance.speaker for utterance in speech.utterances}}
    for utterance in speech.utterances:
        utterance.role = roles[utterance.speaker]
    starts = [utterance.start for utterance in speech.utterances]
    if _are_times_of_day(starts, spoken):
        for utterance, start in zip(speech.utterances, offsets(starts), strict=True):
            utterance.start = start
    return speech


def _unwrapped(line: str) -> str:
    """Without the quotes and padding that a spreadsheet puts around a column of lines."""
    line = line.strip()
    if quoted := re.fullmatch(r'"([\w .]{1,30}: (?:[^"]|"")*+)"[,;]*', line):
        return quoted[1].replace('""', '"')
    return line if line.strip(",;>") and not _BLANK_TO_FILL.search(line) else ""


def _is_conversation(labels: list[LineLabel], lines: list[str]) -> bool:
    keys = [label.key for label in labels]
    if not keys:
        return False
    filled = sum(map(bool, lines))
    changes = sum(one != other for one, other in pairwise(keys))
    stock = {key for key in set(keys) if is_stock_label(key) and role_named(key) != "other"}
    stock |= set(roles_of_initials(list(set(keys))))
    if len(stock) > 1 or (stock and (len(keys) >= filled / 4 or sum(key in stock for key in keys) > 2)):
        return True
    if labels[0].time and len(keys) >= filled / 3 and labels[0].form != "colon":
        return True
    recurring = sum(count for count in Counter(keys).values() if count > 1)
    if changes >= 5 and recurring >= 0.8 * len(keys) and sum(map(ends_sentence, lines)) >= len(keys) / 2:
        return True
    talk = sum(map(sounds_spoken, lines))
    return talk >= max(1, len(keys) / 5) and (len(keys) >= filled / 2 or (recurring >= len(keys) / 2 and changes >= 2))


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
        start = seconds(time) if time else start
        utterances.append(Utterance("", rest, start))
    return Speech("text", utterances)


def _read_preamble(lines: list[str], labels: list[LineLabel | None], speech: Speech) -> None:
    prose = 0
    for line, label in zip(lines, labels, strict=False):
        if not label and sounds_spoken(line) and not _HEADING.fullmatch(line) and not _is_title(line):
            speech.utterances.append(Utterance("", line))
        else:
            prose += ends_sentence(line) or len(line.split()) > 12
    if prose:
        speech.warnings.append(f"{counted(prose, 'line')} above the first turn: taken as a heading, and not read.")


def _is_title(line: str) -> bool:
    """The "I" of "Part I" and "I = Interviewer" is nobody."""
    return not sounds_spoken(re.sub(r"\b(?:part|phase|session|visit|interview) I\b|\bI ?[=:]", "", line, flags=re.I))


def _with_times(labels: list[LineLabel | None]) -> list[LineLabel | None]:
    """Take a time from after the name where that is the file's habit: a lone "Patient: 3:30" is an answer."""
    stamps = [split_stamp(label.text) if label and not label.time else (None, "") for label in labels]
    habit = sum(time is not None for time, _ in stamps) > 0.7 * sum(label is not None for label in labels) > 1
    return [
        replace(label, time=time, text=rest) if label and time and (habit or _is_bracketed_stamp(label.text)) else label
        for label, (time, rest) in zip(labels, stamps, strict=True)
    ]


def _is_bracketed_stamp(text: str) -> bool:
    return bool(re.match(r"[\[(]\d\d:\d\d", text))


def _read_turns(lines: list[str], labels: list[LineLabel | None], first_line: int, speech: Speech) -> None:
    """`said` tells that the last label has had its first words, and `pending` is a time awaiting the next label."""
    stamps = [split_stamp(line) for line in lines]
    lone_stamps = sum(time is not None and not rest for time, rest in stamps)
    stamp_habit = lone_stamps > 0.7 * sum(label is not None for label in labels) > 1
    speaker, start, said = "", None, False
    pending: float | None = None
    turns: list[tuple[str, float | None, list[str]]] = []
    doubtful, headings = [], 0
    sole_voice = len({label.key for label in labels if label}) == 1
    unanswered = _after_unanswered_questions(lines, labels)
    for index, (line, label, (time, rest)) in enumerate(zip(lines, labels, stamps, strict=True)):
        after_gap = index > 0 and not lines[index - 1]
        is_stamp_line = stamp_habit and not rest and (said or start is None)
        lacks_label = bool(speaker) and index in unanswered and _answers(line, speaker, sole_voice)
        if label:
            speaker, start, pending = label.name, seconds(label.time) if label.time else pending, None
            line, said = label.text, False
        elif time and (is_stamp_line or line[0] in "[(" or time.count(":") > 1):
            line = rest
            if said and not rest:
                pending = seconds(time)
            elif start is None:
                start = seconds(time)
        elif said and _RULE.fullmatch(line):
            speaker, line = "", ""
        elif said and _HEADING.fullmatch(line) and (line[0] == "#" or (after_gap and not sounds_spoken(line))):
            headings += 1
            speaker, line = "", line if first_person_words(line) and not _is_title(line) else ""
        elif said and (lacks_label or _opens_notes(line, after_gap)):
            speaker, start = "", None
        elif said and speaker and (name := re.match(r"([^:]{1,30}):\s", line)) and looks_like_name(name[1]):
            doubtful.append(str(first_line + index + 1))
        if line:
            if not (said and speaker):
                turns.append((speaker, start, []))
            turns[-1][2].append(_BRACKETED_STAMP.sub("", line))
            said = True
    speech.utterances += [Utterance(name, "\n".join(texts), began) for name, began, texts in turns]
    if headings:
        speech.warnings.append(f"{counted(headings, 'heading')} between turns: not read as speech.")
    if doubtful:
        speech.warnings.append(
            f"Line {', '.join(doubtful[:10])}: read as part of the turn above. If someone else speaks there, "
            "put a blank line before it."
        )


def _after_unanswered_questions(lines: list[str], labels: list[LineLabel | None]) -> set[int]:
    """The lines that follow a question, where no other speaker's label comes next."""
    found: set[int] = set()
    since_label: list[int] = []
    speaker, before = "", ""
    for index, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label:
            found.update(since_label if label.key == speaker else ())
            since_label, speaker = [], label.key
        elif line and before.endswith("?"):
            since_label.append(index)
        before = line or before
    return found.union(since_label)


def _answers(line: str, asker: str, sole_voice: bool) -> bool:
    """An answer whose label was forgotten must not become the asker's words."""
    like_an_answer = sounds_spoken(line) and not re.search(r"\?|\byour?\b", line, re.I)
    return role_named(asker) != "patient" and (like_an_answer or sole_voice)


def _opens_notes(line: str, after_gap: bool) -> bool:
    """A clinician's note must not pass for the words of whoever spoke last."""
    if not (heading := _NOTES.match(line)) or first_person_words(line):
        return False
    in_third_person = re.search(r"\b(?:patient|pt|client|participant|clinician|therapist|interviewer)\b", line, re.I)
    return after_gap or bool(in_third_person or (heading["clinical"] and line[:1].isupper()))


def _are_times_of_day(starts: list[float | None], labels: list[LineLabel]) -> bool:
    first = next((start for start in starts if start is not None), 0.0)
    return first >= 5 * _HOURS or (first >= _HOURS and labels[0].form in ("timed", "bracket"))
