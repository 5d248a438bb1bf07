"""The ways a line can name its speaker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sounding.formats.layouts.timestamps import CLOCK

_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T]"
_STAMP = (
    rf"[\[(#@]?(?:{_DATE})?(?P<time>{CLOCK}|(?<=[\[(])\d+\.\d+s?)(?: ?(?:-->|->|[-–—]) ?(?:{CLOCK}|\d+\.\d+s?))?[\])]?"
)
_LEADING_STAMP = re.compile(rf"[*_]*{_STAMP}[*_]*(?:\s*[-–—|:](?!\d)\s*|\s+|$|(?<=[\])]))")
_LEADING_SECONDS = re.compile(r"(?P<time>\d+\.\d+)\t\d+\.\d+\t")
_TRAILING_STAMP = re.compile(rf"(?P<name>.*?(?:[^\s\d:(\[#@]|\d(?=[\s(\[])))(?P<gap>[\s,|•·–—-]*){_STAMP}")
_LIST_MARK = re.compile(r"(?:>+\s*|#{1,6}\s+|[-*+•–—]\s+|\(?\d{1,5}[.)]?\s+(?=[^\d\s:]))+")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})(?=\S)(.{1,90}?)\1")
_CHAT_SENDER = re.compile(r"From\s+(.+?)(?:\s+to\s+.+)?", re.I)
_NAME = r"(?P<name>[^\W_][^:\t]{0,79}?)"
_NAME_WITH_TIME = r"(?P<name>\+?[^\W_](?:[^:：]|(?<=\d):(?=\d\d)){0,99}?)"
_FORMS = (
    ("bracket", re.compile(r"[\[(<{] ?(?P<name>[^\W_][^\[\]<>{}:]{0,59}?):? ?[\])>}](?![\])])\s*[:–—-]?(?P<text>.*)")),
    ("colon", re.compile(rf"{_NAME_WITH_TIME}\s{{0,9}}(?:(?<!\d):|:(?!\d\d\b)|：)(?!//)(?P<text>.*)")),
    ("stamped", re.compile(rf"(?P<name>[^\W_][^:\[(]{{0,59}}[\[(]{CLOCK}[\])]) (?P<text>.+)")),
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
    match = _LEADING_STAMP.match(line) or _LEADING_SECONDS.match(line)
    if not match:
        return None, line
    # After a date, 21:05 is a time of day and not minutes and seconds.
    dated = re.search(_DATE, match[0]) and re.fullmatch(r"\d+:\d+", match["time"])
    return match["time"] + (":00" if dated else ""), line[match.end() :]


def possible_labels(line: str) -> Iterator[LineLabel]:
    """Every reading of a line, however unlikely."""
    if not line:
        return
    if mark := _LIST_MARK.match(line):
        line = line[mark.end() :]
    if wrapped := re.match(r"\*\*(?=[\[(]?\d+:\d)(.{1,90}?)\*\*", line):
        line = wrapped[1] + line[wrapped.end() :]
    time, line = split_stamp(line)
    if emphasis := _EMPHASIS.match(line):
        name, rest = emphasis[2].strip(), line[emphasis.end() :]
        if rest.strip() and not name.endswith((":", "]")) and not re.match(r"\s*(?::|[\[(]?\d+:\d)", rest):
            yield LineLabel("bold", name.rstrip("."), rest.strip().lstrip("–—- "), time)
        line = name + rest

    header = line.rstrip(" :*_")
    if len(line) <= 120 and header[-1:] in "0123456789])Mm" and (stamped := _TRAILING_STAMP.fullmatch(header)):
        name = stamped["name"].strip("[]*_ ")
        if not re.search(r"[:\]]", name) and (stamped["gap"] or not header[-1].isdigit()):
            yield LineLabel("timed", name, "", stamped["time"])
    elif len(line) <= 60 and ":" not in line and not line.endswith((".", "?", "!", ",")) and line[:1].isalnum():
        yield LineLabel("alone", line, "", time)

    for form, pattern in _FORMS:
        if match := pattern.match(line):
            name, stamp = match["name"].strip(" *_"), time
            if stamped := _TRAILING_STAMP.fullmatch(name):
                name, stamp = stamped["name"].strip("[]*_ "), stamped["time"]
            if time and (sender := _CHAT_SENDER.fullmatch(name)):
                name = sender[1]
            if name and ":" not in name:
                yield LineLabel(form, re.sub(r"^([QATC])\d+$", r"\1", name), match["text"].strip(), stamp)
