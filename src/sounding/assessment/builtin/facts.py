"""The sentences that belong in a note, each under its heading. The writer and the judge both start from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from sounding.assessment.builtin.cues import BLOOD_RELATIVE, QUANTITY, REASON_ASKED, has_cue, leans_on_the_last
from sounding.assessment.note_parts import CLINICIANS_HEADINGS, HEADINGS, VOICES
from sounding.assessment.notes.drugs import find_drugs
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.person import asks_something, can_be_retold, content_words
from sounding.assessment.wording.phrases import FIRST_PERSON
from sounding.assessment.wording.questions import is_question, split_reply, understand
from sounding.assessment.wording.speech import breaks_off, standard, tidy
from sounding.model import Heading, Reader, SpokenLine, Voice
from sounding.reading.signs import heading_sign
from sounding.transcript import Quote, Transcript

# From this weight on, a note that leaves the sentence out is incomplete.
CLEAR_FROM = 5.0

_TOLD_HEADINGS = tuple(heading for heading in HEADINGS if heading not in CLINICIANS_HEADINGS)
# A clinician also reads out test results and agrees a safety plan. The rest of the history is the patient's to tell.
_STATED_HEADINGS: tuple[Heading, ...] = (*CLINICIANS_HEADINGS, "medical_history", "risk")
_NEIGHBOURS = 2
# The answer to "What brings you in?" is the presenting complaint, and its first clause has this weight.
_REASON_FOR_VISIT = 4.0
_REASON_CLAUSES = 5
_OPENING_TURNS = 12
_NEVER_THE_REASON: tuple[Heading, ...] = ("social_history", "medicines", "family_history", "risk")
# The finder's log odds count up to here. Beyond it they show how plain the question was, not how much was said.
_SUREST = 3.0

# What each sign adds to the finder's log odds.
_OWN_CUE = 3.0
_CUE_FOR_HEADING = 5.0
_QUESTIONS_CUE = 1.5
_DRUG = 3.0
_QUANTITY = 1.0
_ABOUT_SELF = 0.7
_A_CONTENT_WORD = 0.3
_MOST_CONTENT_WORDS = 6
_HARD_TO_WORD = -1.0

_Odds = Mapping[Heading, float]


@dataclass(frozen=True)
class Fact:
    """A sentence or clause and its heading. `weight`, on a scale of log odds, is how much the note needs it."""

    quote: Quote
    voice: Voice
    heading: Heading
    weight: float


@lru_cache(maxsize=4)
def find_facts(transcript: Transcript, reader: Reader) -> tuple[Fact, ...]:
    """Every sentence that tells something, in order."""
    quotes = [
        quote
        for number, turn in enumerate(transcript.turns)
        for quote in clauses(transcript, number)
        if quote.end > turn.question_start
    ]
    signs = reader.signs([SpokenLine(VOICES[transcript.turns[quote.turn].role], quote.text) for quote in quotes])
    odds = {
        quote: {heading: float(signs[heading_sign(heading)][row]) for heading in HEADINGS}
        for row, quote in enumerate(quotes)
    }
    facts: list[Fact] = []
    for _, of_turn in groupby(quotes, key=lambda quote: quote.turn):
        parts = list(of_turn)
        for place, quote in enumerate(parts):
            near = [odds[part] for part in parts[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]]
            if not (fact := _fact(transcript, quote, place, _shared(odds[quote], near))):
                continue
            follows_a_fact = place > 0 and bool(facts) and facts[-1].quote == parts[place - 1]
            facts.append(_kept_with(facts[-1], fact) if follows_a_fact else fact)
    return tuple(facts)


def _kept_with(last: Fact, fact: Fact) -> Fact:
    """A dose under one heading and its drug under another would read as the dose of something else."""
    said = tidy(fact.quote.text)
    has_own_subject = fact.heading != "medicines" and has_cue(fact.heading, said)
    if fact.voice == "clinician" or has_own_subject or not leans_on_the_last(said):
        return fact
    return replace(fact, heading=last.heading)


def _shared(own: _Odds, near: Sequence[_Odds]) -> _Odds:
    """A sentence takes half of its odds from the strongest one near it, which is often on the same subject."""
    return {heading: (own[heading] + max(odds[heading] for odds in near)) / 2 for heading in HEADINGS}


def _fact(transcript: Transcript, quote: Quote, place: int, odds: _Odds) -> Fact | None:
    voice = VOICES[transcript.turns[quote.turn].role]
    if voice == "clinician":
        # Sounding's own interview examines nobody and plans nothing.
        return None if transcript.format == "interview" or is_question(quote.text) else _stated(quote, odds)
    speech = transcript.question_before(quote.turn)
    question = standard(understand(speech).words)
    said = tidy(quote.text)
    reply, rest = split_reply(quote.text)
    is_bare = reply is not None and not content_words(rest)
    if is_bare and (place or not is_question(question)):
        return None
    if not is_bare and (asks_something(said) or not (content_words(said) or QUANTITY.search(said))):
        return None

    names_drug = any(find_drugs(quote.text))
    asked = {heading for heading in _TOLD_HEADINGS if has_cue(heading, question)}
    cued = asked if is_bare else _cued_headings(said, asked, names_drug)
    # A yes, a no or one word is worth noting only if something says what it is about.
    if not cued and (is_bare or (len(content_words(said)) < 2 and not QUANTITY.search(said) and not asked)):
        return None

    chances = {
        each: odds[each] + _CUE_FOR_HEADING * (each in cued) + _QUESTIONS_CUE * (each in asked)
        for each in _TOLD_HEADINGS
    }
    if names_drug and cued:
        chances = {each: chances[each] for each in _TOLD_HEADINGS if each in cued}
    heading = max(chances, key=chances.__getitem__)
    # The finder may be right that the sentence matters, and wrong about where it goes.
    noteworthy = max(odds[heading], max(odds[each] for each in _TOLD_HEADINGS) - _OWN_CUE)
    weight = min(noteworthy, _SUREST) + _OWN_CUE * (heading in cued) + _DRUG * names_drug
    gives_reason = quote.turn < _OPENING_TURNS and REASON_ASKED.search(standard(speech))
    if gives_reason and place < _REASON_CLAUSES and not (heading in cued and heading in _NEVER_THE_REASON):
        heading, weight = "presenting_complaint", max(weight, _REASON_FOR_VISIT - place / 2 + bool(cued))
    return Fact(quote, voice, heading, weight if is_bare else weight + _substance(said))


def _cued_headings(said: str, asked: set[Heading], names_drug: bool) -> set[Heading]:
    cued = {heading for heading in _TOLD_HEADINGS if has_cue(heading, said)}
    if "family_history" in cued or ("family_history" in asked and BLOOD_RELATIVE.search(said)):
        is_also_social = "social_history" in cued and "family_history" not in asked
        return {"family_history", "social_history"} if is_also_social else {"family_history"}
    if not names_drug:
        return cued
    # The list of medicines has the drug anyway, so an overdose or an illness that it treated decides the heading.
    if "risk" in cued:
        return {"risk"}
    if history := cued & {"psychiatric_history", "medical_history", "substance_use"}:
        return history
    headings = asked & {"medical_history", "risk"}
    headings.add("medicines")
    return headings


def _substance(said: str) -> float:
    """How much a sentence tells, whatever its heading."""
    weight = _A_CONTENT_WORD * (min(len(content_words(said)), _MOST_CONTENT_WORDS) - _MOST_CONTENT_WORDS / 2)
    weight += _QUANTITY * bool(QUANTITY.search(said)) + _ABOUT_SELF * bool(FIRST_PERSON.search(said))
    return weight + _HARD_TO_WORD * (breaks_off(said) or not can_be_retold(said))


def _stated(quote: Quote, odds: _Odds) -> Fact | None:
    """A therapist's every remark must not become an assessment, so one that has no cue counts for little."""
    said = tidy(quote.text)
    cued = {heading for heading in _STATED_HEADINGS if has_cue(heading, said)}
    names_drug = any(find_drugs(quote.text))
    heading = max(_STATED_HEADINGS, key=lambda heading: odds[heading] + _OWN_CUE * (heading in cued))
    if names_drug and (cued <= {"plan"} or heading not in cued):
        heading, cued = "plan", {"plan"}
    if not content_words(said) or (heading not in cued and heading not in ("plan", "mental_status")):
        return None
    weight = min(odds[heading], _SUREST) + _OWN_CUE * (heading in cued) + _DRUG * names_drug
    return Fact(quote, "clinician", heading, weight + _QUANTITY * bool(QUANTITY.search(said)))
