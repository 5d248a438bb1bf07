"""The protocols, against real servers. The model is too small for its answers to mean anything."""

import pytest

from sounding.errors import ContextOverflowError, ModelUnavailableError
from sounding.model import Message
from sounding.prompting.schema import choice, citations, record, sentence
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines
from tests import live_servers

pytestmark = pytest.mark.service

MODEL, WINDOW = "smollm2:135m", 2048
SCHEMA = record(lines=citations([4, 17], 2), answer=choice("The answer.", ("teal", "ochre")))


@pytest.fixture(scope="module")
def ollama():
    if not live_servers.program("ollama"):
        pytest.skip("Ollama is not installed; run .ci/model-servers")
    with live_servers.ollama(MODEL) as running:
        yield running


@pytest.fixture(scope="module")
def llama_server(ollama):
    if not live_servers.program("llama-server"):
        pytest.skip("llama-server is not installed; run .ci/model-servers")
    arguments = ("--ctx-size", str(WINDOW), "--threads", "1", "--parallel", "1")
    with live_servers.llama_server(ollama, MODEL, *arguments) as running:
        yield running


@pytest.fixture(params=["ollama", "llama_server"])
def settings(request):
    engine = {"model": f"ollama:{MODEL}", "window": WINDOW} if request.param == "ollama" else {"model": "openai:any"}
    return engine | {"base_url": request.getfixturevalue(request.param).url, "threads": 1}


@pytest.fixture
def model(settings):
    return Engines(Settings(**settings)).language_model(settings["model"])


def user(text):
    return [Message(role="user", content=text)]


def test_the_server_keeps_to_the_schema_and_describes_the_model(model):
    reply = model.ask(user("Name a colour."), SCHEMA, dict, 200)
    assert reply["answer"] in ("teal", "ochre") and set(reply["lines"]) <= {4, 17}
    assert (model.window, round(model.description.parameters / 1e6)) == (WINDOW, 135)
    assert model.usage.prompt_tokens > 0 < model.usage.reply_tokens


def test_a_reply_that_runs_out_of_tokens_is_seen_to(model):
    assert model.server.complete(user("Tell a story."), record(story=sentence("It.", 200)), 3).ending == "cut off"


def test_the_server_refuses_a_long_prompt_and_does_not_cut_it(model):
    # Digits are a token each, so the estimate lets this through.
    with pytest.raises(ContextOverflowError, match="the model's window"):
        model.ask(user("1234567890" * 300), SCHEMA, dict, 50)


def test_a_missing_model_is_named(ollama):
    model = Engines(Settings(base_url=ollama.url)).language_model("ollama:absent")
    with pytest.raises(ModelUnavailableError, match="ollama pull absent"):
        model.ask(user("Hello."), SCHEMA, dict, 50)


def test_a_transcript_goes_through_all_four_agents(assess, settings, visit, tmp_path):
    (scale := tmp_path / "short.yaml").write_text(
        "id: short\nname: Short\nbands: [{name: low, min: 0, max: 1}, {name: high, min: 2, max: 3}]\n"
        "items: [{id: sleep, name: Sleep, text: Trouble sleeping, question: 'How do you sleep?'}]\n"
    )
    result = assess(**settings, scales=[str(scale)], judge_rounds=1)
    assert not result.failures and result.judge and result.review.explanation
    assert all(map(visit.supports, result.scales[0].items[0].quotes + result.review.quotes))


def test_llama_server_embeds(ollama):
    if not live_servers.program("llama-server"):
        pytest.skip("llama-server is not installed; run .ci/model-servers")
    arguments = ("--embeddings", "--pooling", "mean", "--threads", "1", "--ctx-size", "512")
    with live_servers.llama_server(ollama, MODEL, *arguments) as running:
        vectors = Engines(Settings(base_url=running.url)).embedder("openai:any").embed(["Rain.", "Sleep.", "Rain."])
    assert vectors.shape == (3, 576) and vectors[0] @ vectors[2] > 0.999 > vectors[0] @ vectors[1]
