"""One turn of the interview: screen the answer, decide on it, then ask or end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from sounding.errors import ContextOverflowError, ModelError, ModelReplyError
from sounding.interview.agenda import Move, next_move, open_safety_questions
from sounding.interview.differential import is_conclusive
from sounding.interview.events import (
    CUT_OFF,
    Alerted,
    Asked,
    Decided,
    Decision,
    Draft,
    Ended,
    Ending,
    Event,
    Proposal,
    Proposed,
    Screened,
)
from sounding.interview.minds import EmotionalMind, ReasonableMind, UnstructuredAgent
from sounding.interview.phrasing import least_used, own_question, simplified
from sounding.interview.plan import FREE, OPENING, SUICIDE
from sounding.interview.ruling import rule_on
from sounding.interview.safety import alert_after, alert_on_leaving, reconciled
from sounding.interview.script import Script
from sounding.interview.state import State
from sounding.interview.vetting import fault_in
from sounding.model import Embedder
from sounding.risk.findings import Detector
from sounding.risk.response import Alert, alerts_from
from sounding.risk.screen import screen
from sounding.transcript import Transcript

Save = Callable[[Event], None]


@dataclass(frozen=True)
class Conductor:
    """Safety questions have fixed wording and are read by `safety_mind`, whichever models the two minds use."""

    script: Script
    detectors: Sequence[Detector]
    embedder: Embedder
    safety_mind: ReasonableMind
    reasonable: ReasonableMind
    emotional: EmotionalMind
    unstructured: UnstructuredAgent | None = None

    def advance(self, state: State, save: Save) -> State:
        """Go on until the patient must speak or the interview is over. Each event is saved before the next step."""
        steps = {"screening": self._screen, "decision": self._decide, "question": self._ask}
        while state.unfinished_turn:
            state = record(state, list(steps[state.stage](state)), save)
        return state

    def end(self, state: State, ending: Ending, save: Save) -> State:
        """End early. An answer that is still waiting is screened first, so that no risk goes unseen."""
        if not state.ended and state.stage == "screening":
            state = record(state, list(self._screen(state)), save)
        if not state.ended and state.stage == "decision" and state.questions[-1].topic in state.plan.safety_criteria:
            state = record(state, list(self._decide(state)), save)
        return state if state.ended else record(state, list(self._close(state, ending)), save)

    def _screen(self, state: State) -> Iterator[Event]:
        answer = state.last_answer
        risk = screen(self._without_notice(state), self.detectors, since=answer.turn)
        alerts = alerts_from(risk)
        if risk.status == "failed":
            alerts.append(Alert(kind=None, cause="unscreened", quotes=(answer,) if answer.text else ()))
        events: list[Event] = [Alerted(alert=alert) for alert in alerts if alert not in state.alerts]
        events.append(Screened(risk=risk))
        yield from events
        if risk.status == "failed" or any(alert.urgent for alert in alerts):
            yield from self._close(reduce(State.after, events, state), "screen_failed")

    def _without_notice(self, state: State) -> Transcript:
        """The opening speaks of emergencies, which would colour the reading of whatever answers it."""
        turns = (
            turn.model_copy(update={"text": turn.text.removeprefix(self.script.notice).strip()})
            if turn.role == "interviewer"
            else turn
            for turn in state.turns
        )
        return Transcript(id=state.plan.id, turns=tuple(turns))

    def _decide(self, state: State) -> Iterator[Event]:
        topic = state.questions[-1].topic
        if self._asks_to_stop(state):
            decision = Decision(action="more_detail", reason="The patient asked to stop.", quotes=(state.last_answer,))
            yield (decided := Decided(topic=topic, decision=decision))
            yield from self._close(state.after(decided), "left")
        elif topic in state.plan.safety_criteria:
            decided = rule_on(state, self.safety_mind, self.script.plain)
            decided = reconciled(state, decided) if topic == SUICIDE else decided
            if alert := alert_after(state, decided):
                yield Alerted(alert=alert)
            yield decided
        elif self.unstructured:
            yield Decided(topic=topic, decision=Decision(action="more_detail", reason="There is no criterion."))
        else:
            # The safety follow-up must not wait for a model server.
            mind = self.safety_mind if open_safety_questions(state) and not state.plan.items else self.reasonable
            yield rule_on(state, mind, self.script.plain)

    def _asks_to_stop(self, state: State) -> bool:
        return simplified(state.last_answer.text) in self.script.plain.stop

    def _ask(self, state: State) -> Iterator[Event]:
        move = next_move(state)
        if not isinstance(move, Move):
            yield from self._close(state, move)
        elif move.topic == FREE and len(state.proposals) <= sum(q.topic == FREE for q in state.questions):
            yield self._propose(state)
        elif move.topic == OPENING or move.topic in state.plan.safety_criteria or not state.questions:
            yield self._fixed_question(state, move)
        else:
            yield self._worded_question(state, move)

    def _propose(self, state: State) -> Proposed:
        assert self.unstructured, "only an unstructured strategy asks free questions"
        try:
            must_decide = len(state.proposals) >= state.plan.limits.unstructured_turns
            return Proposed(proposal=self.unstructured.propose(state, must_decide))
        except (ModelReplyError, ContextOverflowError) as error:
            summary = state.proposals[-1].summary if state.proposals else ""
            return Proposed(proposal=Proposal(summary=summary), warning=f"The model proposed nothing: {error}")

    def _fixed_question(self, state: State, move: Move) -> Asked:
        script, lead = self.script, ""
        if not state.questions:
            lead = f"{script.notice} {script.follow_up_opening}" if state.plan.items else script.notice
        elif move.topic != SUICIDE:
            previous = state.questions[-1].topic
            if previous == SUICIDE or previous not in state.plan.safety_criteria:
                lead = least_used(state, script.leads.safety)
        elif state.decisions[-1].decision.action == "met" and state.decisions[-1].topic in state.plan.criteria:
            lead = state.plan.criteria[state.decisions[-1].topic].empathy or ""
        say = f"{lead} {own_question(state, move, script)}".strip()
        return Asked(topic=move.topic, say=say, style=move.style, reason="Fixed wording.")

    def _worded_question(self, state: State, move: Move) -> Asked:
        own = own_question(state, move, self.script)
        try:
            draft = state.proposals[-1].draft if move.topic == FREE else self.emotional.word(state, move)
            say = draft.say.strip() if draft else ""
            fault = fault_in(say, state, move, self.script, self.embedder)
        except ModelError as error:
            draft, fault = None, str(error)
        if fault or not draft:
            draft = Draft(say=own, reason="Fixed wording stands in.")
        say = draft.say.strip()
        return Asked(
            topic=move.topic,
            say=say,
            style=move.style,
            reason=draft.reason,
            own_wording=say.endswith(own),
            fallback=fault,
        )

    def _close(self, state: State, ending: Ending) -> Iterator[Event]:
        closings, alerts = self.script.closings, list(state.alerts)
        cut_off = ending in CUT_OFF and not any(alert.urgent for alert in alerts)
        if cut_off and (alert := alert_on_leaving(state)):
            alerts.append(alert)
            yield Alerted(alert=alert)
        contacts = "\n".join(state.plan.contacts)
        if any(alert.urgent for alert in alerts):
            yield Ended(status="escalated", ending="risk", say=f"{closings.crisis}\n{contacts}")
            return
        say = closings.model_dump().get(ending, closings.early)
        if alerts or ending in ("stopped", "model_failed"):
            say += f" {closings.after_alert}\n{contacts}"
        asked_all = ending == "finished" or state.inquiry(SUICIDE).decision is not None
        conclusive = ending not in ("screen_failed", "model_failed") and asked_all and is_conclusive(state)
        yield Ended(status="concluded" if conclusive else "inconclusive", ending=ending, say=say)


def record(state: State, events: Sequence[Event], save: Save) -> State:
    for event in events:
        save(event)
        state = state.after(event)
    return state
