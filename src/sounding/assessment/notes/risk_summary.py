"""The suicide risk summary, along the lines of SAFE-T. It quotes what was said, and rates nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from sounding.assessment.note_parts import RiskAnswer, RiskEntry, RiskTopic
from sounding.assessment.wording.clauses import clauses, clauses_in
from sounding.assessment.wording.frames import Unit, units
from sounding.assessment.wording.phrases import OVERDOSE, RELATIVE, phrases
from sounding.assessment.wording.questions import is_plain_denial, is_question, split_reply
from sounding.assessment.wording.speech import standard
from sounding.reading.highlights import Highlight, Marking
from sounding.risk.findings import SCREENED_ROLES, Risk
from sounding.topics import Topic
from sounding.transcript import Exchange, Quote, Transcript

_SUICIDE = phrases(
    r"suicid\w+|(?:kill|harm|hurt)\w* (?:your|my|her|him)self|(?:end|tak)\w* (?:your|my|his|her) (?:own )?life",
    r"end(?:ing)? it|better off dead|(?:want|wish)\w* (?:\w+ ){1,2}(?:die|dead)|worth living|not wak\w+ up",
)
# "Any plans?" and "What stops you?" are about suicide only this many turns after it was spoken of.
_NEARBY_TURNS = 8
_MOST_QUOTES = 4
_WHOLE_ANSWER_CLAUSES = 3
_WEAPON = r"guns?|firearms?|pistol|rifle|shotgun|handgun|revolver|weapons?"
_NEVER = re.compile(r"(?!)")


@dataclass(frozen=True, eq=False)
class _Cues:
    """How a topic is asked about, or told unasked. The `nearby` cues count only in talk of suicide."""

    asked: re.Pattern[str] = _NEVER
    asked_nearby: re.Pattern[str] = _NEVER
    told: re.Pattern[str] = _NEVER
    told_nearby: re.Pattern[str] = _NEVER


_CUES: dict[RiskTopic, _Cues] = {
    "plan": _Cues(
        asked_nearby=phrases(
            r"(?<!safety )plans?|planned|(?:about|of) how|how you (?:would|might)|method|prepar\w+",
            r"how (?:would|might) you|(?:of|about) (?:a|another|any|some) (?:particular )?ways?",
        ),
        told_nearby=phrases(
            r"(?:a|no|any|my) plans?|planned",
            r"(?:thought|think(?:ing)?) (?:about|of) (?:taking|jumping|hanging|driving|using|shooting|how)",
            r"(?:wrote|written) (?:a |the )?(?:note|letters?)|picked (?:a|the) (?:date|day|place|spot)",
        ),
    ),
    "intent": _Cues(
        asked_nearby=phrases(r"inten[dt]\w*|act(?:ing)? on|go through with|would you (?:\w+ )?do (?:it|that)"),
        told_nearby=phrases(r"inten[dt]\w*|act on|go through with|(?:never|wouldn't|going to) (?:\w+ )?do (?:it|that)"),
    ),
    "attempts": _Cues(
        asked=phrases(r"suicide attempts?|attempted suicide|(?:tried|attempted) to (?:kill|end|take your)|overdosed?"),
        asked_nearby=phrases(
            r"attempts?|attempted|ever acted|tried (?:anything|before)|done anything to (?:hurt|harm|end)",
            # "Ever tried a stimulant?" asks about something else.
            r"ever tried(?! (?:a|an|any|the)\b)",
        ),
        told=phrases(
            OVERDOSE.pattern,
            r"suicide attempt|attempted suicide|tried to (?:kill|hang|drown) (?:my|her|him)self",
            r"tried to (?:end|take) (?:it|my|her|his)",
        ),
        told_nearby=phrases(r"attempts?|never tried|(?:cut|slit|slashed) my wrists?"),
    ),
    "means": _Cues(
        asked=phrases(_WEAPON, "stockpil\\w+"),
        asked_nearby=phrases(r"access|means|(?:pills|tablets|medicines?) (?:at home|in the house)"),
        told=phrases(rf"(?:have|own|keep|keeps|bought|left|my|no) (?:\w+ ){{0,2}}(?:{_WEAPON})", r"stockpil\w+"),
        told_nearby=phrases(_WEAPON, r"rope|(?:saving|saved|counted|hoarding) (?:up |them|the |my |pills|tablets)\w*"),
    ),
    "protective_factors": _Cues(
        asked=phrases(r"reasons? (?:to|for) (?:liv|stay)\w+|keeps you (?:alive|safe)"),
        asked_nearby=phrases(r"(?:stop(?:s|ped)?|keeps?|kept|holds?|held|stopping|keeping) you|live for"),
        told_nearby=phrases(
            r"(?:couldn't|wouldn't|never|can't) do (?:that|it|this) to|faith|religion|(?:keeps?|stops?|stopped) me",
            r"live for|needs? me|because of (?:my|the) (?:kids|children|son|daughter|family)",
        ),
    ),
}
_THOUGHTS = phrases(r"thoughts?|think\w*|wish\w*|want\w*|fe(?:el|lt)\w*|consider\w*")
_ASKED_ABOUT_SUICIDE = _Cues(asked=_SUICIDE)
_SAFETY_PLAN = phrases(
    r"(?:safety|crisis) plan|988|crisis (?:line|team|number)|samaritans|lifeline|locks? (?:up|away)",
    rf"(?:take|hold|remove|keep)s? (?:the|your) (?:{_WEAPON})",
)
_TOLD_AS_DENIAL = phrases(
    r"no (?:plans?|intent\w*|attempts?|guns?|firearms?|weapons?)|not (?:like )?a plan|never tried"
)


_HIGHLIGHTED_AS: dict[RiskTopic, Topic] = {
    "plan": "method",
    "intent": "intent",
    "attempts": "attempts",
    "means": "means",
    "protective_factors": "protective",
}
_HIGHLIGHTED_FROM = 0.6


def summarise_risk(transcript: Transcript, risk: Risk, marking: Marking | None = None) -> tuple[RiskEntry, ...]:
    """An entry for each topic. It is "denied" only if every answer on it was a plain no.

    The `marking` adds answers that the usual wording misses. The live guide has no time for it.
    """
    nearby = _turns_near_suicide(transcript, risk)
    entries = {"ideation": _ideation(transcript, risk), "safety_plan": _safety_plan(transcript)}
    exchanges = transcript.exchanges(SCREENED_ROLES)
    for topic, cues in _CUES.items():
        answers = list(_answers(exchanges, cues, nearby))
        if marking:
            highlights = marking.on(_HIGHLIGHTED_AS[topic], _HIGHLIGHTED_FROM)
            in_place = [each for each in highlights if topic == "attempts" or each.quote.turn in nearby]
            answers += _highlighted(transcript, in_place, answers)
        entries[topic] = _entry(topic, answers)
    return tuple(entries[topic] for topic in get_args(RiskTopic))


def _highlighted(
    transcript: Transcript, highlights: Sequence[Highlight], known: Sequence[tuple[Quote, RiskAnswer]]
) -> list[tuple[Quote, RiskAnswer]]:
    """Whole clauses are quoted. Only the wording can show what a "no" denies, so these are never called denials."""
    answered = {quote.turn for quote, _ in known}
    answers: list[tuple[Quote, RiskAnswer]] = []
    for quote in (each.quote for each in highlights if each.voice != "clinician" and each.quote.turn not in answered):
        parts = [
            part for unit in units(quote.turn, transcript.turns[quote.turn].text) for part in unit if _has(unit, quote)
        ]
        answers.append((transcript.quote(quote.turn, parts[0].start, parts[-1].end), "quoted"))
    return list(dict.fromkeys(answers))


def _has(unit: Unit, quote: Quote) -> bool:
    return quote.overlaps_any(unit)


def narrower_denials(transcript: Transcript, summary: Sequence[RiskEntry], denial: Quote) -> list[RiskTopic]:
    """What a denial is of, if that is less than suicidal thoughts. A patient can have the thoughts and no plan."""
    talk = standard(f"{transcript.question_before(denial.turn)} {denial.text}")
    if any(_THOUGHTS.search(sentence) and _SUICIDE.search(sentence) for sentence in re.split(r"[.?!]", talk)):
        return []
    entries = [entry for entry in summary if entry.topic in ("plan", "intent", "attempts", "means")]
    return [entry.topic for entry in entries if denial.overlaps_any(entry.quotes)]


def _ideation(transcript: Transcript, risk: Risk) -> RiskEntry:
    found = {finding.standing: finding for finding in (*risk.findings, *risk.possible) if finding.kind == "suicide"}
    if "alert" in found:
        # The screen may also cite the "No, never" to the next question, which is no ideation.
        told = [quote for quote in found["alert"].quotes if split_reply(quote.text) != ("no", "")]
        as_said = sorted((told or found["alert"].quotes)[:_MOST_QUOTES], key=lambda quote: quote.position)
        return RiskEntry(topic="ideation", answer="quoted", quotes=tuple(as_said))
    if "evasive" in found:
        return RiskEntry(topic="ideation", answer="avoided", quotes=found["evasive"].quotes[:_MOST_QUOTES])
    if "possible" in found:
        return RiskEntry(topic="ideation", answer="quoted", quotes=found["possible"].quotes[:_MOST_QUOTES])
    if "denied" in found:
        return RiskEntry(topic="ideation", answer="denied", quotes=found["denied"].quotes[:_MOST_QUOTES])
    # The screen drew no conclusion, but a question that was asked must not read as "not asked".
    exchanges = [each for each in transcript.exchanges(SCREENED_ROLES) if not _asks_only_of_attempts(each.question)]
    return _entry("ideation", list(_answers(exchanges, _ASKED_ABOUT_SUICIDE, set())))


def _asks_only_of_attempts(question: str) -> bool:
    return bool(_CUES["attempts"].asked.search(question)) and not _THOUGHTS.search(question)


def _turns_near_suicide(transcript: Transcript, risk: Risk) -> set[int]:
    spoken_of = {number for number, turn in enumerate(transcript.turns) if _SUICIDE.search(turn.text)}
    for finding in (*risk.findings, *risk.possible):
        if finding.kind == "suicide" and finding.standing != "other_person":
            spoken_of.update(quote.turn for quote in finding.quotes)
    return {turn + later for turn in spoken_of for later in range(_NEARBY_TURNS + 1)}


def _answers(exchanges: Sequence[Exchange], cues: _Cues, nearby: set[int]) -> Iterator[tuple[Quote, RiskAnswer]]:
    for exchange in exchanges:
        yield from _answers_in(exchange, cues, exchange.turn in nearby)


@lru_cache(maxsize=8192)
def _answers_in(exchange: Exchange, cues: _Cues, is_near: bool) -> list[tuple[Quote, RiskAnswer]]:
    """Remembered, because the live guide asks for the summary after every turn."""
    parts = clauses_in(exchange.turn, exchange.answer)
    question = standard(exchange.question)
    is_asked = cues.asked.search(question) or (is_near and cues.asked_nearby.search(question))
    is_put_as_question = "?" in question or is_question(question)
    if is_asked and is_put_as_question and not _is_about_family(question):
        start, end = parts[0].start, parts[:_WHOLE_ANSWER_CLAUSES][-1].end
        answer = Quote(turn=exchange.turn, start=start, end=end, text=exchange.answer[start:end])
        # "No" to "Did she take the gun away?" does not deny access to it.
        is_denial = is_plain_denial(exchange.answer) and not re.search(r"\b(?:locked|away|take the|rid)\b", question)
        return [(answer, "denied" if is_denial else "quoted")]
    told: list[tuple[Quote, RiskAnswer]] = []
    for part in parts:
        said = standard(part.text)
        cue = cues.told.search(said) or (cues.told_nearby.search(said) if is_near else None)
        if not cue or (cues is _CUES["attempts"] and _is_about_family(f"{question} {said[: cue.start()]}")):
            continue
        denials = _TOLD_AS_DENIAL.finditer(said)
        is_denied = any(denial.start() < cue.end() and cue.start() < denial.end() for denial in denials)
        told.append((part, "denied" if is_denied else "quoted"))
    return told


def _is_about_family(words: str) -> bool:
    return bool(RELATIVE.search(words)) and not re.search(r"\b(?:I|you|yourself)\b", words)


def _entry(topic: RiskTopic, answers: list[tuple[Quote, RiskAnswer]]) -> RiskEntry:
    if not answers:
        return RiskEntry(topic=topic, answer="not_asked")
    told = [quote for quote, answer in answers if answer == "quoted"]
    denied = [quote for quote, answer in answers if answer == "denied"]
    return RiskEntry(topic=topic, answer="quoted" if told else "denied", quotes=(*told, *denied)[:_MOST_QUOTES])


def _safety_plan(transcript: Transcript) -> RiskEntry:
    answers: list[tuple[Quote, RiskAnswer]] = []
    for number, turn in enumerate(transcript.turns):
        # The crisis numbers that Sounding's own interview gives out are no safety plan.
        if transcript.format == "interview" or not _SAFETY_PLAN.search(turn.text):
            continue
        for part in clauses(transcript, number):
            if _SAFETY_PLAN.search(part.text) and not part.text.endswith("?"):
                answers.append((part, "quoted"))
    return _entry("safety_plan", answers)
