"""Read the entries of one JSON list as speech, whether they are strings, rows or records."""

from dataclasses import replace

from sounding.formats.layouts.attribution import carry_names, name_from_text
from sounding.formats.layouts.field_names import is_interview_key, speaker_keys, start_keys
from sounding.formats.layouts.json_lists import USUAL_NAMES, WHISPER_NAMES, JsonList
from sounding.formats.layouts.json_records import Record, keyed, plain_fields, utterances_in
from sounding.formats.layouts.tables import read_rows
from sounding.formats.layouts.typed import read_typed
from sounding.formats.layouts.visits import dialogue_key, group_rows, is_dialogue, read_dialogues, takes_turns
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.speakers.prose import sounds_spoken
from sounding.formats.speech import NotATranscriptError, Speech, Utterance, counted

_NOT_SPOKEN_ROLES = ("system", "developer", "tool", "function")


def read_list(where: JsonList) -> list[Speech]:
    entries = where.entries
    check_count(len(entries), 2 * MAX_WORDS, "entries")
    if all(isinstance(entry, str) for entry in entries):
        return _read_strings(entries) if where.key in ("", *USUAL_NAMES) else []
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

    format_ = "whisper" if where.key in WHISPER_NAMES else "json"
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
    if key in USUAL_NAMES or any(record.keys() & {"speaker", "role"} for record in records[:5]):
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
