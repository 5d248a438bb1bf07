"""Tell a file with a channel for each person from ordinary stereo."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from sounding.transcription import SAMPLE_RATE, Sound

_BLOCKS_HEARD = 120
_FRAME = SAMPLE_RATE // 10
_MOST_CHANNELS = 4
# These three are in decibels. A channel leads where it is this much louder than every other.
_LEAD, _SPEECH_WITHIN, _ABOVE_NOISE = 9, 30, 10
_LEAST_LED_SHARE, _LEAST_OWN_SHARE = 0.7, 0.03


def separate_channels(blocks: Iterable[Sound]) -> int:
    """How many channels the sound has, if they take turns to be far the loudest in its first minutes. Otherwise 0."""
    levels = []
    for block in islice(blocks, _BLOCKS_HEARD):
        if not 2 <= len(block) <= _MOST_CHANNELS:
            return 0
        frames = block[:, : block.shape[1] // _FRAME * _FRAME].reshape(len(block), -1, _FRAME)
        levels += list(10 * np.log10(np.square(frames).mean(axis=2).T + 1e-10))
    if not levels:
        return 0

    table = np.array(levels)
    second, loudest = np.sort(table, axis=1)[:, -2:].T
    noise, speech = np.percentile(loudest, [5, 95])
    is_speech = loudest > max(speech - _SPEECH_WITHIN, noise + _ABOVE_NOISE)
    leaders = table.argmax(axis=1)[is_speech & (loudest - second >= _LEAD)]
    shares = np.bincount(leaders) / max(1, is_speech.sum())
    take_turns = shares.sum() >= _LEAST_LED_SHARE and (shares >= _LEAST_OWN_SHARE).sum() >= 2
    return table.shape[1] if take_turns else 0
