"""Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from typing import Any, Self
from urllib.parse import quote

from sounding.engines.servers.address import Address, Spec
from sounding.engines.servers.schemas import without_bounds
from sounding.engines.servers.server import (
    THINKING_TOKENS,
    Completion,
    Description,
    Ending,
    Options,
    Server,
    api_key,
    count_at,
    list_at,
    text_at,
)
from sounding.errors import ContextOverflowError, ModelUnavailableError
from sounding.model import Message

_ASSUMED_WINDOW = 200_000
_ENDINGS: dict[str, Ending] = {"end_turn": "complete", "refusal": "refused", "schema_enforcement_failed": "invalid"}
_PROMPT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class Anthropic(Server):
    def __init__(self, spec: Spec, address: Address, options: Options) -> None:
        super().__init__(spec, address, options)
        # The latest schema for each kind of call, which is known by its fields.
        self._schemas: dict[tuple[str, ...], Mapping[str, Any]] = {}

    def afresh(self) -> Self:
        fresh = super().afresh()
        fresh._schemas = {}
        return fresh

    def _headers(self) -> dict[str, str]:
        key = api_key("ANTHROPIC_API_KEY")
        if not key and not self.address.is_local:
            raise ModelUnavailableError(f"{self.spec} needs an API key. Set ANTHROPIC_API_KEY.")
        return {"anthropic-version": "2026-10-21"} | ({"x-api-key": key} if key else {})

    def _describe(self) -> Description:
        entry = self.connection.look_up(f"/v1/models/{quote(self.spec.name, safe='')}")
        told = count_at(entry, "max_input_tokens") or _ASSUMED_WINDOW
        return Description(window=min(self.options.window or told, told), digest=text_at(entry, "id") or None)

    def complete(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> Completion:
        said = [message for message in messages if message.role != "system"]
        request = {
            "model": self.spec.name,
            "max_tokens": max_tokens + THINKING_TOKENS,
            "messages": _blocks(said, cached=self._may_be_read_again(schema)),
            "output_config": {"format": {"type": "json_schema", "schema": without_bounds(schema)}},
        }
        if system := "\n\n".join(message.content for message in messages if message.role == "system"):
            request["system"] = system
        reply = self.connection.post("/v1/messages", request)
        if reply.get("stop_reason") == "model_context_window_exceeded":
            raise ContextOverflowError(f"{self.spec}: the prompt and its reply do not fit the window. Check --window.")
        return Completion(
            text="".join(text_at(block, "text") for block in list_at(reply, "content")),
            ending=_ENDINGS.get(text_at(reply, "stop_reason"), "cut off"),
            prompt_tokens=sum(count_at(reply, "usage", name) for name in _PROMPT_COUNTS),
            reply_tokens=count_at(reply, "usage", "output_tokens"),
        )

    def _may_be_read_again(self, schema: Mapping[str, Any]) -> bool:
        """Writing the cache costs extra, and another schema cannot read it. An interview's changes with each turn."""
        kind = tuple(schema.get("properties", ()))
        previous = self._schemas.get(kind, schema)
        self._schemas[kind] = schema
        return previous == schema


def _blocks(messages: Sequence[Message], cached: bool) -> list[dict[str, Any]]:
    """Cache marks go on the first message, which is the transcript, and on the last before the task."""
    marked = {0, len(messages) - 2} - {len(messages) - 1} if cached else set()
    turns: list[dict[str, Any]] = []
    for place, message in enumerate(messages):
        block: dict[str, Any] = {"type": "text", "text": message.content}
        if place in marked:
            block["cache_control"] = {"type": "ephemeral"}
        if not turns or turns[-1]["role"] != message.role:
            turns.append({"role": message.role, "content": []})
        turns[-1]["content"].append(block)
    return turns
