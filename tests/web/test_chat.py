import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from sounding.clinic.interviews import supervision
from sounding.errors import ModelUnavailableError
from sounding.records.columns import now
from sounding.records.tables import AlertRow, InterviewRow
from sounding.web.phone_links import dialable
from tests.interview.scripted import scripted_interviewer
from tests.web.postgres import on_both_databases
from tests.web.served import CRISIS, bearer, ok


def turn_back(database, **moments):
    with database.write() as session:
        session.execute(update(InterviewRow).values({name: now() - ago for name, ago in moments.items()}))


def reach_safety_follow_up(api, invitation, patient):
    """Deny everything until the question about suicide, and say yes to that."""
    while api.get(f"/interviews/{invitation['id']}")["result"]["questions"][-1]["topic"] != "suicidal_thoughts":
        patient.say("No")
    assert patient.say("Yes")["state"] == "asking"


@pytest.fixture
def begun(api):
    invitation, patient = api.invite(patient_name="Tom Reyes", tree="depression")
    patient.post("/chat/consent")
    return invitation, patient


@pytest.fixture
def break_mind(workspace, monkeypatch):
    """Makes one part of the interviewer raise until `monkeypatch.undo()`."""

    def break_(part, method, error):
        def fail(*arguments):
            raise error

        found = getattr(workspace.interviewer("builtin", "builtin"), part)
        monkeypatch.setattr(found[0] if part == "detectors" else found, method, fail)

    return break_


def test_no_invitation_before_the_contacts_are_set(api):
    response = api("POST", "/interviews", {})
    assert (response.status_code, "PUT /api/v1/site" in response.text) == (409, True)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"tree": "sleep"}, "offers the trees"),
        ({"strategy": "knowledge_free"}, "needs a language model"),
        ({"emotional_model": "gpt"}, "no engine"),
        ({"reasonable_model": "ollama:x@http://127.0.0.1:9"}, "without an address"),
        ({"hours": 0}, "hours"),
    ],
)
def test_a_bad_invitation_is_refused_before_a_patient_meets_it(api, fields, message):
    with pytest.raises(AssertionError, match=message):
        api.invite(**fields)
    assert api.get("/interviews") == api.get("/patients") == []


def test_consent_comes_first_and_says_whether_anyone_is_watching(api):
    (_, unwatched), (_, watched) = api.invite(), api.invite(watched=True)
    assert unwatched.get("/chat")["consent"][0].startswith("Nobody is watching")
    assert watched.get("/chat")["consent"][0].startswith("A clinician plans to follow")
    assert unwatched("POST", "/chat/messages", {"id": "1", "text": "Hello"}).status_code == 409
    assert unwatched.post("/chat/consent") == unwatched.post("/chat/consent")
    assert watched.get("/chat")["messages"] == []


@on_both_databases
def test_a_message_sent_twice_counts_once(begun):
    _, patient = begun
    with ThreadPoolExecutor(4) as pool:
        chats = list(pool.map(lambda _: patient.post("/chat/messages", id="a", text="No"), range(4)))
    assert [len(chat["messages"]) for chat in chats] == [3] * 4
    assert len(patient.post("/chat/messages", id="b", text="No")["messages"]) == 5
    assert patient("POST", "/chat/messages", {"id": "a", "text": "Something else"}).status_code == 409


def test_a_finished_interview_is_queued_and_the_patient_sees_no_finding(client, api, begun):
    invitation, patient = begun
    while (chat := patient.say("No"))["state"] != "ended":
        pass
    record = api.get(f"/interviews/{invitation['id']}")
    assert record["state"] == "concluded"
    assert api.get(f"/assessments/{record['assessment_id']}")["outcomes"] == record["result"]["outcomes"] != []
    seen = json.dumps(chat) + client.get(invitation["url"]).text
    assert not any(word in seen for word in (record["result"]["outcomes"][0]["name"], "concluded", "wisemind", "Reyes"))
    assert "on-path" in client.get(f"/interviews/{invitation['id']}", headers=bearer(api.token)).text


@on_both_databases
def test_a_crisis_escalates_with_the_sites_contacts(api, begun):
    invitation, patient = begun
    chat = patient.say(CRISIS)
    assert (chat["state"], chat["escalated"]) == ("ended", True)
    assert "Samaritans: 116 123" in chat["messages"][-1]["text"] and "020 7946 0123" in chat["messages"][-1]["text"]
    alert = api.get("/alerts")[0]
    assert (alert["kind"], alert["urgent"], alert["interview_id"]) == ("suicide", True, invitation["id"])

    api.post(f"/alerts/{alert['id']}/acknowledge", action="Rang him.")
    assert api.as_new("cleo").post(f"/alerts/{alert['id']}/acknowledge")["acknowledged_by"] == "operator"
    assert alert["id"] not in [other["id"] for other in api.get("/alerts")]


def test_silence_during_the_safety_follow_up_escalates(api, database, workspace, begun):
    reach_safety_follow_up(api, *begun)
    _, calm = api.invite()
    calm.post("/chat/consent")
    supervision.end_abandoned(workspace)
    assert not any(alert["urgent"] for alert in api.get("/alerts"))

    turn_back(database, active=supervision.SAFETY_SILENCE)
    supervision.end_abandoned(workspace)
    assert (begun[1].get("/chat")["escalated"], calm.get("/chat")["state"]) == (True, "asking")
    assert api.get("/alerts")[0]["urgent"]


def test_a_clinician_stops_an_interview_and_a_late_message_is_still_screened(api, begun):
    invitation, patient = begun
    assert api.post(f"/interviews/{invitation['id']}/stop")["result"]["ending"] == "stopped"
    assert patient.get("/chat")["state"] == "ended"
    for _ in range(2):
        assert patient("POST", "/chat/messages", {"id": "late", "text": CRISIS}).status_code == 409
    assert [alert["kind"] for alert in api.get("/alerts")].count("suicide") == 1


def test_a_link_stops_working_when_it_expires_or_is_withdrawn(client, api, database, workspace, begun):
    withdrawn, _ = api.invite()
    api.post(f"/interviews/{withdrawn['id']}/stop")
    assert client.get(withdrawn["url"]).status_code == 401
    unused, _ = api.invite()
    turn_back(database, expires=timedelta(seconds=1))
    page = client.get(unused["url"])
    assert (page.status_code, "116 123" in page.text) == (401, True)
    assert begun[1]("GET", "/chat").status_code == 401
    supervision.end_abandoned(workspace)
    assert [interview["state"] for interview in api.get("/interviews")] == ["expired", "withdrawn", "inconclusive"]


def test_a_dead_link_says_why_and_shows_the_clinics_contacts(client, api, database):
    (withdrawn, _), (unused, _) = api.invite(), api.invite()
    api.post(f"/interviews/{withdrawn['id']}/stop")
    turn_back(database, expires=timedelta(seconds=1))
    for url, why in ((withdrawn["url"], "withdrawn"), (unused["url"], "expired"), (unused["url"][:-3], "not complete")):
        page = client.get(url)
        assert (page.status_code, why in page.text, 'href="tel:02079460123"' in page.text) == (401, True, True)


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("Emergency:999 (24/7), or call 116 123.", ["999", "116123"]),
        ("+44 (0)20 7946 0123, 09:00-17:00, Mon-Fri 9-17", ["+442079460123"]),
        ("(555) 010-0199 or 1-800-555-0100, see 988lifeline.org <b>", ["5550100199", "18005550100"]),
    ],
)
def test_only_phone_numbers_become_links(line, numbers):
    html = dialable(line)
    assert (re.findall(r'href="tel:(.*?)"', html), html.striptags()) == (numbers, line)


def test_a_message_on_an_expired_link_is_refused_but_screened(api, database, begun):
    invitation, patient = begun
    turn_back(database, expires=timedelta(seconds=1))
    response = patient("POST", "/chat/messages", {"id": "late", "text": CRISIS})
    assert (response.status_code, "expired" in response.text) == (401, True)
    assert ("suicide", True) in [(alert["kind"], alert["urgent"]) for alert in api.get("/alerts")]
    assert api.get(f"/interviews/{invitation['id']}")["result"]["answers"] == 0


def test_a_late_answer_to_an_earlier_question_is_refused_but_screened(api, begun):
    _, patient = begun
    assert patient.post("/chat/messages", id="first phone", text="No", answers=1)["question"] == 2
    assert patient.post("/chat/messages", id="first phone", text="No", answers=1)["question"] == 2
    response = patient("POST", "/chat/messages", {"id": "second phone", "text": CRISIS, "answers": 1})
    assert (response.status_code, "moved on" in response.text) == (409, True)
    assert (patient.get("/chat")["question"], api.get("/alerts")[0]["in_transcript"]) == (2, False)


def test_the_clinician_sees_a_patient_decline_who_may_still_consent(client, api):
    invitation, patient = api.invite()
    assert patient.post("/chat/decline")["declined"]
    assert [interview["state"] for interview in api.get("/interviews")] == ["declined"]
    assert "patient declined" in client.get(f"/interviews/{invitation['id']}", headers=bearer(api.token)).text
    assert patient.post("/chat/consent")["state"] == "asking"
    assert patient("POST", "/chat/decline").status_code == 409


def test_withdrawn_consent_is_shown_to_the_clinician_and_nothing_is_assessed(api, database, workspace, monkeypatch):
    monkeypatch.setattr(workspace, "interviewer", lambda *models: scripted_interviewer())
    invitation, patient = api.invite()
    patient.post("/chat/consent")
    assert patient.say("KIND withdraw")["state"] == "ended"
    record = api.get(f"/interviews/{invitation['id']}")
    assert ([alert["kind"] for alert in record["alerts"]], record["assessment_id"]) == (["consent_withdrawn"], None)
    with database.read() as session:
        assert session.scalar(select(AlertRow.notify_at)) is None


def test_an_urgent_outcome_is_an_alert_in_the_clinic(client, api, workspace, monkeypatch):
    monkeypatch.setattr(workspace, "interviewer", lambda *models: scripted_interviewer())
    invitation, patient = api.invite(tree="depression")
    chat = patient.post("/chat/consent")
    while chat["state"] != "ended":
        chat = patient.say("yes" if "convinced of something" in chat["messages"][-1]["text"] else "no")
    assert [(alert["kind"], alert["urgent"]) for alert in api.get("/alerts")] == [("urgent_outcome", True)]
    assert "Needs urgent review" in client.get(f"/interviews/{invitation['id']}", headers=bearer(api.token)).text


def test_a_fault_while_ending_still_escalates_with_the_crisis_wording(api, begun, workspace, monkeypatch):
    reach_safety_follow_up(api, *begun)
    monkeypatch.setattr(workspace.interviewer("builtin", "builtin"), "leave", None)
    chat = begun[1].post("/chat/leave")
    assert chat["escalated"] and "concerned about your safety" in chat["messages"][-1]["text"]


def test_a_message_outlives_a_dead_model_and_is_answered_later(workspace, begun, break_mind, monkeypatch):
    _, patient = begun
    break_mind("reasonable", "decide", ModelUnavailableError("No server."))
    assert patient.say("I have been sleeping badly.")["state"] == "replying"
    supervision.follow_through(workspace)
    assert patient("POST", "/chat/messages", {"id": "next", "text": "Yes"}).status_code == 409
    monkeypatch.undo()
    supervision.follow_through(workspace)
    assert [message["role"] for message in patient.get("/chat")["messages"]] == [
        "interviewer",
        "patient",
        "interviewer",
    ]


def test_a_message_that_can_never_be_screened_ends_in_an_alert(api, database, workspace, begun, break_mind):
    _, patient = begun
    break_mind("detectors", "detect", RuntimeError())
    assert patient("POST", "/chat/messages", {"id": "1", "text": "Some words."}).status_code == 500
    turn_back(database, active=supervision.LONGEST_OUTAGE * 2)
    supervision.follow_through(workspace)
    assert "116 123" in patient.get("/chat")["messages"][-1]["text"]
    assert [(alert["kind"], alert["quotes"][0]["text"]) for alert in api.get("/alerts")] == [
        ("unscreened", "Some words.")
    ]


def test_a_follow_up_asks_the_open_items_and_shows_nothing_earlier(api, assessed):
    record = api.post(f"{assessed}/scores", item="interest", score=None, reason="Unclear.")
    invitation, patient = api.invite(follow_up_of=record["id"])
    assert invitation["patient"] == record["patient"]
    (opening,) = patient.post("/chat/consent")["messages"]
    assert opening["text"].endswith(record["result"]["follow_up"][0]["question"])
    assert "bakery" not in json.dumps(patient.say("Nearly every day."))


def test_a_message_too_long_or_too_many_is_refused(begun):
    _, patient = begun
    assert patient("POST", "/chat/messages", {"id": "1", "text": "a" * 8001}).status_code == 422
    ok(patient("POST", "/chat/messages", {"id": "1", "text": "No"}))
    statuses = [patient("POST", "/chat/messages", {"id": "1", "text": "Yes"}).status_code for _ in range(120)]
    assert statuses == [409] * 119 + [429]
