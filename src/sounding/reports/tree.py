"""Draw a decision tree, with an interview's path on it if there is one."""

from dataclasses import dataclass

from markupsafe import Markup
from rich.text import Text
from rich.tree import Tree as TerminalTree

from sounding.interview.result import TreePath
from sounding.tree import Tree, TreeOutcome

_VERDICTS = {"met": "met", "not_met": "not met", "unknown": "unknown"}


@dataclass(frozen=True)
class _Row:
    """A node or outcome, and the branch that leads to it. A node that was drawn before is a `repeat`."""

    branch: str
    step: str
    repeat: bool = False
    below: tuple["_Row", ...] = ()


def _outline(tree: Tree) -> list[_Row]:
    """The tree as nested lists. A node's last "no" follows it on the same level, which keeps long chains flat."""
    drawn: set[str] = set()

    def rows(branch: str, step: str) -> list[_Row]:
        if not (node := tree.nodes.get(step)) or step in drawn:
            return [_Row(branch, step, repeat=node is not None)]
        drawn.add(step)
        chained = len(node.no) == 1 and node.no[0] in tree.nodes and not branch.startswith(("yes", "and"))
        below = [row for target in node.yes for row in rows("yes", target)]
        for index, target in enumerate(() if chained else node.no):
            below += rows("and" if index else "no", target)
        return [_Row(branch, step, below=tuple(below)), *(rows("if not", node.no[0]) if chained else ())]

    return rows("", tree.start) + (rows("if nothing was found", tree.otherwise) if tree.otherwise else [])


def _outcome_label(outcome: TreeOutcome) -> str:
    details = filter(None, (outcome.icd10, None if outcome.urgency == "routine" else outcome.urgency))
    return ", ".join((outcome.name, *details))


def _test_label(tree: Tree, row: _Row) -> str:
    return tree.text(tree.nodes[row.step].test).rstrip(".?") + (" (as above)" if row.repeat else "?")


def tree_for_terminal(tree: Tree, questions: bool = False) -> TerminalTree:
    explained: set[str] = set()

    def plain(text: str, style: str = "") -> Text:
        return Text("".join(character if character.isprintable() else " " for character in text), style)

    def explain(parent: TerminalTree, test: str, prefix: str = "") -> None:
        if not (rule := tree.rules.get(test)):
            parent.add(plain(f"{prefix}{test}: {tree.criteria[test].closed}", "dim"))
        elif test in explained:
            parent.add(plain(f"{prefix}{test} (as above)", "dim"))
        else:
            explained.add(test)
            members = parent.add(plain(f"{prefix}{test}, needs {rule.needs} of", "dim"))
            for label, ids in (("", rule.of), ("if mentioned, ", rule.if_mentioned), ("unless ", rule.unless)):
                for id_ in ids:
                    explain(members, id_, label)

    def add(parent: TerminalTree, row: _Row) -> None:
        outcome = tree.outcomes.get(row.step)
        label = plain(_outcome_label(outcome), "bold green") if outcome else plain(_test_label(tree, row))
        child = parent.add(Text.assemble((f"{row.branch}: " if row.branch else "", "cyan"), label))
        if questions and not outcome and not row.repeat:
            explain(child, tree.nodes[row.step].test)
        for below in row.below:
            add(child, below)

    root = TerminalTree(plain(tree.name, "bold"))
    for row in _outline(tree):
        add(root, row)
    return root


def tree_as_html(tree: Tree, path: TreePath | None = None) -> Markup:
    """Nested lists of class `tree`. What lies on the path is in `strong`, and its `li` has the class `on-path`."""
    verdicts = {step.node: _VERDICTS[step.verdict] for step in path.steps} if path else {}
    reached = path.outcomes if path else ()

    def item(row: _Row, taken: bool) -> Markup:
        outcome, verdict = tree.outcomes.get(row.step), verdicts.get(row.step)
        label = Markup("{}").format(_outcome_label(outcome) if outcome else _test_label(tree, row))
        on_path = verdict is not None
        if outcome:
            on_path = taken and row.step in reached
        if on_path:
            label = Markup("<strong>{}</strong> <em>{}</em>").format(label, verdict or "reached")
        taken_branches = {"met": ("yes",), "not met": ("no", "and")}.get(verdict or "", ())
        below = Markup("").join(item(child, child.branch in taken_branches) for child in row.below)
        return Markup('<li class="{}"><span class="branch">{}</span> {}{}</li>').format(
            ("outcome" if outcome else "decision") + (" on-path" if on_path else ""),
            f"{row.branch}:" if row.branch else "",
            label,
            Markup("<ul>{}</ul>").format(below) if below else "",
        )

    return Markup('<ul class="tree">{}</ul>').format(Markup("").join(item(row, True) for row in _outline(tree)))
