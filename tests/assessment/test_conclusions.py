"""Every scale is concluded by one rule, and two scales may each have an item with the same id."""

import pytest

from sounding.assessment.builtin.judge import CheckingJudge
from sounding.assessment.builtin.note import ComposedNote
from sounding.assessment.conclusions import conclude, follow_up
from sounding.assessment.result import Assessment, ItemScore, Note, Review
from sounding.assessment.roles import Case
from sounding.content.scales import load_scale
from sounding.evaluation.assessments.cohort import prediction_of
from sounding.evaluation.assessments.results import Result
from sounding.risk.findings import Risk
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings
from sounding.scale import Item, Scale
from tests.dialogue import conversation

PHQ8, PHQ9, GAD7 = map(load_scale, ("phq8", "phq9", "gad7"))
NAPS = Item(id="sleep", name="Sleep", text="Falling asleep at work", question="Do you fall asleep at work?")
SHIFTS = Scale(id="shifts", name="Shifts", items=(NAPS,))
TALK = conversation("Nights?", "Awake every night.", "And at work?", "No.")
CLEAR = Risk(status="screened")


def scores(scale, given, turn=1):
    """`given` holds the scores by item id. The other items were not discussed."""
    return [
        ItemScore(id=item.id, status="rated", score=given[item.id], quotes=(TALK.quote(turn),))
        if item.id in given
        else ItemScore(id=item.id, status="not_discussed")
        for item in scale.items
    ]


def first_items(scale, *values):
    return scores(scale, dict(zip([item.id for item in scale.items], values, strict=False)))


def assessment_of(*results):
    return Assessment(
        id="visit",
        turns=TALK.turns,
        scales=results,
        risk=CLEAR,
        note=Note(),
        judge=(),
        review=Review(scale=results[0].id),
        follow_up=follow_up(results),
    )


@pytest.mark.parametrize(
    ("given", "model_says", "severity", "screen", "alerts"),
    [
        ([0] * 9, None, "minimal", "negative", ()),
        ([1] * 9, None, "mild", "negative", ("self_harm",)),
        ([2] * 5, None, "moderate", "positive", ()),
        ([2] * 2, None, "insufficient evidence", "unknown", ()),
        ([3] * 4, None, "insufficient evidence", "positive", ()),
        ([1] * 8, "moderate", "moderate", "positive", ()),
        ([1] * 8, "insufficient evidence", "insufficient evidence", "unknown", ()),
        ([3] * 4, "mild", "insufficient evidence", "positive", ()),
    ],
)
def test_phq9(given, model_says, severity, screen, alerts):
    result = conclude(PHQ9, first_items(PHQ9, *given), review=Review(scale="phq9", severity=model_says))
    assert (result.severity, result.screen, result.alerts) == (severity, screen, alerts)


@pytest.mark.parametrize(("given", "severity"), [([3, 3], None), ([3] * 7, "severe")])
@pytest.mark.parametrize("stored_severity", [True, False])
def test_an_evaluation_names_a_later_scales_severity_only_where_the_report_does(given, severity, stored_severity):
    results = conclude(PHQ8, first_items(PHQ8)), conclude(GAD7, first_items(GAD7, *given))
    document = assessment_of(*results).model_dump(mode="json")
    if not stored_severity:
        del document["scales"][1]["severity"]
    assert prediction_of(Result.model_validate(document), GAD7).severity == severity


def test_the_judge_holds_each_statement_to_its_own_scales_item(reader):
    results = [conclude(PHQ8, scores(PHQ8, {"sleep": 3})), conclude(SHIFTS, scores(SHIFTS, {"sleep": 0}, turn=3))]
    case = Case(TALK, [PHQ8, SHIFTS], CLEAR, results)
    note = ComposedNote(reader).write(case)
    sleeps, naps = (statement.text for statement in note.statements)
    assert sleeps.startswith("Disturbed sleep") and naps.startswith("Denies") and naps.endswith("(Shifts).")
    assert {mistake.text for mistake in CheckingJudge().find_mistakes(case, note)} == {"The note is nearly empty."}


def test_a_follow_up_asks_about_both_items_and_about_a_shared_item_once():
    earlier = assessment_of(*(conclude(scale, first_items(scale)) for scale in (PHQ8, PHQ9, SHIFTS)))
    state = Interviewer(Settings()).start("again", lambda event: None, follow_up=earlier)
    asked = [criterion.open for criterion in state.plan.items.values()]
    assert asked == [*(item.question for item in PHQ9.items), NAPS.question]
