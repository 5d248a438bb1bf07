"""A decision tree: criteria to ask about, rules that count them, and nodes that lead to outcomes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from sounding.frozen import Frozen

Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=100)]
Wording = Annotated[str, Field(min_length=1, max_length=3000)]
Ids = Annotated[tuple[Id, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or ())]
Urgency = Literal["routine", "soon", "urgent"]
OutcomeKind = Literal["diagnosis", "accompanying", "residual", "no_diagnosis"]

MAX_ENTRIES = 300
MAX_DEPTH = 60


class Criterion(Frozen):
    """One thing to find out. `text` is a sentence about "the patient", and "yes" to `closed` or `gentle` meets it.

    The other fields are optional, and docs/trees.md explains each.
    """

    text: Wording
    closed: Wording
    open: Wording | None = None
    gentle: Wording | None = None
    ask_first: Literal["closed", "open"] = "closed"
    mention: Wording | None = None
    cues: tuple[Wording, ...] = Field(default=(), max_length=10)
    intro: Wording | None = None
    empathy: Wording | None = None
    min_days: float | None = Field(default=None, gt=0)
    min_days_in_fortnight: float | None = Field(default=None, gt=0, le=14)
    clock: Id | None = None
    explain: Wording | None = None
    summary: Wording | None = None
    about_now: bool = True
    always_ask: bool = False
    keeps_open: bool = False
    listed_as: Wording | None = None
    covers: Ids = ()

    @property
    def in_summary(self) -> str | None:
        """How a summary names it, such as "trouble with your sleep"."""
        return self.summary or self.mention


class Rule(Frozen):
    """Met when enough of its members are, and none of `unless`. A member is a criterion or another rule.

    Members under `if_mentioned` take part only once the patient has brought them up.
    With `ask_all`, the remaining members are asked even after enough are met.
    """

    text: Wording
    needs: Literal["all", "any"] | Annotated[int, Field(ge=1)]
    of: Ids = ()
    if_mentioned: Ids = ()
    unless: Ids = ()
    ask_all: bool = False

    @model_validator(mode="after")
    def _check_count(self) -> Self:
        members = self.of + self.if_mentioned
        if len(members) < (self.needs if isinstance(self.needs, int) else 1):
            raise ValueError("lists too few members under 'of' for what it needs")
        if len(set(self.members)) < len(self.members):
            raise ValueError("lists a member twice")
        if self.needs == "all" and self.if_mentioned:
            raise ValueError("cannot need all of its members and have some under 'if_mentioned'")
        return self

    @property
    def members(self) -> tuple[str, ...]:
        return self.of + self.if_mentioned + self.unless

    @property
    def threshold(self) -> int:
        if self.needs == "all":
            return len(self.of)
        return 1 if self.needs == "any" else self.needs


class Node(Frozen):
    """A decision. Each branch lists nodes and outcomes, and all of them are visited, so a walk can find several."""

    test: Id
    yes: Ids = ()
    no: Ids = ()


class TreeOutcome(Frozen):
    """Where a walk ends. Beside a diagnosis, an `accompanying` outcome ranks lower and a `residual` one is dropped.

    An `urgent` outcome raises an alert. An `emergency` also ends the interview, and sends the patient to medical care.
    """

    name: Wording
    icd10: str | None = None
    urgency: Urgency = "routine"
    kind: OutcomeKind = "diagnosis"
    note: str = ""
    emergency: bool = False


class Tree(Frozen):
    """A whole tree. The walk begins at `start`, and goes on to `otherwise` if it has found no outcome.

    `checklists` are criteria that ask about several others in one question.
    `published` maps the WiseMind paper's leaf codes to outcomes, and `published_nodes` its decisions to tests.
    """

    id: Id
    name: Wording
    start: Id
    otherwise: Id | None = None
    nodes: dict[Id, Node] = Field(min_length=1, max_length=MAX_ENTRIES)
    rules: dict[Id, Rule] = Field(default={}, max_length=MAX_ENTRIES)
    criteria: dict[Id, Criterion] = Field(default={}, max_length=MAX_ENTRIES)
    outcomes: dict[Id, TreeOutcome] = Field(default={}, max_length=MAX_ENTRIES)
    checklists: Ids = ()
    published: dict[Id, Id] = {}
    published_nodes: dict[Id, Ids] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        self._check_names()
        _check_depth(self._members, "rules")
        _check_depth(self._steps, "nodes")
        targets = {self.start, self.otherwise, *(step for node in self.nodes.values() for step in node.yes + node.no)}
        if stranded := [id_ for id_ in (*self.nodes, *self.outcomes) if id_ not in targets]:
            raise ValueError(f"nothing leads to '{stranded[0]}'. Name it under a node's 'yes' or 'no', or remove it")
        dead_ends = [id_ for id_, node in self.nodes.items() if not (node.yes and node.no)]
        last_resort = set(self.below(self.otherwise)) if self.otherwise else set(self.nodes)
        if dead_end := next((id_ for id_ in dead_ends if id_ in last_resort), None):
            raise ValueError(f"node '{dead_end}' can end with no outcome. Give it both a 'yes' and a 'no'")
        return self

    def _check_names(self) -> None:
        if clashes := (self.nodes.keys() & self.outcomes.keys()) | (self.rules.keys() & self.criteria.keys()):
            raise ValueError(f"'{min(clashes)}' names two things. Rename one of them")
        if self.start not in self.nodes:
            raise ValueError(f"'start' names '{self.start}', which is not under 'nodes'")
        for id_ in self.checklists:
            if id_ not in self.criteria or not self.criteria[id_].covers:
                raise ValueError(f"'checklists' names '{id_}', which is not a criterion with 'covers'. Define it")
        steps = [(f"node '{id_}'", step) for id_, node in self.nodes.items() for step in node.yes + node.no]
        steps += [("'otherwise'", self.otherwise)] if self.otherwise else []
        steps += [("'published'", outcome) for outcome in self.published.values()]
        for place, step in steps:
            if step not in self.nodes and step not in self.outcomes:
                raise ValueError(f"{place} leads to '{step}', which is neither a node nor an outcome. Define it")
        tests = [(f"node '{id_}'", node.test) for id_, node in self.nodes.items()]
        tests += [(f"rule '{id_}'", member) for id_, rule in self.rules.items() for member in rule.members]
        tests += [("'published_nodes'", test) for listed in self.published_nodes.values() for test in listed]
        for place, test in tests:
            if test not in self.rules and test not in self.criteria:
                raise ValueError(f"{place} uses '{test}', which is neither a criterion nor a rule. Define it")

    def text(self, test: str) -> str:
        """What a criterion or rule says."""
        return self.rules[test].text if test in self.rules else self.criteria[test].text

    def criteria_in(self, test: str) -> list[str]:
        """The criteria that a test rests on, in the order of asking."""
        return [id_ for id_ in descendants(test, self._members) if id_ in self.criteria]

    def below(self, step: str) -> Iterator[str]:
        """A node or outcome, and everything that it leads to."""
        return descendants(step, self._steps)

    @cached_property
    def _members(self) -> dict[str, tuple[str, ...]]:
        return {id_: rule.members for id_, rule in self.rules.items()}

    @cached_property
    def _steps(self) -> dict[str, tuple[str, ...]]:
        return {id_: node.yes + node.no for id_, node in self.nodes.items()}


def descendants(first: str, children: Mapping[str, tuple[str, ...]]) -> Iterator[str]:
    """Depth first, each once."""
    waiting, seen = [first], set()
    while waiting:
        if (id_ := waiting.pop()) not in seen:
            seen.add(id_)
            yield id_
            waiting += reversed(children.get(id_, ()))


def _check_depth(children: Mapping[str, tuple[str, ...]], kind: str) -> None:
    depths: dict[str, int] = {}
    try:
        for id_ in TopologicalSorter(children).static_order():
            depths[id_] = 1 + max((depths[child] for child in children.get(id_, ())), default=0)
    except CycleError as error:
        raise ValueError(f"the {kind} go round in a circle ({' > '.join(reversed(error.args[1]))}). Break it") from None
    if max(depths.values(), default=0) > MAX_DEPTH:
        raise ValueError(f"the {kind} are nested more than {MAX_DEPTH} deep. Divide the tree")
