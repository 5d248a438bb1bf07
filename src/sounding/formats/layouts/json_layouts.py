"""JSON transcripts: Whisper's family, chat logs, and any list of records with a speaker and a text."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from sounding.errors import InputError
from sounding.formats.files.sheets import column_key
from sounding.formats.layouts.attribution import carry_names, name_from_text
from sounding.formats.layouts.aws import is_aws, read_aws
from sounding.formats.layouts.field_names import INTERVIEW_KEYS, SPEAKER_KEYS, START_KEYS, TEXT_KEYS, dialogue_role
from sounding.formats.layouts.tables import read_rows
from sounding.formats.layouts.timestamps import offsets, seconds
from sounding.formats.layouts.typed import read_typed
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label, role_named
from sounding.formats.speech import OUR_OWN, NotATranscriptError, Speech, Utterance, counted

Record = dict[str, Any]

_WHISPER_LISTS = ("segments", "transcription", "chunks")
_LISTS = (
    "utterances", "turns", "messages", *_WHISPER_LISTS, "speakers", "monologues", "recognizedphrases", "phrases",
    "conversation", "conversations", "dialogue", "dialog", "transcript", "sentences", "paragraphs", "words",
)  # fmt: skip
_TEXT_KEYS = (*TEXT_KEYS, "sentences", "elements", "nbest", "display", "parts")
_NOT_SPOKEN_ROLES = ("system", "developer", "tool", "function")
_DEEPEST = 6


def json_start(text: str) -> int | None:
    """Where the JSON begins, below a title or comment of up to three lines; None if the text is no JSON."""
    match = re.match(
        r'\s*(?:[^\s"{\[][^\n]{0,200}\n\s*){0,3}?(?=\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"|\[\s*\[\s*["\d{])', text
    )
    if match and not sounds_spoken(match[0]) and not any(map(is_stock_label, re.findall(r"(?m)^(.*?):", match[0]))):
        return match.end()
    return 0 if re.match(r'\s*(?:\{\s*["}]|\[\s*[{"\]])', text) else None


def read_json(text: str) -> Speech:
    document = _parse(text)
    if isinstance(document, dict):
        _refuse_our_own(document)
        if is_aws(document):
            return read_aws(document)
    found = [(key, speech) for key, entries in _lists(document, "", 0) if (speech := _read_list(key, entries))]
    if not found:
        whole = _text(_keyed(document)) if isinstance(document, dict) else None
        if whole is None:
            raise NotATranscriptError('is JSON with no transcript in it. Give a list of {"speaker", "text"} records.')
        return replace(read_typed(whole), format="json") if whole.strip() else Speech("json", [])

    key, speech = max(found, key=lambda entry: _rank(*entry))
    rivals = [other for name, other in found if other is not speech and (name == key or not {name, key} & set(_LISTS))]
    if any(_rank(key, other)[0] == _rank(key, speech)[0] for other in rivals):
        raise InputError(f"holds {len(rivals) + 1} conversations or channels. Save each interview as its own file.")
    if isinstance(document, dict) and "audio_duration" in document:  # AssemblyAI counts in milliseconds.
        for utterance in speech.utterances:
            utterance.start = utterance.start and utterance.start / 1000
    return speech


def _parse(text: str) -> Any:
    """One JSON value, or a list of them if there is one a line."""
    decoder = json.JSONDecoder(strict=False)
    values, position = [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(f"is JSON that is damaged or cut off at line {error.lineno}. Export it again.") from None
    except (RecursionError, ValueError):
        raise InputError("is JSON that is nested too deeply or holds a huge number. Export it again.") from None
    return values[0] if len(values) == 1 else values


def _refuse_our_own(document: Record) -> None:
    if "schema" in document and document.keys() & {"scales", "provenance", "outcomes"}:
        raise NotATranscriptError(OUR_OWN)
    if "resourceType" in document:
        raise NotATranscriptError("is a FHIR record, not a transcript.")


def _lists(value: Any, key: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    """Every list that could be the conversation. One that is a list of utterances is not searched further."""
    if depth > _DEEPEST:
        return
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _lists(inner, column_key(name), depth + 1)
    elif isinstance(value, list) and value:
        if _holds_conversations(value):
            for inner in value:
                yield from _lists(inner, key, depth + 1)
        else:
            yield key, value


def _holds_conversations(entries: list[Any]) -> bool:
    first = entries[0]
    if isinstance(first, list):
        return any(isinstance(inner, dict | list) for inner in first)
    if not isinstance(first, dict):
        return False
    record = _keyed(first)
    inner = [(key, value[0]) for key, value in record.items() if isinstance(value, list) and value]
    is_segment = "start" in record or "text" in record
    named_within = [key for key, value in inner if isinstance(value, dict) and _speaker(_keyed(value))]
    if named_within and not (is_segment and named_within == ["words"]):
        return not _speaker(record) or _text(record) is None or "name" in record
    return _text(record) is None and not _speaker(record) and any(isinstance(value, dict) for _, value in inner)


def _rank(key: str, speech: Speech) -> tuple[bool, bool, int]:
    """Named speakers first; then a list that holds all the words, and not an excerpt; then the usual names."""
    named = any(utterance.speaker for utterance in speech.utterances)
    return named, key in _LISTS, -_LISTS.index(key) if key in _LISTS else 0


def _read_list(key: str, entries: list[Any]) -> Speech | None:
    check_count(len(entries), 2 * MAX_WORDS, "entries")
    if all(isinstance(entry, str) for entry in entries):
        try:
            return Speech("json", read_typed("\n".join(entries)).utterances) if key in ("", *_LISTS) else None
        except NotATranscriptError:
            return None
    if all(isinstance(entry, list) for entry in entries):
        return read_rows([[str(cell) for cell in entry] for entry in entries], "json")

    records = [_keyed(entry) if isinstance(entry, dict) else {"text": entry} for entry in entries]
    said = [record for record in records if str(record.get("role")).lower() not in _NOT_SPOKEN_ROLES]
    read = [_utterances(record) for record in said]
    speech = Speech("whisper" if key in _WHISPER_LISTS else "json", [one for some in read for one in some])
    timed = any(utterance.start is not None for utterance in speech.utterances)
    named = any(utterance.speaker for utterance in speech.utterances)
    stated = any(record.keys() & {"speaker", "role"} for record in said[:5])
    talk = any(sounds_spoken(utterance.text) for utterance in speech.utterances)
    labelled = any(_is_whole_dialogue(utterance.text) for utterance in speech.utterances[:3])
    if not speech.utterances or not (key in _LISTS or stated or ((named or timed) and talk) or labelled):
        return None
    _refuse_several_interviews(said)
    if not named and len(whole := [one for one in speech.utterances if _is_whole_dialogue(one.text)]) == len(said):
        if len(whole) > 1:
            raise InputError(f"holds {len(whole)} interviews, one in each record. Save each as its own file.")
        return replace(read_typed(whole[0].text), format="json")
    if len(said) < len(records):
        speech.warnings.append(f"{counted(len(records) - len(said), 'system or tool message')}: not read as speech.")
    if empty := sum(not some for some in read):
        speech.warnings.append(f"{counted(empty, 'record')} with no text field: not read.")
    starts = [utterance.start for utterance in speech.utterances]
    if (starts[0] or 0) > 1e8:
        for utterance, start in zip(speech.utterances, offsets(starts), strict=True):
            utterance.start = start
    if named:
        return speech
    speech.utterances = name_from_text(speech.utterances)
    return carry_names(speech)


def _is_whole_dialogue(text: str) -> bool:
    return len(set(filter(is_stock_label, re.findall(r"(?m)^ *(\w[\w ]{0,20}):", text)))) > 1


def _refuse_several_interviews(records: list[Record]) -> None:
    for key in INTERVIEW_KEYS & records[0].keys() - {"patient", "participant", "subject"}:
        values = [str(record.get(key)) for record in records]
        if 1 < len(set(values)) == len(list(groupby(values))) <= len(values) / 2:
            raise InputError(f"holds {len(set(values))} interviews, going by their ids. Save each as its own file.")


def _keyed(record: Record) -> Record:
    return {column_key(key): value for key, value in record.items()}


def _utterances(record: Record) -> list[Utterance]:
    sides = [(key, role) for key in record if (role := dialogue_role(key)) and isinstance(record[key], str | int)]
    text = _text(record)
    if sides and (text is None or (len(sides) > 1 and "response" in record)):
        return [Utterance(key.capitalize(), str(record[key]), _start(record), role) for key, role in sides]
    if text is None:
        return []
    role = role_named(record["role"]) if isinstance(record.get("role"), str) else None
    role = "other" if record.get("role") == "other" else role
    return [Utterance(_speaker(record), text, _start(record), None if role == "unknown" else role)]


def _speaker(record: Record) -> str:
    for key in SPEAKER_KEYS:
        value = record.get(key)
        if isinstance(value, dict):
            value = value.get("name") or value.get("role") or value.get("id")
        if isinstance(value, str | int | float) and value != "":
            return str(value).removesuffix(".0")
    return ""


def _text(record: Record, depth: int = 0) -> str | None:
    for key in _TEXT_KEYS:
        value = record.get(key)
        if value is None:
            continue
        parts = value if isinstance(value, list) else [value]
        texts = [
            (_text(_keyed(part), depth + 1) if depth < 2 else None) if isinstance(part, dict) else part
            for part in (parts[:1] if key == "nbest" else parts)
        ]
        if words := [str(text) for text in texts if isinstance(text, str | int | float)]:
            return ("" if key == "elements" else "\n").join(words)
    return None


def _start(record: Record) -> float | None:
    if isinstance(span := record.get("offsets"), dict):  # whisper.cpp
        return (start := seconds(span.get("from"))) and start / 1000
    if (ticks := seconds(record.get("offsetinticks"))) is not None:  # Azure
        return ticks / 1e7
    if isinstance(parts := record.get("elements"), list) and parts and isinstance(parts[0], dict):  # Rev
        return seconds(parts[0].get("ts"))
    for key in START_KEYS:
        value = record.get(key)
        start = seconds(value[0] if isinstance(value, list) and value else value)
        if start is not None:
            return start / 1000 if key.endswith("ms") or start > 1e11 else start
    return None
