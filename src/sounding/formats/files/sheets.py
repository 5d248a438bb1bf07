"""Rows of text from delimited files and workbooks."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice

from sounding.errors import InputError
from sounding.formats.files.signatures import ZIP_ERRORS, is_workbook, is_zipped
from sounding.formats.files.text import read_text, tidy
from sounding.formats.limits import MAX_CELLS, check_count

Rows = list[list[str]]

DELIMITERS = "\t,;|"
HEADER_SEARCH_ROWS = 50


def column_key(heading: str) -> str:
    """A heading without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


def split_line(line: str, delimiter: str) -> list[str]:
    """One line's cells. A quote that does not close on the line is an ordinary character."""
    if '"' in line:
        try:
            return next(_reader([line.rstrip(" ")], delimiter))
        except csv.Error:
            pass
    return line.split(delimiter)


def split_rows(text: str, delimiter: str, opens_row: Callable[[str], bool] = lambda _: False) -> Rows:
    """Every row. A quoted cell may span lines, but a stray quote never swallows a line that `opens_row`."""
    lines = text.split("\n")
    rows: Rows = []
    index = 0
    while index < len(lines):
        row, length = _spanning_row(lines, index, delimiter, opens_row) or (split_line(lines[index], delimiter), 1)
        rows.append(row)
        index += length
    return rows


def find_header(rows: Rows, is_header: Callable[[list[str]], bool]) -> int | None:
    """The header's position below any title and blank rows."""
    filled = (index for index, row in enumerate(rows) if any(row))
    return next((index for index in islice(filled, HEADER_SEARCH_ROWS) if is_header(rows[index])), None)


def find_delimiter(text: str, is_header: Callable[[list[str]], bool]) -> str | None:
    """The delimiter that makes one of the first lines a header."""
    lines = [line for line in text[:200_000].split("\n") if line.strip(DELIMITERS + " ")][:HEADER_SEARCH_ROWS]
    for line in lines:
        for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
            if delimiter in line and is_header(split_line(line, delimiter)):
                return delimiter
    return None


def read_table(data: bytes, is_header: Callable[[list[str]], bool]) -> tuple[int, Rows] | None:
    """The header's row number, and the rows from the header down, of a delimited file or a workbook."""
    sheets = read_workbook(data).values() if is_workbook(data) else [_delimited_rows(data, is_header)]
    tables = []
    for rows in sheets:
        if (index := find_header(rows, is_header)) is not None:
            tables.append((index + 1, rows[index:]))
    if len(tables) > 1:
        raise InputError(f"has {len(tables)} sheets that could be meant. Save the one you want as its own file.")
    return tables[0] if tables else None


def _delimited_rows(data: bytes, is_header: Callable[[list[str]], bool]) -> Rows:
    text, _ = read_text(data)
    delimiter = find_delimiter(text, is_header)
    if delimiter is None:
        return []
    return [[cell.strip() for cell in row] for row in split_rows(text, delimiter)]


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each sheet of an Excel or OpenDocument workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        _check_extent(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for name in (sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            sheet = workbook.get_sheet_by_name(name)
            check_count((sheet.total_height + 1) * (sheet.total_width + 1), MAX_CELLS, "cells")
            sheets[name] = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    except (CalamineError, OverflowError, *ZIP_ERRORS):
        raise InputError("is a damaged or password-protected workbook. Save it again, or as CSV.") from None
    return sheets


def _check_extent(data: bytes) -> None:
    """One stray value in a far corner would make the library allocate every cell up to it."""
    if not is_zipped(data):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                cells = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>', archive.read(name))
                width = max(map(_column_number, {letters for letters, _ in cells}), default=0)
                height = max((int(row) for _, row in cells), default=0)
                check_count(width * height, MAX_CELLS, "cells")


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum(26**place * (letter - ord("@")) for place, letter in enumerate(reversed(letters)))


def _cell_text(cell: object) -> str:
    if isinstance(cell, timedelta):
        cell = cell.total_seconds()
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return tidy(str(cell)).strip()


def _reader(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)


def _spanning_row(
    lines: list[str], first: int, delimiter: str, opens_row: Callable[[str], bool]
) -> tuple[list[str], int] | None:
    quotes = lines[first].count('"')
    if quotes % 2 == 0:
        return None
    for last in range(first + 1, min(first + 2000, len(lines))):
        if opens_row(lines[last]):
            return None
        quotes += lines[last].count('"')
        if quotes % 2 == 0:
            try:
                (row,) = _reader([line + "\n" for line in lines[first : last + 1]], delimiter)
            except (csv.Error, ValueError):
                return None
            return row, last - first + 1
    return None
