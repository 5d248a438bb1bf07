"""Find the lists in a JSON document that could be a conversation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sounding.formats.files.sheets import column_key
from sounding.formats.layouts.field_names import is_interview_key, speaker_keys
from sounding.formats.layouts.json_records import Record, keyed, speaker_of, text_of

WHISPER_NAMES = ("segments", "transcription", "chunks")
# The usual names for a conversation's list, best first.
USUAL_NAMES = (
    "utterances", "turns", "messages", *WHISPER_NAMES, "speakers", "monologues", "recognizedphrases", "phrases",
    "conversation", "conversations", "dialogue", "dialog", "transcript", "sentences", "paragraphs", "words",
)  # fmt: skip
# In a path, this stands for one of several channels.
CHANNEL = "#"
_DEEPEST = 7


@dataclass(frozen=True)
class JsonList:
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


def lists_in(value: Any, path: tuple[str, ...] = ("", ""), owner: Record | None = None) -> Iterator[JsonList]:
    """Every list that could be the conversation. One that is a list of utterances is not searched further."""
    if len(path) > _DEEPEST + 2:
        return
    if isinstance(value, dict):
        record = keyed(value)
        for name, inner in value.items():
            yield from lists_in(inner, (*path, name), record)
    elif isinstance(value, list) and value:
        # A channel's whole text has no times. Its list of words has, so only that can be merged with another channel.
        is_channels_text = CHANNEL in path and isinstance(value[0], dict) and path[-1] == "alternatives"
        if not is_channels_text and not _holds_conversations(value):
            yield JsonList(path, value, owner or {})
            return
        step = CHANNEL if path[-1] == "channels" and len(value) > 1 else ""
        for inner in value:
            yield from lists_in(inner, (*path, step))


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
