"""Utterances to a transcript: markers out, order and repeats mended, one speaker's cues joined, and roles given."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from sounding.errors import InputError
from sounding.formats.doubts import find_doubts
from sounding.formats.files.text import tidy
from sounding.formats.layouts.order import put_in_time_order
from sounding.formats.layouts.repeats import drop_repeated_words
from sounding.formats.layouts.run_together import split_run_together
from sounding.formats.layouts.word_times import placed_words, time_lone_words
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.speakers.names import unify_names
from sounding.formats.speakers.prose import is_punctuated, runs_on
from sounding.formats.speakers.roles import assign_roles
from sounding.formats.speakers.vocabulary import UNKNOWN
from sounding.formats.speech import Speech, Utterance, counted
from sounding.transcript import Role, Transcript, Turn, joined

_SYNC_MARKER = re.compile(r"[<\[] ?synch?(?:ing)? ?[>\]]", re.I)
_TIME_IN_SPEECH = re.compile(r"[\[(]\d\d:\d\d:\d\d(?:[.,]\d+)?[\])]|#\d\d:\d\d:\d\d-\d#")
# A cue or a row of these may hold a second speaker's label. Typed text has been split at its labels already.
_CUE_FORMATS = ("vtt", "srt", "whisper", "csv", "workbook")


def build_transcript(speech: Speech, id_: str, patient: str | None, labels_may_overrule: bool = False) -> Transcript:
    """With `labels_may_overrule`, a file that has no speaker called `patient` falls back on its own labels."""
    check_count(len(speech.utterances), MAX_WORDS, "words")
    check_count(sum(len(utterance.text.split()) for utterance in speech.utterances), MAX_WORDS, "words")
    if speech.format in _CUE_FORMATS:
        split_run_together(speech)
    speech.utterances = cleaned(speech.utterances)
    if not speech.utterances:
        raise InputError("holds no speech. Check that the export finished, and export it again.")
    speech.warnings += unify_names(speech.utterances)
    put_in_time_order(speech)
    drop_repeated_words(speech)
    time_lone_words(speech.utterances)

    utterances = speech.utterances
    roles, role_warnings = assign_roles(utterances, patient, labels_may_overrule)
    turns = tuple(_turn(run, roles[run[0].speaker]) for run in _runs(utterances))
    warnings = [*speech.warnings, *role_warnings]
    if len(roles) > 1 and roles.get(UNKNOWN) == "unknown":
        unnamed = counted(sum(turn.speaker == UNKNOWN for turn in turns), "turn")
        warnings.append(f"Found {unnamed} with no speaker. Such turns are screened for risk but not scored.")
    if set(roles.values()) == {"patient"} and not any(utterance.role for utterance in utterances):
        warnings.append("Only the patient's side is here, so short answers lack their questions.")
    warnings += find_doubts(utterances, turns)
    return Transcript(id=id_, turns=turns, format=speech.format, warnings=tuple(dict.fromkeys(warnings)))


def turns_of(speech: Speech, roles: Mapping[str, Role]) -> tuple[Turn, ...]:
    """The turns of cleaned speech that is in order, and whose speakers' roles are known."""
    drop_repeated_words(speech)
    return tuple(_turn(run, roles[run[0].speaker]) for run in _runs(speech.utterances))


def cleaned(utterances: list[Utterance]) -> list[Utterance]:
    kept = []
    for utterance in utterances:
        if text := _cleaned_text(utterance.text):
            kept.append(replace(utterance, speaker=tidy(utterance.speaker), text=text))
    return kept


@lru_cache(maxsize=4096)
def _cleaned_text(text: str) -> str:
    """Remembered, because a live visit's lines are all cleaned again after every turn."""
    text = _TIME_IN_SPEECH.sub("", _SYNC_MARKER.sub(" ", text))
    return " ".join(unicodedata.normalize("NFC", tidy(text)).split())


def _turn(run: list[Utterance], role: Role) -> Turn:
    first, last = run[0], run[-1]
    start = None if first.start is None else round(first.start, 3)
    # An end that comes before the start was mistyped, or is in another unit.
    end = round(last.end, 3) if start is not None and last.end is not None and last.end > start else None
    if len(run) == 1:
        words = placed_words(first)
        return Turn(speaker=first.speaker, role=role, text=first.text, words=words, start=start, end=end)
    parts = [Turn(speaker=first.speaker, role=role, text=each.text, words=placed_words(each)) for each in run]
    return joined(parts).model_copy(update={"start": start, "end": end})


def _runs(utterances: list[Utterance]) -> list[list[Utterance]]:
    """One speaker's consecutive utterances.

    Where speakers are unnamed or one side is missing, a break may hide another voice, so only sentences are mended.
    """
    one_sided = len({utterance.speaker for utterance in utterances}) == 1
    punctuated = is_punctuated(utterances)

    def continues(before: Utterance, utterance: Utterance) -> bool:
        if before.speaker != utterance.speaker:
            return False
        if one_sided or utterance.speaker == UNKNOWN:
            return punctuated and runs_on(before.text, utterance.text)
        return True

    runs: list[list[Utterance]] = []
    for utterance in utterances:
        if runs and continues(runs[-1][-1], utterance):
            runs[-1].append(utterance)
        else:
            runs.append([utterance])
    return runs
