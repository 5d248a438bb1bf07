"""AWS Transcribe's JSON, which lists single words and keeps their speakers elsewhere."""

from bisect import bisect_right
from typing import Any

from sounding.errors import InputError
from sounding.formats.layouts.timestamps import seconds
from sounding.formats.speakers.prose import ends_sentence
from sounding.formats.speech import Speech, Utterance

# Two channels overlap, so each is cut into phrases at its pauses before they are put in order.
_PAUSE_SECONDS = 1.0


def is_aws(document: dict[str, Any]) -> bool:
    results = document.get("results")
    return isinstance(results, dict) and "transcripts" in results


def read_aws(document: dict[str, Any]) -> Speech:
    try:
        return Speech("aws-transcribe", _utterances(document["results"]))
    except (KeyError, IndexError, TypeError, AttributeError):
        raise InputError("is AWS Transcribe output with parts missing. Download it again.") from None


def _utterances(results: dict[str, Any]) -> list[Utterance]:
    if channels := (results.get("channel_labels") or {}).get("channels"):
        phrases = [
            phrase for channel in channels for phrase in _phrases(channel["items"], [], channel["channel_label"])
        ]
        return sorted(phrases, key=lambda phrase: phrase.start or 0.0)
    if not results.get("items"):
        return [Utterance("", str(whole["transcript"])) for whole in results["transcripts"]]
    labels = results.get("speaker_labels") or {}
    segments = [
        (seconds(segment["start_time"]) or 0.0, seconds(segment["end_time"]) or 0.0, str(segment["speaker_label"]))
        for group in (labels if isinstance(labels, list) else [labels])
        for segment in group.get("segments", [])
    ]
    return _phrases(results["items"], sorted(segments), "")


def _phrases(items: list[dict[str, Any]], segments: list[tuple[float, float, str]], channel: str) -> list[Utterance]:
    starts = [start for start, _, _ in segments]
    phrases: list[tuple[str, float | None, list[str]]] = []
    last_end = 0.0
    for item in items:
        word, start = str(item["alternatives"][0]["content"]), seconds(item.get("start_time"))
        if start is None and phrases:
            phrases[-1][2][-1] += word if item.get("type") == "punctuation" else f" {word}"
            continue
        speaker = str(channel or item.get("speaker_label") or "")
        at = bisect_right(starts, start or 0.0) - 1
        if not speaker and at >= 0 and (start or 0.0) <= segments[at][1]:
            speaker = segments[at][2]
        paused = bool(channel) and (start or 0.0) - last_end > _PAUSE_SECONDS
        if not phrases or phrases[-1][0] != speaker or paused or ends_sentence(phrases[-1][2][-1]):
            phrases.append((speaker, start, []))
        phrases[-1][2].append(word)
        last_end = seconds(item.get("end_time")) or last_end
    return [Utterance(speaker, " ".join(words), start) for speaker, start, words in phrases]
