"""A model server on a free loopback port that speaks Ollama's, OpenAI's and Anthropic's protocols.

It answers from the schema in each request, so it tests plumbing and says nothing about quality:

    with FakeServer() as server:
        server.answer = lambda request: example(request.schema) | {"score": 2}
        ...  # --model ollama:fake --base-url server.url
"""

import json
import re
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise, takewhile

ENGINES = ("ollama", "openai", "anthropic")
_CHAT = {"/api/chat": "ollama", "/v1/chat/completions": "openai", "/v1/messages": "anthropic"}
_REFUSED_BY_ANTHROPIC = re.compile(r'(?<!\\)"(?:maxItems|maxLength|minLength|minimum|maximum)":')
_DIMENSIONS = 64


@dataclass
class Fault:
    """An HTTP error, or with `ending` ("cut off" or "refused") a reply that stops badly, or a server that hangs."""

    status: int = 200
    text: str = ""
    ending: str = ""
    headers: dict = field(default_factory=dict)
    hang: bool = False
    drop: bool = False


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def schema(self):
        body = self.body
        shape = body.get("response_format", {}).get("json_schema") or body.get("output_config", {}).get("format")
        return shape["schema"] if shape else body.get("format")

    @property
    def fields(self):
        return self.schema["properties"]

    @property
    def prompt(self):
        """Every message, as a chat template would lay them out."""
        system = [{"role": "system", "content": self.body["system"]}] if "system" in self.body else []
        return "".join(
            f"<|im_start|>{m['role']}\n{_text(m['content'])}<|im_end|>\n" for m in system + self.body["messages"]
        )


def _text(content):
    return content if isinstance(content, str) else "\n\n".join(block["text"] for block in content)


def example(schema):
    """The plainest value that fits a schema."""
    if "enum" in schema:
        return schema["enum"][0]
    if "anyOf" in schema:
        return example(schema["anyOf"][0])
    match schema["type"]:
        case "object":
            return {name: example(part) for name, part in schema["properties"].items()}
        case "array":
            return [example(schema["items"])] * schema.get("minItems", 0)
        case "string":
            return "Said so."[: schema.get("maxLength")]
        case "boolean":
            return False
    return schema.get("minimum", 0)


def count_tokens(text):
    """Words and marks, with each digit apart, much as a model's tokenizer counts English."""
    return len(re.findall(r"<\|\w+\|>|[^\W\d]+|\d|[^\w\s]{1,2}|\n", text))


def uncached_tokens(prompts):
    """For each prompt, the tokens that a server evaluates when it keeps only the prompt before."""
    counts = []
    for before, now in pairwise(["", *prompts]):
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, now, strict=False)))
        counts.append(count_tokens(now[shared:]))
    return counts


class FakeServer:
    """`answer(request)` gives a value, raw text or a `Fault`. `routes` replaces what any other path returns."""

    def __init__(self, window=8192, parameters=None, port=0):
        self.answer = lambda request: example(request.schema)
        self.seen = []
        self.salt = ""
        facts = {"llama.context_length": window, "general.parameter_count": parameters}
        self.routes = {
            "/api/tags": {"models": [{"name": "fake:latest", "model": "fake:latest", "digest": "d1" * 32}]},
            "/api/show": {"model_info": facts},
            "/v1/models": {"data": [{"id": "fake", "max_model_len": window}]},
            "/v1/models/fake": {"id": "fake-1", "max_input_tokens": window},
        }
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", port), type("Handler", (_Handler,), {"fake": self}))
        self.port = self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def requests(self):
        """The chat requests so far."""
        return [request for request in self.seen if request.path in _CHAT]

    def respond(self, request):
        self.seen.append(request)
        if request.path in self.routes:
            return self.routes[request.path]
        if request.path in ("/api/embed", "/v1/embeddings"):
            vectors = [self._vector(text) for text in request.body["input"]]
            rows = [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]
            return {"embeddings": vectors} if request.path == "/api/embed" else {"data": rows[::-1]}
        if (engine := _CHAT.get(request.path)) is None:
            return Fault(404, "no such route")
        if engine == "anthropic" and (
            _REFUSED_BY_ANTHROPIC.search(json.dumps(request.schema)) or "temperature" in request.body
        ):
            return Fault(400, '{"type": "error", "error": {"type": "invalid_request_error"}}')
        answer = self.answer(request)
        if isinstance(answer, Fault):
            return _reply(engine, request, answer.text, answer.ending) if answer.ending else answer
        return _reply(engine, request, answer if isinstance(answer, str) else json.dumps(answer), "")

    def _vector(self, text):
        vector = [0.0] * _DIMENSIONS
        for word in re.findall(r"\w+", text.lower()):
            vector[zlib.crc32((self.salt + word).encode()) % _DIMENSIONS] += 1
        return vector


def _reply(engine, request, text, ending):
    read, written = count_tokens(request.prompt), count_tokens(text)
    message = {"role": "assistant", "content": text}
    if engine == "ollama":
        ended = {"done": ending != "refused", "done_reason": "length" if ending else "stop"}
        return {"message": message, **ended, "prompt_eval_count": read, "eval_count": written}
    if engine == "openai":
        if ending == "refused":
            message |= {"content": None, "refusal": "I cannot help with that."}
        choice = {"index": 0, "message": message, "finish_reason": "length" if ending == "cut off" else "stop"}
        return {"choices": [choice], "usage": {"prompt_tokens": read, "completion_tokens": written}}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": request.body["model"],
        "content": [{"type": "text", "text": text}],
        "stop_reason": {"": "end_turn", "cut off": "max_tokens", "refused": "refusal"}[ending],
        "usage": {"input_tokens": read, "output_tokens": written},
    }


class _Handler(BaseHTTPRequestHandler):
    fake: FakeServer

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.fake.respond(Request(self.path, headers, body))
        if not isinstance(reply, Fault):
            reply = Fault(200, json.dumps(reply))
        if reply.hang:
            self.fake._closing.wait()
        if reply.hang or reply.drop:
            return
        content = reply.text.encode()
        self.send_response(reply.status)
        for name, value in (
            {"content-type": "application/json", "content-length": len(content)} | reply.headers
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST

    def log_message(self, *arguments):
        pass
