"""The sentences that belong in a note, each under its heading. The writer and the judge both start from these."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from sounding.assessment.builtin.claims import Checker
from sounding.assessment.builtin.corrections import Correction, corrections
from sounding.assessment.builtin.cues import (
    BLOOD_RELATIVE,
    LIFE_EVENT,
    QUANTITY,
    REFERRAL,
    asks_about,
    has_cue,
    leans_on_the_last,
)
from sounding.assessment.builtin.opening import is_housekeeping, reason_turn
from sounding.assessment.builtin.stated import Remark, stated
from sounding.assessment.note_parts import CLINICIANS_HEADINGS, HEADINGS, VOICES
from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.frames import FRAME
from sounding.assessment.wording.grammar import asks_something, content_words, is_garbled
from sounding.assessment.wording.phrases import FIRST_PERSON, RELATIVE, THIRD_PERSON, count_words, phrases
from sounding.assessment.wording.questions import is_plain_denial, is_question, split_reply, understand
from sounding.assessment.wording.speech import standard, tidy
from sounding.model import Heading, Reader, Voice
from sounding.reading.reading import Reading, read
from sounding.transcript import Quote, Transcript

# From this weight on, a note that leaves the sentence out is incomplete.
CLEAR_FROM = 5.0

_TOLD_HEADINGS: tuple[Heading, ...] = tuple(
    heading for heading in HEADINGS if heading not in CLINICIANS_HEADINGS and heading != "presenting_complaint"
)
_NEIGHBOURS = 2
# The words that the verifier may read on doubtful steps of the plan, for each word of the transcript.
_CHECKED_SHARE = 0.12
_REASON_CLAUSES = 6
_COMPLAINT_CLAUSES = 2
_NEVER_THE_REASON: tuple[Heading, ...] = ("medicines", "family_history", "risk")
# The finder's log odds count up to here. Beyond it they show how plain the question was, not how much was said.
_SUREST = 3.0
# A question of so few content words, such as "How long?", stays on the subject of the one before.
_PROMPT_WORDS = 2
# A longer remark that is no question sets no subject.
_LONGEST_PROMPTING_WORDS = 16
# An answer of so few words is all on the subject of its question.
_DIRECT_ANSWER_WORDS = 30

# What each sign adds to the finder's log odds.
_OWN_CUE = 3.0
_CUE_FOR_HEADING = 5.0
_QUESTIONS_CUE = 3.0
_DIRECT_ANSWER = 2.0
_DRUG = 3.0
_QUANTITY = 1.0
_ABOUT_SELF = 0.7
_A_CONTENT_WORD = 0.3
_MOST_CONTENT_WORDS = 6
_HARD_TO_WORD = -1.0
_ABOUT_ANOTHER = -4.0
_BESIDE_THE_DENIAL = -2.5

_ASIDE = phrases(
    r"^(?:hang on|hold on|excuse me|call me)|(?:wrote|written) (?:it|them) (?:down|out)|you asked|couldn't tell you",
    r"I want to say I",
)

_ANOTHER_AS_SUBJECT = re.compile(
    rf"(?:he|she|his|her|there's an? (?:\w+ )?(?:lady|guy|man|woman)|my (?:\w+ )?{RELATIVE.pattern})\b", re.I
)
_OWN_HEALTH: tuple[Heading, ...] = ("present_illness", "psychiatric_history", "medical_history", "substance_use")

_Odds = Mapping[Heading, float]


@dataclass(frozen=True)
class Fact:
    """A sentence or clause and its heading. `weight`, on a scale of log odds, is how much the note needs it."""

    quote: Quote
    voice: Voice
    heading: Heading
    weight: float


@dataclass(frozen=True)
class _Answer:
    """A turn of the patient's or a relative's. `asked` holds the headings that its question was about.

    `touches` holds those, and every heading for which the turn has a cue.
    """

    voice: Voice
    question: str
    asked: frozenset[Heading]
    is_short: bool
    is_denial: bool
    touches: frozenset[Heading]


@lru_cache(maxsize=4)
def find_facts(transcript: Transcript, reader: Reader) -> tuple[Fact, ...]:
    """Every sentence that tells something, in order."""
    odds = _HeadingOdds(read(transcript, reader))
    reason = reason_turn(transcript)
    facts: list[Fact] = []
    remarks: dict[Quote, Remark] = {}
    asked: frozenset[Heading] = frozenset()
    for number, turn in enumerate(transcript.turns):
        parts = [part for part in clauses(transcript, number) if part.end > turn.question_start]
        speech = transcript.question_before(number)
        if turn.role == "interviewer":
            # Sounding's own interview examines nobody and plans nothing.
            remarks |= {} if transcript.format == "interview" else _remarks(odds.shared(parts))
        elif not is_housekeeping(speech):
            asked = _asked_about(speech, asked)
            answer = _Answer(
                voice=VOICES[turn.role],
                question=speech,
                asked=asked,
                is_short=count_words(turn.text) <= _DIRECT_ANSWER_WORDS,
                is_denial=is_plain_denial(turn.text),
                touches=asked.union(*(_cued_headings(tidy(part.text), asked) for part in parts)),
            )
            told = _told_facts(answer, odds.shared(parts))
            told = _with_complaint(told) if number == reason else told
            facts += [*told, *_life_events(transcript, told)]
            # A subject that the answer has left must not be carried from one "Mm-hm" to the next.
            asked = (
                frozenset(fact.heading for fact in told if answer.is_short or has_cue(fact.heading, turn.text)) & asked
            )
    facts += _stated_facts(remarks, Checker(reader, transcript, _CHECKED_SHARE))
    facts.sort(key=lambda fact: fact.quote.turn)
    return tuple(_as_corrected(facts, list(corrections(transcript))))


def _as_corrected(facts: Sequence[Fact], made: Sequence[Correction]) -> Iterator[Fact]:
    """What was taken back gives way to what was said instead. Words about risk always stay."""
    withdrawn = {each.withdrawn for each in made}
    instead = {quote for each in made for quote in each.instead}
    for fact in facts:
        if fact.quote in instead and QUANTITY.search(fact.quote.text):
            yield replace(fact, weight=max(fact.weight, CLEAR_FROM))
        elif fact.quote not in withdrawn or fact.heading == "risk":
            yield fact


class _HeadingOdds:
    """The finder reads sentences. A clause has the odds of the sentence in which its middle lies."""

    def __init__(self, reading: Reading) -> None:
        self._by_heading = {heading: list(reading.odds_of(heading).values()) for heading in HEADINGS}
        self._ends = [(sentence.turn, sentence.end) for sentence in reading.odds_of("plan")]

    def shared(self, parts: Sequence[Quote]) -> dict[Quote, _Odds]:
        """A clause takes half of its odds from the strongest one near it, which is often on the same subject."""
        rows = [bisect_left(self._ends, (part.turn, (part.start + part.end) // 2)) for part in parts]
        shared: dict[Quote, _Odds] = {}
        for place, part in enumerate(parts):
            near = rows[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
            shared[part] = {
                heading: (odds[rows[place]] + max(odds[row] for row in near)) / 2
                for heading, odds in self._by_heading.items()
            }
        return shared


def _asked_about(speech: str, before: frozenset[Heading]) -> frozenset[Heading]:
    question = standard(understand(speech).words)
    if count_words(question) > _LONGEST_PROMPTING_WORDS and not is_question(question):
        return frozenset()
    asked = {heading for heading in _TOLD_HEADINGS if asks_about(heading, question)}
    if "family_history" in asked:
        return frozenset(["family_history"])
    if not asked and names_a_drug(question):
        return frozenset(["medicines"])
    is_prompt = len(content_words(question)) <= _PROMPT_WORDS and not understand(speech).label
    return before if not asked and is_prompt else frozenset(asked)


def _remarks(odds: Mapping[Quote, _Odds]) -> dict[Quote, Remark]:
    placed = {quote: stated(quote.text, odds[quote]) for quote in odds if not is_question(quote.text)}
    return {quote: remark for quote, remark in placed.items() if remark}


def _stated_facts(remarks: Mapping[Quote, Remark], checker: Checker) -> Iterator[Fact]:
    """A doubtful step counts only beside a clear one, in the same turn of the clinician's or the next or last."""
    planning = {quote.turn for quote, remark in remarks.items() if remark.heading == "plan" and not remark.claim}
    doubtful = [remark for quote, remark in remarks.items() if planning & {quote.turn - 2, quote.turn, quote.turn + 2}]
    claims = [remark.claim for remark in sorted(doubtful, key=lambda remark: -remark.weight) if remark.claim]
    upheld = checker.upheld(claims)
    for quote, remark in remarks.items():
        if not remark.claim or remark.claim in upheld:
            yield Fact(quote, "clinician", remark.heading, remark.weight)


def _told_facts(answer: _Answer, odds: Mapping[Quote, _Odds]) -> list[Fact]:
    facts: list[Fact] = []
    last: Fact | None = None
    for place, quote in enumerate(odds):
        fact = _told(answer, quote, odds[quote]) if _tells_something(answer, quote, place) else None
        last = _kept_with(last, fact) if last and fact else fact
        facts += [last] if last else []
    return facts


def _kept_with(last: Fact, fact: Fact) -> Fact:
    """A dose under one heading and its drug under another would read as the dose of something else."""
    said = tidy(fact.quote.text)
    has_own_subject = fact.heading != "medicines" and has_cue(fact.heading, said)
    if has_own_subject or not leans_on_the_last(said):
        return fact
    return replace(fact, heading=last.heading)


def _is_bare_reply(words: str) -> bool:
    reply, rest = split_reply(words)
    return reply is not None and not content_words(rest)


def _tells_something(answer: _Answer, quote: Quote, place: int) -> bool:
    said = tidy(quote.text)
    if _is_bare_reply(quote.text):
        # A yes or a no is worth noting only if something says what it is about.
        question = understand(answer.question)
        is_plain = bool(question.topic or question.label) or asks_about("risk", question.words)
        return place == 0 and is_plain and bool(answer.asked) and is_question(question.words)
    # A rising tone on a figure is only doubt.
    if quote.text.endswith("?") and not QUANTITY.search(said) and not FIRST_PERSON.search(said):
        return False
    if asks_something(said) or (_ASIDE.search(said) and not names_a_drug(said) and not QUANTITY.search(said)):
        return False
    if QUANTITY.search(said) or len(content_words(said)) > 1:
        return True
    is_the_answer = bool(answer.asked) and place == 0
    return bool(content_words(said)) and (is_the_answer or bool(_cued_headings(said, answer.asked)))


def _told(answer: _Answer, quote: Quote, odds: _Odds) -> Fact:
    said = tidy(quote.text)
    is_bare = _is_bare_reply(quote.text)
    cued = set(answer.asked) if is_bare else _cued_headings(said, answer.asked)
    if answer.voice == "relative" and "family_history" in answer.asked and names_a_drug(said):
        cued = {"family_history"}
    chances = {
        each: odds[each] + _CUE_FOR_HEADING * (each in cued) + _QUESTIONS_CUE * (each in answer.asked)
        for each in _TOLD_HEADINGS
    }
    heading = max(_possible_headings(answer, said, cued), key=chances.__getitem__)
    # The finder may be right that the sentence matters, and wrong about where it goes.
    elsewhere = max(odds[each] for each in _TOLD_HEADINGS) - _OWN_CUE
    weight = min(max(odds[heading], odds["presenting_complaint"], elsewhere), _SUREST)
    if is_bare:
        return Fact(quote, answer.voice, heading, weight + _OWN_CUE)
    weight += _substance(said) + _OWN_CUE * (heading in cued) + _DRUG * names_a_drug(said)
    # The scores already sum up the plain answers about symptoms.
    if heading in answer.asked and heading != "present_illness":
        weight = _as_an_answer(answer, quote, weight, is_cued=heading in cued)
    if answer.voice == "patient" and heading in _OWN_HEALTH and _is_about_another(said):
        weight += _ABOUT_ANOTHER
    return Fact(quote, answer.voice, heading, weight)


def _as_an_answer(answer: _Answer, quote: Quote, weight: float, is_cued: bool) -> float:
    """The weight of a clause that is on the subject of its question. The clinician asked, so they want it noted."""
    if is_cued or split_reply(quote.text)[0]:
        return max(weight, CLEAR_FROM)
    if answer.is_denial:
        return weight + _BESIDE_THE_DENIAL
    return max(weight, 1) + _DIRECT_ANSWER if answer.is_short else weight


def _is_about_another(said: str) -> bool:
    """Whether a clause tells of somebody else, and not of what they saw in the patient or gave them."""
    is_about_patient = re.search(r"\bI\b", said) or names_a_drug(said)
    return bool(_ANOTHER_AS_SUBJECT.match(said)) and not is_about_patient


def _possible_headings(answer: _Answer, said: str, cued: set[Heading]) -> list[Heading]:
    if cued and names_a_drug(said):
        return [heading for heading in _TOLD_HEADINGS if heading in cued]
    if cued & {"medical_history", "substance_use", "family_history"}:
        return [heading for heading in _TOLD_HEADINGS if heading in cued | (answer.asked - {"medicines"})]
    if answer.is_short and answer.asked and not cued:
        return [heading for heading in _TOLD_HEADINGS if heading in answer.asked]
    # Left to itself, the finder files any talk of a grandson under family history, and any quarrel under risk.
    possible = {"present_illness", "social_history", *cued, *answer.touches}
    if answer.is_denial and cued and "risk" not in cued:
        possible.discard("risk")
    return [heading for heading in _TOLD_HEADINGS if heading in possible]


def _cued_headings(said: str, asked: frozenset[Heading]) -> set[Heading]:
    cued = {heading for heading in _TOLD_HEADINGS if has_cue(heading, said)}
    if "family_history" in cued or ("family_history" in asked and BLOOD_RELATIVE.search(said)):
        is_also_social = "social_history" in cued and "family_history" not in asked
        return {"family_history", "social_history"} if is_also_social else {"family_history"}
    if not names_a_drug(said):
        return cued
    if "risk" in cued:
        return {"risk"}
    is_a_relatives = asked == {"family_history"} and not said.startswith("I")
    if is_a_relatives or asked in ({"medicines"}, {"substance_use"}):
        return set(asked)
    # The list of medicines has the drug anyway, so an illness that it treated decides the heading.
    if history := cued & {"psychiatric_history", "medical_history", "substance_use"}:
        return history
    return {"medicines", *asked & {"medical_history", "psychiatric_history", "risk"}}


def _substance(said: str) -> float:
    """How much a sentence tells, whatever its heading."""
    weight = _A_CONTENT_WORD * (min(len(content_words(said)), _MOST_CONTENT_WORDS) - _MOST_CONTENT_WORDS / 2)
    weight += _QUANTITY * bool(QUANTITY.search(said)) + _ABOUT_SELF * bool(FIRST_PERSON.search(said))
    return weight + _HARD_TO_WORD * is_garbled(said)


def _with_complaint(facts: Sequence[Fact]) -> list[Fact]:
    """Of the answer to "What brings you in?", the clauses that name a trouble or a referral, or else the weightiest."""
    candidates = [fact for fact in facts[:_REASON_CLAUSES] if not _belongs_elsewhere(fact)]
    named = [
        fact for fact in candidates if has_cue("present_illness", fact.quote.text) or REFERRAL.search(fact.quote.text)
    ]
    others = [fact for fact in candidates if fact not in named and not _is_background(fact)]
    ranked = [*named, *sorted(others, key=lambda fact: -fact.weight)] or list(facts[:1])
    complaint = ranked[:_COMPLAINT_CLAUSES]
    return [
        replace(fact, heading="presenting_complaint", weight=max(fact.weight, CLEAR_FROM))
        if fact in complaint
        else fact
        for fact in facts
    ]


def _is_background(fact: Fact) -> bool:
    said = standard(fact.quote.text)
    is_about_others = fact.voice == "patient" and THIRD_PERSON.search(said) and not FIRST_PERSON.search(said)
    return has_cue("social_history", said) or bool(is_about_others)


def _belongs_elsewhere(fact: Fact) -> bool:
    return fact.heading in _NEVER_THE_REASON and has_cue(fact.heading, fact.quote.text)


def _life_events(transcript: Transcript, facts: Sequence[Fact]) -> Iterator[Fact]:
    """ "I've been low since my wife left" is a complaint, and its last three words are also social history."""
    for fact in facts:
        event = LIFE_EVENT.search(fact.quote.text)
        if not event or fact.heading not in ("presenting_complaint", "present_illness"):
            continue
        if not FRAME.search(fact.quote.text, 0, event.start()):
            start, end = (fact.quote.start + offset for offset in event.span("event"))
            yield Fact(transcript.quote(fact.quote.turn, start, end), fact.voice, "social_history", fact.weight)
