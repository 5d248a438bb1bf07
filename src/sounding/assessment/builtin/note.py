"""The built-in qualitative agent. It composes from the scales' wording and the patient's own sentences."""

import re
from collections.abc import Iterator, Sequence

from sounding.assessment.result import ItemScore, Mistake, Note, Section, Statement
from sounding.assessment.roles import Case
from sounding.model import Reader, Subject
from sounding.quantities import duration_phrase
from sounding.risk.findings import Standing
from sounding.scale import Item
from sounding.transcript import Quote

_SECTIONS: dict[Subject, Section] = {
    "symptom": "symptoms",
    "biological": "biological",
    "social": "social",
    "stressor": "risk",
}
_STANDINGS: dict[Standing, str] = {
    "alert": "flagged as a present concern",
    "history": "described in the past",
    "other_person": "described in someone else",
    "denied": "denied",
}
_SENTENCES_A_SECTION = 4
_FEWEST_WORDS = 5
_SORTED_FROM = 0.75
_REPEAT_FROM = 0.7
_IS_SYMPTOM = "The patient has a distressing symptom."


class ComposedNote:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def write(self, case: Case) -> Note:
        composed = [*dict.fromkeys(_symptoms(case)), *_risks(case)]
        cited = [quote for statement in composed for quote in statement.quotes]
        statements = [*composed, *self._in_own_words(case, cited)]
        order = list(_SECTIONS.values())
        return Note(statements=tuple(sorted(statements, key=lambda statement: order.index(statement.section))))

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """It has no other words to offer, so it withdraws each statement that was found to be wrong."""
        wrong = {mistake.statement for mistake in mistakes if mistake.metric in ("accuracy", "coherence")}
        kept = tuple(statement for place, statement in enumerate(note.statements) if place not in wrong)
        return note.model_copy(update={"statements": kept})

    def _in_own_words(self, case: Case, cited: Sequence[Quote]) -> Iterator[Statement]:
        """The clearest sentences for each section, without repeats, in the order in which they were said."""
        sentences = [
            sentence
            for exchange in case.transcript.exchanges()
            for sentence in case.transcript.sentences(exchange.turn)
            if len(sentence.text.split()) >= _FEWEST_WORDS and not sentence.text.endswith("?")
        ]
        texts = [sentence.text for sentence in sentences]
        chances, vectors = self._reader.subjects(texts), self._reader.embed(texts)
        for subject, section in _SECTIONS.items():
            chosen: list[int] = []
            for place in sorted(range(len(sentences)), key=lambda place: -chances[place][subject]):
                if chances[place][subject] < _SORTED_FROM or len(chosen) == _SENTENCES_A_SECTION:
                    break
                repeats = any(vectors[place] @ vectors[other] >= _REPEAT_FROM for other in chosen)
                covered = subject == "symptom" and any(sentences[place].overlaps(quote) for quote in cited)
                if not repeats and not covered:
                    chosen.append(place)
            if subject == "symptom":
                # Any talk of feelings sounds like a symptom to the sentence encoder, so these are read properly.
                verdicts = self._reader.criteria([(("", texts[place]), _IS_SYMPTOM) for place in chosen])
                chosen = [
                    place for place, verdict in zip(chosen, verdicts, strict=True) if verdict["met"] >= _SORTED_FROM
                ]
            for place in sorted(chosen):
                yield Statement(section=section, text=f"Says: “{texts[place]}”", quotes=(sentences[place],))


def _symptoms(case: Case) -> Iterator[Statement]:
    for result in case.results:
        for item, score in zip(result.definition.items, result.items, strict=True):
            if score.score is not None:
                yield Statement(section="symptoms", text=_describe(item, score), quotes=score.quotes, item=item.id)


def _describe(item: Item, score: ItemScore) -> str:
    if score.score == item.min:
        return f"{item.name}: no problem reported."
    anchor = item.anchors.get(score.score or 0, f"scored {score.score}").lower()
    text = f"{item.name}: problem reported, {'frequency not established' if score.status == 'estimated' else anchor}"
    said = " ".join(quote.text for quote in score.quotes)
    phrase = duration_phrase(said)
    if phrase and re.search(rf"\bfor (?:\w+ ){{0,2}}{re.escape(phrase)}", said.lower()) and "hour" not in phrase:
        text += f" (mentions “{phrase}”)"
    return f"{text}."


def _risks(case: Case) -> Iterator[Statement]:
    for finding in case.risk.findings:
        if quotes := tuple(filter(case.transcript.supports, finding.quotes)):
            text = f"{finding.kind.replace('_', '-').capitalize()}: {_STANDINGS[finding.standing]}"
            yield Statement(section="risk", text=f"{text}{', urgent' if finding.urgent else ''}.", quotes=quotes)
