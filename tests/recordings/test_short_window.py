"""Live speech is first heard in a short window. The scripted Whisper tests only what happens when that fails."""

import numpy as np
import pytest

from sounding.engines.speech.pieces import LIVE
from sounding.engines.speech.recognition import recognise
from sounding.engines.speech.spectra import FRAME
from sounding.engines.speech.whisper import WINDOW_FRAMES, FramedWord

YES = [FramedWord("Yes.", 0, 100, 0.9)]


class ScriptedWhisper:
    def __init__(self, in_short_window):
        self.in_short_window, self.windows = in_short_window, []

    def encode(self, samples, window):
        self.windows.append(window)
        return window

    def words(self, window, frames):
        return YES if window == WINDOW_FRAMES else self.in_short_window


@pytest.mark.parametrize(
    ("in_short_window", "windows"),
    [(YES, [LIVE.window]), ([], [LIVE.window, WINDOW_FRAMES]), (None, [LIVE.window, WINDOW_FRAMES])],
    ids=["heard", "taken for silence", "garbled"],
)
def test_no_speech_is_given_up_before_the_whole_window_has_heard_it(in_short_window, windows):
    whisper = ScriptedWhisper(in_short_window)
    heard = recognise(whisper, np.full(100 * FRAME, 0.1, np.float32), np.ones(100, bool), LIVE.window)
    assert ([word.text for word in heard.words], heard.left_out, whisper.windows) == (["Yes."], [], windows)
