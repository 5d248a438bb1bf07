"""Recognise the words in up to 30 seconds of sound. CTranslate2 does the decoding and the alignment."""

import zlib
from pathlib import Path
from typing import Any, Literal, NamedTuple

import ctranslate2
import numpy as np

from sounding.engines.builtin.inputs import load_tokenizer
from sounding.engines.speech.files import TOKENIZER
from sounding.engines.speech.spectra import FRAME, FRAMES_A_SECOND, Floats, log_mel

WINDOW_FRAMES = 30 * FRAMES_A_SECOND
_FRAMES_A_POSITION = 2
_ENGLISH = "<|en|>"
# These three are the values that Whisper's authors use.
_LOOP_COMPRESSION, _NO_SPEECH_FROM, _UNSURE_BELOW = 2.4, 0.6, -1.0
# Nobody speaks this fast, so the limit only cuts a loop short.
_MOST_TOKENS_A_SECOND = 12
# Whisper fits English words to babble too, but is sure of few of them. One mumbled word is kept, and marked as doubted.
_MADE_UP_BELOW, _FEWEST_WORDS_JUDGED = 0.4, 6

Fault = Literal["not_english", "garbled"]


class FramedWord(NamedTuple):
    """`start` and `end` are frames. A word's frames include any pause before it."""

    text: str
    start: int
    end: int
    confidence: float


class Whisper:
    def __init__(self, folder: Path, threads: int) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = load_tokenizer(folder / TOKENIZER)
        task = [_ENGLISH, "<|transcribe|>"] if self._model.is_multilingual else []
        self._opening = [self._tokenizer.token_to_id(token) for token in ("<|startoftranscript|>", *task)]

    def encode(self, samples: Floats, window: int) -> Any:
        """The sound is filled out with silence to `window` frames, and the cost depends on that length alone."""
        spectrum = log_mel(np.pad(samples, (0, window * FRAME - len(samples))), self._model.n_mels)
        features = (np.maximum(spectrum, spectrum.max() - 8) + 4) / 4
        batch = np.ascontiguousarray(features.T[None], np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(batch))

    def chance_of_english(self, encoded: Any) -> float:
        if not self._model.is_multilingual:
            return 1
        return float(dict(self._model.detect_language(encoded)[0])[_ENGLISH])

    def words(self, encoded: Any, frames: int) -> list[FramedWord] | None:
        """None if the model went round in a loop or made words up, and no words if it heard no speech."""
        prompt = [*self._opening, self._tokenizer.token_to_id("<|notimestamps|>")]
        # CTranslate2 generates half as many tokens as `max_length`.
        length = min(448, 2 * (16 + _MOST_TOKENS_A_SECOND * frames // FRAMES_A_SECOND))
        result = self._model.generate(
            encoded, [prompt], beam_size=1, max_length=length, return_scores=True, return_no_speech_prob=True
        )[0]
        end_of_text = self._tokenizer.token_to_id("<|endoftext|>")
        tokens = [token for token in result.sequences_ids[0] if token < end_of_text]
        text = self._tokenizer.decode(tokens).encode()
        if not text.strip() or (result.no_speech_prob > _NO_SPEECH_FROM and result.scores[0] < _UNSURE_BELOW):
            return []
        if len(text) > _LOOP_COMPRESSION * len(zlib.compress(text)):
            return None
        words = self._aligned(encoded, tokens, frames)
        return None if _are_made_up(words) else words

    def _aligned(self, encoded: Any, tokens: list[int], frames: int) -> list[FramedWord]:
        result = self._model.align(encoded, self._opening, [tokens], frames)[0]
        path = np.array(result.alignments)
        # The path has one more token than the text, and that one begins where the last word ends.
        steps = np.minimum(np.searchsorted(path[:, 0], np.arange(len(tokens) + 1)), len(path) - 1)
        starts = (path[steps, 1] * _FRAMES_A_POSITION).tolist()

        pieces = [self._tokenizer.decode([token]) for token in tokens]
        firsts = [place for place, piece in enumerate(pieces) if place == 0 or piece.startswith(" ")]
        words = []
        for first, after in zip(firsts, [*firsts[1:], len(tokens)], strict=True):
            # Punctuation is often unsure, and it is aligned with the pause that follows.
            spoken = [place for place in range(first, after) if any(map(str.isalnum, pieces[place]))]
            if spoken:
                text = self._tokenizer.decode(tokens[first:after]).strip()
                confidence = min(result.text_token_probs[place] for place in spoken)
                words.append(FramedWord(text, starts[first], starts[spoken[-1] + 1], confidence))
        return words


def _are_made_up(words: list[FramedWord]) -> bool:
    return len(words) >= _FEWEST_WORDS_JUDGED and sum(word.confidence for word in words) < _MADE_UP_BELOW * len(words)
