"""The public surface as JSON, and the ways in which a later surface can break a program written for an earlier one."""

import dataclasses
import inspect
import json
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer.main

import sounding
from sounding.cli import app

RELEASED = Path(__file__).with_name("released")

_PROSE = {"title", "description", "summary", "examples"}
_UPPER_LIMITS = {"maximum", "exclusiveMaximum", "maxLength", "maxItems"}
_LOWER_LIMITS = {"minimum", "exclusiveMinimum", "minLength", "minItems"}


def released(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def commands(command=None, name="sounding"):
    """Each command's arguments and flags, without their help."""
    command = command or typer.main.get_command(app)
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    options = [param for param in command.params if param.param_type_name == "option"]
    described = {f"argument {place}": _parameter(param) for place, param in enumerate(arguments, 1)}
    described |= {flag: _parameter(param) for param in options for flag in (*param.opts, *param.secondary_opts)}
    found = {name: described}
    for child_name, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{name} {child_name}")
    return found


def _parameter(param):
    return {
        "required": param.required,
        "repeats": param.multiple or param.nargs == -1,
        "takes_value": not getattr(param, "is_flag", False),
        "default": None if param.default is None else str(param.default),
        "variable": param.envvar,
        "choices": dict.fromkeys(_choices(param.type_descriptor.annotation), True),
    }


def _choices(annotation):
    if get_origin(annotation) is Literal:
        return [str(choice) for choice in get_args(annotation)]
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]


def python_names():
    """Each public function's parameters, and each public class's attributes."""
    found = {}
    for name in dir(sounding):
        value = getattr(sounding, name)
        if inspect.isfunction(value):
            found[name] = _parameters(value)
        elif dataclasses.is_dataclass(value):
            found[name] = {field.name: {} for field in dataclasses.fields(value)}
        elif inspect.isclass(value) and issubclass(value, Exception):
            found[name] = {base.__name__: {} for base in value.__mro__}
        else:
            found[name] = {}
    return found


def _parameters(function):
    described = {}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        has_default = parameter.default is not parameter.empty
        described[parameter.name] = {
            "kind": parameter.kind.name,
            "place": place if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else None,
            "default": repr(parameter.default) if has_default else None,
            "required": not has_default and parameter.kind is not parameter.VAR_KEYWORD,
        }
    return described


def lost_values(old, new, path=""):
    """The places where `new` lacks or changes a value of `old`. A new key is no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        lost = [f"{path}/{key} is gone" for key in old if key not in new]
        for key in old.keys() & new.keys():
            lost += lost_values(old[key], new[key], f"{path}/{key}")
        return lost
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            loss
            for place, pair in enumerate(zip(old, new, strict=True))
            for loss in lost_values(*pair, f"{path}/{place}")
        ]
    return [] if old == new else [f"{path} was {old!r} and is {new!r}"]


def newly_required(old, new):
    """The parameters that an old call does not give, and now must."""
    return [
        f"{name} now needs {parameter}"
        for name in old.keys() & new.keys()
        for parameter, described in new[name].items()
        if parameter not in old[name] and described.get("required")
    ]


def schema_breaks(old, new, path=""):
    """What a later JSON schema or OpenAPI document has removed, changed or narrowed. Prose may change."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return lost_values(old, new, path)
    # Under "properties", the keys are the names of fields, and one may well be called "title".
    keys_are_names = path.endswith("/properties")
    breaks = []
    for key, was in old.items():
        place = f"{path}/{key}"
        if key in _PROSE and not keys_are_names:
            continue
        if key not in new:
            breaks.append(f"{place} is gone")
        elif keys_are_names:
            breaks += schema_breaks(was, new[key], place)
        else:
            breaks += _keyword_breaks(key, was, new[key], place)
    return breaks


def _keyword_breaks(keyword, was, now, place):
    if keyword in _UPPER_LIMITS:
        return [f"{place} was lowered"] if now < was else []
    if keyword in _LOWER_LIMITS:
        return [f"{place} was raised"] if now > was else []
    if keyword in ("enum", "required") and isinstance(was, list):
        return [f"{place} lacks {value!r}" for value in was if value not in now]
    if keyword in ("anyOf", "oneOf", "parameters"):
        unmatched = [option for option in was if all(schema_breaks(option, other) for other in now)]
        return [f"{place} lacks {option}" for option in unmatched]
    return schema_breaks(was, now, place)


def request_breaks(old, new):
    """The fields and query parameters that an old request does not send, and now must."""
    breaks = []
    for name in _request_schemas(old):
        was, now = (set(api["components"]["schemas"].get(name, {}).get("required", ())) for api in (old, new))
        breaks += [f"{name} now needs {field}" for field in now - was]
    for route, methods in old["paths"].items():
        for method, operation in methods.items():
            later = new["paths"].get(route, {}).get(method, {})
            added = _required_parameters(later) - _required_parameters(operation)
            breaks += [f"{method} {route} now needs {name}" for name in added]
    return breaks


def _request_schemas(api):
    bodies = [operation.get("requestBody") for methods in api["paths"].values() for operation in methods.values()]
    return set(re.findall(r"#/components/schemas/(\w+)", json.dumps(bodies)))


def _required_parameters(operation):
    return {parameter["name"] for parameter in operation.get("parameters", ()) if parameter.get("required")}
