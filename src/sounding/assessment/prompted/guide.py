"""The built-in reader's help for a small model, which cannot find its own way through a long transcript."""

from collections.abc import Sequence
from dataclasses import dataclass

from sounding.assessment.result import Section
from sounding.assessment.roles import Case
from sounding.assessment.sections import sentences_for
from sounding.model import Reader
from sounding.prompting.listing import Listing
from sounding.reading.reading import read
from sounding.reading.symptoms import FREQUENCIES, Mention, symptom_evidence
from sounding.scale import Item
from sounding.transcript import Passage, Quote, Transcript, sentence_spans

_SHOWN_PASSAGES = 2
# A small model says yes to whatever it is shown, so a passage is shown only if there is some reason to.
_SHOWN_FROM_SUPPORT = -2.0
_SHOWN_WHOLE_WORDS = 28
_STANDS_ALONE_FROM = 0.35
_FACTOR_SECTIONS: tuple[Section, ...] = ("biological", "social", "risk")
_BORNE_OUT_FROM = 0.35


@dataclass(frozen=True)
class Pointer:
    """Words from a numbered line, with the question where they need it."""

    number: int
    text: str
    question: str = ""


@dataclass(frozen=True)
class Hearing:
    """The reader's own view of the lines that a model cited. A small model names a frequency even if none was given."""

    affirmed: float
    denied: float
    frequency_stated: bool


class Guide:
    """With `digest`, the model reads only the lines that the reader picks, and not the whole transcript."""

    def __init__(self, transcript: Transcript, reader: Reader, digest: bool = False) -> None:
        self._transcript = transcript
        self._reader = reader
        self._digest = digest
        self._picked: dict[str, list[Mention]] = {}

    def listing(self, case: Case, cited: Sequence[Quote]) -> Listing:
        """What the model is to read. A digest is the same in every call, unless another agent `cited` other lines."""
        whole = Listing.of(self._transcript)
        if not self._digest:
            return whole
        pointed = [self.for_item(whole, item) for scale in case.scales for item in scale.items]
        numbers = [pointer.number for found in (*pointed, *self.for_factors(whole).values()) for pointer in found]
        scores = (score for result in case.results for score in result.items)
        quotes = [
            *cited,
            *(q for found in scores for q in found.quotes),
            *(q for a in case.risk.alerts for q in a.quotes),
        ]
        digest = whole.excerpt(numbers + whole.numbers_of(quotes))
        return digest if digest.numbers() else whole

    def for_item(self, part: Listing, item: Item) -> list[Pointer]:
        """The words in this part that may bear on the item, and any answer about frequency that follows them."""
        key = item.model_dump_json()
        if key not in self._picked:
            self._picked[key] = self._pick(item)
        passages = read(self._transcript, self._reader).passages
        return [
            pointer
            for mention in self._picked[key]
            for pointer in self._pointers(
                part, passages[mention.place], [item.text, *item.cues], mention.says_how_often
            )
        ]

    def _pick(self, item: Item) -> list[Mention]:
        """The passages that say most about the item, in order. One that gives a frequency is always among them."""
        [evidence] = symptom_evidence(read(self._transcript, self._reader), [item])
        related = [mention for mention in evidence.mentions if mention.support >= _SHOWN_FROM_SUPPORT]
        related.sort(key=lambda mention: -mention.support)
        counted = [mention for mention in related if mention.says_how_often]
        places = {mention.place for mention in (*related[:_SHOWN_PASSAGES], *counted[:1])}
        return [mention for mention in evidence.mentions if mention.place in places]

    def _pointers(self, part: Listing, passage: Passage, cues: Sequence[str], whole: bool) -> list[Pointer]:
        texts = [sentence.text for sentence in passage.sentences]
        closeness = (self._reader.embed(texts) @ self._reader.embed(cues).T).max(1)
        short = len(passage.quote.text.split()) <= _SHOWN_WHOLE_WORDS
        quote = passage.quote if short or whole else passage.sentences[int(closeness.argmax())]
        asked = [passage.question[start:end] for start, end in sentence_spans(passage.question)]
        question = asked[-1] if asked and closeness.max() < _STANDS_ALONE_FROM else ""
        return [Pointer(number, quote.text, question) for number in part.numbers_of([quote])[:1]]

    def for_factors(self, part: Listing) -> dict[Section, list[Pointer]]:
        """The clearest sentence for each section of the note but the symptoms."""
        reading = read(self._transcript, self._reader)
        pointers: dict[Section, list[Pointer]] = {}
        for section in _FACTOR_SECTIONS:
            sentences = sentences_for(reading, section)
            in_part = [Pointer(number, quote.text) for quote in sentences for number in part.numbers_of([quote])]
            pointers[section] = in_part[:1]
        return pointers

    def hear(self, item: Item, quotes: Sequence[Quote]) -> Hearing:
        dialogue = tuple(text for q in quotes for text in (self._transcript.question_before(q.turn), q.text))
        (chances,) = self._reader.symptoms([(dialogue, item.text)])
        counted = sum(chances[label] for label in FREQUENCIES)
        return Hearing(counted + chances["present"], chances["0"], frequency_stated=counted > chances["present"])

    def bears_out(self, text: str, quotes: Sequence[Quote]) -> bool:
        """Whether a statement is at least on the subject of the words that it cites."""
        cited = [source for q in quotes for source in (q.text, self._transcript.question_before(q.turn))]
        vectors = self._reader.embed([text, *(said[a:b] for said in cited for a, b in sentence_spans(said))])
        return bool((vectors[1:] @ vectors[0]).max() >= _BORNE_OUT_FROM)
