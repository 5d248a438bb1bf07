"""The OpenAI protocol, as llama.cpp, vLLM, LM Studio, Mistral and OpenAI itself speak it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    at,
    bearer,
    count_at,
    list_at,
    text_at,
)
from sounding.model import Message

# Where the server does not tell. Ollama's `/v1` and LM Studio load a model with the smaller window by default.
_ASSUMED_WINDOW, _LOCAL_DEFAULT_WINDOW = 16384, 4096
# Parts of a request that some servers refuse, and the words by which they say so.
_OPTIONAL = {
    "max_tokens": ("max_completion_tokens",),
    "temperature": ("temperature",),
    "bounds": BOUNDS,
    "no_thinking": ("chat_template_kwargs",),
    "no_storing": ("'store'", '"store', ": store"),
}
# A strict server may refuse these two without naming them.
_EXTRAS = ("no_thinking", "no_storing")


@dataclass
class _Learned:
    """What earlier replies showed of the server. Every job shares it."""

    refused: frozenset[str]
    thinks: bool = False


class OpenAI(Server):
    def __init__(self, spec: Spec, address: Address, options: Options) -> None:
        super().__init__(spec, address, options)
        self._is_openai_itself = address.host == "api.openai.com" or address.host.endswith(".api.openai.com")
        self._learned = _Learned(frozenset(["no_thinking"] if self._is_openai_itself else []))

    def _headers(self) -> dict[str, str]:
        return bearer("OPENAI_API_KEY")

    def _describe(self) -> Description:
        models = list_at(self.connection.look_up("/models"), "data")
        named = [entry for entry in models if text_at(entry, "id") in (self.spec.name, f"{self.spec.name}:latest")]
        # A server with one model may answer to any name.
        entry = at(named or (models if len(models) == 1 else []), 0)
        owner = text_at(entry, "owned_by")
        told = count_at(entry, "max_model_len") or count_at(entry, "max_context_length")
        assumed, digest = _ASSUMED_WINDOW, None
        root = self.address.url.removesuffix("/v1")
        may_be_lm_studio = self.address.is_local or owner == "organization_owner"
        if owner == "llamacpp":
            told = count_at(self.connection.look_up("/props", base=root), "default_generation_settings", "n_ctx")
        elif self.address.is_local and (tag := listed_model(self, self.connection.look_up("/api/tags", base=root))):
            assumed, digest = _LOCAL_DEFAULT_WINDOW, text_at(tag, "digest") or None
        elif may_be_lm_studio and (loaded := self._lm_studio_window(root)) is not None:
            told, assumed = loaded, _LOCAL_DEFAULT_WINDOW
        wanted = self.options.window or told or assumed
        return Description(
            window=min(wanted, told or wanted),
            digest=digest,
            parameters=count_at(entry, "meta", "n_params") or None,
        )

    def _lm_studio_window(self, root: str) -> int | None:
        """The window that the model was loaded with: 0 if it is not loaded yet, and None if this is another server."""
        for model in list_at(self.connection.look_up("/api/v1/models", base=root), "models"):
            instances = list_at(model, "loaded_instances")
            named = [instance for instance in instances if text_at(instance, "id") == self.spec.name]
            if named or text_at(model, "key") == self.spec.name:
                return min((count_at(one, "config", "context_length") for one in named or instances), default=0)
        return None

    @property
    def thinking_tokens(self) -> int:
        # With `max_completion_tokens`, the request adds them itself.
        return THINKING_TOKENS if self._learned.thinks and "max_tokens" not in self._learned.refused else 0

    def complete(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> Completion:
        reply = self._post(messages, schema, max_tokens)
        message, reason = at(reply, "choices", 0, "message"), at(reply, "choices", 0, "finish_reason")
        content = text_at(message, "content") or "".join(text_at(part, "text") for part in list_at(message, "content"))
        thoughts = text_at(message, "reasoning_content") or text_at(message, "reasoning")
        if content.lstrip().startswith("<think>"):
            thoughts, _, content = content.partition("</think>")

        ending: Ending = "complete" if reason == "stop" or message is None else "cut off"
        if at(message, "refusal") or reason == "content_filter":
            ending = "refused"
        if ending == "cut off" and (thoughts or not content):
            self._learned.thinks = True  # The server ignored `enable_thinking`, or the model cannot stop.
        usage = reply.get("usage")
        # Some servers put a whole structured reply among the thoughts.
        text = content or thoughts
        return Completion(text, ending, count_at(usage, "prompt_tokens"), count_at(usage, "completion_tokens"))

    def _post(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> dict[str, Any]:
        """Send the request, and again without each part that the server refuses."""
        refused = self._learned.refused
        while True:
            try:
                reply = self.connection.post("/chat/completions", self._request(messages, schema, max_tokens, refused))
            except RejectedError as error:
                if not (parts := self._parts_to_drop(error, refused)):
                    raise
                refused |= parts
            else:
                self._learned.refused |= refused
                return reply

    def _parts_to_drop(self, error: RejectedError, refused: frozenset[str]) -> set[str]:
        # OpenAI stores a new account's requests unless it is told not to, so it is never asked without that.
        kept = {"no_storing"} if self._is_openai_itself else set()
        droppable = [part for part in _OPTIONAL if part not in refused | kept]
        if named := {part for part in droppable if error.mentions(*_OPTIONAL[part])}:
            return named
        extras = [part for part in droppable if part in _EXTRAS]
        return set(extras[:1]) if error.is_unexplained else set()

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
        if "no_thinking" not in refused:
            request["chat_template_kwargs"] = {"enable_thinking": False}
        if "no_storing" not in refused:
            request["store"] = False
        return request

    def embed(self, texts: Sequence[str]) -> Any:
        rows = list_at(self.connection.post("/embeddings", {"model": self.spec.name, "input": list(texts)}), "data")
        return [at(row, "embedding") for row in sorted(rows, key=lambda row: count_at(row, "index"))]
