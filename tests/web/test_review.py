import json

import pytest

from sounding.assessment.result import Assessment, Failure
from sounding.clinic.assessments import intake, worker
from sounding.risk.findings import Risk
from tests.web.postgres import on_both_databases
from tests.web.served import INTAKE, bearer, ok

MARKUP = '<img src=x onerror="alert(1)">'


def item(record, item_id, scale=0):
    return next(item for item in record["result"]["scales"][scale]["items"] if item["id"] == item_id)


@on_both_databases
def test_a_change_makes_a_new_version_and_keeps_the_original(api, assessed, draft):
    for score in draft.scales[0].items:
        changed = api.post(f"{assessed}/scores", item=score.id, score=3, reason="Asked her again.", turn=5)
    assert changed["result"]["scales"][0]["total"] | {"method": ""} == {
        "low": 24,
        "high": 24,
        "estimate": 24,
        "method": "",
        "interval": None,
    }
    assert changed["result"]["review"]["severity"] == changed["summary"]["severity"] == "severe"
    assert item(changed, "movement", scale=1) == item(changed, "movement")
    assert item(changed, "movement")["quotes"][0]["text"].startswith("Badly.")
    assert {question["item"] for question in changed["result"]["follow_up"]} <= {"self_harm"}
    assert (changed["shown"]["author"], changed["shown"]["reason"]) == ("operator", "Asked her again.")
    assert Assessment.model_validate(api.get(assessed, version=1)["result"]) == draft


def test_unknown_is_not_zero(api, assessed):
    changed = api.post(f"{assessed}/scores", item="sleep", score=None, reason="That was about last year.")
    assert (item(changed, "sleep")["status"], item(changed, "sleep")["score"]) == ("not_discussed", None)
    assert "sleep" in [question["item"] for question in changed["result"]["follow_up"]]


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({"score": 4}, 422, "from 0 to 3"),
        ({"score": True}, 422, "score"),
        ({"reason": "  "}, 422, "reason"),
        ({"turn": 0}, 422, "patient's turns"),
        ({"item": "dreams"}, 404, "phq8 has interest"),
        ({"version": 2}, 409, "latest is 1"),
    ],
)
def test_a_bad_change_is_refused(api, assessed, change, status, message):
    response = api("POST", f"{assessed}/scores", {"item": "sleep", "score": 1, "reason": "Asked."} | change)
    assert (response.status_code, message in response.json()["detail"]) == (status, True)
    assert api.get(assessed)["version"] == 1


def test_the_note_can_be_reworded_added_to_and_cut(api, assessed, draft):
    ok(api("PUT", f"{assessed}/statements/0", {"text": "Has lost interest.", "reason": "Plainer."}))
    api.post(f"{assessed}/statements", section="social", text="Sister visits.", reason="Missed.", turn=13)
    record = ok(api("PUT", f"{assessed}/statements/1", {"text": "", "reason": "Repeats."}))
    texts = [statement["text"] for statement in record["result"]["note"]["statements"]]
    assert texts == ["Has lost interest.", *(s.text for s in draft.note.statements[2:]), "Sister visits."]
    assert api("PUT", f"{assessed}/statements/-1", {"text": "x", "reason": "x"}).status_code == 404


@on_both_databases
def test_signing_freezes_a_version(api, assessed):
    signed = ok(api("POST", f"{assessed}/sign"))
    change = {"item": "sleep", "score": 0, "reason": "Better now."}
    assert api("POST", f"{assessed}/scores", change).status_code == api("POST", f"{assessed}/sign").status_code == 409
    assert (api.get("/assessments", showing="unsigned"), len(api.get("/assessments", showing="signed"))) == ([], 1)

    api.post(f"{assessed}/amend", reason="New information.")
    assert not api.post(f"{assessed}/scores", **change)["signed"]
    first = api.get(assessed, version=1)
    assert (first["result"], first["shown"]) == (signed["result"], signed["shown"])


def test_exports_say_whose_they_are_and_who_signed(api, assessed, draft):
    def export(format):
        response = api("GET", f"{assessed}/export", params={"format": format})
        assert "Lindqvist" not in response.headers["content-disposition"]
        return response.content

    assert b"Dr Cleo" not in export("text") and b'"preliminary"' in export("fhir")
    clinician = api.as_new("cleo")
    ok(api("PATCH", "/users/cleo", {"name": "Dr Cleo"}))
    clinician.post(f"{assessed}/sign")
    assert all(b"Dr Cleo" in export(format) and b"Maya Lindqvist" in export(format) for format in ("text", "html"))
    assert export("pdf").startswith(b"%PDF")
    assert json.loads(export("fhir"))["resourceType"] == "Bundle"
    assert Assessment.model_validate_json(export("json")) == draft
    logged = {(entry["actor"], entry["action"]) for entry in api.get("/audit")}
    assert logged >= {
        ("cleo", "signed version 1"),
        ("cleo", "viewed assessment"),
        ("operator", "exported version 1 as pdf"),
    }


def test_raising_the_ninth_item_raises_an_alert(api, assessed):
    api.post(f"{assessed}/scores", item="self_harm", score=0, reason="Denied.")
    before = len(api.get("/alerts"))
    api.post(f"{assessed}/scores", item="self_harm", score=2, reason="Told me afterwards.")
    assert len(api.get("/alerts")) == before + 1


def test_a_failed_screen_is_an_alert_and_the_job_can_be_run_again(api, database, draft):
    assessment_id = api.submit()["id"]
    failure = Failure(part="risk", message="Not English.")
    failed = draft.model_copy(update={"risk": Risk(status="failed", reason=failure.message), "failures": (failure,)})
    for _ in range(2):
        worker.store_result(database, assessment_id, failed)
    assert [(alert["kind"], alert["reason"]) for alert in api.get("/alerts")] == [("unscreened", "Not English.")]

    assert api.post(f"/assessments/{assessment_id}/retry")["state"] == "queued"
    worker.store_result(database, assessment_id, draft)
    assert api.get(f"/assessments/{assessment_id}")["version"] == 2
    assert api("POST", f"/assessments/{assessment_id}/retry").status_code == 409


def test_a_file_as_people_save_it_joins_the_named_patient(api):
    data = INTAKE.read_text().replace("\n", "\r\n").encode("utf-16")
    files = {"file": ("Visit 2.txt", data)}
    speakers = ok(api("POST", "/transcripts", files=files))["speakers"]
    assert [(speaker["name"], speaker["turns"]) for speaker in speakers] == [("Dr Okafor", 8), ("Maya Lindqvist", 8)]
    first = api.submit(patient_name="Maya Lindqvist")
    form = {"patient_name": " maya lindqvist", "scales": ["phq8", "gad7"], "interviewed": "2026-01-05"}
    second = ok(api("POST", "/assessments/upload", files=files, data=form))
    assert (second["patient"], second["title"], second["state"]) == (first["patient"], "Visit 2", "queued")
    assert api.submit()["patient"] != api.submit()["patient"]
    assert [patient["name"] for patient in api.post("/patients/search", name="LIND")] == ["Maya Lindqvist"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": "Ana: Hello.\nBen: Hello.\nAna: Well.\nBen: Yes.", "speaker": None}, "`speaker`"),
        ({"speaker": "Nobody"}, "Maya Lindqvist"),
        ({"text": ""}, "empty"),
        ({"scales": ["scales/own.yaml"]}, "offers the scales"),
        ({"interviewed": "2999-01-01"}, "future"),
        ({"patient": "Maya"}, "patient"),
    ],
)
def test_an_unusable_submission_stores_nothing(api, fields, message):
    with pytest.raises(AssertionError, match=message):
        api.submit(**fields)
    assert api.get("/assessments") == api.get("/patients") == []


def test_a_full_queue_refuses_at_once(api, monkeypatch):
    monkeypatch.setattr(intake, "MAX_QUEUED", 1)
    api.submit()
    response = api("POST", "/assessments", {"text": INTAKE.read_text()})
    assert (response.status_code, response.headers["retry-after"]) == (429, "60")


@on_both_databases
def test_what_people_type_stays_text(client, api, assessed):
    patient_id = api.get(assessed)["patient"]["id"]
    odd = json.dumps({"name": f"{MARKUP}\0 \ud83d'; --"})
    headers = bearer(api.token) | {"Content-Type": "application/json"}
    assert (
        ok(client.patch(f"/api/v1/patients/{patient_id}", content=odd, headers=headers))["name"] == f"{MARKUP} �'; --"
    )
    api.post(f"{assessed}/scores", item="self_harm", score=1, reason=MARKUP)
    api.post(f"{assessed}/statements", section="risk", text=MARKUP, reason=MARKUP)
    for page in ("/", assessed, "/patients", f"/patients/{patient_id}", f"/assessments/new?patient_id={patient_id}"):
        html = client.get(page, headers=headers).text
        assert "&lt;img" in html and "<img src=x" not in html, page
    assert api("GET", "/patients/%00").status_code == 400
