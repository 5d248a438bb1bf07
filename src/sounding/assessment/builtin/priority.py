"""Which facts a note should take first, when it has no room for them all."""

from collections.abc import Iterable, Sequence

from sounding.assessment.builtin.facts import CLEAR_FROM, STORIES, Fact
from sounding.assessment.builtin.sentences import Draft, drafts
from sounding.assessment.builtin.symptoms import FREQUENCY, Symptom
from sounding.assessment.result import Statement
from sounding.assessment.wording.grammar import content_words, is_garbled
from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import count_words, phrases, word_set
from sounding.assessment.wording.questions import split_reply
from sounding.assessment.wording.speech import tidy
from sounding.model import Heading
from sounding.transcript import Transcript

# Below these weights a fact is left out, however much room there is.
_A_STORY_FROM = 0.04
A_FINDING_FROM = 0.25
# Speech that must be quoted at such length is a ramble.
_LONGEST_QUOTATION_WORDS = 40
# Added to a fact's weight to give its priority. From `WANTED_FROM` on, the note may grow for it.
WANTED_FROM = 0.76
_FIRST_OF_TURN = 0.45
_FIRST_OF_HEADING = 0.3
_A_QUANTITY = 0.15
_A_WORD = -0.015
_ALREADY_SUMMED_UP = -0.3
# The clinician asks for each of these histories, and a plain "none" is worth having.
_BY_HEADING: dict[Heading, float] = dict.fromkeys(
    ("psychiatric_history", "medical_history", "substance_use", "family_history"), 0.1
)
# The list of medicines already gives the gist of a medicine, and the scores that of these symptoms.
_IN_A_LIST = -0.25
_SYMPTOMS = word_set("mood interest sleep energy appetite concentration guilt anxiety anger")
# No scale speaks for these.
_A_CONDITION = 0.2
_CONDITIONS = word_set("panic mania psychosis trauma obsessions eating")
# Speech that must be quoted is mostly speech that rambles.
_A_QUOTED_WORD = -0.005
_DETAILED_FROM_WORDS = 4
_FEWEST_WORDS = 2
_QUANTITY = phrases(
    rf"(?!one\b){NUMBER}|every ?\w*|daily|nightly|twice|most (?:days|nights|mornings)|since|ago|weeks?|months?|years?"
)
_MEASURE = phrases(rf"{NUMBER} (?:hours|pounds|lbs|kilos?|kilograms|kg|stone)|nightmares?")
_SOME_DAYS = phrases(rf"on (?:a few|{NUMBER} or {NUMBER}) (?:days|nights)")


def priorities(transcript: Transcript, facts: Sequence[Fact], written: Sequence[Statement]) -> dict[Fact, float]:
    """Highest first. Breadth comes before depth: the best fact of each turn and heading goes before a second best."""
    summed_up = [quote for statement in written for quote in statement.quotes]
    priority: dict[Fact, float] = {}
    seen: set[object] = set()
    for fact in sorted(facts, key=lambda fact: -fact.weight):
        if fact.weight < (_A_STORY_FROM if fact.heading in STORIES else A_FINDING_FROM):
            continue
        alone = drafts(transcript, fact.heading, [fact.quote])[0]
        if not _is_readable(fact, alone):
            continue
        is_summed_up = fact.heading == "present_illness" and fact.quote.overlaps_any(summed_up) and not _measures(fact)
        priority[fact] = _worth(fact, alone) + _ALREADY_SUMMED_UP * is_summed_up
        priority[fact] += _FIRST_OF_HEADING * (fact.heading not in seen)
        priority[fact] += _FIRST_OF_TURN * ((fact.quote.turn, fact.heading) not in seen and not is_summed_up)
        seen |= {fact.heading, (fact.quote.turn, fact.heading)}
    return dict(sorted(priority.items(), key=lambda pair: -pair[1]))


def _is_readable(fact: Fact, worded: Draft) -> bool:
    """A scrap or a ramble is put up with only for a clear fact, and a ramble never as the clinician's finding."""
    telling_words = len(content_words(worded.statement.text))
    if fact.heading in ("mental_status", "assessment") and worded.quoted_words > _LONGEST_QUOTATION_WORDS:
        return False
    if fact.topic == "results" and _QUANTITY.search(fact.quote.text):
        return True
    if fact.weight >= CLEAR_FROM:
        return telling_words > 0
    return telling_words >= _FEWEST_WORDS and worded.quoted_words <= _LONGEST_QUOTATION_WORDS


def _worth(fact: Fact, worded: Draft) -> float:
    """What a fact gives the note, less the room that it takes."""
    gain = fact.weight + _BY_HEADING.get(fact.heading, 0) + _A_CONDITION * (fact.topic in _CONDITIONS)
    gain += _IN_A_LIST * (fact.topic == "medicine" or (fact.topic in _SYMPTOMS and not _measures(fact)))
    gain += _A_QUANTITY * bool(_QUANTITY.search(fact.quote.text))
    return gain + _A_WORD * count_words(worded.statement.text) + _A_QUOTED_WORD * worded.quoted_words


def best_of_each_heading(ranked: Iterable[Fact]) -> list[Fact]:
    """An empty heading reads "Not found in the transcript", which must not be said for want of room."""
    best: dict[Heading, Fact] = {}
    for fact in ranked:
        if fact.weight >= A_FINDING_FROM:
            best.setdefault(fact.heading, fact)
    return list(best.values())


def only_repeats(fact: Fact, symptoms: Sequence[Symptom]) -> bool:
    """Whether a clause says no more than the sentence on its symptom."""
    if fact.heading != "present_illness":
        return False
    for symptom in symptoms:
        is_same_answer = any(quote.turn == fact.quote.turn for quote in symptom.quotes)
        if is_same_answer and split_reply(fact.quote.text)[0] and not _QUANTITY.search(fact.quote.text):
            return True
        is_cited = fact.quote.overlaps_any(symptom.quotes)
        if is_cited and not symptom.scored.is_present and not _QUANTITY.search(fact.quote.text):
            return True
        if (is_cited or symptom.spoken_as.search(fact.quote.text)) and not _adds_detail(fact):
            return True
    return False


def _adds_detail(fact: Fact) -> bool:
    """Whether a sentence tells more than that a symptom is there, and how often."""
    rest = _SOME_DAYS.sub("", FREQUENCY.sub("", tidy(fact.quote.text)))
    if _QUANTITY.search(rest):
        return True
    return len(content_words(rest)) >= _DETAILED_FROM_WORDS and not is_garbled(rest)


def _measures(fact: Fact) -> bool:
    """Whether a symptom is told with what a score cannot hold, such as hours of sleep or a change in weight."""
    return bool(_MEASURE.search(fact.quote.text))
