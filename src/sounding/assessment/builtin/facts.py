"""The words that belong in a note, each under its heading. The writer and the judge both start from these."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sounding.assessment.builtin.corrections import Correction, corrections
from sounding.assessment.note_parts import CLINICIANS_HEADINGS
from sounding.assessment.notes.topics import HEADING_OF, LABEL_OF
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.numbers import numbers_in
from sounding.model import Heading, Reader, Voice
from sounding.reading.highlights import Highlight, marked
from sounding.reading.odds import chance_of
from sounding.reading.reading import Reading, read
from sounding.transcript import Quote, Transcript

# A fact of this weight is one that the judge expects to find in the note.
CLEAR_FROM = 0.6
_LABELLED_FROM = 0.7
_COMPLAINT_FROM, _FURTHER_COMPLAINT_FROM = 0.05, 0.5
_MOST_COMPLAINTS = 3
_OPENING_TURNS = 16
# How much of a fact's weight comes from its being key, and not merely useful.
_KEY_SHARE = 0.6
# Most of what a clinician says about the history is a question or a guess, so more is asked of it.
_CLINICIANS_HISTORY_FROM = 0.7
# The finder's log odds at which a fact keeps half of its weight, and how many more it takes to gain much.
_CLINICIANS_HALF_AT, _FINDING_HALF_AT, _STORY_HALF_AT = -1.5, -3.0, -5.0
_CLINICIANS_SPREAD, _SPREAD = 0.7, 1.5
# These headings can bear a slight fact. Under any other, it would be taken for a finding.
STORIES: tuple[Heading, ...] = ("present_illness", "social_history")


@dataclass(frozen=True)
class Fact:
    """`weight`, from 0 to 1, is how much the note needs it. `label` names its topic, and is shown if that `is_sure`."""

    quote: Quote
    voice: Voice
    heading: Heading
    weight: float
    label: str = ""
    is_sure: bool = False


@lru_cache(maxsize=4)
def find_facts(transcript: Transcript, reader: Reader) -> tuple[Fact, ...]:
    """Every stretch of speech that tells something, in order."""
    reading = read(transcript, reader)
    highlights = marked(transcript, reader).highlights
    complaints = _complaints(highlights)
    facts = []
    for highlight in highlights:
        fact = _as_fact(highlight)
        if highlight in complaints:
            facts.append(replace(fact, heading="presenting_complaint", label="", weight=max(fact.weight, CLEAR_FROM)))
        elif fact.voice != "clinician" or _is_stated(transcript, fact, highlight):
            facts.append(replace(fact, weight=fact.weight * _seconded(reading, fact)))
    return tuple(_as_corrected(facts, list(corrections(transcript))))


def _complaints(highlights: Sequence[Highlight]) -> list[Highlight]:
    """Every visit has a reason, so the best one is taken even if it fits another heading better."""

    def chance(highlight: Highlight) -> float:
        return highlight.needed * dict(highlight.topics)["complaint"]

    early = [each for each in highlights if each.quote.turn < _OPENING_TURNS and chance(each) >= _COMPLAINT_FROM]
    ranked = sorted(early, key=chance, reverse=True)
    return [*ranked[:1], *(each for each in ranked[1:_MOST_COMPLAINTS] if chance(each) >= _FURTHER_COMPLAINT_FROM)]


def _seconded(reading: Reading, fact: Fact) -> float:
    """How far the finder agrees, from 0 to 1. Alone, the highlighter takes garbled talk for a finding or a plan."""
    odds = reading.odds_of(fact.heading, fact.quote)
    if fact.heading in CLINICIANS_HEADINGS:
        return chance_of((odds - _CLINICIANS_HALF_AT) / _CLINICIANS_SPREAD)
    return chance_of((odds - (_STORY_HALF_AT if fact.heading in STORIES else _FINDING_HALF_AT)) / _SPREAD)


def _as_fact(highlight: Highlight) -> Fact:
    by_heading: dict[Heading, float] = defaultdict(float)
    for topic, chance in highlight.topics:
        by_heading[HEADING_OF[topic]] += chance
    # A trouble that is not the reason for the visit is part of the illness.
    by_heading["present_illness"] += by_heading.pop("presenting_complaint")
    heading = max(by_heading, key=by_heading.__getitem__)
    topic, chance = next(pair for pair in highlight.topics if HEADING_OF[pair[0]] == heading)
    weight = (1 - _KEY_SHARE) * highlight.needed + _KEY_SHARE * highlight.key
    return Fact(highlight.quote, highlight.voice, heading, weight, LABEL_OF[topic], chance >= _LABELLED_FROM)


def _is_stated(transcript: Transcript, fact: Fact, highlight: Highlight) -> bool:
    """Whether the clinician's words are a finding or a step. Sounding's own interview examines and plans nothing."""
    if transcript.format == "interview":
        return False
    if fact.heading in CLINICIANS_HEADINGS:
        return True
    is_asked = any(
        part.text.endswith("?") and part.overlaps(fact.quote) for part in clauses(transcript, fact.quote.turn)
    )
    return highlight.needed >= _CLINICIANS_HISTORY_FROM and not is_asked


def _as_corrected(facts: Sequence[Fact], made: Sequence[Correction]) -> Iterator[Fact]:
    """What was taken back gives way to what was said instead. Words about risk always stay."""
    for fact in facts:
        is_instead = any(fact.quote.overlaps(quote) for each in made for quote in each.instead)
        is_withdrawn = any(fact.quote.overlaps(each.withdrawn) for each in made)
        if is_instead and numbers_in(fact.quote.text):
            yield replace(fact, weight=max(fact.weight, CLEAR_FROM))
        elif not is_withdrawn or fact.heading == "risk":
            yield fact
