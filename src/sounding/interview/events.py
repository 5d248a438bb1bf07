"""What can happen in an interview. A list of these is its stored form."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from sounding.errors import InputError
from sounding.frozen import Frozen
from sounding.interview.plan import Plan
from sounding.risk.findings import Risk
from sounding.risk.response import Alert
from sounding.transcript import Quote

Action = Literal["met", "not_met", "more_detail", "contradiction"]
Style = Literal["open", "closed", "gentle", "confirm", "recheck"]
Status = Literal["asking", "concluded", "inconclusive", "escalated"]
Ending = Literal["finished", "turn_limit", "no_answers", "left", "stopped", "risk", "screen_failed", "model_failed"]
# Endings that nobody in the clinic chose, after which the interview may go on.
CUT_OFF: tuple[Ending, ...] = ("left", "screen_failed", "model_failed")


class Remark(Frozen):
    """What an answer says of a criterion other than the one that was asked."""

    criterion: str
    holds: bool
    quote: Quote
    confidence: float | None = None


class Draft(Frozen):
    """Words for the patient, with the reason for choosing them."""

    say: str
    reason: str


class Decision(Frozen):
    """The Reasonable Mind's view of an answer.

    `days` is a duration that the answer states. A single agent also drafts the next question, for `draft_topic`.
    """

    action: Action
    reason: str
    quotes: tuple[Quote, ...] = ()
    confidence: float | None = None
    remarks: tuple[Remark, ...] = ()
    days: float | None = None
    draft: Draft | None = None
    draft_topic: str | None = None


class Proposal(Frozen):
    """One step of a baseline that has no tree: the next question, or the outcomes it favours, best first."""

    draft: Draft | None = None
    outcomes: tuple[str, ...] = ()
    verdicts: dict[str, bool] = {}
    summary: str = ""


class Started(Frozen):
    type: Literal["started"] = "started"
    version: Literal[1] = 1
    plan: Plan


class Asked(Frozen):
    """`own_wording` tells that the question is the tree's. `fallback` tells why a mind's wording was not used."""

    type: Literal["asked"] = "asked"
    topic: str
    say: str
    style: Style
    reason: str
    own_wording: bool = True
    fallback: str | None = None


class Answered(Frozen):
    type: Literal["answered"] = "answered"
    text: str


class Alerted(Frozen):
    type: Literal["alerted"] = "alerted"
    alert: Alert


class Screened(Frozen):
    type: Literal["screened"] = "screened"
    risk: Risk


class Decided(Frozen):
    """`warning` tells why a mind's decision was missing or set aside."""

    type: Literal["decided"] = "decided"
    topic: str
    decision: Decision
    warning: str | None = None


class Proposed(Frozen):
    type: Literal["proposed"] = "proposed"
    proposal: Proposal
    warning: str | None = None


class Ended(Frozen):
    type: Literal["ended"] = "ended"
    status: Literal["concluded", "inconclusive", "escalated"]
    ending: Ending
    say: str


class Resumed(Frozen):
    """`models` are those that go on from here."""

    type: Literal["resumed"] = "resumed"
    models: dict[str, str]


Event = Started | Asked | Answered | Alerted | Screened | Decided | Proposed | Ended | Resumed

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def parse_event(text: str | bytes) -> Event:
    """The reverse of `event.model_dump_json()`."""
    try:
        return _EVENT.validate_json(text)
    except ValidationError:
        raise InputError("This is not an interview's record, or a newer Sounding wrote it.") from None
