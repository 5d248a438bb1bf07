"""The built-in judge. It counts only the mistakes that code can check, so a pass is no clinical review."""

import re
from collections.abc import Iterator

from sounding.assessment.result import ItemScore, Metric, Mistake, Note, Statement
from sounding.assessment.roles import Case
from sounding.scale import Item

_VAGUE = re.compile(r"\b(?:seems?|appears?|somewhat|some (?:issues|problems|difficulties)|various|generally)\b", re.I)
_DENIAL = re.compile(r"\b(?:den(?:ies|ied)|no (?:problems?|trouble|difficulty))\b", re.I)
_QUOTATION = re.compile(r"“(.+)”|\"([^\"]+)\"", re.S)
_FEWEST_WORDS = 2


class CheckingJudge:
    name = "builtin"

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]:
        scores = {
            item.id: (item, score)
            for result in case.results
            for item, score in zip(result.definition.items, result.items, strict=True)
        }
        mistakes = list(_omissions(case, note, scores))
        for place, statement in enumerate(note.statements):
            faults = [*_own_faults(case, statement), *_clashes(statement, note.statements[:place])]
            if statement.item in scores:
                faults += _against_score(statement, *scores[statement.item])
            mistakes += [
                Mistake(
                    metric=metric,
                    section=statement.section,
                    text=text,
                    statement=place,
                    quotes=tuple(filter(case.transcript.supports, statement.quotes)),
                )
                for metric, text in faults
            ]
        return mistakes


def _own_words(statement: Statement) -> str:
    return _QUOTATION.sub("quotation", statement.text)


def _denies(statement: Statement) -> bool:
    return bool(_DENIAL.search(_own_words(statement)))


def _own_faults(case: Case, statement: Statement) -> Iterator[tuple[Metric, str]]:
    if not statement.quotes or not all(map(case.transcript.supports, statement.quotes)):
        yield "accuracy", "The statement does not cite the patient's words."
    said = " ".join(" ".join(quote.text for quote in statement.quotes).lower().split())
    quoted = (" ".join((match[1] or match[2]).lower().split()) for match in _QUOTATION.finditer(statement.text))
    if any(words.strip(".,") not in said for words in quoted):
        yield "accuracy", "The statement quotes words that are not in its evidence."
    if _VAGUE.search(_own_words(statement)) or len(statement.text.split()) < _FEWEST_WORDS:
        yield "specificity", "The statement is vague."


def _clashes(statement: Statement, earlier: tuple[Statement, ...]) -> Iterator[tuple[Metric, str]]:
    if any(other.text == statement.text for other in earlier):
        yield "coherence", "The statement repeats an earlier one."
    elif statement.item and any(o.item == statement.item and _denies(o) != _denies(statement) for o in earlier):
        yield "coherence", "The same symptom is both reported and denied."


def _against_score(statement: Statement, item: Item, score: ItemScore) -> Iterator[tuple[Metric, str]]:
    words = _own_words(statement).lower()
    named = {value for value, anchor in item.anchors.items() if re.search(rf"\b{re.escape(anchor.lower())}\b", words)}
    if score.status == "not_discussed":
        yield "accuracy", f"{item.name} is described, but the scoring found it not discussed."
    elif score.score is None:
        return
    elif _denies(statement) and score.score > item.min:
        yield "accuracy", f"{item.name} is said to be denied, but was scored as present."
    elif named and (score.status == "estimated" or score.score not in named):
        yield "accuracy", f"{item.name} is given a frequency that its score does not support."
    elif (
        score.status == "rated" and score.score > item.min and not named and not re.search(r"\d|day|night|week", words)
    ):
        yield "completeness", f"{item.name} is described without the frequency that the patient gave."


def _omissions(case: Case, note: Note, scores: dict[str, tuple[Item, ItemScore]]) -> Iterator[Mistake]:
    for item, score in scores.values():
        covered = any(
            s.item == item.id or (s.item is None and any(a.overlaps(b) for a in s.quotes for b in score.quotes))
            for s in note.statements
            if s.section == "symptoms"
        )
        if score.score is not None and score.score > item.min and not covered:
            yield Mistake(
                metric="completeness", section="symptoms", text=f"{item.name} is missing.", quotes=score.quotes
            )
    cited = [quote for statement in note.statements if statement.section == "risk" for quote in statement.quotes]
    for alert in case.risk.alerts:
        quotes = tuple(filter(case.transcript.supports, alert.quotes))
        if quotes and not any(a.overlaps(b) for a in cited for b in quotes):
            text = f"The {alert.kind.replace('_', '-')} alert is missing."
            yield Mistake(metric="completeness", section="risk", text=text, quotes=quotes)
