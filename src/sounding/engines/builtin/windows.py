"""How a conversation is cut into windows for the finder, in training and in use.

Windows are cut from the start, so a conversation that grows changes only its last window.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tokenizers import CompiledTokenizer

from sounding.engines.builtin.inputs import SPEAKERS, plain
from sounding.model import SpokenLine

OPENING_ID, CLOSING_ID = 1, 2
NEW_TOKENS = 140
_CONTEXT_TOKENS = 56
# A sentence has at most 45 words, so only text that is not speech runs past this.
_LONGEST_LINE_TOKENS = 256


@dataclass(frozen=True)
class TokenSpan:
    """Where a line's tokens lie in its window. `question` is empty unless the line opens an answer."""

    own: range
    question: range


@dataclass(frozen=True)
class Window:
    """Some lines after the words that came before them. `spans` has one entry for each of those lines."""

    ids: tuple[int, ...]
    spans: tuple[TokenSpan, ...]


def windows(tokenizer: CompiledTokenizer, lines: Sequence[SpokenLine], size: int = NEW_TOKENS) -> Iterator[Window]:
    """Windows that hold each line once, in order, with about `size` new tokens in each."""
    encoder = _WindowEncoder(tokenizer, lines)
    first = 0
    while first < len(lines):
        end = encoder.end_of_window(first, size)
        yield encoder.window(first, end)
        first = end


@lru_cache(maxsize=8192)
def _line_ids(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    # Recognised speech has capitals at random, so case is no evidence.
    return _bare_ids(tokenizer, plain(text).lower())


def _bare_ids(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    return list(tokenizer.encode(text).ids)[1:-1][:_LONGEST_LINE_TOKENS] or [CLOSING_ID]


class _WindowEncoder:
    def __init__(self, tokenizer: CompiledTokenizer, lines: Sequence[SpokenLine]) -> None:
        self._voices = [line.voice for line in lines]
        self._names = {voice: _bare_ids(tokenizer, name) for voice, name in SPEAKERS.items()}
        self._ids = [_line_ids(tokenizer, line.text) for line in lines]

    def end_of_window(self, first: int, size: int) -> int:
        end, used = first + 1, len(self._ids[first])
        while end < len(self._ids) and used + len(self._ids[end]) <= size:
            used += len(self._ids[end])
            end += 1
        return end

    def window(self, first: int, end: int) -> Window:
        context = self._context(first)
        pieces = [*context, *self._ids[first:end]]
        voices = self._voices[first - len(context) : end]
        ids, spans = [OPENING_ID], []
        speaker, turn_start = None, 1
        for voice, piece in zip(voices, pieces, strict=True):
            start, question = len(ids), range(0)
            if voice != speaker:
                if speaker == "clinician":
                    question = range(max(turn_start, start - _CONTEXT_TOKENS), start)
                speaker, turn_start = voice, start
                ids += self._names[voice]
            ids += piece
            spans.append(TokenSpan(range(start, len(ids)), question))
        return Window((*ids, CLOSING_ID), tuple(spans[len(context) :]))

    def _context(self, first: int) -> list[list[int]]:
        """The last tokens before a line, line by line."""
        context: list[list[int]] = []
        room = _CONTEXT_TOKENS
        for place in reversed(range(first)):
            if room <= 0:
                break
            context.insert(0, self._ids[place][-room:])
            room -= len(self._ids[place]) + 1
        return context
