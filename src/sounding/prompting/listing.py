"""The transcript as numbered lines, which a model cites and never retypes.

Every prompt opens with the same two messages, so that a server reads the transcript once and reuses it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import TypeVar, get_args

from sounding.errors import ContextOverflowError
from sounding.model import Message
from sounding.prompting.templates import Templates, plain
from sounding.prompting.tokens import estimate_tokens
from sounding.transcript import Quote, Role, Transcript

Result = TypeVar("Result")

TEMPLATES = Templates(__file__)
_LINE_WORDS = 45
# Kept free for the task and the reply, or half of a small window.
_TASK_TOKENS = 3000
# A part starts with the last lines of the one before, so that an answer keeps its question and its subject.
_OVERLAP_LINES = 3


@dataclass(frozen=True)
class NumberedLine:
    """A turn, or a few sentences of a long one. The interviewer's have no number, so they cannot be cited."""

    number: int | None
    role: Role
    quote: Quote

    @property
    def said(self) -> str:
        return f"{self.role.capitalize()}: {plain(self.quote.text)}"

    def __str__(self) -> str:
        return self.said if self.number is None else f"[{self.number}] {self.said}"


@dataclass(frozen=True)
class Listing:
    """Lines in order. The first `repeated` of them also end the part before."""

    lines: tuple[NumberedLine, ...]
    repeated: int = 0

    @classmethod
    def of(cls, transcript: Transcript, since: int = 0) -> "Listing":
        lines, count = [], 0
        for passage in transcript.passages(_LINE_WORDS, get_args(Role), since):
            role = transcript.turns[passage.quote.turn].role
            if role == "interviewer":
                lines.append(NumberedLine(None, role, passage.quote))
            else:
                count += 1
                lines.append(NumberedLine(count, role, passage.quote))
        return cls(tuple(lines))

    @cached_property
    def text(self) -> str:
        return "\n".join(map(str, self.lines))

    @cached_property
    def _numbered(self) -> dict[int, NumberedLine]:
        return {line.number: line for line in self.lines if line.number is not None}

    def prompt(self, *tasks: str) -> list[Message]:
        """The shared opening, then each task. What several calls have in common goes first."""
        opening = Message(role="system", content=TEMPLATES.render("system"))
        transcript = TEMPLATES.render("transcript", lines=self.text)
        return [opening, *(Message(role="user", content=text) for text in (transcript, *tasks))]

    def numbers(self, roles: Sequence[Role] = ("patient",), since: int = 0) -> list[int]:
        """The lines that may be cited."""
        return [n for n, line in self._numbered.items() if line.role in roles and line.quote.turn >= since]

    def quotes(self, numbers: Iterable[int]) -> tuple[Quote, ...]:
        return tuple(self._numbered[number].quote for number in sorted(set(numbers)))

    def numbers_of(self, quotes: Sequence[Quote]) -> list[int]:
        return [n for n, line in self._numbered.items() if line.quote.overlaps_any(quotes)]

    def holds(self, quotes: Sequence[Quote]) -> bool:
        """Whether the quotes belong to this part. Parts overlap, so it is the first part that has the last quote."""
        last = max(quotes, key=lambda quote: (quote.turn, quote.start), default=None)
        return last is None or any(line.quote.overlaps(last) for line in self.lines[self.repeated :])

    def excerpt(self, numbers: Iterable[int]) -> "Listing":
        """These lines, each with the question that it answers."""
        wanted, kept, question = set(numbers), [], None
        for line in self.lines:
            if line.number is None:
                question = line
            elif line.number in wanted:
                kept += [question, line] if question else [line]
                question = None
        return Listing(tuple(kept))

    def fits(self, window: int) -> bool:
        return estimate_tokens(self.text) <= _room(window)

    def read(self, window: int, work: Callable[["Listing"], Result]) -> list[Result]:
        """Do `work` on the whole, or else on each of as many parts as the window needs. No line is left out."""
        if self.fits(window) or not self._divisible:
            try:
                return [work(self)]
            except ContextOverflowError:
                # The server counts tokens better than the estimate does.
                if not self._divisible:
                    raise
        count = max(2, ceil(estimate_tokens(self.text) / (0.85 * _room(window))))
        return [result for part in self._parts(count) for result in part.read(window, work)]

    @property
    def _divisible(self) -> bool:
        return len(self.lines) - self.repeated > 1

    def _parts(self, count: int) -> list["Listing"]:
        own = len(self.lines) - self.repeated
        size = ceil(own / count)
        overlap = min(_OVERLAP_LINES, size)
        return [
            Listing(self.lines[max(0, start - overlap) : start + size], min(start, overlap))
            for start in range(self.repeated, len(self.lines), size)
        ]


def _room(window: int) -> int:
    return window - min(_TASK_TOKENS, window // 2)
