"""A piece is up to 30 seconds of sound that ends at a pause. It is transcribed, stored and never looked at again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sounding.engines.speech.phrases import Phrase
from sounding.engines.speech.spectra import FRAMES_A_SECOND, Flags, Floats, loudness, runs_of, smoothed
from sounding.engines.speech.whisper import WINDOW_FRAMES, Fault
from sounding.frozen import Frozen
from sounding.transcript import clock_time

_LEAST_PAUSE_FRAMES = 30


class Pace(NamedTuple):
    """In frames: a piece ends at a pause after `shortest`, or without one at `longest`.

    `context` is the sound before a piece that the segmentation hears again, to link it to the last piece.
    `window` is the length to which a piece is filled out for Whisper.
    """

    shortest: int
    longest: int
    context: int
    window: int


# Whisper was trained on windows of 30 seconds, and hears best in them, so a file's pieces are as long as they can be.
FILE = Pace(WINDOW_FRAMES * 2 // 3, WINDOW_FRAMES, context=0, window=WINDOW_FRAMES)
# Half the window takes a fifth of the time to encode.
LIVE = Pace(4 * FRAMES_A_SECOND, 8 * FRAMES_A_SECOND, context=6 * FRAMES_A_SECOND, window=WINDOW_FRAMES // 2)


class LeftOut(NamedTuple):
    fault: Fault
    start: int
    end: int


class Piece(Frozen):
    """`end` is a frame of the recording. The piece began where the one before it ended."""

    end: int
    phrases: tuple[Phrase, ...]
    left_out: tuple[LeftOut, ...] = ()


def end_of_piece(samples: Floats, speech: Flags, pace: Pace) -> int | None:
    """The frame at which to cut, or None to wait for more sound."""
    pauses = [(start, end) for start, end in runs_of(~speech) if end - start >= _LEAST_PAUSE_FRAMES]
    if pauses:
        start, end = pauses[-1]
        cut = max((start + end) // 2, end - _LEAST_PAUSE_FRAMES)
        if cut >= pace.shortest:
            return cut
    if len(speech) < pace.longest:
        return None
    earliest = len(speech) * 2 // 3
    return earliest + int(np.argmin(smoothed(loudness(samples), 20)[earliest:]))


def warnings_about(left_out: Sequence[LeftOut]) -> tuple[str, ...]:
    causes: dict[Fault, str] = {"not_english": "is not in English", "garbled": "could not be made out"}
    return tuple(
        f"The speech at {_times(stretches)} {cause}, and was left out. Listen to it yourself."
        for fault, cause in causes.items()
        if (stretches := [stretch for stretch in left_out if stretch.fault == fault])
    )


def _times(stretches: Sequence[LeftOut]) -> str:
    """Such as "0:05–1:10, 4:00–4:20". Stretches with a few seconds between them are given as one."""
    spans: list[list[int]] = []
    for _, start, end in sorted(stretches):
        if spans and start - spans[-1][1] < 5 * FRAMES_A_SECOND:
            spans[-1][1] = max(end, spans[-1][1])
        else:
            spans.append([start, end])
    return ", ".join(
        f"{clock_time(start / FRAMES_A_SECOND)}–{clock_time(end / FRAMES_A_SECOND)}" for start, end in spans
    )
