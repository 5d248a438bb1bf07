"""Gather the evidence on scale items: the finder picks passages, and the verifier reads each in its context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from sounding.model import Excerpt, SpokenLine, SymptomLabel, Vectors
from sounding.reading.frequencies import stands_alone
from sounding.reading.odds import WEAKEST, capped, log_odds_of, second_strongest
from sounding.reading.options import option_picked
from sounding.reading.reading import Reading
from sounding.reading.signs import FREQUENCY_SIGN, SymptomSign, symptom_sign
from sounding.scale import Item

# The middle of each of the reader's frequencies, in days out of 14.
DAYS: dict[SymptomLabel, int] = {"1": 4, "2": 9, "3": 13}
FREQUENCIES = tuple(DAYS)

SYMPTOM_CONTEXT_PASSAGES = 4
# The verifier is slow. It reads the finder's best passage on each side, and a few more only if those leave doubt.
_MOST_IN_DOUBT = 3
_MOST_WITH_FREQUENCY = 2
_SETTLED_FROM_SUPPORT = 1.0
# A passage is not read if the finder's best one on the same side is stronger by this much, in log odds.
_LARGEST_GAP_TO_BEST = 3.0
_FREQUENCY_WITHIN_PASSAGES = 3
# For a wording that the finder does not know, the nearest passages by meaning are read, and more of a long visit.
_FEWEST_NEAREST = 4
_MOST_NEAREST = 12
_PASSAGES_FOR_ONE_MORE = 30
_RELATED_FROM = 0.25
# Cosines are put on about the scale of log odds: 0.45 is even, and each 0.1 is one step.
_EVEN_COSINE = 0.45
_COSINE_STEP = 0.1


@dataclass(frozen=True)
class Mention:
    """What both models make of one passage.

    `chances` and the properties drawn from it are the verifier's probabilities. The finder's two values and the two
    supports are log odds. `option` is the score, if the answer picked one of the scale's options.
    """

    place: int
    chances: dict[SymptomLabel, float]
    finder_for: float
    finder_against: float
    option: int | None = None

    @property
    def affirmed(self) -> float:
        return self.chances["present"] + self.with_frequency

    @property
    def with_frequency(self) -> float:
        return sum(self.chances[label] for label in FREQUENCIES)

    @property
    def denied(self) -> float:
        return self.chances["0"]

    @property
    def affirms(self) -> bool:
        return self.affirmed >= 0.5

    @property
    def denies(self) -> bool:
        return self.denied >= 0.5

    @property
    def gives_frequency(self) -> bool:
        """Whether the passage says how often, if it does affirm the item."""
        return self.option is not None or self.with_frequency > self.chances["present"]

    @property
    def says_how_often(self) -> bool:
        return self.affirms and self.gives_frequency

    @property
    def support(self) -> float:
        """How strongly the passage settles the item, either way."""
        return max(self.support_for, self.support_against)

    @property
    def support_for(self) -> float:
        return (log_odds_of(self.affirmed) + self.finder_for) / 2

    @property
    def support_against(self) -> float:
        return (log_odds_of(self.denied) + self.finder_against) / 2


@dataclass(frozen=True)
class SymptomEvidence:
    """The passages that were read for one item, in order. `symptom` is the finder's name for it, if it has one."""

    symptom: str | None
    mentions: tuple[Mention, ...]
    passages: int
    # The finder's log odds that its second-best passage affirms the item, and that any passage is on its subject.
    repeated: float
    on_subject: float

    def features(self) -> dict[str, float]:
        """What the weighing takes into account."""
        features = dict.fromkeys(("verified_for", "found_for", "verified_against", "found_against"), WEAKEST)
        if self.mentions:
            best_for = max(self.mentions, key=lambda mention: mention.support_for)
            best_against = max(self.mentions, key=lambda mention: mention.support_against)
            features["verified_for"] = log_odds_of(best_for.affirmed)
            features["found_for"] = best_for.finder_for
            features["verified_against"] = log_odds_of(best_against.denied)
            features["found_against"] = best_against.finder_against
        return features | {
            "constant": 1,
            "repeated": self.repeated,
            "on_subject": self.on_subject,
            "says_how_often": any(mention.says_how_often for mention in self.mentions),
            "last_word": self._last_word(),
            "length": log(max(self.passages, 1)),
        }

    def _last_word(self) -> int:
        """Where the patient says both, 1 if they affirm it last and -1 if they deny it last."""
        sides = [1 if mention.affirms else -1 for mention in self.mentions if mention.affirms or mention.denies]
        return sides[-1] if len(set(sides)) == 2 else 0


def symptom_evidence(reading: Reading, items: Sequence[Item]) -> list[SymptomEvidence]:
    """The evidence on each item. It rests on the patient's own words alone."""
    searches = [_ItemSearch(reading, item) for item in items]
    _verify(reading, [(search, place) for search in searches for place in search.likeliest()])
    _verify(reading, [(search, place) for search in searches for place in search.runners_up()])
    _verify(reading, [(search, place) for search in searches for place in search.frequencies_that_follow()])
    return [search.evidence() for search in searches]


def _verify(reading: Reading, cases: Sequence[tuple["_ItemSearch", int]]) -> None:
    answers = reading.reader.symptoms([(search.excerpt(place), search.item.text) for search, place in cases])
    for (search, place), chances in zip(cases, answers, strict=True):
        search.record(place, chances)


class _ItemSearch:
    """The search for one item."""

    def __init__(self, reading: Reading, item: Item) -> None:
        self.item = item
        self._reading = reading
        self._thresholds = reading.reader.weighing.thresholds
        self._symptom = reading.reader.weighing.symptoms.get(item.text)
        self._places = reading.scored_places
        self._options = {
            place: option_picked(reading.transcript, reading.passages[place], item) for place in reading.pointing_places
        }
        self._mentions: dict[int, Mention] = {}
        self._affirmed, self._denied = self._found("affirmed"), self._found("denied")

    def likeliest(self) -> list[int]:
        if not self._places:
            return []
        if self._symptom is None:
            return self._nearest()
        # A stated frequency settles the score, and a second one may correct the first.
        affirmed_with_frequency = np.where(self._on_frequency(), self._affirmed, -np.inf)
        with_frequency = self._best(affirmed_with_frequency, _MOST_WITH_FREQUENCY)
        return sorted({*self._best(self._affirmed, 1), *self._best(self._denied, 1), *with_frequency})

    def runners_up(self) -> list[int]:
        if any(mention.support_for >= _SETTLED_FROM_SUPPORT for mention in self._mentions.values()):
            return []
        either_way = np.maximum(self._affirmed, self._denied)
        return [place for place in self._best(either_way, _MOST_IN_DOUBT) if place not in self._mentions]

    def frequencies_that_follow(self) -> Iterator[int]:
        """A frequency often comes a turn or two after the symptom, in words that no longer name it."""
        if any(mention.says_how_often for mention in self._mentions.values()):
            return
        on_frequency = self._on_frequency()
        affirming = [mention.place for mention in self._mentions.values() if mention.affirms]
        following = {place + step for place in affirming for step in range(1, _FREQUENCY_WITHIN_PASSAGES + 1)}
        for place in self._places:
            if place in following and on_frequency[place] and place not in self._mentions:
                yield place

    def excerpt(self, place: int) -> Excerpt:
        # The verifier would mix up this answer's frequency with that of the symptom before it.
        needs_no_context = stands_alone(self._reading.passages[place].quote.text)
        excerpt = self._reading.excerpt(place, 0 if needs_no_context else SYMPTOM_CONTEXT_PASSAGES)
        option = self._options.get(place)
        if option is None:
            return excerpt
        # The options may have been explained long before, so "2" or "the second one" is replaced by its wording.
        without_anchor = "Not at all" if option == self.item.min else "Yes"
        meaning = self.item.anchors.get(option, without_anchor)
        return excerpt._replace(answer=SpokenLine("patient", meaning))

    def record(self, place: int, chances: dict[SymptomLabel, float]) -> None:
        found = capped(self._affirmed[place]), capped(self._denied[place])
        self._mentions[place] = Mention(place, chances, *found, option=self._options.get(place))

    def evidence(self) -> SymptomEvidence:
        in_order = tuple(self._mentions[place] for place in sorted(self._mentions))
        repeated = second_strongest(capped(self._affirmed[place]) for place in self._ranked(self._affirmed, 2))
        mentioned = self._found("mentioned")
        on_subject = max((capped(mentioned[place]) for place in self._ranked(mentioned, 1)), default=WEAKEST)
        return SymptomEvidence(self._symptom, in_order, len(self._places), repeated, on_subject)

    def _found(self, sign: SymptomSign) -> Vectors:
        if not self._places:
            return np.empty(0, np.float32)
        if self._symptom is None:
            # Nearness in meaning shows only the subject, so it counts equally for and against.
            return (self._reading.closeness([self.item.text, *self.item.cues]) - _EVEN_COSINE) / _COSINE_STEP
        found = self._reading.sign(symptom_sign(self._symptom, sign)).copy()
        # Code reads a picked option, so the finder need only have seen what the question was about.
        picked = [place for place, option in self._options.items() if option is not None]
        found[picked] = self._reading.sign(symptom_sign(self._symptom, "mentioned"))[picked]
        return found

    def _ranked(self, log_odds: Vectors, count: int) -> list[int]:
        """The places with the highest odds. Of equals, the earlier comes first."""
        order = np.argsort(-log_odds[self._places], kind="stable")
        return [self._places[index] for index in order[:count]]

    def _best(self, log_odds: Vectors, count: int) -> list[int]:
        ranked = self._ranked(log_odds, count)
        gate = self._thresholds.symptom_gate.threshold_for(len(self._places))
        return [place for place in ranked if log_odds[place] >= max(gate, log_odds[ranked[0]] - _LARGEST_GAP_TO_BEST)]

    def _nearest(self) -> list[int]:
        count = min(_FEWEST_NEAREST + len(self._places) // _PASSAGES_FOR_ONE_MORE, _MOST_NEAREST)
        ranked = self._ranked(self._affirmed, count)
        related_from = (_RELATED_FROM - _EVEN_COSINE) / _COSINE_STEP
        # The very nearest is always read, because an indirect answer may share no word with the item.
        return ranked[:1] + [place for place in ranked[1:] if self._affirmed[place] >= related_from]

    def _on_frequency(self) -> NDArray[np.bool_]:
        return self._reading.sign(FREQUENCY_SIGN) >= self._thresholds.frequency_from
