"""What every kind of server provides."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, Self

from sounding.engines.servers.address import Address, Spec, require_local
from sounding.engines.servers.connection import Connection
from sounding.errors import UsageError
from sounding.model import Message, ModelInfo

Ending = Literal["complete", "cut off", "refused", "invalid"]

# Models that think before they answer count the thinking against the reply's limit.
THINKING_TOKENS = 4096


@dataclass(frozen=True)
class Options:
    timeout: float = 600
    window: int | None = None
    threads: int | None = None
    allow_remote: bool = False


@dataclass(frozen=True)
class Description:
    """What a server tells of a model. `thinking` is the least that it can be told to think, if it always does."""

    window: int
    digest: str | None = None
    parameters: int | None = None
    thinking: str | bool = False


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Ending
    prompt_tokens: int
    reply_tokens: int


class Server(ABC):
    """One model on one server. Making it checks the address and sends nothing."""

    def __init__(self, spec: Spec, address: Address, options: Options) -> None:
        if not options.allow_remote:
            require_local(spec, address)
        self.spec = spec
        self.address = address
        self.options = options
        self.connection = Connection(spec, address, options.timeout, self._headers)

    def afresh(self) -> Self:
        """The same connection, but the model is described anew: it may have been pulled or replaced since."""
        fresh = copy(self)
        vars(fresh).pop("description", None)
        return fresh

    @cached_property
    def description(self) -> Description:
        """Asked for before any text is sent, since it is what finds a model that is forwarded elsewhere."""
        return self._describe()

    @property
    def known_description(self) -> Description | None:
        """The description if the server has given it, without asking."""
        return self.description if "description" in vars(self) else None

    @property
    def info(self) -> ModelInfo:
        known = self.known_description
        return ModelInfo(spec=str(self.spec), digest=known.digest if known else None)

    @property
    def thinking_tokens(self) -> int:
        """What to add to each reply's limit, as far as the window allows."""
        return THINKING_TOKENS if self.description.thinking else 0

    @abstractmethod
    def complete(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> Completion: ...

    def embed(self, texts: Sequence[str]) -> Any:
        """The server's rows of numbers, unchecked."""
        raise UsageError(f"{self.spec} cannot embed text. Use builtin, ollama:NAME or openai:NAME as the embedder.")

    @abstractmethod
    def _describe(self) -> Description: ...

    def _headers(self) -> dict[str, str]:
        return {}


def api_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{variable} has characters that no key has. Copy the key again.")
    return key


def bearer(variable: str) -> dict[str, str]:
    """The header for the key in this environment variable, if there is one."""
    key = api_key(variable)
    return {"authorization": f"Bearer {key}"} if key else {}


def alternating(messages: Sequence[Message]) -> list[dict[str, str]]:
    """Join consecutive messages of one role, since many chat templates refuse two in a row."""
    return [
        {"role": role, "content": "\n\n".join(message.content for message in run)}
        for role, run in groupby(messages, lambda message: message.role)
    ]


def at(value: Any, *path: str | int) -> Any:
    """What lies at a path in a server's JSON, or None where it has another shape."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def count_at(value: Any, *path: str | int) -> int:
    found = at(value, *path)
    return found if isinstance(found, int) and found > 0 else 0


def text_at(value: Any, *path: str | int) -> str:
    found = at(value, *path)
    return found if isinstance(found, str) else ""


def list_at(value: Any, *path: str | int) -> list[Any]:
    found = at(value, *path)
    return found if isinstance(found, list) else []
