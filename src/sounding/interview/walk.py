"""Where a tree leads, given what is known, and what to ask next."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import prod

from sounding.interview.logic import Knowledge, Logic
from sounding.tree import Node, Tree, descendants

# A criterion that only makes an exclusion less likely helps an outcome a little, but is not needed for it.
_CLEARLY_LIKELIER = 1.05


@dataclass(frozen=True)
class Arrival:
    """The likeliest way to a node or outcome. It is certain when no unknown criterion lies on the way."""

    chance: float = 1
    unknowns: tuple[str, ...] = ()


class Walk:
    def __init__(self, tree: Tree, known: Knowledge) -> None:
        self.tree = tree
        self.logic = Logic(tree, known)
        self._emptiness: dict[str, float] = {}

    @property
    def complaint_rank(self) -> int:
        """How early the opening complaint points at this tree."""
        return self._rank(self.tree.criteria_in(self.tree.nodes[self.tree.start].test))

    def _rank(self, criteria: Collection[str]) -> int:
        complaint = self.logic.known.complaint
        return next((rank for rank, id_ in enumerate(complaint) if id_ in criteria), len(complaint))

    def _branch(self, node: Node, holds: bool) -> list[str]:
        """A branch's steps, those that the opening complaint points at first."""

        def leading_criteria(step: str) -> list[str]:
            if step not in self.tree.nodes:
                return []
            test = self.tree.nodes[step].test
            rule = self.tree.rules.get(test)
            return self.tree.criteria_in(rule.of[0] if rule and rule.needs == "all" else test)

        steps = node.yes if holds else node.no
        if len(steps) <= 1:
            return list(steps)
        return sorted(steps, key=lambda step: self._rank(leading_criteria(step)))

    @cached_property
    def arrivals(self) -> dict[str, Arrival]:
        """Every node and outcome that is not ruled out, in the order of walking."""
        arrivals: dict[str, Arrival] = {}
        self._arrive(self.tree.start, Arrival(), arrivals)
        if self.tree.otherwise and (chance := self._chance_of_nothing(self.tree.start)):
            unknowns = [id_ for step in arrivals if step in self.tree.outcomes for id_ in arrivals[step].unknowns]
            self._arrive(self.tree.otherwise, Arrival(chance, tuple(dict.fromkeys(unknowns))), arrivals)
        return arrivals

    def _arrive(self, step: str, arrival: Arrival, arrivals: dict[str, Arrival]) -> None:
        best = arrivals.get(step)
        if best and (not best.unknowns, best.chance) >= (not arrival.unknowns, arrival.chance):
            return
        arrivals[step] = arrival
        if node := self.tree.nodes.get(step):
            truth, chance = self.logic.truth(node.test), self.logic.chance(node.test)
            unknowns = tuple(dict.fromkeys([*arrival.unknowns, *self.logic.unknowns(node.test)]))
            for holds in (True, False) if truth is None else (truth,):
                onward = Arrival(arrival.chance * (chance if holds else 1 - chance), unknowns)
                for target in self._branch(node, holds):
                    self._arrive(target, onward, arrivals)

    def _chance_of_nothing(self, step: str) -> float:
        """How likely it is that no outcome lies beyond a step."""
        if not (node := self.tree.nodes.get(step)):
            return 0
        if step not in self._emptiness:
            chance = self.logic.chance(node.test)
            if_yes, if_no = (prod(map(self._chance_of_nothing, branch)) for branch in (node.yes, node.no))
            self._emptiness[step] = chance * if_yes + (1 - chance) * if_no
        return self._emptiness[step]

    def nodes(self, to_ask: bool = False) -> list[str]:
        """The nodes on the way, in order. `to_ask` leaves out those that presume what the patient has not told."""
        nodes = self._followed_from(self.tree.start, to_ask)
        may_find_nothing = any(not branch for step in nodes for branch in self._followed(self.tree.nodes[step]))
        if self.tree.otherwise and may_find_nothing and self._chance_of_nothing(self.tree.start) > 0.25:
            nodes += [step for step in self._followed_from(self.tree.otherwise, to_ask) if step not in nodes]
        return nodes

    def _followed_from(self, first: str, to_ask: bool) -> list[str]:
        children = {id_: tuple(chain(*self._followed(node, to_ask))) for id_, node in self.tree.nodes.items()}
        return [step for step in descendants(first, children) if step in children]

    def _followed(self, node: Node, to_ask: bool = False) -> list[list[str]]:
        """The branches to ask along. An open node leads to its "yes" too, if something speaks for it."""
        if (truth := self.logic.truth(node.test)) is not None:
            return [self._branch(node, truth)]
        known = self.logic.known
        signs = any(known.settled.get(id_, id_ in known.mentioned) for id_ in self.tree.criteria_in(node.test))
        if to_ask and self._subject_is_untold(node.test):
            signs = False
        return [self._branch(node, holds) for holds in ((True, False) if signs else (False,))]

    def _subject_is_untold(self, test: str) -> bool:
        """Someone who skipped the question on trauma must not be asked how long their reactions have lasted."""
        rule = self.tree.rules.get(test)
        if not rule or rule.needs != "all" or self.logic.truth(rule.of[0]) is not None:
            return False
        return self.logic.known.mentioned.isdisjoint(self.tree.criteria_in(rule.of[0]))

    def _leads_to_diagnosis(self, step: str) -> bool:
        outcomes = (self.tree.outcomes[id_] for id_ in self.tree.below(step) if id_ in self.tree.outcomes)
        return any(outcome.kind in ("diagnosis", "accompanying") for outcome in outcomes)

    def next_question(
        self, tired: Collection[str] = (), spent: Collection[str] = (), diagnoses_only: bool = False
    ) -> str | None:
        """The next criterion. A `tired` one is asked again only if a node depends on it, and a `spent` one never.

        `diagnoses_only` leaves out the nodes that lead only to outcomes which a diagnosis would displace.
        """
        for step in self.nodes(to_ask=True):
            if diagnoses_only and not self._leads_to_diagnosis(step):
                continue
            test = self.tree.nodes[step].test
            if question := self.logic.next_question(test, {*tired, *spent}):
                return question
            needless = set(tired) - set(self.logic.unknowns(test))
            if question := self.logic.next_question(test, {*needless, *spent}):
                return question
        return None


def path_to(tree: Tree, outcome: str) -> dict[str, bool] | None:
    """The criteria that a patient with this outcome is asked, in order, and whether each holds.

    As few hold as the outcome needs. None when no answers lead there.
    """

    def chance(known: Knowledge) -> float:
        arrival = Walk(tree, known).arrivals.get(outcome)
        return arrival.chance if arrival else 0

    def search(known: Knowledge) -> dict[str, bool] | None:
        if not (question := Walk(tree, known).next_question()):
            return dict(known.settled)
        options = [replace(known, settled={**known.settled, question: holds}) for holds in (False, True)]
        if_no, if_yes = map(chance, options)
        ordered = reversed(options) if if_yes > if_no * _CLEARLY_LIKELIER else options
        return next(filter(None, (search(option) for option in ordered if chance(option))), None)

    return search(Knowledge()) or search(Knowledge(mentioned=frozenset(tree.criteria)))
