"""What an interview sets out to do. It is stored with the interview, so later changes of content cannot alter it."""

from functools import cached_property
from typing import Literal

from sounding.frozen import Frozen
from sounding.model import RiskKind
from sounding.scale import Scale
from sounding.transcript import Turn
from sounding.tree import Criterion, Tree

Strategy = Literal["wisemind", "single_agent", "knowledge_free", "knowledge_in_context", "knowledge_retrieved"]
UNSTRUCTURED: tuple[Strategy, ...] = ("knowledge_free", "knowledge_in_context", "knowledge_retrieved")

SUICIDE = "suicidal_thoughts"
ATTEMPT_EVER = "suicide_attempt_ever"
RECENT_ATTEMPT = "recent_suicide_attempt"
# Topics that are not criteria.
OPENING = "opening_complaint"
ANYTHING_ELSE = "anything_else"
FREE = "free_question"
PAUSED = "paused"
CONFIRM_STOP = "confirm_stop"
CONFIRM_WITHDRAWAL = "confirm_withdrawal"
WHICH_ANSWER = "which_answer"
CLOSING = "closing"


class Limits(Frozen):
    """`turns` counts the patient's messages. The safety questions may go beyond it.

    A detour is a reply that is not an answer, such as "what do you mean?". Past `detours`, each counts as an ask.
    """

    turns: int = 80
    unstructured_turns: int = 30
    asks: int = 2
    asks_when_decisive: int = 3
    detours: int = 3
    reopenings_of_one: int = 2
    reopenings: int = 5
    unknown_in_a_row: int = 4


class SafetyFollowUp(Frozen):
    """The questions on one kind of risk.

    `check` is the plain question that follows a possible risk, and "yes" to it raises an alert. `ask` follows an
    alert, and `again` follows any later sign. "Yes" to either of those escalates. After an alert, the criteria in
    `opens` count as brought up by the patient.
    """

    check: str | None = None
    ask: tuple[str, ...]
    again: str | None = None
    opens: tuple[str, ...] = ()

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.check, *self.ask, self.again)))


class Plan(Frozen):
    """A follow-up interview has `items`, their `scales` and the `earlier` turns in place of trees."""

    id: str
    strategy: Strategy = "wisemind"
    models: dict[str, str] = {}
    trees: tuple[Tree, ...] = ()
    items: dict[str, Criterion] = {}
    scales: tuple[Scale, ...] = ()
    earlier: tuple[Turn, ...] = ()
    safety: dict[RiskKind, SafetyFollowUp]
    safety_criteria: dict[str, Criterion]
    contacts: tuple[str, ...]
    limits: Limits = Limits()

    @cached_property
    def criteria(self) -> dict[str, Criterion]:
        """Everything that can be asked. No tree can reword a safety question."""
        of_trees = {id_: criterion for tree in self.trees for id_, criterion in tree.criteria.items()}
        return of_trees | self.items | self.safety_criteria

    @property
    def asked_of_everyone(self) -> list[str]:
        """A plan from before the lifetime question was added does not have it."""
        return [id_ for id_ in (SUICIDE, ATTEMPT_EVER) if id_ in self.safety_criteria]

    @cached_property
    def checks(self) -> dict[str, RiskKind]:
        """The plain question on each kind of risk, suicide first."""
        named: dict[str, RiskKind] = {steps.check: kind for kind, steps in self.safety.items() if steps.check}
        return {SUICIDE: "suicide", **named}
