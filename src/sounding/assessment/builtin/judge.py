"""The built-in judge. It counts only the mistakes that code can check, so a pass is not a clinical review."""

import re
from collections.abc import Iterator, Sequence

from sounding.assessment.builtin.facts import CLEAR_FROM, Fact, find_facts
from sounding.assessment.builtin.symptoms import spoken_frequency
from sounding.assessment.note_parts import SECTION_OF
from sounding.assessment.notes.support import cites_its_speaker, evidence_text, invented
from sounding.assessment.result import Metric, Mistake, Note, ScoredItem, Statement, distinct_items
from sounding.assessment.roles import Case
from sounding.assessment.wording.speech import standard
from sounding.model import Heading, Reader
from sounding.transcript import Quote

_VAGUE = re.compile(r"\b(?:seems?|appears?|somewhat|some (?:issues|problems|difficulties)|various|generally)\b", re.I)
_DENIAL = re.compile(r"\b(?:den(?:ies|ied)|no (?:problems?|trouble|difficulty))\b", re.I)
_QUOTATION = re.compile(r"“([^”]+)”|\"([^\"]+)\"", re.S)
_FREQUENCY = re.compile(r"\d|day|daily|night|morning|evening|week|time|constantly")
_FEWEST_WORDS = 2
_FEWEST_STATEMENTS = 3


class CheckingJudge:
    """With a `reader`, it also counts each clear fact of the reading that the note leaves out."""

    name = "builtin"

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]:
        mistakes = [*_missing_symptoms(case, note), *_missing_alerts(case, note), *_thinness(note)]
        if self._reader:
            mistakes += _missing_facts(find_facts(case.transcript, self._reader), note, mistakes)
        items = distinct_items(case.results)
        for place, statement in enumerate(note.statements):
            faults = [*_own_faults(case, statement), *_clashes(statement, note.statements[:place])]
            if scored := _item_named_by(statement, items):
                faults += _against_score(statement, scored)
            quotes = statement.quotes if cites_its_speaker(case.transcript, statement) else ()
            for metric, text in faults:
                mistakes.append(
                    Mistake(metric=metric, section=statement.section, text=text, statement=place, quotes=quotes)
                )
        return mistakes


def _item_named_by(statement: Statement, items: list[ScoredItem]) -> ScoredItem | None:
    if statement.item is None:
        return None
    return next((scored for scored in items if statement.is_about(scored)), None)


def _own_words(statement: Statement) -> str:
    return _QUOTATION.sub("quotation", statement.text)


def _folded(text: str) -> str:
    return standard(text).lower().replace("'", "")


def _denies(statement: Statement) -> bool:
    return bool(_DENIAL.search(_own_words(statement)))


def _own_faults(case: Case, statement: Statement) -> Iterator[tuple[Metric, str]]:
    if not cites_its_speaker(case.transcript, statement):
        yield "accuracy", "The statement does not cite its speaker's words."
    if names := invented(case.transcript, statement):
        yield "accuracy", f"The statement has {', '.join(names)}, which its evidence does not."
    said = _folded(evidence_text(case.transcript, statement))
    quoted = [_folded(curly or straight) for curly, straight in _QUOTATION.findall(statement.text)]
    if any(words.strip("., …") not in said for words in quoted):
        yield "accuracy", "The statement quotes words that are not in its evidence."
    if _VAGUE.search(_own_words(statement)) or len(statement.text.split()) < _FEWEST_WORDS:
        yield "specificity", "The statement is vague."


def _clashes(statement: Statement, earlier: tuple[Statement, ...]) -> Iterator[tuple[Metric, str]]:
    on_same_item = [other for other in earlier if (other.scale, other.item) == (statement.scale, statement.item)]
    if any(other.text == statement.text for other in earlier):
        yield "coherence", "The statement repeats an earlier one."
    elif statement.item and any(_denies(other) != _denies(statement) for other in on_same_item):
        yield "coherence", "The same symptom is both reported and denied."


def _against_score(statement: Statement, scored: ScoredItem) -> Iterator[tuple[Metric, str]]:
    _, item, score = scored
    words = _own_words(statement).lower()
    named = {value for value, anchor in item.anchors.items() if re.search(rf"\b{re.escape(anchor.lower())}\b", words)}
    gives_frequency = bool(named or _FREQUENCY.search(words))
    if score.status == "not_discussed":
        yield "accuracy", f"{item.name} is described, but the scoring found it not discussed."
    elif score.score is None:
        return
    elif _denies(statement) and score.score > item.min:
        yield "accuracy", f"{item.name} is said to be denied, but was scored as present."
    elif named and (score.status == "estimated" or score.score not in named):
        yield "accuracy", f"{item.name} is given a frequency that its score does not support."
    elif spoken_frequency(scored) and not gives_frequency:
        yield "completeness", f"{item.name} is described without the frequency that the patient gave."


def _missing_symptoms(case: Case, note: Note) -> Iterator[Mistake]:
    for scored in distinct_items(case.results):
        is_named = any(statement.is_about(scored) for statement in note.statements)
        if scored.is_present and not is_named and not _cites(note, scored.score.quotes):
            text = f"{scored.item.name} is missing."
            yield Mistake(metric="completeness", section="symptoms", text=text, quotes=scored.score.quotes)


def _missing_alerts(case: Case, note: Note) -> Iterator[Mistake]:
    for alert in case.risk.alerts:
        quotes = tuple(filter(case.transcript.supports, alert.quotes))
        if quotes and not _cites(note, quotes):
            text = f"The {alert.kind.replace('_', '-')} alert is missing."
            yield Mistake(metric="completeness", section="risk", text=text, quotes=quotes)


def _thinness(note: Note) -> Iterator[Mistake]:
    """Whether the visit or the note is at fault, so little is not a complete note."""
    if len(note.statements) < _FEWEST_STATEMENTS:
        yield Mistake(metric="completeness", section="symptoms", text="The note is nearly empty.")


def _missing_facts(facts: Sequence[Fact], note: Note, found: Sequence[Mistake]) -> list[Mistake]:
    """One mistake for each turn and heading with clear facts that neither the note nor a `found` mistake cites."""
    named = [quote for mistake in found for quote in mistake.quotes]
    missing: dict[tuple[int, Heading], list[Quote]] = {}
    for fact in facts:
        if fact.weight >= CLEAR_FROM and not _cites(note, [fact.quote]) and not fact.quote.overlaps_any(named):
            missing.setdefault((fact.quote.turn, fact.heading), []).append(fact.quote)
    return [
        Mistake(
            metric="completeness",
            section=SECTION_OF[heading],
            text=f"Left out of {heading.replace('_', ' ')}.",
            quotes=tuple(quotes),
        )
        for (_, heading), quotes in missing.items()
    ]


def _cites(note: Note, quotes: Sequence[Quote]) -> bool:
    return any(own.overlaps_any(quotes) for statement in note.statements for own in statement.quotes)
