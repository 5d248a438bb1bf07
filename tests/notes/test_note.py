"""The built-in note on a whole visit, its judge, its templates and a follow-up."""

import io
import json

import pytest
from docx import Document

from sounding.assessment.builtin.claims import Checker
from sounding.assessment.builtin.judge import CheckingJudge
from sounding.assessment.builtin.note import ComposedNote
from sounding.assessment.builtin.symptoms import find_symptoms, symptom_statements
from sounding.assessment.conclusions import conclude
from sounding.assessment.notes.previous import as_previous
from sounding.assessment.notes.risk_summary import summarise_risk
from sounding.assessment.refinement import rubric
from sounding.assessment.result import ItemScore, Note
from sounding.assessment.roles import Case
from sounding.content.notes import load_template, template_names
from sounding.content.scales import load_scale
from sounding.errors import InputError, UsageError
from sounding.reports.docx import render_docx
from sounding.reports.evidence import Evidence
from sounding.reports.outline import outline
from sounding.reports.text import plain_note, render_text
from sounding.risk.findings import Finding, Risk
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings
from tests.dialogue import conversation

INTAKE = conversation(
    *("Dr. Rao sent you. What is your date of birth?", "The second of May, 1979."),
    *("What brings you in today?", "I've had panic attacks since March, when my wife left."),
    *("Do you use cannabis?", "Just one joint on Saturdays."),
    *("Anything else?", "I said one joint, but I smoke six joints every day."),
    *("Have you ever tried to kill yourself?", "I took an overdose in 2015."),
    *("What medicines do you take?", "Citalopram, twenty milligrams, since April."),
    *("Any medical problems?", "I have asthma and high blood pressure."),
    *("How much alcohol do you drink?", "I drink four beers every night."),
    *("Any mental illness in your family?", "My father had schizophrenia."),
    *("Who do you live with?", "I live with my two children and I work as a bus driver."),
    *("Your PHQ-9 today is 18. This is panic disorder. I'll refer you for CBT and see you in four weeks.", "Thanks."),
)
FOLLOW_UP = """Doctor: What medicines are you taking now?
Patient: Citalopram, forty milligrams.
Doctor: Your PHQ-9 today is 9. Start propranolol, ten milligrams.
Patient: All right.
"""


@pytest.fixture(scope="module")
def result():
    return Assessor(Settings()).assess(INTAKE)


@pytest.mark.parametrize(
    ("heading", "words", "source"),
    [
        ("presenting_complaint", "Has had panic attacks", "patient"),
        ("medicines", "Citalopram, 20 mg", "patient"),
        ("medical_history", "asthma", "patient"),
        ("substance_use", "four beers", "patient"),
        ("family_history", "Father had schizophrenia", "patient"),
        ("social_history", "bus driver", "patient"),
        ("substance_use", "six joints", "patient"),
        ("assessment", "Panic disorder", "clinician"),
        ("plan", "Will refer patient for CBT", "clinician"),
    ],
)
def test_each_fact_is_under_its_heading(result, heading, words, source):
    assert [(each.heading, each.source) for each in result.note.statements if words in each.text] == [(heading, source)]


@pytest.mark.parametrize("words", ["1979", "Saturdays"])
def test_housekeeping_and_withdrawn_answers_are_left_out(result, words):
    assert words not in plain_note(outline(result))


def test_what_the_risk_summary_quotes_is_said_once(result):
    assert any("overdose" in statement.text for statement in result.note.statements)
    assert plain_note(outline(result)).count("overdose") == 1


@pytest.mark.parametrize(("written", "times"), [("Takes citalopram, 20 mg.", 1), ("Citalopram, 20 mg, at night.", 2)])
def test_a_medicine_is_named_again_only_to_add_something(result, written, times):
    [said] = [each for each in result.note.statements if each.heading == "medicines"]
    reworded = result.with_note(statements=(said.model_copy(update={"text": written}),))
    assert plain_note(outline(reworded)).lower().count("citalopram") == times


def test_the_clinicians_words_answer_no_question(result):
    lines = [line for line in render_text(result).splitlines() if "This is panic disorder" in line]
    assert lines and not any("asked" in line for line in lines)


def test_no_examination_is_invented(result):
    assert "mental_status" not in {statement.heading for statement in result.note.statements}


def test_the_judge_counts_what_is_missing_and_the_revision_adds_it(result, reader):
    case, judge = Case(INTAKE, [], result.risk), CheckingJudge(reader)
    thin = Note(statements=result.note.statements[:1])
    mistakes = judge.find_mistakes(case, thin)
    assert rubric(mistakes)["completeness"] <= 3
    revised = ComposedNote(reader).revise(case, thin, mistakes)
    assert rubric(judge.find_mistakes(case, revised))["completeness"] == 5


@pytest.mark.parametrize("name", template_names())
def test_every_template_shows_every_statement(result, name):
    text = plain_note(outline(result.with_note(template=load_template(name))))
    shown = [statement.text for statement in result.note.statements if "overdose" not in statement.text]
    assert all(each in text for each in shown if each.isascii())
    assert "PHQ-9 total of 18, as stated" in text and "OTHER" not in text


def test_a_clinics_own_template_loses_nothing(result, tmp_path):
    (tmp_path / "ours.yaml").write_text("name: Brief\nsections:\n  - {title: Next steps, holds: [plan]}\n")
    report = outline(result.with_note(template=load_template(tmp_path / "ours.yaml")))
    assert [section.title for section in report.note] == ["Next steps", "Other"]
    assert "Father had schizophrenia" in plain_note(report)


def test_a_bad_template_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "ours.yaml").write_text("name: Brief\nsections:\n  - {title: Next, holds: [plans]}\n")
    with pytest.raises(InputError, match="presenting_complaint"):
        load_template(tmp_path / "ours.yaml")
    with pytest.raises(UsageError, match="Use dap, follow-up, intake, paper"):
        load_template("birp")


def test_the_word_document_has_the_note_before_its_evidence(result):
    odd = result.model_copy(update={"id": "visit\x00<b>"})
    text = "\n".join(paragraph.text for paragraph in Document(io.BytesIO(render_docx(odd))).paragraphs)
    assert text.index("drinks four beers") < text.index("Appendix") < text.index("I drink four beers")


def test_a_follow_up_opens_with_what_changed(result, run_sounding, tmp_path):
    (tmp_path / "first.json").write_text(result.model_dump_json())
    (tmp_path / "lee_2026-03-02.txt").write_text(FOLLOW_UP)
    done = run_sounding("assess", "lee_2026-03-02.txt", "--previous", "first.json", "--note", "--docx", "--json")
    assert done.returncode == 0, done.stderr
    assert [medicine["status"] for medicine in json.loads(done.stdout)["note"]["medicines"]] == ["current", "planned"]
    heading, _, changes, *_ = (tmp_path / "sounding-results/notes/lee_2026-03-02.txt").read_text().split("\n\n")
    assert "FOLLOW-UP NOTE (SOAP)" in heading and "Visit 2026-03-02" in heading
    for line in ("PHQ-9 as stated: 9, down from 18.", "Citalopram 40 mg: was 20 mg.", "Propranolol 10 mg: prescribed"):
        assert line in changes
    assert (tmp_path / "sounding-results/docx/lee_2026-03-02.docx").exists()


def test_a_dose_that_rose_since_it_was_prescribed():
    first = Assessor(Settings()).assess(conversation("Let's start sertraline 25 mg.", "All right."))
    later = Assessor(Settings()).assess(conversation("What do you take?", "I take sertraline 75 mg."))
    text = plain_note(outline(later.with_note(previous=as_previous(first, "first"))))
    assert "Sertraline 75 mg: now taking it; the dose prescribed last time was 25 mg." in text


def symptom_sentences(reader, talk, item, score, share=1):
    """The sentences on one item, had the scorer given it `score` on the last answer."""
    scale = load_scale("phq8")
    scored = ItemScore(id=item, status="rated", score=score, quotes=(talk.quote(len(talk.turns) - 1),))
    scores = [scored if each.id == item else ItemScore(id=each.id, status="not_discussed") for each in scale.items]
    return list(symptom_statements(find_symptoms(talk, [conclude(scale, scores)], Checker(reader, talk, share))))


@pytest.mark.parametrize(
    ("question", "answer", "item", "score", "sentences"),
    [
        ("Do you blame yourself?", "No.", "worth", 0, ["Denies guilt."]),
        ("How is your energy?", "Gone, every day.", "energy", 3, ["Fatigue every day."]),
        ("How is your energy?", "I'm shattered by every lunch break.", "energy", 2, ["Reports fatigue."]),
        ("How is your energy?", "Gone since Monday. I walk the dog every day.", "energy", 3, []),
        ("Are you tired?", "My wife is, every day.", "energy", 3, []),
        ("How is work?", "A grind, every day.", "mood", 3, []),
    ],
)
def test_a_symptom_is_named_only_as_far_as_its_words_go(reader, question, answer, item, score, sentences):
    assert [each.text for each in symptom_sentences(reader, conversation(question, answer), item, score)] == sentences


def test_a_claim_that_there_is_no_time_to_check_is_not_made(reader):
    assert not symptom_sentences(reader, conversation("How is your energy?", "Gone, every day."), "energy", 3, share=0)


def test_a_count_cites_the_answer_that_named_the_symptom(reader):
    talk = conversation("How do you sleep?", "I lie awake for hours.", "How often?", "Every night.")
    [statement] = symptom_sentences(reader, talk, "sleep", 3)
    assert statement.text == "Disturbed sleep every night."
    shown = [(each.question, each.text) for each in Evidence(talk).cite_with_questions(statement.quotes)]
    assert shown == [("How do you sleep?", "I lie awake for hours."), ("How often?", "Every night.")]


def test_a_yes_that_is_about_somebody_else_is_no_report():
    talk = conversation("Any seizures?", "Yes, my brother has them, since his accident.")
    texts = [each.text for each in Assessor(Settings()).assess(talk).note.statements]
    assert texts and not any("Reports" in text for text in texts)


def test_a_symptom_is_said_once():
    talk = conversation("How is your mood?", "I feel down nearly every day, from the moment the alarm clock rings.")
    [statement] = Assessor(Settings()).assess(talk).note.statements
    assert statement.text.count("nearly every day") == 1


@pytest.mark.parametrize(
    ("question", "answer", "standing"),
    [
        ("Have you made a plan?", "No, I have no plan to kill myself.", "Denied"),
        ("So you do think about suicide?", "No, I never think about suicide.", "Conflicting answers"),
    ],
)
def test_to_deny_a_plan_is_not_to_deny_the_thoughts(question, answer, standing):
    talk = conversation("Any thoughts of suicide?", "Yes, most nights.", question, answer)
    findings = [
        Finding(kind="suicide", standing=each, quotes=(talk.quote(turn),), detector="test")
        for each, turn in (("alert", 1), ("denied", 3))
    ]
    risk = Risk(status="screened", findings=tuple(findings))
    note = Note(risk_summary=summarise_risk(talk, risk))
    report = outline(Assessor(Settings()).assess(talk).model_copy(update={"risk": risk, "note": note}))
    assert [line.standing for line in report.risk.others] == [standing]


@pytest.mark.parametrize(("denied", "severity"), [(4, "insufficient evidence"), (6, "minimal")])
def test_a_few_denials_are_not_minimal(denied, severity):
    scale = load_scale("phq8")
    scores = [ItemScore(id=item.id, status="rated", score=0) for item in scale.items[:denied]]
    scores += [ItemScore(id=item.id, status="not_discussed") for item in scale.items[denied:]]
    assert conclude(scale, scores).severity.lower() == severity


def test_every_result_that_the_clinician_reads_out_is_noted():
    said = "Your blood tests are back. TSH is 9.1, ALT is 30, and the sodium is 139. I'll see you in a month."
    note = Assessor(Settings()).assess(conversation("How have you been?", "Tired.", said, "Thanks.")).note
    written = " ".join(statement.text for statement in note.statements)
    assert all(figure in written for figure in ("9.1", "30", "139"))
