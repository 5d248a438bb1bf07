"""Answers that name one of the questionnaire's options by its number or its place."""

import pytest

from sounding.content.scales import load_scale
from sounding.reading.options import option_picked
from tests.dialogue import conversation

ENERGY = load_scale("phq9").item("energy")
KEY = "We go from 0, not at all, up to 3, nearly every day. Ready?"
OPTIONS = "Tired: nearly every day, more than half the days, several days, or not at all?"


@pytest.mark.parametrize(
    ("before", "question", "answer", "score"),
    [
        (KEY, "Low on energy?", "2", 2),
        (KEY, "Low on energy?", "Um, I'd give that a three.", 3),
        (KEY, "Low on energy?", "Zero", 0),
        (KEY, "Low on energy?", "Seven.", None),
        (KEY, "Low on energy?", "A few.", None),
        (KEY, "Low on energy?", "Two days a week.", None),
        (KEY, "How many days were you tired?", "Three.", None),
        ("Hello.", "Low on energy?", "Three.", None),
        ("Hello.", OPTIONS, "The first one.", 3),
        ("Hello.", OPTIONS, "Probably the third.", 1),
        ("Hello.", OPTIONS, "The last one, I guess.", 0),
        ("Hello.", OPTIONS, "The first week was worse.", None),
        ("Hello.", "Tired: never, several days, or always?", "The last one.", None),
    ],
)
def test_the_option_that_an_answer_picks(before, question, answer, score):
    talk = conversation(before, "Okay.", question, answer)
    assert option_picked(talk, talk.passages(50)[-1], ENERGY) == score
