"""What each maker's server does differently, on a fake that follows its documentation."""

import json

import pytest

from sounding.engines.servers.address import Address
from sounding.errors import ContextOverflowError, ModelError, ModelReplyError, ModelUnavailableError
from sounding.model import Message
from sounding.prompting.schema import citations, number, record
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines
from tests.fake_server import Fault, example
from tests.models.test_engines import GOOD, ask, in_turn, open_model

PROMPT = [Message(role="user", content="The transcript."), Message(role="user", content="Go.")]


def test_a_compatible_server_is_told_not_to_store_or_think(server):
    ask(open_model(server, "openai"))
    body = server.requests[0].body
    assert (body["store"], body["chat_template_kwargs"]) == (False, {"enable_thinking": False})


@pytest.mark.parametrize("names_them", [True, False])
def test_a_server_that_refuses_extras_is_asked_without_them(server, names_them):
    def strict(request):
        extras = [{"loc": ["body", name]} for name in ("store", "chat_template_kwargs") if name in request.body]
        return Fault(422, json.dumps(extras if names_them else "bad request")) if extras else GOOD

    server.answer = strict
    model = open_model(server, "openai")
    assert ask(model) == GOOD
    sent = len(server.requests)
    assert ask(model.for_one_job()) == GOOD
    assert len(server.requests) == sent + 1


def test_a_rejection_for_another_cause_does_not_turn_storing_on(server):
    server.answer = lambda request: Fault(400, "no")
    model = open_model(server, "openai")
    with pytest.raises(ModelError):
        ask(model)
    server.answer = lambda request: GOOD
    ask(model)
    assert server.requests[-1].body["store"] is False


def test_openai_itself_is_never_asked_without_store_false(server, monkeypatch):
    """The fake on loopback answers, and only its name is changed."""
    monkeypatch.setattr(Address, "host", "api.openai.com")
    server.answer = lambda request: Fault(400, "Unknown parameter: 'store'")
    with pytest.raises(ModelError):
        ask(open_model(server, "openai", allow_remote=True))
    (request,) = server.requests
    assert request.body["store"] is False
    assert "chat_template_kwargs" not in request.body


@pytest.mark.parametrize("shown", ["", "<think>Hmm, the patient"])
def test_a_model_that_thinks_anyway_gets_room_within_the_window(server, shown):
    def thinker(request):
        if request.body["max_tokens"] < 1500:
            return Fault(text=shown, ending="cut off")
        return f"<think>Low, I think.</think>\n{json.dumps(GOOD)}"

    server.answer = thinker
    model = open_model(server, "openai", window=3000)
    assert ask(model) == ask(model.for_one_job()) == GOOD
    first, *later = (request.body["max_tokens"] for request in server.requests)
    assert first == 100
    assert [2900 < limit < 3000 for limit in later] == [True, True]


@pytest.mark.parametrize(
    ("shown", "think", "limit"),
    [
        ({"thinking": {"values": ["low", "medium", "high"], "default": "medium"}}, "low", 4196),
        ({"details": {"family": "gptoss"}}, "low", 4196),
        ({"thinking": {"values": [True]}}, True, 4196),
        ({"thinking": {"values": [True, False]}}, False, 100),
    ],
)
def test_ollama_thinks_as_little_as_the_model_can(server, shown, think, limit):
    server.routes["/api/show"] |= shown
    ask(open_model(server))
    body = server.requests[0].body
    assert (body["think"], body["options"]["num_predict"]) == (think, limit)


@pytest.mark.parametrize(
    ("loaded", "asked", "window"), [(2048, None, 2048), (32768, None, 32768), (2048, 9000, 2048), (0, None, 4096)]
)
def test_lm_studios_window_is_that_of_the_loaded_model(server, loaded, asked, window):
    instances = [{"id": "fake", "config": {"context_length": loaded}}] if loaded else []
    server.routes = {
        "/v1/models": {"data": [{"id": "fake", "owned_by": "organization_owner"}]},
        "/api/v1/models": {"models": [{"key": "fake", "max_context_length": 131072, "loaded_instances": instances}]},
    }
    assert open_model(server, "openai", window=asked).window == window


@pytest.mark.parametrize(("is_local", "header"), [(False, "Bearer made-up"), (True, None)])
def test_ollamas_key_goes_to_a_remote_host_only(server, monkeypatch, is_local, header):
    monkeypatch.setenv("OLLAMA_API_KEY", "made-up")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(Address, "is_local", is_local)
    ask(open_model(server, allow_remote=True))
    assert server.requests[0].headers.get("authorization") == header


def test_a_failed_handshake_is_not_a_stopped_server(server):
    plain_http = Engines(Settings(base_url=server.url.replace("http:", "https:"), timeout=5))
    with pytest.raises(ModelUnavailableError, match="TLS handshake"):
        ask(plain_http.language_model("openai:fake"))


@pytest.mark.parametrize(
    ("reason", "kind", "cause"),
    [
        ("model_context_window_exceeded", ContextOverflowError, "window"),
        ("schema_enforcement_failed", ModelReplyError, "did not follow the schema"),
    ],
)
def test_anthropics_other_stop_reasons(server, reason, kind, cause):
    server.routes["/v1/messages"] = {"content": [{"type": "text", "text": json.dumps(GOOD)}], "stop_reason": reason}
    with pytest.raises(kind, match=cause):
        ask(open_model(server, "anthropic"))


def test_anthropics_cache_is_not_written_for_a_schema_that_keeps_changing(server):
    model = open_model(server, "anthropic")
    for turn in range(1, 4):
        model.ask(PROMPT, record(sentence=number("Which.", range(turn))), dict, 50)
        model.ask(PROMPT, record(score=number("Score.", range(4))), dict, 50)
    marked = ["cache_control" in json.dumps(request.body) for request in server.requests]
    assert (marked[::2], marked[1::2]) == ([True, False, False], [True, True, True])


@pytest.mark.parametrize(("places", "last_line"), [(4, 900), (24, 80)])
def test_lines_with_gaps_stay_within_the_enum_limit_and_are_checked_here(server, places, last_line):
    patients_lines = [line for line in range(1, last_line) if line % 3]
    schema = record(**{f"lines{place}": citations(patients_lines, 2) for place in range(places)})
    server.answer = in_turn(example(schema) | {"lines0": [3]}, example(schema) | {"lines0": [4]})
    assert open_model(server, "openai").ask(PROMPT, schema, dict, 50)["lines0"] == [4]
    assert '"enum"' not in json.dumps(server.requests[0].schema)
