"""Three-valued logic over a tree's rules: a test is True, False, or None while unknown criteria leave it open."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from math import prod

from sounding.tree import Rule, Tree, descendants

# Guesses that only order the alternatives. They never settle anything.
_CHANCE_IF_UNKNOWN = 0.3
_CHANCE_IF_MENTIONED = 0.8


@dataclass(frozen=True)
class Knowledge:
    """`complaint` holds the criteria that the opening complaint brought up, in the patient's order."""

    settled: Mapping[str, bool] = field(default_factory=dict)
    mentioned: frozenset[str] = frozenset()
    complaint: tuple[str, ...] = ()


class Logic:
    """One tree's tests, given what is known."""

    def __init__(self, tree: Tree, known: Knowledge) -> None:
        self.tree = tree
        self.known = known
        self._truths: dict[str, bool | None] = {}
        self._chances: dict[str, float] = {}
        self._unknowns: dict[str, list[str]] = {}

    def members(self, rule: Rule) -> list[str]:
        """The members that take part. Where order is free, what the patient brought up comes first."""
        raised = [id_ for id_ in rule.if_mentioned if id_ in self.known.mentioned or self.truth(id_)]
        members = [*rule.of, *raised]
        return members if rule.needs == "all" else sorted(members, key=lambda id_: id_ not in self.known.mentioned)

    def truth(self, test: str) -> bool | None:
        if test not in self._truths:
            rule = self.tree.rules.get(test)
            self._truths[test] = self._count(rule) if rule else self.known.settled.get(test)
        return self._truths[test]

    def _count(self, rule: Rule) -> bool | None:
        values = [self.truth(member) for member in self.members(rule)]
        exclusions = [self.truth(member) for member in rule.unless]
        if len(values) - values.count(False) < rule.threshold or any(exclusions):
            return False
        return True if values.count(True) >= rule.threshold and None not in exclusions else None

    def chance(self, test: str) -> float:
        """A rough likelihood that the test holds."""
        if (truth := self.truth(test)) is not None:
            return float(truth)
        if not (rule := self.tree.rules.get(test)):
            return _CHANCE_IF_MENTIONED if test in self.known.mentioned else _CHANCE_IF_UNKNOWN
        if test not in self._chances:
            by_count, members = [1.0], self.members(rule)
            # Once the first requirement is met, the others are likelier too.
            power = 0.5 if rule.needs == "all" and self.truth(members[0]) else 1
            for chance in (self.chance(member) ** power for member in members):
                by_count = [a * (1 - chance) + b * chance for a, b in zip([*by_count, 0], [0, *by_count], strict=True)]
            self._chances[test] = sum(by_count[rule.threshold :]) * prod(1 - self.chance(m) for m in rule.unless)
        return self._chances[test]

    def unknowns(self, test: str) -> list[str]:
        """The criteria that keep a test open."""
        if self.truth(test) is not None:
            return []
        if not (rule := self.tree.rules.get(test)):
            return [test]
        if test not in self._unknowns:
            members = [*self.members(rule), *rule.unless]
            self._unknowns[test] = list(dict.fromkeys(id_ for member in members for id_ in self.unknowns(member)))
        return self._unknowns[test]

    def grounds(self, test: str) -> list[str]:
        """The criteria that explain a test's value. For a failed list of requirements, only the first to fail."""
        children = {}
        for id_, rule in self.tree.rules.items():
            members = self.members(rule)
            failed = [member for member in members if self.truth(member) is False]
            if len(members) - len(failed) < rule.threshold:
                children[id_] = tuple(failed[:1] if rule.needs == "all" else members)
            else:
                children[id_] = (*members, *(member for member in rule.unless if self.truth(member) is not False))
        return [id_ for id_ in descendants(test, children) if id_ in self.tree.criteria]

    def next_question(self, test: str, spent: Collection[str], barren: set[str] | None = None) -> str | None:
        """The first criterion worth asking for this test, leaving out the `spent` ones."""
        barren = set() if barren is None else barren
        truth, rule = self.truth(test), self.tree.rules.get(test)
        if not rule:
            return test if truth is None and test not in spent else None
        if truth is False or test in barren:
            return None
        barren.add(test)
        members = self.members(rule)
        if truth and not rule.ask_all:
            members = [member for member in members if self.truth(member)]
        for member in members:
            if question := self.next_question(member, spent, barren):
                return question
            # Later members take the first for granted: "How long did the high spell last?"
            if rule.needs == "all" and self.truth(members[0]) is None:
                return None
        return next(filter(None, (self.next_question(member, spent, barren) for member in rule.unless)), None)
