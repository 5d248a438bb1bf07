"""The Emotional Mind without a language model: the tree's question, after a few words that fit the moment."""

import re

from sounding.interview.agenda import RAMBLING_WORDS, TERSE_WORDS, Move
from sounding.interview.events import Draft
from sounding.interview.phrasing import least_used, own_question
from sounding.interview.plan import OPENING, SUICIDE
from sounding.interview.script import Script
from sounding.interview.state import State

_OWN_QUESTION = re.compile(r"(?i)\b(what|why|how|do|does|am|is|are|can|could|should|will|would)\b[^.!?,]{8,}\?+\s*$")


class ScriptedMind:
    def __init__(self, script: Script) -> None:
        self._script = script

    def word(self, state: State, move: Move) -> Draft:
        lines, reason = self._lead(state, move)
        criterion = state.plan.criteria.get(move.topic)
        first_time = move.style != "confirm" and all(question.topic != move.topic for question in state.questions)
        intro = criterion.intro if criterion and first_time and len(state.questions) > 1 else None
        parts = (least_used(state, lines), intro, own_question(state, move, self._script))
        return Draft(say=" ".join(filter(None, parts)), reason=reason)

    def _lead(self, state: State, move: Move) -> tuple[tuple[str, ...], str]:
        """What could be said before the question, and why."""
        leads, last = self._script.leads, state.decisions[-1]
        action, mention = last.decision.action, state.inquiry(move.topic).mention
        if last.topic in state.plan.safety_criteria and state.inquiry(SUICIDE).holds is not False:
            return leads.after_safety, "Coming back from the safety questions."
        if move.style == "recheck":
            return leads.recheck, "Two answers conflict, so the criterion is checked again without blame."
        if state.inquiry(move.topic).asks >= state.plan.limits.asks:
            return leads.last_try, "The path hangs on this criterion, so it is tried once more."
        if last.topic == move.topic:
            return self._lead_to_ask_again(state, move)
        if last.topic == OPENING:
            if state.knowledge.complaint:
                return leads.complaint, "Acknowledging the complaint."
            return leads.no_complaint, "The opening names no symptom, so the screen begins."
        if not (previous := state.plan.criteria.get(last.topic)):
            return (), "Following up what was just said."
        if action not in ("met", "not_met"):
            return leads.moving_on, "The last criterion stays open, and pressing would not help."
        if state.questions[-1].style == "recheck":
            return leads.cleared_up, "The conflict is settled."
        if action == "met" and previous.empathy and not any(previous.empathy in q.say for q in state.questions):
            return (previous.empathy,), "Acknowledging something painful."
        if mention and not mention.holds:
            return leads.already_denied, "The patient seems to have denied this already, so it is only confirmed."
        if action == "not_met" and state.answers % 3 == 0:
            return leads.not_met, "A brief sign of listening."
        return (), "The last answer was clear, so the next question follows."

    def _lead_to_ask_again(self, state: State, move: Move) -> tuple[tuple[str, ...], str]:
        leads, answer = self._script.leads, state.last_answer.text
        if move.topic in state.plan.items:
            return (), "The frequency is still missing."
        if _OWN_QUESTION.search(answer[-200:]):
            return leads.asked_back, "The patient asked a question."
        if len(answer.split()) >= RAMBLING_WORDS:
            return leads.rambling, "The answer was long and left the point open, so the patient is led back."
        if len(answer.split()) <= TERSE_WORDS:
            return leads.terse, "The patient said little, so the question is made easier."
        return leads.unclear, "The answer left the point open, so the question is put another way."
