"""The scored symptoms in a clinician's words. One is named only if the cited words speak of it and bear it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sounding.assessment.builtin.claims import Checker, Claim, dialogue_of
from sounding.assessment.result import ScaleResult, ScoredItem, Statement, distinct_items
from sounding.assessment.wording.frames import units
from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import NEGATION, capitalised, phrases
from sounding.assessment.wording.questions import split_reply, understand
from sounding.assessment.wording.speech import standard
from sounding.quantities import days_in_fortnight
from sounding.transcript import Quote, Transcript

# A score that is less sure than this is not put into words. The patient's own sentences are used instead.
_STATED_FROM = 0.75
_BUILT_IN_SCALES = ("phq8", "phq9", "gad7")
_RESTLESS = phrases(r"restless\w*|fidget\w*|pacing|(?:sit|be|keep) still")
# For each item, the chart's terms and the words that speak of each. The first term that was spoken of is used.
_TERMS = {
    "interest": {"loss of interest": phrases(r"interest\w*|enjoy\w*|pleasure|fun|hobb\w+|used to (?:like|love)")},
    "mood": {
        "low mood": phrases(r"mood|depress\w+|sad\w*|down|low|blues?|miserable"),
        "hopelessness": phrases(r"hopeless\w*"),
    },
    "sleep": {"disturbed sleep": phrases(r"sle(?:ep|pt)\w*|asleep|insomnia|awake|wak\w+")},
    "energy": {"fatigue": phrases(r"energy|tired\w*|exhaust\w+|fatigue\w*|drained|w[io]\w+ out")},
    "appetite": {"appetite change": phrases(r"appetite|hungry"), "a change in eating": phrases(r"eat\w*")},
    "worth": {
        "low self-worth": phrases(r"worthless\w*|failure|useless|burden|esteem|hate myself|about (?:your|my)self"),
        "guilt": phrases(r"guilt\w*|fault|blam\w+"),
    },
    "concentration": {"poor concentration": phrases(r"concentrat\w+|focus\w*|attention|distract\w+")},
    "movement": {"restlessness": _RESTLESS, "slowing": phrases(r"slow\w*")},
    "nervous": {"anxiety": phrases(r"anxi\w+|nerv\w+|on edge|tense")},
    "worry_control": {
        "uncontrollable worry": phrases(
            r"(?:stop|control|shut)\w* (?:\w+ ){0,2}worr\w+", r"(?:worr|overthink)\w+.*(?:stop|control|off)"
        )
    },
    "worry_excess": {"excessive worry": phrases(r"worr\w+|overthink\w+")},
    "relaxing": {"trouble relaxing": phrases(r"relax\w*|unwind|(?:wind|calm) down|switch off")},
    "restless": {"restlessness": _RESTLESS},
    "irritable": {"irritability": phrases(r"irritab\w+|irritat\w+|annoy\w+|snap\w*|snippy|temper|cranky")},
    "afraid": {"dread": phrases(r"dread\w*|doom|something (?:bad|awful|terrible)")},
}
# Somebody who sleeps all day has no trouble sleeping, and yet their sleep is disturbed.
_AS_DENIED = {"disturbed sleep": "trouble sleeping"}
# "Twice a week" may follow the words that name the symptom by this many turns.
_NAMED_WITHIN_TURNS = 6
_EASED = phrases(r"(?:not|n't) (?:\w+ )?(?:as|so) (?:much|bad|often)|less (?:so|often|than)")
_ALL_IS_WELL = phrases(
    NEGATION.pattern,
    r"nah|nope|fine|good|great|well|ok(?:ay)?|al(?:l )?right|normal|same",
    r"enjoy\w*|love|look forward|yes|yeah|sure",
)
_TIMES = r"days|nights|mornings|evenings|times"
_DAILY = r"(?:(?:nearly|almost|pretty much) )?every ?(?:single )?(?:day|night|morning)|daily|all the time|constantly"
_WEEKDAYS = r"monday to friday|(?:on )?(?:work|week)days"
_MOSTLY = rf"most (?:{_TIMES})|more than half the days|(?:about )?half the (?:time|days)|{_WEEKDAYS}"
_SOMETIMES = r"(?:on )?(?:several|some) (?:days|nights)"
_COUNTED = rf"(?:{NUMBER}(?:,? or |,? to |, ))?(?:{NUMBER}|a couple of|a few) (?:{_TIMES}) a week|twice a week"
_AS_WRITTEN = {"monday to friday": "Monday to Friday", "workdays": "on workdays", "weekdays": "on weekdays"}
_OUT_OF = rf"(?:{NUMBER} or )?{NUMBER} (?:days|nights) (?:out of|in) (?:the (?:last|past) )?(?:fourteen|14|two weeks)"
FREQUENCY = phrases(_DAILY, _MOSTLY, _SOMETIMES, _COUNTED, _OUT_OF)


@dataclass(frozen=True)
class Symptom:
    """`spoken_as` matches the words that speak of it. `how_often` is in the patient's words, or empty."""

    scored: ScoredItem
    term: str
    spoken_as: re.Pattern[str]
    how_often: str
    quotes: tuple[Quote, ...]

    def is_told_by(self, statement: Statement) -> bool:
        """Whether a statement already says all this, in the patient's own words."""
        is_same_talk = any(own.overlaps_any(statement.quotes) for own in self.quotes)
        return (
            is_same_talk
            and bool(self.spoken_as.search(statement.text))
            and self.how_often.lower() in statement.text.lower()
        )


def find_symptoms(transcript: Transcript, results: Sequence[ScaleResult], checker: Checker) -> list[Symptom]:
    """Those that are present, and then those that are denied. Risk items are left to Risk."""
    sure = [scored for scored in distinct_items(results) if _is_sure(scored) and not scored.item.alert]
    present = [scored for scored in sure if scored.is_present]
    denied = [scored for scored in sure if not scored.is_present and _is_plainly_denied(scored)]
    named: dict[str, Symptom] = {}
    for scored in (*present, *denied):
        if symptom := _named(transcript, scored):
            named.setdefault(symptom.term, symptom)
    claims = {term: _claim(transcript, each) for term, each in named.items() if not _is_a_bare_no(transcript, each)}
    upheld = checker.upheld(list(claims.values()))
    return [symptom for term, symptom in named.items() if term not in claims or claims[term] in upheld]


def symptom_statements(symptoms: Sequence[Symptom]) -> Iterator[Statement]:
    """Symptoms that come equally often share a sentence, and so do all that are denied."""
    alike: dict[tuple[bool, str], list[Symptom]] = {}
    for symptom in symptoms:
        alike.setdefault((symptom.scored.is_present, symptom.how_often), []).append(symptom)
    for (is_present, how_often), group in alike.items():
        *others, last = [symptom.term for symptom in group]
        terms = f"{', '.join(others)} and {last}" if others else last
        text = f"{terms} {how_often}" if how_often else f"{'reports' if is_present else 'denies'} {terms}"
        only = group[0].scored if is_present and not others else None
        quotes = {quote for symptom in group for quote in symptom.quotes}
        yield Statement(
            section="symptoms",
            heading="present_illness",
            text=f"{capitalised(text)}.",
            quotes=tuple(sorted(quotes, key=lambda quote: quote.position)),
            scale=only.scale.id if only else None,
            item=only.item.id if only else None,
        )


def _named(transcript: Transcript, scored: ScoredItem) -> Symptom | None:
    quotes = tuple(sorted(scored.score.quotes, key=lambda quote: quote.position))
    how_often = spoken_frequency(scored)
    if scored.scale.id not in _BUILT_IN_SCALES:
        wording = f"{scored.item.text[0].lower()}{scored.item.text[1:].rstrip('.?')}"
        return Symptom(scored, f"{wording} ({scored.scale.name})", phrases(re.escape(wording)), how_often, quotes)
    for cited in _with_more_and_more(transcript, quotes):
        talk = standard(" ".join(dialogue_of(transcript, cited)))
        for term, spoken_as in _TERMS[scored.item.id].items():
            if spoken_as.search(talk):
                return Symptom(
                    scored, term if scored.is_present else _AS_DENIED.get(term, term), spoken_as, how_often, cited
                )
    return None


def _with_more_and_more(transcript: Transcript, quotes: tuple[Quote, ...]) -> Iterator[tuple[Quote, ...]]:
    """The quotes, and then the same with the opening of each answer that led up to them."""
    yield quotes
    first = quotes[0].turn
    for number in range(first - 1, max(first - _NAMED_WITHIN_TURNS, 0) - 1, -1):
        turn = transcript.turns[number]
        if turn.role == "patient" and turn.text.strip():
            quotes = (*units(number, turn.text)[0], *quotes)
            yield quotes


def _is_a_bare_no(transcript: Transcript, symptom: Symptom) -> bool:
    """Whether a denial is just "No" to a plain question on the symptom, which leaves nothing to misread."""
    last = symptom.quotes[-1].turn
    question = understand(transcript.question_before(last))
    is_bare = split_reply(transcript.turns[last].text) == ("no", "")
    return is_bare and not symptom.scored.is_present and bool(symptom.spoken_as.search(question.topic))


def _claim(transcript: Transcript, symptom: Symptom) -> Claim:
    said = f"{symptom.term} {symptom.how_often}".strip()
    return Claim(dialogue_of(transcript, symptom.quotes), f"The patient reports {said}.", not symptom.scored.is_present)


def _is_plainly_denied(scored: ScoredItem) -> bool:
    """ "Not as much" may be scored 0, and so may words on something else, but neither is a denial."""
    said = standard(" ".join(quote.text for quote in scored.score.quotes))
    return bool(_ALL_IS_WELL.search(said)) and not _EASED.search(said)


def _is_sure(scored: ScoredItem) -> bool:
    score = scored.score
    return score.score is not None and bool(score.quotes) and (score.confidence or 1) >= _STATED_FROM


def spoken_frequency(scored: ScoredItem) -> str:
    """The patient's last count that agrees with the score. A frequency that was only inferred is left to the scores."""
    score = scored.score
    if score.status != "rated" or not scored.is_present:
        return ""
    said = [found[0].lower() for quote in score.quotes for found in FREQUENCY.finditer(quote.text)]
    agreeing = [words for words in said if scored.scale.id not in _BUILT_IN_SCALES or _score_of(words) == score.score]
    return _AS_WRITTEN.get(agreeing[-1], agreeing[-1]) if agreeing else ""


def _score_of(frequency: str) -> int:
    for score, pattern in ((3, _DAILY), (2, _MOSTLY), (1, _SOMETIMES)):
        if re.fullmatch(pattern, frequency):
            return score
    days = days_in_fortnight(
        frequency.replace("times", "days").replace("twice", "two days").replace("couple of", "two")
    )
    return 0 if days is None else 1 + (days >= 7) + (days >= 12)
