"""The Emotional Mind without a language model: the tree's question, after a few words that fit what was said."""

from sounding.interview.agenda import RAMBLING_WORDS, TERSE_WORDS, Move
from sounding.interview.events import Draft
from sounding.interview.phrasing import least_used, own_question
from sounding.interview.plan import OPENING, SUICIDE
from sounding.interview.script import Lines, Script
from sounding.interview.shortlist import Matcher
from sounding.interview.state import State
from sounding.model import Reader

_ON_THE_SUBJECT = 0.4
# Ignoring a death is worse than one more model call, so a condolence is considered from this low similarity.
_MAY_BE_GRAVE = 0.27
_SHOWN = 0.9
# Sympathy after every answer sounds automatic.
_QUESTIONS_BETWEEN_SYMPATHY = 3


class ScriptedMind:
    def __init__(self, script: Script, reader: Reader, matcher: Matcher) -> None:
        self._script = script
        self._reader = reader
        self._matcher = matcher

    def word(self, state: State, move: Move) -> Draft:
        lines, reason = self._lead(state, move)
        say = f"{least_used(state, lines)} {own_question(state, move, self._script)}"
        return Draft(say=say.strip(), reason=reason)

    def _lead(self, state: State, move: Move) -> tuple[Lines, str]:
        """What could be said before the question, and why."""
        leads, last = self._script.leads, state.decisions[-1]
        is_denial = last.decision.holds is False and len(state.last_answer.text.split()) <= TERSE_WORDS
        if not is_denial and (condolence := self._sympathy(state, grave=True)):
            return condolence, "Acknowledging a loss or a frightening event."
        if last.topic in state.plan.safety_criteria and _safety_was_not_routine(state):
            return leads.after_safety, "Coming back from the safety questions."
        if any(finding.standing != "denied" for finding in state.screens[-1].findings):
            return leads.after_disclosure, "The patient disclosed something serious."
        if move.style == "recheck" and last.topic != move.topic:
            return leads.recheck, "Two answers conflict, so the criterion is checked again without blame."
        if last.decision.kind == "volunteered":
            return self._sympathy(state) or leads.noted, "The patient spoke of something else."
        if state.inquiry(move.topic).asks >= state.plan.limits.asks:
            return leads.last_try, "The path depends on this criterion, so it is tried once more."
        if last.topic == move.topic:
            return self._lead_to_ask_again(state, move)
        if last.topic == OPENING:
            usual = leads.complaint if state.knowledge.complaint else leads.no_complaint
            return self._sympathy(state) or usual, "Acknowledging the opening."
        if last.topic not in state.plan.criteria or state.questions[-1].listed:
            return (), "Following up what was just said."
        return self._lead_after_an_answer(state)

    def _lead_after_an_answer(self, state: State) -> tuple[Lines, str]:
        leads, holds = self._script.leads, state.decisions[-1].decision.holds
        if holds is None:
            return leads.moving_on, "The last criterion stays open, and pressing would not help."
        if state.questions[-1].style == "recheck":
            return leads.cleared_up, "The conflict is settled."
        if holds and (sympathy := _sites_own_sympathy(state)):
            return sympathy, "Acknowledging something painful."
        # What happened at another time, such as sleepless nights in a high spell, may call for no sympathy.
        is_about_now = state.plan.criteria[state.decisions[-1].topic].about_now
        if holds and is_about_now and (sympathy := self._sympathy(state)):
            return sympathy, "Acknowledging something painful."
        if not holds and state.answers % 3 == 0 and not state.alerts:
            return leads.not_met, "A brief sign of listening."
        return (), "The last answer was clear, so the next question follows."

    def _lead_to_ask_again(self, state: State, move: Move) -> tuple[Lines, str]:
        leads, words = self._script.leads, len(state.last_answer.text.split())
        if move.topic in state.plan.items:
            return (), "The frequency is still missing."
        if words >= RAMBLING_WORDS:
            return leads.rambling, "The answer was long and left the point open, so the patient is led back."
        if words <= TERSE_WORDS:
            return leads.terse, "The patient said little, so the question is made easier."
        return leads.unclear, "The answer left the point open, so the question is put another way."

    def _sympathy(self, state: State, grave: bool = False) -> Lines:
        """A line about what the last message shows, if there is an unused one. `grave` says which kind."""
        said = [question.say for question in state.questions]
        recently = " ".join(said[-_QUESTIONS_BETWEEN_SYMPATHY:])
        too_soon = any(line.say in recently for line in self._script.sympathy)
        question, answer = state.questions[-1].question, state.last_answer
        sentences = [sentence.text for sentence in state.transcript.sentences(answer.turn)]
        if len(answer.text.split()) <= TERSE_WORDS:
            # A bare "yes" tells too little for sympathy, unless it confirms something like a death.
            sentences, too_soon = [question], True

        unused = [line for line in self._script.sympathy if not any(line.say in words for words in said)]
        lines = [line for line in unused if line.grave == grave and (grave or not too_soon)]
        likeness = {line: self._matcher.likeness([line.claim, *line.cues], sentences).max() for line in lines}
        near = [line for line in lines if likeness[line] >= (_MAY_BE_GRAVE if grave else _ON_THE_SUBJECT)]
        if not near:
            return ()
        best = max(near, key=lambda line: likeness[line])
        chances = self._reader.criteria([((question, answer.text), best.claim)])[0]
        return (best.say,) if chances["met"] >= _SHOWN else ()


def _sites_own_sympathy(state: State) -> Lines:
    """A site's tree may give a criterion an `empathy` line. The built-in trees give none."""
    line = state.plan.criteria[state.decisions[-1].topic].empathy
    return (line,) if line and not any(line in question.say for question in state.questions) else ()


def _safety_was_not_routine(state: State) -> bool:
    told_of_something = any(state.inquiry(id_).holds for id_ in state.plan.safety_criteria)
    return bool(state.alerts) or told_of_something or state.inquiry(SUICIDE).holds is None
