"""Ollama's native API, which alone can set the window and forbid silent truncation."""

from collections.abc import Mapping, Sequence
from typing import Any

from sounding.engines.servers.address import would_leave
from sounding.engines.servers.server import (
    Completion,
    Description,
    Server,
    alternating,
    at,
    bearer,
    count_at,
    list_at,
    text_at,
)
from sounding.errors import ContextOverflowError
from sounding.model import Message

# Room for about an hour's speech. Ollama sets memory aside for all of it.
_USUAL_WINDOW = 16384
_THINKING_LEVELS: tuple[str | bool, ...] = (False, "minimal", "low", "medium", "high", True)


def listed_model(server: Server, tags: Mapping[str, Any]) -> dict[str, Any]:
    """The model's entry in Ollama's list, if any. One that is forwarded is refused unless that was allowed."""
    name = server.spec.name.lower().removeprefix("registry.ollama.ai/").removeprefix("library/")
    for entry in list_at(tags, "models"):
        if {text_at(entry, "name").lower(), text_at(entry, "model").lower()} & {name, f"{name}:latest"}:
            _refuse_forwarding(server, entry)
            return dict(entry)
    return {}


def _refuse_forwarding(server: Server, facts: Mapping[str, Any]) -> None:
    if (facts.get("remote_host") or facts.get("remote_model")) and not server.options.allow_remote:
        raise would_leave(server.spec, "is forwarded by Ollama to a remote host")


def _least_thinking(shown: Mapping[str, Any]) -> str | bool:
    """False if thinking can be turned off. Otherwise the lowest level that the model has."""
    if values := list_at(shown, "thinking", "values"):
        return next((level for level in _THINKING_LEVELS if level in values), values[0])
    # Older servers list no levels. Among their models, gpt-oss is the one that cannot stop.
    family = text_at(shown, "details", "family") or text_at(shown, "model_info", "general.architecture")
    return "low" if family.replace("-", "") == "gptoss" else False


class Ollama(Server):
    def _headers(self) -> dict[str, str]:
        # A server on this machine takes no key. It signs in to ollama.com by itself.
        return {} if self.address.is_local else bearer("OLLAMA_API_KEY")

    def _describe(self) -> Description:
        tags = self.connection.look_up("/api/tags")
        entry = listed_model(self, tags)
        shown = self.connection.look_up("/api/show", {"model": self.spec.name})
        _refuse_forwarding(self, shown)
        facts = shown.get("model_info")
        lengths = [key for key in facts if key.endswith(".context_length")] if isinstance(facts, dict) else []
        trained = count_at(facts, min(lengths, key=len)) if lengths else 0
        wanted = self.options.window or _USUAL_WINDOW
        return Description(
            window=min(wanted, trained or wanted),
            digest=text_at(entry, "digest") or None,
            parameters=count_at(facts, "general.parameter_count") or None,
            thinking=_least_thinking(shown),
        )

    def complete(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> Completion:
        request = {
            "model": self.spec.name,
            "messages": alternating(messages),
            "format": schema,
            "stream": False,
            "think": self.description.thinking,
            "truncate": False,
            "shift": False,
            "options": self._loading() | {"num_predict": max_tokens, "temperature": 0, "repeat_penalty": 1.0},
        }
        reply = self.connection.post("/api/chat", request)
        prompt_tokens = count_at(reply, "prompt_eval_count")
        # Older versions ignore `truncate`, and give themselves away by a prompt that fills the window.
        if prompt_tokens >= self.description.window:
            raise ContextOverflowError(f"{self.spec}: the server cut the prompt to fit its window. Raise --window.")
        complete = reply.get("done") is True and reply.get("done_reason") == "stop"
        text = text_at(reply, "message", "content")
        return Completion(text, "complete" if complete else "cut off", prompt_tokens, count_at(reply, "eval_count"))

    def embed(self, texts: Sequence[str]) -> Any:
        request = {"model": self.spec.name, "input": list(texts), "truncate": False, "options": self._loading()}
        return at(self.connection.post("/api/embed", request), "embeddings")

    def _loading(self) -> dict[str, float]:
        """Options that never change in a run, since a change reloads the model and loses its cache."""
        threads = {"num_thread": self.options.threads} if self.options.threads else {}
        return {"num_ctx": self.description.window, **threads}
