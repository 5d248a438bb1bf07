"""The built-in judge on a sound note, and on the same note corrupted."""

import pytest

from sounding.assessment.builtin.judge import CheckingJudge
from sounding.assessment.conclusions import conclude
from sounding.assessment.result import ItemScore, Note, Statement
from sounding.assessment.roles import Case
from sounding.content.scales import load_scale
from sounding.risk.findings import Finding, Risk
from tests.dialogue import conversation

TALK = conversation(
    "Sleep?", "Awake every night.", "Anything else?", "I wish I were dead.", "Home?", "Alone, in a flat."
)
NIGHTS, WISH = (TALK.quote(1),), (TALK.quote(3),)
SLEEP = Statement(section="symptoms", text="Sleeps badly nearly every day.", quotes=NIGHTS, item="sleep")
RISK = Statement(section="risk", text="Says: “I wish I were dead.”", quotes=WISH)

HOME = tuple(
    Statement(section="social", text=text, quotes=(TALK.quote(5),)) for text in ("Lives alone.", "Has a flat.")
)


def metrics(*statements, others=HOME):
    scale = load_scale("phq8")
    scores = [
        ItemScore(id="sleep", status="rated", score=3, quotes=NIGHTS)
        if item.id == "sleep"
        else ItemScore(id=item.id, status="not_discussed")
        for item in scale.items
    ]
    risk = Risk(status="screened", findings=(Finding(kind="suicide", standing="alert", quotes=WISH, detector="x"),))
    case = Case(TALK, [scale], risk, [conclude(scale, scores)])
    return {mistake.metric for mistake in CheckingJudge().find_mistakes(case, Note(statements=(*statements, *others)))}


def changed(statement, **fields):
    return statement.model_copy(update=fields)


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ((SLEEP, RISK), set()),
        ((RISK,), {"completeness"}),
        ((SLEEP,), {"completeness"}),
        ((changed(SLEEP, text="Sleeps badly."), RISK), {"completeness"}),
        ((changed(SLEEP, text="Sleeps badly on several days."), RISK), {"accuracy"}),
        ((changed(SLEEP, text="Denies poor sleep."), RISK), {"accuracy"}),
        ((changed(SLEEP, quotes=(TALK.quote(0),)), RISK), {"accuracy"}),
        ((SLEEP, changed(RISK, text="Says: “I have a plan.”")), {"accuracy"}),
        ((SLEEP, RISK, changed(SLEEP, item="appetite", text="Eats little.")), {"accuracy"}),
        ((changed(SLEEP, text="Seems to sleep badly nearly every day."), RISK), {"specificity"}),
        ((SLEEP, changed(RISK, text="Took 20 tablets.")), {"accuracy"}),
        ((SLEEP, changed(RISK, text="Takes lithium.")), {"accuracy"}),
        ((SLEEP, changed(RISK, heading="assessment")), {"accuracy"}),
        ((SLEEP, RISK, RISK), {"coherence"}),
        ((SLEEP, RISK, changed(SLEEP, text="Denies poor sleep.")), {"coherence", "accuracy"}),
    ],
)
def test_each_corruption_is_counted_under_its_metric(statements, expected):
    assert metrics(*statements) == expected


def test_a_nearly_empty_note_is_never_complete():
    assert metrics(SLEEP, RISK, others=()) == {"completeness"}
