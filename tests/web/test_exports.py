"""An export says whose it is, when the visit was, and whether it still stands."""

import base64
import json

from sounding.clinic.assessments.worker import store_result
from tests.web.served import bearer
from tests.web.test_ratings import exported


def export(api, assessed, format, **params):
    return api("GET", f"{assessed}/export", params={"format": format, **params}).text


def resources(api, assessed, kind, **params):
    bundle = json.loads(export(api, assessed, "fhir", **params))
    return [entry["resource"] for entry in bundle["entry"] if entry["resource"]["resourceType"] == kind]


def test_an_export_gives_the_record_the_visit_and_the_signing_time(api, assessed):
    record = api.post(f"{assessed}/move", patient_name="Mia Lind", record_number="A-17", reason="Not Maya's.")
    api.post(f"{assessed}/date", interviewed="2026-01-05", reason="Uploaded late.")
    api.post(f"{assessed}/sign")
    (note,) = resources(api, assessed, "DocumentReference")
    in_fhir = base64.b64decode(note["content"][0]["attachment"]["data"]).decode()
    for text in (export(api, assessed, "text"), export(api, assessed, "html"), in_fhir):
        for words in ("Patient: Mia Lind", "Record number: A-17", "Visit 2026-01-05", "Signed 20", "Changed the date"):
            assert words in text
        assert "Patient: Maya" not in text and "Not Maya" not in text
    (patient,) = resources(api, assessed, "Patient")
    assert [identifier["value"] for identifier in patient["identifier"]] == [record["patient"]["id"], "A-17"]
    assert json.loads(export(api, assessed, "record"))["filing"]["visit"] == "2026-01-05"


def test_an_export_says_whether_it_still_stands(api, assessed):
    def standing(version):
        (note,) = resources(api, assessed, "DocumentReference", version=version)
        return export(api, assessed, "text", version=version).splitlines()[1], note["status"], note["docStatus"]

    api.post(f"{assessed}/sign")
    api.post(f"{assessed}/amend", reason="New information.")
    assert standing(1) == ("Signed by operator.", "current", "final")
    assert "An amendment to this version is open" in export(api, assessed, "text", version=1)
    api.post(f"{assessed}/sign")
    assert standing(1) == ("Superseded. Signed by operator.", "superseded", "final")
    assert standing(2) == ("Amendment. Signed by operator.", "current", "amended")
    api.post(f"{assessed}/void", reason="Duplicate.")
    assert standing(2) == ("Void. Amendment. Signed by operator.", "entered-in-error", "entered-in-error")


def test_the_worklist_the_sheet_and_fhir_agree_on_every_scale(client, api, database, assessed, draft):
    for score in draft.scales[0].items:
        record = api.post(f"{assessed}/scores", item=score.id, score=1, reason="Asked.")
    api.post(f"{assessed}/scores", item="self_harm", score=2, reason="Asked.")
    api.post(f"{assessed}/sign")
    store_result(database, api.submit(patient_name="=Other", interviewed="2026-01-05")["id"], draft)

    rows = exported(api, "scores")
    assert [row["patient_name"] for row in rows] == ["'=Other"] * 2 + ["Maya Lindqvist"] * 2
    assert [(row["scale"], row["total"], row["severity"], row["status"]) for row in rows[2:]] == [
        ("phq8", "8", "Mild", "signed"),
        ("phq9", "10", "Moderate", "signed"),
    ]
    assert "Other" not in api("GET", f"/exports/scores.csv?patient_id={record['patient']['id']}").text
    severities = [found for found in resources(api, assessed, "Observation") if "severity" in found["code"]["text"]]
    assert [found["valueCodeableConcept"]["text"] for found in severities] == ["Mild", "Moderate"]
    page = client.get("/?showing=signed", headers=bearer(api.token)).text
    assert "· Mild" in page and "· Moderate" in page
