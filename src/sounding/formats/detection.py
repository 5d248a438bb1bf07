"""Choosing a reader by a file's content."""

import io
import re
from dataclasses import replace
from itertools import takewhile

from sounding.errors import InputError
from sounding.formats.files.documents import read_blocks
from sounding.formats.files.sheets import DELIMITERS, Rows, column_key, find_delimiter, read_workbook, split_line
from sounding.formats.files.signatures import container_of, refuse_foreign
from sounding.formats.files.text import read_text, tidy
from sounding.formats.labels.columns import is_label_header
from sounding.formats.layouts.captions import is_captions, read_captions
from sounding.formats.layouts.dialogue_cells import read_delimited_dialogues, read_dialogue_rows
from sounding.formats.layouts.json_layouts import json_start, read_json
from sounding.formats.layouts.tables import read_delimited, read_rows
from sounding.formats.layouts.talkbank import is_talkbank, read_talkbank
from sounding.formats.layouts.textgrid import is_textgrid, read_textgrid
from sounding.formats.layouts.typed import read_typed
from sounding.formats.limits import MAX_WORDS, check_count, check_size
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label
from sounding.formats.speech import OUR_OWN, NotATranscriptError, Speech, counted

# The first release's note, summary.csv, and the record of an interview.
_OUR_OPENINGS = re.compile(r'INTERVIEW ASSESSMENT: |id[,;]status[,;]risk_screen[,;]|\{"type":"started","version":')
# A note's title depends on its template, so it is known by the facts on its second or third line.
_OUR_NOTE = re.compile(r"(?:.*\n){1,2}.*\d turns?; Model: ")
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml|svg|head|meta|body|div|p>.*</p)\b", re.I)
_LABEL_SHEET = "is a sheet of labels, speakers or results, not a transcript."
_SPEECH_COLUMNS = {"text", "value", "utterance", "content", "transcript", "dialogue"}


def read_interviews(data: bytes, name: str) -> list[Speech]:
    """The file's interviews: one, unless it is a table or JSON. `name` serves only to tell whose side a TextGrid is."""
    refuse_foreign(data)
    check_size(len(data))
    container = container_of(io.BytesIO(data))
    if container == "workbook":
        return _as_format("workbook", _read_workbook(read_workbook(data)))
    if container == "document":
        return _as_format("word", _read_document(read_blocks(data)))
    text, warnings = read_text(data)
    return [replace(speech, warnings=[*warnings, *speech.warnings]) for speech in _read_text(text, name)]


def _as_format(format_: str, interviews: list[Speech]) -> list[Speech]:
    return [replace(speech, format=format_) for speech in interviews]


def _read_text(text: str, name: str = "") -> list[Speech]:
    if not text.strip():
        raise InputError("is empty. Check that the export finished, and export it again.")
    if text.startswith("{\\rtf"):
        return _as_format("rtf", _read_text(_from_rtf(text)))
    if _MARKUP.match(text):
        raise NotATranscriptError(
            "is a web page, report or XML file. If it shows a transcript, copy that into a .txt file."
        )
    if _OUR_OPENINGS.match(text) or _OUR_NOTE.match(text):
        raise NotATranscriptError(OUR_OWN)
    if is_textgrid(text):
        return [read_textgrid(text, name)]
    if (start := json_start(text)) is not None:
        blank_lines = "\n" * text.count("\n", 0, start)  # So that an error gives the file's own line number.
        return read_json(blank_lines + text[start:])
    if interviews := read_delimited_dialogues(text):
        return _as_format("csv", interviews)
    if is_captions(text):
        _check_length(text)
        return [read_captions(text)]
    if _is_label_sheet(text):
        raise NotATranscriptError(_LABEL_SHEET)
    if is_talkbank(text):
        return [read_talkbank(text)]
    if interviews := read_delimited(text):
        return interviews
    if _is_other_table(text):
        raise NotATranscriptError('is a table with no "Speaker" and "Text" columns. If it has them, name them so.')
    _check_length(text)
    return [read_typed(text)]


def _check_length(text: str) -> None:
    """The exact count comes after reading. This one allows three words a line for a name and time, and is quick."""
    check_count(sum(max(0, len(line.split()) - 3) for line in text.split("\n")), MAX_WORDS, "words")


def _is_label_sheet(text: str) -> bool:
    """The row "Patient,Tired" is no heading once somebody has spoken."""
    above_speech = takewhile(lambda line: not sounds_spoken(line), text[:20_000].split("\n"))
    return find_delimiter("\n".join(above_speech), _heads_labels_or_speakers) is not None


def _heads_labels_or_speakers(row: list[str]) -> bool:
    keys = {column_key(cell) for cell in row}
    if keys & _SPEECH_COLUMNS or any(map(sounds_spoken, row)):
        return False
    if len(keys) == 2 and keys & {"file", "filename", "path", "id"} and keys & {"patient", "speaker"}:
        return True
    return is_label_header(row) and len(row[0]) < 30 and ":" not in row[0]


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


def _read_workbook(sheets: dict[str, Rows]) -> list[Speech]:
    found: dict[str, list[Speech]] = {}
    problem: InputError = NotATranscriptError('has no sheet with a "Speaker" and a "Text" column.')
    for title, rows in sheets.items():
        try:
            if interviews := _read_sheet(rows):
                found[title] = interviews
        except NotATranscriptError as error:
            problem = error
    if not found:
        raise problem
    # Beside a sheet that names its speakers, one that does not is somebody's notes.
    found = {title: interviews for title, interviews in found.items() if _name_speakers(interviews)} or found
    unread = [f'"{title}"' for title, rows in sheets.items() if title not in found and any(map(any, rows))]

    everything = []
    for title, interviews in found.items():
        for speech in interviews:
            if unread:
                speech.warnings.append(f"These sheets hold no transcript, and were not read: {', '.join(unread)}.")
            everything.append(replace(speech, title=speech.title or title))
    return everything


def _name_speakers(interviews: list[Speech]) -> bool:
    return any(utterance.speaker for speech in interviews for utterance in speech.utterances)


def _read_sheet(rows: Rows) -> list[Speech]:
    if interviews := read_dialogue_rows(rows):
        return interviews
    if _is_label_sheet("\n".join(map("\t".join, rows[:50]))):
        raise NotATranscriptError(_LABEL_SHEET)
    if interviews := read_rows(rows, "workbook"):
        return interviews
    is_pasted_text = any(map(any, rows)) and all(sum(map(bool, row)) <= 2 for row in rows)
    return _read_text(_as_lines(rows)) if is_pasted_text else []


def _read_document(blocks: list[str | Rows]) -> list[Speech]:
    """A table with all the speech is read by its columns. Anything else is read as the text that it shows."""
    paragraphs = [block for block in blocks if isinstance(block, str) and block.strip()]
    rows = [row for block in blocks if not isinstance(block, str) for row in block]
    if rows and not any(map(sounds_spoken, paragraphs)) and (interviews := read_rows(rows, "word")):
        if prose := sum(len(paragraph.split()) > 12 or ": " in paragraph for paragraph in paragraphs):
            for speech in interviews:
                speech.warnings.append(f"Left out {counted(prose, 'paragraph')} outside the table.")
        return interviews
    return _read_text("\n".join(block if isinstance(block, str) else _table_as_lines(block) for block in blocks))


def _table_as_lines(rows: Rows) -> str:
    interviews = read_rows(rows, "word")
    if len(interviews) > 1:
        raise InputError(f"holds {len(interviews)} interviews in one table. Save the table as a workbook or CSV.")
    if not interviews:
        return _as_lines(rows)
    return "\n".join(f"{said.speaker or 'Unknown'}: {' '.join(said.text.split())}" for said in interviews[0].utterances)


def _as_lines(rows: Rows) -> str:
    lines = []
    for row in rows:
        cells = [cell for cell in row if cell]
        lines.append(f"{cells[0].rstrip(':')}: {cells[1]}" if len(cells) == 2 else "\t".join(cells))
    return "\n".join(lines)
