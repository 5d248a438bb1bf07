"""The words that belong in a note, each under its heading. The writer and the judge both start from these."""

from collections import Counter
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
from sounding.transcript import Quote, Transcript

# A fact of this weight is one that the judge expects to find in the note.
CLEAR_FROM = 0.6
_LABELLED_FROM = 0.75
# How much of a fact's weight comes from its being key, and not merely useful.
_KEY_SHARE = 0.6
# Most of what a clinician says about the history is a question or a guess, so more is asked of it.
_CLINICIANS_HISTORY_FROM = 0.7


@dataclass(frozen=True)
class Fact:
    """`weight`, from 0 to 1, is how much the note needs it. `label` names its topic, if that is sure and needs naming."""

    quote: Quote
    voice: Voice
    heading: Heading
    weight: float
    label: str = ""


@lru_cache(maxsize=4)
def find_facts(transcript: Transcript, reader: Reader) -> tuple[Fact, ...]:
    """Every stretch of speech that tells something, in order."""
    facts = []
    for highlight in marked(transcript, reader).highlights:
        fact = _as_fact(highlight)
        if fact.voice != "clinician" or _is_stated(transcript, fact, highlight):
            facts.append(fact)
    return tuple(_as_corrected(facts, list(corrections(transcript))))


def _as_fact(highlight: Highlight) -> Fact:
    """The heading is the likeliest as a whole. One that is unsure takes its doubt off the weight."""
    by_heading: Counter[Heading] = Counter()
    for topic, chance in highlight.topics:
        by_heading[HEADING_OF[topic]] += chance  # type: ignore[assignment]
    heading = max(by_heading, key=by_heading.__getitem__)
    topic, chance = next(pair for pair in highlight.topics if HEADING_OF[pair[0]] == heading)
    weight = (1 - _KEY_SHARE) * highlight.needed + _KEY_SHARE * highlight.key
    return Fact(highlight.quote, highlight.voice, heading, weight, LABEL_OF[topic] if chance >= _LABELLED_FROM else "")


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
