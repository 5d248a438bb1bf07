"""What can happen in an interview. A list of these is its stored form."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from sounding.errors import InputError
from sounding.frozen import Frozen, omitted_when
from sounding.interview.plan import Plan
from sounding.model import MessageKind
from sounding.risk.findings import Risk
from sounding.risk.response import Alert
from sounding.transcript import Quote

Action = Literal["met", "not_met", "more_detail", "contradiction"]
Style = Literal["open", "closed", "gentle", "confirm", "recheck"]
Status = Literal["asking", "concluded", "inconclusive", "escalated"]
Ending = Literal[
    "finished",
    "turn_limit",
    "no_answers",
    "left",
    "stopped",
    "risk",
    "screen_failed",
    "model_failed",
    "consent_withdrawn",
]
# Endings that nobody in the clinic chose, after which the interview may go on.
CUT_OFF: tuple[Ending, ...] = ("left", "screen_failed", "model_failed")
# The confidence from which a remark counts as something that the patient said.
CLEAR_REMARK = 0.8


class Remark(Frozen):
    """What an answer says of a criterion other than the one that was asked."""

    criterion: str
    holds: bool
    quote: Quote
    confidence: float | None = None

    @property
    def is_clear(self) -> bool:
        """A language model gives no confidence, and reports only what was plainly said."""
        return self.confidence is None or self.confidence >= CLEAR_REMARK


class Revision(Frozen):
    """A change to an earlier answer. If `holds` is None, the criterion is asked again. `days` is its new duration."""

    criterion: str
    holds: bool | None = None
    days: float | None = None


class Draft(Frozen):
    """Words for the patient, with the reason for choosing them."""

    say: str
    reason: str


class Decision(Frozen):
    """The Reasonable Mind's view of a message.

    Only a message whose `kind` is "answer" can settle the question. `leaves` means that the patient is certainly
    stopping, and need not be asked to confirm it. `days` is a duration that the answer states. A single agent also
    drafts the next question, for `draft_topic`.
    """

    action: Action
    reason: str
    quotes: tuple[Quote, ...] = ()
    confidence: float | None = None
    remarks: tuple[Remark, ...] = ()
    days: float | None = None
    draft: Draft | None = None
    draft_topic: str | None = None
    kind: MessageKind = "answer"
    revision: Revision | None = None
    leaves: bool = False

    @property
    def holds(self) -> bool | None:
        return {"met": True, "not_met": False}.get(self.action)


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
    """`own_wording` is true if the question is the tree's. `fallback` says why a mind's wording was not used.

    `question_start` is where the question begins in `say`. `listed` holds the criteria that a checklist asks about,
    and `summarised` those that were summed up before the question.
    """

    type: Literal["asked"] = "asked"
    topic: str
    say: str
    style: Style
    reason: str
    own_wording: bool = True
    fallback: str | None = None
    question_start: Annotated[int, omitted_when(0)] = 0
    listed: Annotated[tuple[str, ...], omitted_when(())] = ()
    summarised: Annotated[tuple[str, ...], omitted_when(())] = ()

    @property
    def question(self) -> str:
        return self.say[self.question_start :]


class Answered(Frozen):
    type: Literal["answered"] = "answered"
    text: str


class Alerted(Frozen):
    type: Literal["alerted"] = "alerted"
    alert: Alert


class Screened(Frozen):
    """`signs` name the safety questions that the message calls for, even if they were answered before."""

    type: Literal["screened"] = "screened"
    risk: Risk
    signs: tuple[Remark, ...] = ()


class Decided(Frozen):
    """`warning` says why a mind's decision was missing or set aside."""

    type: Literal["decided"] = "decided"
    topic: str
    decision: Decision
    warning: str | None = None


class Told(Frozen):
    """An earlier message settles this criterion, so it is not asked."""

    type: Literal["told"] = "told"
    topic: str
    decision: Decision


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


Event = Started | Asked | Answered | Alerted | Screened | Decided | Told | Proposed | Ended | Resumed

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def parse_event(text: str | bytes) -> Event:
    """The reverse of `event.model_dump_json()`."""
    try:
        return _EVENT.validate_json(text)
    except ValidationError:
        raise InputError("This is not an interview's record, or a newer Sounding wrote it.") from None
