"""A clinic's day in real Chromium. The app runs in this process, so that a stored draft stands in for each job."""

import pyotp
import pytest
from playwright.sync_api import expect

from sounding.clinic.assessments.worker import store_result
from tests.web.served import CONTACTS, INTAKE, PASSWORD, ok
from tests.web.test_browser import DESKTOP, PHONE, check, choose_every, fill, press, shown_secret

pytestmark = pytest.mark.service


def save(scope, button):
    """Press a button, and wait for the page that follows."""
    with getattr(scope, "page", scope).expect_event("load"):
        press(scope, button)


def raise_alert(api, assessed):
    api.post(f"{assessed}/scores", item="self_harm", score=0, reason="Denied.")
    api.post(f"{assessed}/scores", item="self_harm", score=2, reason="Told me.")
    return api.get("/alerts")[0]["id"]


def test_nothing_typed_is_lost_and_an_open_edit_is_not_signed_over(page, api, assessed):
    raise_alert(api, assessed)
    page.goto(assessed)
    first, second, sleep = (page.locator(place) for place in ("#statement-0", "#statement-1", "#item-phq8-sleep"))
    for statement, text in ((first, ""), (second, "Half written")):
        statement.get_by_text("Edit").click()
        statement.get_by_role("textbox", name="Statement").fill(text)
    sleep.get_by_text("Change").click()
    sleep.get_by_label("Score").select_option("1")
    sleep.get_by_label("Evidence").select_option("7")
    page.get_by_label("What was done").first.fill("Rang her")
    save(first, "Save")
    expect(page.get_by_label("What was done").first).to_have_value("Rang her")
    save(page, "Acknowledge")

    # The second statement is now the first.
    expect(first.get_by_role("textbox", name="Statement")).to_have_value("Half written")
    expect(sleep.get_by_label("Evidence")).to_have_value("7")
    for open_edit in (first, sleep):
        press(page, "Sign this version")
        expect(open_edit).to_contain_text("Nothing was signed")
        assert not api.get(assessed)["signed"]
        press(open_edit, "discard it")

    first.get_by_role("textbox", name="Statement").fill("Mine")
    ok(api("PUT", f"{assessed}/statements/0", {"text": "Theirs", "reason": "First."}))
    page.reload()
    expect(page.locator("#orphans")).to_contain_text("Mine")
    save(page, "Sign this version")
    assert api.get(assessed)["signed"]


def test_a_duplicate_is_warned_of_made_once_and_mended(page, api, database, assessed, draft):
    page.goto("/assessments/new")
    page.get_by_label("Or paste it").fill(INTAKE.read_text())
    press(page, "Continue")
    expect(page.locator("#duplicates")).to_contain_text("already uploaded for Maya Lindqvist")
    page.get_by_label("Patient's name").fill("Maya Lindquist")
    expect(page.locator("#similar-patients")).to_contain_text("Maya Lindqvist")
    check(page)
    page.get_by_role("button", name="Assess", exact=True).dblclick(delay=150)
    expect(page.get_by_text("Queued")).to_be_visible()
    second, _ = api.get("/assessments")
    store_result(database, second["id"], draft)

    page.get_by_text("Wrong date").click()
    fill(page.locator("#mend"), {"Date of the visit": "2026-01-05", "Reason": "Late."})
    save(page, "Change the date")
    page.get_by_text("Duplicate, or entered in error").click()
    fill(page.locator("#mend"), {"Reason": "Twice."})
    save(page, "Void it")
    expect(page.locator("#mend")).to_contain_text("to 2026-01-05")
    expect(page.get_by_text("Void. Draft").first).to_be_visible()

    page.goto(f"/patients/{api.get(assessed)['patient']['id']}")
    page.get_by_text("Merge a duplicate").click()
    fill(page.locator("[data-api$=merge]"), {"The duplicate's name": "Maya Lindquist", "Reason": "Typo."})
    save(page, "Merge")
    expect(page.get_by_text("Merged in the record of Maya Lindquist")).to_be_visible()


def test_the_worklist_on_a_phone(page, api, assessed):
    alerts = [raise_alert(api, assessed) for _ in range(5)]
    api.submit(patient_name="José O’Neil")
    page.set_viewport_size(PHONE)
    page.goto("/")
    expect(page.get_by_role("heading", name="Assessments")).to_be_in_viewport()
    check(page)

    alert = page.locator(f"#alert-{alerts[0]}")
    press(alert, "Details")
    alert.get_by_label("What was done").fill("Booked a visit.")
    api.post(f"/alerts/{alerts[0]}/acknowledge", action="Rang her.")
    page.get_by_role("searchbox").fill("jose o'neil")
    expect(page.locator("#assessments tbody tr")).to_have_count(1)
    assert "jose" not in page.url
    save(alert, "Acknowledge")
    assert api.get("/alerts", status="acknowledged")[0]["later_notes"][0]["text"] == "Booked a visit."
    page.get_by_label("Mine").check()
    expect(page.get_by_text("No assessment in this list matches.")).to_be_visible()


def test_several_alerts_are_one_row_each_on_every_page_of_a_phone(page, api, assessed):
    for _ in range(5):
        raise_alert(api, assessed)
    page.set_viewport_size(PHONE)
    for path in (f"/patients/{api.get(assessed)['patient']['id']}", assessed):
        page.goto(path)
        expect(page.get_by_label("What was done").filter(visible=True)).to_have_count(0)
        press(page.locator(".alert").first, "Details")
        expect(page.get_by_label("What was done").filter(visible=True)).to_have_count(1)


def test_a_name_typed_before_the_script_arrives_is_searched_for(page, api):
    api.post("/patients", name="José O’Neil")
    held = []
    page.route("**/patient-name.js", lambda route: held.append(route))
    page.goto("/patients", wait_until="commit")
    page.get_by_label("Find a patient").fill("jose oneil")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator("#patient-matches")).to_contain_text("José O’Neil")


def test_the_live_view_keeps_the_newest_turn_in_sight(page, api):
    invitation, patient = api.invite(tree="anxiety")
    patient.post("/chat/consent")
    patient.say("Yes, I worry. " + "It goes round and round. " * 5 + "\n" * 20 + "All day.")
    page.goto(f"/interviews/{invitation['id']}")
    turns = page.locator("#transcript li")
    expect(turns.last).to_be_in_viewport(ratio=0.9)
    patient.say("Yes" + "\n" * 20 + "I do.")
    expect(turns).to_have_count(5)
    expect(turns.last).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size(PHONE)
    expect(turns.last).to_be_in_viewport(ratio=0.5)


def test_a_slip_on_a_questionnaire_can_be_taken_back(page, api):
    own = f"/patients/{api.post('/patients', name='Sam Lee')['id']}"
    page.goto(f"{own}/paper?scale=phq9")
    choose_every(page, 1)
    press(page, "Remove answer 9")
    save(page, "Save")
    [report] = api.get("/self-reports")
    assert [item["score"] for item in report["result"]["items"]] == [1] * 8 + [None]
    assert api.get("/alerts") == []


def test_a_stale_save_a_reset_and_a_required_second_factor(page, api):
    api.post("/users", username="cleo", password=PASSWORD)
    page.goto("/settings")
    ok(api("PATCH", "/users/cleo", {"disabled": True}))
    cleo = page.locator("li", has_text="cleo · clinician")
    cleo.get_by_text("Change").first.click()
    fill(cleo, {"New password": "another long password"})
    press(cleo, "Save")
    expect(cleo).to_contain_text("changed after you opened the page")
    page.reload()
    cleo.get_by_text("Change").first.click()
    fill(cleo, {"New password": "another long password"})
    save(cleo, "Save")
    expect(page.get_by_text("The password of cleo is changed")).to_be_visible()

    save(page, "Require it of everyone")
    page.get_by_label("Your password").fill(PASSWORD)
    save(page, "Set it up")
    check(page)
    page.get_by_label("Code from the app").fill(pyotp.TOTP(page.locator("#code-secret").inner_text()).now())
    save(page, "Turn on")
    page.goto("/")
    expect(page.get_by_role("heading", name="Worklist")).to_be_visible()


def test_questionnaires_on_paper_and_on_a_phone_reach_the_chart(page, api, assessed):
    ok(api("PUT", "/site", CONTACTS))
    own = f"/patients/{api.post(f'{assessed}/date', interviewed='2026-01-20', reason='Late.')['patient']['id']}"
    page.goto(f"{own}/paper?scale=phq9")
    choose_every(page, 2)
    fill(page, {"Filled in on": "2026-01-05"})
    save(page, "Save")
    page.get_by_text("Add a change").click()
    fill(page.locator("#medicines"), {"What changed": "Started sertraline 50 mg", "Date": "2026-02-01"})
    save(page, "Add to the chart")
    page.get_by_role("link", name="Send a link").click()
    page.get_by_label("PHQ-8").uncheck()
    for scale in ("PHQ-9", "PC-PTSD-5"):
        page.get_by_label(scale).check()
    page.get_by_label("How often").select_option("14")
    press(page, "Make the link")

    page.goto(shown_secret(page, "The patient's private link"))
    page.set_viewport_size(PHONE)
    page.locator(".gate").get_by_label("No", exact=True).check()
    expect(page.get_by_text("Had nightmares")).to_be_hidden()
    check(page)
    save(page, "Send")
    choose_every(page, 1)
    save(page, "Send")
    expect(page.get_by_text("Your clinic has been alerted")).to_be_in_viewport()
    expect(page.get_by_text("open it again on")).to_be_visible()
    check(page)

    page.set_viewport_size(DESKTOP)
    page.goto("/questionnaires")
    check(page)
    page.goto("/")
    page.locator(".alert").get_by_role("link", name="Maya Lindqvist").first.click()
    chart = page.locator("figure", has_text="PHQ-9")
    for mark, count in (("circle", 1), (".answered", 2), (".medicine", 1)):
        expect(chart.locator(mark)).to_have_count(count)
    expect(chart.locator(".tag", has_text="Response")).to_be_visible()
    check(page)
