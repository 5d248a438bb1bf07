"""The Live visit page in real Chromium, on a real server with real models. A sound file is the microphone."""

import io
import re
import shutil
import wave
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from sounding.formats.recordings.decoding import SoundFile, mixed
from sounding.transcription import SAMPLE_RATE
from tests.web.served import PASSWORD, Server, eventually
from tests.web.test_browser import DESKTOP, PATIENCE_MS, PHONE, check, press

pytestmark = pytest.mark.service
EXAMPLE = Path(__file__).parents[2] / "examples" / "visit.m4a"
PLACES = "[...document.querySelectorAll('#panel > *, .checklist li')].map(part => part.getBoundingClientRect().top)"
UNSEEN_BELOW = "box => box.scrollHeight - box.scrollTop - box.clientHeight"
SHELVED = """() => new Promise(resolve => {
  const opening = indexedDB.open("sounding");
  opening.onsuccess = () => {
    const all = opening.result.transaction("pieces").objectStore("pieces").getAll();
    all.onsuccess = () => resolve(all.result.map(piece => piece.number));
  };
})"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("visit")) as server:
        server.api = server.set_up()
        yield server


@pytest.fixture
def clinician(browser, server, tmp_path):
    """Opens a signed-in page whose microphone plays the given samples."""

    @contextmanager
    def opened(samples, allowed=True):
        microphone = tmp_path / "microphone.wav"
        with wave.open(str(microphone), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes((samples * 32767).astype("<i2").tobytes())
        flags = [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={microphone}",
            "--auto-accept-camera-and-microphone-capture" if allowed else "--deny-permission-prompts",
            "--auto-select-tab-capture-source-by-title=The call",
        ]
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        with browser.browser_type.launch(
            executable_path=chromium, args=flags, ignore_default_args=["--mute-audio"]
        ) as own:
            faults, page = [], own.new_context(viewport=DESKTOP, base_url=server.url).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("dialog", lambda dialog: dialog.accept())
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            page.request.post("/sign-in", form={"username": "ada", "password": PASSWORD}, max_redirects=0)
            yield page
            assert faults == []

    return opened


def start(page, source):
    """Returns the visit's path, which is the same for the page and the API."""
    page.goto("/visits")
    page.get_by_label("Patient's name").fill("Maya Lindqvist")
    page.get_by_role("radio", name=source).check()
    page.get_by_label("agreed to be recorded").check()
    press(page, "Record")
    page.wait_for_url(re.compile(r"/visits/\w+"))
    return re.search(r"/visits/\w+", page.url)[0]


def type_turn(page, text):
    page.get_by_label("Type or paste").fill(text)
    page.keyboard.press("Enter")


def stop(page, server):
    press(page, "Stop and draft")
    page.wait_for_url(re.compile("/assessments/"))
    return server.api.get(re.search(r"/assessments/\w+", page.url)[0])


def hum(pitch):
    return 0.2 * np.sin(2 * np.pi * pitch * np.arange(SAMPLE_RATE) / SAMPLE_RATE)


def test_a_spoken_visit_fills_the_panel_through_a_dropped_network_and_stop_gives_a_draft_that_plays(clinician, server):
    with EXAMPLE.open("rb") as file:
        speech = np.concatenate(list(mixed([SoundFile(EXAMPLE.name, file)])), axis=1)[0]
    with clinician(np.concatenate([speech, np.zeros(600 * SAMPLE_RATE)])) as page:
        path = start(page, "The room")
        eventually(lambda: server.api.get(path)["sound"]["seconds"] > 3)
        page.context.set_offline(True)
        expect(page.locator("#trouble")).to_contain_text(re.compile(r"0:0[3-9] of sound is kept in this browser"))
        page.context.set_offline(False)
        eventually(lambda: server.api.get(path)["sound"]["seconds"] > len(speech) / SAMPLE_RATE)
        press(page, "Pause")

        expect(page.locator("#risk")).to_contain_text("Still to ask")
        expect(page.locator(".checklist .settled").first).to_be_visible()
        check(page)
        record = stop(page, server)
        assert [alert["kind"] for alert in record["alerts"]] == ["suicide"]
        assert {turn["role"] for turn in record["result"]["turns"]} == {"interviewer", "patient"}
        page.locator(".alert .finding").first.click()
        page.wait_for_function("() => document.querySelector('audio').currentTime > 1")


def test_sound_outlasts_a_server_restart_a_reload_and_a_pause_and_the_gaps_are_marked(clinician, server):
    with clinician(hum(440)) as page:
        path = start(page, "The room")
        eventually(lambda: server.api.get(path)["sound"]["pieces"])
        # The page stays unable to send until after its reload, so these pieces can only come from its shelf.
        page.route("**/sound/*", lambda route: route.abort())
        server.kill()
        server.start()
        server.api.client = server.client
        eventually(lambda: len(page.evaluate(SHELVED)) > 2)
        last_shelved = max(page.evaluate(SHELVED))
        page.reload()
        expect(page.locator("#recording")).to_have_text("Recording")
        page.unroute("**/sound/*")
        page.wait_for_function("n => document.querySelector('#progress').dataset.pieces > n + 3", arg=last_shelved)

        press(page, "Pause")
        expect(page.locator("#progress")).to_have_attribute("data-state", "paused")
        type_turn(page, "Patient: I sleep badly.")
        press(page, "Record")
        expect(page.locator("#progress")).to_have_attribute("data-state", "open")
        record = stop(page, server)

        gaps = [turn["start"] for turn in record["result"]["turns"] if turn["speaker"] == "Pause"]
        assert len(gaps) >= 2 and any(last_shelved < gap < last_shelved + 30 for gap in gaps)
        sound = server.api("GET", f"/assessments/{record['id']}/recording/sound").content
        with wave.open(io.BytesIO(sound)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        assert len(samples) > (last_shelved + 3) * SAMPLE_RATE
        assert abs(np.abs(np.fft.rfft(samples[SAMPLE_RATE : 2 * SAMPLE_RATE])).argmax() - 440) <= 2
        assert page.evaluate(SHELVED) == []


def test_a_call_records_the_shared_tab_and_says_when_the_microphone_is_silent(clinician, server):
    with clinician(np.zeros(SAMPLE_RATE)) as page:
        call = page.context.new_page()
        call.set_content("<title>The call</title><button>Ring</button>")
        call.get_by_role("button").click()
        call.evaluate("const c = new AudioContext(), o = c.createOscillator(); o.connect(c.destination); o.start()")
        page.bring_to_front()
        path = start(page, "A video call")
        press(page, "Share the call's tab")
        expect(page.locator("#trouble")).to_contain_text("The microphone is silent")
        page.wait_for_function("() => document.querySelectorAll('meter')[1].value > 0.5")
        call.close()
        expect(page.locator("#trouble")).to_contain_text("no longer shared")
        assert server.api.get(path)["sound"]["seconds"] >= 1
        press(page, "Discard this visit")
        page.wait_for_url("**/visits")
        assert server.api("GET", path).status_code == 404


def test_a_denied_microphone_is_shown_and_typed_turns_move_nothing_on_the_panel(clinician, server):
    with clinician(hum(440), allowed=False) as page:
        start(page, "The room")
        expect(page.locator("#trouble")).to_contain_text("The microphone is blocked")
        expect(page.locator("#next")).to_contain_text("little interest")
        places = page.evaluate(PLACES)

        page.get_by_role("button", name="Dismiss: Interest").click()
        expect(page.locator("#next")).not_to_contain_text("little interest")
        type_turn(page, "Have you had thoughts of ending your life? <b>Ever?</b>")
        type_turn(page, "Yes, I think about killing myself most nights.")
        expect(page.locator("#risk")).to_contain_text("Still to ask: Plan")
        expect(page.locator("#turns")).to_contain_text("<b>Ever?</b>")
        assert page.evaluate(PLACES) == places
        check(page)

        page.reload()
        expect(page.get_by_role("button", name="Bring back 1 dismissed")).to_be_visible()
        assert stop(page, server)["state"] == "done"


def test_unsent_turns_outlast_a_reload_and_the_page_stays_readable_at_any_width(clinician, server):
    with clinician(hum(440)) as page:
        path = f"/visits/{server.api.post('/visits', patient_name='Sam Lee')['id']}"
        page.goto(path)
        held = []
        page.route("**/text", lambda route: route.abort() if held else held.append(route))
        type_turn(page, "Patient: I feel down nearly every day.")
        expect(page.get_by_text("1 typed entry behind")).to_be_visible()
        held[0].abort()
        expect(page.get_by_text("What you typed is kept")).to_be_visible()
        page.get_by_label("Type or paste").fill("And how")
        page.reload()
        page.unroute("**/text")
        expect(page.get_by_label("Type or paste")).to_have_value("And how")
        expect(page.locator("#turns p")).to_have_text(["I feel down nearly every day."])

        type_turn(page, "Clinician: " + "Take your time. " * 80)
        expect(page.locator("#turns li")).to_have_count(2)
        # The question on thoughts of death is the longest.
        best = page.locator("#next li").first
        while "better off dead" not in (question := best.inner_text()):
            best.get_by_role("button").click()
            expect(best).not_to_have_text(question, use_inner_text=True)
        for size in (DESKTOP, {"width": 1000, "height": 700}, PHONE):
            page.set_viewport_size(size)
            eventually(lambda: page.locator("#turns").evaluate(UNSEEN_BELOW) <= 1)
            assert page.locator("#next").evaluate(UNSEEN_BELOW) == 0

        page.locator("#turns").hover()
        page.mouse.wheel(0, -5000)
        eventually(lambda: page.locator("#turns").evaluate("list => list.scrollTop") == 0)
        type_turn(page, "Patient: All right.")
        expect(page.locator("#turns li")).to_have_count(3)
        assert page.locator("#turns").evaluate("list => list.scrollTop") == 0

        type_turn(page, "Patient: Last week I thought that it would be easier if I just didn't wake up in the morning.")
        expect(page.locator("#risk")).to_contain_text("Still to ask")
        assert page.locator("#risk").evaluate(UNSEEN_BELOW) == 0
