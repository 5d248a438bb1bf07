"""The built-in quantitative agent. It weighs the whole conversation's evidence on each item, and then scores it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sounding.assessment.result import ItemScore, ItemStatus, ReasonCode
from sounding.assessment.roles import Case
from sounding.model import Reader
from sounding.reading.frequencies import days_stated
from sounding.reading.reading import Reading, read
from sounding.reading.signs import FREQUENCY_SIGN, SymptomSign, symptom_sign
from sounding.reading.symptoms import DAYS, FREQUENCIES, Mention, SymptomEvidence, symptom_evidence
from sounding.scale import Item, Scale
from sounding.transcript import Passage, Quote

# A count further than this from the reader's own frequency is of something else, such as the good days.
_COUNT_WITHIN_DAYS = 5
# A later frequency corrects an earlier one, unless its support is lower by more than this, in log odds.
_CORRECTS_WITHIN = 2.0
# Between "several days" and "nearly every day", the middle is never more than one point out.
_GUESSED_SHARE = 0.6
# Any score on such an item pages someone, so it must be likelier than not. The risk screen reports fainter signs.
_ALERTING_ITEM_FROM = 0.5
_STANDS_ALONE_WORDS = 12
_LEADS_UP_WITHIN_PASSAGES = 4


@dataclass(frozen=True)
class _Rating:
    """A score for a symptom that is present. `chance` is that of this frequency, given the symptom."""

    status: ItemStatus
    score: int
    reason: str
    chance: float = 1
    code: ReasonCode | None = None


class ReaderScorer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def score(self, case: Case, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
        reading = read(case.transcript, self._reader)
        found = symptom_evidence(reading, items)
        return [self._weigh(reading, item, evidence) for item, evidence in zip(items, found, strict=True)]

    def _weigh(self, reading: Reading, item: Item, evidence: SymptomEvidence) -> ItemScore:
        weighing = self._reader.weighing
        regression = weighing.items if evidence.symptom else weighing.other_items
        chances = regression.chances(evidence.features())
        # On an item that alerts, a denial never cancels what the patient admitted elsewhere.
        admitted = item.alert and any(mention.affirms and mention.support_for > 0 for mention in evidence.mentions)
        if not evidence.mentions:
            return _not_found(item, chances["none"])
        if chances["denied"] > max(chances["affirmed"], chances["none"]) and not admitted:
            return _denial(reading, item, evidence, chances["denied"])
        least = _ALERTING_ITEM_FROM if item.alert else weighing.thresholds.affirmed_from
        if admitted or chances["affirmed"] >= least:
            return _affirmation(reading, item, evidence, chances["affirmed"])
        return _not_found(item, chances["none"])


def _not_found(item: Item, chance: float) -> ItemScore:
    reason = "Not found in the transcript."
    return ItemScore(
        id=item.id, status="not_discussed", confidence=round(chance, 2), reason=reason, reason_code="not_found"
    )


def _denial(reading: Reading, item: Item, evidence: SymptomEvidence, chance: float) -> ItemScore:
    chosen = max(evidence.mentions, key=lambda mention: mention.support_against)
    quotes = (_quote(reading, evidence, chosen, "denied"),)
    score = ItemScore(
        id=item.id,
        status="rated",
        score=item.min,
        confidence=round(chance, 2),
        reason="Denied.",
        reason_code="denied",
        quotes=quotes,
    )
    conflicting = [mention for mention in evidence.mentions if mention.affirms and mention.support_for > 0]
    return _with_conflict(score, [_quote(reading, evidence, mention, "affirmed") for mention in conflicting])


def _affirmation(reading: Reading, item: Item, evidence: SymptomEvidence, chance: float) -> ItemScore:
    chosen = _settling(evidence.mentions)
    rating = _rating(item, chosen, reading.passages[chosen.place])
    cited = [*_leading_up_to(reading, chosen, evidence.mentions), chosen]
    score = ItemScore(
        id=item.id,
        status=rating.status,
        score=rating.score,
        confidence=round(chance * rating.chance, 2),
        reason=rating.reason,
        reason_code=rating.code,
        quotes=tuple(_quote(reading, evidence, mention, "affirmed") for mention in cited),
    )
    conflicting = [mention for mention in evidence.mentions if mention.denies and mention.support_against > 0]
    return _with_conflict(score, [_quote(reading, evidence, mention, "denied") for mention in conflicting])


def _settling(mentions: Sequence[Mention]) -> Mention:
    """The mention to score by: the last good one that gives a frequency, or else the strongest."""
    counted = [mention for mention in mentions if mention.says_how_often]
    if not counted:
        return max(mentions, key=lambda mention: mention.support_for)
    best = max(mention.support_for for mention in counted)
    return [mention for mention in counted if mention.support_for >= best - _CORRECTS_WITHIN][-1]


def _leading_up_to(reading: Reading, chosen: Mention, mentions: Sequence[Mention]) -> list[Mention]:
    """A short answer such as "Twice a week" is quoted after the words that named the symptom."""
    if len(reading.passages[chosen.place].quote.text.split()) >= _STANDS_ALONE_WORDS:
        return []
    shortly_before = [m for m in mentions if m.affirms and 0 < chosen.place - m.place <= _LEADS_UP_WITHIN_PASSAGES]
    return shortly_before[:1]


def _rating(item: Item, mention: Mention, passage: Passage) -> _Rating:
    if mention.option is not None and mention.option > item.min:
        return _stated(item, mention.option, chance=1)
    if not mention.gives_frequency:
        guess = item.min + max(1, round((item.max - item.min) * _GUESSED_SHARE))
        chance = mention.chances["present"] / mention.affirmed
        return _Rating("estimated", guess, "Reported, but the patient did not say how often.", chance)

    label = max(FREQUENCIES, key=lambda label: mention.chances[label])
    days, chance = float(DAYS[label]), mention.chances[label] / mention.affirmed
    # Code does the arithmetic when the answer spells the frequency out.
    counted = days_stated(passage.question, passage.quote.text)
    if counted is not None and abs(counted - days) <= _COUNT_WITHIN_DAYS:
        days, chance = counted, 1
    score = item.score_for_days(days)
    # The reader hears how often, not how badly, so on a scale of severity the score is a guess.
    if item.days is None and score > item.min:
        reason = f"Reported on about {days:g} days in 14. The score is estimated from frequency alone."
        return _Rating("estimated", score, reason, chance)
    return _stated(item, score, chance)


def _stated(item: Item, score: int, chance: float) -> _Rating:
    anchor = item.anchors.get(score, f"a score of {score}").lower()
    return _Rating("rated", score, f"Reported: {anchor}.", chance, code="frequency_stated")


def _quote(reading: Reading, evidence: SymptomEvidence, mention: Mention, sign: SymptomSign) -> Quote:
    if evidence.symptom is None:
        return reading.passages[mention.place].quote
    signs = [symptom_sign(evidence.symptom, sign)]
    if mention.says_how_often:
        signs.append(FREQUENCY_SIGN)
    return reading.quote(mention.place, signs)


def _with_conflict(score: ItemScore, conflicting: Sequence[Quote]) -> ItemScore:
    """The score with the patient's last words to the contrary, if there are any."""
    if not conflicting or conflicting[-1] in score.quotes:
        return score
    reason = f"{score.reason} The last quotation conflicts with this."
    return score.model_copy(update={"quotes": (*score.quotes, conflicting[-1]), "reason": reason, "reason_code": None})
