"""Read a YAML file of clinical content into a validated type."""

import re
from collections.abc import Hashable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from sounding.decoding import decode
from sounding.errors import InputError
from sounding.frozen import describe_problems

Content = TypeVar("Content", bound=BaseModel)

MAX_BYTES = 1_000_000
_BOOLEAN = "tag:yaml.org,2002:bool"


class _Loader(yaml.SafeLoader):
    """Keeps `yes` and `no` as words, and refuses a repeated key, which would silently replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_Loader.yaml_implicit_resolvers = {
    first: [(tag, re.compile(r"(?i)^(true|false)$") if tag == _BOOLEAN else pattern) for tag, pattern in resolvers]
    for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
}


def read_text(path: Path) -> str:
    """A content file's text, in whichever encoding an editor saved it."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path}: is larger than 1 MB, the limit for a scale, tree or template. Check that it is one."
            )
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    text = decode(data).text
    if "\ufffd" in text or "\x00" in text:
        raise InputError(f"{path}: is not a text file, or is damaged. Save it as UTF-8 text.")
    return text


def read_yaml(path: Path) -> dict[str, Any]:
    """The file's top-level mapping."""
    try:
        document = yaml.load(read_text(path), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        advice = "Check the indentation, and put text that has a colon in quotes."
        raise InputError(f"{path}{line}: {error.problem}. {advice}") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise InputError(f"{path}: is not YAML. Save it as plain text, with 'name: value' lines.") from None
    if not isinstance(document, dict):
        raise InputError(f"{path}: has no 'name: value' lines. Start from a copy of a built-in file.")
    return document


def validated(kind: type[Content], document: object, path: Path) -> Content:
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise InputError(f"{path}: {describe_problems(error)}.") from None
