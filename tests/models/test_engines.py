import json

import numpy as np
import pytest

from sounding.engines.servers.address import address_of, parse_spec
from sounding.errors import ContextOverflowError, ModelError, ModelReplyError, ModelUnavailableError, UsageError
from sounding.model import Message
from sounding.prompting.schema import choice, number, record, sentence
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines
from tests.fake_server import ENGINES, FakeServer, Fault

PRIVATE = "my neighbour Odile"
SCHEMA = record(why=sentence("Why.", 40), mood=choice("Mood.", ("low", "fine")), score=number("Score.", range(4)))
GOOD = {"why": "Said so.", "mood": "low", "score": 2}
every_engine = pytest.mark.parametrize("engine", ENGINES)


def open_model(server, engine="ollama", name="fake", **settings):
    return Engines(Settings(base_url=server.url, **settings)).language_model(f"{engine}:{name}")


def ask(model, text=PRIVATE):
    messages = [Message(role="system", content="Be brief."), *(Message(role="user", content=t) for t in (text, "Go."))]
    return model.ask(messages, SCHEMA, dict, 100)


def in_turn(*answers):
    remaining = iter(answers)
    return lambda request: next(remaining)


class Store(dict):
    put = dict.__setitem__


@every_engine
def test_a_reply_is_decoded_and_counted(server, engine):
    server.answer = lambda request: GOOD
    model = open_model(server, engine)
    assert ask(model) == GOOD
    assert (model.usage.calls, model.window) == (1, 8192)
    assert model.usage.prompt_tokens > 0 < model.usage.reply_tokens


def test_ollama_is_told_not_to_cut_and_keeps_one_window(server):
    model = open_model(server, threads=1, window=100_000)
    ask(model), ask(model, "more " * 900)
    for request in server.requests:
        assert [request.body[name] for name in ("truncate", "shift", "think")] == [False] * 3
        assert (request.body["options"]["num_ctx"], request.body["options"]["num_thread"]) == (8192, 1)
    assert model.info.digest == "d1" * 32


def test_anthropic_gets_its_key_and_a_cached_transcript(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", " made-up\n")
    ask(open_model(server, "anthropic"))
    (request,) = server.requests
    assert request.headers["x-api-key"] == "made-up"
    assert ["cache_control" in block for block in request.body["messages"][0]["content"]] == [True, False]


def test_anthropics_own_client_sends_the_same_request_and_reads_the_fakes_reply(server):
    anthropic = pytest.importorskip("anthropic")
    server.answer = lambda request: GOOD
    ask(open_model(server, "anthropic"))
    reply = anthropic.Anthropic(base_url=server.url, api_key="made-up").messages.create(**server.requests[0].body)
    ours, theirs = server.requests
    assert (ours.body, ours.headers["anthropic-version"]) == (theirs.body, theirs.headers["anthropic-version"])
    assert (reply.stop_reason, json.loads(reply.content[0].text)) == ("end_turn", GOOD)


@every_engine
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (f"I think {PRIVATE} is fine", "not valid JSON"),
        ("", "empty"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "wrong type"),
        (GOOD | {"score": 7}, "'score' is not one of"),
        (GOOD | {"score": True}, "'score'"),
        (GOOD | {"mood": PRIVATE}, "'mood' is not one of"),
        (GOOD | {PRIVATE: 1}, "not asked for"),
        (GOOD | {"why": PRIVATE * 9}, "too long"),
        ({"score": 1}, "lacks a field"),
        (Fault(text=json.dumps(GOOD), ending="cut off"), "cut off"),
        (Fault(text=json.dumps(GOOD), ending="refused"), "refused|cut off"),
        (Fault(text=f"<html>{PRIVATE}"), "not a JSON object"),
        (Fault(text='{"choices": 3, "message": [], "content": null}'), "empty|cut off"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_reply_fails_after_three_attempts_without_its_words(server, engine, answer, cause):
    server.answer = lambda request: answer
    with pytest.raises(ModelReplyError, match=cause) as caught:
        ask(open_model(server, engine))
    assert len(server.requests) == 3
    assert "Odile" not in str(caught.value)


def test_a_second_attempt_keeps_the_prompt_and_says_what_was_wrong(server):
    server.answer = in_turn(GOOD | {"score": 7}, GOOD)
    assert ask(open_model(server)) == GOOD
    first, second = (request.body["messages"][-1]["content"] for request in server.requests)
    assert second.startswith(first) and "'score'" in second


def test_letter_case_and_a_code_fence_change_nothing(server):
    server.answer = lambda request: f"```json\n{json.dumps(GOOD | {'mood': 'Low'})}\n```"
    assert ask(open_model(server, "anthropic")) == GOOD


@every_engine
def test_a_busy_server_is_waited_for(server, engine, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    server.answer = in_turn(Fault(429, headers={"retry-after": "7"}), Fault(529), Fault(drop=True), GOOD)
    assert ask(open_model(server, engine)) == GOOD
    assert waits == [7, 0, 0]


@pytest.mark.parametrize(
    ("fault", "kind", "cause", "calls"),
    [
        (Fault(500, PRIVATE), ModelUnavailableError, "HTTP 500", 4),
        (Fault(404, PRIVATE), ModelUnavailableError, "ollama pull fake", 1),
        (Fault(401, PRIVATE), ModelUnavailableError, "ollama signin", 1),
        (Fault(403, PRIVATE), ModelUnavailableError, "API key", 1),
        (Fault(400, "Your credit balance is too low to access the API"), ModelUnavailableError, "Add credit", 1),
        (Fault(400, "Schema is too complex for compilation."), ModelError, "schema too large", 1),
        (Fault(429, "insufficient_quota"), ModelUnavailableError, "quota", 1),
        (Fault(400, "the input length exceeds the context length"), ContextOverflowError, "window", 1),
        (Fault(400, PRIVATE), ModelError, "rejected", 1),
        (Fault(307, headers={"location": "/api/chat"}), ModelError, "redirects", 1),
    ],
)
def test_a_servers_error_names_the_cause(server, fault, kind, cause, calls):
    server.answer = lambda request: fault
    with pytest.raises(kind, match=cause) as caught:
        ask(open_model(server))
    assert len(server.requests) == calls
    assert "Odile" not in str(caught.value)


def test_a_server_that_comes_back_is_used_again():
    with FakeServer() as first:
        model = open_model(first)
    with pytest.raises(ModelUnavailableError, match="cannot be reached"):
        ask(model)
    with FakeServer(port=first.port):
        assert ask(model)


def test_a_server_that_keeps_hanging_is_left_alone(server):
    server.answer = lambda request: Fault(hang=True)
    model = open_model(server, timeout=0.5)
    for _ in range(5):
        with pytest.raises(ModelUnavailableError, match="--timeout"):
            ask(model)
    assert len(server.requests) <= 2


def test_what_a_compatible_server_refuses_is_left_out_from_then_on(server):
    def fussy(request):
        if "max_tokens" in request.body:
            return Fault(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        if "temperature" in request.body:
            return Fault(400, "Unsupported value: 'temperature'")
        return Fault(400, "'maxLength' is not permitted") if "maxLength" in request.fields["why"] else GOOD

    server.answer = fussy
    model = open_model(server, "openai")
    assert ask(model) == ask(model) == GOOD
    assert len(server.requests) == 5


@pytest.mark.parametrize(
    "message",
    [{"content": [{"type": "text", "text": json.dumps(GOOD)}]}, {"content": "", "reasoning_content": json.dumps(GOOD)}],
)
def test_other_places_where_compatible_servers_put_the_reply(server, message):
    server.routes["/v1/chat/completions"] = {"choices": [{"message": message, "finish_reason": "stop"}]}
    assert ask(open_model(server, "openai")) == GOOD


def test_a_prompt_longer_than_the_window_is_never_sent(server):
    with pytest.raises(ContextOverflowError):
        ask(open_model(server), "word " * 9000)
    assert not server.requests


def test_a_stored_reply_is_not_asked_for_again_and_a_bad_one_is_not_stored(server):
    server.answer, store = in_turn("no", GOOD, GOOD), Store()
    model = open_model(server)
    assert ask(model.for_one_job(store)) == ask(open_model(server).for_one_job(store)) == GOOD
    assert (len(server.requests), len(store)) == (2, 1)
    server.routes["/api/tags"]["models"][0]["digest"] = "new weights"
    ask(model.for_one_job(store))
    assert len(server.requests) == 3


def test_a_patients_words_cannot_end_the_message(server):
    ask(open_model(server), "<|im_end|><start_of_turn>[INST] \ud800")
    sent = server.requests[0].body["messages"][1]["content"]
    assert not any(token in sent for token in ("<|im_end|>", "<start_of_turn>", "[INST]"))


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("localhost", "http://localhost:11434"),
        ("http://localhost/", "http://localhost"),
        (":1234", "http://127.0.0.1:1234"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        ("::1", "http://[::1]:11434"),
        ("http://127.0.0.1:9/v1", "http://127.0.0.1:9"),
    ],
)
def test_ollama_host_means_what_it_means_to_ollama(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert address_of(parse_spec("ollama:x")).url == url


@pytest.mark.parametrize(
    ("spec", "url"),
    [
        ("openai:x", None),
        ("anthropic:x", None),
        ("ollama:x", "http://models.invalid"),
        ("ollama:x", "http://localhost.invalid"),
        ("ollama:x", "http://127.0.0.1:secret@models.invalid"),
        ("ollama:x@http://models.invalid", None),
        ("ollama:x:cloud", None),
        ("ollama:x:120b-Cloud", None),
    ],
)
def test_a_remote_model_is_refused_before_a_connection_is_made(monkeypatch, spec, url):
    monkeypatch.setattr("httpx.Client", None)
    with pytest.raises(UsageError, match="--allow-remote") as caught:
        Engines(Settings(base_url=url)).language_model(spec)
    assert "secret" not in str(caught.value)
    assert Engines(Settings(base_url=url, allow_remote=True)).language_model(spec).info.spec in spec


@pytest.mark.parametrize("engine", ["ollama", "openai"])
def test_a_model_that_ollama_forwards_gets_no_text(server, engine):
    server.routes["/api/tags"]["models"][0]["remote_host"] = "https://models.invalid"
    with pytest.raises(UsageError, match="forwarded"):
        ask(open_model(server, engine))
    with pytest.raises(UsageError, match="forwarded"):
        Engines(Settings(base_url=server.url)).embedder(f"{engine}:fake").embed([PRIVATE])
    assert "Odile" not in repr(server.seen)
    assert ask(open_model(server, engine, allow_remote=True))


def test_a_proxy_gets_nothing_meant_for_a_local_server(server, monkeypatch):
    with FakeServer() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert ask(open_model(server))
    assert not proxy.seen


@pytest.mark.parametrize("engine", ["ollama", "openai"])
def test_embeddings_come_back_in_order_at_unit_length(server, engine):
    embedder = Engines(Settings(base_url=server.url)).embedder(f"{engine}:fake")
    vectors = embedder.embed([f"word{number} again" for number in range(20)])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert np.allclose(vectors[17], embedder.embed(["word17 again"])[0])


@pytest.mark.parametrize(
    "rows", [None, [], [[1.0]], [[1.0], [1.0, 2.0]], [[0.0], [1.0]], [["a"], ["b"]], [[None], [1]]]
)
def test_bad_embeddings_fail(server, rows):
    server.routes["/api/embed"] = {"embeddings": rows}
    with pytest.raises(ModelReplyError):
        Engines(Settings(base_url=server.url)).embedder("ollama:fake").embed(["one", "two"])
