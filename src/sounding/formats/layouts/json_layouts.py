"""JSON transcripts: Whisper's family, chat logs, and any list of records with a speaker and a text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from sounding.errors import InputError
from sounding.formats.files.sheets import column_key
from sounding.formats.layouts.attribution import carry_names, name_from_text
from sounding.formats.layouts.aws import is_aws, read_aws
from sounding.formats.layouts.field_names import is_interview_key, speaker_keys, start_keys, stated_role
from sounding.formats.layouts.json_records import Record, keyed, plain_fields, speaker_of, text_of, utterances_in
from sounding.formats.layouts.tables import read_rows
from sounding.formats.layouts.timestamps import count_from_earliest, first_start, from_milliseconds
from sounding.formats.layouts.typed import read_typed
from sounding.formats.layouts.visits import dialogue_key, group_rows, is_dialogue, read_dialogues, takes_turns
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label, roles_of_initials
from sounding.formats.speech import OUR_OWN, NotATranscriptError, Speech, Utterance, counted

_WHISPER_LISTS = ("segments", "transcription", "chunks")
# The usual names for a conversation's list, best first.
_LISTS = (
    "utterances", "turns", "messages", *_WHISPER_LISTS, "speakers", "monologues", "recognizedphrases", "phrases",
    "conversation", "conversations", "dialogue", "dialog", "transcript", "sentences", "paragraphs", "words",
)  # fmt: skip
_NOT_SPOKEN_ROLES = ("system", "developer", "tool", "function")
# In a path, this stands for one of several channels.
_CHANNEL = "#"
_DEEPEST = 7
_YEARS_SINCE_1970 = 1e8


@dataclass(frozen=True)
class _List:
    """A list in the document. `path` has the keys that lead to it, and `owner` is the object that has the last."""

    path: tuple[str, ...]
    entries: list[Any]
    owner: Record

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def owner_name(self) -> str:
        return self.path[-2]

    @property
    def key(self) -> str:
        return column_key(self.name)


@dataclass(frozen=True)
class _Found:
    where: _List
    interviews: list[Speech]

    @property
    def utterances(self) -> list[Utterance]:
        return [utterance for speech in self.interviews for utterance in speech.utterances]

    @property
    def has_names(self) -> bool:
        return any(utterance.speaker for utterance in self.utterances)


def json_start(text: str) -> int | None:
    """Where the JSON begins, below a title or comment of up to three lines; None if the text is no JSON."""
    title = re.match(
        r'\s*(?:[^\s"{\[][^\n]{0,200}\n\s*){0,3}?(?=\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"|\[\s*\[\s*["\d{])', text
    )
    if title and not sounds_spoken(title[0]) and not any(map(is_stock_label, re.findall(r"(?m)^(.*?):", title[0]))):
        return title.end()
    return 0 if re.match(r'\s*(?:\{\s*["}]|\[\s*[{"\]])', text) else None


def read_json(text: str) -> list[Speech]:
    """Each interview in the document."""
    document = _parse(text)
    top = document if isinstance(document, dict) else {}
    _refuse_our_own(top)
    if is_aws(top):
        return [read_aws(top)]
    lists = list(_lists(document))
    found = [_Found(where, interviews) for where in lists if (interviews := _read_list(where))]
    if not found:
        return _read_text_fields(top)

    best = max(found, key=_rank)
    peers = [other for other in found if _is_peer(other, best)]
    interviews = _as_channels(peers) or _as_interviews(peers)
    for speech in interviews:
        _give_listed_roles(speech, lists)
        if "audio_duration" in top:  # AssemblyAI counts in milliseconds.
            from_milliseconds(speech.utterances)
        elif first_start(speech.utterances) > _YEARS_SINCE_1970:
            count_from_earliest(speech.utterances)
    return interviews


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


def _refuse_our_own(document: dict[str, Any]) -> None:
    if "schema" in document and document.keys() & {"scales", "provenance", "outcomes"}:
        raise NotATranscriptError(OUR_OWN)
    if "resourceType" in document:
        raise NotATranscriptError("is a FHIR record, not a transcript.")


def _read_text_fields(document: dict[str, Any]) -> list[Speech]:
    """A document with no list has its whole text in one field, or a dialogue under each visit's id."""
    whole = text_of(keyed(document))
    if whole is not None:
        return [replace(read_typed(whole), format="json") if whole.strip() else Speech("json", [])]
    visits = [
        {"id": name, "text": value} for name, value in document.items() if isinstance(value, str) and is_dialogue(value)
    ]
    if not visits:
        raise NotATranscriptError('is JSON with no transcript in it. Give a list of {"speaker", "text"} records.')
    return [replace(speech, format="json") for speech in read_dialogues(visits, "text")]


def _lists(value: Any, path: tuple[str, ...] = ("", ""), owner: Record | None = None) -> Iterator[_List]:
    """Every list that could be the conversation. One that is a list of utterances is not searched further."""
    if len(path) > _DEEPEST + 2:
        return
    if isinstance(value, dict):
        record = keyed(value)
        for name, inner in value.items():
            yield from _lists(inner, (*path, name), record)
    elif isinstance(value, list) and value:
        # Only the times of its words can place one channel's whole text among the other's.
        is_channels_text = _CHANNEL in path and isinstance(value[0], dict) and path[-1] == "alternatives"
        if not is_channels_text and not _holds_conversations(value):
            yield _List(path, value, owner or {})
            return
        step = _CHANNEL if path[-1] == "channels" and len(value) > 1 else ""
        for inner in value:
            yield from _lists(inner, (*path, step))


def _holds_conversations(entries: list[Any]) -> bool:
    """Whether each entry has a list of utterances within it. A segment's list of words is not one."""
    first = entries[0]
    if isinstance(first, list):
        return any(isinstance(inner, dict | list) for inner in first)
    if not isinstance(first, dict):
        return False
    record = keyed(first)
    inner = {
        key: keyed(value[0])
        for key, value in record.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    # Google's "alternatives" are one phrase of a channel. Anyone else's are a whole recording.
    is_whole_recording = "alternatives" in record and "channeltag" not in record
    has_text = text_of(record) is not None and not is_whole_recording
    named_within = [key for key, entry in inner.items() if speaker_of(entry)]
    is_segment = "start" in record or "text" in record
    if named_within and not (is_segment and named_within == ["words"]):
        is_one_speakers = bool(speaker_of(record)) and not any(map(is_interview_key, speaker_keys(record)))
        return not (is_one_speakers and has_text) or "name" in record
    return bool(inner) and not has_text


def _rank(found: _Found) -> tuple[bool, int]:
    """A list with speakers comes first, and then the usual names in their order."""
    key = found.where.key
    return found.has_names, -_LISTS.index(key) if key in _LISTS else -len(_LISTS)


def _is_peer(other: _Found, best: _Found) -> bool:
    """Whether `other` is another interview or channel, and not the same words again in another form."""
    keys = {other.where.key, best.where.key}
    return other.has_names == best.has_names and (len(keys) == 1 or not keys & set(_LISTS))


def _as_channels(peers: list[_Found]) -> list[Speech]:
    """One interview, if each list holds the timed speech of one speaker. It is put in time order later."""
    if len(peers) < 2:
        return []
    utterances = []
    speakers = set()
    for number, peer in enumerate(peers):
        names = {utterance.speaker or _channel_name(peer.where, number) for utterance in peer.utterances}
        if len(names) != 1 or "" in names or all(utterance.start is None for utterance in peer.utterances):
            return []
        (name,) = names
        speakers.add(name)
        utterances += [replace(utterance, speaker=name) for utterance in peer.utterances]
    if len(speakers) != len(peers):
        return []
    warnings = [warning for peer in peers for speech in peer.interviews for warning in speech.warnings]
    return [Speech(peers[0].interviews[0].format, utterances, warnings)]


def _channel_name(where: _List, number: int) -> str:
    own_fields = {key: value for key, value in where.owner.items() if not is_interview_key(key)}
    for name in (where.name, where.owner_name):
        if is_stock_label(name) or name in ("left", "right"):
            return name
    return speaker_of(own_fields) or (str(number) if _CHANNEL in where.path else "")


def _as_interviews(peers: list[_Found]) -> list[Speech]:
    if len(peers) == 1:
        return peers[0].interviews
    if not peers[0].has_names:
        raise InputError(f"holds {len(peers)} conversations or channels with no speakers. Export it with their labels.")
    return [replace(speech, title=speech.title or _title(peer.where)) for peer in peers for speech in peer.interviews]


def _title(where: _List) -> str:
    """The id beside the list, or else the key that it is filed under."""
    ids = [value for key, value in plain_fields(where.owner).items() if is_interview_key(key)]
    if ids:
        return "_".join(ids)
    return where.owner_name if where.key in _LISTS else where.name


def _give_listed_roles(speech: Speech, lists: list[_List]) -> None:
    """Some programs list the people once, with their roles, and give only an id in each record."""
    written: dict[str, str] = {}
    for where in lists:
        if where.key not in ("participants", "speakers", "attendees", "users"):
            continue
        for person in (plain_fields(keyed(entry)) for entry in where.entries if isinstance(entry, dict)):
            role = next((value for key, value in person.items() if key.endswith("role")), "")
            written |= {value: role for key, value in person.items() if key.endswith(("id", "name"))}
    paired = roles_of_initials(sorted(set(written.values())))
    for utterance in speech.utterances:
        if not utterance.role and (role := written.get(utterance.speaker, "")):
            utterance.role = paired.get(role) or stated_role(role)


def _read_list(where: _List) -> list[Speech]:
    entries = where.entries
    check_count(len(entries), 2 * MAX_WORDS, "entries")
    if all(isinstance(entry, str) for entry in entries):
        return _read_strings(entries) if where.key in ("", *_LISTS) else []
    if all(isinstance(entry, list) for entry in entries):
        return read_rows([[str(value) for value in entry] for entry in entries], "json")

    records = [keyed(entry) if isinstance(entry, dict) else {"text": entry} for entry in entries]
    fields = [plain_fields(record) for record in records]
    if key := dialogue_key(fields):
        return [replace(speech, format="json") for speech in read_dialogues(fields, key)]
    records = _without_ids_as_speakers(records)
    said = [utterances_in(record) for record in records]
    if not _is_conversation(where.key, records, [utterance for some in said for utterance in some]):
        return []

    format_ = "whisper" if where.key in _WHISPER_LISTS else "json"
    openers = [some[0] if some else Utterance("", "") for some in said]
    return [
        replace(_read_records([records[at] for at in places], [said[at] for at in places], format_), title=title)
        for title, places in group_rows(_beside_speech(fields, said), openers).items()
    ]


def _read_strings(lines: list[str]) -> list[Speech]:
    visits = [{"text": line} for line in lines]
    if all("\n" in line for line in lines) and dialogue_key(visits):
        return [replace(speech, format="json") for speech in read_dialogues(visits, "text")]
    try:
        return [Speech("json", read_typed("\n".join(lines)).utterances)]
    except NotATranscriptError:
        return []


def _without_ids_as_speakers(records: list[Record]) -> list[Record]:
    """A field such as "participant_id" names the speaker in some files, and the interview in others."""
    key = next(iter(speaker_keys(records[0])), "")
    if not is_interview_key(key) or isinstance(records[0][key], dict):
        return records
    if takes_turns([str(record.get(key, "")) for record in records], start_keys(records[0])):
        return records
    return [{name: value for name, value in record.items() if name != key} for record in records]


def _beside_speech(fields: list[dict[str, str]], said: list[list[Utterance]]) -> list[dict[str, str]]:
    """The fields that may hold an interview's id. {"patient": "Yes."} holds what the patient said."""
    beside = []
    for record, utterances in zip(fields, said, strict=True):
        texts = {utterance.text for utterance in utterances}
        beside.append({key: value for key, value in record.items() if value not in texts or key.endswith("id")})
    return beside


def _is_conversation(key: str, records: list[Record], utterances: list[Utterance]) -> bool:
    if not utterances:
        return False
    if key in _LISTS or any(record.keys() & {"speaker", "role"} for record in records[:5]):
        return True
    has_name_or_time = any(utterance.speaker or utterance.start is not None for utterance in utterances)
    if has_name_or_time and any(sounds_spoken(utterance.text) for utterance in utterances):
        return True
    return any(is_dialogue(utterance.text) for utterance in utterances[:3])


def _read_records(records: list[Record], said: list[list[Utterance]], format_: str) -> Speech:
    speech = Speech(format_, [])
    unspoken = textless = 0
    for record, utterances in zip(records, said, strict=True):
        if str(record.get("role")).lower() in _NOT_SPOKEN_ROLES:
            unspoken += 1
        elif not utterances:
            textless += 1
        else:
            speech.utterances += utterances
    if unspoken:
        speech.warnings.append(f"Left out {counted(unspoken, 'system or tool message')}.")
    if textless:
        speech.warnings.append(f"Left out {counted(textless, 'record')} with no text field.")
    if any(utterance.speaker for utterance in speech.utterances):
        return speech
    speech.utterances = name_from_text(speech.utterances)
    return carry_names(speech)
