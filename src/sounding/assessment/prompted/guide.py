"""The built-in reader's help for a small model, which cannot find its own way through a long transcript."""

from collections.abc import Sequence
from dataclasses import dataclass

from sounding.assessment.builtin.shortlist import Shortlist
from sounding.assessment.result import Section
from sounding.assessment.roles import Case
from sounding.model import Reader, Subject, SymptomLabel
from sounding.prompting.listing import Listing
from sounding.scale import Item
from sounding.transcript import Passage, Quote, Transcript, sentence_spans

_SHOWN_PASSAGES = 2
# A small model says yes to whatever it is shown, so a passage is shown only if there is some reason to.
_UNRELATED_FROM, _ON_THE_SUBJECT_FROM = 0.8, 0.55
_NEARLY_AS_GOOD = 0.1
_SHOWN_WHOLE_WORDS = 28
_STANDS_ALONE_FROM = 0.35
_FOLLOW_UP_CUES = ("How often is that?", "On how many days or nights?")
_FOLLOW_UP_FROM = 0.45
_SUBJECTS: dict[Section, Subject] = {"biological": "biological", "social": "social", "risk": "stressor"}
_FEWEST_WORDS = 5
_SORTED_FROM = 0.5
_BORNE_OUT_FROM = 0.35
_FREQUENCIES: tuple[SymptomLabel, ...] = ("1", "2", "3")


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
        self._shortlist: Shortlist | None = None
        self._picked: dict[str, dict[Passage, bool]] = {}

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
        if item.text not in self._picked:
            self._picked[item.text] = self._pick(item)
        return [
            pointer
            for passage, follows_up in self._picked[item.text].items()
            for pointer in self._pointers(part, passage, [item.text, *item.cues], whole=follows_up)
        ]

    def _pick(self, item: Item) -> dict[Passage, bool]:
        """The likeliest passages, and for each whether it only follows another up."""
        shortlist = self._shortlist = self._shortlist or Shortlist(self._transcript, self._reader)
        passages, near = shortlist.passages, shortlist.for_item(item)
        readings = self._reader.symptoms([((passages[p].question, passages[p].quote.text), item.text) for p in near])
        weights = {
            place: near[place] + 1 - reading["none"]
            for place, reading in zip(near, readings, strict=True)
            if reading["none"] < _UNRELATED_FROM or near[place] >= _ON_THE_SUBJECT_FROM
        }
        if not (best := sorted(weights, key=lambda place: -weights[place])[:_SHOWN_PASSAGES]):
            return {}
        best = [place for place in best if weights[place] >= weights[best[0]] - _NEARLY_AS_GOOD]
        on_frequency = shortlist.closeness(_FOLLOW_UP_CUES) >= _FOLLOW_UP_FROM
        follow_ups = [place for place in range(best[0] + 1, len(passages))[:2] if on_frequency[place]][:1]
        return {passages[place]: place in follow_ups for place in sorted({*best, *follow_ups})}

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
        sentences = [
            (number, line.text[start:end])
            for number in part.numbers()
            for line in part.quotes([number])
            for start, end in sentence_spans(line.text)
            if len(line.text[start:end].split()) >= _FEWEST_WORDS
        ]
        readings = list(zip(sentences, self._reader.subjects([text for _, text in sentences]), strict=True))
        return {
            section: [
                Pointer(*sentence)
                for sentence, chances in sorted(readings, key=lambda reading: -reading[1][subject])[:1]
                if chances[subject] >= _SORTED_FROM
            ]
            for section, subject in _SUBJECTS.items()
        }

    def hear(self, item: Item, quotes: Sequence[Quote]) -> Hearing:
        dialogue = tuple(text for q in quotes for text in (self._transcript.question_before(q.turn), q.text))
        (chances,) = self._reader.symptoms([(dialogue, item.text)])
        counted = sum(chances[label] for label in _FREQUENCIES)
        return Hearing(counted + chances["present"], chances["0"], frequency_stated=counted > chances["present"])

    def bears_out(self, text: str, quotes: Sequence[Quote]) -> bool:
        """Whether a statement is at least on the subject of the words that it cites."""
        cited = [source for q in quotes for source in (q.text, self._transcript.question_before(q.turn))]
        vectors = self._reader.embed([text, *(said[a:b] for said in cited for a, b in sentence_spans(said))])
        return bool((vectors[1:] @ vectors[0]).max() >= _BORNE_OUT_FROM)
