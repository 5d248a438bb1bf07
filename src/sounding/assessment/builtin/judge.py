"""The built-in judge. It counts only the mistakes that code can check, so a pass is not a clinical review."""

import re
from collections.abc import Iterator

from sounding.assessment.result import ItemScore, Metric, Mistake, Note, ScoredItem, Statement, distinct_items
from sounding.assessment.roles import Case
from sounding.scale import Item

_VAGUE = re.compile(r"\b(?:seems?|appears?|somewhat|some (?:issues|problems|difficulties)|various|generally)\b", re.I)
_DENIAL = re.compile(r"\b(?:den(?:ies|ied)|no (?:problems?|trouble|difficulty))\b", re.I)
_QUOTATION = re.compile(r"“(.+)”|\"([^\"]+)\"", re.S)
_FREQUENCY = re.compile(r"\d|day|night|week")
_FEWEST_WORDS = 2


class CheckingJudge:
    name = "builtin"

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]:
        mistakes = [*_missing_symptoms(case, note), *_missing_alerts(case, note)]
        items = distinct_items(case.results)
        for place, statement in enumerate(note.statements):
            faults = [*_own_faults(case, statement), *_clashes(statement, note.statements[:place])]
            if scored := _item_named_by(statement, items):
                faults += _against_score(statement, scored.item, scored.score)
            quotes = tuple(filter(case.transcript.supports, statement.quotes))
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
    return " ".join(text.lower().split())


def _denies(statement: Statement) -> bool:
    return bool(_DENIAL.search(_own_words(statement)))


def _own_faults(case: Case, statement: Statement) -> Iterator[tuple[Metric, str]]:
    if not statement.quotes or not all(map(case.transcript.supports, statement.quotes)):
        yield "accuracy", "The statement does not cite the patient's words."
    said = _folded(" ".join(quote.text for quote in statement.quotes))
    quoted = [_folded(curly or straight) for curly, straight in _QUOTATION.findall(statement.text)]
    if any(words.strip(".,") not in said for words in quoted):
        yield "accuracy", "The statement quotes words that are not in its evidence."
    if _VAGUE.search(_own_words(statement)) or len(statement.text.split()) < _FEWEST_WORDS:
        yield "specificity", "The statement is vague."


def _clashes(statement: Statement, earlier: tuple[Statement, ...]) -> Iterator[tuple[Metric, str]]:
    on_same_item = [other for other in earlier if (other.scale, other.item) == (statement.scale, statement.item)]
    if any(other.text == statement.text for other in earlier):
        yield "coherence", "The statement repeats an earlier one."
    elif statement.item and any(_denies(other) != _denies(statement) for other in on_same_item):
        yield "coherence", "The same symptom is both reported and denied."


def _against_score(statement: Statement, item: Item, score: ItemScore) -> Iterator[tuple[Metric, str]]:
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
    elif score.status == "rated" and score.score > item.min and not gives_frequency:
        yield "completeness", f"{item.name} is described without the frequency that the patient gave."


def _missing_symptoms(case: Case, note: Note) -> Iterator[Mistake]:
    symptoms = [statement for statement in note.statements if statement.section == "symptoms"]
    for scored in distinct_items(case.results):
        if scored.is_present and not any(statement.is_about(scored) for statement in symptoms):
            text = f"{scored.item.name} is missing."
            yield Mistake(metric="completeness", section="symptoms", text=text, quotes=scored.score.quotes)


def _missing_alerts(case: Case, note: Note) -> Iterator[Mistake]:
    cited = [quote for statement in note.statements if statement.section == "risk" for quote in statement.quotes]
    for alert in case.risk.alerts:
        quotes = tuple(filter(case.transcript.supports, alert.quotes))
        if quotes and not any(a.overlaps(b) for a in cited for b in quotes):
            text = f"The {alert.kind.replace('_', '-')} alert is missing."
            yield Mistake(metric="completeness", section="risk", text=text, quotes=quotes)
