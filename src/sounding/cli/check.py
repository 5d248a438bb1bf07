"""`sounding check`."""

from pathlib import Path
from typing import Annotated

import typer


def command(file: Annotated[Path, typer.Argument(help="A scale in YAML, or a tree in YAML or bigtree CSV.")]) -> None:
    """Check a scale or a decision tree of your own."""
    from sounding.content.scales import load_scale
    from sounding.content.trees import load_tree
    from sounding.content.trees.bigtree import is_bigtree
    from sounding.content.yaml_file import read_yaml

    if not is_bigtree(file) and read_yaml(file).keys() & {"items", "bands", "cutoff"}:
        scale = load_scale(file)
        typer.echo(f"{file}: {scale.name} is a valid scale of {len(scale.items)} items, {scale.min} to {scale.max}.")
    else:
        tree = load_tree(file)
        typer.echo(f"{file}: {tree.name} is a valid tree with {len(tree.outcomes)} outcomes.")
