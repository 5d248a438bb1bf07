"""The built-in decision trees, and the loader for a site's own."""

from functools import cache
from pathlib import Path
from typing import Any

from sounding.content.trees.bigtree import is_bigtree, read_bigtree
from sounding.content.yaml_file import read_yaml, validated
from sounding.errors import UsageError
from sounding.frozen import Frozen
from sounding.tree import Criterion, Id, Ids, Node, Rule, Tree, TreeOutcome, descendants

BUILTIN_TREES = ("depression", "bipolar", "anxiety")

_FOLDER = Path(__file__).parent
_ALIASES = {"mdd": "depression", "bp": "bipolar", "elevated": "bipolar", "anx": "anxiety"}


class Parts(Frozen):
    """What a tree is made of, before it is checked as a whole."""

    nodes: dict[Id, Node] = {}
    rules: dict[Id, Rule] = {}
    criteria: dict[Id, Criterion] = {}
    outcomes: dict[Id, TreeOutcome] = {}
    checklists: Ids = ()


@cache
def library() -> Parts:
    """The criteria, rules and outcomes that any tree may use by name."""
    document = {part: read_yaml(_FOLDER / f"{part}.yaml")[part] for part in ("rules", "outcomes")}
    document["criteria"] = {}
    for path in sorted((_FOLDER / "criteria").glob("*.yaml")):
        document["criteria"] |= read_yaml(path)["criteria"]
    return validated(Parts, document, _FOLDER)


def load_tree(name: str | Path) -> Tree:
    """A built-in tree by name, or a site's own from a YAML or bigtree CSV file."""
    if (builtin := _ALIASES.get(str(name).lower(), str(name).lower())) in BUILTIN_TREES:
        return _builtin(builtin)
    path = Path(name)
    if not path.exists() and not path.suffix:
        raise UsageError(f"There is no tree named '{name}'. Use {', '.join(BUILTIN_TREES)} or the path of a file.")
    return read_bigtree(path) if is_bigtree(path) else _from_yaml(path)


@cache
def _builtin(name: str) -> Tree:
    return _from_yaml(_FOLDER / f"{name}.yaml")


def _from_yaml(path: Path) -> Tree:
    document = read_yaml(path)
    own = validated(Parts, {part: document[part] for part in Parts.model_fields if document.get(part)}, path)
    return validated(Tree, document | _with_borrowed(own, str(document.get("otherwise"))), path)


def _with_borrowed(own: Parts, otherwise: str) -> dict[str, Any]:
    """The tree's own definitions, and those that it names from the library."""
    shared = library()
    rules = {id_: rule for id_, rule in shared.rules.items() if id_ not in own.criteria} | own.rules
    members = {id_: rule.members for id_, rule in rules.items()}
    tests = dict.fromkeys(id_ for node in own.nodes.values() for id_ in descendants(node.test, members))
    steps = dict.fromkeys([*(step for node in own.nodes.values() for step in node.yes + node.no), otherwise])
    asked = [id_ for id_ in (*tests, *own.checklists) if id_ not in rules]
    criteria = {id_: shared.criteria[id_] for id_ in asked if id_ in shared.criteria}
    outcomes = {id_: shared.outcomes[id_] for id_ in steps if id_ in shared.outcomes and id_ not in own.nodes}
    return {
        "rules": {id_: rules[id_] for id_ in tests if id_ in rules} | own.rules,
        "criteria": criteria | own.criteria,
        "outcomes": outcomes | own.outcomes,
    }
