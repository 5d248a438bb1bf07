"""HTTP to one model server, with time limits and back-off.

A server's error may echo the prompt, so its words are matched here and never shown.
"""

import json
import re
import ssl
import time
import weakref
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential_jitter

from sounding.engines.servers.address import Address, Spec
from sounding.errors import ContextOverflowError, ModelError, ModelReplyError, ModelUnavailableError

_ATTEMPTS = 4
_BACK_OFF = wait_exponential_jitter(multiplier=0.5, jitter=0.25)
_LONGEST_WAIT_SECONDS = 60
_LOOK_UP_SECONDS = 20
# One slow transcript should not fail a batch, and a server that hangs should not hold up every transcript.
_TIMEOUTS_BEFORE_REST, _REST_SECONDS = 2, 60
_LARGEST_REPLY_BYTES = 32_000_000
_OVERFLOW = re.compile(
    r"exceed_context_size|context[ _](?:length|size|window)|(?:prompt|input) is too (?:long|large)|request_too_large"
)
_SPENT = re.compile(r"insufficient_quota|credit balance is too low")
_LARGE_SCHEMA = re.compile(r"(?:schema|grammar) is too (?:complex|large)|enum values|too many (?:enum|properties)")
_REMEDIES = {
    "ollama": "Start it with `ollama serve`, or set OLLAMA_HOST.",
    "openai": "Start it, or check --base-url and OPENAI_BASE_URL.",
    "anthropic": "Check the network connection.",
}


class RejectedError(ModelError):
    """The server will not take this request. `mentions` tells what it objected to."""

    def __init__(self, message: str, complaint: str | None = None) -> None:
        super().__init__(message)
        self._complaint = complaint

    @property
    def is_unexplained(self) -> bool:
        """True unless the cause is known, as a refused key is."""
        return self._complaint is not None

    def mentions(self, *words: str) -> bool:
        return any(word.lower() in (self._complaint or "") for word in words)


class _NoAccessError(RejectedError, ModelUnavailableError):
    """No such model or route, or none for this key."""


class _PassingError(Exception):
    """A fault that may be gone in a moment."""

    def __init__(self, message: str, retry_after: str = "") -> None:
        super().__init__(message)
        self.wait = float(retry_after) if re.fullmatch(r"\d{1,9}(\.\d+)?", retry_after) else 0


class Connection:
    """Safe to share between threads."""

    def __init__(self, spec: Spec, address: Address, timeout: float, headers: Callable[[], dict[str, str]]) -> None:
        self.address = address
        self._spec = spec
        self._timeout = timeout
        self._server = f"{spec}: the server at {address}"
        self._headers = headers
        self._failing = False
        self._timeouts = 0
        self._rest_until = 0.0

    @cached_property
    def _client(self) -> httpx.Client:
        # A proxy from the environment would carry text for a local server off the machine.
        client = httpx.Client(
            headers=self._headers(),
            trust_env=not self.address.is_local,
            follow_redirects=False,
            # A context made here reads SSL_CERT_FILE for a local server too.
            verify=httpx.create_ssl_context() if self.address.url.startswith("https:") else True,
        )
        weakref.finalize(self, client.close)
        return client

    def post(self, path: str, body: Mapping[str, Any]) -> dict[str, Any]:
        return self._request(self.address.url + path, body, self._timeout)

    def look_up(self, path: str, body: Mapping[str, Any] | None = None, base: str | None = None) -> dict[str, Any]:
        """Facts that a server tells at once; empty if it has no such route."""
        try:
            return self._request((base or self.address.url) + path, body, min(self._timeout, _LOOK_UP_SECONDS))
        except (RejectedError, ModelReplyError):
            return {}

    def _request(self, url: str, body: Mapping[str, Any] | None, seconds: float) -> dict[str, Any]:
        if time.monotonic() < self._rest_until:
            raise ModelUnavailableError(f"{self._server} has stopped answering. Restart it, or raise --timeout.")
        retrying = Retrying(
            retry=retry_if_exception_type(_PassingError),
            stop=stop_after_attempt(1 if self._failing else _ATTEMPTS),
            wait=_wait,
            reraise=True,
        )
        try:
            reply = retrying(self._attempt, url, body, seconds)
        except _PassingError as error:
            self._failing = True
            raise ModelUnavailableError(str(error)) from None
        except httpx.TimeoutException:
            self._timeouts += 1
            if self._timeouts >= _TIMEOUTS_BEFORE_REST:
                self._rest_until = time.monotonic() + _REST_SECONDS
            remedy = "Restart it, or raise --timeout." if seconds == self._timeout else "Restart it."
            raise ModelUnavailableError(f"{self._server} timed out after {seconds:g} s. {remedy}") from None
        self._failing, self._timeouts = False, 0
        return reply

    def _attempt(self, url: str, body: Mapping[str, Any] | None, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds
        timeout = httpx.Timeout(seconds, connect=min(seconds, _LOOK_UP_SECONDS))
        content = bytearray()
        try:
            with self._client.stream("GET" if body is None else "POST", url, json=body, timeout=timeout) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
                    if len(content) > _LARGEST_REPLY_BYTES:
                        raise ModelReplyError("the reply was over 32 MB")
        except httpx.TimeoutException:
            raise
        except (httpx.ConnectError, httpx.InvalidURL) as error:
            if _is_tls_failure(error):
                raise ModelUnavailableError(
                    f"{self._server} failed the TLS handshake. If it serves plain HTTP, write http:// in its address. "
                    "If its certificate is your own, set SSL_CERT_FILE to the issuer's certificate."
                ) from None
            raise _PassingError(f"{self._server} cannot be reached. {_REMEDIES[self._spec.engine]}") from None
        except httpx.HTTPError:
            raise _PassingError(f"{self._server} dropped the connection. See its log.") from None
        if response.status_code != httpx.codes.OK:
            raise self._fault(response, content.decode(errors="replace").lower())
        try:
            reply = json.loads(content)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise ModelReplyError("the server's answer was not a JSON object")
        return reply

    def _fault(self, response: httpx.Response, complaint: str) -> Exception:
        status, code = response.status_code, f"(HTTP {response.status_code})"
        if status == 413 or (status in (400, 422, 500) and _OVERFLOW.search(complaint)):
            return ContextOverflowError(f"{self._spec}: the prompt does not fit the model's window. Check --window.")
        if status == 401 and self._spec.engine == "ollama" and self.address.is_local:
            return _NoAccessError(f"{self._server} is not signed in to ollama.com {code}. Run `ollama signin`.")
        if status in (401, 403):
            key = f"{self._spec.engine.upper()}_API_KEY"
            return _NoAccessError(f"{self._server} refused the API key {code}. Set {key} to a valid one.")
        if status == 402 or _SPENT.search(complaint):
            return ModelUnavailableError(f"{self._server} says that the account's quota is spent {code}. Add credit.")
        if status == 500 and "system memory" in complaint:
            return ModelUnavailableError(f"{self._server} lacks memory for it. Use a smaller model or --window.")
        if status in (408, 429, 503, 529):
            message = f"{self._server} is overloaded or limiting the rate {code}. Try again later."
            return _PassingError(message, response.headers.get("retry-after", ""))
        if status >= 500 and status != 501:
            return _PassingError(f"{self._server} failed {code}. See its log.")
        if status == 404:
            remedy = f"Run `ollama pull {self._spec.name}`" if self._spec.engine == "ollama" else "Check the name"
            return _NoAccessError(f"{self._server} says 'model not found' {code}. {remedy}, or check the URL.")
        if status < 400:
            return RejectedError(f"{self._server} redirects {code}, which is not followed. Give the final URL.")
        if _LARGE_SCHEMA.search(complaint):
            return RejectedError(
                f"{self._server} finds the reply's schema too large {code}. "
                "Leave out --single-prompt, or lower --window so that the transcript is read in parts."
            )
        remedy = "Check that the model is of the right kind, chat or embedding, and see the server's log."
        return RejectedError(f"{self._server} rejected the request {code}. {remedy}", complaint)


def _is_tls_failure(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    # A server that closes the connection at once may only be restarting.
    return error is not None and not isinstance(error, ssl.SSLEOFError)


def _wait(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.wait if isinstance(error, _PassingError) else 0
    return min(max(asked, _BACK_OFF(state)), _LONGEST_WAIT_SECONDS)
