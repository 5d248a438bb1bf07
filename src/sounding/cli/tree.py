"""`sounding tree`."""

from typing import Annotated

from typer import Argument, Option, echo

from sounding.cli import options


def command(
    name: Annotated[
        str | None, Argument(metavar="[NAME|FILE]", help="A built-in tree, or a YAML or CSV file. Omit it for a list.")
    ] = None,
    questions: Annotated[bool, Option("--questions", help="Show each decision's criteria and questions.")] = False,
    json: options.Json = False,
) -> None:
    """Draw a decision tree."""
    from rich.console import Console

    from sounding.content.trees import BUILTIN_TREES, load_tree
    from sounding.reports.tree import tree_for_terminal

    if name is None:
        for tree in map(load_tree, BUILTIN_TREES):
            echo(f"{tree.id:12}{tree.name}: {len(tree.nodes)} decisions, {len(tree.outcomes)} outcomes")
    elif json:
        echo(load_tree(name).model_dump_json(indent=2, exclude_defaults=True))
    else:
        Console().print(tree_for_terminal(load_tree(name), questions))
