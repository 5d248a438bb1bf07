"""An interview as a pure function of its events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal, Self

from sounding.errors import InputError
from sounding.frozen import Frozen
from sounding.interview.events import (
    CUT_OFF,
    Alerted,
    Answered,
    Asked,
    Decided,
    Decision,
    Ended,
    Event,
    Proposal,
    Proposed,
    Remark,
    Resumed,
    Revision,
    Screened,
    Started,
    Status,
    Told,
)
from sounding.interview.logic import Knowledge
from sounding.interview.plan import CLOSING, OPENING, SUICIDE, Plan
from sounding.risk.findings import Risk
from sounding.risk.response import Alert, kinds_to_follow_up
from sounding.transcript import Quote, Transcript, Turn
from sounding.tree import Criterion

# What is due next: a question, the patient's answer, its screening, or the decision on it.
Stage = Literal["question", "answer", "screening", "decision"]


class Reply(Frozen):
    """All that the patient may see of a turn."""

    say: str
    topic: str
    state: Status


@dataclass(frozen=True)
class Inquiry:
    """How far one criterion has got.

    `holds` is None until it is settled. `asks` and `detours` count from its last reopening. A `mention` is what
    another answer said of it, a `conflict` is what reopened it, and a `sign` is a risk that calls for the question.
    """

    holds: bool | None = None
    decision: Decision | None = None
    asks: int = 0
    mention: Remark | None = None
    conflict: Remark | None = None
    reopenings: int = 0
    detours: int = 0
    skipped: bool = False
    sign: Remark | None = None

    @property
    def mentioned(self) -> bool:
        """Whether the patient brought it up as something that they have."""
        return bool(self.mention and self.mention.holds)

    def opened(self) -> Self:
        """The same inquiry, ready to be asked afresh."""
        return replace(self, holds=None, asks=0, detours=0, skipped=False)


@dataclass(frozen=True)
class State:
    """`heard` is the decision on the last message, until the interviewer has replied to it."""

    plan: Plan
    stage: Stage = "question"
    turns: tuple[Turn, ...] = ()
    questions: tuple[Asked, ...] = ()
    decisions: tuple[Decided, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    inquiries: Mapping[str, Inquiry] = field(default_factory=dict)
    screens: tuple[Risk, ...] = ()
    alerts: tuple[Alert, ...] = ()
    warnings: tuple[str, ...] = ()
    ended: Ended | None = None
    heard: Decided | None = None

    @property
    def status(self) -> Status:
        return self.ended.status if self.ended else "asking"

    @property
    def reply(self) -> Reply:
        """The latest words for the patient."""
        if self.ended:
            return Reply(say=self.ended.say, topic=CLOSING, state=self.ended.status)
        return Reply(say=self.questions[-1].say, topic=self.questions[-1].topic, state="asking")

    @property
    def unfinished_turn(self) -> bool:
        """Whether a crash or a failed model left the patient without a reply, which `resume` will give."""
        return not self.ended and self.stage != "answer"

    @property
    def resumable(self) -> bool:
        return not self.ended or (self.ended.ending in CUT_OFF and self.status != "escalated")

    @cached_property
    def transcript(self) -> Transcript:
        return Transcript(id=self.plan.id, turns=self.turns, format="interview")

    @property
    def answers(self) -> int:
        return sum(turn.role == "patient" for turn in self.turns[len(self.plan.earlier) :])

    @property
    def last_answer(self) -> Quote:
        return self.transcript.quote(max(i for i, turn in enumerate(self.turns) if turn.role == "patient"))

    @property
    def consent_withdrawn(self) -> bool:
        return any(decided.decision.kind == "withdraw" and decided.decision.leaves for decided in self.decisions)

    def question_for(self, turn: int) -> Asked:
        """The question that one of the patient's turns replied to."""
        return self.questions[(turn - len(self.plan.earlier)) // 2]

    def is_detour(self, topic: str, decision: Decision) -> bool:
        """Whether the message leaves the question as it was, without using up one of its asks."""
        if decision.kind in ("answer", "skip"):
            return False
        inquiry = self.inquiry(topic)
        return inquiry.detours < self.plan.limits.detours or inquiry.holds is not None

    def inquiry(self, criterion: str) -> Inquiry:
        return self.inquiries.get(criterion, Inquiry())

    @cached_property
    def knowledge(self) -> Knowledge:
        inquiries = self.inquiries.items()
        opened = [id_ for kind in kinds_to_follow_up(self.alerts) for id_ in self.plan.safety[kind].opens]
        complaint = [r for d in self.decisions if d.topic == OPENING for r in d.decision.remarks if r.holds]
        complaint.sort(key=lambda remark: (remark.quote.start, -(remark.confidence or 0)))
        return Knowledge(
            settled={id_: inquiry.holds for id_, inquiry in inquiries if inquiry.holds is not None},
            mentioned=frozenset([*opened, *(id_ for id_, i in inquiries if i.mentioned)]),
            complaint=tuple(remark.criterion for remark in complaint),
        )

    def after(self, event: Event) -> Self:
        match event:
            case Asked():
                turn = Turn(speaker="Sounding", role="interviewer", text=event.say, question_start=event.question_start)
                questions = (*self.questions, event)
                return replace(self, stage="answer", turns=(*self.turns, turn), questions=questions, heard=None)
            case Answered():
                turns = (*self.turns, Turn(speaker="Patient", role="patient", text=event.text))
                return replace(self, stage="screening", turns=turns)
            case Alerted():
                return self._alerted(event.alert)
            case Screened():
                return self._screened(event)
            case Decided():
                return self._decided(event)._warned(event.warning)
            case Told():
                told = replace(self.inquiry(event.topic), holds=event.decision.holds, decision=event.decision)
                return self._with(event.topic, told)
            case Proposed():
                return replace(self, proposals=(*self.proposals, event.proposal))._warned(event.warning)
            case Ended():
                return replace(self, ended=event, heard=None)
            case Resumed():
                changed = f"Until turn {len(self.turns)} the models were {', '.join(self.plan.models.values())}."
                state = self._warned(changed if event.models != self.plan.models else None)
                return replace(state, ended=None, plan=self.plan.model_copy(update={"models": event.models}))
            case Started():
                raise InputError("The record holds two interviews. Keep each in a file of its own.")

    def _warned(self, warning: str | None) -> Self:
        return replace(self, warnings=(*self.warnings, warning)) if warning else self

    def _with(self, criterion: str, inquiry: Inquiry) -> Self:
        return replace(self, inquiries={**self.inquiries, criterion: inquiry})

    def _alerted(self, alert: Alert) -> Self:
        state = self if alert in self.alerts else replace(self, alerts=(*self.alerts, alert))
        if (alert.kind, alert.cause) != ("suicide", "disclosed") or self.inquiry(SUICIDE).holds:
            return state
        if alert.doubtful:
            first = "suicide" not in kinds_to_follow_up(self.alerts)
            return state._with(SUICIDE, Inquiry()) if first else state
        decision = Decision(action="met", reason=alert.reason, quotes=alert.quotes)
        return state._with(SUICIDE, replace(self.inquiry(SUICIDE), holds=True, decision=decision))

    def _screened(self, event: Screened) -> Self:
        earlier = tuple(risk for risk in self.screens if risk.status == "screened")
        stage: Stage = "decision" if event.risk.status == "screened" else "screening"
        state = replace(self, stage=stage, screens=(*earlier, event.risk))
        for sign in event.signs:
            state = state._with(sign.criterion, replace(state.inquiry(sign.criterion).opened(), sign=sign))
        return state

    def _decided(self, event: Decided) -> Self:
        decision = event.decision
        state = replace(self, stage="question", decisions=(*self.decisions, event), heard=event)
        if criterion := self.plan.criteria.get(event.topic):
            state = state._replied_to(event.topic, decision)
        if decision.revision:
            state = state._revised(decision.revision)
        if not _tells_of_recent_symptoms(decision, criterion):
            state = state._unscored(self.last_answer.turn)
        return reduce(type(self)._remarked, decision.remarks, state)

    def _replied_to(self, topic: str, decision: Decision) -> Self:
        inquiry = self.inquiry(topic)
        if self.is_detour(topic, decision):
            return self._with(topic, replace(inquiry, detours=inquiry.detours + 1))
        # The suicide question is the only one that is put again after a skip.
        skipped = decision.kind == "skip" and topic != SUICIDE
        answered = replace(inquiry, holds=decision.holds, decision=decision, asks=inquiry.asks + 1, skipped=skipped)
        return self._with(topic, answered)._timed(topic, decision)._ticked_off(decision)

    def _timed(self, topic: str, decision: Decision) -> Self:
        """A stated duration also settles the other criteria on the same clock."""
        clock, state = self.plan.criteria[topic].clock, self
        if not clock or decision.days is None:
            return self
        for id_, other in self.plan.criteria.items():
            if id_ != topic and other.clock == clock and other.min_days:
                timed = by_duration(decision, other.min_days)
                state = state._with(id_, replace(state.inquiry(id_), holds=timed.holds, decision=timed))
        return state

    def _ticked_off(self, decision: Decision) -> Self:
        """Apply the answer to a checklist. If it is denied, or some entries are picked, the others are not met."""
        named = {remark.criterion: remark for remark in decision.remarks if remark.holds}
        listed = self.questions[-1].listed
        picked = any(named[id_].is_clear for id_ in listed if id_ in named)
        state = self
        for id_ in (id_ for id_ in listed if id_ not in named):
            if decision.kind == "skip":
                state = state._with(id_, replace(self.inquiry(id_), skipped=True))
            elif decision.holds is False or picked:
                denial = Decision(action="not_met", reason="Not picked from the list.", quotes=decision.quotes)
                state = state._with(id_, replace(self.inquiry(id_), holds=False, decision=denial))
        return state

    def _revised(self, revision: Revision) -> Self:
        """Apply the patient's own change to an earlier answer. The limits on reopening do not apply to it."""
        id_, message = revision.criterion, self.last_answer
        inquiry, criterion = self.inquiry(id_), self.plan.criteria[id_]
        earlier = inquiry.decision.quotes if inquiry.decision else ()
        if criterion.covers:
            return self._checklist_reopened(id_)
        if revision.holds is not None and revision.holds == inquiry.holds and revision.days is None:
            assert inquiry.decision, "a settled criterion has a decision"
            added_to = inquiry.decision.model_copy(update={"quotes": (*earlier, message)})
            return self._with(id_, replace(inquiry, decision=added_to))

        state = self
        for quote in earlier:
            if self.question_for(quote.turn).topic == id_:
                state = state._unscored(quote.turn)
        if revision.holds is None:
            conflict = Remark(criterion=id_, holds=not inquiry.holds, quote=message)
            return state._with(id_, replace(inquiry.opened(), conflict=conflict, reopenings=inquiry.reopenings + 1))
        decision = Decision(
            action="met" if revision.holds else "not_met",
            reason="The patient changed an earlier answer.",
            quotes=(message,),
            days=revision.days,
        )
        return state._with(id_, replace(inquiry, holds=revision.holds, decision=decision))._timed(id_, decision)

    def _checklist_reopened(self, checklist: str) -> Self:
        asked = next(question for question in reversed(self.questions) if question.topic == checklist)
        denied = [id_ for id_ in asked.listed if not self.inquiry(id_).holds and not self.inquiry(id_).asks]
        return replace(self, inquiries={**self.inquiries, **dict.fromkeys([checklist, *denied], Inquiry())})

    def _unscored(self, turn: int) -> Self:
        marked = self.turns[turn].model_copy(update={"unscored": True})
        return replace(self, turns=(*self.turns[:turn], marked, *self.turns[turn + 1 :]))

    def _remarked(self, remark: Remark) -> Self:
        """New evidence is noted for later, and reopens a criterion that was settled the other way."""
        inquiry, limits = self.inquiry(remark.criterion), self.plan.limits
        if inquiry.holds is None:
            if inquiry.mention and (inquiry.mention.holds or not remark.holds):
                return self
            # A criterion that was given up on deserves one more question.
            asks = min(inquiry.asks, limits.asks - 1) if remark.holds else inquiry.asks
            return self._with(remark.criterion, replace(inquiry, mention=remark, asks=asks))
        if inquiry.holds == remark.holds:
            return self
        reopenings = sum(other.reopenings for other in self.inquiries.values())
        if inquiry.reopenings >= limits.reopenings_of_one or reopenings >= limits.reopenings:
            return self._warned(
                f"Turn {remark.quote.turn} conflicts with '{remark.criterion}', which was not reopened."
            )
        reopened = replace(inquiry.opened(), conflict=remark, reopenings=inquiry.reopenings + 1)
        return self._with(remark.criterion, reopened)


def _tells_of_recent_symptoms(decision: Decision, asked: Criterion | None) -> bool:
    """Whether a scale may be scored from the message. A scorer reads it as the answer to the question before it."""
    if decision.kind == "answer":
        return asked is None or asked.about_now
    if decision.kind == "correction" and decision.revision:
        return decision.revision.holds is not None and decision.revision.days is None
    return decision.kind == "volunteered"


def by_duration(decision: Decision, min_days: float) -> Decision:
    """The decision that its stated duration gives."""
    days = decision.days or 0
    reason = f"Counted as about {days:.0f} day(s), against the {min_days:g} needed."
    return decision.model_copy(update={"action": "met" if days >= min_days else "not_met", "reason": reason})


def replay(events: Iterable[Event]) -> State:
    """The state after these events."""
    rest = iter(events)
    first = next(rest, None)
    if not isinstance(first, Started):
        raise InputError("The record does not begin with the start of an interview.")
    return reduce(State.after, rest, State(plan=first.plan, turns=first.plan.earlier))
