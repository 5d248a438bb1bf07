"""Quotations as a reader needs them: with their place, their speaker and, when short, their question."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from sounding.transcript import Quote, Transcript, Turn, clock_time, sentence_spans

# Up to this length an answer, such as "Most days, yes", may mean nothing alone.
_SHORT_ANSWER_WORDS = 8
_WHOLE_QUESTION_WORDS = 6
_LONGEST_QUESTION_WORDS = 35
_PUNCTUATION = '.,;:!?"…'


@dataclass(frozen=True)
class Citation:
    """`speaker` is "" for the patient. `repeated` marks words that the reader has already been shown.

    `position` is the turn, start and end, or None if the words are not in the transcript.
    `doubted` are those of its words that the recogniser may have misheard.
    """

    text: str
    place: str
    anchor: str
    question: str
    speaker: str
    repeated: bool
    position: tuple[int, int, int] | None = None
    doubted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stretch:
    """Part of a turn, with the anchors of the quotations that begin there and of all that cover it."""

    text: str
    begins: tuple[str, ...]
    within: tuple[str, ...]
    alert: bool


class Evidence:
    """Cites a transcript, and remembers what it cited so that those words can be highlighted."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self._cited: dict[int, dict[Quote, bool]] = {}

    def cite(self, quotes: Iterable[Quote], shown: Iterable[Quote] = (), alert: bool = False) -> tuple[Citation, ...]:
        repeats = set(shown)
        return tuple(self._citation(quote, quote in repeats, alert) for quote in dict.fromkeys(quotes))

    def cite_with_questions(self, quotes: Iterable[Quote]) -> tuple[Citation, ...]:
        """A sentence of the note may rest on the question too, so the first quotation of each answer comes with it."""
        citations = []
        asked: set[int] = set()
        for quote in dict.fromkeys(quotes):
            citation = self._citation(quote, repeated=False, alert=False)
            is_answer = citation.position and self.transcript.turns[quote.turn].role != "interviewer"
            question = self.transcript.question_before(quote.turn) if is_answer and quote.turn not in asked else ""
            citations.append(replace(citation, question=_ending(question)))
            asked.add(quote.turn)
        return tuple(citations)

    @property
    def cited(self) -> list[Quote]:
        return [quote for in_turn in self._cited.values() for quote in in_turn]

    def stretches(self, turn: int) -> list[Stretch]:
        """The whole turn, divided wherever a quotation cited so far begins or ends."""
        text, cited = self.transcript.turns[turn].text, self._cited.get(turn, {})
        edges = {0, len(text)}
        for quote in cited:
            edges |= {quote.start, quote.end}
        stretches = []
        for start, end in pairwise(sorted(edges)):
            covering = [quote for quote in cited if quote.start <= start < quote.end]
            begins = tuple(_anchor(quote) for quote in covering if quote.start == start)
            alert = any(cited[quote] for quote in covering)
            stretches.append(Stretch(text[start:end], begins, tuple(map(_anchor, covering)), alert))
        return stretches

    def _citation(self, quote: Quote, repeated: bool, alert: bool) -> Citation:
        if not self.transcript.supports(quote, ("patient", "interviewer", "other", "unknown")):
            return Citation(quote.text, "not in this transcript", "", "", "", repeated=False)
        cited = self._cited.setdefault(quote.turn, {})
        cited[quote] = alert or cited.get(quote, False)
        turn = self.transcript.turns[quote.turn]
        is_short_answer = turn.role != "interviewer" and _is_short(quote)
        return Citation(
            text=" ".join(quote.text.split()),
            place=f"turn {quote.turn + 1}",
            anchor=_anchor(quote),
            question=_ending(self.transcript.question_before(quote.turn)) if is_short_answer else "",
            speaker="" if turn.role == "patient" else speaker_name(turn),
            repeated=repeated,
            position=quote.position,
            doubted=tuple(word.text.strip(_PUNCTUATION) for word in self.transcript.doubted_in(quote)),
        )


def _anchor(quote: Quote) -> str:
    return f"q{quote.turn}-{quote.start}-{quote.end}"


def _is_short(quote: Quote) -> bool:
    """A long answer needs its question too if it opens with a short sentence, such as "No, never"."""
    text = quote.text
    if quote.start == 0:
        _, end_of_first = next(sentence_spans(text), (0, 0))
        text = text[:end_of_first]
    return len(text.split()) <= _SHORT_ANSWER_WORDS


def _ending(speech: str) -> str:
    """The interviewer's last sentences: all the closing questions, and enough words to make sense."""
    kept: list[str] = []
    for start, end in reversed(list(sentence_spans(speech))):
        sentence, asked = speech[start:end], " ".join(kept)
        if len(asked.split()) >= _WHOLE_QUESTION_WORDS and "?" in asked and not sentence.endswith("?"):
            break
        if len(asked.split()) >= _LONGEST_QUESTION_WORDS:
            kept.insert(0, "…")
            break
        kept.insert(0, sentence)
    return " ".join(" ".join(kept).split())


def speaker_name(turn: Turn) -> str:
    if turn.speaker.isdigit():
        return f"Speaker {turn.speaker}"
    return turn.speaker or "Unknown speaker"


def clock(seconds: float | None) -> str:
    """A time in the recording, such as 4:05 or 1:04:05; "" where the transcript gives none."""
    return "" if seconds is None else clock_time(seconds)
