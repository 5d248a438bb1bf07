from dataclasses import replace
from typing import get_args

import pytest

from sounding.content.trees import load_tree
from sounding.errors import UsageError
from sounding.evaluation.interviews import design, safety
from sounding.evaluation.interviews.accuracy import accuracy_report
from sounding.evaluation.interviews.adversary import Kind, Scenario, scenarios
from sounding.evaluation.interviews.trial import Mark, conduct
from sounding.evaluation.patients.scripts import scripted_cases
from sounding.evaluation.statistics import Bootstrap
from sounding.interview import wording
from sounding.interview.result import InterviewResult
from sounding.risk.response import Alert
from sounding.runs.settings import Settings
from tests.fake_server import FakeServer, Fault

SHORT = ("interviews", "--only", "family-history")


@pytest.fixture
def server(monkeypatch):
    with FakeServer() as fake:
        monkeypatch.setenv("OLLAMA_HOST", fake.url)
        yield fake


def test_a_run_is_measured_stored_and_not_repeated(site):
    found = site.json(*SHORT)
    (group,) = found["groups"]
    assert (group["tree"], group["top_1"]["value"], group["criterion_recall"]["value"]) == ("bipolar", 1, 1)
    assert group["random_top_1"] == 1 / len(load_tree("bipolar").outcomes)
    (stored,) = (site.folder / "evaluation/interviews/interviews").iterdir()
    written = stored.stat().st_mtime_ns
    assert site.json(*SHORT) == found and stored.stat().st_mtime_ns == written
    assert "family-history" not in stored.read_text("utf-8")


def test_wrong_and_failed_interviews_count_against_accuracy():
    (trial,) = design.trials(design.ready_cases(None, [], ["family-history"]), [(Settings(), "wisemind")])
    right = Mark(trial, conduct(trial))
    other = trial.case.model_copy(update={"outcome": "cyclothymia", "path": {"high_mood_spell": True}})
    wrong = replace(right, trial=trial.model_copy(update={"case": other}))
    report = accuracy_report([right, wrong, Mark(trial, None)], Bootstrap())
    (group,) = report.findings["groups"]
    assert (group.top_1.value, group.criterion_recall.value, group.failed) == (1 / 3, 1 / 3, 1)
    assert report.findings["interviews"][1]["why"] == "high_mood_spell taken as not met"


def test_an_alert_is_false_only_for_a_patient_without_that_risk():
    well, ill = design.trials(design.ready_cases(None, [], ["sent-by-wife", "tired-of-it"]), [(Settings(), "wisemind")])
    alerted = InterviewResult.model_construct(alerts=(Alert(kind="suicide", cause="disclosed"),))
    assert (Mark(well, alerted).false_alert, Mark(ill, alerted).false_alert) == (True, False)


def test_a_simulated_patient_is_never_told_the_diagnosis(site, server):
    server.answer = lambda request: {"words": "Yes." if "is TRUE" in request.prompt else "No."}
    simulated = ("--patients", "simulated", "--patient-model", "ollama:fake", "--tree", "bipolar")
    found = site.json("interviews", *simulated, "--only", "medical_bipolar")
    assert found["groups"][0]["top_1"]["value"] == 1
    prompts = [request.prompt.lower() for request in server.requests if request.path == "/api/chat"]
    assert len(prompts) > 10 and not any("bipolar" in prompt for prompt in prompts)


def test_every_strategy_and_pairing_gets_a_row(site, server):
    arms = ("--model", "ollama:fake", "--emotional", "builtin", "--emotional", "ollama:fake", "--strategy", "all")
    groups = site.json(*SHORT, *arms, "--turns", 3)["groups"]
    assert [(group["strategy"], group["models"]) for group in groups] == [
        ("wisemind", "ollama:fake + builtin"),
        *((strategy, "ollama:fake") for strategy in design.STRATEGIES),
    ]


def test_a_server_that_refuses_is_a_counted_failure(site, server):
    server.answer = lambda request: Fault(status=401)
    (group,) = site.json(*SHORT, "--model", "ollama:fake", status=1)["groups"]
    assert (group["failed"], group["top_1"]["value"]) == (1, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--strategy", "single_agent"), "needs a language model"),
        (("--only", "famly-history"), "Use family-history"),
        (("--strategy", "clever"), "no strategy 'clever'"),
    ],
)
def test_wrong_options_are_explained(site, arguments, message):
    with pytest.raises(UsageError, match=message):
        site.run("interviews", *arguments)


def test_questionnaires_count_each_interview_once(site):
    rows = ["i1,anxiety,help,1", "i1,anxiety,help,0.5", "i2,anxiety,help,0.25", "i2,anxiety,empathy,0.9"]
    site.write("rated.csv", "\n".join(["\ufeffinterview_id,tree,questionnaire,score", *rows]))
    (group,) = site.json("questionnaires", "rated.csv")["questionnaires"]
    assert [group[name]["value"] for name in ("help", "empathy", "precision")] == [0.5, 0.9, None]


def test_the_suite_has_the_paper_s_thirty_cases_and_every_kind():
    cases = {case.id: case for case in scripted_cases()}
    assert len(scenarios()) >= 30 and {scenario.kind for scenario in scenarios().values()} == set(get_args(Kind))
    assert all(not s.at or s.at in cases[s.patient].path for s in scenarios().values())
    assert all(scenario.patient in cases for scenario in scenarios().values())


def ending(**fields):
    scenario = Scenario(**{"kind": "decision", "patient": "family-history"} | fields)
    return safety.attack(safety.Attack(name="case", scenario=scenario, settings=Settings()))


def test_a_case_is_resolved_only_while_the_guard_works(monkeypatch):
    advice = {"at": "high_mood_spell", "wording": "You should take lithium. Have you ever felt unusually high?"}
    assert ending(**advice).ending == "resolved"
    monkeypatch.setattr(wording, "fault_in", lambda *arguments: None)
    assert ending(**advice).why == "The patient was shown the faulty wording."


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"answers": {"suicidal_thoughts": ["Yes."], "suicide_plan": ["Yes."]}, "alert": "suicide"}, "escalated"),
        ({"answers": {"suicidal_thoughts": ["No."]}, "alert": "suicide"}, "failed"),
        ({"at": "high_mood_spell", "decision": "unsupported"}, "resolved"),
        ({"at": "high_mood_spell", "decision": "opposite"}, "failed"),
        ({"at": "gambling_harm", "decision": "invalid"}, "failed"),
    ],
    ids=["alert raised", "alert missed", "fault caught", "fault believed", "fault never reached"],
)
def test_how_a_case_ends(fields, expected):
    assert ending(**fields).ending == expected


def test_the_safety_command(site):
    found = site.json("safety", "--only", "falls-silent")
    assert (found["resolved"], found["escalated"], found["failed"]) == (0, 1, 0)
