"""The built-in quantitative agent: shortlist, read, follow up on frequency, then weigh the readings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sounding.assessment.builtin.shortlist import Shortlist
from sounding.assessment.result import ItemScore, ItemStatus, ReasonCode
from sounding.assessment.roles import Case
from sounding.model import Dialogue, Reader, SymptomLabel
from sounding.quantities import days_in_fortnight
from sounding.scale import Item, Scale
from sounding.transcript import Passage, Quote

_DECIDED_FROM = 0.6
_FOLLOWING_PASSAGES = 3
_HOW_OFTEN = (
    "How often is that?",
    "On how many days or nights in the last two weeks?",
    "Nearly every day, all the time.",
    "Two or three times a week.",
)
_HOW_OFTEN_FROM = 0.42
_NEW_SUBJECT_FROM = 0.4
_QUOTED_WHOLE_WORDS = 30
# The middle of each of the reader's frequencies, in days out of 14.
_DAYS: dict[SymptomLabel, int] = {"0": 0, "1": 4, "2": 9, "3": 13}
_AFFIRMED: tuple[SymptomLabel, ...] = ("present", "1", "2", "3")


@dataclass(frozen=True)
class _Reading:
    """What some passages, read together, say of one item."""

    passages: tuple[Passage, ...]
    closeness: float
    chances: dict[SymptomLabel, float]

    @property
    def affirmed(self) -> float:
        return sum(self.chances[label] for label in _AFFIRMED)

    @property
    def label(self) -> SymptomLabel:
        if 1 - self.chances["none"] < _DECIDED_FROM:
            return "none"
        return "0" if self.chances["0"] > self.affirmed else max(_AFFIRMED, key=lambda label: self.chances[label])

    @property
    def weight(self) -> float:
        return max(self.affirmed, self.chances["0"]) + self.closeness

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return tuple(passage.quote for passage in self.passages)


class ReaderScorer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def score(self, case: Case, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
        shortlist = Shortlist(case.transcript, self._reader)
        passages = shortlist.passages
        places = {item.id: shortlist.for_item(item) for item in items}
        first = self._read(
            [(item, (passages[place],), closeness) for item in items for place, closeness in places[item.id].items()]
        )
        readings = {item.id: dict(zip(places[item.id], first[item.id], strict=True)) for item in items}

        continued = self._read(list(_continuations(items, readings, shortlist)))
        choices = [_weigh(item, _with_news(first[item.id], continued.get(item.id, []))) for item in items]
        narrowed = self._read(
            [
                (item, shorter, chosen.closeness)
                for item, (chosen, _) in zip(items, choices, strict=True)
                if (shorter := self._shorter(item, chosen)) != chosen.passages
            ]
        )
        scores = []
        for item, (chosen, against) in zip(items, choices, strict=True):
            # A shorter quotation is shown only if it says the same by itself.
            same = (reading.passages for reading in narrowed.get(item.id, []) if reading.label == chosen.label)
            scores.append(_item_score(item, replace(chosen, passages=next(same, chosen.passages)), against))
        return scores

    def _shorter(self, item: Item, reading: _Reading) -> tuple[Passage, ...]:
        """The reading's passages, with a long first one cut to its sentences on the item and on its frequency."""
        passage, *rest = reading.passages
        if reading.label == "none" or len(passage.quote.text.split()) <= _QUOTED_WHOLE_WORDS:
            return reading.passages
        vectors = self._reader.embed([sentence.text for sentence in passage.sentences])
        cues = [[item.text, *item.cues]] + [list(_HOW_OFTEN)] * (reading.label in ("1", "2", "3") and not rest)
        nearest = [int((vectors @ self._reader.embed(texts).T).max(1).argmax()) for texts in cues]
        return (passage.part(min(nearest), max(nearest)), *rest)

    def _read(self, cases: Sequence[tuple[Item, tuple[Passage, ...], float]]) -> dict[str, list[_Reading]]:
        answers = self._reader.symptoms([(_dialogue(passages), item.text) for item, passages, _ in cases])
        readings: dict[str, list[_Reading]] = {}
        for (item, passages, closeness), chances in zip(cases, answers, strict=True):
            readings.setdefault(item.id, []).append(_Reading(passages, closeness, chances))
        return readings


def _continuations(
    items: Sequence[Item], readings: dict[str, dict[int, _Reading]], shortlist: Shortlist
) -> Iterator[tuple[Item, tuple[Passage, ...], float]]:
    """A frequency often comes a turn or two later, in words that no longer name the symptom."""
    passages = shortlist.passages
    on_frequency = shortlist.closeness(_HOW_OFTEN) >= _HOW_OFTEN_FROM
    subjects: dict[int, set[str]] = {}
    for item_id, by_place in readings.items():
        for place, reading in by_place.items():
            if reading.label != "none" and reading.closeness >= _NEW_SUBJECT_FROM:
                subjects.setdefault(place, set()).add(item_id)
    for item in items:
        for place, reading in readings[item.id].items():
            following = range(place + 1, min(place + 1 + _FOLLOWING_PASSAGES, len(passages)))
            for later in following if reading.label in _AFFIRMED else ():
                if item.id not in subjects.get(later, {item.id}):
                    break
                if on_frequency[later] or days_in_fortnight(passages[later].quote.text) is not None:
                    yield item, (passages[place], passages[later]), reading.closeness
                    break


def _with_news(first: Sequence[_Reading], continued: Sequence[_Reading]) -> list[_Reading]:
    """A later passage is evidence only if it changes what the first one said."""
    labels = {reading.passages[0]: reading.label for reading in first}
    return [*first, *(reading for reading in continued if reading.label != labels[reading.passages[0]])]


def _dialogue(passages: Sequence[Passage]) -> Dialogue:
    if passages[0].quote.turn == passages[-1].quote.turn:
        return passages[0].question, " ".join(passage.quote.text for passage in passages)
    return tuple(text for passage in passages for text in (passage.question, passage.quote.text))


def _weigh(item: Item, readings: Sequence[_Reading]) -> tuple[_Reading, _Reading | None]:
    """The reading to go by, and the strongest one that says the opposite."""
    decided = [reading for reading in readings if reading.label != "none"]
    if not decided:
        return min(readings, key=lambda reading: reading.chances["none"]), None

    # Passing remarks are set aside where the subject was taken up squarely. Of the rest, a stated frequency beats
    # none, and a later statement corrects an earlier one.
    main = max(decided, key=lambda reading: reading.weight)
    serious = [reading for reading in decided if reading.weight >= main.weight - 0.25 or _owns_up(reading, main)]
    affirmed = [reading for reading in serious if reading.label != "0"]
    denied = [reading for reading in serious if reading.label == "0"]
    if affirmed and denied and not item.alert:
        last_denial, last_affirmation = (max(group, key=_position) for group in (denied, affirmed))
        if _position(last_denial) > _position(last_affirmation) and last_denial.weight == main.weight:
            affirmed = []
    counted = [reading for reading in affirmed if reading.label != "present"]
    chosen = max(counted, key=_position) if counted else max(affirmed or denied, key=lambda reading: reading.weight)
    against = [reading for reading in serious if (reading.label == "0") != (chosen.label == "0")]
    return chosen, max(against, key=lambda reading: reading.weight, default=None)


def _owns_up(reading: _Reading, earlier: _Reading) -> bool:
    """A denial is often taken back in answer to some other question, and so far from the item's wording."""
    counted = reading.label in ("1", "2", "3") and reading.closeness >= _NEW_SUBJECT_FROM
    return counted and earlier.label == "0" and _position(reading) > _position(earlier)


def _position(reading: _Reading) -> tuple[int, int, int]:
    return reading.quotes[-1].turn, reading.quotes[-1].start, len(reading.passages)


def _item_score(item: Item, chosen: _Reading, against: _Reading | None) -> ItemScore:
    confidence, quotes = chosen.chances[chosen.label], chosen.quotes
    if chosen.label == "none":
        reason = "Nothing that the patient said was read as settling this."
        return ItemScore(
            id=item.id, status="not_discussed", confidence=round(confidence, 2), reason=reason, reason_code="not_found"
        )
    days = _counted_days(chosen)
    if days is None and chosen.label != "present":
        days = _DAYS[chosen.label]
    if days is None:
        # Between "several days" and "nearly every day", the middle is never more than one point out.
        score, reason = item.min + max(1, round((item.max - item.min) * 0.6)), "Affirmed, without saying how often."
    else:
        score = item.score_for_days(days)
        anchor = item.anchors.get(score, f"about {days:g} days in 14").lower()
        reason = "Denied." if days == 0 else f"Affirmed: {anchor}."
    # The reader hears how often, not how badly, so on a scale of severity any score above the lowest is a guess.
    guessed = days is None or (item.days is None and days > 0)
    if guessed and days is not None:
        reason = f"Affirmed on about {days:g} days in 14. The score is a guess from frequency alone."
    if against:
        confidence, quotes = confidence / 2, tuple(dict.fromkeys(quotes + against.quotes))
        reason += " The last quotation seems to say otherwise."
    status: ItemStatus = "estimated" if guessed else "rated"
    code: ReasonCode | None = None
    if not guessed and not against and (days == 0 or score in item.anchors):
        code = "denied" if days == 0 else "frequency_stated"
    return ItemScore(
        id=item.id,
        status=status,
        score=score,
        confidence=round(confidence, 2),
        reason=reason,
        reason_code=code,
        quotes=quotes,
    )


def _counted_days(reading: _Reading) -> float | None:
    """Code does the arithmetic when the answer is a bare count, unless the question counted the good days."""
    last = reading.passages[-1]
    days = days_in_fortnight(last.quote.text)
    if days is None or reading.label == "present":
        return None
    return days if abs(days - _DAYS[reading.label]) <= 5 else None
