"""Work out which earlier answer a message corrects or adds to, and what it now says."""

from math import isclose

from sounding.interview.cues import has_the_form_of, speaks_of_dying
from sounding.interview.events import Revision
from sounding.interview.plan import ANYTHING_ELSE, SUICIDE, WHICH_ANSWER
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import Dialogue, Reader
from sounding.quantities import durations

# Similarities: above the first, the reader checks a criterion against the message. Above the second, it is named.
_MAY_BE_THE_SUBJECT, _IS_THE_SUBJECT = 0.25, 0.5
_SUBJECTS_READ = 3
# A short correction that names no subject, such as "sorry, I meant yes", is about the last answer.
_SHORT_WORDS = 15
_CHANGES_THE_ANSWER = 0.8
# How much nearer a message must be to an earlier question than to the present one, to be about the earlier one.
_CLEARLY_NEARER = 0.15
# An afterthought that would also answer the present question is believed only after an answer as short as "no".
_BARE_ANSWER_WORDS = 2


class Reviser:
    def __init__(self, reader: Reader, matcher: Matcher) -> None:
        self._reader = reader
        self._matcher = matcher

    def corrected(self, state: State) -> Revision | None:
        """None if it is not clear which answer is meant, in which case the patient is asked."""
        stated = _lengths_of_time(state)
        timed = [id_ for id_ in _answered(state) if state.plan.criteria[id_].min_days]
        for id_ in timed:
            if any(_is_recorded(state, id_, days) for days in stated):
                return _with_new_duration(state, id_)

        subjects = self._subjects(state, _sentences(state))
        for id_ in subjects:
            holds = self._verdict(state, id_, ("", state.last_answer.text))
            if holds is not None and holds != state.inquiry(id_).holds:
                return _with_new_duration(state, id_) if id_ in timed else _changed_to(state, id_, holds)
        if stated and timed:
            return _with_new_duration(state, next((id_ for id_ in subjects if id_ in timed), timed[0]))

        previous = previous_topic(state)
        if state.questions[-1].topic in (ANYTHING_ELSE, WHICH_ANSWER):
            previous = None
        nearest = next(iter(subjects), None)
        if nearest and subjects[nearest] >= _IS_THE_SUBJECT:
            return Revision(criterion=nearest)
        is_short = len(state.last_answer.text.split()) <= _SHORT_WORDS
        if previous and (is_short or previous in subjects):
            return Revision(criterion=previous)
        return None

    def added_to(self, state: State) -> Revision | None:
        """Read the previous answer and this message as one."""
        if not (previous := previous_topic(state)):
            return None
        if state.plan.criteria[previous].min_days and _lengths_of_time(state):
            return _with_new_duration(state, previous)
        inquiry = state.inquiry(previous)
        if not inquiry.decision or not inquiry.decision.quotes:
            return None
        turn = inquiry.decision.quotes[0].turn
        whole = f"{state.turns[turn].text.rstrip('.')}. {state.last_answer.text}"
        holds = self._verdict(state, previous, (state.question_for(turn).question, whole))
        if holds is None:
            return None
        if inquiry.holds is not None and inquiry.holds != holds:
            return Revision(criterion=previous)
        # Only a changed answer makes a checklist worth asking again.
        return None if state.plan.criteria[previous].covers else Revision(criterion=previous, holds=holds)

    def reverses_an_answer(self, state: State) -> bool:
        """Whether the message speaks of an earlier question rather than the present one, and says the opposite."""
        sentences = _sentences(state)
        to_this_question = self._nearness(state, state.questions[-1].topic, sentences)
        for id_, nearness in self._subjects(state, sentences).items():
            if nearness < max(to_this_question, _MAY_BE_THE_SUBJECT) + _CLEARLY_NEARER:
                continue
            holds = self._verdict(state, id_, ("", state.last_answer.text))
            if holds is not None and holds != state.inquiry(id_).holds:
                return True
        return False

    def continues_the_last_answer(self, state: State, answers_this: bool) -> bool:
        """Whether the message suits the previous question better. `answers_this` says that it suits the present one."""
        if not (previous := previous_topic(state)):
            return False
        sentences = _sentences(state)
        lead = self._nearness(state, previous, sentences) - self._nearness(state, state.questions[-1].topic, sentences)
        if not answers_this:
            return lead > 0
        if lead <= 0 or not follows_a_bare_answer(state):
            return False
        holds = self._verdict(state, previous, (state.questions[-2].question, state.last_answer.text))
        return holds is not None and holds == state.inquiry(previous).holds

    def retraction(self, state: State) -> Revision | None:
        """If the screen alone found thoughts of suicide and the patient now denies them, the question is put."""
        suicide = state.inquiry(SUICIDE)
        denied = any((f.kind, f.standing) == ("suicide", "denied") for f in state.screens[-1].findings)
        never_asked = all(question.topic != SUICIDE for question in state.questions)
        if not (suicide.holds and denied and never_asked):
            return None
        # "No, never" to a question about a plan or an attempt denies only that.
        message = state.last_answer.text
        if not speaks_of_dying(message) and not has_the_form_of("correction", message):
            return None
        holds = self._verdict(state, SUICIDE, ("", state.last_answer.text))
        return Revision(criterion=SUICIDE) if holds is False else None

    def names_its_subject(self, state: State, words: str) -> bool:
        """Whether a correction says what it is about. "I meant yes" does not."""
        return bool(durations(words) or self._subjects(state, [words]))

    def _nearness(self, state: State, topic: str, sentences: list[str]) -> float:
        if not (criterion := state.plan.criteria.get(topic)):
            return 0
        # A correction speaks of the question. The cues would only mislead: "I lied" is near "I lie awake".
        question = state.questions[-1].question if criterion.covers else criterion.closed
        return float(self._matcher.likeness([criterion.text, question], sentences).max())

    def _subjects(self, state: State, sentences: list[str]) -> dict[str, float]:
        """The answered criteria that the sentences may name, with their likeness, the nearest first."""
        single = [id_ for id_ in _answered(state) if not state.plan.criteria[id_].covers]
        likeness = {id_: self._nearness(state, id_, sentences) for id_ in single}
        nearest = sorted(likeness, key=lambda id_: -likeness[id_])[:_SUBJECTS_READ]
        return {id_: likeness[id_] for id_ in nearest if likeness[id_] >= _MAY_BE_THE_SUBJECT}

    def _verdict(self, state: State, id_: str, dialogue: Dialogue) -> bool | None:
        chances = self._reader.criteria([(dialogue, state.plan.criteria[id_].text)])[0]
        if chances["met"] >= _CHANGES_THE_ANSWER:
            return True
        return False if chances["not_met"] >= _CHANGES_THE_ANSWER else None


def previous_topic(state: State) -> str | None:
    """The criterion that the patient last answered or skipped. None if that reply was to an open invitation."""
    replies = [decided.topic for decided in state.decisions if decided.decision.kind in ("answer", "skip")]
    return replies[-1] if replies and replies[-1] in state.plan.criteria else None


def follows_a_bare_answer(state: State) -> bool:
    return state.answers > 1 and len(state.turns[state.last_answer.turn - 2].text.split()) <= _BARE_ANSWER_WORDS


def _sentences(state: State) -> list[str]:
    return [sentence.text for sentence in state.transcript.sentences(state.last_answer.turn)]


def _answered(state: State) -> list[str]:
    """The criteria that have a decision, the most recent first."""
    turns = {}
    for id_, inquiry in state.inquiries.items():
        if inquiry.decision and inquiry.decision.quotes:
            turns[id_] = inquiry.decision.quotes[-1].turn
    return sorted(turns, key=lambda id_: -turns[id_])


def _changed_to(state: State, id_: str, holds: bool) -> Revision:
    must_be_asked = state.plan.criteria[id_].always_ask or id_ in state.plan.items
    return Revision(criterion=id_, holds=None if must_be_asked else holds)


def _lengths_of_time(state: State) -> list[float]:
    """The durations in the last message, in days. "Four hours" is about a night's sleep, and corrects no duration."""
    return [days for days in durations(state.last_answer.text) if days >= 1]


def _is_recorded(state: State, id_: str, days: float) -> bool:
    decision = state.inquiry(id_).decision
    return bool(decision and decision.days and isclose(decision.days, days, rel_tol=0.05))


def _with_new_duration(state: State, id_: str) -> Revision:
    """In "I said 3 months but it's more like 3 years", the new duration is the one that is not on record."""
    new = [days for days in _lengths_of_time(state) if not _is_recorded(state, id_, days)]
    if not new:
        return Revision(criterion=id_)
    return Revision(criterion=id_, holds=new[-1] >= (state.plan.criteria[id_].min_days or 0), days=new[-1])
