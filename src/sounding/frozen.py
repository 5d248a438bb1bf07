"""The base of every value type."""

import hashlib
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError


class Frozen(BaseModel):
    """Immutable, validated on construction, and silent about its input in errors."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", hide_input_in_errors=True, allow_inf_nan=False, defer_build=True
    )


def omitted_when(default: object) -> Any:
    """For `Annotated`: leave a field out of the JSON while it has its default, so that older hashes still hold."""
    return Field(exclude_if=lambda value: value == default)


def fingerprint(content: str | bytes) -> str:
    """A short hash that identifies a prompt, a scale or an input."""
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


def describe_problems(error: ValidationError) -> str:
    """Where validation failed and why, without the values."""
    problems = []
    for problem in error.errors(include_input=False):
        place = ".".join(str(step + 1 if isinstance(step, int) else step) for step in problem["loc"])
        message = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{place}: {message}" if place else message)
    return "; ".join(problems)
