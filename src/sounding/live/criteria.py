"""Hear the trees' criteria in a clinician's own conversation.

Each passage is read once, in order, against the criteria nearest to it in meaning. What it settles depends only on
what came before it, so a longer transcript repeats no work.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sounding.interview.logic import Knowledge, Logic
from sounding.interview.shortlist import FEWEST_WORDS, Matcher
from sounding.interview.walk import Walk
from sounding.model import Reader, Vectors
from sounding.quantities import duration_days
from sounding.reading.reading import Reading
from sounding.transcript import sentence_spans
from sounding.tree import Criterion, Tree

# The verifier reads a passage against at most so many criteria, which bounds what the trees add to a turn.
MOST_VERIFIED = 2

# Cosines between a criterion and the passage's question or one of its sentences.
_ASKED_FROM = 0.45
_TOLD_FROM = 0.45
_NEARLY_AS_LIKE = 0.07
# An answer to a question settles a criterion more readily than a passing remark does.
_ANSWER_SETTLES = 0.8
_REMARK_SETTLES = 0.9
_QUESTION_SENTENCES = 2
_REMEMBERED_PASSAGES = 8192

Settled = frozenset[tuple[str, bool]]


class Verdict(NamedTuple):
    """Whether a criterion holds, and the last turn that spoke to it."""

    holds: bool
    turn: int


class CriteriaListener:
    """Listens for the trees' criteria and the safety questions, except those that are settled `elsewhere`.

    The `unraised` criteria are taken not to hold until they are heard, so what follows from them is not listened for.
    """

    def __init__(
        self,
        reader: Reader,
        trees: Sequence[Tree],
        safety: Mapping[str, Criterion],
        elsewhere: Collection[str],
        unraised: Collection[str],
    ) -> None:
        self._reader = reader
        self._matcher = Matcher(reader)
        self._trees = trees
        self._safety = safety
        self._elsewhere = elsewhere
        # Scores change as a visit goes on. Taking them as met keeps that from sending old passages to be read again.
        self._presumed = dict.fromkeys(unraised, False) | dict.fromkeys(elsewhere, True)
        self._criteria = criteria_of(trees) | dict(safety)
        self._verdicts = lru_cache(_REMEMBERED_PASSAGES)(self._verdicts_on)
        self._listened_for = lru_cache(_REMEMBERED_PASSAGES)(self._worth_listening_for)

    def warm_up(self) -> None:
        """Embed every criterion now, and not in the middle of a visit."""
        for criterion in self._criteria.values():
            self._matcher.likeness_to(criterion, _questions(criterion))

    def hear(self, reading: Reading) -> dict[str, Verdict]:
        """The criteria that the patient has spoken to."""
        heard: dict[str, Verdict] = {}
        settled: Settled = frozenset()
        for place in reading.scored_places:
            passage = reading.passages[place]
            for id_, holds in self._verdicts(settled, reading.question(place), passage.quote.text).items():
                # A no to one part, such as cannabis, does not undo a yes to another, such as alcohol.
                heard[id_] = Verdict(holds or (id_, True) in settled, passage.quote.turn)
                settled = frozenset((known, verdict.holds) for known, verdict in heard.items())
        return heard

    def _verdicts_on(self, before: Settled, question: str, answer: str) -> dict[str, bool]:
        nearest = self._nearest(before, question, answer)
        cases = [((question, answer), self._criteria[id_].text) for id_, _ in nearest]
        verdicts = {}
        for (id_, was_asked), chances in zip(nearest, self._reader.criteria(cases), strict=True):
            if chances["met"] >= (_ANSWER_SETTLES if was_asked else _REMARK_SETTLES):
                verdicts[id_] = True
            # People seldom deny a symptom unasked, and a wrong denial would close a whole branch.
            elif was_asked and chances["not_met"] >= _ANSWER_SETTLES:
                verdicts[id_] = False
        for id_, was_asked in nearest:
            if was_asked:
                verdicts |= self._by_duration(id_, answer)
        return verdicts

    def _nearest(self, before: Settled, question: str, answer: str) -> list[tuple[str, bool]]:
        """The criteria to verify, each with whether the clinician asked about it."""
        asked = _sentences(question)[-_QUESTION_SENTENCES:]
        told = [sentence for sentence in _sentences(answer) if len(sentence.split()) >= FEWEST_WORDS]
        # What is settled elsewhere competes too, so that a question about a scale's item is not taken for another.
        rivals = {id_: self._criteria[id_] for id_ in (*self._listened_for(before), *self._elsewhere)}
        to_question = {id_: self._matcher.likeness(_questions(rival), asked) for id_, rival in rivals.items()}
        to_answer = {id_: self._matcher.likeness_to(rival, told) for id_, rival in rivals.items()}
        asked_about = _best_matches(to_question, _ASKED_FROM)
        # A safety question is crossed off only when it was asked.
        not_by_remark = {*self._safety, *(id_ for id_, holds in before if holds)}
        told_of = {id_: like for id_, like in _best_matches(to_answer, _TOLD_FROM).items() if id_ not in not_by_remark}
        likeness = {id_: like for id_, like in (told_of | asked_about).items() if id_ not in self._elsewhere}
        nearest = sorted(likeness, key=lambda id_: -likeness[id_])[:MOST_VERIFIED]
        return [(id_, id_ in asked_about) for id_ in nearest]

    def _by_duration(self, asked: str, answer: str) -> dict[str, bool]:
        """Code counts a stated length of time. One that is long enough also meets others on the same clock."""
        criterion, days = self._criteria[asked], duration_days(answer)
        if criterion.min_days is None or days is None:
            return {}
        counted = {asked: days >= criterion.min_days}
        for id_, other in self._criteria.items():
            if criterion.clock and other.clock == criterion.clock and other.min_days and days >= other.min_days:
                counted[id_] = True
        return counted

    def _worth_listening_for(self, settled: Settled) -> list[str]:
        known = Knowledge(settled=self._presumed | dict(settled))
        ids = [id_ for id_, criterion in self._criteria.items() if criterion.mention]
        for tree in self._trees:
            walk = Walk(tree, known)
            for node in walk.nodes():
                ids += _presupposing_nothing(walk.logic, tree.nodes[node].test)
        return list(dict.fromkeys([*ids, *self._safety]))


def criteria_of(trees: Sequence[Tree]) -> dict[str, Criterion]:
    return {id_: criterion for tree in trees for id_, criterion in tree.criteria.items()}


def _presupposing_nothing(logic: Logic, test: str) -> Iterator[str]:
    """A test's criteria, without those such as "How long did the high spell last?" whose premise is not yet known."""
    rule = logic.tree.rules.get(test)
    if rule is None:
        yield test
        return
    for member in (*rule.of, *rule.unless):
        yield from _presupposing_nothing(logic, member)
        criterion = logic.tree.criteria.get(member)
        opens_subject = member in rule.of[:1] or bool(criterion and criterion.mention)
        if rule.needs == "all" and opens_subject and not logic.truth(member):
            return


def _best_matches(likeness: Mapping[str, Vectors], least: float) -> dict[str, float]:
    """The criteria that are nearest to some sentence, or nearly so. `likeness` has a cosine for each sentence."""
    bar = np.maximum(np.max(list(likeness.values()), axis=0) - _NEARLY_AS_LIKE, least)
    return {id_: float(cosines.max()) for id_, cosines in likeness.items() if (cosines >= bar).any()}


def _questions(criterion: Criterion) -> list[str]:
    return [wording for wording in (criterion.closed, criterion.open, criterion.text) if wording]


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]
