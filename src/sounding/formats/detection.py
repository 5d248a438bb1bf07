"""Choosing a reader by a file's content."""

import io
import re
from dataclasses import replace
from itertools import takewhile
from typing import IO

from sounding.errors import InputError
from sounding.formats.files.documents import read_blocks
from sounding.formats.files.sheets import (
    DELIMITERS,
    Rows,
    column_key,
    find_delimiter,
    find_header,
    read_workbook,
    split_line,
    split_rows,
)
from sounding.formats.files.signatures import container_of, is_zipped, refuse_foreign
from sounding.formats.files.text import NotTextError, read_text, tidy
from sounding.formats.labels.columns import is_label_header
from sounding.formats.layouts.captions import is_captions, read_captions
from sounding.formats.layouts.json_layouts import json_start, read_json
from sounding.formats.layouts.tables import read_delimited, read_rows
from sounding.formats.layouts.textgrid import is_textgrid, read_textgrid
from sounding.formats.layouts.typed import read_typed
from sounding.formats.limits import MAX_BYTES, MAX_WORDS, check_count, check_size
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label
from sounding.formats.speech import OUR_OWN, NotATranscriptError, Speech, counted

_HEAD_BYTES = 8192
_WHOLE_BYTES = 500_000
# A file with such a name was meant to be a transcript, so if it is unreadable it fails and is not skipped.
_ALWAYS_TRANSCRIPTS = (".vtt", ".srt", ".textgrid")
_USUALLY_READABLE = (".txt", ".md", ".csv", ".tsv", ".json", ".docx", ".xlsx", ".zip")
_PAPERWORK = re.compile(r"(?:licen[cs]e|copying|readme|changelog|notice)(?:[._-].*)?", re.I)
# The clinical note, summary.csv, and the record of an interview.
_OUR_OPENINGS = re.compile(r'INTERVIEW ASSESSMENT: |id[,;]status[,;]risk_screen[,;]|\{"type":"started","version":')
_LABEL_SHEET = "is a sheet of labels, speakers or results, not a transcript."


def screen(file: IO[bytes], name: str, size: int) -> None:
    """Raise `NotATranscriptError` if a file in a folder should be skipped. Most are judged by their first lines."""
    head = file.read(_HEAD_BYTES)
    refuse_foreign(head)
    if _PAPERWORK.fullmatch(name):
        raise NotATranscriptError("is a licence or read-me file.")
    if name.lower().endswith(_ALWAYS_TRANSCRIPTS) or (name.lower().endswith(".docx") and not is_zipped(head)):
        return
    try:
        if size > _HEAD_BYTES and not is_zipped(head) and _opens_as_transcript(head, name):
            return
        if size <= MAX_BYTES or not is_zipped(head):
            is_structured = is_zipped(head) or head.lstrip(b"\xef\xbb\xbf \r\n")[:1] in (b"{", b"[", b"\xd0")
            read_speech(head + file.read(MAX_BYTES if is_structured else _WHOLE_BYTES), name)
    except NotTextError:
        if size > MAX_BYTES or not name.lower().endswith(_USUALLY_READABLE):
            raise
    except NotATranscriptError:
        raise
    except InputError:
        if size == 0 and not name.lower().endswith(_USUALLY_READABLE):
            raise NotATranscriptError("is empty.") from None


def _opens_as_transcript(head: bytes, name: str) -> bool:
    try:
        return bool(read_speech(head, name).utterances)
    except InputError:
        return False


def read_speech(data: bytes, name: str) -> Speech:
    """`name` serves only to tell whose side a TextGrid is."""
    refuse_foreign(data)
    check_size(len(data))
    container = container_of(io.BytesIO(data))
    if container == "workbook":
        return _read_workbook(read_workbook(data))
    if container == "document":
        return replace(_read_document(read_blocks(data)), format="word")
    text, warnings = read_text(data)
    speech = _read_text(text, name)
    return replace(speech, warnings=[*warnings, *speech.warnings])


def _read_text(text: str, name: str = "") -> Speech:
    if not text.strip():
        raise InputError("is empty. Check that the export finished, and export it again.")
    if text.startswith("{\\rtf"):
        return replace(_read_text(_from_rtf(text)), format="rtf")
    if re.match(r"\s*<(?:!doctype|html|\?xml|svg|head|meta|body|div|p>.*</p)\b", text, re.I):
        raise NotATranscriptError(
            "is a web page, report or XML file. If it shows a transcript, copy that into a .txt file."
        )
    if _OUR_OPENINGS.match(text):
        raise NotATranscriptError(OUR_OWN)
    if is_textgrid(text):
        return read_textgrid(text, name)
    if (start := json_start(text)) is not None:
        return read_json("\n" * text.count("\n", 0, start) + text[start:])
    # The exact count comes after reading. This one allows three words a line for a name and time, and is quick.
    check_count(sum(max(0, len(line.split()) - 3) for line in text.split("\n")), MAX_WORDS, "words")
    if is_captions(text):
        return read_captions(text)
    if find_delimiter(_above_speech(text), _is_other_header):
        raise NotATranscriptError(_LABEL_SHEET)
    if speech := read_delimited(text):
        return speech
    if delimiter := find_delimiter(text, _has_dialogue_column):
        return _read_dialogue_cells(split_rows(text, delimiter))
    if _is_other_table(text):
        raise NotATranscriptError('is a table with no "Speaker" and "Text" columns. If it has them, name them so.')
    return read_typed(text)


def _above_speech(text: str) -> str:
    """The row "Patient,Tired" is no heading once somebody has spoken."""
    return "\n".join(takewhile(lambda line: not sounds_spoken(line), text[:20_000].split("\n")))


def _is_other_table(text: str) -> bool:
    header, *rows = text[:20_000].strip().split("\n")[:20]
    for delimiter in DELIMITERS:
        cells = split_line(header, delimiter)
        if len(cells) > 1 and all(re.fullmatch(r"[\w.-]{1,40}", cell) and not is_stock_label(cell) for cell in cells):
            return sum(row.count(delimiter) >= len(cells) - 1 for row in rows) > len(rows) / 2
    return False


def _from_rtf(text: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        plain = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError("is a damaged RTF file. Save it again as plain text.") from None
    return tidy(plain).replace("{\\rtf", "")


def _is_other_header(row: list[str]) -> bool:
    """A label sheet or a speakers sheet, unless it has a column of speech too."""
    keys = {column_key(cell) for cell in row}
    if keys & {"text", "value", "utterance", "content", "transcript", "dialogue"} or any(map(sounds_spoken, row)):
        return False
    is_speakers_sheet = bool(keys & {"file", "filename", "path", "id"} and keys & {"patient", "speaker"})
    return (is_label_header(row) and len(row[0]) < 30 and ":" not in row[0]) or (is_speakers_sheet and len(keys) == 2)


def _has_dialogue_column(row: list[str]) -> bool:
    return all(re.fullmatch(r"[\w -]{0,30}", cell) for cell in row) and bool(
        {column_key(cell) for cell in row} & {"dialogue", "transcript", "conversation"}
        and {column_key(cell) for cell in row} & {"id", "participantid", "recordid", "file"}
    )


def _read_dialogue_cells(rows: Rows) -> Speech:
    """A data set's sheet, with a whole interview in one cell of each row."""
    at = find_header(rows, _has_dialogue_column) or 0
    column = next(
        (i for i, cell in enumerate(rows[at]) if column_key(cell) in ("dialogue", "transcript", "conversation")), 0
    )
    cells = [row[column] for row in rows[at + 1 :] if len(row) > column and len(row[column].split()) > 3]
    if not cells:
        raise NotATranscriptError(_LABEL_SHEET)
    if len(cells) > 1:
        raise InputError(f"holds {len(cells)} interviews, one in each row. Save each as its own file.")
    return read_typed(cells[0])


def _as_lines(rows: Rows) -> str:
    filled = ([cell for cell in row if cell] for row in rows)
    return "\n".join(f"{row[0].rstrip(':')}: {row[1]}" if len(row) == 2 else "\t".join(row) for row in filled)


def _read_workbook(sheets: dict[str, Rows]) -> Speech:
    found: dict[str, Speech] = {}
    problem: InputError = NotATranscriptError('has no sheet with a "Speaker" and a "Text" column.')
    for title, rows in sheets.items():
        try:
            if find_delimiter(_above_speech("\n".join(map("\t".join, rows[:50]))), _is_other_header):
                raise NotATranscriptError(_LABEL_SHEET)
            if speech := read_rows(rows, "workbook"):
                found[title] = speech
            elif find_header(rows, _has_dialogue_column) is not None:
                found[title] = _read_dialogue_cells(rows)
            elif any(map(any, rows)) and all(sum(map(bool, row)) <= 2 for row in rows):
                found[title] = _read_text(_as_lines(rows))
        except NotATranscriptError as error:
            problem = error
    found = {title: speech for title, speech in found.items() if any(u.speaker for u in speech.utterances)} or found
    if len(found) > 1:
        raise InputError(f"has {len(found)} sheets with a transcript. Save each as its own file.")
    if not found:
        raise problem
    ((title, speech),) = found.items()
    if sum(any(map(any, rows)) for rows in sheets.values()) > 1:
        speech.warnings.append(f'Only the sheet "{title}" was read.')
    return replace(speech, format="workbook")


def _read_document(blocks: list[str | Rows]) -> Speech:
    """A table with all the speech is read by its columns. Anything else is read as the text that it shows."""
    paragraphs = [block for block in blocks if isinstance(block, str) and block.strip()]
    rows = [row for block in blocks if not isinstance(block, str) for row in block]
    if rows and not any(map(sounds_spoken, paragraphs)) and (speech := read_rows(rows, "word")):
        if prose := sum(len(paragraph.split()) > 12 or ": " in paragraph for paragraph in paragraphs):
            speech.warnings.append(f"{counted(prose, 'paragraph')} outside the table: not read as speech.")
        return speech
    return _read_text("\n".join(block if isinstance(block, str) else _table_as_lines(block) for block in blocks))


def _table_as_lines(rows: Rows) -> str:
    if speech := read_rows(rows, "word"):
        return "\n".join(f"{said.speaker or 'Unknown'}: {' '.join(said.text.split())}" for said in speech.utterances)
    return _as_lines(rows)
