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
    Screened,
    Started,
    Status,
)
from sounding.interview.logic import Knowledge
from sounding.interview.plan import CLOSING, OPENING, SUICIDE, Plan
from sounding.risk.findings import Risk
from sounding.risk.response import Alert, kinds_to_follow_up
from sounding.transcript import Quote, Transcript, Turn

# What is due next: a question, the patient's answer, its screening, or the decision on it.
Stage = Literal["question", "answer", "screening", "decision"]


class Reply(Frozen):
    """All that the patient may see of a turn."""

    say: str
    topic: str
    state: Status


@dataclass(frozen=True)
class Inquiry:
    """How far one criterion has got. `holds` is None until it is settled, and `asks` counts from its last reopening."""

    holds: bool | None = None
    decision: Decision | None = None
    asks: int = 0
    mention: Remark | None = None
    conflict: Remark | None = None
    reopenings: int = 0


@dataclass(frozen=True)
class State:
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
            mentioned=frozenset([*opened, *(id_ for id_, i in inquiries if i.mention and i.mention.holds)]),
            complaint=tuple(remark.criterion for remark in complaint),
        )

    def after(self, event: Event) -> Self:
        match event:
            case Asked():
                turns = (*self.turns, Turn(speaker="Sounding", role="interviewer", text=event.say))
                return replace(self, stage="answer", turns=turns, questions=(*self.questions, event))
            case Answered():
                turns = (*self.turns, Turn(speaker="Patient", role="patient", text=event.text))
                return replace(self, stage="screening", turns=turns)
            case Alerted():
                return self._alerted(event.alert)
            case Screened():
                earlier = tuple(risk for risk in self.screens if risk.status == "screened")
                stage: Stage = "decision" if event.risk.status == "screened" else "screening"
                return replace(self, stage=stage, screens=(*earlier, event.risk))
            case Decided():
                return self._decided(event)._warned(event.warning)
            case Proposed():
                return replace(self, proposals=(*self.proposals, event.proposal))._warned(event.warning)
            case Ended():
                return replace(self, ended=event)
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

    def _decided(self, event: Decided) -> Self:
        decision = event.decision
        state = replace(self, stage="question", decisions=(*self.decisions, event))
        if criterion := self.plan.criteria.get(event.topic):
            inquiry = self.inquiry(event.topic)
            holds = {"met": True, "not_met": False}.get(decision.action)
            state = state._with(event.topic, replace(inquiry, holds=holds, decision=decision, asks=inquiry.asks + 1))
            for id_, other in self.plan.criteria.items():
                shares_clock = criterion.clock and other.clock == criterion.clock and id_ != event.topic
                if shares_clock and other.min_days and decision.days is not None:
                    timed = by_duration(decision, other.min_days)
                    state = state._with(id_, replace(state.inquiry(id_), holds=timed.action == "met", decision=timed))
        return reduce(type(self)._remarked, decision.remarks, state)

    def _remarked(self, remark: Remark) -> Self:
        """New evidence is noted for confirming later, and reopens a criterion that was settled the other way."""
        inquiry, limits = self.inquiry(remark.criterion), self.plan.limits
        if inquiry.holds is None:
            if inquiry.mention and inquiry.mention.holds >= remark.holds:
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
        reopened = replace(inquiry, holds=None, asks=0, conflict=remark, reopenings=inquiry.reopenings + 1)
        return self._with(remark.criterion, reopened)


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
