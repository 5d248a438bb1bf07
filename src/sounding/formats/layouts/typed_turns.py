"""Gathering typed lines into turns, once each line's label is known."""

import re

from sounding.formats.layouts.line_labels import LineLabel, split_stamp
from sounding.formats.layouts.timestamps import seconds
from sounding.formats.speakers.prose import first_person_words, looks_like_name, sounds_spoken
from sounding.formats.speakers.vocabulary import role_named
from sounding.formats.speech import Speech, Utterance, counted

_RULE = re.compile(r"(?:[-=_*~#—] ?){3,}|```\w*")
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*.?!]{1,60}\*\*|[-=*]{2,} ?\w[^.?!]{0,60}?[-=*]{2,}")
_NOTES = re.compile(
    r"\W*(?:\w+(?:['’]s)? )?"
    r"(?:notes?|summary|plan|comments?|(?P<clinical>assessment|impression|observations?|mse|signed))\W*(?::|$)",
    re.I,
)
_THIRD_PERSON = re.compile(r"\b(?:patient|pt|client|participant|clinician|therapist|interviewer)\b", re.I)
_MOST_LINES_LISTED = 10


def read_turns(lines: list[str], labels: list[LineLabel | None], lines_above: int, speech: Speech) -> None:
    """Add the turns and their warnings to `speech`."""
    turns = _Turns(lines, labels)
    for at, label in enumerate(labels):
        if label:
            turns.begin(label)
        elif lines[at]:
            turns.go_on(at)
    speech.utterances += [Utterance(name, "\n".join(texts), start) for name, start, texts in turns.gathered]
    if turns.headings:
        speech.warnings.append(f"Left out {counted(turns.headings, 'heading')} between turns.")
    if turns.doubtful:
        speech.warnings.append(
            f"{line_numbers([lines_above + at + 1 for at in turns.doubtful])} went to the turn above. "
            "If someone else speaks there, put a blank line before it."
        )


def line_numbers(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:_MOST_LINES_LISTED]))
    return f"Line {listed}" if len(numbers) == 1 else f"Lines {listed}"


def is_heading(line: str) -> bool:
    return bool(_HEADING.fullmatch(line))


def is_title(line: str) -> bool:
    """The "I" of "Part I" and "I = Interviewer" is nobody."""
    return not sounds_spoken(re.sub(r"\b(?:part|phase|session|visit|interview) I\b|\bI ?[=:]", "", line, flags=re.I))


class _Turns:
    """Takes the lines in order. While `_speaker` is empty, each line is a turn of its own with no speaker."""

    def __init__(self, lines: list[str], labels: list[LineLabel | None]) -> None:
        self.gathered: list[tuple[str, float | None, list[str]]] = []
        self.headings = 0
        self.doubtful: list[int] = []

        self._lines = lines
        self._unanswered = _after_unanswered_questions(lines, labels)
        self._has_one_voice = len({label.key for label in labels if label}) == 1
        lone_times = sum(time is not None and not rest for time, rest in map(split_stamp, lines))
        self._times_have_own_lines = lone_times > 0.7 * sum(label is not None for label in labels) > 1

        self._speaker = ""
        self._has_spoken = False
        self._start: float | None = None
        self._next_start: float | None = None

    def begin(self, label: LineLabel) -> None:
        self._speaker, self._has_spoken = label.name, False
        self._start = seconds(label.time) if label.time else self._next_start
        self._next_start = None
        self._add(label.text)

    def go_on(self, at: int) -> None:
        line = self._lines[at]
        time, rest = split_stamp(line)
        if time and self._is_timestamp(line, time, rest):
            self._take_time(time, rest)
        elif self._has_spoken:
            self._follow_speech(at)
        else:
            self._add(line)

    def _is_timestamp(self, line: str, time: str, rest: str) -> bool:
        """A bare "3:30" may be an answer."""
        if line[0] in "[(" or time.count(":") > 1:
            return True
        is_first_words = not self._has_spoken and self._start is not None
        return self._times_have_own_lines and not rest and not is_first_words

    def _take_time(self, time: str, rest: str) -> None:
        if self._has_spoken and not rest:
            self._next_start = seconds(time)
        elif self._start is None:
            self._start = seconds(time)
        self._add(rest)

    def _follow_speech(self, at: int) -> None:
        """A line with no label continues the turn, unless it is a rule, a heading, a note or someone's answer."""
        line = self._lines[at]
        after_gap = at > 0 and not self._lines[at - 1]
        if _RULE.fullmatch(line):
            self._speaker = ""
            return
        if is_heading(line) and (line[0] == "#" or (after_gap and not sounds_spoken(line))):
            self.headings += 1
            self._speaker = ""
            if is_title(line) or not first_person_words(line):
                return
        elif self._lost_its_label(at) or _opens_notes(line, after_gap):
            self._speaker, self._start = "", None
        elif self._speaker and _opens_with_a_name(line):
            self.doubtful.append(at)
        self._add(line)

    def _lost_its_label(self, at: int) -> bool:
        """An answer whose label was forgotten must not become the asker's words."""
        if not self._speaker or at not in self._unanswered or role_named(self._speaker) == "patient":
            return False
        line = self._lines[at]
        like_an_answer = sounds_spoken(line) and not re.search(r"\?|\byour?\b", line, re.I)
        return like_an_answer or self._has_one_voice

    def _add(self, text: str) -> None:
        if not text:
            return
        if not (self._has_spoken and self._speaker):
            self.gathered.append((self._speaker, self._start, []))
        self.gathered[-1][2].append(text)
        self._has_spoken = True


def _after_unanswered_questions(lines: list[str], labels: list[LineLabel | None]) -> set[int]:
    """The lines that follow a question, where no other speaker's label comes next."""
    found: set[int] = set()
    since_label: list[int] = []
    speaker, before = "", ""
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        if label:
            if label.key == speaker:
                found.update(since_label)
            since_label, speaker = [], label.key
        elif line and before.endswith("?"):
            since_label.append(at)
        before = line or before
    return found.union(since_label)


def _opens_with_a_name(line: str) -> bool:
    name = re.match(r"([^:]{1,30}):\s", line)
    return name is not None and looks_like_name(name[1])


def _opens_notes(line: str, after_gap: bool) -> bool:
    """A clinician's note must not pass for the words of whoever spoke last."""
    heading = _NOTES.match(line)
    if not heading or first_person_words(line):
        return False
    is_clinical_heading = bool(heading["clinical"]) and line[:1].isupper()
    return after_gap or is_clinical_heading or bool(_THIRD_PERSON.search(line))
