"""The built-in reader's help for a small model, which cannot find its own way through a long transcript."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sounding.assessment.result import ItemScore, Statement
from sounding.assessment.roles import Case
from sounding.assessment.wording.phrases import count_words
from sounding.model import Reader, SymptomLabel
from sounding.prompting.listing import Listing
from sounding.reading.reading import read
from sounding.reading.symptoms import DAYS, FREQUENCIES, Mention, symptom_evidence
from sounding.scale import Item
from sounding.transcript import Passage, Quote, Transcript, sentence_spans

_SHOWN_PASSAGES = 2
# A small model says yes to whatever it is shown, so a passage is shown only if there is some reason to.
_SHOWN_FROM_SUPPORT = -2.0
_SHOWN_WHOLE_WORDS = 28
_STANDS_ALONE_FROM = 0.35
_NEEDS_QUESTION_WORDS = 20
_WORDS_A_STATEMENT = 500
_FEWEST_STATEMENTS = 1


@dataclass(frozen=True)
class Pointer:
    """Words from a numbered line, with the question where they need it."""

    number: int
    text: str
    question: str = ""


@dataclass(frozen=True)
class Hearing:
    """The reader's own view of the lines that a model cited. A small model names a frequency even if none was given."""

    chances: Mapping[SymptomLabel, float]

    @property
    def frequency_stated(self) -> bool:
        return sum(self.chances[label] for label in FREQUENCIES) > self.chances["present"]

    def agreement(self, item: Item, given: ItemScore) -> float:
        """How likely the reader finds what the model gave, so that a disagreement is marked for review."""
        if given.status == "not_discussed":
            return self.chances["none"]
        if given.score == item.min:
            return self.chances["0"]
        if given.status == "estimated":
            return sum(self.chances[label] for label in FREQUENCIES) + self.chances["present"]
        return sum(self.chances[label] for label, days in DAYS.items() if item.score_for_days(days) == given.score)


class Guide:
    """With `digest`, the model reads only the lines that the reader picks, and not the whole transcript."""

    def __init__(self, transcript: Transcript, reader: Reader, digest: bool = False, thorough: bool = False) -> None:
        self._transcript = transcript
        self.reader = reader
        self._digest = digest
        self._thorough = thorough
        self._picked: dict[str, list[Mention]] = {}

    def listing(self, case: Case) -> Listing:
        """What the model is to read. A digest holds the lines on each item, and any that raised an alert."""
        whole = Listing.of(self._transcript)
        if not self._digest:
            return whole
        pointed = [self.for_item(whole, item) for scale in case.scales for item in scale.items]
        numbers = [pointer.number for found in pointed for pointer in found]
        scores = (score for result in case.results for score in result.items)
        quotes = [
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
        passages = read(self._transcript, self.reader).passages
        return [
            pointer
            for mention in self._picked[key]
            for pointer in self._pointers(
                part, passages[mention.place], [item.text, *item.cues], mention.says_how_often
            )
        ]

    def _pick(self, item: Item) -> list[Mention]:
        """The passages that say most about the item, in order. One that gives a frequency is always among them."""
        [evidence] = symptom_evidence(read(self._transcript, self.reader), [item])
        related = [mention for mention in evidence.mentions if mention.support >= _SHOWN_FROM_SUPPORT]
        related.sort(key=lambda mention: -mention.support)
        counted = [mention for mention in related if mention.says_how_often]
        places = {mention.place for mention in (*related[:_SHOWN_PASSAGES], *counted[:1])}
        return [mention for mention in evidence.mentions if mention.place in places]

    def _pointers(self, part: Listing, passage: Passage, cues: Sequence[str], whole: bool) -> list[Pointer]:
        texts = [sentence.text for sentence in passage.sentences]
        closeness = (self.reader.embed(texts) @ self.reader.embed(cues).T).max(1)
        short = len(passage.quote.text.split()) <= _SHOWN_WHOLE_WORDS
        quote = passage.quote if short or whole else passage.sentences[int(closeness.argmax())]
        question = _last_sentence(passage.question) if closeness.max() < _STANDS_ALONE_FROM else ""
        return [Pointer(number, quote.text, question) for number in part.numbers_of([quote])[:1]]

    def affordable(self, statements: Sequence[Statement]) -> Sequence[Statement]:
        """The first few, so that writing takes a model less time than reading did. If `thorough`, all of them."""
        if self._thorough:
            return statements
        words = sum(count_words(turn.text) for turn in self._transcript.turns)
        return statements[: max(words // _WORDS_A_STATEMENT, _FEWEST_STATEMENTS)]

    def question_of(self, statement: Statement) -> str:
        """The last sentence before a short answer. A longer answer makes sense without it."""
        if sum(count_words(quote.text) for quote in statement.quotes) > _NEEDS_QUESTION_WORDS:
            return ""
        return _last_sentence(self._transcript.question_before(statement.quotes[0].turn))

    def hear(self, item: Item, quotes: Sequence[Quote]) -> Hearing:
        dialogue = tuple(text for q in quotes for text in (self._transcript.question_before(q.turn), q.text))
        (chances,) = self.reader.symptoms([(dialogue, item.text)])
        return Hearing(chances)


def _last_sentence(speech: str) -> str:
    return next((speech[start:end] for start, end in reversed(list(sentence_spans(speech)))), "")
