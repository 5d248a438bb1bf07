"""Code reads a frequency that is spelled out, and leaves any that could mean something else to the reader."""

import pytest

from sounding.assessment.builtin.scorer import ReaderScorer
from sounding.assessment.pipeline import screen_and_score
from sounding.content.scales import load_scale
from sounding.reading.frequencies import days_stated
from tests.dialogue import conversation


@pytest.mark.parametrize(
    ("question", "answer", "days"),
    [
        ("Any trouble sleeping?", "I lie awake on several days.", 4),
        ("Any trouble sleeping?", "I can’t drop off nearly every day", 13),
        ("In the last two weeks, any trouble sleeping?", "I woke early on six mornings.", 6),
        ("Any trouble sleeping?", "I wake up three or four nights a week.", 7),
        ("Any trouble sleeping?", "About five.", 5),
        ("Any trouble sleeping in the past week?", "I woke early on six mornings.", None),
        ("Any trouble sleeping?", "I sleep well on six nights.", None),
        ("Any trouble sleeping?", "I didn't sleep for several days.", None),
        ("Any trouble sleeping?", "It's not nearly every day.", None),
        ("Any trouble sleeping?", "It's more than several days.", None),
        ("Any trouble sleeping?", "I wake a lot and I'm tired on several days.", None),
        ("Any trouble sleeping?", "I lie awake several days a week.", None),
        ("Any trouble sleeping?", "It began six days ago.", None),
    ],
)
def test_the_days_that_an_answer_states(question, answer, days):
    assert days_stated(question, answer) == days


@pytest.mark.parametrize(("frequency", "score"), [("on several days", 1), ("on six days", 1), ("on twelve days", 3)])
def test_a_stated_frequency_decides_the_score_whatever_came_before(reader, frequency, score):
    talk = conversation(
        "How are you sleeping?", "I wake up four nights a week.", "And your energy?", f"I feel worn out {frequency}."
    )
    (result,) = screen_and_score(talk, [load_scale("phq9")], [], ReaderScorer(reader)).results
    assert {item.id: item.score for item in result.items}["energy"] == score
