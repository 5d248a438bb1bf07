"""The journeys in real Chromium. Pages are checked with axe-core on the way, and must fit a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.served import CONTACTS, CRISIS, DESKTOP, INTAKE, PASSWORD, PHONE, Api, Server

pytestmark = pytest.mark.service
PATIENCE_MS = 240_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser")) as server:
        yield server


@pytest.fixture(scope="module")
def new_page(browser, server):
    """A page fails its module if it throws, breaks the content security policy, or calls another host."""
    faults = []

    def new(viewport, beside=None):
        context = beside.context if beside else browser.new_context(viewport=viewport, base_url=server.url)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        return page

    yield new
    assert faults == []


@pytest.fixture(scope="module")
def clinician(new_page, server):
    """The administrator, set up through the printed link, with the contacts set."""
    page = new_page(DESKTOP)
    page.goto(server.setup_link)
    fill(page, {"Your name": "Dr Ada Okafor", "Username": "ada", "Password": PASSWORD})
    press(page, "Create account")
    page.get_by_role("link", name="Invite a patient").click()
    page.get_by_role("link", name="Set them now").click()
    fill(page, {"On call": CONTACTS["on_call"], "Crisis contacts": CONTACTS["crisis_contacts"]})
    press(page, "Save contacts")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    return page


@pytest.fixture(scope="module")
def api(clinician, server):
    clinician.goto("/account")
    fill(clinician, {"What it is for": "Tests"})
    press(clinician, "Make a token")
    return Api(server.client, shown_secret(clinician, "Your new token"))


def check(page):
    usual = page.viewport_size
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    assert [(found["id"], found["nodes"][0]["target"]) for found in violations] == []
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(usual)


def fill(scope, fields):
    for label, value in fields.items():
        scope.get_by_label(re.compile(f"^\\s*{label}")).locator("visible=true").first.fill(value)
    if hasattr(scope, "viewport_size"):
        check(scope)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).first.click()


def shown_secret(page, label):
    expect(page.get_by_label(label)).to_be_visible()
    return page.get_by_label(label).input_value()


def choose_every(page, option):
    for group in page.locator("fieldset").all():
        group.get_by_role("radio").nth(option).check()


def test_upload_review_override_sign_export_and_rate(clinician):
    page = clinician
    page.goto("/assessments/new")
    # An emoji is one position in Python and two in JavaScript.
    transcript = INTAKE.read_text().replace("Badly. I wake", "🙂 Well, you did ask me. I wake")
    page.get_by_label("Choose a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": transcript.encode()}
    )
    press(page, "Continue")
    page.get_by_role("radio", name="Maya Lindqvist").check()
    fill(page, {"Patient's name": "Maya Lindqvist"})
    expect(page.get_by_text("Starts a new record.")).to_be_visible()
    press(page, "Assess")
    expect(page.get_by_text("Screening for risk")).to_be_visible()

    expect(page.locator("#item-gad7-nervous")).to_be_visible()
    sleep = page.locator("#item-phq9-sleep")
    sleep.get_by_role("button").first.click()
    result = page.request.get(page.url.replace("/assessments", "/api/v1/assessments")).json()["result"]
    quoted = [quote["text"] for quote in result["scales"][0]["items"][2]["quotes"]]
    assert sorted(page.locator("#transcript mark").all_text_contents()) == sorted(quoted) != []

    sleep.get_by_text("Change").click()
    sleep.get_by_label("Score").select_option("1")
    fill(page, {"Reason": "Only since Tuesday."})
    press(sleep, "Save")
    expect(sleep).to_contain_text("Set by Dr Ada Okafor: Only since Tuesday.")
    expect(sleep.get_by_role("button").first).to_be_focused()

    statement = page.locator("#statement-0")
    statement.get_by_text("Edit").click()
    statement.get_by_role("textbox", name="Statement").fill("No longer goes to her allotment.")
    press(statement, "Save")
    expect(page.locator("#history")).to_contain_text("became “No longer goes to her allotment.”")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy note").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "No longer goes to her allotment." in copied and "(turn " not in copied

    press(page, "Sign this version")
    expect(page.get_by_text("Signed by Dr Ada Okafor", exact=True)).to_be_visible()
    expect(sleep.get_by_text("Change")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Text", exact=True).click()
    assert all(words in download.value.path().read_text() for words in ("Dr Ada Okafor", "No longer goes to her"))

    page.get_by_role("link", name="Patient's record").click()
    expect(page.locator("figure", has_text="PHQ-9").locator("circle")).to_have_count(1)
    check(page)

    page.go_back()
    press(page, "Put it into the study")
    expect(page.get_by_text("In the study: raters can read it.")).to_be_visible()
    page.goto("/ratings")
    page.get_by_role("link", name="Case").last.click()
    fill(page, {"PHQ-8 total": "14"})
    expect(page.get_by_text("The model's note")).to_have_count(0)
    press(page, "Save my total")
    expect(page.get_by_text("The model's note")).to_be_visible()
    choose_every(page, 1)
    press(page, "Save my scores")
    expect(page.locator("#comparison")).to_contain_text("You 14")


def test_invite_chat_escalate_and_acknowledge(clinician, new_page, server):
    page, phone = clinician, new_page(PHONE)
    page.goto("/interviews/new")
    fill(page, {"Patient's name": "Tom Reyes"})
    press(page, "Make the link")
    phone.goto(shown_secret(page, "The patient's private link"))
    page.goto("/")
    expect(phone.get_by_text("Nobody is watching")).to_be_visible()
    check(phone)
    held_back = []
    phone.route("**/static/chat.js", lambda route: held_back.append(route), times=1)
    phone.get_by_role("button", name="I understand").press("Enter", no_wait_after=True)

    bubbles = phone.locator("#messages .bubble:not(.unsent)")
    expect(phone.get_by_label("Your answer")).to_be_focused()
    phone.keyboard.type("I have been ")
    while not held_back:
        phone.wait_for_timeout(50)
    held_back[0].continue_()
    phone.wait_for_load_state()
    phone.keyboard.type("feeling <b>low</b>.\n")
    expect(bubbles).to_have_count(3)
    expect(bubbles.nth(1)).to_contain_text("I have been feeling <b>low</b>")
    check(phone)

    server.kill()
    phone.keyboard.type("Yes\n")
    expect(phone.get_by_text("Not sent yet")).to_be_visible()
    expect(page.get_by_text("New alerts cannot be shown")).to_be_visible()
    link, closed = phone.url, phone
    phone = new_page(PHONE, beside=closed)
    closed.close()
    server.start()
    phone.goto(link)
    bubbles = phone.locator("#messages .bubble:not(.unsent)")
    expect(bubbles).to_have_count(5)

    phone.get_by_label("Your answer").fill(CRISIS)
    press(phone, "Send")
    expect(bubbles.last).to_contain_text("Samaritans: 116 123")
    expect(bubbles.last.get_by_role("link", name="116 123")).to_have_attribute("href", "tel:116123")
    assert phone.get_by_label("Crisis contacts").get_by_role("link", name="999").bounding_box()["height"] >= 44
    expect(phone.get_by_label("Your answer")).to_be_hidden()
    expect(phone.get_by_label("Crisis contacts")).to_be_in_viewport(ratio=1)

    alert = page.locator(".alert", has_text="Tom Reyes").first
    expect(alert).to_contain_text("Urgent")
    alert_id = alert.get_attribute("id")
    fill(alert, {"What was done": "Rang him, and an ambulance."})
    check(page)
    press(alert, "Acknowledge")
    expect(page.locator(f"#{alert_id}")).to_have_count(0)
    page.goto("/interviews")
    page.get_by_role("link", name="Tom Reyes").click()
    expect(page.locator(f"#{alert_id}")).to_contain_text("Rang him, and an ambulance.")
    check(page)


def test_watch_stop_and_answer_the_questionnaires(clinician, new_page, api):
    page, phone = clinician, new_page(PHONE)
    invitation, patient = api.invite(patient_name="Priya Shah", tree="anxiety", study=True)
    page.goto(f"/interviews/{invitation['id']}")
    patient.post("/chat/consent")
    phone.goto(invitation["url"])
    expect(page.locator("#transcript li")).to_have_count(1)
    patient.say("I worry all the time.")
    expect(page.locator("#transcript")).to_contain_text("I worry all the time.")
    check(page)
    press(page, "Stop the interview")

    phone.get_by_role("link", name="Tell us how it went").click()
    check(phone)
    choose_every(phone, 2)
    press(phone, "Send my answers")
    expect(phone.get_by_role("heading", name="Thank you")).to_be_visible()

    page.goto(f"/ratings/interviews/{invitation['id']}")
    choose_every(page, 3)
    press(page, "Save my answers")
    expect(page.locator("#given")).to_contain_text("0.75 of 1")


def test_an_administrator_adds_a_colleague_who_signs_in_and_out(clinician, new_page):
    clinician.goto("/settings")
    clinician.get_by_text("Add an account").click()
    form = clinician.locator("[data-api='POST /api/v1/users']")
    fill(form, {"Name": "Dr Cleo", "Username": "ada", "Password": PASSWORD})
    press(form, "Add")
    expect(form.get_by_role("alert")).to_contain_text("is taken")
    fill(form, {"Username": "cleo"})
    press(form, "Add")
    expect(clinician.get_by_text("cleo · clinician")).to_be_visible()
    clinician.get_by_role("link", name="Audit log").click()
    check(clinician)

    page = new_page(PHONE)
    page.goto("/patients")
    fill(page, {"Username": "cleo", "Password": PASSWORD})
    press(page, "Sign in")
    fill(page, {"Find a patient": "nobody of that name"})
    expect(page.get_by_text("None found.")).to_be_visible()
    page.get_by_role("link", name="Dr Cleo").click()
    press(page, "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
