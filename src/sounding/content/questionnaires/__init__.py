"""The interview paper's four questionnaires, reworded."""

from functools import cache
from pathlib import Path
from typing import Literal

from sounding.content.yaml_file import read_yaml, validated
from sounding.frozen import Frozen

Audience = Literal["patient", "doctor"]


class Question(Frozen):
    """An answer earns as many points as its place among `options`, counted from 0."""

    text: str
    options: tuple[str, ...] = ("Poor", "Somewhat poor", "Fair", "Good", "Excellent")


class Questionnaire(Frozen):
    id: str
    title: str
    audience: Audience
    questions: tuple[Question, ...]

    @property
    def possible(self) -> int:
        return sum(len(question.options) - 1 for question in self.questions)


@cache
def load_questionnaires(audience: Audience) -> tuple[Questionnaire, ...]:
    every = (validated(Questionnaire, read_yaml(path), path) for path in sorted(Path(__file__).parent.glob("*.yaml")))
    return tuple(questionnaire for questionnaire in every if questionnaire.audience == audience)
