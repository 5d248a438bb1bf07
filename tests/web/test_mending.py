"""Mistakes are mended with a history, and nothing that a clinician decided is lost."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sounding.assessment.result import ItemScore
from sounding.clinic.assessments.versions import transcript_of
from sounding.clinic.assessments.worker import store_result
from sounding.clinic.people.names import nearly_the_same
from sounding.records.tables import AssessmentRow
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings
from tests.web.postgres import on_both_databases
from tests.web.served import INTAKE, bearer, ok
from tests.web.test_review import item


def run(database, assessment_id):
    with database.read() as session:
        transcript = transcript_of(session.get(AssessmentRow, assessment_id))
    store_result(database, assessment_id, Assessor(Settings(scales=("phq8", "phq9"))).assess(transcript))


def followed_up(api, assessed, answer="Nearly every day."):
    """The id of the follow-up's queued assessment."""
    _, patient = api.invite(follow_up_of=api.get(assessed)["id"])
    patient.post("/chat/consent")
    patient.say(answer)
    patient.post("/chat/leave")
    return api.get("/assessments")[0]["id"]


@on_both_databases
def test_a_move_takes_everything_along_and_survives_erasing_the_wrong_patient(api, database, assessed, draft):
    wrong = api.post(f"{assessed}/scores", item="self_harm", score=2, reason="Told me.")["patient"]["id"]
    api.as_new("cleo").get(assessed)
    store_result(database, followed_up(api, assessed), draft)
    api.invite(follow_up_of=api.get(assessed)["id"])
    api.invite(patient_id=wrong)
    moved = api.post(f"{assessed}/move", patient_name="Mia Lind", reason="Wrong tab.")
    left = api.get(f"/patients/{wrong}")
    assert (left["assessments"], left["alerts"], len(left["interviews"])) == ([], [], 1)
    ok(api("DELETE", f"/patients/{wrong}"))

    right = api.get(f"/patients/{moved['patient']['id']}")
    assert (len(right["assessments"]), len(right["interviews"]), bool(right["alerts"])) == (2, 2, True)
    (mend,) = api.get(assessed)["mends"]
    assert (mend["author"], mend["reason"], "Maya" in mend["change"]) == ("operator", "Wrong tab.", False)
    assert "cleo" in {entry["actor"] for entry in api.get("/audit", patient_id=right["id"])}


@on_both_databases
def test_a_merge_keeps_everything_of_both(api, assessed):
    duplicate = api.post(f"{assessed}/scores", item="self_harm", score=2, reason="Told me.")["patient"]["id"]
    ok(api("PATCH", f"/patients/{duplicate}", {"name": "Maya Lindqvist", "record_number": "A-1"}))
    kept = api.post("/patients", name="Maya Lindquist", record_number="A-2")["id"]
    assert [patient["id"] for patient in api.post("/patients/similar", name="Maya Lindquist")] == [duplicate]
    merge = {"patient_name": "a-1", "reason": "Typo."}
    assert "different record numbers" in api("POST", f"/patients/{kept}/merge", merge).text
    ok(api("PATCH", f"/patients/{kept}", {"name": "Maya Lindquist", "record_number": ""}))

    merged = api.post(f"/patients/{kept}/merge", **merge)
    assert (merged["record_number"], len(merged["assessments"]), bool(merged["alerts"])) == ("A-1", 1, True)
    assert merged["mends"][-1]["change"] == "Merged in the record of Maya Lindqvist"
    assert [patient["id"] for patient in api.get("/patients")] == [kept]
    assert ("added patient", duplicate) in {(e["action"], e["subject"]) for e in api.get("/audit", patient_id=kept)}
    assert api("POST", f"/patients/{kept}/merge", merge).status_code == 409


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("José O’Neil", "jose oneil", True),
        ("Jon Smith", "John Smith", True),
        ("Lee, Sam", "Sam Lee", True),
        ("Ana Maria Silva", "Ana Silva", True),
        ("Ana Silva", "Tom Silva", False),
        ("MRN 100234", "MRN 100235", False),
    ],
)
def test_near_identical_names(first, second, alike):
    assert nearly_the_same(first, second) == alike


def test_a_name_and_a_number_of_different_patients_are_refused(api):
    first = api.submit(patient_name="Ana", record_number="7")["patient"]
    assert api.submit(record_number="7")["patient"] == api.submit(patient_name="7")["patient"] == first
    for fields in ({"patient_name": "Ben", "record_number": "7"}, {"patient_name": "Ana", "record_number": "8"}):
        with pytest.raises(AssertionError, match="record number"):
            api.submit(**fields)
    assert api.get("/patients") == [first]


def test_a_second_upload_is_pointed_out_and_can_be_voided_and_restored(api, database, assessed, draft):
    resaved = {"file": ("copy.txt", INTAKE.read_text().replace("\n", "\r\n\r\n").encode("utf-16"))}
    (earlier,) = ok(api("POST", "/transcripts", files=resaved))["duplicates"]
    store_result(database, second := api.submit()["id"], draft)
    assert api.get(f"/assessments/{second}")["duplicates"] == [earlier["id"]]

    api.post(f"/assessments/{second}/void", reason="Uploaded twice.")
    assert [entry["id"] for entry in api.get("/assessments", showing="unsigned")] == [earlier["id"]]
    assert (api.get(assessed)["duplicates"], api("POST", f"/assessments/{second}/sign").status_code) == ([], 409)
    restored = api.post(f"/assessments/{second}/restore", reason="The other one.")
    assert [mend["change"] for mend in restored["mends"]] == ["Voided", "Restored"]


@on_both_databases
def test_one_request_sent_twice_makes_one_assessment(api):
    with ThreadPoolExecutor(3) as pool:
        ids = set(pool.map(lambda _: api.submit(patient_name="Ana", request_id="click")["id"], range(3)))
    assert [entry["id"] for entry in api.get("/assessments")] == list(ids)


@on_both_databases
def test_a_cancelled_amendment_stays_in_the_history(api, assessed):
    signed = api.post(f"{assessed}/sign")
    assert api("POST", f"{assessed}/cancel-amendment", {"reason": "None."}).status_code == 409
    api.post(f"{assessed}/amend", reason="First thoughts.")
    api.post(f"{assessed}/scores", item="sleep", score=0, reason="Better.")
    cancelled = api.post(f"{assessed}/cancel-amendment", reason="Wrong patient's news.")
    assert all(cancelled[field] == signed[field] for field in ("version", "signed", "summary", "result"))
    assert item(api.get(assessed, version=3), "sleep")["score"] == 0

    again = api.post(f"{assessed}/amend", reason="Second thoughts.")
    assert ([version["cancelled"] for version in again["versions"]], again["version"]) == (
        [False, True, True, False],
        4,
    )
    assert again["result"] == signed["result"]
    assert "Reason: Second thoughts." in api("GET", f"{assessed}/export?format=text").text


def test_another_speaker_is_assessed_again_and_the_changes_are_kept(api, database):
    text = "Ana: How are you sleeping?\nBen: I lie awake every night.\nAna: I see.\nBen: It is awful."
    path = f"/assessments/{(id_ := api.submit(text=text, speaker='Ana', study=True)['id'])}"
    run(database, id_)
    api.post(f"{path}/scores", item="energy", score=2, reason="Asked him.", turn=2)
    api.post(f"{path}/statements", section="social", text="Lives alone.", reason="Known.")
    assert api("POST", f"{path}/speaker", {"speaker": "Cy", "reason": "Typo."}).status_code == 422
    assert api.post(f"{path}/speaker", speaker="Ben", reason="Swapped.")["state"] == "queued"
    run(database, id_)

    record = api.get(path)
    assert [turn["role"] for turn in record["result"]["turns"][:2]] == ["interviewer", "patient"]
    assert item(record, "sleep")["score"] and (item(record, "energy")["score"], item(record, "energy")["quotes"]) == (
        2,
        [],
    )
    assert record["result"]["note"]["statements"][-1]["text"] == "Lives alone."
    assert api.get(f"/ratings{path}")["turns"][1]["role"] == "patient"


def test_a_follow_up_keeps_corrections_and_takes_the_first_drafts_place(client, api, database, assessed, draft):
    api.post(f"{assessed}/scores", item="sleep", score=0, reason="That was last year.")
    struck = draft.note.statements[0].text
    ok(api("PUT", f"{assessed}/statements/0", {"text": "In my words.", "reason": "Plainer."}))
    follow_up = followed_up(api, assessed)
    api.post(f"{assessed}/scores", item="appetite", score=None, reason="Changed after the link was used.")
    run(database, follow_up)

    record = api.get(f"/assessments/{follow_up}")
    assert (item(record, "sleep")["score"], item(record, "appetite")["score"]) == (0, None)
    texts = [statement["text"] for statement in record["result"]["note"]["statements"]]
    assert "In my words." in texts and struck not in texts
    assert item(api.get(f"/assessments/{follow_up}", version=1), "sleep")["set_by"] is None
    assert [entry["id"] for entry in api.get("/assessments", showing="unsigned")] == [follow_up]
    page = client.get(f"/patients/{record['patient']['id']}", headers=bearer(api.token)).text
    assert page.count('<circle class="estimate') == len(draft.scales)

    api.post(f"/assessments/{follow_up}/void", reason="Her brother answered.")
    assert api.get(assessed)["superseded_by"] is None


def test_a_visit_is_not_compared_with_its_own_follow_up(api, database, assessed):
    run(database, follow_up := followed_up(api, assessed))
    api.post(f"/assessments/{follow_up}/date", interviewed="2024-01-05", reason="A slip.")
    record = api.get(assessed)
    assert record["version"] == 1 and not record["result"]["note"].get("previous")


def test_an_item_that_a_clinician_reopened_takes_the_follow_ups_answer(api, database, assessed):
    api.post(f"{assessed}/scores", item="interest", score=None, reason="Unclear.")
    run(database, follow_up := followed_up(api, assessed))
    assert ItemScore(**item(api.get(f"/assessments/{follow_up}"), "interest")).score == 3


def test_a_second_acknowledgement_adds_its_note(api, assessed):
    alert = api.post(f"{assessed}/scores", item="self_harm", score=2, reason="Told me.")["alerts"][0]
    path, cleo = f"/alerts/{alert['id']}/acknowledge", api.as_new("cleo")
    api.post(path, action="Rang her.")
    for _ in range(2):
        both = cleo.post(path, action="Booked a visit.")
    assert (both["acknowledged_by"], both["action"]) == ("operator", "Rang her.")
    assert [(note["author"], note["text"]) for note in both["later_notes"]] == [("cleo", "Booked a visit.")]
