"""JSON transcripts: Whisper's family, chat logs, and any list of records with a speaker and a text."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from sounding.errors import InputError
from sounding.formats.layouts.aws import is_aws, read_aws
from sounding.formats.layouts.field_names import is_interview_key, stated_role
from sounding.formats.layouts.json_entries import read_list
from sounding.formats.layouts.json_lists import CHANNEL, USUAL_NAMES, JsonList, lists_in
from sounding.formats.layouts.json_records import keyed, plain_fields, speaker_of, text_of
from sounding.formats.layouts.timestamps import count_from_earliest, first_start, from_milliseconds
from sounding.formats.layouts.typed import read_typed
from sounding.formats.layouts.visits import is_dialogue, read_dialogues
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speakers.vocabulary import is_stock_label, roles_of_initials
from sounding.formats.speech import OUR_OWN, NotATranscriptError, Speech, Utterance

# No recording lasts this many seconds, so a later start is a date, counted from 1970.
_LATEST_OFFSET = 1e8


@dataclass(frozen=True)
class _Found:
    where: JsonList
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
    lists = list(lists_in(document))
    found = [_Found(where, interviews) for where in lists if (interviews := read_list(where))]
    if not found:
        return _read_text_fields(top)

    best = max(found, key=_rank)
    peers = [other for other in found if _is_peer(other, best)]
    interviews = _as_channels(peers) or _as_interviews(peers)
    for speech in interviews:
        _give_listed_roles(speech, lists)
        if "audio_duration" in top:  # AssemblyAI counts in milliseconds.
            from_milliseconds(speech.utterances)
        elif first_start(speech.utterances) > _LATEST_OFFSET:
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


def _rank(found: _Found) -> tuple[bool, int]:
    """A list with speakers comes first, and then the usual names in their order."""
    key = found.where.key
    return found.has_names, -USUAL_NAMES.index(key) if key in USUAL_NAMES else -len(USUAL_NAMES)


def _is_peer(other: _Found, best: _Found) -> bool:
    """Whether `other` is another interview or channel, and not the same words again in another form."""
    keys = {other.where.key, best.where.key}
    return other.has_names == best.has_names and (len(keys) == 1 or not keys & set(USUAL_NAMES))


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
    parts = [speech for peer in peers for speech in peer.interviews]
    warnings = [warning for speech in parts for warning in speech.warnings]
    return [Speech(parts[0].format, utterances, warnings)]


def _channel_name(where: JsonList, number: int) -> str:
    own_fields = {key: value for key, value in where.owner.items() if not is_interview_key(key)}
    for name in (where.name, where.owner_name):
        if is_stock_label(name) or name in ("left", "right"):
            return name
    return speaker_of(own_fields) or (str(number) if CHANNEL in where.path else "")


def _as_interviews(peers: list[_Found]) -> list[Speech]:
    if len(peers) == 1:
        return peers[0].interviews
    if not peers[0].has_names:
        raise InputError(f"holds {len(peers)} conversations or channels with no speakers. Export it with their labels.")
    return [replace(speech, title=speech.title or _title(peer.where)) for peer in peers for speech in peer.interviews]


def _title(where: JsonList) -> str:
    """The id beside the list, or else the key that it is filed under."""
    ids = [value for key, value in plain_fields(where.owner).items() if is_interview_key(key)]
    if ids:
        return "_".join(ids)
    return where.owner_name if where.key in USUAL_NAMES else where.name


def _give_listed_roles(speech: Speech, lists: list[JsonList]) -> None:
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
