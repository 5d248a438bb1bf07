"""The ways a line can name its speaker, and which of those names in a file are real."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sounding.formats.prose import could_be_name, ends_sentence, looks_like_name
from sounding.formats.timestamps import CLOCK
from sounding.formats.vocabulary import is_stock_label, role_named, roles_of_initials

_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4},?[ T]"
_STAMP = (
    rf"[\[(#@]?(?:{_DATE})?(?P<time>{CLOCK}|(?<=[\[(])\d+\.\d+s?)(?: ?(?:-->|->|[-–—]) ?(?:{CLOCK}|\d+\.\d+s?))?[\])]?"
)
_LEADING_STAMP = re.compile(rf"[*_]*{_STAMP}[*_]*(?:\s*[-–—|:](?!\d)\s*|\s+|$|(?<=[\])]))")
_TRAILING_STAMP = re.compile(rf"(?P<name>.*?[^\s\d:]|.*?\d(?=[\s(\[]))(?P<gap>[\s,|•·–—-]*){_STAMP}")
_LIST_MARK = re.compile(r"(?:>+\s*|#{1,6}\s+|[-*+•–—]\s+|\(?\d{1,5}[.)]?\s+(?=[^\d\s:]))+")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})(?=\S)(.{1,90}?)\1")
_CHAT_SENDER = re.compile(r"From\s+(.+?)(?:\s+to\s+.+)?", re.I)
_NAME = r"(?P<name>[^\W_][^:\t]{0,79}?)"
_FORMS = (
    ("bracket", re.compile(r"[\[(<{] ?(?P<name>[^\W_][^\[\]<>{}:]{0,59}?):? ?[\])>}](?![\])])\s*[:–—-]?(?P<text>.*)")),
    ("colon", re.compile(r"(?P<name>\+?[^\W_](?:[^:：]|(?<=\d):(?=\d\d)){0,99}?)\s*(?:(?<!\d):|:(?!\d\d\b)|：)(?!//)(?P<text>.*)")),
    ("stamped", re.compile(rf"(?P<name>[^\W_][^:\[(]{{0,59}}[\[(]{CLOCK}[\])]) (?P<text>.+)")),
    ("tab", re.compile(rf"{_NAME}(?: *\t| {{2}})(?P<text>.*)")),
    ("dash", re.compile(rf"{_NAME}(?: ?[–—>;=]| -|- )(?P<text>.*)")),
    ("dot", re.compile(r"(?P<name>[QA]\d{0,3}|[^\W\d_]{5,12})[.)] (?P<text>.*)")),
)  # fmt: skip
_OPEN_ENDED = re.compile(r"\b(?:my|the|a|an|her|his|our|their|your|to|told|asked)$", re.I)
_WRAPPED_LINE_LENGTH = 50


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
    match = _LEADING_STAMP.match(line)
    if not match:
        return None, line
    # After a date, 21:05 is a time of day and not minutes and seconds.
    dated = re.search(_DATE, match[0]) and re.fullmatch(r"\d+:\d+", match["time"])
    return match["time"] + (":00" if dated else ""), line[match.end() :]


def find_labels(lines: list[str], forms: tuple[str, ...] | None = None) -> list[LineLabel | None]:
    """Each line's label, or None where the line is only speech. `forms` restricts the ways of labelling.

    A file keeps to one form, mostly. In that form a new name is believed; in any other, only a known speaker's.
    """
    readings = [[label for label in _readings(line) if not forms or label.form in forms] for line in lines]
    counts = Counter((label.form, label.key) for options in readings for label in options)
    initials = roles_of_initials(list({key for _, key in counts}))
    stock = {key for _, key in counts if key in initials or is_stock_label(key)}
    weights: Counter[str] = Counter()
    for options in readings:
        for label in options:
            weights[label.form] += _weight(label, counts[label.form, label.key], label.key in stock)
    if not +weights:
        return [None] * len(lines)
    main = max(weights, key=lambda form: (weights[form], form == "timed", form == "colon"))
    in_main = Counter({key: count for (form, key), count in counts.items() if form == main})
    regulars = {key for key, count in in_main.items() if count >= max(2, in_main.total() / 8)}
    spellings = Counter(label.name for options in readings for label in options if label.form == main)
    cast = _Cast(main, in_main, regulars, stock, {name for name, count in spellings.items() if count > 2})

    next_keys = [""] * len(lines)
    for index in range(len(lines) - 1, 0, -1):
        next_keys[index - 1] = next((one.key for one in readings[index] if one.form == main), next_keys[index])
    labels: list[LineLabel | None] = []
    awaiting_speech = False
    for index, options in enumerate(readings):
        before = lines[index - 1] if index else ""
        options.sort(key=lambda label: label.form != main)
        admitted = (one for one in options if cast.admits(one, before, awaiting_speech, one.key == next_keys[index]))
        found = next(admitted, None)
        labels.append(found)
        if lines[index]:
            awaiting_speech = found is not None and not found.text
    return labels


@dataclass(frozen=True)
class _Cast:
    form: str
    counts: Counter[str]
    regulars: set[str]
    stock: set[str]
    spellings: set[str]

    def admits(self, label: LineLabel, line_before: str, awaiting_speech: bool, speaks_next: bool) -> bool:
        is_stock, count = label.key in self.stock, self.counts[label.key]
        # Even "You" is a speaker if it opens a third of the turns.
        leading = count >= max(3, self.counts.total() / 3) and self.form != "alone" and len(label.name) < 20
        regular = label.key in self.regulars and (is_stock or leading or could_be_name(label.name))
        if (
            label.name.islower()
            and not label.time
            and _OPEN_ENDED.search(line_before[-12:])
            and label.name not in self.spellings
        ):
            return False
        if label.form == "bracket" and not is_stock and not looks_like_name(label.name) and not label.text:
            return False
        if label.form != self.form:
            if awaiting_speech or label.form == "dot":
                return False
            if label.form in ("colon", "bracket"):
                return regular or (is_stock and bool(count or label.form == "colon") and self.form != "timed")
            # "Doctor - I can't go on" is the patient's if the doctor's own label comes next.
            spelt_alike = label.name in self.spellings or not label.name.islower()
            return (regular or (is_stock and count > 0)) and len(label.name) > 1 and spelt_alike and not speaks_next
        if label.form == "timed":
            return is_stock or regular or looks_like_name(label.name) or (label.text == "" and not line_before)
        if regular or (is_stock and label.form in ("colon", "bracket", "tab")):
            return True
        if awaiting_speech or label.form in ("dot", "alone"):
            return is_stock and not awaiting_speech and label.form == "alone"
        if label.form == "dash":
            return is_stock or (count > 1 and looks_like_name(label.name))
        if is_stock_label(label.name.split()[-1]) and role_named(label.name) and label.name[0].isupper():
            return could_be_name(label.name) and len(label.name.split()) <= 3 and not _is_wrapped(line_before)
        if looks_like_name(label.name):
            return count > 1 or not _is_wrapped(line_before)
        lower_case_file = all(key in self.counts and key.islower() for key in self.regulars) and len(self.counts) <= 3
        return lower_case_file and count > 1 and could_be_name(label.name)


def _is_wrapped(line: str) -> bool:
    return line.endswith(",") or (len(line) >= _WRAPPED_LINE_LENGTH and not ends_sentence(line))


def _weight(label: LineLabel, count: int, is_stock: bool) -> float:
    if is_stock:
        return 2
    if count > 1 and could_be_name(label.name) and label.form != "dot":
        return 1.5 if looks_like_name(label.name) else float(label.form in ("colon", "timed", "bracket"))
    return 0.5 * (label.form in ("colon", "timed", "bracket") and looks_like_name(label.name))


def _readings(line: str) -> Iterator[LineLabel]:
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
                yield LineLabel(form, re.sub(r"^([QA])\d+$", r"\1", name), match["text"].strip(), stamp)
