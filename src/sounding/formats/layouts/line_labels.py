"""The ways a line can name its speaker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sounding.formats.layouts.timestamps import CLOCK, DATE, ZONE

_STAMP = (
    rf"[\[(#@]?(?P<date>{DATE})?(?P<time>{CLOCK}|(?<=[\[(])\d+\.\d+s?)(?(date){ZONE}?)"
    rf"(?: ?(?:-->|->|[-–—]) ?(?:{CLOCK}|\d+\.\d+s?))?(?:,? \d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}})?[\])]?"
)
_LEADING_STAMP = re.compile(rf"[*_]*{_STAMP}[*_]*(?:\s*[-–—|:](?!\d)\s*|\s+|$|(?<=[\])]))")
_LEADING_SECONDS = re.compile(r"(?P<date>)(?P<time>\d+\.\d+)\t\d+\.\d+\t")
_TRAILING_STAMP = re.compile(rf"(?P<name>.*?(?:[^\s\d:(\[#@]|\d(?=[\s,(\[])))(?P<gap>[\s,|•·–—-]*){_STAMP}")
_LIST_MARK = re.compile(r"(?:>+\s*|#{1,6}\s+|[-*+•–—]\s+|\(?\d{1,5}[.)]?\s+(?=[^\d\s:]))+")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})(?=\S)(.{1,90}?)\1")
_BOLD_WITH_TIME = re.compile(r"\*\*(?=[\[(]?\d+:\d)(.{1,90}?)\*\*")
_CHAT_SENDER = re.compile(r"From\s+(.+?)(?:\s+to\s+.+)?", re.I)
# "Q1" and "Q." are the speaker "Q".
_NUMBERED_INITIAL = re.compile(r"^([QATC])\d*\.?$")
_NAME = r"(?P<name>[^\W_][^:\t]{0,79}?)"
_NAME_WITH_TIME = r"(?P<name>\+?[^\W_](?:[^:：]|(?<=\d):(?=\d\d)){0,99}?)"
# The forms in which speech follows the name on its line. There are three more: "bold" has nothing but bold type
# between them, "timed" is a line of a name and a time, and "alone" is a line of a name.
_FORMS = (
    ("bracket", re.compile(r"[\[(<{] ?(?P<name>[^\W_][^\[\]<>{}:]{0,59}?):? ?[\])>}](?![\])])\s*[:–—-]?(?P<text>.*)")),
    ("colon", re.compile(rf"\*?{_NAME_WITH_TIME}\s{{0,9}}(?:(?<!\d):|:(?!\d\d\b)|：)(?!//)(?P<text>.*)")),
    ("stamped", re.compile(rf"(?P<name>[^\W_][^:\[(]{{0,59}}[\[(](?:{DATE})?{CLOCK}[\])]) (?P<text>.+)")),
    ("tab", re.compile(rf"{_NAME}(?: *\t| {{2}})(?P<text>.*)")),
    ("dash", re.compile(rf"{_NAME}(?: ?[–—>;=]| -|- )(?P<text>.*)")),
    ("dot", re.compile(r"(?P<name>[QA]\d{0,3}|Dr|Pt|[^\W\d_]{5,12})[.)] (?P<text>.*)")),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class LineLabel:
    """One way to read a line as a name, perhaps a time, and the start of what was said."""

    form: str
    name: str
    text: str
    time: str | None = None

    @property
    def key(self) -> str:
        return " ".join(self.name.casefold().split())


def split_stamp(line: str) -> tuple[str | None, str]:
    """The time that opens a line, and the rest."""
    stamp = _LEADING_STAMP.match(line) or _LEADING_SECONDS.match(line)
    if not stamp:
        return None, line
    return _time_in(stamp), line[stamp.end() :]


def _time_in(stamp: re.Match[str]) -> str:
    """After a date, 21:05 is a time of day and not minutes and seconds."""
    if stamp["date"] and re.fullmatch(r"\d+:\d+", stamp["time"]):
        return f"{stamp['time']}:00"
    return stamp["time"]


def possible_labels(line: str) -> Iterator[LineLabel]:
    """Every reading of a line, however unlikely."""
    if not line:
        return
    if not _LEADING_STAMP.match(line) and (mark := _LIST_MARK.match(line)):
        line = line[mark.end() :]
    if bold := _BOLD_WITH_TIME.match(line):
        line = bold[1] + line[bold.end() :]
    time, line = split_stamp(line)

    if emphasis := _EMPHASIS.match(line):
        name, rest = emphasis[2].strip(), line[emphasis.end() :]
        has_separator = name.endswith((":", "]")) or re.match(r"\s*(?::|[\[(]?\d+:\d)", rest)
        if rest.strip() and not has_separator:
            yield LineLabel("bold", name.rstrip("."), rest.strip().lstrip("–—- "), time)
        line = name + rest

    if label := _whole_line_label(line, time):
        yield label
    for form, pattern in _FORMS:
        if (match := pattern.match(line)) and (label := _label_before_speech(form, match, time)):
            yield label


def _whole_line_label(line: str, time: str | None) -> LineLabel | None:
    heading = line.rstrip(" :*_")
    may_end_in_time = len(line) <= 120 and heading[-1:] in "0123456789])MmZCT."
    if may_end_in_time and (stamp := _TRAILING_STAMP.fullmatch(heading)):
        name = stamp["name"].strip("[]*_ ")
        is_set_off = stamp["gap"] or not heading[-1].isdigit()
        if is_set_off and not re.search(r"[:\]]", name):
            return LineLabel("timed", name, "", _time_in(stamp))
        return None
    if len(line) <= 60 and line[:1].isalnum() and ":" not in line and not line.endswith((".", "?", "!", ",")):
        return LineLabel("alone", line, "", time)
    return None


def _label_before_speech(form: str, match: re.Match[str], leading_time: str | None) -> LineLabel | None:
    name, time = match["name"].strip(" *_"), leading_time
    if stamp := _TRAILING_STAMP.fullmatch(name):
        name, time = stamp["name"].strip("[]*_ "), _time_in(stamp)
    if leading_time and (sender := _CHAT_SENDER.fullmatch(name)):
        name = sender[1]
    if not name or ":" in name:
        return None
    return LineLabel(form, _NUMBERED_INITIAL.sub(r"\1", name), match["text"].strip(), time)
