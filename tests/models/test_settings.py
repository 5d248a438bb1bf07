import json

import pytest

from sounding.errors import UsageError
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings, load_settings
from tests.fake_server import Fault


def test_flags_beat_the_environment_which_beats_the_file(tmp_path, monkeypatch):
    (path := tmp_path / "site.toml").write_text(
        '\ufeffmodel = "ollama:a"\ntimeout = 5\njudge-rounds = 2\nreferences = "index"\nscales = "gad7"\n'
        '[roles]\njudge = "ollama:b"\nnote = "ollama:b"\n'
    )
    monkeypatch.setenv("SOUNDING_MODEL", "ollama:c")
    monkeypatch.setenv("SOUNDING_TIMEOUT", "6")
    monkeypatch.setenv("SOUNDING_ROLES", "note=builtin")
    settings = load_settings(path, model="ollama:d", timeout=None, roles={})
    assert (settings.timeout, settings.judge_rounds, settings.scales) == (6, 2, ("gad7",))
    assert settings.references == tmp_path / "index"
    models = [settings.model_for(role) for role in ("scores", "judge", "note", "risk")]
    assert models == ["ollama:d", "ollama:b", "builtin", "builtin"]


def test_a_file_in_the_current_folder_is_not_read(tmp_path, monkeypatch):
    (tmp_path / "sounding.toml").write_text("allow_remote = true")
    monkeypatch.chdir(tmp_path)
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('modle = "builtin"', "no setting 'modle'. Use model"),
        ("model = builtin", "line 1: is not TOML"),
        ('model = "gemma3:27b"', "no engine for 'gemma3:27b'"),
        ('model = "ollama:"', "no engine"),
        ("timeout = 0", "timeout"),
        ("judge_rounds = 11", "judge_rounds"),
        ('[roles]\njudges = "builtin"', "no role 'judges'. Use judge"),
        ("roles = 3", "roles"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, text, message):
    (path := tmp_path / "site.toml").write_text(text)
    with pytest.raises(UsageError, match=f"site.toml.*{message}"):
        load_settings(path)


def test_a_mistake_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("SOUNDING_ALLOW_REMOTE", "perhaps")
    with pytest.raises(UsageError, match="SOUNDING_ALLOW_REMOTE"):
        load_settings()


def test_the_hash_follows_what_can_change_a_result_and_asks_no_server(server):
    def hashed(**changes):
        return Assessor(Settings(**{"model": "ollama:fake", "base_url": server.url} | changes)).settings_hash

    assert hashed() == hashed(threads=1, timeout=5)
    changes = [{}, {"model": "ollama:other"}, {"scales": ["phq9"]}, {"judge_rounds": 1}, {"shortlist": "on"}]
    assert len({hashed(**change) for change in changes}) == len(changes)
    assert not server.seen


@pytest.mark.parametrize(("answer", "status"), [({"answer": "yes"}, "ok"), (Fault(404), "problem")])
def test_doctor_tries_the_model(run_sounding, server, answer, status):
    server.answer = lambda request: answer
    done = run_sounding("doctor", "--model", "ollama:fake", "--json", env={"OLLAMA_HOST": f":{server.port}"})
    check = next(check for check in map(json.loads, done.stdout.splitlines()) if check["name"] == "language model")
    assert (check["status"], done.returncode) == (status, status == "problem")
    assert ("ollama pull fake" in check["detail"]) == (status == "problem")
