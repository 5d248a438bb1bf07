"""The words that belong in a note, each under its heading. The writer and the judge both start from these."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sounding.assessment.builtin.corrections import Correction, corrections
from sounding.assessment.note_parts import CLINICIANS_HEADINGS, HEADINGS
from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.notes.topics import HEADING_OF, LABEL_OF
from sounding.assessment.notes.totals import spoken_totals
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.numbers import numbers_in
from sounding.assessment.wording.phrases import BLOOD_RELATIVE, FIRST_PERSON, OVERDOSE, count_words, phrases
from sounding.assessment.wording.questions import understand
from sounding.model import Heading, Reader, Voice
from sounding.reading.highlights import Highlight, marked
from sounding.reading.odds import capped, chance_of, log_odds_of
from sounding.reading.reading import read
from sounding.topics import Topic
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
# Conclusions and plans come in a visit's closing words. Before those, most lookalikes are teaching or reflection.
_CLOSING_WORDS = 600
_MID_VISIT_FROM = 0.65
# The finder's log odds at which a fact keeps half of its weight, and how many more it takes to gain much.
_CLINICIANS_HALF_AT, _TOLD_HALF_AT = -1.5, -3.0
_CLINICIANS_SPREAD, _TOLD_SPREAD = 0.7, 1.5
# The finder misses much of what a patient tells, so its doubt can only weaken that.
_LEAST_AGREEMENT = 0.7
# What the finder's log odds count for in choosing a heading, against the highlighter's.
_FINDERS_SAY = 0.25
# These headings can bear a slight fact. Under any other, it would be taken for a finding.
STORIES: tuple[Heading, ...] = ("present_illness", "social_history")
_CHECKS_IDENTITY = phrases(r"date of birth|birth ?date|(?:full|your) name|your address")
_RATES_RISK = phrases(
    r"(?:your|suicide) risk (?!of (?!suicide|self|harm))(?:\w+ ){0,3}"
    r"(?:is|as) (?:\w+ )?(?:low|moderate|medium|high|imminent)"
)
_KIN = phrases(BLOOD_RELATIVE, r"relatives?|relations?|folks|old man|(?:either|both|\w+'s) sides?|runs? in")

_Odds = Mapping[Heading, float]


@dataclass(frozen=True)
class Fact:
    """`weight`, from 0 to 1, is how much the note needs it. Its `topic` is named in the note if that `is_sure`."""

    quote: Quote
    voice: Voice
    heading: Heading
    weight: float
    topic: Topic | None = None
    is_sure: bool = False

    @property
    def label(self) -> str:
        return LABEL_OF[self.topic] if self.topic else ""


@lru_cache(maxsize=4)
def find_facts(transcript: Transcript, reader: Reader) -> tuple[Fact, ...]:
    """Every stretch of speech that tells something, in order."""
    reading = read(transcript, reader)
    highlights = [each for each in marked(transcript, reader).highlights if not _is_identity(transcript, each.quote)]
    complaints = _complaints([each for each in highlights if each.voice != "clinician" or _relays(transcript, each)])
    facts = []
    for highlight in highlights:
        odds = {heading: reading.odds_of(heading, highlight.quote) for heading in HEADINGS}
        fact = _as_fact(highlight, odds, _is_about_kin(transcript, highlight.quote))
        if fact.heading == "medicines" and _is_of_an_overdose(transcript, fact.quote):
            fact = replace(fact, heading="risk", topic="attempts")
        if highlight in complaints:
            facts.append(
                replace(fact, heading="presenting_complaint", topic="complaint", weight=max(fact.weight, CLEAR_FROM))
            )
        elif fact.voice != "clinician" or _is_stated(transcript, fact, highlight):
            facts.append(replace(fact, weight=fact.weight * _seconded(fact, odds)))
    facts = sorted([*_without_totals(transcript, facts), *_ratings(transcript)], key=lambda fact: fact.quote.position)
    return tuple(_as_corrected(facts, list(corrections(transcript))))


def _without_totals(transcript: Transcript, facts: Sequence[Fact]) -> list[Fact]:
    """A questionnaire's total sounds like a test result, but the note gives it with the scores."""
    totals = [quote for spoken in spoken_totals(transcript) for quote in spoken.quotes]
    return [fact for fact in facts if fact.topic != "results" or not fact.quote.overlaps_any(totals)]


def _ratings(transcript: Transcript) -> Iterator[Fact]:
    """The clinician's own level of risk must never be left out, so its plain wording is enough."""
    for number, turn in enumerate(transcript.turns):
        if turn.role == "interviewer" and _RATES_RISK.search(turn.text):
            rating = [part for part in clauses(transcript, number) if _RATES_RISK.search(part.text)]
            yield from (Fact(part, "clinician", "risk", 1, "rating") for part in rating if not part.text.endswith("?"))


def _is_identity(transcript: Transcript, quote: Quote) -> bool:
    """A date of birth looks like a date in the history, and the record has it already."""
    question = understand(transcript.question_before(quote.turn))
    return bool(_CHECKS_IDENTITY.search(question.words)) and not FIRST_PERSON.search(quote.text)


def _complaints(highlights: Sequence[Highlight]) -> list[Highlight]:
    """Every visit has a reason, so the best one is taken even if it fits another heading better."""

    def chance(highlight: Highlight) -> float:
        return highlight.needed * dict(highlight.topics)["complaint"]

    early = [each for each in highlights if each.quote.turn < _OPENING_TURNS and chance(each) >= _COMPLAINT_FROM]
    ranked = sorted(early, key=chance, reverse=True)
    return [*ranked[:1], *(each for each in ranked[1:_MOST_COMPLAINTS] if chance(each) >= _FURTHER_COMPLAINT_FROM)]


def _seconded(fact: Fact, odds: _Odds) -> float:
    """How far the finder agrees, from 0 to 1. Alone, the highlighter takes garbled talk for a finding or a plan."""
    if fact.heading == "plan" and names_a_drug(fact.quote.text):
        return 1
    if fact.heading in CLINICIANS_HEADINGS:
        return chance_of((max(odds[each] for each in CLINICIANS_HEADINGS) - _CLINICIANS_HALF_AT) / _CLINICIANS_SPREAD)
    # The finder may be right that the words matter, and wrong about where they go.
    agreement = chance_of((max(odds.values()) - _TOLD_HALF_AT) / _TOLD_SPREAD)
    return max(agreement, _LEAST_AGREEMENT)


def _is_about_kin(transcript: Transcript, quote: Quote) -> bool:
    """A friend's illness sounds like family history, but is none. A relative may speak of their own."""
    turn = transcript.turns[quote.turn]
    talk = f"{transcript.question_before(quote.turn)} {turn.text[: quote.end]}"
    return turn.role == "other" or bool(_KIN.search(talk))


def _is_of_an_overdose(transcript: Transcript, quote: Quote) -> bool:
    """Whether the words tell of one, or go on from it without naming another drug."""
    sentences = [each for each in transcript.sentences(quote.turn) if each.start < quote.end]
    before = sentences[-2].text if len(sentences) > 1 else ""
    return bool(OVERDOSE.search(quote.text) or (OVERDOSE.search(before) and not names_a_drug(sentences[-1].text)))


def _as_fact(highlight: Highlight, odds: _Odds, is_about_kin: bool) -> Fact:
    """The highlighter and the finder both have a say in the heading."""
    by_heading: dict[Heading, float] = defaultdict(float)
    for topic, chance in highlight.topics:
        by_heading[HEADING_OF[topic]] += chance
    # A trouble that is not the reason for the visit is part of the illness.
    by_heading["present_illness"] += by_heading.pop("presenting_complaint")
    if not is_about_kin:
        by_heading["social_history"] += by_heading.pop("family_history")
    heading = max(by_heading, key=lambda each: log_odds_of(by_heading[each]) + _FINDERS_SAY * capped(odds[each]))
    topic, chance = next(pair for pair in highlight.topics if HEADING_OF[pair[0]] == heading)
    weight = (1 - _KEY_SHARE) * highlight.needed + _KEY_SHARE * highlight.key
    return Fact(highlight.quote, highlight.voice, heading, weight, topic, chance >= _LABELLED_FROM)


def _is_stated(transcript: Transcript, fact: Fact, highlight: Highlight) -> bool:
    """Whether the clinician's words are a finding or a step. Sounding's own interview examines and plans nothing."""
    if transcript.format == "interview":
        return False
    if fact.heading in CLINICIANS_HEADINGS:
        is_plain = highlight.needed * highlight.key >= _MID_VISIT_FROM or names_a_drug(fact.quote.text)
        return is_plain or _words_after(transcript, fact.quote.turn) <= _CLOSING_WORDS
    return highlight.needed >= _CLINICIANS_HISTORY_FROM and _relays(transcript, highlight)


def _relays(transcript: Transcript, highlight: Highlight) -> bool:
    """Whether the clinician states the patient's history. An "I" is their own, or an echo of the patient's."""
    parts = [part.text for part in clauses(transcript, highlight.quote.turn) if part.overlaps(highlight.quote)]
    is_asked = any(part.endswith("?") for part in parts)
    return not is_asked and not FIRST_PERSON.search(highlight.quote.text)


def _words_after(transcript: Transcript, turn: int) -> int:
    return sum(count_words(later.text) for later in transcript.turns[turn + 1 :])


def _as_corrected(facts: Sequence[Fact], made: Sequence[Correction]) -> Iterator[Fact]:
    """What was taken back gives way to what was said instead. Words about risk always stay."""
    for fact in facts:
        is_instead = any(fact.quote.overlaps_any(each.instead) for each in made)
        is_withdrawn = any(fact.quote.overlaps(each.withdrawn) for each in made)
        if is_instead and numbers_in(fact.quote.text):
            yield replace(fact, weight=max(fact.weight, CLEAR_FROM))
        elif not is_withdrawn or fact.heading == "risk":
            yield fact
