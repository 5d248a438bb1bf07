"""A server's model as the agents see it: every reply checked, asked for again if need be, and stored."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

from pydantic import ValidationError

from sounding.engines.servers.schemas import decode, with_short_enums
from sounding.engines.servers.server import Description, Server
from sounding.errors import ContextOverflowError, ModelReplyError, ModelUnavailableError
from sounding.frozen import describe_problems
from sounding.model import Message, ModelInfo, Reply, ReplyStore, Usage
from sounding.prompting.tokens import estimate_tokens

_ATTEMPTS = 3
_TEMPLATE_TOKENS = 8
_FEWEST_REPLY_TOKENS = 256
_BAD_ENDINGS = {
    "cut off": "the reply was cut off",
    "refused": "the model refused",
    "invalid": "the reply did not follow the schema",
}
# A server reads these as the end of a message, wherever they stand.
_CONTROL_TOKEN = re.compile(
    r"<(?=[|｜]|/?(?:s|bos|eos|think|start_of_turn|end_of_turn)>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])"
)


class ServerModel:
    """With `gives_up`, a server that was once unavailable is not waited for again."""

    def __init__(self, server: Server, replies: ReplyStore | None = None, gives_up: bool = False) -> None:
        self.server = server
        self.usage = Usage()
        self._replies = replies
        self._gives_up = gives_up
        self._outage: str | None = None
        self._counting = Lock()

    def for_one_job(self, replies: ReplyStore | None = None) -> "ServerModel":
        """The same model with a count of its own, for one transcript."""
        return ServerModel(self.server.afresh(), replies, gives_up=True)

    @property
    def info(self) -> ModelInfo:
        return self.server.info

    @property
    def description(self) -> Description:
        return self._unless_down(lambda: self.server.description)

    @property
    def window(self) -> int:
        return self.description.window

    def ask(
        self, messages: Sequence[Message], schema: Mapping[str, Any], parse: Callable[[Any], Reply], max_tokens: int
    ) -> Reply:
        messages = [Message(role=message.role, content=_inert(message.content)) for message in messages]
        request = [str(self.server.spec), self.description.digest, [m.model_dump() for m in messages], schema]
        key = hashlib.sha256(json.dumps(request).encode()).hexdigest()
        if self._replies is not None and (stored := self._replies.get(key)) is not None:
            with suppress(ValueError):
                return parse(decode(stored, schema))

        problem = ""
        for attempt in range(_ATTEMPTS):
            # The complaint goes last, so that the server's cache of the prompt still serves.
            advice = f"Attempt {attempt} failed, as {problem}. Reply briefly, with the JSON object alone."
            prompt = [*messages, Message(role="user", content=advice)] if attempt else messages
            try:
                text = self._complete(prompt, schema, max_tokens * (attempt + 1))
                reply = parse(decode(text, schema))
            except (ValueError, ModelReplyError) as error:
                problem = describe_problems(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
                continue
            if self._replies is not None:
                self._replies.put(key, text)
            return reply
        raise ModelReplyError(
            f"{self.server.spec} gave no usable answer in {_ATTEMPTS} attempts, as {problem}. Try another model."
        )

    def _complete(self, messages: Sequence[Message], schema: Mapping[str, Any], max_tokens: int) -> str:
        room = self.window - sum(estimate_tokens(message.content) + _TEMPLATE_TOKENS for message in messages)
        if room < min(max_tokens, _FEWEST_REPLY_TOKENS):
            raise ContextOverflowError(
                f"{self.server.spec}: the prompt does not fit a window of {self.window:,} tokens. "
                "Raise --window, or use a model with a longer one."
            )
        limit = min(max_tokens + self.server.thinking_tokens, room)
        completion = self._unless_down(lambda: self.server.complete(messages, with_short_enums(schema), limit))
        with self._counting:
            self.usage = Usage(
                calls=self.usage.calls + 1,
                prompt_tokens=self.usage.prompt_tokens + completion.prompt_tokens,
                reply_tokens=self.usage.reply_tokens + completion.reply_tokens,
            )
        if completion.ending != "complete":
            raise ModelReplyError(_BAD_ENDINGS[completion.ending])
        return completion.text

    def _unless_down(self, call: Callable[[], Reply]) -> Reply:
        if self._outage is not None:
            raise ModelUnavailableError(self._outage)
        try:
            return call()
        except ModelUnavailableError as error:
            if self._gives_up:
                self._outage = str(error)
            raise


def _inert(text: str) -> str:
    return _CONTROL_TOKEN.sub(r"\g<0> ", text.encode(errors="replace").decode())
