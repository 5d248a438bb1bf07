"""The records that the released commit wrote go on working."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from starlette.testclient import TestClient

from sounding import load_result
from sounding.clinic.assessments.worker import store_result
from sounding.clinic.state import Workspace
from sounding.records import backup
from sounding.records.database import Database, Location
from sounding.runs.settings import Settings
from sounding.web.app import create_app
from tests.compatibility.surface import RELEASED, lost_values, released
from tests.web.served import Api, bearer, ok

URL = "http://127.0.0.1:8321"
CLINIC = released("clinic.json")
AMENDED = f"/assessments/{CLINIC['amended']}"


@pytest.fixture
def api(request, tmp_path):
    location = Location.of(tmp_path, key_file=RELEASED / "sounding.key")
    if getattr(request, "param", "") == "restored":
        backup.restore(RELEASED / "clinic.backup", location)
    else:
        shutil.copyfile(RELEASED / "clinic.backup", location.file)
    with (
        Database(location) as database,
        TestClient(create_app(Workspace(database, Settings(), URL)), base_url=URL) as client,
    ):
        yield Api(client, CLINIC["token"])


@pytest.mark.parametrize("api", ["in place", "restored"], indirect=True)
def test_every_stored_value_is_intact(api):
    for path, old in CLINIC["responses"].items():
        new = ok(api.client.get(f"/api/v1{path}", headers=bearer(api.token)))
        if path.startswith("/interviews/"):
            # This result is replayed, so its explanations are in today's words. test_files.py checks its findings.
            old = old | {"result": {field: old["result"][field] for field in ("state", "ending", "answers")}}
        assert lost_values(old, new) == [], path
    for name, old in CLINIC["sheets"].items():
        new = api("GET", f"/exports/{name}.csv").content.decode("utf-8-sig")
        for old_row, new_row in zip(old.splitlines(), new.splitlines(), strict=True):
            assert new_row.startswith(old_row)


def test_the_upgrade_fills_in_what_the_first_release_did_not_store(api):
    record = api.get(AMENDED)
    listed, results = record["summary"]["scales"], record["result"]["scales"]
    assert [scale["severity"] for scale in listed] == [scale["severity"] for scale in results]
    assert (record["study"], api.get("/tokens")[0]["made_by"] is not None) == (False, True)
    text = "\n".join(f"{turn['speaker']}: {turn['text']}" for turn in record["result"]["turns"])
    earlier = ok(api("POST", "/transcripts", files={"file": ("again.txt", text)}))["duplicates"]
    assert [upload["id"] for upload in earlier] == [record["id"]]


def test_a_signed_version_exports_with_the_same_fhir_ids(api):
    bundle = api.get(f"{AMENDED}/export", format="fhir", version=1)
    assert set(CLINIC["fhir_ids"]) <= {entry["resource"]["id"] for entry in bundle["entry"]}
    days = {entry["resource"].get("effectiveDateTime") for entry in bundle["entry"]}
    interviewed = datetime.fromisoformat(api.get(AMENDED)["interviewed"]).astimezone()
    assert days == {None, interviewed.date().isoformat()}


def page(api, path):
    return api.client.get(path, headers=bearer(api.token)).text


def test_the_pages_open(api):
    assert "Maya Lindqvist" in page(api, "/")
    for path in (AMENDED, f"{AMENDED}?version=1", f"/assessments/{CLINIC['from_interview']}"):
        assert "Signed by Dr Ada Okafor" in page(api, path)


def test_an_amendment_can_be_finished_and_signed(api):
    api.post(f"{AMENDED}/scores", item="sleep", score=1, reason="Better this week.")
    record = api.post(f"{AMENDED}/sign")
    assert [bool(version["signed"]) for version in record["versions"]] == [True, False, False, True]
    assert (
        lost_values(CLINIC["responses"][f"{AMENDED}?version=1"]["result"], api.get(AMENDED, version=1)["result"]) == []
    )


def test_an_open_interview_goes_on(api):
    patient = Api(api.client, CLINIC["open_interview_token"])
    earlier = CLINIC["chat"]["messages"]
    assert lost_values(earlier, patient.get("/chat")["messages"]) == []
    chat = patient.say("No")
    assert chat["state"] == "asking"
    assert [message["role"] for message in chat["messages"][len(earlier) :]] == ["patient", "interviewer"]


def test_an_old_calibrated_estimate_is_not_dropped_in_silence(api):
    assessment_id = api.submit()["id"]
    store_result(api.client.app.state.workspace.database, assessment_id, load_result(RELEASED / "result.json"))
    changed = api.post(f"/assessments/{assessment_id}/scores", item="sleep", score=1, reason="Asked.")["result"]
    assert changed["scales"][0]["total"]["interval"] is None
    assert any("PHQ-8 estimate is no longer calibrated" in warning for warning in changed["warnings"])


def test_an_old_change_of_score_is_known_as_a_clinicians(api):
    result = api.get(AMENDED)["result"]
    assert result["scales"][0]["items"][0]["set_by"] == "Dr Ada Okafor"
    assert [statement["item"] for statement in result["note"]["statements"] if statement["outdated"]] == ["interest"]


def test_an_old_interviews_result_is_stored_by_the_upgrade(api):
    text = api("GET", f"/assessments/{CLINIC['from_interview']}/export", params={"format": "text"}).text
    assert "Escalated after 2 answers." in text


def test_one_damaged_interview_does_not_stop_the_upgrade(tmp_path):
    location = Location.of(tmp_path, key_file=RELEASED / "sounding.key")
    shutil.copyfile(RELEASED / "clinic.backup", location.file)
    with closing(sqlite3.connect(location.file)) as connection, connection:
        connection.execute("UPDATE events SET event = x'00' WHERE position = 1")
    with Database(location) as database:
        api = Api(TestClient(create_app(Workspace(database, Settings(), URL)), base_url=URL), CLINIC["token"])
        assert api.get(AMENDED)["version"] == 3
        assert "damaged" in api("GET", f"/assessments/{CLINIC['from_interview']}").text
