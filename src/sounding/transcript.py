"""Who said what, and positions within it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import Annotated, Literal, NamedTuple

from sounding.frozen import Frozen, omitted_when

Role = Literal["patient", "interviewer", "other", "unknown"]
# Everyone who is being interviewed: a relative's warning matters as much as the patient's own.
ANSWERING_ROLES: tuple[Role, ...] = ("patient", "other", "unknown")

_SENTENCE_END = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bSt)[.!?…][\"'”’)]?(?=\s)|\n")
_WORD = re.compile(r"\S{1,80}")
# Speech recognition often gives no sentence ends, so longer runs are divided evenly.
_LONGEST_SENTENCE_WORDS = 45
_DOUBTED_BELOW = 0.5


class Word(Frozen):
    """A word as it stands in its turn's text, from character `offset` on, and the seconds in which it was said.

    `confidence` is the recogniser's, from 0 to 1. It is None if the file gives none, or a person typed the word.
    """

    text: str
    offset: int
    start: float
    end: float
    confidence: Annotated[float | None, omitted_when(None)] = None

    @property
    def is_doubted(self) -> bool:
        return self.confidence is not None and self.confidence < _DOUBTED_BELOW


class Stretch(NamedTuple):
    """A stretch of sound, in seconds from the start. `end` is None where it runs to the end of the recording."""

    start: float
    end: float | None


class Recording(Frozen):
    """The sound that a transcript was recognised from. `file` is its name, without a folder, and may be empty.

    With `voices_unclear`, the voices were hard to tell apart, so a person should check who said what.
    With `not_english`, some speech was in another language and was left out.
    """

    file: str = ""
    seconds: float
    model: str = ""
    voices_unclear: bool = False
    not_english: bool = False


class Turn(Frozen):
    """One speaker's uninterrupted speech. `start` and `end` are in seconds.

    `words` holds the words that have a time, in the order of the text. Some or all may have none.

    Only Sounding's own interview sets `question_start` and `unscored`.
    `question_start` is where the question begins, after any notice, sympathy or summary. An `unscored` message says
    nothing about recent symptoms: it answers a question about another time, is not an answer at all, or was
    corrected later.
    """

    speaker: str
    role: Role
    text: str
    start: float | None = None
    question_start: Annotated[int, omitted_when(0)] = 0
    unscored: Annotated[bool, omitted_when(False)] = False
    end: Annotated[float | None, omitted_when(None)] = None
    words: Annotated[tuple[Word, ...], omitted_when(())] = ()


class Quote(Frozen):
    """A position in a turn, with the text that was cut from it."""

    turn: int
    start: int
    end: int
    text: str

    @property
    def position(self) -> tuple[int, int, int]:
        return self.turn, self.start, self.end

    def overlaps(self, other: "Quote") -> bool:
        return self.turn == other.turn and self.start < other.end and other.start < self.end

    def overlaps_any(self, others: Iterable["Quote"]) -> bool:
        return any(map(self.overlaps, others))


class Exchange(Frozen):
    """An answer's turn, with what the interviewer said just before it ("" if nothing)."""

    question: str
    turn: int
    answer: str


class Passage(Frozen):
    """A run of sentences within one turn, short enough to read at once, with the turn's question."""

    question: str
    quote: Quote
    sentences: tuple[Quote, ...]

    def part(self, first: int, last: int) -> "Passage":
        """The run from one of its sentences to another."""
        start, end, offset = self.sentences[first].start, self.sentences[last].end, self.quote.start
        quote = Quote(turn=self.quote.turn, start=start, end=end, text=self.quote.text[start - offset : end - offset])
        return Passage(question=self.question, quote=quote, sentences=self.sentences[first : last + 1])


class Transcript(Frozen):
    """An interview, however it was recorded. `warnings` tell what reading it had to assume.

    `recording` is set when Sounding recognised the speech itself. Words may then be under the wrong speaker.
    """

    id: str
    turns: tuple[Turn, ...]
    format: str = ""
    warnings: tuple[str, ...] = ()
    recording: Annotated[Recording | None, omitted_when(None)] = None

    def quote(self, turn: int, start: int = 0, end: int | None = None) -> Quote:
        """Cut a quote from a turn; by default the whole turn."""
        text = self.turns[turn].text
        end = len(text) if end is None else end
        return Quote(turn=turn, start=start, end=end, text=text[start:end])

    def supports(self, quote: Quote, roles: Sequence[Role] = ("patient",)) -> bool:
        """Whether the quote is exactly the words at its position, spoken in one of `roles`."""
        if not 0 <= quote.turn < len(self.turns):
            return False
        turn = self.turns[quote.turn]
        in_bounds = 0 <= quote.start < quote.end <= len(turn.text)
        return in_bounds and turn.role in roles and turn.text[quote.start : quote.end] == quote.text

    def words_in(self, quote: Quote) -> list[Word]:
        """The timed words that a quote covers, wholly or in part."""
        words = self.turns[quote.turn].words
        return [word for word in words if word.offset < quote.end and quote.start < word.offset + len(word.text)]

    def doubted_in(self, quote: Quote) -> list[Word]:
        """The words of a quote that the recogniser may have misheard."""
        return [word for word in self.words_in(quote) if word.is_doubted]

    def stretch_of(self, quote: Quote) -> Stretch | None:
        """When a quote was said: by its words' times, or else by its whole turn's. None if it has no time."""
        if words := self.words_in(quote):
            return Stretch(words[0].start, max(word.end for word in words))
        turn = self.turns[quote.turn]
        if turn.start is None:
            return None
        if turn.end is not None:
            return Stretch(turn.start, turn.end)
        later_starts = (later.start for later in self.turns[quote.turn + 1 :] if later.start is not None)
        return Stretch(turn.start, next((start for start in later_starts if start > turn.start), None))

    def sentences(self, turn: int) -> list[Quote]:
        """Every word of a turn, in sentences of bounded length."""
        return list(_sentences(turn, self.turns[turn].text))

    def question_before(self, turn: int) -> str:
        """The interviewer's words that this turn answers; a relative may have spoken in between."""
        speaker = self.turns[turn]
        question: list[str] = []
        for index in range(turn - 1, -1, -1):
            earlier = self.turns[index]
            if earlier.role == "interviewer":
                question.insert(0, earlier.text[earlier.question_start :])
            elif question or (earlier.role, earlier.speaker) == (speaker.role, speaker.speaker):
                break
        return " ".join(question)

    def exchanges(self, roles: Sequence[Role] = ("patient",)) -> list[Exchange]:
        """Each turn spoken in one of `roles`, with its question."""
        return [
            Exchange(question=self.question_before(index), turn=index, answer=turn.text)
            for index, turn in enumerate(self.turns)
            if turn.role in roles and turn.text.strip()
        ]

    def passages(self, words: int, roles: Sequence[Role] = ("patient",), since: int = 0) -> list[Passage]:
        """All speech in `roles` from turn `since` on, with each long turn divided into runs of about `words`."""
        passages = []
        for turn in range(since, len(self.turns)):
            if self.turns[turn].role not in roles or not (sentences := self.sentences(turn)):
                continue
            ends = list(accumulate(len(sentence.text.split()) for sentence in sentences))
            size = ends[-1] / ceil(ends[-1] / words)
            runs: dict[int, list[Quote]] = {}
            for sentence, start, end in zip(sentences, [0, *ends], ends, strict=False):
                runs.setdefault(int((start + end) / 2 / size), []).append(sentence)
            question = self.question_before(turn)
            passages += [
                Passage(question=question, quote=self.quote(turn, run[0].start, run[-1].end), sentences=tuple(run))
                for run in runs.values()
            ]
        return passages


def clock_time(seconds: float) -> str:
    """A time in a recording, such as 4:05 or 1:04:05."""
    minutes, second = divmod(max(0, int(seconds)), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def joined(turns: Sequence[Turn]) -> Turn:
    """Consecutive turns as one, under the first one's speaker. Each word keeps its time."""
    words: list[Word] = []
    offset = 0
    for turn in turns:
        words += [word.model_copy(update={"offset": word.offset + offset}) for word in turn.words]
        offset += len(turn.text) + 1
    text = " ".join(turn.text for turn in turns)
    return turns[0].model_copy(update={"text": text, "end": turns[-1].end, "words": tuple(words)})


@lru_cache(maxsize=4096)
def _sentences(turn: int, text: str) -> tuple[Quote, ...]:
    """Remembered, because a live visit's transcript is read again after every turn."""
    return tuple(Quote(turn=turn, start=start, end=end, text=text[start:end]) for start, end in sentence_spans(text))


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence."""
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        words = [word.span() for word in _WORD.finditer(text, start, end)]
        start = end
        if words:
            size = ceil(len(words) / ceil(len(words) / _LONGEST_SENTENCE_WORDS))
            for first in range(0, len(words), size):
                yield words[first][0], words[min(first + size, len(words)) - 1][1]
