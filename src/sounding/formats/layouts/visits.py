"""Several interviews in one table or list. Read as one, they would give one person another's answers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from sounding.formats.layouts.cast import find_labels
from sounding.formats.layouts.field_names import is_interview_key, speaker_keys, start_keys
from sounding.formats.layouts.typed import read_typed
from sounding.formats.speakers.vocabulary import is_stock_label, role_named, roles_of_initials
from sounding.formats.speech import NotATranscriptError, Speech, Utterance

# One row's or record's values, by column key.
Fields = Mapping[str, str]

_INLINE_LABEL = re.compile(r"(?:^|(?<=[\s.?!]))(?:\[(\w[\w ]{0,20})\]|(\w{1,20}(?: \d)?):)")
_PART_OF_AN_INTERVIEW = re.compile(r"question|topic|section|turn|segment|utterance|item|phase|speaker|message|line")
_SAMPLE_ROWS = 20


def group_rows(rows: Sequence[Fields], said: Sequence[Utterance]) -> dict[str, list[int]]:
    """Each interview's id and the positions of its rows. `said` has each row's speaker and time."""
    columns = {key: _filled_down([row.get(key, "") for row in rows]) for key in (rows[0] if rows else ())}
    titles = [""] * len(rows)
    for key, values in columns.items():
        joined = [f"{title}_{value}" if title else value for title, value in zip(titles, values, strict=True)]
        # It can take two columns, a patient's id and a visit's number, to tell visits apart.
        if _tells_interviews_apart(key, values, said) and len(set(joined)) > len(set(titles)):
            titles = joined
    groups: dict[str, list[int]] = {}
    for at, title in enumerate(titles):
        groups.setdefault(title, []).append(at)
    return groups or {"": []}


def _filled_down(values: list[str]) -> list[str]:
    """A merged cell has its value in its first row only."""
    filled = []
    latest = next(filter(None, values), "")
    for value in values:
        latest = value or latest
        filled.append(latest)
    return filled


def _tells_interviews_apart(key: str, values: list[str], said: Sequence[Utterance]) -> bool:
    distinct = len(set(values))
    least_rows = 4 if key == "id" else 2  # A plain "id" may number the exchanges.
    if not 1 < distinct <= len(values) / least_rows:
        return False
    pairs = {(value, utterance.speaker) for value, utterance in zip(values, said, strict=True)}
    has_one_speaker_each = len(pairs) == distinct
    if has_one_speaker_each and len({speaker for _, speaker in pairs}) > 1:
        return False
    if is_interview_key(key):
        return True
    is_in_blocks = distinct == sum(1 for _ in groupby(values))
    if not is_in_blocks or _PART_OF_AN_INTERVIEW.search(key):
        return False
    return (key.endswith("id") and not has_one_speaker_each) or _clock_restarts(values, said)


def _clock_restarts(values: list[str], said: Sequence[Utterance]) -> bool:
    for at in range(1, len(values)):
        before, after = said[at - 1].start, said[at].start
        if values[at] != values[at - 1] and (before is None or after is None or after >= before):
            return False
    return True


def dialogue_key(rows: Sequence[Fields]) -> str | None:
    """The column, whatever it is called, in which at least half of the rows hold a whole labelled dialogue."""
    sample = rows[:_SAMPLE_ROWS]
    if not sample:
        return None
    has_ids = any(is_interview_key(key) and key != "id" for key in sample[0])
    is_row_per_cue = start_keys(sample[0]) or speaker_keys(sample[0])
    if is_row_per_cue and not has_ids:
        return None
    for key in sample[0]:
        cells = [cell for row in sample if (cell := row.get(key, "").strip())]
        if cells and sum(map(is_dialogue, cells)) >= len(cells) / 2:
            return key
    return None


def is_dialogue(text: str) -> bool:
    text = _with_line_breaks(text[:5000])
    inline = sorted({square or colon for square, colon in _INLINE_LABEL.findall(text)})
    if sum(map(is_stock_label, inline)) > 1 or len(roles_of_initials(inline)) > 1:
        return True
    lines = [line.strip() for line in text.split("\n")]
    names = [label.key for label in find_labels(lines) if label] if len(lines) > 2 else []
    return sum(one != other for one, other in pairwise(names)) > 1 and max(Counter(names).values()) > 1


def _with_line_breaks(text: str) -> str:
    """Some exports write a line break within a cell as \\n or <br>."""
    return text if "\n" in text else re.sub(r"\\n|<br ?/?>", "\n", text)


def read_dialogues(rows: Sequence[Fields], key: str) -> list[Speech]:
    """An interview for each row. One that is blank or unlabelled is kept, so that it is reported and not lost."""
    rows = [row for row in rows if any(value.strip() for value in row.values())]
    interviews = []
    for row, title in zip(rows, _titles(rows, key), strict=True):
        text = _with_line_breaks(row.get(key, ""))
        try:
            speech = read_typed(text)
        except NotATranscriptError:
            speech = Speech("text", [Utterance("", text)])
        speech.title = title
        interviews.append(speech)
    return interviews


def _titles(rows: Sequence[Fields], dialogue: str) -> list[str]:
    """The first id column in which the rows all differ, or else all the id columns together."""
    keys = [key for key in rows[0] if key != dialogue and (is_interview_key(key) or key.endswith("id"))]
    for key in keys:
        values = [row.get(key, "").strip() for row in rows]
        if len(set(values)) == len(rows):
            return values
    return ["_".join(filter(None, (row.get(key, "").strip() for key in keys))) for row in rows]


def takes_turns(ids: list[str], times: list[str]) -> bool:
    """Whether ids such as "ParticipantId" are speakers. If each is one interview's, its rows come in one block."""
    ids = list(filter(None, ids))
    distinct = sorted(set(ids))
    if len(distinct) < sum(1 for _ in groupby(ids)) or len(distinct) == len(ids):
        return True
    if len(roles_of_initials(distinct)) > 1 or len(set(map(role_named, distinct))) > 1:
        return True
    # Two timed blocks are two channels, unless the ids are a study's numbers.
    return len(distinct) == 2 and any(times) and not all(re.search(r"\d\d", id_) for id_ in distinct)
