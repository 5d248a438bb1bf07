"""Read JSON that this release or an earlier one stored.

A new field with a default needs no new version. When a stored field changes its shape or meaning, raise the version
in its model and append an upgrade function to its `StoredFormat`. The upgrade happens on every read, so signed
content is never rewritten.
"""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from sounding.errors import InputError

Value = TypeVar("Value")
Upgrade = Callable[[Any], Any]


class UnreadableError(InputError):
    """The JSON is damaged, or is of another kind."""


class NewerFormatError(UnreadableError):
    """A later release wrote the JSON."""


class StoredFormat(Generic[Value]):
    """One kind of stored JSON. The first of `upgrades` turns version 1 into version 2, the next 2 into 3."""

    def __init__(
        self, name: str, kind: type[Value], upgrades: Sequence[Upgrade] = (), version_field: str = "schema"
    ) -> None:
        self._name = name
        self._kind = kind
        self._upgrades = upgrades
        self._version_field = version_field

    def load(self, text: str | bytes) -> Value:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            raise self._damaged() from None
        for upgrade in self._upgrades[self._version_of(document) - 1 :]:
            document = upgrade(document)
        try:
            return self._adapter.validate_python(document)
        except ValidationError:
            raise self._damaged() from None

    @cached_property
    def _adapter(self) -> TypeAdapter[Value]:
        return TypeAdapter(self._kind)

    def _version_of(self, document: object) -> int:
        """JSON that names no version has version 1."""
        version = document.get(self._version_field, 1) if isinstance(document, dict) else 1
        if not isinstance(version, int) or version < 1:
            raise self._damaged()
        if version > len(self._upgrades) + 1:
            raise NewerFormatError(f"A newer Sounding wrote this {self._name}. Upgrade Sounding to read it.")
        return version

    def _damaged(self) -> UnreadableError:
        return UnreadableError(f"The stored {self._name} is damaged, or a newer Sounding wrote it.")
