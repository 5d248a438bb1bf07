"""The interview's fixed wording, as `content` loads it."""

from pydantic import Field

from sounding.frozen import Frozen
from sounding.interview.plan import SafetyFollowUp
from sounding.model import RiskKind

Lines = tuple[str, ...]


class Closings(Frozen):
    """`early` serves any ending that has no words of its own."""

    finished: str
    early: str
    stopped: str
    after_alert: str
    crisis: str
    screen_failed: str
    model_failed: str


class Leads(Frozen):
    """What may be said before a question. Each list is used in turn, so that nothing is said twice running."""

    complaint: Lines
    no_complaint: Lines
    not_met: Lines
    terse: Lines
    rambling: Lines
    unclear: Lines
    asked_back: Lines
    last_try: Lines
    moving_on: Lines
    already_denied: Lines
    recheck: Lines
    cleared_up: Lines
    safety: Lines
    after_safety: Lines


class PlainAnswers(Frozen):
    """Whole messages that need no model to read them."""

    yes: frozenset[str]
    no: frozenset[str]
    unsure: frozenset[str]
    stop: frozenset[str]


class Script(Frozen):
    """`forbidden` maps each fault of a generated reply to the patterns that show it."""

    notice: str
    opening: str
    follow_up_opening: str
    follow_up_frequency: str
    anything_else: str
    confirmations: Lines = Field(min_length=1)
    free_fallbacks: Lines = Field(min_length=1)
    closings: Closings
    leads: Leads
    plain: PlainAnswers
    safety: dict[RiskKind, SafetyFollowUp]
    forbidden: dict[str, Lines]
    unkind: Lines = Field(min_length=1)
    kind: Lines = Field(min_length=1)
