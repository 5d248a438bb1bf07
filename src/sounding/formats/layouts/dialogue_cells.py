"""A data set's sheet, with a whole interview in one cell of each row."""

import re

from sounding.formats.files.sheets import DELIMITERS, Rows, column_key, find_header, split_rows
from sounding.formats.layouts.field_names import is_interview_key
from sounding.formats.layouts.visits import Fields, dialogue_key, read_dialogues
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label
from sounding.formats.speech import Speech

_DIALOGUE_KEYS = ("dialogue", "transcript", "conversation")
_SAMPLE_CHARACTERS = 200_000
_HEADING = re.compile(r"[\w #()./-]{0,40}")


def read_delimited_dialogues(text: str) -> list[Speech]:
    head = text[:_SAMPLE_CHARACTERS]
    first_lines = head.strip()[:2000].split("\n")[:5]
    for delimiter in sorted(DELIMITERS, key=first_lines[0].count, reverse=True):
        if _dialogue_column(split_rows(head, delimiter)):
            return read_dialogue_rows(split_rows(text, delimiter))
    return []


def read_dialogue_rows(rows: Rows) -> list[Speech]:
    if not (found := _dialogue_column(rows)):
        return []
    return read_dialogues(*found)


def _dialogue_column(rows: Rows) -> tuple[list[Fields], str] | None:
    """The rows below the header, and the key of the column that holds the dialogues."""
    rows = [row for row in rows if any(value.strip() for value in row)]
    top = rows[:5]
    widest = max(map(len, top), default=0)
    at = find_header(top, lambda row: _is_header(row) and len(row) > 1)
    if at is None and widest == 1 and _is_header(top[0]):
        at = 0
    if at is None:
        keys, body = [f"column{number}" for number in range(widest)], rows
    else:
        keys, body = [column_key(heading) for heading in rows[at]], rows[at + 1 :]
    fields: list[Fields] = [dict(zip(keys, row, strict=False)) for row in body]

    key = dialogue_key(fields)
    # Without a header of two columns, only a line break within a cell shows that this is a table and not typed text.
    if key and (at is None or len(keys) == 1) and "\n" not in fields[0].get(key, ""):
        return None
    key = key or _column_named_dialogue(keys, fields)
    return (fields, key) if key else None


def _is_header(row: list[str]) -> bool:
    headings = [heading.strip() for heading in row]
    is_cast_list = all(map(is_stock_label, headings))
    is_plain = all(_HEADING.fullmatch(heading) and not sounds_spoken(heading) for heading in headings)
    return is_plain and not is_cast_list and sum(map(bool, headings)) >= min(2, len(row))


def _column_named_dialogue(keys: list[str], rows: list[Fields]) -> str | None:
    """With one row for each id, a column that is called "transcript" holds one even if it has no labels."""
    ids = [key for key in keys if is_interview_key(key)]
    key = next((key for key in keys if key in _DIALOGUE_KEYS), None)
    if not key or not ids or any(other in keys for other in ("speaker", "role", "start", "starttime")):
        return None
    is_row_per_id = len({tuple(row.get(id_) for id_ in ids) for row in rows}) == len(rows)
    return key if is_row_per_id and any(len(row.get(key, "").split()) > 3 for row in rows) else None
