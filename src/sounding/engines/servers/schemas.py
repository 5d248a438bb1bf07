"""Check a reply against its schema here, since a server may ignore the schema or refuse a part of it."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import ValidationError

BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems")

# OpenAI allows 1,000 enum values in a whole schema, and a schema may cite lines in dozens of places.
_MOST_ENUM_VALUES = 1000
_LONGEST_ENUM, _LONGEST_ENUM_IN_A_LARGE_SCHEMA = 60, 10

_FENCED = re.compile(r"```(?:json)?(.*)```", re.S)
_FAULTS = {
    "enum": "is not one of the allowed values",
    "type": "has the wrong type",
    "required": "lacks a field",
    "additionalProperties": "has a field that was not asked for",
    "minimum": "is out of range",
    "maximum": "is out of range",
    "minLength": "is empty",
    "minItems": "is empty",
    "maxLength": "is too long",
    "maxItems": "is too long",
}


def without_bounds(schema: Mapping[str, Any]) -> dict[str, Any]:
    """The schema with its bounds moved into descriptions. "At least one" stays, which every server takes."""
    bounds = {key: schema[key] for key in BOUNDS if key in schema and (key, schema[key]) != ("minItems", 1)}
    plain = {key: value for key, value in schema.items() if key not in bounds}
    if bounds:
        plain["description"] = f"{schema.get('description', '')} {json.dumps(bounds)}".strip()
    return _with_parts(plain, without_bounds)


def with_short_enums(schema: Mapping[str, Any]) -> dict[str, Any]:
    """The schema with each long list of numbers as a range. `decode` still holds the reply to the list."""
    shortened = _as_ranges(schema, _LONGEST_ENUM)
    if _enum_values(shortened) > _MOST_ENUM_VALUES:
        return _as_ranges(schema, _LONGEST_ENUM_IN_A_LARGE_SCHEMA)
    return shortened


def _as_ranges(schema: Mapping[str, Any], longest: int) -> dict[str, Any]:
    plain = dict(schema)
    if schema.get("type") == "integer" and len(schema.get("enum", ())) > longest:
        numbers = plain.pop("enum")
        plain |= {"minimum": min(numbers), "maximum": max(numbers)}
    return _with_parts(plain, lambda part: _as_ranges(part, longest))


def _enum_values(schema: Mapping[str, Any]) -> int:
    parts = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    if "items" in schema:
        parts.append(schema["items"])
    return len(schema.get("enum", ())) + sum(map(_enum_values, parts))


def _with_parts(schema: dict[str, Any], change: Callable[[Mapping[str, Any]], dict[str, Any]]) -> dict[str, Any]:
    """The schema with `change` made to each schema within it."""
    if "properties" in schema:
        schema["properties"] = {name: change(part) for name, part in schema["properties"].items()}
    if "items" in schema:
        schema["items"] = change(schema["items"])
    if "anyOf" in schema:
        schema["anyOf"] = [change(part) for part in schema["anyOf"]]
    return schema


def decode(text: str, schema: Mapping[str, Any]) -> Any:
    """The reply's value. A `ValueError` says what is wrong with it, without quoting it."""
    text = text.strip()
    if not text:
        raise ValueError("the reply was empty")
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    try:
        value = _tidied(json.loads(text, strict=False), schema)
    except (ValueError, RecursionError):
        raise ValueError("the reply was not valid JSON") from None
    if error := next(Draft202012Validator(schema).iter_errors(value), None):
        raise ValueError(f"the reply was invalid: {_fault(error)}")
    return value


def _fault(error: ValidationError) -> str:
    field = ".".join(step for step in error.absolute_path if isinstance(step, str))
    value = f" ({error.instance})" if isinstance(error.instance, int) and abs(error.instance) < 10_000 else ""
    return f"{repr(field) if field else 'it'} {_FAULTS.get(str(error.validator), 'does not fit the schema')}{value}"


def _tidied(value: Any, schema: Mapping[str, Any]) -> Any:
    """The same value, with choices in the schema's letter case, 2.0 as 2, and text that can be saved."""
    if isinstance(value, dict):
        return {name: _tidied(part, schema.get("properties", {}).get(name, {})) for name, part in value.items()}
    if isinstance(value, list):
        return [_tidied(part, schema.get("items", {})) for part in value]
    if isinstance(value, float) and value.is_integer() and schema.get("type") == "integer":
        return int(value)
    if isinstance(value, str):
        choices = {choice.lower(): choice for choice in schema.get("enum", ()) if isinstance(choice, str)}
        return choices.get(value.lower(), value.encode(errors="replace").decode())
    return value
