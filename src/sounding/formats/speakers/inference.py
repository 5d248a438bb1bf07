"""Telling the patient from the way people speak, only where the evidence is strong."""

import re
from collections import Counter, defaultdict
from math import log, sqrt
from typing import NamedTuple

from sounding.formats.speech import Utterance
from sounding.transcript import Role

_SELF = frozenset(["i", "my", "me", "myself"])
_LISTENER = frozenset(["you", "your", "yourself"])
_FILLER = re.compile(r"\b(?:you know|thank you|you see|mind you|i mean|i see|i think|i understand|tell me|let me)\b")
# How far apart the two speakers' use of "I" and "you" must lie: as a ratio of odds, and in standard errors.
_LEAST_ODDS_RATIO = 6
_LEAST_STANDARD_ERRORS = 3
# A third speaker with under this share of the words, such as a stray diarisation label, is no candidate.
_MINOR_SHARE = 0.03


class Inference(NamedTuple):
    speaker: str
    why: str


def infer_patient(utterances: list[Utterance], stated: dict[str, Role]) -> Inference | None:
    """The speaker who talks of themselves while the other talks of them.

    Question marks alone mislead, because speech recognition scatters them.
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for utterance in utterances:
        words = re.findall(r"[a-z]+", _FILLER.sub(" ", utterance.text.lower()))
        counts[utterance.speaker].update(
            words=len(words),
            self=sum(word in _SELF for word in words),
            listener=sum(word in _LISTENER for word in words),
        )
    least = _MINOR_SHARE * sum(count["words"] for count in counts.values())
    unplaced = [speaker for speaker in counts if speaker not in stated]
    possible = [speaker for speaker in unplaced if len(unplaced) <= 2 or counts[speaker]["words"] >= least]
    interviewers = [speaker for speaker in counts if stated.get(speaker) == "interviewer"]

    if len(possible) == 1 and interviewers:
        asker = sum((counts[speaker] for speaker in interviewers), Counter[str]())
        odds_ratio, _ = _contrast(counts[possible[0]], asker)
        # A title is no proof: the patient may be a doctor.
        if odds_ratio >= 1:
            return Inference(possible[0], "every other speaker's label gives another role")
    elif len(possible) == 2 and not interviewers:
        for speaker, other in (possible, possible[::-1]):
            odds_ratio, standard_errors = _contrast(counts[speaker], counts[other])
            own_story = counts[speaker]["self"] > 2 * counts[speaker]["listener"]
            asks = counts[other]["listener"] > counts[other]["self"]
            if own_story and asks and odds_ratio >= _LEAST_ODDS_RATIO and standard_errors >= _LEAST_STANDARD_ERRORS:
                return Inference(speaker, f'they mostly say "I", while "{other}" mostly says "you"')
    return None


def _contrast(teller: Counter[str], asker: Counter[str]) -> tuple[float, float]:
    """How much more the teller says "I" and the asker "you": the odds ratio, and its size in standard errors."""
    cells = [count + 0.5 for count in (teller["self"], asker["listener"], teller["listener"], asker["self"])]
    odds_ratio = cells[0] * cells[1] / (cells[2] * cells[3])
    return odds_ratio, log(odds_ratio) / sqrt(sum(1 / cell for cell in cells))
