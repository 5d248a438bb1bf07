"""Give Whisper only the speech in a piece of sound, and check what comes back."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from sounding.engines.speech.spectra import FRAME, FRAMES_A_SECOND, Flags, Floats, loudness, smoothed
from sounding.engines.speech.whisper import WINDOW_FRAMES, Fault, FramedWord, Whisper

Frames = NDArray[np.intp]

# So much sound is kept on each side of speech. Whisper invents words in longer silences.
_MARGIN_FRAMES = 30
_LEAST_SPEECH_FRAMES = 15
_LEAST_DIVIDED_FRAMES = 8 * FRAMES_A_SECOND
# An accent lowers the chance of English, so speech is left out only if it is long enough to tell and clearly foreign.
_MIXED_BELOW, _FOREIGN_BELOW = 0.7, 0.1
_LEAST_FOREIGN_FRAMES = 2 * FRAMES_A_SECOND
# Whisper sometimes passes over a sentence. One word then seems to last through all of it.
_LONGEST_WORD_FRAMES = 2 * FRAMES_A_SECOND
_PEAK = 0.5


@dataclass
class Recognised:
    """The words, and the frames of any speech that was left out."""

    words: list[FramedWord] = field(default_factory=list)
    left_out: list[tuple[Fault, int, int]] = field(default_factory=list)


def recognise(whisper: Whisper, samples: Floats, speech: Flags, window: int) -> Recognised:
    """A window shorter than Whisper's own is quicker, but speech is given up only if the whole window fails too."""
    if len(speech) < window < WINDOW_FRAMES:
        quick = _recognised(whisper, samples, speech, window)
        if quick.words and not quick.left_out:
            return quick
    return _recognised(whisper, samples, speech, WINDOW_FRAMES)


def _recognised(whisper: Whisper, samples: Floats, speech: Flags, window: int) -> Recognised:
    recognition = _Recognition(whisper, samples, speech, window)
    recognition.add(np.flatnonzero(smoothed(speech, 2 * _MARGIN_FRAMES)))
    return recognition.result


class _Recognition:
    def __init__(self, whisper: Whisper, samples: Floats, speech: Flags, window: int) -> None:
        self._whisper, self._speech, self._window = whisper, speech, window
        self._by_frame = samples.reshape(-1, FRAME)
        self._loudness = smoothed(loudness(samples), 20)
        self.result = Recognised()

    def add(self, frames: Frames) -> None:
        """Recognise these frames as one sound. If the outcome looks wrong, try each half alone."""
        if self._speech[frames].sum() < _LEAST_SPEECH_FRAMES:
            return
        samples = self._by_frame[frames].ravel()
        encoded = self._whisper.encode(samples * (_PEAK / max(np.abs(samples).max(), 1e-4)), self._window)
        can_divide = len(frames) >= _LEAST_DIVIDED_FRAMES

        english = self._whisper.chance_of_english(encoded) if len(frames) >= _LEAST_FOREIGN_FRAMES else 1
        if english < _FOREIGN_BELOW:
            return self._leave_out("not_english", frames)
        if english < _MIXED_BELOW and can_divide:
            return self._add_halves(frames)

        words = self._whisper.words(encoded, len(frames))
        if can_divide and (words is None or self._passed_over_speech(words, frames)):
            return self._add_halves(frames)
        if words is None or (not words and self._passed_over_speech(words, frames)):
            return self._leave_out("garbled", frames)
        self.result.words += [self._placed(word, frames) for word in words]

    def _add_halves(self, frames: Frames) -> None:
        third = len(frames) // 3
        quietest = third + int(self._loudness[frames[third : 2 * third]].argmin())
        self.add(frames[:quietest])
        self.add(frames[quietest:])

    def _passed_over_speech(self, words: list[FramedWord], frames: Frames) -> bool:
        edges = [0, *(word.end for word in words), len(frames)]
        return any(self._speech[part].sum() > _LONGEST_WORD_FRAMES for part in np.split(frames, edges[1:-1]))

    def _leave_out(self, fault: Fault, frames: Frames) -> None:
        self.result.left_out.append((fault, int(frames[0]), int(frames[-1])))

    def _placed(self, word: FramedWord, frames: Frames) -> FramedWord:
        """The word at its frames in the whole piece, without the pause that the alignment gave it."""
        first = min(word.start, len(frames) - 1)
        own = frames[first : max(word.end, first + 1)]
        spoken = own[self._speech[own]]
        stretches = np.split(spoken, np.flatnonzero(np.diff(spoken) > 1) + 1)
        longest = max(stretches, key=len) if len(spoken) else own[-1:]
        return word._replace(start=int(longest[0]), end=int(longest[-1]) + 1)
