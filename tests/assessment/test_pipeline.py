"""What code decides, whatever the agents propose. The agents here are scripted."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sounding.assessment.builtin.review import RuleReviewer
from sounding.assessment.conclusions import conclude
from sounding.assessment.pipeline import assess
from sounding.assessment.refinement import rubric
from sounding.assessment.result import Assessment, ItemScore, Mistake, Note, Review, Statement
from sounding.assessment.roles import Agents
from sounding.content.scales import load_scale
from sounding.errors import InputError, ModelUnavailableError
from tests.dialogue import conversation

PHQ9 = load_scale("phq9")
TALK = conversation("How are you?", "Not well at all.")
SAID = (TALK.quote(1),)
MISTAKE = Mistake(metric="accuracy", section="symptoms", text="Wrong.")


@dataclass
class Scripted:
    value: int = 1
    quotes: tuple = SAID
    scored: int = 9
    mistakes: tuple = (0,)
    stubborn: bool = False
    severity: str | None = None
    broken: str = ""
    name = "scripted"

    def _work(self, part):
        if self.broken == part:
            raise ModelUnavailableError("The server is down.")

    def detect(self, transcript, since=0):
        self._work("risk")
        return []

    def score(self, case, scale, items):
        self._work("scores")
        rated = [ItemScore(id=item.id, status="rated", score=self.value, quotes=self.quotes) for item in items]
        return rated[: self.scored] + [ItemScore(id=i.id, status="not_discussed") for i in items[self.scored :]]

    def write(self, case):
        self._work("note")
        return Note(statements=(Statement(section="symptoms", text="0", quotes=self.quotes),))

    def revise(self, case, note, mistakes):
        number = int(note.statements[0].text) + (not self.stubborn)
        return Note(statements=(Statement(section="symptoms", text=str(number), quotes=SAID),))

    def find_mistakes(self, case, note):
        self._work("judge")
        return [MISTAKE] * (self.mistakes[int(note.statements[0].text)] if note.statements else 0)

    def review(self, case, note):
        self._work("review")
        return Review(scale="phq9", severity=self.severity) if self.severity else RuleReviewer().review(case, note)


def run(**script):
    agent = Scripted(**script)
    return assess(TALK, [PHQ9], Agents([agent], agent, agent, agent, agent))


def test_the_papers_rubric():
    assert [rubric([MISTAKE] * count)["accuracy"] for count in range(10)] == [5, 4, 4, 3, 3, 2, 2, 1, 1, 1]


@pytest.mark.parametrize(
    ("script", "rounds", "draft"),
    [
        ({"mistakes": (2,)}, 1, "0"),
        ({"mistakes": (5, 3, 1)}, 3, "2"),
        ({"mistakes": (7, 3, *[5] * 20)}, 10, "1"),
        ({"mistakes": (7,), "stubborn": True}, 1, "0"),
    ],
)
def test_the_judge_loop_ends_and_keeps_the_best_draft(script, rounds, draft):
    result = run(**script)
    assert (len(result.judge), result.note.statements[0].text) == (rounds, draft)
    assert [r.round for r in result.judge if r.kept] == [int(draft) + 1]


@pytest.mark.parametrize("script", [{"value": 7}, {"quotes": ()}, {"quotes": (TALK.quote(0),)}])
def test_a_score_out_of_range_or_without_the_patients_words_fails(script):
    result = run(**script)
    assert {(item.status, item.score) for item in result.scales[0].items} == {("failed", None)}
    assert result.review.severity == "insufficient evidence"
    assert result.failures


def test_a_statement_without_evidence_is_withheld_visibly():
    result = run(quotes=(TALK.quote(0),))
    assert (result.note.statements, result.note.withheld) == ((), 1)
    assert any("left out of the note" in warning for warning in result.warnings)


@pytest.mark.parametrize("part", ["risk", "scores", "note", "judge", "review"])
def test_one_part_fails_and_the_rest_is_kept(part):
    result = run(broken=part)
    assert [(failure.part, failure.message) for failure in result.failures] == [(part, "The server is down.")]
    assert (result.risk.status == "failed") == (part == "risk")
    assert (result.scales[0].total.estimate is None) == (part == "scores")
    assert bool(result.note.statements) == (part != "note")
    assert Assessment.model_validate_json(result.model_dump_json()) == result


def test_item_nine_above_zero_alerts_though_the_screen_found_nothing():
    assert [alert.kind for alert in run(value=1).risk.alerts] == ["suicide"]
    assert not run(value=0).risk.alerts


def test_a_review_is_held_to_the_items():
    assert "allow only 9-9" in run(severity="severe").warnings[0]
    assert not run(severity="mild").warnings
    assert run(severity="severe", scored=2).review.severity == "insufficient evidence"


def test_open_items_become_questions():
    assert [question.item for question in run(scored=7).follow_up] == ["movement", "self_harm"]


def test_a_silent_patient_is_an_error():
    agent = Scripted()
    with pytest.raises(InputError, match="--patient"):
        assess(conversation("Hello?"), [PHQ9], Agents([agent], agent, agent, agent, agent))


@given(
    st.lists(st.tuples(st.sampled_from(["rated", "estimated", "failed"]), st.integers(1, 3)), min_size=9, max_size=9)
)
def test_the_range_holds_the_truth_and_the_estimate(truths):
    scores = [
        ItemScore(id=item.id, status=status, score={"rated": truth, "estimated": 2}.get(status))
        for item, (status, truth) in zip(PHQ9.items, truths, strict=True)
    ]
    total = conclude(PHQ9, scores).total
    assert total.low <= sum(truth for _, truth in truths) <= total.high
    assert total.estimate is None or total.low <= total.estimate <= total.high
