"""What must hold in every output."""

import csv
import io
import json
import shutil
import subprocess

import pytest
from rich.console import Console

from sounding.assessment.result import Note
from sounding.interview.result import Candidate, InterviewResult
from sounding.reports import spreadsheet
from sounding.reports.cohort import assessed_row, failed_row, render_index
from sounding.reports.fhir import render_fhir
from sounding.reports.html import render_html
from sounding.reports.pdf import render_pdf
from sounding.reports.terminal import render_row, render_summary
from sounding.reports.text import render_text
from sounding.risk.findings import Finding
from sounding.risk.response import Alert
from sounding.risk.screen import with_findings


def on_screen(content):
    console = Console(file=io.StringIO(), width=300)
    console.print(content)
    return console.file.getvalue()


def pdf_text(assessment, **options):
    pdf = render_pdf(assessment, **options)
    assert pdf.startswith(b"%PDF")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    words = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return " ".join(words.decode().split())


def sheet(*rows):
    data = spreadsheet.render_summary([row.cells for row in rows])
    assert data.startswith(b"\xef\xbb\xbfid,")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


DOCUMENTS = {"html": render_html, "pdf": pdf_text, "text": render_text}
OUTPUTS = DOCUMENTS | {
    "fhir": lambda a: json.dumps(render_fhir(a)),
    "terminal": lambda a: on_screen(render_summary(a)),
    "line": lambda a: on_screen(render_row(assessed_row(a))),
    "index": lambda a: render_index([assessed_row(a)], [result.definition for result in a.scales]),
    "csv": lambda a: sheet(assessed_row(a))[0]["alerts"],
}


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_failed_screen_never_looks_clean(make_assessment, output):
    failed, clean = (OUTPUTS[output](make_assessment(alert=False, broken=parts)).lower() for parts in (["risk"], []))
    warnings = ("risk screen failed", "not screened")
    assert any(words in failed for words in warnings)
    assert "no alert" not in failed
    assert not any(words in clean for words in warnings)


@pytest.mark.parametrize("output", OUTPUTS)
def test_an_alert_is_shown(assessment, output):
    shown = OUTPUTS[output](assessment)
    assert "Suicidal thoughts or behaviour" in shown or shown == "suicide"


def test_an_alerting_item_that_a_clinician_raised_is_an_alert(make_assessment):
    raised = make_assessment(every=1).model_copy(update={"risk": make_assessment(alert=False).risk})
    assert "1 risk alert" in render_text(raised)


@pytest.mark.parametrize("document", DOCUMENTS)
def test_failed_parts_are_named_and_give_no_severity(make_assessment, document):
    shown = DOCUMENTS[document](make_assessment(broken=["scores", "note", "review"]))
    for words in (
        "The scores model is down.",
        "The note could not be written",
        "The review failed",
        "0 of 9 items covered",
    ):
        assert words in shown
    assert "Minimal" not in shown


@pytest.mark.parametrize("document", DOCUMENTS)
def test_it_is_a_draft_until_signed(assessment, document):
    signed = DOCUMENTS[document](assessment, signed_by="Dr Okafor")
    assert "Signed by Dr Okafor" in signed
    assert "not yet reviewed" not in signed
    assert "Draft, not yet reviewed" in DOCUMENTS[document](assessment)


@pytest.mark.parametrize("output", ["pdf", "text", "terminal"])
def test_speech_is_never_markup_or_a_control_code(make_assessment, output):
    markup = "#panic() $x$ *b* [/red] @y"
    shown = OUTPUTS[output](make_assessment(extra=f"{markup} \x1b[2J"))
    assert markup in shown
    assert "\x1b" not in shown


def test_the_spreadsheet_leaves_unknown_scores_empty(assessment):
    done, failed = sheet(assessed_row(assessment), failed_row("b", "b.txt", "b.txt: is empty."))
    columns = ("low", "high", "estimate", "severity", "appetite", "energy_status", "movement", "movement_status")
    assert [done[f"phq9_{name}"] for name in columns] == [
        "10",
        "18",
        "13",
        "moderate",
        "0",
        "estimated",
        "",
        "not_discussed",
    ]
    assert (failed["status"], failed["alerts"], failed["phq9_low"]) == ("failed", "NOT SCREENED", "")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("-2", "'-2"),
        ("a;+1", "a;'+1"),
        ('Zoë, "Z"\nLee', 'Zoë, "Z" Lee'),
    ],
)
def test_no_text_can_run_as_a_formula(name, cell):
    assert sheet(failed_row(name, "file", "problem"))[0]["id"] == cell


def test_the_index_puts_alerts_first_and_links_to_awkward_names(make_assessment):
    calm, alerted = make_assessment(alert=False, name="calm"), make_assessment(name="z #1 <b>")
    page = render_index([assessed_row(calm), assessed_row(alerted)], [result.definition for result in calm.scales])
    assert page.index('href="./z%20%231%20%3Cb%3E.html"') < page.index('href="./calm.html"')
    assert "#1 <b>" not in page


@pytest.mark.parametrize("document", DOCUMENTS)
def test_an_interviews_own_alert_and_outcome_are_shown(make_assessment, document):
    calm = make_assessment(alert=False)
    outcome = Candidate(id="mdd", tree="t", name="Major depression", icd10="F32.9", urgency="soon", kind="diagnosis")
    interview = InterviewResult(
        id=calm.id,
        state="escalated",
        ending="left",
        outcomes=(outcome,),
        alternatives=(),
        alerts=(Alert(kind=None, cause="left", urgent=True),),
        risk=calm.risk,
        paths=(),
        criteria=(),
        turns=calm.turns,
        questions=(),
        answers=19,
        strategy="wisemind",
        models={},
    )
    shown = DOCUMENTS[document](calm, interview=interview)
    assert shown.index("The patient left during the safety follow-up.") < shown.index("Major depression")
    assert "raised no alert" not in shown


def test_an_alert_of_low_confidence_is_still_an_alert(assessment):
    alert = assessment.risk.alerts[0].model_copy(update={"detector": "builtin", "confidence": 0.2})
    result = assessment.model_copy(update={"risk": assessment.risk.model_copy(update={"findings": (alert,)})})
    assert "- Alert: Suicidal thoughts or behaviour." in render_text(result)


def with_possible(assessment, standing):
    hint = Finding(kind="abuse", standing=standing, quotes=(assessment.transcript.quote(1),), detector="scripted")
    return assessment.model_copy(update={"risk": with_findings(assessment.risk, [hint])})


@pytest.mark.parametrize("output", [name for name in OUTPUTS if name != "csv"])
def test_a_possible_risk_is_shown_beneath_the_alerts(assessment, output):
    shown = OUTPUTS[output](with_possible(assessment, "possible"))
    assert shown.index("Suicidal thoughts or behaviour") < shown.index("Abuse or danger from others")
    assert "Possible risk. Please review." in shown or output == "line"
    assert "2 risk alerts" not in shown
    assert "Possible" not in OUTPUTS[output](assessment)


def test_a_dodged_safety_question_is_named_and_is_no_alert(make_assessment):
    dodged = with_possible(make_assessment(alert=False), "evasive")
    assert "No alert, but 1 possible risk" in render_text(dodged)
    assert "The patient did not answer a safety question." in render_text(dodged)
    [row] = sheet(assessed_row(dodged))
    assert (row["alerts"], row["possible_risks"]) == ("", "abuse")


@pytest.mark.parametrize("document", DOCUMENTS)
def test_a_scale_with_too_few_items_shows_no_estimate(assessment, document):
    shown = DOCUMENTS[document](assessment)
    assert "Not scored" in shown and "1 of 7 items covered" in shown
    assert " of 21" not in shown


@pytest.mark.parametrize("document", DOCUMENTS)
def test_an_outdated_statement_and_a_clinicians_own_are_marked(assessment, document):
    first, second, *_ = assessment.note.statements
    marked = (first.model_copy(update={"outdated": True}), second.model_copy(update={"written_by": "Dr Cleo"}))
    shown = DOCUMENTS[document](assessment.model_copy(update={"note": Note(statements=marked)}))
    assert "Score changed since this was written" in shown and "Written by Dr Cleo" in shown
