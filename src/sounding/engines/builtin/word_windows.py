"""How a conversation is cut into windows for the highlighter, in training and in use.

A word is read with what follows it as well as what came before, since "that one I stopped" may come a turn later.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from tokenizers import CompiledTokenizer

from sounding.engines.builtin.inputs import SPEAKERS, plain
from sounding.engines.builtin.windows import CLOSING_ID, OPENING_ID
from sounding.model import SpokenLine, Voice

_NEW_WORDS = 130
_MARGIN_WORDS = 30
# Only text that is not speech has longer words.
_LONGEST_WORD_TOKENS = 8


@dataclass(frozen=True)
class WordWindow:
    """`words` has the place of each word's tokens. The words in the margins have no entry."""

    ids: tuple[int, ...]
    words: tuple[range, ...]


def word_windows(
    tokenizer: CompiledTokenizer, lines: Sequence[SpokenLine], size: int = _NEW_WORDS, margin: int = _MARGIN_WORDS
) -> Iterator[WordWindow]:
    """Windows that hold each word once, in order."""
    words = [(line.voice, word) for line in lines for word in line.text.split()]
    for first in range(0, len(words), size):
        start = max(first - margin, 0)
        pieces = list(_pieces(tokenizer, words[start : first + size + margin]))
        ends = accumulate((len(name) + len(word) for name, word in pieces), initial=1)
        places = [range(end - len(word), end) for (_, word), end in zip(pieces, list(ends)[1:], strict=True)]
        ids = [token for name, word in pieces for token in (*name, *word)]
        yield WordWindow((OPENING_ID, *ids, CLOSING_ID), tuple(places[first - start :][:size]))


def _pieces(
    tokenizer: CompiledTokenizer, words: Sequence[tuple[Voice, str]]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The tokens of each word, after those of its speaker's name if the speaker has changed."""
    speaker = None
    for voice, word in words:
        name = _ids(tokenizer, SPEAKERS[voice]) if voice != speaker else ()
        speaker = voice
        # Recognised speech has capitals at random, so case is no evidence.
        yield name, _ids(tokenizer, plain(word).lower())


@lru_cache(maxsize=32768)
def _ids(tokenizer: CompiledTokenizer, word: str) -> tuple[int, ...]:
    return tuple(tokenizer.encode(word).ids)[1:-1][:_LONGEST_WORD_TOKENS] or (CLOSING_ID,)
