"""Survey exports, which have up to three header rows: Qualtrics writes short names, question wording and import ids."""

import re

from sounding.formats.files.sheets import Rows, column_key
from sounding.formats.labels.columns import ID_COLUMNS, item_named
from sounding.scale import Scale

_ASKS_FOR_ID = re.compile(r"\b(?:participant|study|subject|patient|record)[ _]?(?:id|number|code)\b", re.I)
_QUESTION_NUMBER = re.compile(r"q(?:id)?\d+")


def survey_header(rows: Rows, scale: Scale | None) -> tuple[list[str], Rows]:
    """One heading for each column, and the rows of data. A sheet with one header row comes back as it is."""
    names, *body = rows
    if len(body) > 1 and _is_import_ids(body[1]):
        wording, body = body[0], body[2:]
    elif body and _is_import_ids(body[0]):
        return names, body[1:]
    elif body and _is_wording(body[0], names, scale):
        wording, body = body[0], body[1:]
    else:
        return names, body

    wording += [""] * (len(names) - len(wording))
    items = [_item_asked(question, scale) for question in wording]
    headings = []
    for at, name in enumerate(names):
        is_empty = not any(at < len(row) and row[at] for row in body)
        if item := items[at]:
            headings.append(item)
        elif column_key(name) in ID_COLUMNS:
            headings.append("" if is_empty and column_key(name) != "responseid" else name)
        elif _ASKS_FOR_ID.search(wording[at]) or column_key(wording[at]) == "id":
            headings.append("Participant ID")
        elif any(items) and _QUESTION_NUMBER.fullmatch(column_key(name)):
            headings.append(f"({wording[at]})")  # Here Q3 is the survey's third question, and not the scale's.
        else:
            headings.append(name)
    return headings, body


def _is_import_ids(row: list[str]) -> bool:
    return any(re.match(r"""\{\s*["']+ImportId""", cell) for cell in row)


def _is_wording(row: list[str], names: list[str], scale: Scale | None) -> bool:
    """Two of its cells word an item, or say the heading above them again, as "Start Date" does "StartDate"."""
    echoes = sum(bool(cell) and column_key(cell) == column_key(name) for cell, name in zip(row, names, strict=False))
    return echoes + sum(_item_asked(cell, scale) is not None for cell in row) >= 2


def _item_asked(question: str, scale: Scale | None) -> str | None:
    """A grid's column has the stem, a dash and then the item: "Over the last 2 weeks… - Trouble relaxing"."""
    for part in re.split(r"\s*[-–]\s+|[?:]\s*|\n", question):
        wording = re.sub(r"^\w\W\s*", "", part)  # Without the "1." or "a)" of a list.
        if " " in wording and (item := item_named(column_key(wording), scale)):
            return item
    return None
