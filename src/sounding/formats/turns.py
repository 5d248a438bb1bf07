"""Utterances to a transcript: markers out, one speaker's cues joined, and roles given."""

import re
import unicodedata

from sounding.errors import InputError
from sounding.formats.files.text import tidy
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.speakers.names import unify_names
from sounding.formats.speakers.prose import is_punctuated, runs_on
from sounding.formats.speakers.roles import assign_roles
from sounding.formats.speakers.vocabulary import UNKNOWN
from sounding.formats.speech import Speech, Utterance, counted
from sounding.transcript import Transcript, Turn

_SYNC_MARKER = re.compile(r"[<\[] ?synch?(?:ing)? ?[>\]]", re.I)


def build_transcript(speech: Speech, id_: str, patient: str | None) -> Transcript:
    check_count(len(speech.utterances), MAX_WORDS, "words")
    check_count(sum(len(utterance.text.split()) for utterance in speech.utterances), MAX_WORDS, "words")
    utterances = _cleaned(speech.utterances)
    if not utterances:
        raise InputError("holds no speech. Check that the export finished, and export it again.")
    name_warnings = unify_names(utterances)
    roles, role_warnings = assign_roles(utterances, patient)
    turns = tuple(
        Turn(
            speaker=run[0].speaker,
            role=roles[run[0].speaker],
            text=" ".join(utterance.text for utterance in run),
            start=None if run[0].start is None else round(run[0].start, 3),
        )
        for run in _runs(utterances)
    )
    warnings = [*speech.warnings, *name_warnings, *role_warnings]
    if len(roles) > 1 and roles.get(UNKNOWN) == "unknown":
        unnamed = counted(sum(turn.speaker == UNKNOWN for turn in turns), "turn")
        warnings.append(f"{unnamed} with no speaker: marked unknown, so screened for risk but not scored.")
    if set(roles.values()) == {"patient"} and not any(utterance.role for utterance in utterances):
        warnings.append("Only the patient's side is here, so short answers lack their questions.")
    return Transcript(id=id_, turns=turns, format=speech.format, warnings=tuple(dict.fromkeys(warnings)))


def _cleaned(utterances: list[Utterance]) -> list[Utterance]:
    return [
        Utterance(tidy(utterance.speaker), text, utterance.start, utterance.role)
        for utterance in utterances
        if (text := _plain(_SYNC_MARKER.sub(" ", utterance.text)))
    ]


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", tidy(text)).split())


def _runs(utterances: list[Utterance]) -> list[list[Utterance]]:
    """Where speakers are unnamed or one side is missing, a break may hide another voice: only sentences are mended."""
    one_sided = len({utterance.speaker for utterance in utterances}) == 1
    punctuated = is_punctuated(utterances)
    runs: list[list[Utterance]] = []
    for utterance in utterances:
        joins = bool(runs) and runs[-1][-1].speaker == utterance.speaker
        if joins and (one_sided or utterance.speaker == UNKNOWN):
            joins = punctuated and runs_on(runs[-1][-1].text, utterance.text)
        if joins:
            runs[-1].append(utterance)
        else:
            runs.append([utterance])
    return runs
