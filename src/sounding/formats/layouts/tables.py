"""Transcripts with a row for each utterance: DAIC-WOZ, E-DAIC, and anyone's CSV, workbook or Word table."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from sounding.errors import InputError
from sounding.formats.files.sheets import (
    DELIMITERS,
    Rows,
    column_key,
    find_delimiter,
    find_header,
    split_line,
    split_rows,
)
from sounding.formats.layouts.attribution import carry_names, name_from_text
from sounding.formats.layouts.field_names import INTERVIEW_KEYS, SPEAKER_KEYS, START_KEYS, TEXT_KEYS, dialogue_role
from sounding.formats.layouts.front_matter import is_furniture
from sounding.formats.layouts.timestamps import offsets, seconds
from sounding.formats.speakers.prose import could_be_name, looks_like_name, sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label, role_named, roles_of_initials
from sounding.formats.speech import Speech, Utterance, counted

_DAIC_WOZ = ["starttime", "stoptime", "speaker", "value"]
_E_DAIC = ["starttime", "endtime", "text", "confidence"]
_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class _Columns:
    """`sides` are the columns of a sheet that gives each speaker their own, such as Question and Answer."""

    keys: list[str]
    text: int
    speaker: int | None = None
    start: int | None = None
    role: int | None = None
    sides: tuple[int, ...] = ()


def read_delimited(text: str) -> Speech | None:
    """The speech in CSV, TSV or a Markdown table, or None if the text is no such table."""
    head = [line for line in text[:200_000].split("\n") if line.strip()][:_SAMPLE_ROWS]
    if delimiter := find_delimiter(text, _is_header):
        sample = [split_line(line, delimiter) for line in head]
        columns = next(filter(None, map(_named_columns, sample)), None)
    else:
        guesses = ((d, _guessed_columns([split_line(line, d) for line in head], strict=True)) for d in DELIMITERS)
        delimiter, columns = next((guess for guess in guesses if guess[1]), (None, None))
    if not delimiter or not columns:
        return None
    if sum(delimiter in line for line in head) < len(head) * (0.8 if columns.sides and '"' not in text else 0.2):
        return None  # "Interviewer, Participant" above typed text is a cast list.
    # Excel, saving a tab-separated file with a stray quote as CSV, leaves the rows after the quote as they were.
    text = re.sub(r"(?m)^([\d.]+)\t([\d.]+)\t(\w+)\t", lambda row: delimiter.join([*row.groups(), ""]), text)
    names = Counter(_cell(line.split(delimiter), columns.speaker).strip('"') for line in head)

    def opens_row(line: str) -> bool:
        cells = line.split(delimiter)
        name = _cell(cells, columns.speaker).strip('"')
        known = bool(name) and (is_stock_label(name) or (names[name] > 1 and could_be_name(name)))
        return len(cells) > columns.text and (known or seconds(_cell(cells, columns.start)) is not None)

    return read_rows(split_rows(text, delimiter, opens_row), "csv", delimiter)


def read_rows(rows: Rows, format_: str, delimiter: str = " ") -> Speech | None:
    """The speech in rows of cells, or None if they hold none."""
    rows = [row for row in rows if re.search(r'[^\s:|"-]', "".join(row))]
    at = find_header(rows, _is_header)
    columns = _guessed_columns(rows[:_SAMPLE_ROWS], strict=False) if at is None else _named_columns(rows[at])
    if columns is None:
        return None
    first = _first_spoken_row(rows, columns) if at is None else at + 1
    body = [row for row in rows[first:] if at is None or [column_key(cell) for cell in row] != columns.keys]
    _refuse_several_interviews(body, columns)
    speech = Speech(format_, [])
    if columns.sides and at is not None:
        speech.utterances = [
            Utterance(rows[at][side].strip(), _cell(row, side), seconds(_cell(row, columns.start)), role)
            for row in body
            for side in columns.sides
            for role in [dialogue_role(columns.keys[side])]
        ]
        if spilt := sum(any(cell.strip() for cell in row[len(columns.keys) :]) for row in body):
            raise InputError(f"has {counted(spilt, 'row')} with more cells than the header. Put quotes around speech.")
        return speech

    for row in body:
        _read_row(row, columns, delimiter, speech)
    _normalise_times(speech.utterances, columns)
    filled = [key for key in columns.keys if key]
    if filled == _E_DAIC:
        for utterance in speech.utterances:
            utterance.speaker, utterance.role = "Participant", "patient"
        warning = "E-DAIC names no speakers: all was read as the patient's, though some may be the interviewer's."
        return Speech("e-daic", speech.utterances, [warning])
    if filled == _DAIC_WOZ:
        speech.format = "daic-woz"
    if columns.speaker is None:
        speech.utterances = name_from_text(speech.utterances)
    return carry_names(speech)


def _cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def _is_header(row: list[str]) -> bool:
    return _named_columns(row) is not None


def _named_columns(row: list[str]) -> _Columns | None:
    if any(len(cell) > 40 or (cell.strip().endswith((".", "?")) and len(cell.strip()) > 4) for cell in row):
        return None
    keys = [column_key(cell) for cell in row]
    plain = [column_key(re.sub(r"\(.*\)|\[.*\]", "", cell)) for cell in row]
    text, speaker, start = (
        next((plain.index(key) for key in wanted if key in plain), None)
        for wanted in (TEXT_KEYS, SPEAKER_KEYS, START_KEYS)
    )
    sides = tuple(at for at, key in enumerate(plain) if dialogue_role(key))
    if {dialogue_role(plain[side]) for side in sides} >= {"interviewer", "patient"}:
        others = {key for at, key in enumerate(plain) if at not in (*sides, start)}
        if others <= {"", "n", "no", "number", "turn", "line", "id", "notes", "note", "comments", "topic"}:
            return _Columns(keys, sides[-1], start=start, sides=sides)
    if text is None or (speaker is None and start is None):
        return None
    if speaker is not None and plain[speaker] in ("name", "participant") and plain[text] == "value":
        return None
    role = plain.index("role") if "role" in plain and plain.index("role") != speaker else None
    return _Columns(keys, text, speaker, start, role)


def _guessed_columns(rows: Rows, strict: bool) -> _Columns | None:
    """With no header: a column of a few names that take turns, and the wordiest column after it."""
    wide = [row for row in rows if sum(bool(cell.strip()) for cell in row) > 1]
    if len(wide) < max(2, len(rows) * (0.6 if strict else 0.3)):
        return None
    width = Counter(map(len, wide)).most_common(1)[0][0]
    for speaker in range(min(width - 1, 5)):
        cells = [_cell(row, speaker) if strict else _cell(row, speaker).rstrip(":") for row in wide]
        counts = Counter(cell for cell in cells if cell and ":" not in cell and len(cell) <= 60)
        initials = roles_of_initials(list(counts))
        stock = {name for name in counts if is_stock_label(name) or name in initials}
        names = stock | {name for name, count in counts.items() if count > 1 and _could_take_turns(name, counts)}
        changes = sum(one != other for one, other in pairwise(cells))
        if not 2 <= len(names) <= 8 or sum(counts[name] for name in names) < 0.7 * len(wide) or changes < len(wide) / 8:
            continue
        later = range(speaker + 1, width)
        words = {column: sum(len(re.findall(r"[^\W\d]+", _cell(row, column))) for row in wide) for column in later}
        text = next(column for column in later if words[column] >= max(words.values()) / 3)
        talk = sum(sounds_spoken(" ".join(row[text:])) for row in wide)
        if sum(bool(re.match(r"[\w .]{1,30}: ", _cell(row, speaker + 1))) for row in wide) > len(wide) / 2:
            return None  # "Vogel, Ines: Hello" is a name with a comma in it.
        if words[text] > 1.2 * len(wide) and talk >= len(wide) / (10 if stock else 4):
            timed = (at for at in range(text) if at != speaker and re.search(r"\d[:.]\d", _cell(wide[-1], at)))
            return _Columns([""] * (text + 1), text, speaker, next(timed, None))
    return None


def _could_take_turns(name: str, counts: Counter[str]) -> bool:
    few = sum(count > 1 for count in counts.values()) <= 2
    return name.lower() not in ("true", "false") and (looks_like_name(name) or (few and could_be_name(name)))


def _first_spoken_row(rows: Rows, columns: _Columns) -> int:
    """Titles, and headings in words that we do not know, come before any speaker who is heard again."""
    counts = Counter(_cell(row, columns.speaker) for row in rows)
    for at, row in enumerate(rows):
        name, text = _cell(row, columns.speaker), _cell(row, columns.text)
        introduces = looks_like_name(text) and len(text.split()) > 1 and not text.endswith(".")
        if sounds_spoken(text) or (text and not introduces and (counts[name] > 1 or len(text.split()) > 3)):
            return at
    return 0


def _read_row(row: list[str], columns: _Columns, delimiter: str, speech: Speech) -> None:
    filled = [cell for cell in row if cell.strip()]
    name, start = _cell(row, columns.speaker), seconds(_cell(row, columns.start))
    if len(filled) == 1 and is_furniture(filled[0].strip()):
        return
    is_name = not name or is_stock_label(name) or looks_like_name(name) or name.isdecimal()
    if start is None and (len(row) <= columns.text or (len(filled) == 1 and not _cell(row, columns.text))):
        # A line that broke away from its row.
        if not (is_name and len(filled) == 1 and is_stock_label(name)):
            speech.utterances.append(Utterance("", delimiter.join(filled)))
        return
    if len(row) <= columns.text:
        words = [cell for at, cell in enumerate(row) if at != columns.speaker and seconds(cell) is None]
        speech.utterances.append(
            Utterance(name if is_name else "", " ".join(words if is_name else [name, *words]), start)
        )
        return
    # Unquoted delimiters in speech make extra cells, which belong to the text.
    spare = max(0, len(row) - len(columns.keys))
    is_last = not any(columns.keys[columns.text + 1 :])
    end = len(row) if is_last else columns.text + spare + 1
    text = (
        delimiter.join(row[columns.text : end]).rstrip(delimiter + " ") if end > columns.text + 1 else row[columns.text]
    )
    row = [*row[: columns.text], text, *row[end:]]
    name, start = _cell(row, columns.speaker).strip("*: "), seconds(_cell(row, columns.start))
    role = role_named(_cell(row, columns.role))
    speech.utterances.append(
        Utterance(name or _cell(row, columns.role), text, start, None if role == "unknown" else role)
    )


def _normalise_times(utterances: list[Utterance], columns: _Columns) -> None:
    starts = [utterance.start for utterance in utterances]
    known = [start for start in starts if start is not None]
    if not known or columns.start is None:
        return
    whisper = columns.keys[:2] == ["start", "end"] and all(start % 1 == 0 for start in known)
    if columns.keys[columns.start].endswith("ms") or (whisper and max(known) > 300 * len(known)):
        starts = [None if start is None else start / 1000 for start in starts]
    elif known[0] >= 5 * 3600:
        starts = offsets(starts)
    for utterance, start in zip(utterances, starts, strict=True):
        utterance.start = start


def _refuse_several_interviews(rows: Rows, columns: _Columns) -> None:
    """Many people's interviews in one sheet must not be assessed as one person's."""
    for at, key in enumerate(columns.keys):
        if key in INTERVIEW_KEYS and at != columns.speaker:
            values = [_cell(row, at) for row in rows if len(row) == len(columns.keys) and _cell(row, at)]
            distinct = len(set(values))
            pairs = {(_cell(row, at), _cell(row, columns.speaker)) for row in rows if _cell(row, at)}
            is_per_speaker = len(pairs) <= distinct and len({speaker for _, speaker in pairs}) > 1
            if 1 < distinct <= len(values) / (4 if key == "id" else 2) and not is_per_speaker:
                raise InputError(
                    f"holds {distinct} interviews, going by its column {at + 1}. Save each as its own file."
                )
