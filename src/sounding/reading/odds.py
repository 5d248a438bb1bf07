"""Log odds, in which the finder's and the verifier's evidence is added up."""

from collections.abc import Iterable
from math import exp, log

# Evidence is capped, so that one model's certainty cannot drown out the other's doubt.
WEAKEST, STRONGEST = -7.0, 6.0
# A second passage below this adds nothing, and is no worse than having none.
_NO_REPEAT = -4.0


def capped(log_odds: float) -> float:
    return min(max(float(log_odds), WEAKEST), STRONGEST)


def log_odds_of(probability: float) -> float:
    tiny = 1e-9
    return capped(log((probability + tiny) / (1 - min(probability, 1) + tiny)))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-capped(log_odds)))


def second_strongest(supports: Iterable[float]) -> float:
    """How well a second passage bears out the strongest one."""
    return sorted([*supports, _NO_REPEAT, _NO_REPEAT], reverse=True)[1]
