"""The built-in qualitative agent. It picks the clearest facts that fit a page, and words them by rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sounding.assessment.builtin.claims import Checker
from sounding.assessment.builtin.facts import Fact, find_facts
from sounding.assessment.builtin.page import Page
from sounding.assessment.builtin.priority import (
    A_FINDING_FROM,
    WANTED_FROM,
    best_of_each_heading,
    only_repeats,
    priorities,
)
from sounding.assessment.builtin.sentences import Draft
from sounding.assessment.builtin.symptoms import Symptom, find_symptoms, symptom_statements
from sounding.assessment.note_parts import CLINICIANS_HEADINGS
from sounding.assessment.result import Mistake, Note, Statement, distinct_items, in_order
from sounding.assessment.roles import Case
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.phrases import count_words
from sounding.assessment.wording.questions import split_reply
from sounding.model import Reader
from sounding.reading.reading import VOICES
from sounding.risk.findings import Finding
from sounding.transcript import Transcript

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
_QUOTES_A_FINDING = 3
# The words that the verifier may read on symptoms and on yes-or-no answers, for each word of the transcript.
_SYMPTOMS_SHARE = 0.43
_REPLIES_SHARE = 0.12


class ComposedNote:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def write(self, case: Case) -> Note:
        transcript = case.transcript
        facts = find_facts(transcript, self._reader)
        symptoms = find_symptoms(transcript, case.results, Checker(self._reader, transcript, _SYMPTOMS_SHARE))
        page = Page(transcript, list(symptom_statements(symptoms)))
        for fact in _required(case, facts, symptoms):
            page.add(fact)
        telling = [fact for fact in facts if not only_repeats(fact, symptoms)]
        ranked = priorities(transcript, telling, page.written)
        for fact in best_of_each_heading(ranked):
            page.add(fact)
        for fact in filter(_is_the_clinicians_own, ranked):
            page.add(fact, _room(transcript, _FULLEST_SHARE))
        for fact, priority in ranked.items():
            page.add(fact, _room(transcript, _FULLEST_SHARE if priority >= WANTED_FROM else _USUAL_SHARE))
        told = self._checked(transcript, page.drafts())
        untold = [symptom for symptom in symptoms if not any(map(symptom.is_told_by, told))]
        return Note(statements=in_order([*symptom_statements(untold), *told]))

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """Remove what the judge found wrong, and add as much as there is room for of what it found missing."""
        wrong = {mistake.statement for mistake in mistakes if mistake.metric in ("accuracy", "coherence")}
        page = Page(case.transcript, [each for place, each in enumerate(note.statements) if place not in wrong])
        missing = [quote for mistake in mistakes if mistake.statement is None for quote in mistake.quotes]
        facts = [fact for fact in find_facts(case.transcript, self._reader) if fact.quote.overlaps_any(missing)]
        for fact in priorities(case.transcript, facts, page.written):
            page.add(fact, _room(case.transcript, _REVISED_SHARE), _BRIEF_WORDS)
        statements = in_order([*page.written, *self._checked(case.transcript, page.drafts())])
        return note.model_copy(update={"statements": statements})

    def _checked(self, transcript: Transcript, worded: Sequence[Draft]) -> list[Statement]:
        """A yes or no that the verifier does not uphold is given after its question. Risk is checked first."""
        risk_first = sorted(worded, key=lambda each: each.statement.heading != "risk")
        checker = Checker(self._reader, transcript, _REPLIES_SHARE)
        upheld = checker.upheld([each.claim for each in risk_first if each.claim])
        return [each.plain if each.plain and each.claim not in upheld else each.statement for each in worded]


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
            told = (fact for fact in facts if fact.weight >= A_FINDING_FROM)
            yield from (fact for fact in told if fact.quote.overlaps_any(finding.quotes))
        # The risk summary has the denial of suicide. A plain no to voices or to violence is as much worth a line.
        if finding.standing == "denied" and finding.kind != "suicide":
            noes = (fact for fact in facts if split_reply(fact.quote.text) == ("no", ""))
            yield from (fact for fact in noes if fact.quote.overlaps_any(finding.quotes))
    for scored in distinct_items(case.results):
        evidence = [fact for fact in facts if fact.quote.overlaps_any(scored.score.quotes)]
        if (
            scored.is_present
            and evidence
            and not any(fact.quote.overlaps_any(each.quotes) for fact in evidence for each in symptoms)
        ):
            yield max(evidence, key=lambda fact: fact.weight)


def _words_of(transcript: Transcript, finding: Finding, facts: Sequence[Fact]) -> Iterator[Fact]:
    """A finding's first quotation. Voices are a symptom, and so are flashbacks that are told with the assault."""
    quote = finding.quotes[0]
    symptoms = [fact.quote for fact in facts if fact.heading == "present_illness"]
    for part in filter(quote.overlaps, clauses(transcript, quote.turn)):
        is_symptom = finding.kind == "psychosis" or (finding.kind == "abuse" and part.overlaps_any(symptoms))
        yield Fact(part, VOICES[transcript.turns[part.turn].role], "present_illness" if is_symptom else "risk", 0)


def _is_the_clinicians_own(fact: Fact) -> bool:
    """A plan with a step missing misleads, and so do results without the abnormal one. So these come first."""
    return fact.heading in CLINICIANS_HEADINGS or (fact.voice == "clinician" and fact.topic in ("results", "rating"))


def _room(transcript: Transcript, share: float) -> float:
    """How many words the statements may have."""
    return share * _length(transcript) - _WORDS_IN_LISTS


@lru_cache(maxsize=4)
def _length(transcript: Transcript) -> int:
    return min(max(sum(count_words(turn.text) for turn in transcript.turns), _SHORTEST_WORDS), _LONGEST_WORDS)
