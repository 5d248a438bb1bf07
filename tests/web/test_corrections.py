"""What follows from a clinician's changes, and what the page on which they sign shows."""

import html
import re
from pathlib import Path

import pytest

from sounding.assessment.builtin.judge import CheckingJudge
from sounding.assessment.builtin.review import RuleReviewer
from sounding.assessment.pipeline import assess
from sounding.assessment.result import Failure, ItemScore, Note, Statement
from sounding.assessment.roles import Agents
from sounding.clinic.assessments import worker
from sounding.clinic.state import Workspace
from sounding.content.scales import load_scale
from sounding.errors import UsageError
from sounding.reports.outline import outline
from sounding.risk.findings import Finding
from sounding.runs.assessor import Assessor
from sounding.runs.calibration_file import load_calibration
from sounding.runs.settings import Settings
from tests.dialogue import conversation
from tests.web.served import CRISIS, bearer, ok

CALIBRATION = Path(__file__).parents[1] / "compatibility" / "released" / "calibration.json"
TALK = conversation("Interest?", "Little.", "Mood?", "Low.", "Sleep?", "Poor.", "Energy?", "None.", "Home?", "Tense.")
TURNS = {"interest": 1, "mood": 3, "sleep": 5, "energy": 7, "nervous": 1, "worry_control": 3}
OUTDATED = "Score changed since this was written"


class Scripted:
    """Rates the items in TURNS as 2. The statement on mood names no item, as a language model's would not."""

    def __init__(self, possible):
        self.possible = possible

    def detect(self, transcript, since=0):
        hint = Finding(kind="abuse", standing="possible", quotes=(TALK.quote(9),), detector="scripted")
        return [hint] if self.possible else []

    def score(self, case, scale, items):
        return [
            ItemScore(id=item.id, status="rated", score=2, quotes=(TALK.quote(TURNS[item.id]),))
            if item.id in TURNS
            else ItemScore(id=item.id, status="not_discussed")
            for item in items
        ]

    def write(self, case):
        interest = Statement(section="symptoms", text="Little interest.", quotes=(TALK.quote(1),), item="interest")
        mood = Statement(section="symptoms", text="Low mood.", quotes=(TALK.quote(3),))
        return Note(statements=(interest, mood))

    def revise(self, case, note, mistakes):
        return note


def drafted(*scales, calibrated=False, possible=False):
    scales = [load_scale(scale) if isinstance(scale, str) else scale for scale in scales]
    agent = Scripted(possible)
    agents = Agents([agent], agent, agent, CheckingJudge(), RuleReviewer())
    return assess(TALK, scales, agents, calibration=load_calibration(CALIBRATION, scales) if calibrated else None)


@pytest.fixture
def store(api, database):
    def store(result):
        assessment_id = api.submit()["id"]
        worker.store_result(database, assessment_id, result)
        return f"/assessments/{assessment_id}"

    return store


def page(api, path):
    markup = api.client.get(path, headers=bearer(api.token)).text
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def exported(api, path):
    return api("GET", f"{path}/export", params={"format": "text"}).text


def test_an_undiscussed_item_can_be_scored_without_a_quote_and_then_alerts(api, store):
    path = store(drafted("phq9"))
    record = api.post(f"{path}/scores", item="self_harm", score=2, reason="She told me afterwards.")
    [scale] = record["result"]["scales"]
    assert (scale["items"][8]["score"], scale["items"][8]["set_by"], scale["alerts"]) == (2, "operator", ["self_harm"])
    assert [alert["kind"] for alert in record["alerts"]] == ["suicide"]
    assert "1 risk alert" in exported(api, path) and "1 risk alert" in page(api, path)


@pytest.mark.parametrize(("score", "quotes"), [(3, 1), (0, 0)])
def test_a_changed_score_keeps_its_quote_unless_it_says_the_opposite(api, store, score, quotes):
    record = api.post(f"{store(drafted('phq9'))}/scores", item="interest", score=score, reason="Asked again.")
    assert len(record["result"]["scales"][0]["items"][0]["quotes"]) == quotes


@pytest.mark.parametrize("steps", [["scores"], ["statements"], ["sign", "amend"]])
def test_assessing_again_never_replaces_a_clinicians_work(api, store, steps):
    path = store(drafted("phq8").model_copy(update={"failures": (Failure(part="judge", message="It is down."),)}))
    assert "Assess again" in page(api, path)
    bodies = {
        "scores": {"item": "sleep", "score": 0, "reason": "Asked."},
        "statements": {"section": "social", "text": "Lives alone.", "reason": "Asked."},
        "sign": {},
        "amend": {"reason": "News."},
    }
    for step in steps:
        api.post(f"{path}/{step}", **bodies[step])
    assert api("POST", f"{path}/retry").status_code == 409
    assert "Assess again" not in page(api, path)


def test_the_sign_page_says_what_the_export_says(api, store):
    result = drafted("phq8", "phq9", "gad7", calibrated=True)
    report, shown = outline(result), page(api, store(result))
    assert "likely" in report.scales[0].total
    for scale in report.scales:
        assert f"{scale.subject} {scale.headline} {scale.total}" in shown
        assert scale.screen in shown and scale.method in shown
    for words in (report.risk.headline, report.risk.caveat, report.review.text, report.judge.kind, report.disclaimer):
        assert words in shown


def test_a_possible_risk_is_on_the_pages_and_pages_nobody(api, store):
    shown = page(api, store(drafted("phq8", possible=True)))
    assert "Possible risk. Please review. Abuse or danger from others" in shown
    assert "Possible risk" in page(api, "/")
    assert api.get("/alerts") == []


@pytest.mark.parametrize(("item", "index"), [("interest", 0), ("mood", 1)])
def test_a_statement_is_marked_from_a_change_of_its_score_until_it_is_reworded(api, store, item, index):
    path = store(drafted("phq8", "phq9"))
    api.post(f"{path}/scores", item=item, score=2, reason="I agree.")
    assert OUTDATED not in exported(api, path)

    record = api.post(f"{path}/scores", scale="phq9", item=item, score=0, reason="That was last year.")
    assert [statement["outdated"] for statement in record["result"]["note"]["statements"]] == [index == 0, index == 1]
    assert OUTDATED in exported(api, path) and OUTDATED in page(api, path)

    ok(api("PUT", f"{path}/statements/{index}", {"text": "No problem now.", "reason": "To match."}))
    assert "No problem now. [Written by operator]" in exported(api, path)


def test_a_change_of_score_keeps_the_calibration(api, store):
    result = drafted("phq8", calibrated=True)
    before, path = result.scales[0].total, store(result)
    assert before.estimate != drafted("phq8").scales[0].total.estimate
    same = api.post(f"{path}/scores", item="sleep", score=2, reason="I agree.")["result"]["scales"][0]["total"]
    assert same == before.model_dump(mode="json")
    lower = api.post(f"{path}/scores", item="sleep", score=0, reason="Asked.")["result"]["scales"][0]["total"]
    assert lower["interval"][0] < lower["estimate"] < before.estimate


def test_a_calibrated_server_runs_jobs_on_other_scales(database):
    workspace = Workspace(database, Settings(calibration=CALIBRATION), "http://127.0.0.1:8321")
    assert Assessor(workspace.settings_for(["gad7"])).settings.calibration is None
    assert Assessor(workspace.settings_for(["gad7", "phq8"])).settings.calibration == CALIBRATION
    with pytest.raises(UsageError, match="--scale phq8"):
        Workspace(database, Settings(calibration=CALIBRATION, scales=("gad7",)), "http://127.0.0.1:8321")


def test_an_item_of_another_scale_with_the_same_id_is_left_alone(api, store):
    phq8 = load_scale("phq8")
    own_item = phq8.item("interest").model_copy(update={"text": "Interest in work"})
    own = phq8.model_copy(update={"id": "own", "items": (own_item,), "bands": (), "cutoff": None})
    result = drafted("phq8", own)
    named = tuple(statement.model_copy(update={"scale": "phq8"}) for statement in result.note.statements[:1])
    path = store(result.model_copy(update={"note": Note(statements=named)}))
    changed = api.post(f"{path}/scores", scale="own", item="interest", score=0, reason="Asked.")["result"]
    assert [scale["items"][0]["score"] for scale in changed["scales"]] == [2, 0]
    assert not changed["note"]["statements"][0]["outdated"]


def test_an_export_holds_the_interview_as_it_ended(api, database, monkeypatch):
    invitation, patient = api.invite(tree="bipolar")
    patient.post("/chat/consent")
    patient.say(CRISIS)
    assessment_id = api.get(f"/interviews/{invitation['id']}")["assessment_id"]
    worker.store_result(database, assessment_id, drafted("phq8"))
    path = f"/assessments/{assessment_id}"
    api.post(f"{path}/sign")
    signed = exported(api, path)
    assert "Escalated after 1 answer." in signed and "Escalated after 1 answer." in page(api, path)

    monkeypatch.setattr("sounding.interview.state.State.after", lambda *_: pytest.fail("the interview was replayed"))
    assert exported(api, path) == signed


def test_an_interviews_page_shows_a_possible_risk(api, workspace, monkeypatch):
    def detect(transcript, since=0):
        quote = transcript.quote(len(transcript.turns) - 1)
        return [Finding(kind="abuse", standing="possible", quotes=(quote,), detector="scripted")]

    invitation, patient = api.invite(tree="bipolar")
    patient.post("/chat/consent")
    monkeypatch.setattr(workspace.interviewer("builtin", "builtin").detectors[0], "detect", detect)
    patient.say("Things are tense at home.")
    assert "Possible risk. Please review. Abuse or danger from others" in page(api, f"/interviews/{invitation['id']}")
