import json

import numpy as np
import pytest

from sounding.errors import UsageError
from sounding.runs.references import build_index, load_index, save_index
from sounding.runs.settings import Settings
from sounding.runs.wiring import Engines


@pytest.fixture
def index_of(server, tmp_path):
    def make(transcripts, labels, **options):
        embedder = Engines(Settings(base_url=server.url)).embedder("ollama:fake")
        save_index(build_index(transcripts, labels, embedder, **options), tmp_path / "index")
        return tmp_path / "index"

    return make


@pytest.fixture
def others(dialogue):
    return [
        dialogue(("How have you been sleeping?", "I lie awake for hours."), id="wakeful"),
        dialogue(("Any hobbies?", "Mostly gardening, some chess."), id="gardener"),
        dialogue(("Been sleeping?", "Like a log."), id="rested"),
    ]


def test_windows_are_eight_lines_two_apart_and_leave_none_out(index_of, dialogue):
    visit = dialogue(*((f"Question {n}?", f"Answer {n}.") for n in range(6)))
    visit = visit.model_copy(update={"turns": visit.turns[:11]})
    index = load_index(index_of([visit], {"visit": {"sleep": 1}}, dimension=16))
    windows = [text.splitlines() for _, text in index.catalogue.windows()]
    assert [(len(lines), lines[0][-2]) for lines in windows] == [(8, "0"), (8, "1"), (7, "2")]
    assert index.vectors.shape == (3, 16) and np.allclose(np.linalg.norm(index.vectors, axis=1), 1)


def test_the_two_nearest_are_shown_with_their_scores(server, assess, index_of, others):
    labels = {"wakeful": {"sleep": 3}, "gardener": {"sleep": 1}, "rested": {"sleep": 0}}
    result = assess(references=index_of(others, labels))
    sleep = result.scales[0].items[2]
    assert [(found.transcript, found.score) for found in sleep.references] == [("wakeful", 3), ("rested", 0)]
    (shown,) = [request.prompt for request in server.requests if "<reference" in request.prompt]
    assert 'score="3' in shown and "Like a log." in shown and "gardening" not in shown
    assert "No references were found for Interest, Mood, Energy" in result.warnings[0]
    assert result.provenance.models["references"].spec == "ollama:fake"


def test_a_transcript_is_never_its_own_example(assess, index_of, visit, others):
    copies = [
        others[0].model_copy(update={"id": visit.id}),
        visit.model_copy(update={"id": "renamed"}),
        visit.model_copy(update={"id": "trimmed", "turns": visit.turns[:4]}),
    ]
    result = assess(references=index_of(copies, {copy.id: {"sleep": 3} for copy in copies}))
    assert not any(item.references for item in result.scales[0].items)
    assert "No references were found for PHQ-8" in result.warnings[0]


def test_another_embedder_under_the_same_name_fails_the_item(server, assess, index_of, others):
    path = index_of(others, {"wakeful": {"sleep": 3}})
    server.salt = "other weights"
    assert "Build them again" in assess(references=path).failures[0].message


def test_the_builtin_scorer_says_that_it_uses_none(assess, index_of, others):
    result = assess(references=index_of(others, {"wakeful": {"sleep": 3}}), roles={"scores": "builtin"})
    assert any("references were not used" in warning for warning in result.warnings)


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: b"", lambda data: b"id,sleep\n"])
def test_a_damaged_index_is_refused(index_of, others, damage):
    path = index_of(others, {"wakeful": {"sleep": 3}})
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UsageError, match="references build"):
        load_index(path)


def test_build_and_use_from_the_command_line(run_sounding, server, tmp_path):
    (tmp_path / "visits").mkdir()
    for name, answer in (("a", "I lie awake all night."), ("b", "Like a log, thanks."), ("c", "On and off.")):
        (tmp_path / "visits" / f"{name}.txt").write_text(f"Doctor: How do you sleep?\nPatient: {answer}\n")
    (tmp_path / "labels.csv").write_text("id,sleep\na,3\nb,0\n")
    build = ("references", "build", "visits", "--labels", "labels.csv")
    assert run_sounding(*build, "--out", "labels.csv").returncode == 2

    built = run_sounding(*build, "--dimension", 64)
    assert built.returncode == 0 and "2 windows" in built.stdout and "No label for 1 transcript: c" in built.stderr
    assert (tmp_path / "references.npz").stat().st_mode & 0o077 == 0
    model = ("--model", "ollama:fake", "--base-url", server.url)
    done = run_sounding("assess", "visits/a.txt", *model, "--references", "references.npz", "--json")
    assert [found["transcript"] for found in json.loads(done.stdout)["scales"][0]["items"][2]["references"]] == ["b"]
