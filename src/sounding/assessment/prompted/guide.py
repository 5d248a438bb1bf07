"""The built-in reader's help for a small model, which cannot find its own way through a long transcript."""

from collections.abc import Sequence
from dataclasses import dataclass

from sounding.assessment.builtin.shortlist import Shortlist
from sounding.assessment.result import Section
from sounding.model import Reader, Subject, SymptomLabel
from sounding.prompting.listing import Listing
from sounding.scale import Item
from sounding.transcript import Passage, Quote, Transcript, sentence_spans

_SHOWN_PASSAGES = 2
# A passage this much further from the item than the nearest is not worth its tokens.
_NEARLY_AS_CLOSE = 0.15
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


class Guide:
    def __init__(self, transcript: Transcript, reader: Reader) -> None:
        self._transcript = transcript
        self._reader = reader
        self._shortlist: Shortlist | None = None

    def for_item(self, part: Listing, item: Item) -> list[Pointer]:
        """The likeliest words in this part, and any answer about frequency that follows them."""
        shortlist = self._shortlist = self._shortlist or Shortlist(self._transcript, self._reader)
        passages, cues = shortlist.passages, [item.text, *item.cues]
        closeness, on_frequency = shortlist.closeness(cues), shortlist.closeness(_FOLLOW_UP_CUES) >= _FOLLOW_UP_FROM
        turns = {line.quote.turn for line in part.lines}
        here = [place for place, passage in enumerate(passages) if passage.quote.turn in turns]
        nearest = sorted(here, key=lambda place: -closeness[place])[:_SHOWN_PASSAGES]
        nearest = [place for place in nearest if closeness[place] >= closeness[nearest[0]] - _NEARLY_AS_CLOSE]
        follow_ups = [place for place in here if 0 < place - nearest[0] <= 2 and on_frequency[place]][:1]
        return [
            pointer
            for place in sorted({*nearest, *follow_ups})
            for pointer in self._pointers(part, passages[place], cues, whole=place in follow_ups)
        ]

    def _pointers(self, part: Listing, passage: Passage, cues: Sequence[str], whole: bool) -> list[Pointer]:
        texts = [sentence.text for sentence in passage.sentences]
        closeness = (self._reader.embed(texts) @ self._reader.embed(cues).T).max(1)
        if closeness.max() >= _STANDS_ALONE_FROM and not whole:
            quote, question = passage.sentences[int(closeness.argmax())], ""
        else:
            asked = [passage.question[start:end] for start, end in sentence_spans(passage.question)]
            quote, question = passage.quote, asked[-1] if asked else ""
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

    def hears_frequency(self, item: Item, quotes: Sequence[Quote]) -> bool:
        """A small model names a frequency whether or not the patient gave one."""
        dialogue = tuple(text for q in quotes for text in (self._transcript.question_before(q.turn), q.text))
        (chances,) = self._reader.symptoms([(dialogue, item.text)])
        return sum(chances[label] for label in _FREQUENCIES) > chances["present"]

    def bears_out(self, text: str, quotes: Sequence[Quote]) -> bool:
        """Whether a statement is at least on the subject of the words that it cites."""
        cited = [source for q in quotes for source in (q.text, self._transcript.question_before(q.turn))]
        vectors = self._reader.embed([text, *(said[a:b] for said in cited for a, b in sentence_spans(said))])
        return bool((vectors[1:] @ vectors[0]).max() >= _BORNE_OUT_FROM)
