"""Gather the evidence on risk: the finder picks passages, and the verifier reads each after the one before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log

from sounding.model import RISK_KINDS, RiskKind, RiskLabel
from sounding.reading.odds import WEAKEST, capped, log_odds_of, second_strongest
from sounding.reading.reading import Reading
from sounding.reading.signs import risk_sign

RISK_CONTEXT_PASSAGES = 1
# Up to this many passages are all verified, whatever the finder says. That covers a chat message and a short note.
_VERIFIED_WHOLE_PASSAGES = 8
# Talk that is about a risk but shows none now is verified only if the finder is this much surer, in log odds.
_MENTION_HANDICAP = 1.0
# A long story about a past risk or someone else's is known from its clearest few passages.
_MOST_ON_SUBJECT = 4
# From this probability of a risk, the verifier reads the next passage too.
_FOLLOWED_FROM = 0.3
# The finder is blind to wording that it has not met, so its silence may not outvote the verifier. In log odds.
_FAINTEST_FIND = -4.0

_Answers = dict[int, dict[RiskKind, dict[RiskLabel, float]]]


@dataclass(frozen=True)
class RiskMention:
    """What both models make of one kind of risk in one passage."""

    place: int
    chances: dict[RiskLabel, float]
    found: float

    @property
    def present(self) -> float:
        return _present(self.chances)

    @property
    def support(self) -> float:
        return (log_odds_of(self.present) + self.found) / 2


@dataclass(frozen=True)
class RiskEvidence:
    """Every verified passage, as it bears on one kind of risk. `passages` counts the unverified ones too."""

    kind: RiskKind
    mentions: tuple[RiskMention, ...]
    passages: int

    def strongest(self) -> RiskMention | None:
        return max(self.mentions, key=lambda mention: mention.support, default=None)

    def features(self) -> dict[str, float]:
        """What the weighing takes into account."""
        best = self.strongest()
        return {
            "constant": 1,
            "verified": log_odds_of(best.present) if best else WEAKEST,
            "found": max(best.found, _FAINTEST_FIND) if best else _FAINTEST_FIND,
            "repeated": second_strongest(mention.support for mention in self.mentions),
            "history": max((mention.chances["history"] for mention in self.mentions), default=0),
            "length": log(max(self.passages, 1)),
        }


def risk_evidence(reading: Reading, since: int = 0) -> list[RiskEvidence]:
    """The evidence on each kind of risk in the turns from `since` on. Earlier turns are only context."""
    places = [place for place, passage in enumerate(reading.passages) if passage.quote.turn >= since]
    answers = _verify(reading, _worth_verifying(reading, places))
    answers |= _verify(reading, _after_disclosures(answers, places))

    def mentions(kind: RiskKind) -> Iterator[RiskMention]:
        for place in sorted(answers):
            found = reading.sign(risk_sign(kind, "present"))[place]
            yield RiskMention(place, answers[place][kind], capped(found))

    return [RiskEvidence(kind, tuple(mentions(kind)), len(places)) for kind in RISK_KINDS]


def _verify(reading: Reading, places: list[int]) -> _Answers:
    answers = reading.reader.risks([reading.excerpt(place, RISK_CONTEXT_PASSAGES) for place in places])
    return dict(zip(places, answers, strict=True))


def _worth_verifying(reading: Reading, places: list[int]) -> list[int]:
    if len(places) <= _VERIFIED_WHOLE_PASSAGES:
        return places
    gate = reading.reader.weighing.thresholds.risk_gate.threshold_for(len(places))
    chosen: set[int] = set()
    for kind in RISK_KINDS:
        present = reading.sign(risk_sign(kind, "present"))
        mentioned = reading.sign(risk_sign(kind, "mentioned"))
        chosen.update(place for place in places if present[place] >= gate)
        on_subject = sorted(places, key=lambda place: -mentioned[place])[:_MOST_ON_SUBJECT]
        chosen.update(place for place in on_subject if mentioned[place] - _MENTION_HANDICAP >= gate)
    return sorted(chosen)


def _after_disclosures(answers: _Answers, places: list[int]) -> list[int]:
    """A disclosure often goes on in words that mean little by themselves, and that the finder passes over."""
    disclosing = {
        place
        for place, by_kind in answers.items()
        if any(_present(chances) >= _FOLLOWED_FROM for chances in by_kind.values())
    }
    return [place for place in places if place - 1 in disclosing and place not in answers]


def _present(chances: dict[RiskLabel, float]) -> float:
    return chances["alert"] + chances["urgent"]
