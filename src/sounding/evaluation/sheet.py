"""Read a table with named columns, however a spreadsheet program saved it."""

from collections.abc import Sequence
from pathlib import Path

from sounding.errors import InputError
from sounding.formats.files.places import Place
from sounding.formats.files.sheets import column_key, read_table
from sounding.formats.speech import naming


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[dict[str, str]]:
    """The rows that are not empty, with "" for an optional column that the file lacks."""
    with naming(str(path)):
        needed = set(map(column_key, required))
        table = read_table(Place(path, path).read(), lambda row: needed <= set(map(column_key, row)))
        if table is None:
            raise InputError(f"has no header row with the columns {', '.join(required)}. Check that it is the file.")
        header, *lines = table[1]
        rows = [dict(zip(map(column_key, header), line, strict=False)) for line in lines if any(line)]
        if not rows:
            raise InputError("has a header but no rows. Export it again with its data.")
    return [{name: row.get(column_key(name), "").strip() for name in (*required, *optional)} for row in rows]


def number_in(row: dict[str, str], column: str, low: float, high: float, path: Path) -> float | None:
    """The cell's number, or None if it is empty."""
    if not row[column]:
        return None
    try:
        if low <= (number := float(row[column].replace(",", "."))) <= high:
            return number
    except ValueError:
        pass
    raise InputError(f"{path}: column {column} must hold numbers from {low:g} to {high:g}, or be empty. Correct it.")
