"""The experiments that run a language model, on a fake one: they test the plumbing, not the scores."""

import json

import pytest

from sounding.errors import UsageError
from tests.fake_server import FakeServer, Fault

SPEECH = ["I lie awake every night.", "I sleep like a baby.", "I wake at four most days.", "Nights are broken now."]
STUDY = ("corpus", "--labels", "labels.csv", "--split", "split.json", "--model", "ollama:fake", "--out", "study")


@pytest.fixture
def server(site, monkeypatch):
    for id_, words in zip(("train1", "train2", "valid", "test"), SPEECH, strict=True):
        site.write(f"corpus/{id_}.txt", f"Doctor: How do you sleep?\nPatient: {words}\n" * 3)
    site.labels({"train1": [3] * 8, "train2": [0], "valid": [1], "test": [2]})
    site.write("split.json", '{"train": ["train1", "train2"], "validation": ["valid"], "test": ["test"]}')
    with FakeServer() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.url)
        yield fake


def chats(server):
    return [request for request in server.requests if request.path == "/api/chat"]


def test_methods_take_references_from_the_training_part_and_are_not_run_twice(site, server):
    found = site.json("methods", *STUDY, "--lines", 2, "--method", "zero_shot", "--method", "few_shot")
    assert list(found["methods"])[:2] == ["ollama:fake zero_shot", "ollama:fake few_shot"]
    few_shot = site.folder / "study/runs/test-ollama-fake-few_shot"
    items = json.loads((few_shot / "test.json").read_text("utf-8"))["scales"][0]["items"]
    lenders = {reference["transcript"] for item in items for reference in item["references"]}
    assert lenders and lenders <= {"train1", "train2"}
    assert not any(SPEECH[2] in request.prompt for request in chats(server))

    asked = len(chats(server))
    assert site.json("methods", *STUDY, "--lines", 2, "--method", "zero_shot", "--method", "few_shot") == found
    assert len(chats(server)) == asked

    (index,) = (site.folder / "study/references").iterdir()
    mapped = site.json("retrieval", index, "--labels", "labels.csv", "--results", few_shot, "--out", "map")
    assert set(mapped["medians"]) == {"minimal", "severe"}
    assert sum(map(sum, mapped["retrieval_errors"].values())) == sum(len(item["references"]) for item in items)


def test_the_single_prompt_s_failures_are_its_failure_rate(site, server):
    server.answer = lambda request: Fault(ending="cut off")
    found = site.json("methods", *STUDY, "--method", "single_prompt", status=1)
    assert found["methods"]["ollama:fake single_prompt"]["failure_rate"]["value"] == 1


def test_the_sweep_covers_its_grid_on_the_validation_part(site, server):
    grid = ("--lines", 2, "--lines", 4, "--examples", 1, "--dimension", 64, "--dimension", 4096, "--repeats", 2)
    found = site.json("sweep", *STUDY, *grid)
    assert [(s["lines"], s["examples"], s["repeats"]) for s in found["grid"]] == [(2, 1, 2), (4, 1, 2)]
    assert [s["dimension"] for s in found["dimensions"]] == [64, 384] * 2
    assert not any(SPEECH[3] in request.prompt for request in chats(server))


def test_few_shot_cannot_be_measured_on_the_training_part(site, server):
    with pytest.raises(UsageError, match="cannot be measured on it"):
        site.run("methods", *STUDY, "--part", "train")
