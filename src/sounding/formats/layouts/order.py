"""Putting utterances in time order, where the file lists them in another.

Times can be wrong too: one may be mistyped, or the clock may start again with a second recording. Sorting those would
part answers from their questions, so the order changes only when the times show why it differs.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

from sounding.formats.speech import Speech, Utterance

# Rows and records can be sorted by any column. Text that a person typed is in the order in which they heard it.
_SORTABLE_FORMATS = ("csv", "workbook", "daic-woz", "e-daic", "json", "whisper", "vtt", "srt")


class _Timed(NamedTuple):
    time: float
    utterance: Utterance


def put_in_time_order(speech: Speech) -> None:
    listed = _with_times(speech.utterances)
    times = [entry.time for entry in listed]
    if times == sorted(times):
        return
    newest_first = times == sorted(times, reverse=True) and len(set(times)) > 2
    ordered = sorted(reversed(listed) if newest_first else listed, key=lambda entry: entry.time)
    was_sorted_otherwise = speech.format in _SORTABLE_FORMATS and _is_out_of_place(listed, ordered)
    if newest_first or _is_grouped_by_speaker(listed, ordered) or was_sorted_otherwise:
        speech.utterances = [entry.utterance for entry in ordered]
        speech.warnings.append("The file was not in time order, so its lines were sorted by their times.")


def _with_times(utterances: list[Utterance]) -> list[_Timed]:
    """An utterance with no time stays with the one before it."""
    timed = []
    time = 0.0
    for utterance in utterances:
        if utterance.start is not None:
            time = utterance.start
        timed.append(_Timed(time, utterance))
    return timed


def _is_grouped_by_speaker(listed: list[_Timed], ordered: list[_Timed]) -> bool:
    """Each speaker's own times rise, and merging them does not put an answer before its question."""
    latest: dict[str, float] = {}
    for time, utterance in listed:
        if time < latest.get(utterance.speaker, 0.0):
            return False
        latest[utterance.speaker] = time
    return _turn_count(ordered) >= _turn_count(listed)


def _is_out_of_place(listed: list[_Timed], ordered: list[_Timed]) -> bool:
    runs = _rising_runs(listed)
    is_shuffled = len(runs) > max(2, len(listed) / 3)
    as_text = [str(entry.time) for entry in listed]
    if is_shuffled or as_text == sorted(as_text):  # Sorted as text, 10 comes before 9.
        return True
    if any(_starts_again(before, after) for before, after in pairwise(runs)):
        return False
    return _turn_count(ordered) > _turn_count(listed)


def _rising_runs(listed: list[_Timed]) -> list[list[_Timed]]:
    runs = [[listed[0]]]
    for before, entry in pairwise(listed):
        if entry.time < before.time:
            runs.append([])
        runs[-1].append(entry)
    return runs


def _starts_again(before: list[_Timed], after: list[_Timed]) -> bool:
    """Whether `after` is a conversation of its own, whose clock begins about where that of `before` did."""
    first_quarter = before[0].time + (before[-1].time - before[0].time) / 4
    return _turn_count(before) > 1 and _turn_count(after) > 1 and after[0].time <= first_quarter


def _turn_count(entries: list[_Timed]) -> int:
    return sum(1 for _ in groupby(entry.utterance.speaker for entry in entries))
