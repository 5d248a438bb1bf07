"""The four networks. Each remembers its recent answers, so text that is read again costs nothing."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import CompiledTokenizer

from sounding.engines.builtin import files
from sounding.engines.builtin.inputs import load_tokenizer, plain, token_ids
from sounding.engines.builtin.networks import checked_network, refusing_damage
from sounding.engines.builtin.windows import Window
from sounding.engines.builtin.word_windows import WordWindow
from sounding.model import Dialogue, Excerpt, Vectors

_EMBEDDER_TOKENS = 254
_REMEMBERED_ANSWERS = 4096
_REMEMBERED_WINDOWS = 256


def checked_tokenizer(path: Path) -> CompiledTokenizer:
    with refusing_damage(path.parent):
        return load_tokenizer(path)


class Finder:
    """The small network, which reads everything once."""

    def __init__(self, folder: Path) -> None:
        self._network = checked_network(folder / files.FINDER_GRAPH)
        self.signs = lru_cache(_REMEMBERED_ANSWERS)(self._signs)

    def _signs(self, window: Window) -> Vectors:
        """A row of log odds for each line. A sign holds of a line if any token of it, or of its question, shows it."""
        own, as_question = np.split(self._network.run(window.ids), 2, axis=1)
        by_line = [np.concatenate([own[span.own], as_question[span.question]]) for span in window.spans]
        return np.array([np.logaddexp.reduce(tokens) for tokens in by_line])


class Highlighter:
    """The finder's twin, which marks the words that a note needs."""

    def __init__(self, folder: Path) -> None:
        self._network = checked_network(folder / files.HIGHLIGHTER_GRAPH)
        self.logits = lru_cache(_REMEMBERED_WINDOWS)(self._logits)

    def _logits(self, window: WordWindow) -> Vectors:
        """A row for each word."""
        by_token = self._network.run(window.ids)
        return np.array([by_token[word].mean(0) for word in window.words])


class Verifier:
    """The large network, which tests one claim against one stretch of speech."""

    def __init__(self, folder: Path, tokenizer: CompiledTokenizer, threads: int) -> None:
        self._tokenizer = tokenizer
        self._network = checked_network(folder / files.VERIFIER_GRAPH, threads)
        self._run = lru_cache(_REMEMBERED_ANSWERS)(lambda ids: self._network.run(ids)[0])
        self.logits = lru_cache(_REMEMBERED_ANSWERS)(self._logits)

    def _logits(self, speech: Dialogue | Excerpt, claim: str) -> Vectors:
        return np.asarray(self._run(tuple(token_ids(self._tokenizer, speech, claim))))


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._network = checked_network(folder / files.EMBEDDER_GRAPH)
        self._tokenizer = checked_tokenizer(folder / files.EMBEDDER_TOKENIZER)
        self.vector = lru_cache(_REMEMBERED_ANSWERS)(self._vector)

    def _vector(self, text: str) -> Vectors:
        """The mean over all of the text's tokens. A long text is read in parts."""
        opening, *words, closing = self._tokenizer.encode(plain(text)).ids
        states = []
        for start in range(0, max(len(words), 1), _EMBEDDER_TOKENS):
            states.append(self._network.run([opening, *words[start : start + _EMBEDDER_TOKENS], closing]))
        mean = np.concatenate(states).mean(0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
