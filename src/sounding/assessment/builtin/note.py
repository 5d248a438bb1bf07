"""The built-in qualitative agent. It picks the clearest facts that fit a page, and words them by rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf

from sounding.assessment.builtin.claims import Checker
from sounding.assessment.builtin.facts import CLEAR_FROM, STORIES, Fact, find_facts
from sounding.assessment.builtin.sentences import Draft, drafts
from sounding.assessment.builtin.symptoms import FREQUENCY, Symptom, find_symptoms, symptom_statements
from sounding.assessment.note_parts import CLINICIANS_HEADINGS
from sounding.assessment.result import Mistake, Note, Statement, distinct_items, in_order
from sounding.assessment.roles import Case
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.grammar import content_words, is_garbled
from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import count_words, phrases
from sounding.assessment.wording.questions import split_reply
from sounding.assessment.wording.speech import tidy
from sounding.model import Heading, Reader
from sounding.reading.reading import VOICES
from sounding.risk.findings import Finding
from sounding.topics import Topic
from sounding.transcript import Quote, Transcript

# The whole note's length as a share of the transcript's words. For it, a transcript counts as no shorter and no
# longer than the two lengths below.
_USUAL_SHARE = 0.39
_SHORTEST_WORDS = 600
_LONGEST_WORDS = 3600
# About what the titles, scores, medicine list and risk summary add to the statements.
_WORDS_IN_LISTS = 115
# A brisk visit is nearly all facts. Its note may be this long, for the plan and for the facts of high priority.
_FULLEST_SHARE = 0.8
# What the judge misses is added up to this length, if it is brief.
_REVISED_SHARE = 0.45
_BRIEF_WORDS = 20
# Below these weights a fact is left out, however much room there is.
_A_STORY_FROM = 0.04
_A_FINDING_FROM = 0.25
# Speech that must be quoted at such length is a ramble.
_LONGEST_QUOTATION_WORDS = 40
# Added to a fact's weight to give its priority. From `_WANTED_FROM` on, the note may grow for it.
_WANTED_FROM = 0.76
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
_SYMPTOMS: tuple[Topic, ...] = (
    "mood",
    "interest",
    "sleep",
    "energy",
    "appetite",
    "concentration",
    "guilt",
    "anxiety",
    "anger",
)
# No scale speaks for these.
_A_CONDITION = 0.2
_CONDITIONS: tuple[Topic, ...] = ("panic", "mania", "psychosis", "trauma", "obsessions", "eating")
# Speech that must be quoted is mostly speech that rambles.
_A_QUOTED_WORD = -0.005
_DETAILED_FROM_WORDS = 4
_FEWEST_WORDS = 2
_QUANTITY = phrases(
    rf"(?!one\b){NUMBER}|every ?\w*|daily|nightly|twice|most (?:days|nights|mornings)|since|ago|weeks?|months?|years?"
)
_MEASURE = phrases(rf"{NUMBER} (?:hours|pounds|lbs|kilos?|kilograms|kg|stone)|nightmares?")
_SOME_DAYS = phrases(rf"on (?:a few|{NUMBER} or {NUMBER}) (?:days|nights)")
_QUOTES_A_FINDING = 3
# The words that the verifier may read on symptoms and on yes-or-no answers, for each word of the transcript.
_SYMPTOMS_SHARE = 0.43
_REPLIES_SHARE = 0.12

_Group = tuple[Heading, int, str]


class ComposedNote:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def write(self, case: Case) -> Note:
        transcript = case.transcript
        facts = find_facts(transcript, self._reader)
        symptoms = find_symptoms(transcript, case.results, Checker(self._reader, transcript, _SYMPTOMS_SHARE))
        page = _Page(transcript, list(symptom_statements(symptoms)))
        for fact in _required(case, facts, symptoms):
            page.add(fact)
        telling = [fact for fact in facts if not _only_repeats(fact, symptoms)]
        ranked = _priorities(transcript, telling, page.written)
        for fact in _best_of_each_heading(ranked):
            page.add(fact)
        for fact in filter(_is_the_clinicians_own, ranked):
            page.add(fact, _room(transcript, _FULLEST_SHARE))
        for fact, priority in ranked.items():
            page.add(fact, _room(transcript, _FULLEST_SHARE if priority >= _WANTED_FROM else _USUAL_SHARE))
        told = self._checked(transcript, page.drafts())
        untold = [symptom for symptom in symptoms if not any(map(symptom.is_told_by, told))]
        return Note(statements=in_order([*symptom_statements(untold), *told]))

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """Remove what the judge found wrong, and add as much as there is room for of what it found missing."""
        wrong = {mistake.statement for mistake in mistakes if mistake.metric in ("accuracy", "coherence")}
        page = _Page(case.transcript, [each for place, each in enumerate(note.statements) if place not in wrong])
        missing = [quote for mistake in mistakes if mistake.statement is None for quote in mistake.quotes]
        facts = [fact for fact in find_facts(case.transcript, self._reader) if _overlaps(fact.quote, missing)]
        for fact in _priorities(case.transcript, facts, page.written):
            page.add(fact, _room(case.transcript, _REVISED_SHARE), _BRIEF_WORDS)
        statements = in_order([*page.written, *self._checked(case.transcript, page.drafts())])
        return note.model_copy(update={"statements": statements})

    def _checked(self, transcript: Transcript, worded: Sequence[Draft]) -> list[Statement]:
        """A yes or no that the verifier does not uphold is given after its question. Risk is checked first."""
        risk_first = sorted(worded, key=lambda each: each.statement.heading != "risk")
        checker = Checker(self._reader, transcript, _REPLIES_SHARE)
        upheld = checker.upheld([each.claim for each in risk_first if each.claim])
        return [each.plain if each.plain and each.claim not in upheld else each.statement for each in worded]


class _Page:
    """The statements that are already `written`, and the facts that have been chosen since, as worded."""

    def __init__(self, transcript: Transcript, written: Sequence[Statement]) -> None:
        self.written = written
        self._transcript = transcript
        self._chosen: dict[_Group, list[Fact]] = {}
        self._drafts: dict[_Group, list[Draft]] = {}
        self._words = sum(count_words(each.text) for each in written)
        self._told: dict[Quote, _Group] = {}

    def add(self, fact: Fact, room: float = inf, longest: float = inf) -> None:
        """Add a fact, unless it would take the page past `room` words or add over `longest`."""
        if self._words + count_words(fact.quote.text) / 2 > room:
            return
        group = self._group_for(fact)
        chosen = [*self._chosen.get(group, ()), fact]
        longer = drafts(self._transcript, group[0], [each.quote for each in chosen], label=_label_of(chosen))
        words = self._words + _words_in(longer) - _words_in(self._drafts.get(group, ()))
        if words <= min(room, self._words + longest):
            self._chosen[group], self._drafts[group] = chosen, longer
            self._words = words
            self._told |= {quote: group for each in longer for quote in each.statement.quotes}

    def _group_for(self, fact: Fact) -> _Group:
        """A fact that needs words which are already on the page joins them, so that they are not said twice."""
        needed = [
            quote for each in drafts(self._transcript, fact.heading, [fact.quote]) for quote in each.statement.quotes
        ]
        joined = (group for quote, group in self._told.items() if _overlaps(quote, needed))
        return next(joined, (fact.heading, fact.quote.turn, fact.label))

    def drafts(self) -> list[Draft]:
        """The facts as they are worded in their final order. A topic is named where it begins."""
        worded: list[Draft] = []
        last_label = ""
        for (heading, *_), chosen in sorted(self._chosen.items(), key=lambda pair: (pair[0][0], _start_of(pair[1]))):
            last = worded[-1].statement if worded else None
            after = last.quotes[-1] if last and last.heading == heading else None
            label = _label_of(chosen)
            quotes = [fact.quote for fact in chosen]
            worded += drafts(self._transcript, heading, quotes, after, label if label != last_label else "")
            last_label = label
        return worded


def _label_of(chosen: Sequence[Fact]) -> str:
    """Facts that were said in one breath may have two topics, and then neither label fits."""
    is_one_topic = len({fact.label for fact in chosen}) == 1
    return chosen[0].label if is_one_topic and any(fact.is_sure for fact in chosen) else ""


def _start_of(chosen: Sequence[Fact]) -> tuple[int, int]:
    return min((fact.quote.turn, fact.quote.start) for fact in chosen)


def _words_in(worded: Sequence[Draft]) -> int:
    """A draft that awaits its check takes the room of the longer wording that may replace it."""
    return sum(count_words((each.plain or each.statement).text) for each in worded)


def _required(case: Case, facts: Sequence[Fact], symptoms: Sequence[Symptom]) -> Iterator[Fact]:
    """The clearest words of each alert, past risk and symptom that has no statement yet, whatever the room."""
    dodged = [finding for finding in case.risk.possible if finding.standing == "evasive"]
    for finding in (*case.risk.alerts, *dodged):
        yield from _words_of(case.transcript, finding, facts)
    for finding in case.risk.findings:
        for quote in finding.quotes[:_QUOTES_A_FINDING] if finding.standing in ("alert", "history") else ():
            if evidence := [fact for fact in facts if fact.quote.overlaps(quote)]:
                yield max(evidence, key=lambda fact: fact.weight)
    for finding in case.risk.findings:
        if finding.standing == "other_person":
            told = (fact for fact in facts if fact.weight >= _A_FINDING_FROM)
            yield from (fact for fact in told if _overlaps(fact.quote, finding.quotes))
        # The risk summary has the denial of suicide. A plain no to voices or to violence is as much worth a line.
        if finding.standing == "denied" and finding.kind != "suicide":
            noes = (fact for fact in facts if split_reply(fact.quote.text) == ("no", ""))
            yield from (fact for fact in noes if _overlaps(fact.quote, finding.quotes))
    for scored in distinct_items(case.results):
        evidence = [fact for fact in facts if _overlaps(fact.quote, scored.score.quotes)]
        if (
            scored.is_present
            and evidence
            and not any(_overlaps(fact.quote, each.quotes) for fact in evidence for each in symptoms)
        ):
            yield max(evidence, key=lambda fact: fact.weight)


def _words_of(transcript: Transcript, finding: Finding, facts: Sequence[Fact]) -> Iterator[Fact]:
    """A finding's first quotation. Voices are a symptom, and so are flashbacks that are told with the assault."""
    quote = finding.quotes[0]
    symptoms = [fact.quote for fact in facts if fact.heading == "present_illness"]
    for part in filter(quote.overlaps, clauses(transcript, quote.turn)):
        is_symptom = finding.kind == "psychosis" or (finding.kind == "abuse" and _overlaps(part, symptoms))
        yield Fact(part, VOICES[transcript.turns[part.turn].role], "present_illness" if is_symptom else "risk", 0)


def _priorities(transcript: Transcript, facts: Sequence[Fact], written: Sequence[Statement]) -> dict[Fact, float]:
    """Highest first. Breadth comes before depth: the best fact of each turn and heading goes before a second best."""
    summed_up = [quote for statement in written for quote in statement.quotes]
    priority: dict[Fact, float] = {}
    seen: set[object] = set()
    for fact in sorted(facts, key=lambda fact: -fact.weight):
        if fact.weight < (_A_STORY_FROM if fact.heading in STORIES else _A_FINDING_FROM):
            continue
        alone = drafts(transcript, fact.heading, [fact.quote])[0]
        if not _is_readable(fact, alone):
            continue
        is_summed_up = fact.heading == "present_illness" and _overlaps(fact.quote, summed_up) and not _measures(fact)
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


def _best_of_each_heading(ranked: Iterable[Fact]) -> list[Fact]:
    """An empty heading reads "Not found in the transcript", which must not be said for want of room."""
    best: dict[Heading, Fact] = {}
    for fact in ranked:
        if fact.weight >= _A_FINDING_FROM:
            best.setdefault(fact.heading, fact)
    return list(best.values())


def _is_the_clinicians_own(fact: Fact) -> bool:
    """A plan with a step missing misleads, and so do results without the abnormal one. So these come first."""
    return fact.heading in CLINICIANS_HEADINGS or (fact.voice == "clinician" and fact.topic in ("results", "rating"))


def _only_repeats(fact: Fact, symptoms: Sequence[Symptom]) -> bool:
    """Whether a clause says no more than the sentence on its symptom."""
    if fact.heading != "present_illness":
        return False
    for symptom in symptoms:
        is_same_answer = any(quote.turn == fact.quote.turn for quote in symptom.quotes)
        if is_same_answer and split_reply(fact.quote.text)[0] and not _QUANTITY.search(fact.quote.text):
            return True
        is_cited = _overlaps(fact.quote, symptom.quotes)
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


def _overlaps(quote: Quote, others: Sequence[Quote]) -> bool:
    return any(map(quote.overlaps, others))


def _room(transcript: Transcript, share: float) -> float:
    """How many words the statements may have."""
    return share * _length(transcript) - _WORDS_IN_LISTS


@lru_cache(maxsize=4)
def _length(transcript: Transcript) -> int:
    return min(max(sum(count_words(turn.text) for turn in transcript.turns), _SHORTEST_WORDS), _LONGEST_WORDS)
