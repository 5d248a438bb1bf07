"""The OpenAI protocol, as llama.cpp, vLLM, LM Studio, Mistral and OpenAI itself speak it."""

from collections.abc import Mapping, Sequence
from typing import Any

from sounding.engines.servers.address import Address, Spec
from sounding.engines.servers.connection import RejectedError
from sounding.engines.servers.ollama import listed_model
from sounding.engines.servers.schemas import BOUNDS, without_bounds
from sounding.engines.servers.server import (
    THINKING_TOKENS,
    Completion,
    Description,
    Ending,
    Options,
    Server,
    alternating,
    api_key,
    at,
    count_at,
    list_at,
    text_at,
)
from sounding.model import Message

# Where the server does not tell. Ollama's `/v1` cuts a prompt at its own default without a word.
_ASSUMED_WINDOW, _OLLAMA_WINDOW = 16384, 4096
# Parts of a request that some servers refuse, and the words by which they say so.
_OPTIONAL = {"max_tokens": ("max_completion_tokens",), "temperature": ("temperature",), "bounds": BOUNDS}


class OpenAI(Server):
    def __init__(self, spec: Spec, address: Address, options: Options) -> None:
        super().__init__(spec, address, options)
        self._refused: set[str] = set()

    def _headers(self) -> dict[str, str]:
        key = api_key("OPENAI_API_KEY")
        return {"authorization": f"Bearer {key}"} if key else {}

    def _describe(self) -> Description:
        models = list_at(self.connection.look_up("/models"), "data")
        named = [entry for entry in models if text_at(entry, "id") in (self.spec.name, f"{self.spec.name}:latest")]
        # A server with one model may answer to any name.
        entry = at(named or (models if len(models) == 1 else []), 0)
        told = count_at(entry, "max_model_len") or count_at(entry, "max_context_length")
        assumed, digest = _ASSUMED_WINDOW, None
        root = self.address.url.removesuffix("/v1")
        if text_at(entry, "owned_by") == "llamacpp":
            told = count_at(self.connection.look_up("/props", base=root), "default_generation_settings", "n_ctx")
        elif self.address.is_local and (tag := listed_model(self, self.connection.look_up("/api/tags", base=root))):
            assumed, digest = _OLLAMA_WINDOW, text_at(tag, "digest") or None
        wanted = self.options.window or told or assumed
        return Description(
            window=min(wanted, told or wanted),
            digest=digest,
            parameters=count_at(entry, "meta", "n_params") or None,
        )

    def complete(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> Completion:
        refused = frozenset(self._refused)
        try:
            reply = self.connection.post("/chat/completions", self._request(messages, schema, max_tokens, refused))
        except RejectedError as error:
            if not (parts := {part for part, words in _OPTIONAL.items() if error.mentions(*words)} - refused):
                raise
            self._refused |= parts
            return self.complete(messages, schema, max_tokens)
        message, reason = at(reply, "choices", 0, "message"), at(reply, "choices", 0, "finish_reason")
        pieces = "".join(text_at(piece, "text") for piece in list_at(message, "content"))
        text = text_at(message, "content") or pieces or text_at(message, "reasoning_content")
        ending: Ending = "complete" if reason == "stop" or message is None else "cut off"
        if at(message, "refusal") or reason == "content_filter":
            ending = "refused"
        usage = reply.get("usage")
        return Completion(text, ending, count_at(usage, "prompt_tokens"), count_at(usage, "completion_tokens"))

    def _request(
        self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int, refused: frozenset[str]
    ) -> dict[str, Any]:
        shape = {"name": "reply", "strict": True, "schema": without_bounds(schema) if "bounds" in refused else schema}
        request: dict[str, Any] = {
            "model": self.spec.name,
            "messages": alternating(messages),
            "response_format": {"type": "json_schema", "json_schema": shape},
        }
        if "max_tokens" in refused:
            request["max_completion_tokens"] = max_tokens + THINKING_TOKENS
        else:
            request["max_tokens"] = max_tokens
        if "temperature" not in refused:
            request["temperature"] = 0
        return request

    def embed(self, texts: Sequence[str]) -> Any:
        rows = list_at(self.connection.post("/embeddings", {"model": self.spec.name, "input": list(texts)}), "data")
        return [at(row, "embedding") for row in sorted(rows, key=lambda row: count_at(row, "index"))]
