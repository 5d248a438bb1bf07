"""Utterances to a transcript: markers out, one speaker's cues joined, and roles given."""

import re
import unicodedata
from collections import Counter
from difflib import get_close_matches

from sounding.errors import InputError
from sounding.formats.decoding import tidy
from sounding.formats.limits import MAX_WORDS, check_count
from sounding.formats.prose import is_punctuated, runs_on
from sounding.formats.speakers import assign_roles
from sounding.formats.speech import Speech, Utterance, counted
from sounding.formats.vocabulary import UNKNOWN, role_named
from sounding.transcript import Transcript, Turn

_SYNC_MARKER = re.compile(r"[<\[] ?synch?(?:ing)? ?[>\]]", re.I)
_LONGEST_NAME = 80


def build_transcript(speech: Speech, id_: str, patient: str | None) -> Transcript:
    check_count(len(speech.utterances), MAX_WORDS, "words")
    check_count(sum(len(utterance.text.split()) for utterance in speech.utterances), MAX_WORDS, "words")
    utterances = _cleaned(speech.utterances)
    if not utterances:
        raise InputError("holds no speech. Check that the export finished, and export it again.")
    slips = _mend_slips(utterances)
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
    warnings = [*speech.warnings, *slips, *role_warnings]
    if len(roles) > 1 and roles.get(UNKNOWN) == "unknown":
        unnamed = counted(sum(turn.speaker == UNKNOWN for turn in turns), "turn")
        warnings.append(f"{unnamed} with no speaker: marked unknown, so screened for risk but not scored.")
    if set(roles.values()) == {"patient"} and not any(utterance.role for utterance in utterances):
        warnings.append("Only the patient's side is here, so short answers lack their questions.")
    return Transcript(id=id_, turns=turns, format=speech.format, warnings=tuple(dict.fromkeys(warnings)))


def _cleaned(utterances: list[Utterance]) -> list[Utterance]:
    """Single spaces, no empty utterance, and one spelling for "Patient", "patient" and "PATIENT"."""
    names = {speaker: _plain(speaker)[:_LONGEST_NAME] for speaker in {utterance.speaker for utterance in utterances}}
    spellings: dict[str, str] = {}
    for name, _ in Counter(names[utterance.speaker] for utterance in utterances).most_common():
        spellings.setdefault(name.casefold(), UNKNOWN if role_named(name) == "unknown" else name)
    return [
        Utterance(spellings[names[utterance.speaker].casefold()], text, utterance.start, utterance.role)
        for utterance in utterances
        if (text := _plain(_SYNC_MARKER.sub(" ", utterance.text)))
    ]


def _mend_slips(utterances: list[Utterance]) -> list[str]:
    """Read a rare "Pateint" as the "Patient" that the rest of the file has."""
    counts = Counter(utterance.speaker for utterance in utterances)
    roles = {name.casefold(): name for name, _ in counts.most_common(5) if role_named(name) and name.isalpha()}
    meant = {
        name: roles[close[0]]
        for name, count in counts.most_common(50)
        if count <= 2 and name.isalpha() and not role_named(name)
        if (close := get_close_matches(name.casefold(), roles, n=1, cutoff=0.82))
    }
    for utterance in utterances:
        utterance.speaker = meant.get(utterance.speaker, utterance.speaker)
    return [f'The label "{slip}" was read as "{name}".' for slip, name in meant.items()]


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
