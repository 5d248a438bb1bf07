"""Build JSON schemas that every server takes: inlined, with all fields required, and no nulls or patient text."""

from collections.abc import Iterable, Sequence
from typing import Any

Schema = dict[str, Any]


def record(**fields: Schema) -> Schema:
    """The model writes the fields in this order, so evidence goes before conclusions."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def choice(description: str, choices: Iterable[str]) -> Schema:
    return {"type": "string", "description": description, "enum": list(choices)}


def number(description: str, choices: Iterable[int]) -> Schema:
    return {"type": "integer", "description": description, "enum": list(choices)}


def sentence(description: str, characters: int) -> Schema:
    return {"type": "string", "description": description, "minLength": 1, "maxLength": characters}


def several(description: str, entry: Schema, most: int, fewest: int = 0) -> Schema:
    return {"type": "array", "description": description, "items": entry, "minItems": fewest, "maxItems": most}


def citations(numbers: Sequence[int], most: int, fewest: int = 1) -> Schema:
    """No claim can be written without a line, and no line can be named that is not among `numbers`."""
    return several("The evidence, as line numbers.", number("A numbered line.", numbers), most, fewest)
