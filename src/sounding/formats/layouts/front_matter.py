"""The title, dates and cast list above a typed transcript, and the furniture that programs print around speech."""

import re
from collections import Counter
from dataclasses import dataclass, field

from sounding.formats.layouts.field_names import stated_role
from sounding.formats.layouts.line_labels import LineLabel
from sounding.formats.speakers.prose import ends_sentence, looks_like_name, sounds_spoken
from sounding.formats.speakers.vocabulary import is_called, is_stock_label, role_named
from sounding.transcript import Role

_FIELD = re.compile(
    r"(?:[\w'’]+ ){0,3}(?:date|time|duration|length|location|place|site|setting|title|topic|study|project|protocol|id"
    r"|number|no\.?|code|name|initials|dob|birth|age|sex|gender|mrn|file|filename|recording|audio|language|session"
    r"|visit|interview|meeting|transcript|transcription|transcriber|by|on|present|attendees|participants|speakers"
    r"|keywords|author|version|source|type|consent|clinic|key|status|format|tags|exported|generated|created|recorded"
    r"|transcribed|report|ref|reference|case|department|diagnosis|referral|reason|purpose)(?: ?#| \d+| \(.*\))?"
    r"|(?:date of|reason for) .*",
    re.I,
)
_BOILERPLATE = re.compile(
    r"transcribed by (?:https?://)?\S+\.(?:ai|com)\S*|(?:meeting|transcription) ended after [\d:]+\W*"
    r"|(?-i:Transcribed) (?:by|with|using)\b.{1,100}"
    r"|this (?:editable )?transcript was (?:computer|automatically|auto)[ -]generated.*"
    r"|messages and calls are end-to-end encrypted.*|[^:]{1,60} (?:started|stopped) transcription",
    re.I,
)
_COMING_OR_GOING = re.compile(r"([^:]{1,60}) (?:joined|left) the meeting")
_SIGNPOST = re.compile(
    r"page \d+(?: ?(?:of|/) ?\d+)?|(?:(?:interview|recording|transcript|session) (?:ends|ended|begins|starts)(?: at)?"
    r"|(?:end|start|beginning) of (?:the )?(?:transcript(?:ion)?|interview|recording|audio|session|file))(?: [\d:]+)?",
    re.I,
)
_DECORATION = " \t-=_*#~[]()<>.—–"


@dataclass
class FrontMatter:
    """`end` is the first line of speech. `cast` holds what lines such as "Patient: Sam Lee" say.

    `doubtful` numbers the lines that bear a speaker's label, and so might have been speech.
    """

    end: int
    cast: dict[str, Role] = field(default_factory=dict)
    doubtful: list[int] = field(default_factory=list)

    def role_of(self, speaker: str) -> Role | None:
        roles = {role for name, role in self.cast.items() if is_called(name, speaker)}
        return roles.pop() if len(roles) == 1 and not role_named(speaker) else None


def is_furniture(line: str) -> bool:
    bare = line.strip(_DECORATION)
    if not 0 < len(bare) < 250:
        return False
    decorated = bare != line.rstrip(".")
    if bare.lower() in ("end", "the end", "ends"):
        return decorated or line == "END"
    if _SIGNPOST.fullmatch(bare):
        # A wrapped line of speech may read "end of the session."
        return decorated or "transcript" in bare.lower() or (bare[0].isupper() and " the " not in bare)
    if notice := _COMING_OR_GOING.fullmatch(line):
        return " " in notice[1] and looks_like_name(notice[1])
    return bool(_BOILERPLATE.fullmatch(bare))


def is_field(label: LineLabel) -> bool:
    return label.form != "timed" and bool(_FIELD.fullmatch(label.name))


def find_front_matter(lines: list[str], labels: list[LineLabel | None]) -> FrontMatter:
    """Everything above the first line that is surely a turn."""
    found = [(index, label) for index, line in enumerate(lines) if (label := labels[index] or _as_field(line))]
    speakers = {label.name for _, label in found[:200]}
    block = found[: _count_heading_lines(found, lines)]

    # "Patient: Fine" is speech unless it names a speaker, or sits among plain fields or in a paragraph of its own.
    end = found[len(block)][0] if len(block) < len(found) else len(lines)
    while block and _may_be_speech(block, lines, speakers, end):
        end = block.pop()[0]
    matter = FrontMatter(end)
    for index, label in block:
        if is_stock_label(label.name) and not any(is_called(label.text, speaker) for speaker in speakers):
            matter.doubtful.append(index + 1)
        if role := _role_of_label(re.sub(r" ?(?:name|initials|id)$", "", label.name, flags=re.I)):
            matter.cast[label.text] = role  # "Patient: Sam Lee"
        elif role := _role_of_label(label.text):
            matter.cast[label.name] = role  # "SL: Patient"
    return matter


def _count_heading_lines(found: list[tuple[int, LineLabel]], lines: list[str]) -> int:
    """How many of the labelled lines come before the first turn."""
    counts = Counter(label.key for _, label in found)
    last_line = {label.key: index for index, label in found}
    field_lines = {index for index, label in found if is_field(label)}
    for at, (index, label) in enumerate(found):
        speaks_again = last_line[label.key] > index
        is_plain_field = index in field_lines and counts[label.key] < 3
        is_subject_line = label.key == "subject" and not speaks_again and len(found) > at + 2
        is_above_field = index + 1 in field_lines and not sounds_spoken(label.text)
        if is_plain_field or is_subject_line or is_above_field or _names_someone(label):
            continue
        if speaks_again or is_stock_label(label.name) or _says_something(label, lines[index + 1 : index + 3]):
            return at
    return len(found)


def _role_of_label(label: str) -> Role | None:
    return stated_role(label) if is_stock_label(label) else None


def _as_field(line: str) -> LineLabel | None:
    name, colon, text = line[:200].partition(":")
    label = LineLabel("colon", name.strip("*-# "), text.strip("* "))
    return label if colon and is_field(label) and not sounds_spoken(text) else None


def _says_something(label: LineLabel, following: list[str]) -> bool:
    if label.form == "timed" or label.time:
        speaks = not re.search(r"\d{4}|\b(?:interview|meeting|session|call|visit|recording)\b", label.name, re.I)
        return speaks and any(following or [label.text])
    text = label.text or " ".join(following)
    return sounds_spoken(text) or ends_sentence(text)


def _names_someone(label: LineLabel) -> bool:
    text = re.sub(r",.*", "", label.text)
    named = looks_like_name(text) or bool(re.fullmatch(r"#?[\w-]*\d[\w-]*", text))
    return named and not label.time and not sounds_spoken(label.text) and not _is_sentence(label.text)


def _is_sentence(text: str) -> bool:
    return ends_sentence(text) and not re.search(r"\b[A-Z]\.$", text)


def _may_be_speech(block: list[tuple[int, LineLabel]], lines: list[str], speakers: set[str], end: int) -> bool:
    index, label = block[-1]
    if is_field(label) or not _names_someone(label):
        return False
    if any(is_called(label.text, speaker) for speaker in speakers if speaker != label.name):
        return False
    below = lines[index + 1 : end]
    set_apart = bool(below) and all(not line.strip(_DECORATION) or ":" not in line for line in below)
    is_full_name_or_id = bool(re.search(r"[ \d.]", label.text))
    return not set_apart and not (len(block) > 1 and is_full_name_or_id)
