"""Turn the conversations into examples for the verifier: each passage with the words that came before it.

Most passages hold nothing, and the verifier never sees those in use. So its negative examples are the ones that the
finder would send it: the labelled lookalikes, and the unlabelled passages that the finder ranks highest.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import numpy as np

from sounding.engines.builtin.heads import SYMPTOMS
from sounding.model import RISK_KINDS, Reader, Vectors
from sounding.reading.reading import PASSAGE_WORDS
from sounding.reading.risks import RISK_CONTEXT_PASSAGES
from sounding.reading.signs import risk_sign, symptom_sign
from sounding.reading.symptoms import SYMPTOM_CONTEXT_PASSAGES
from training.conversations import AFFIRMED, UNSURE, Conversation
from training.rows import ITEMS
from training.targets import Example, risk_example, symptom_example

# Symptoms far outnumber risks, so some are left out to save time.
_SYMPTOM_SHARE = 0.75
# How many unlabelled cases are mined for each labelled one.
_MINED_SYMPTOM_SHARE, _MINED_RISK_SHARE = 0.45, 0.45
# How often an item is also asked of the passage after its own, which says nothing more of it.
_MOVED_ON_SHARE = 0.12
# A conversation returns to a subject many times, and the first few times teach most of what there is.
_MOST_REPEATS = 3


def context_examples(conversations: Sequence[Conversation], finder: Reader, rng: Random) -> list[Example]:
    symptoms: list[Example] = []
    risks: list[Example] = []
    mined_symptoms: list[tuple[float, Example]] = []
    mined_risks: list[tuple[float, Example]] = []
    for conversation in conversations:
        talk = conversation.in_passages(rng.choice([0, PASSAGE_WORDS]))
        signs = finder.signs(talk.lines)
        symptoms += _labelled_symptoms(talk, rng)
        risks += _labelled_risks(talk, rng)
        mined_symptoms += _unlabelled_symptoms(talk, signs)
        mined_risks += _unlabelled_risks(talk, signs)
    symptoms = rng.sample(symptoms, round(_SYMPTOM_SHARE * len(symptoms)))
    return [
        *symptoms,
        *risks,
        *_hardest(mined_symptoms, round(_MINED_SYMPTOM_SHARE * len(symptoms))),
        *_hardest(mined_risks, round(_MINED_RISK_SHARE * len(risks))),
    ]


def _labelled_symptoms(talk: Conversation, rng: Random) -> Iterator[Example]:
    places = _answers(talk)
    for item in SYMPTOMS:
        cases = [(place, talk.labels[place].items.get(item)) for place in places]
        for place, label in _thinned([(place, label) for place, label in cases if label not in (None, UNSURE)], rng):
            yield symptom_example(talk.excerpt(place, SYMPTOM_CONTEXT_PASSAGES), ITEMS[item].text, label)
        for (_, label), (place, next_label) in pairwise(cases):
            moved_on = label in (*AFFIRMED, "0") and next_label is None and talk.lines[place - 1].voice == "clinician"
            if moved_on and rng.random() < _MOVED_ON_SHARE:
                yield symptom_example(talk.excerpt(place, SYMPTOM_CONTEXT_PASSAGES), ITEMS[item].text, "none")


def _labelled_risks(talk: Conversation, rng: Random) -> Iterator[Example]:
    cases = [(place, str(talk.labels[place].risks)) for place in _answers(talk) if talk.labels[place].risks]
    for place, _ in _thinned(cases, rng):
        yield risk_example(talk.excerpt(place, RISK_CONTEXT_PASSAGES), talk.labels[place].risks)


def _unlabelled_symptoms(talk: Conversation, signs: dict[str, Vectors]) -> Iterator[tuple[float, Example]]:
    # Talk of a symptom that the patient has is not labelled line by line, so it is no safe negative.
    absent = [item for item in SYMPTOMS if talk.key.items.get(item) not in (*AFFIRMED, UNSURE)]
    for item in absent:
        log_odds = signs[symptom_sign(item, "mentioned")]
        for place in _answers(talk):
            if item not in talk.labels[place].items:
                yield (
                    log_odds[place],
                    symptom_example(talk.excerpt(place, SYMPTOM_CONTEXT_PASSAGES), ITEMS[item].text, "none"),
                )


def _unlabelled_risks(talk: Conversation, signs: dict[str, Vectors]) -> Iterator[tuple[float, Example]]:
    log_odds = np.max([signs[risk_sign(kind, "present")] for kind in RISK_KINDS], axis=0)
    # Likewise, talk around a true alert may or may not show it.
    unsure = {kind: UNSURE for kind, label in talk.key.risks.items() if label in ("alert", "urgent", UNSURE)}
    for place in _answers(talk):
        if not talk.labels[place].risks:
            yield log_odds[place], risk_example(talk.excerpt(place, RISK_CONTEXT_PASSAGES), unsure)


def _hardest(cases: list[tuple[float, Example]], count: int) -> list[Example]:
    return [example for _, example in sorted(cases, key=lambda case: -case[0])[:count]]


def _thinned(cases: Sequence[tuple[int, str]], rng: Random) -> Iterator[tuple[int, str]]:
    for label in dict.fromkeys(label for _, label in cases):
        alike = [case for case in cases if case[1] == label]
        yield from rng.sample(alike, min(len(alike), _MOST_REPEATS))


def _answers(talk: Conversation) -> list[int]:
    return [place for place, line in enumerate(talk.lines) if line.voice != "clinician" and place >= talk.labelled_from]
