"""Turn headings as Teams writes them for screen readers, rewritten as the usual "Sam Lee  0:06"."""

import re
from collections import Counter

from sounding.formats.layouts.timestamps import CLOCK, HOUR, WORDED, seconds
from sounding.formats.speakers.prose import could_be_name, looks_like_name
from sounding.formats.speakers.vocabulary import is_stock_label

# Copied text has the time in words and then in digits, with nothing between them.
_TIME = rf"(?P<time>{WORDED})(?: ?{CLOCK})?"
_NAME = r"(?P<name>[^\W\d][^:\t]{0,59}?)"
_TIME_ALONE = re.compile(rf"[\[(]?{_TIME}[\])]?")
_HEADINGS = (
    re.compile(rf"{_NAME}[\s,|•·–—-]+[\[(]?{_TIME}[\])]?:?(?P<text>)"),
    re.compile(rf"{_NAME}[\s,|•·–—-]+[\[(]?{_TIME}[\])]?: (?P<text>.+)"),
    re.compile(rf"[\[(]?{_TIME}[\])]?[\s|–—-]+{_NAME}(?::\s*(?P<text>.*))?"),
)
_PLAIN_HEADING = re.compile(rf"{_NAME}\s+(?P<time>{CLOCK})")


def plain_headings(lines: list[str]) -> list[str]:
    return _without_echoes(_with_clock_times(lines))


def _with_clock_times(lines: list[str]) -> list[str]:
    """A patient also says "About 20 minutes", so a name counts only if it heads a turn with a time in seconds."""
    headings = {at: heading for at, line in enumerate(lines) if (heading := _worded_heading(line))}
    headings = {at: heading for at, heading in headings.items() if not _is_answer(heading, lines[max(0, at - 1)])}
    lone_times = {at: time for at, line in enumerate(lines) if (time := _TIME_ALONE.fullmatch(line))}
    names_above = {at: _line_above(lines, at) for at in lone_times}

    timed = [(heading["name"], heading["time"]) for heading in headings.values()]
    timed += [(names_above[at], time["time"]) for at, time in lone_times.items() if _is_name(names_above[at])]
    to_the_second = Counter(name for name, time in timed if re.search(r"\d ?s", time))
    if to_the_second.total() < max(2, len(timed) / 2):
        return lines

    lines = list(lines)
    for at, heading in headings.items():
        if heading["name"] in to_the_second or is_stock_label(heading["name"]):
            lines[at] = _plain_heading(heading)
    for at, time in lone_times.items():
        in_digits_too = ":" in time[0]
        if in_digits_too or names_above[at] in to_the_second:
            lines[at] = _clock(time["time"])
    return lines


def _worded_heading(line: str) -> re.Match[str] | None:
    if not re.search(r"\d ?[hms]", line[:80]):
        return None
    matches = (pattern.fullmatch(line) for pattern in _HEADINGS)
    return next((match for match in matches if match and _is_name(match["name"])), None)


def _is_answer(heading: re.Match[str], line_above: str) -> bool:
    """As "Roughly 2 minutes 10 seconds" is, right below a full name."""
    is_below_full_name = " " in line_above and _is_name(line_above) and heading["name"] not in line_above
    return is_below_full_name and " " not in heading["name"] and not heading["text"]


def _is_name(text: str) -> bool:
    if not text or ":" in text or text.endswith((".", "?", "!")):
        return False
    return is_stock_label(text) or (looks_like_name(text) and could_be_name(text))


def _plain_heading(heading: re.Match[str]) -> str:
    time = _clock(heading["time"])
    if heading["text"]:
        return f"[{time}] {heading['name']}: {heading['text']}"
    return f"{heading['name']}  {time}"


def _clock(worded: str) -> str:
    total = int(seconds(worded) or 0)
    return f"{total // HOUR}:{total // 60 % 60:02}:{total % 60:02}"


def _line_above(lines: list[str], at: int) -> str:
    return next((line for line in reversed(lines[max(0, at - 3) : at]) if line), "")


def _without_echoes(lines: list[str]) -> list[str]:
    """Blank the lines above a heading that only repeat its name, its initials or its time."""
    lines = list(lines)
    for at, line in enumerate(lines):
        heading = _PLAIN_HEADING.fullmatch(line) if len(line) < 100 else None
        if not heading or not _is_name(heading["name"]):
            continue
        for above in range(at - 1, max(-1, at - 9), -1):
            if lines[above] and not _echoes(lines[above], heading["name"], heading["time"]):
                break
            lines[above] = ""
    return lines


def _echoes(line: str, name: str, time: str) -> bool:
    initials = [word[0].upper() for word in re.findall(r"[^\W\d_]+", name)]
    is_initials = len(line) == 2 and line[0] in initials and line[1] in initials
    is_time = ":" in line and seconds(line) == seconds(time)
    return line == name or is_initials or is_time
