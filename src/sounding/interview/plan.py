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
# Topics that are not criteria.
OPENING = "opening_complaint"
ANYTHING_ELSE = "anything_else"
FREE = "free_question"
CLOSING = "closing"


class Limits(Frozen):
    """`turns` counts the patient's messages. The suicide question and the safety follow-up may go beyond it."""

    turns: int = 80
    unstructured_turns: int = 30
    asks: int = 2
    asks_when_decisive: int = 3
    reopenings_of_one: int = 2
    reopenings: int = 5
    unknown_in_a_row: int = 4


class SafetyFollowUp(Frozen):
    """A "yes" to any of `ask` escalates. The criteria in `opens` count as brought up by the patient."""

    ask: tuple[str, ...]
    opens: tuple[str, ...] = ()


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
