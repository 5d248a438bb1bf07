import csv
import io
import json

import pytest

from sounding.clinic.assessments.worker import store_result
from sounding.content.questionnaires import load_questionnaires
from tests.web.postgres import on_both_databases
from tests.web.served import bearer, ok

SCORES = {"specificity": 5, "completeness": 3, "coherence": 4, "accuracy": 2, "total": 17}


def exported(api, name):
    return list(csv.DictReader(io.StringIO(api("GET", f"/exports/{name}.csv").content.decode("utf-8-sig"))))


def ended_interview(api, **fields):
    invitation, patient = api.invite(tree="anxiety", **fields)
    patient.post("/chat/consent")
    patient.say("No")
    patient.post("/chat/leave")
    return f"/ratings/interviews/{invitation['id']}", patient


@pytest.fixture
def assessed(api, assessed):
    ok(api("PUT", f"{assessed}/study", {"study": True}))
    return assessed


def test_the_questionnaires_have_the_papers_items_and_points():
    every = load_questionnaires("patient") + load_questionnaires("doctor")
    sizes = {questionnaire.id: (len(questionnaire.questions), questionnaire.possible) for questionnaire in every}
    assert sizes == {"help": (10, 38), "empathy": (10, 40), "specialty": (13, 52), "precision": (7, 28)}


@on_both_databases
def test_an_expert_rates_before_seeing_the_models_scores(client, api, assessed, draft):
    api.post(f"{assessed}/scores", item="appetite", score=3, reason="A later change is not the model's.")
    rater = api.as_new("-rae", "rater")
    assert rater.get(f"/ratings{assessed}")["model"] is None
    assert "Lindqvist" not in client.get(f"/ratings{assessed}", headers=bearer(rater.token)).text
    assert rater.post(f"/ratings{assessed}", **SCORES)["model"]["total"] == draft.scales[0].total.estimate
    assert rater("POST", f"/ratings{assessed}", SCORES).status_code == 409
    assert [task["rated"] for task in rater.get("/ratings/assessments")] == [True]
    api.post(f"/ratings{assessed}", **SCORES)

    blind, sighted = exported(api, "reviews")
    assert (blind["id"], blind["rater"], blind["blind"], sighted["blind"]) == ("intake", "'-rae", "true", "false")
    assert {name: int(blind[name]) for name in SCORES} == SCORES
    assert (blind["model_severity"], blind["judge_accuracy"]) == (draft.review.severity, "5")


def test_two_transcripts_with_one_name_stay_apart_in_the_export(api, database, assessed, draft):
    store_result(database, other := api.submit(study=True)["id"], draft)
    api.post(f"/ratings{assessed}", **SCORES)
    assert [row["id"] for row in exported(api, "reviews")] == ["intake"]
    api.post(f"/ratings/assessments/{other}", **SCORES)
    assert [row["id"] for row in exported(api, "reviews")] == ["intake", f"intake-{other}"]
    ok(api("DELETE", f"/patients/{api.get(assessed)['patient']['id']}"))
    assert [row["id"] for row in exported(api, "reviews")] == [f"intake-{other}"]


def test_the_note_is_shown_only_after_the_raters_own_total(api, assessed):
    rater, path = api.as_new("rae", "rater"), f"/ratings{assessed}"
    assert rater.get(path)["statements"] == []
    task = rater.post(f"{path}/total", total=9)
    assert task["statements"] and task["model"] is None
    assert rater("POST", f"{path}/total", {"total": 17}).status_code == rater("POST", path, SCORES).status_code == 409
    assert rater.post(path, **SCORES | {"total": 9})["yours"]["total"] == 9


def test_blind_means_that_the_models_scores_were_never_shown(client, api, assessed):
    patient_id = api.get(assessed)["patient"]["id"]
    api.post(f"/ratings{assessed}", **SCORES)
    pages = {
        "/": True,
        "/patients": True,
        "/api/v1/assessments?showing=signed": True,
        "/api/v1/assessments": False,
        "/api/v1/exports/reviews.csv": False,
        "/api/v1/exports/scores.csv": False,
        f"/patients/{patient_id}": False,
    }
    for number, page in enumerate(pages):
        clinician = api.as_new(f"clinician{number}")
        shown = client.get(page, headers=bearer(clinician.token)).text
        assert page != "/" or ("Lindqvist" in shown and "PHQ-8" not in shown)
        clinician.post(f"/ratings{assessed}", **SCORES)
    assert [row["blind"] == "true" for row in exported(api, "reviews")[1:]] == list(pages.values())


def test_the_models_phq8_total_is_found_within_phq9(api, database, draft):
    store_result(database, id_ := api.submit(study=True)["id"], draft.model_copy(update={"scales": draft.scales[1:]}))
    assert api.post(f"/ratings/assessments/{id_}", **SCORES)["model"]["total"] == draft.scales[0].total.estimate


def test_a_clinical_transcript_reaches_no_rater_even_through_a_studys_follow_up(api, database, assessed, draft):
    ok(api("PUT", f"{assessed}/study", {"study": False}))
    invitation, patient = api.invite(follow_up_of=api.get(assessed)["id"], study=True)
    patient.post("/chat/consent")
    patient.say("Nearly every day.")
    patient.post("/chat/leave")
    store_result(database, follow_up := api.get("/assessments")[0]["id"], draft)
    assert api.get("/ratings/assessments") == []
    assert api("PUT", f"/assessments/{follow_up}/study", {"study": True}).status_code == 409
    shown = json.dumps(api.get(f"/ratings/interviews/{invitation['id']}"))
    assert "Nearly every day." in shown and "bakery" not in shown


@on_both_databases
def test_questionnaires_are_blind_and_scored_as_points_over_possible(api):
    path, patient = ended_interview(api, study=True)
    rater = api.as_new("rae", "rater")
    assert not any(word in json.dumps(rater.get(path)) for word in ("wisemind", "builtin"))
    assert (
        patient.post("/chat/questionnaires", answers={"help": [4] * 5 + [2] + [4] * 4, "empathy": [0] * 10})[
            "questionnaires"
        ]
        == []
    )
    assert rater.post(path, answers={"precision": [3] * 7})["yours"] == {"precision": 0.75}
    assert rater("POST", path, {"answers": {"precision": [4] * 7}}).status_code == 409

    rows = {row["questionnaire"]: row for row in exported(api, "questionnaires")}
    assert {name: (row["rater"], float(row["score"])) for name, row in rows.items()} == {
        "help": ("patient", 1),
        "empathy": ("patient", 0),
        "precision": ("rae", 0.75),
    }
    assert (rows["help"]["tree"], rows["help"]["strategy"], rows["help"]["emotional_model"]) == (
        "anxiety",
        "wisemind",
        "builtin",
    )


@pytest.mark.parametrize("answers", [{}, {"help": [4] * 10}, {"empathy": [1] * 9}, {"precision": [1] * 7}])
def test_wrong_answers_are_refused(api, answers):
    _, patient = ended_interview(api, study=True)
    assert patient("POST", "/chat/questionnaires", {"answers": answers}).status_code == 422
    assert exported(api, "questionnaires") == []


def test_raters_never_see_an_interview_that_was_not_for_a_study(api, database, draft):
    path, patient = ended_interview(api)
    (assessment,) = api.get("/assessments")
    store_result(database, assessment["id"], draft)
    assert (
        patient.get("/chat")["questionnaires"]
        == api.get("/ratings/interviews")
        == api.get("/ratings/assessments")
        == []
    )
    assert (api("GET", path).status_code, api("GET", f"/ratings/assessments/{assessment['id']}").status_code) == (
        409,
        404,
    )
