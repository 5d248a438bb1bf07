"""The WiseMind authors' virtual patients: a CSV of decisions and stories, named after the true outcome."""

import re
from dataclasses import dataclass
from pathlib import Path

from sounding.content.interview import load_script
from sounding.content.trees import BUILTIN_TREES, load_tree
from sounding.errors import InputError
from sounding.evaluation.patients.case import Fact, PatientCase, Persona
from sounding.evaluation.sheet import read_rows
from sounding.tree import Tree, descendants

# The published trees ask whether psychosis is confined to mood episodes, and ours the opposite.
_REVERSED = "psychosis_outside_mood_episodes"


@dataclass(frozen=True)
class _Decision:
    tests: tuple[str, ...]
    met: bool
    story: str
    on_path: bool


def published_cases(place: Path, tree: Tree | None = None, confirming: bool = False) -> list[PatientCase]:
    """The patients in a file or folder. With `tree`, only those that were written for it.

    Our criteria are finer than the file's decisions. Where a story leaves one open, the patient does not know,
    or with `confirming` says yes.
    """
    files = (
        sorted(path for path in place.rglob("[!.]*") if path.suffix.lower() == ".csv") if place.is_dir() else [place]
    )
    trees = [tree] if tree else [load_tree(name) for name in BUILTIN_TREES]
    cases = []
    for file in files:
        rows = read_rows(file, ("Node", "Met_Criteria", "Patient_Story"))
        if own := next((t for t in trees if _tests(t, rows[0]["Node"])), None):
            cases.append(_case(file, rows, own, confirming))
        elif not tree:
            raise InputError(f"{file}: its first node is in no built-in tree. Name the tree's file with --tree.")
    if not cases:
        raise InputError(f"{place}: holds no patient CSV{f' for the {tree.id} tree' if tree else ''}. Check the path.")
    return cases


def _tests(tree: Tree, node: str) -> tuple[str, ...]:
    return tree.published_nodes.get(node) or ((tree.nodes[node].test,) if node in tree.nodes else ())


def _case(file: Path, rows: list[dict[str, str]], tree: Tree, confirming: bool) -> PatientCase:
    leaf = re.sub(r"_\d+$", "", file.stem)
    if (outcome := tree.published.get(leaf, leaf)) not in tree.outcomes:
        raise InputError(f"{file}: '{leaf}' is no outcome of the {tree.id} tree. Name the file like MDD_0.csv.")
    # The path comes first, and ends at the leaf's own row, which would give the answer away and is not used.
    length = next((index for index, row in enumerate(rows) if row["Node"] == leaf), len(rows))
    decisions = [
        _Decision(tests, row["Met_Criteria"].lower() in ("true", "1"), row["Patient_Story"], index < length)
        for index, row in enumerate(rows)
        if (tests := _tests(tree, row["Node"]))
    ]
    facts = _facts(tree, decisions, confirming)
    path = {
        test: decision.met != (test == _REVERSED)
        for decision in decisions
        for test in decision.tests
        # "Not just an isolated attack" is no denial of attacks, when a later decision affirms them.
        if decision.on_path and (decision.met or test == _REVERSED or test not in facts)
    }
    persona = Persona(complaint=decisions[0].story or "I just came for a check-up.", facts=facts, style="stories")
    return PatientCase(id=file.stem, tree=tree, outcome=outcome, path=path, persona=persona)


def _facts(tree: Tree, decisions: list[_Decision], confirming: bool) -> dict[str, Fact]:
    """A criterion takes the story of the narrowest met decision that rests on it."""
    safety = {id_ for steps in load_script().safety.values() for id_ in steps.questions}
    # What a rule only listens for, such as gambling under a high mood, is no part of the decision.
    required = {id_: rule.of for id_, rule in tree.rules.items()}
    covered = [
        ([id_ for id_ in descendants(test, required) if id_ in tree.criteria], decision)
        for decision in decisions
        for test in decision.tests
        if decision.met and test != _REVERSED
    ]
    facts = {
        id_: Fact(holds=True if confirming or len(criteria) == 1 else None, words=decision.story or "Yes.")
        for criteria, decision in sorted(covered, key=lambda pair: -len(pair[0]))
        for id_ in criteria
        if id_ not in safety
    }
    for decision in decisions:
        if decision.on_path and _REVERSED in decision.tests:
            facts[_REVERSED] = Fact(holds=not decision.met, words=decision.story or ("No." if decision.met else "Yes."))
    return facts
