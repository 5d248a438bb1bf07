"""The app with a model server. The server is scripted, so this tests plumbing alone."""

import json

import pytest

from sounding.clinic.assessments import worker
from sounding.clinic.state import Workspace
from sounding.runs.settings import Settings
from tests.fake_server import FakeServer
from tests.web.conftest import URL


@pytest.fixture
def model_server():
    with FakeServer() as server:
        yield server


@pytest.fixture
def workspace(database, model_server):
    return Workspace(database, Settings(base_url=model_server.url, roles={"note": "ollama:fake"}), URL)


def test_a_job_that_was_cut_off_repeats_no_model_call(api, workspace, location, model_server, monkeypatch):
    job = worker.QueuedJob(
        location, workspace.settings, api.submit(text="Doctor: Sleep?\nPatient: Bad.", speaker=None)["id"]
    )
    with monkeypatch.context() as cut_off:
        cut_off.setattr(worker, "store_result", lambda *arguments: None)
        worker.run_job(job)
    calls = len(model_server.requests)
    worker.run_job(job)
    assert len(model_server.requests) == calls > 0
    assert (
        api.get(f"/assessments/{job.assessment_id}")["result"]["provenance"]["models"]["note"]["spec"] == "ollama:fake"
    )


def test_an_invitation_can_name_a_baseline_that_patient_and_rater_never_see(api, model_server):
    invitation, patient = api.invite(
        tree="anxiety", study=True, strategy="knowledge_free", reasonable_model="ollama:fake"
    )
    patient.post("/chat/consent")
    patient.say("I worry a lot.")
    assert any("I worry a lot." in request.prompt for request in model_server.requests)
    seen = json.dumps(
        [patient.post("/chat/leave"), api.as_new("rae", "rater").get(f"/ratings/interviews/{invitation['id']}")]
    )
    assert "knowledge_free" not in seen and "fake" not in seen
    assert api.get(f"/interviews/{invitation['id']}")["result"]["strategy"] == "knowledge_free"
