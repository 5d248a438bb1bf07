"""What must hold in every output."""

import csv
import io
import json
import shutil
import subprocess

import pytest
from rich.console import Console

from sounding.interview.result import Candidate, InterviewResult
from sounding.reports import spreadsheet
from sounding.reports.cohort import assessed_row, failed_row, render_index
from sounding.reports.fhir import render_fhir
from sounding.reports.html import render_html
from sounding.reports.pdf import render_pdf
from sounding.reports.terminal import render_row, render_summary
from sounding.reports.text import render_text
from sounding.risk.response import Alert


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
    for words in ("The scores model is down.", "The note failed", "The review failed", "No total"):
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


@pytest.mark.parametrize(
    ("detector", "confidence", "faint"),
    [("builtin", 0.2, True), ("builtin", 0.9, False), ("builtin, PHQ-9", 0.2, False)],
)
def test_an_alert_on_a_mere_chance_is_called_faint(make_assessment, detector, confidence, faint):
    result = make_assessment()
    alert = result.risk.alerts[0].model_copy(update={"detector": detector, "confidence": confidence})
    result = result.model_copy(update={"risk": result.risk.model_copy(update={"findings": (alert,)})})
    for shown in (render_html(result), render_text(result), on_screen(render_summary(result))):
        assert "1 risk alert" in shown and ("A faint signal" in shown) == faint
