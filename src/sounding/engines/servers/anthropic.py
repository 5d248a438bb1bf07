"""Anthropic's Messages API."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import quote

from sounding.engines.servers.schemas import without_bounds
from sounding.engines.servers.server import (
    THINKING_TOKENS,
    Completion,
    Description,
    Ending,
    Server,
    api_key,
    count_at,
    list_at,
    text_at,
)
from sounding.errors import ModelUnavailableError
from sounding.model import Message

_ASSUMED_WINDOW = 200_000
_ENDINGS: dict[str, Ending] = {"end_turn": "complete", "refusal": "refused"}
_PROMPT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class Anthropic(Server):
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
        request = {
            "model": self.spec.name,
            "max_tokens": max_tokens + THINKING_TOKENS,
            "messages": _cached_up_to_last([message for message in messages if message.role != "system"]),
            "output_config": {"format": {"type": "json_schema", "schema": without_bounds(schema)}},
        }
        if system := "\n\n".join(message.content for message in messages if message.role == "system"):
            request["system"] = system
        reply = self.connection.post("/v1/messages", request)
        return Completion(
            text="".join(text_at(block, "text") for block in list_at(reply, "content")),
            ending=_ENDINGS.get(text_at(reply, "stop_reason"), "cut off"),
            prompt_tokens=sum(count_at(reply, "usage", name) for name in _PROMPT_COUNTS),
            reply_tokens=count_at(reply, "usage", "output_tokens"),
        )


def _cached_up_to_last(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """Cache marks go on the first message, which is the transcript, and on the last before the task."""
    marked = {0, len(messages) - 2} - {len(messages) - 1}
    return [
        {
            "role": role,
            "content": [
                {"type": "text", "text": message.content}
                | ({"cache_control": {"type": "ephemeral"}} if place in marked else {})
                for place, message in run
            ],
        }
        for role, run in groupby(enumerate(messages), lambda numbered: numbered[1].role)
    ]
