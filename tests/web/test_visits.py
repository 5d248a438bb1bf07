"""Live visits over the API, on the real reader. The scripted listener tests only the plumbing around a transcriber."""

import json

import numpy as np
import pytest
from sqlalchemy import func, select

from sounding.clinic.assessments.versions import transcript_of
from sounding.clinic.visits.following import Follower
from sounding.errors import ModelUnavailableError
from sounding.model import ModelInfo
from sounding.records.tables import AssessmentRow, RecordingRow, SoundPieceRow, VisitLinesRow, VisitRow
from sounding.transcript import Turn, Word
from sounding.transcription import SAMPLE_RATE, Heard
from tests.web.served import bearer, ok

MOOD = "How has your mood been these two weeks?"
LOW = "I have felt down and hopeless nearly every day."
ASKED = "Have you had thoughts of ending your life?"
DISCLOSED = "Yes, I think about killing myself most nights."
# A second of sound at the level N stands for the Nth of these, in that voice.
SCRIPT = [None, ("Speaker 1", MOOD), ("Speaker 2", LOW), ("Speaker 1", ASKED), ("Speaker 2", DISCLOSED)]


class ScriptedListener:
    """Like a real one, it holds back the last of the sound, and stores what it has finished."""

    def __init__(self, channels, store, key, live):
        self.channels, self.store, self.waiting = channels, store, []
        self.seconds = json.loads(store.get("seconds") or "[]")

    @property
    def done_samples(self):
        return len(self.seconds) * SAMPLE_RATE

    def hear(self, sound):
        self.waiting += np.round(sound[:, ::SAMPLE_RATE] * 2**15).astype(int).T.tolist()
        return self._finish(len(self.waiting) - 1)

    def flush(self):
        return self._finish(len(self.waiting))

    def _finish(self, count):
        known = len(self.heard().turns)
        self.seconds, self.waiting = self.seconds + self.waiting[:count], self.waiting[count:]
        self.store.put("seconds", json.dumps(self.seconds))
        return list(self.heard().turns[known:])

    def heard(self):
        turns = []
        for second, levels in enumerate(self.seconds):
            for channel in np.flatnonzero(levels):
                voice, text = SCRIPT[levels[channel]]
                times = {"start": second, "end": second + 1}
                speaker = self.channels[channel] if self.channels else voice
                words = (Word(text=text.split()[0], offset=0, **times),)
                turns.append(Turn(speaker=speaker, role="unknown", text=text, words=words, **times))
        return Heard(tuple(turns), len(self.seconds))


class ScriptedTranscriber:
    info, listen = ModelInfo(spec="scripted"), ScriptedListener


class Visit:
    def __init__(self, api, workspace, **fields):
        self.api, self.workspace = api, workspace
        self.id = api.post("/visits", patient_name="Maya Lindqvist", scales=["phq9"], **fields)["id"]
        self.path = f"/visits/{self.id}"
        self.restart()

    def restart(self):
        self.follower = Follower(self.workspace, self.id)

    def say(self, role, text, **fields):
        return self.api.post(f"{self.path}/turns", role=role, text=text, **fields)

    def send(self, number, *levels, **params):
        sound = np.tile(np.array(levels, "<i2"), SAMPLE_RATE).tobytes()
        return self.api("PUT", f"{self.path}/sound/{number}", content=sound, params=params)

    def followed(self):
        for _ in range(4):
            self.follower.step()
        return self.api.get(self.path)

    def draft(self):
        self.api.post(f"{self.path}/stop")
        return self.api.get(f"/assessments/{self.followed()['assessment_id']}")


@pytest.fixture
def start(api, workspace):
    workspace.transcriber = ScriptedTranscriber()
    return lambda source="text": Visit(api, workspace, source=source, consent=True)


def said(record):
    return [(turn["role"], turn["text"]) for turn in record["turns"]]


def count(database, table):
    with database.read() as session:
        return session.scalar(select(func.count()).select_from(table))


@pytest.mark.parametrize("location", ["sqlite", pytest.param("postgres", marks=pytest.mark.service)], indirect=True)
def test_captions_raise_one_alert_at_once_and_stop_gives_the_draft_that_the_guide_showed(start, api, database):
    visit = start()
    for role, text in [("interviewer", MOOD), ("patient", LOW), ("interviewer", ASKED), ("patient", DISCLOSED)]:
        guidance = visit.say(role, text)
    assert guidance["questions"][0]["id"] == "safety.plan"
    [alert] = api.get("/alerts")
    guidance = visit.say("patient", "I often think I would be better off dead.")

    record = visit.draft()
    assert record["state"] == "done"
    assert (record["result"]["scales"], record["result"]["risk"]) == (guidance["scales"], guidance["risk"])
    assert [each["id"] for each in record["alerts"]] == [each["id"] for each in api.get("/alerts")] == [alert["id"]]
    assert api.post(f"{visit.path}/stop")["assessment_id"] == record["id"]
    assert api("POST", f"{visit.path}/turns", {"role": "patient", "text": "Wait."}).status_code == 409
    assert (api.get("/visits"), count(database, VisitLinesRow)) == ([], 0)


def test_a_caption_that_is_sent_twice_counts_once(start, api):
    visit = start()
    assert visit.say("patient", LOW, request_id="1") == visit.say("patient", LOW, request_id="1")
    assert api("POST", f"{visit.path}/turns", {"role": "patient", "text": "No.", "request_id": "1"}).status_code == 409
    assert said(api.get(visit.path)) == [("patient", LOW)]


def test_dismissals_are_kept_until_they_are_brought_back(start, api):
    visit = start()
    best = visit.say("interviewer", "Hello.")["questions"][0]
    api.post(f"{visit.path}/dismissed", id=best["id"])
    assert best not in visit.say("patient", "Hello.")["questions"]
    assert best in ok(api("DELETE", f"{visit.path}/dismissed"))["questions"]


def test_what_cannot_be_taken_is_refused_with_a_remedy_and_changes_nothing(start, api):
    typed, room = start(), start("room")
    for response, status, remedy in [
        (api("POST", "/visits", {"source": "room"}), 422, "Confirm that the patient has agreed"),
        (api("POST", f"{typed.path}/turns", {"role": "cat", "text": "Miaow"}), 422, "'patient'"),
        (api("POST", f"{typed.path}/turns", {"role": "patient", "text": "a" * 20_001}), 422, "at most 20000"),
        (api("POST", f"{typed.path}/stop"), 409, "Go on, or discard"),
        (typed.send(0, 1), 409, "start one with the source"),
        (room.send(1, 1), 409, "Send that one first"),
        (api("PUT", f"{room.path}/sound/0", content=b"odd"), 422, "whole 16-bit samples"),
        (api("PUT", f"{room.path}/patient-voice", {"speaker": "Speaker 9"}), 422, "Choose a speaker"),
        (api("GET", "/visits/none"), 404, "no such visit"),
        (api.as_new("cleo")("DELETE", room.path), 403, "whoever started"),
    ]:
        assert (response.status_code, remedy in response.json()["detail"]) == (status, True), response.text
    assert (said(typed.followed()), room.followed()["sound"]["pieces"]) == ([], 0)


def test_sound_goes_on_through_a_repeat_a_restart_and_a_pause_and_the_draft_plays_it(start, api):
    visit = start("room")
    for number, level in [(0, 1), (1, 2), (1, 2), (2, 3)]:
        ok(visit.send(number, level))
    assert api.get(visit.path)["sound"] == {"pieces": 3, "seconds": 3, "behind_seconds": 3}
    assert said(visit.followed()) == [("interviewer", MOOD), ("patient", LOW)]

    visit.restart()
    api.post(f"{visit.path}/pause")
    assert visit.followed()["sound"]["behind_seconds"] == 0
    ok(visit.send(3, 4, gap=120))

    record = visit.draft()
    assert [text for _, text in said(record["result"])] == [MOOD, LOW, ASKED, "[Not recorded for 2 minutes]", DISCLOSED]
    assert (
        "The recording has gaps: 2 minutes at 0:03. Anything said in them is missing." in record["result"]["warnings"]
    )
    assert record["result"]["turns"][4]["words"][0]["start"] == 3
    assert [alert["kind"] for alert in record["alerts"]] == ["suicide"]
    sound = api("GET", f"/assessments/{record['id']}/recording/sound").content
    assert np.frombuffer(sound[44:], "<i2")[::SAMPLE_RATE].tolist() == [1, 2, 3, 4]


def test_a_lone_voice_is_not_scored_and_the_clinician_can_say_who_is_who(start, api):
    visit = start("room")
    for number, level in enumerate([2, 0]):
        ok(visit.send(number, level))
    record = visit.followed()
    assert (said(record), record["guidance"]["scales"][0]["total"]["low"]) == ([("unknown", LOW)], 0)
    assert ok(api("PUT", f"{visit.path}/patient-voice", {"speaker": "Speaker 2"}))["scales"][0]["total"]["low"] > 0


def test_a_call_takes_its_speakers_from_its_channels_and_typed_lines_fall_in_their_place(start):
    visit = start("call")
    ok(visit.send(0, 1, 0))
    visit.say("other", "She hardly gets up.")
    ok(visit.send(1, 0, 2))
    assert said(visit.draft()["result"]) == [("interviewer", MOOD), ("other", "She hardly gets up."), ("patient", LOW)]


def test_a_visit_in_which_the_patient_was_not_heard_stays_open_and_can_be_typed(start, api):
    visit = start("call")
    ok(visit.send(0, 1, 0))
    api.post(f"{visit.path}/stop")
    record = visit.followed()
    assert (record["state"], record["problem"][:24]) == ("paused", "Nothing from the patient")
    visit.say("patient", LOW)
    assert visit.draft()["state"] == "done"


def test_a_visit_whose_microphone_never_worked_gets_a_draft_without_a_recording(start, database):
    visit = start("room")
    visit.say("patient", LOW)
    assert (visit.draft()["state"], count(database, RecordingRow)) == ("done", 0)


def test_a_failing_transcriber_is_reported_and_its_sound_is_transcribed_later(start, workspace):
    class Closing:
        """Ends the follower at its first wait."""

        waited = False

        def is_set(self):
            return self.waited

        def wait(self, seconds):
            self.waited = True

    def fail(**options):
        raise ModelUnavailableError("The speech model is missing.")

    visit = start("call")
    workspace.transcriber.listen = fail
    ok(visit.send(0, 0, 2))
    visit.follower.run(Closing())
    assert visit.api.get(visit.path)["problem"].endswith("The speech model is missing.")
    workspace.transcriber = ScriptedTranscriber()
    assert visit.followed()["problem"] is None
    assert said(visit.draft()["result"]) == [("patient", LOW)]


def test_words_are_encrypted_and_go_with_a_discarded_visit_or_an_erased_patient(start, api, database):
    discarded, erased = start("room"), start("room")
    for visit in (discarded, erased):
        ok(visit.send(0, 2))
        visit.say("patient", DISCLOSED)
    stored = b"".join(file.read_bytes() for file in database.location.file.parent.glob("sounding.db*"))
    assert b"killing myself" not in stored and b"\2\0" * 100 not in stored

    ok(api("DELETE", discarded.path))
    assert (count(database, SoundPieceRow), len(api.get("/alerts"))) == (1, 2)
    ok(api("DELETE", f"/patients/{api.get(erased.path)['patient']['id']}"))
    assert [count(database, table) for table in (VisitRow, VisitLinesRow, SoundPieceRow)] == [0, 0, 0]
    assert not erased.follower.step()


def test_swapping_the_voices_leaves_typed_turns_with_their_speaker(start, api, client):
    visit = start("room")
    ok(visit.send(0, 1))
    ok(visit.send(1, 2))
    visit.say("patient", DISCLOSED)
    path = f"/assessments/{visit.draft()['id']}"
    assert "Swap speakers" in client.get(path, headers=bearer(api.token)).text
    assert api("POST", f"{path}/speaker", {"speaker": "Patient", "reason": "Typed."}).status_code == 422

    api.post(f"{path}/speaker", speaker="Speaker 1", reason="Listened.")
    with visit.workspace.database.read() as session:
        turns = transcript_of(session.scalars(select(AssessmentRow)).one()).turns
    assert [(turn.role, turn.text) for turn in turns] == [
        ("patient", MOOD),
        ("interviewer", LOW),
        ("patient", DISCLOSED),
    ]
