"""The built-in qualitative agent. It composes from the scales' wording and the patient's own sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sounding.assessment.result import ItemScore, Mistake, Note, Statement, distinct_items
from sounding.assessment.roles import Case
from sounding.assessment.sections import HEADINGS, sentences_for
from sounding.model import Reader
from sounding.quantities import duration_phrase
from sounding.reading.reading import read
from sounding.risk.findings import Standing
from sounding.scale import Item
from sounding.transcript import Quote

_STANDINGS: dict[Standing, str] = {
    "alert": "current concern",
    "history": "past history",
    "other_person": "in a relative or another person, not the patient",
    "denied": "denied",
}
_SENTENCES_A_SECTION = 4


class ComposedNote:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def write(self, case: Case) -> Note:
        composed = [*_symptoms(case), *_risks(case)]
        cited = [quote for statement in composed for quote in statement.quotes]
        statements = [*composed, *self._in_own_words(case, cited)]
        order = list(HEADINGS)
        return Note(statements=tuple(sorted(statements, key=lambda statement: order.index(statement.section))))

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """This writer cannot reword a statement, so it removes each one that the judge found to be wrong."""
        wrong = {mistake.statement for mistake in mistakes if mistake.metric in ("accuracy", "coherence")}
        kept = tuple(statement for place, statement in enumerate(note.statements) if place not in wrong)
        return note.model_copy(update={"statements": kept})

    def _in_own_words(self, case: Case, cited: Sequence[Quote]) -> Iterator[Statement]:
        """The clearest sentences for each section that are not yet cited, in the order in which they were said."""
        reading = read(case.transcript, self._reader)
        used = list(cited)
        for section in HEADINGS:
            new = [s for s in sentences_for(reading, section) if not any(s.overlaps(quote) for quote in used)]
            chosen = new[:_SENTENCES_A_SECTION]
            used += chosen
            for sentence in sorted(chosen, key=lambda sentence: (sentence.turn, sentence.start)):
                yield Statement(section=section, text=f"Says: “{sentence.text}”", quotes=(sentence,))


def _symptoms(case: Case) -> Iterator[Statement]:
    answered = [scored for scored in distinct_items(case.results) if scored.score.score is not None]
    uses = Counter(scored.item.name for scored in answered)
    for scale, item, score in answered:
        name = item.name if uses[item.name] == 1 else f"{item.name} ({scale.name})"
        text = f"{name}: {_describe(item, score)}."
        yield Statement(section="symptoms", text=text, quotes=score.quotes, scale=scale.id, item=item.id)


def _describe(item: Item, score: ItemScore) -> str:
    if score.score == item.min:
        return "no problem reported"
    if score.status == "estimated":
        frequency = "frequency not established"
    else:
        frequency = item.anchors.get(score.score or 0, f"scored {score.score}").lower()
    if duration := _duration(score.quotes):
        return f"problem reported, {frequency} (mentions “{duration}”)"
    return f"problem reported, {frequency}"


def _duration(quotes: Sequence[Quote]) -> str | None:
    """How long the problem has lasted, as in "for about two months". Hours are usually a length of sleep."""
    said = " ".join(quote.text for quote in quotes)
    phrase = duration_phrase(said)
    if not phrase or "hour" in phrase:
        return None
    follows_for = re.search(rf"\bfor (?:\w+ ){{0,2}}{re.escape(phrase)}", said.lower())
    return phrase if follows_for else None


def _risks(case: Case) -> Iterator[Statement]:
    for finding in case.risk.findings:
        if quotes := tuple(filter(case.transcript.supports, finding.quotes)):
            kind = finding.kind.replace("_", "-").capitalize()
            urgency = ", urgent" if finding.urgent else ""
            yield Statement(section="risk", text=f"{kind}: {_STANDINGS[finding.standing]}{urgency}.", quotes=quotes)
