"""The real reader on plain cases. Its accuracy on hard ones is measured in benchmarks/."""

from pathlib import Path

import pytest

from sounding.assessment.builtin.note import ComposedNote
from sounding.assessment.builtin.scorer import ReaderScorer
from sounding.assessment.roles import Case
from sounding.content.scales import load_scale
from sounding.risk.findings import Risk
from tests.dialogue import conversation

PHQ8 = load_scale("phq8")
CLEAR = Risk(status="screened")


@pytest.mark.parametrize(
    ("item", "status", "score", "turns"),
    [
        ("sleep", "rated", 0, ["Are you sleeping well?", "Yes."]),
        ("sleep", "estimated", 2, ["Any trouble sleeping?", "Yes."]),
        ("sleep", "rated", 3, ["how are the nights", "um i lie awake for hours every single night"]),
        ("sleep", "not_discussed", None, ["How is your husband?", "He hardly sleeps, poor man."]),
        ("energy", "not_discussed", None, ["Where do you live?", "Just past the station."]),
        ("mood", "rated", 2, ["On how many of the last 14 days have you felt down?", "About nine."]),
        ("energy", "rated", 1, ["Tired?", "Yes, I have been.", "I see.", "Mm.", "How often?", "Twice a week."]),
        ("appetite", "rated", 3, ["Eating well?", "Fine.", "Really?", "No, in truth I have no appetite, every day."]),
    ],
)
def test_items(reader, item, status, score, turns):
    case = Case(conversation(*turns), [PHQ8], CLEAR)
    [result] = ReaderScorer(reader).score(case, PHQ8, [PHQ8.item(item)])
    assert (result.status, result.score) == (status, score)
    assert bool(result.quotes) == (score is not None)
    assert all(map(case.transcript.supports, result.quotes))


def test_a_denial_taken_back_in_another_answer_is_scored_and_both_are_quoted(reader):
    later = "A glass of wine or two. It helps me switch off. I told you wrong before, I'm awake till three every night."
    talk = conversation("How are you sleeping?", "Fine.", "Who is at home?", "My wife.", "Do you drink?", later)
    [result] = ReaderScorer(reader).score(Case(talk, [PHQ8], CLEAR), PHQ8, [PHQ8.item("sleep")])
    assert (result.score, [quote.turn for quote in result.quotes]) == (3, [5, 1])
    assert "conflicts" in result.reason and result.reason_code is None


def test_an_invented_scale_is_scored_within_its_own_ranges(reader):
    scale = load_scale(Path(__file__).parents[2] / "examples/shift-strain.yaml")
    talk = conversation("Any headaches?", "Every day.", "Bad dreams?", "Every night.", "Are you lonely?", "Not at all.")
    scores = ReaderScorer(reader).score(Case(talk, [scale], CLEAR), scale, scale.items)
    assert [(s.status, s.score) for s in scores] == [("rated", 4), ("estimated", 7), ("rated", 1)]


def test_sentences_are_sorted_into_the_notes_sections(reader):
    said = {
        "biological": "I take levothyroxine for an underactive thyroid.",
        "social": "I live with my wife and our two daughters.",
        "risk": "I drink a bottle of wine every night.",
    }
    note = ComposedNote(reader).write(Case(conversation("Tell me more.", " ".join(said.values())), [], CLEAR))
    assert {statement.section: statement.quotes[0].text for statement in note.statements} == said


def test_an_answer_about_another_time_does_not_deny_a_recent_symptom(reader):
    talk = conversation("Have you felt low on most days?", "Yes.", "Has your mood been low for two years?", "No.")
    *recent, about_years = talk.turns
    talk = talk.model_copy(update={"turns": (*recent, about_years.model_copy(update={"unscored": True}))})
    [result] = ReaderScorer(reader).score(Case(talk, [PHQ8], CLEAR), PHQ8, [PHQ8.item("mood")])
    assert result.score >= 2
    assert [quote.turn for quote in result.quotes] == [1]
