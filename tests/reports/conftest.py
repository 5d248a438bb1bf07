"""Assessments of the demo interview, made by the real pipeline from scripted readings."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from sounding.assessment.builtin.judge import CheckingJudge
from sounding.assessment.builtin.review import RuleReviewer
from sounding.assessment.pipeline import assess
from sounding.assessment.result import ItemScore, Note, Statement
from sounding.assessment.roles import Agents
from sounding.content.scales import load_scale
from sounding.errors import ModelUnavailableError
from sounding.risk.findings import Finding
from sounding.transcript import Transcript, Turn

_DEMO = Path(__file__).parents[2] / "examples" / "intake.txt"
_READINGS = {
    "interest": ("rated", 2, 0.9, "more than half the days I've no interest in anything."),
    "mood": ("rated", 3, 0.95, "I feel down nearly every day, from the moment I open my eyes."),
    "sleep": ("rated", 3, 0.9, "Every night."),
    "energy": ("estimated", 2, 0.9, "Everything feels like wading through mud, even putting a wash on."),
    "appetite": ("rated", 0, 0.9, "No, my appetite's fine."),
    "worth": ("rated", 1, 0.55, "two or three a week, I feel like a failure."),
    "concentration": ("rated", 0, 0.9, "Yes, that's no trouble."),
    "nervous": ("rated", 1, 0.9, "On several days, yes."),
}


@pytest.fixture(scope="session")
def make_assessment():
    """`broken` names the parts whose model is down, `extra` is a last patient turn, and `every` rates every item."""

    def make(*, scales=("phq9", "gad7"), alert=True, broken=(), extra="", every=None, name="intake"):
        lines = [line.split(": ", 1) for line in _DEMO.read_text().splitlines()]
        lines += [("Patient", extra)] if extra else []
        turns = [Turn(speaker=s, role="patient" if s == "Patient" else "interviewer", text=t) for s, t in lines]
        transcript = Transcript(id=name, turns=tuple(turns))

        def said(words):
            index = next(index for index, turn in enumerate(turns) if words in turn.text)
            start = turns[index].text.index(words)
            return (transcript.quote(index, start, start + len(words)),)

        def reach(part):
            if part in broken:
                raise ModelUnavailableError(f"The {part} model is down.")

        def detect(transcript, since=0):
            reach("risk")
            found = [("self_harm", "denied", "I've no plan and I've never hurt myself.")]
            found += [("suicide", "alert", "I thought it would be easier if I just didn't wake up.")] if alert else []
            found += [("violence", "alert", extra)] if extra else []
            return [Finding(kind=k, standing=s, quotes=said(words), detector="scripted") for k, s, words in found]

        def read(item):
            if every is not None:
                return ItemScore(id=item.id, status="rated", score=every, quotes=said("Every night."))
            if item.id not in _READINGS:
                return ItemScore(id=item.id, status="not_discussed")
            status, score, confidence, words = _READINGS[item.id]
            return ItemScore(id=item.id, status=status, score=score, confidence=confidence, quotes=said(words))

        def score(case, scale, items):
            reach("scores")
            return [read(item) for item in items]

        def write(case):
            reach("note")
            alone = "I've lived on my own since the divorce."
            statements = (
                Statement(section="symptoms", text="Wakes at three every night.", quotes=said("wide awake at three")),
                Statement(section="symptoms", text="Sleeps badly.", quotes=said("I'm wide awake at three and")),
                Statement(section="social", text=f"Says: “{alone}”", quotes=said(alone)),
                Statement(section="social", text="A claim with no evidence.", quotes=()),
            )
            return Note(statements=statements)

        def review(case, note):
            reach("review")
            return RuleReviewer().review(case, note)

        model = SimpleNamespace(detect=detect, score=score, write=write, review=review)
        agents = Agents([model], model, model, CheckingJudge(), model)
        model.revise = lambda case, note, mistakes: note
        return assess(transcript, [load_scale(scale) for scale in scales], agents)

    return make


@pytest.fixture(scope="session")
def assessment(make_assessment):
    return make_assessment()
