"""Prompts as files beside their agents."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sounding.frozen import fingerprint

_NO_MARKUP = str.maketrans("<>[]", "‹›()")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """Someone's words on one line, with nothing that could pass for a tag or a line number."""
    return " ".join(_CONTROL.sub(" ", text).translate(_NO_MARKUP).split())


class Templates:
    """The `.jinja` files in the folder of a module."""

    def __init__(self, module_file: str) -> None:
        self._folder = Path(module_file).parent
        self._environment = Environment(
            loader=FileSystemLoader(self._folder), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self._environment.filters["plain"] = plain

    def render(self, name: str, /, **values: object) -> str:
        return self._environment.get_template(f"{name}.jinja").render(values).strip()

    def fingerprints(self) -> dict[str, str]:
        return {path.stem: fingerprint(path.read_text("utf-8")) for path in sorted(self._folder.glob("*.jinja"))}
