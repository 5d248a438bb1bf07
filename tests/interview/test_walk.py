from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sounding.content.trees import BUILTIN_TREES, load_tree
from sounding.interview.events import parse_event
from sounding.interview.logic import Knowledge
from sounding.interview.plan import ATTEMPT_EVER, SUICIDE, Limits
from sounding.interview.state import replay
from sounding.interview.walk import Walk, path_to
from sounding.model import MessageKind
from tests.interview.scripted import DEPRESSED, HIGH, TRAUMA, Talk

HYPOMANIC = (*HIGH, "high_spell_four_days")
WORRIED = ("anxiety", "worry_about_many_things", "worry_uncontrollable", "on_edge", "muscle_tension", "irritability")
PANIC = ("anxiety", "panic_attacks", "panic_repeated", "panic_unexpected")
IMPAIRED = "daily_life_impaired"
NOTHING = ["no_depression", "no_elevated_mood", "no_anxiety"]


def without(topics, *left_out):
    return [topic for topic in topics if topic not in left_out]


@pytest.mark.parametrize(
    ("yes", "outcomes"),
    [
        ((), NOTHING),
        (DEPRESSED, ["major_depression"]),
        (without(DEPRESSED, "appetite_change"), ["other_depression"]),
        (without(DEPRESSED, "low_two_weeks"), ["other_depression"]),
        (without([*DEPRESSED, "poor_concentration", "slowed_or_restless"], "low_mood", "lost_interest"), NOTHING),
        ((*DEPRESSED, *HIGH), ["major_depression"]),
        ((*DEPRESSED, *HYPOMANIC), ["bipolar_2"]),
        (HYPOMANIC, ["other_bipolar"]),
        ((*HYPOMANIC, "past_depression"), ["bipolar_2"]),
        ((*HYPOMANIC, "high_spell_one_week"), ["other_bipolar"]),
        ((*HIGH, "high_spell_hospital"), ["bipolar_1"]),
        ((*WORRIED, IMPAIRED), ["other_anxiety"]),
        ((*WORRIED, IMPAIRED, "worry_six_months", *TRAUMA), ["ptsd", "generalized_anxiety"]),
        (PANIC, ["isolated_panic_attack"]),
        ((*DEPRESSED, *PANIC, "panic_fear_of_more"), ["major_depression", "panic_disorder"]),
        ((*DEPRESSED, "anxiety"), ["major_depression"]),
        ((*DEPRESSED, "anxiety", "on_edge"), ["major_depression"]),
        ((*DEPRESSED, "anxiety", "on_edge", "sense_of_dread"), ["major_depression", "anxious_distress"]),
        ((*PANIC, "panic_fear_of_more", "low_mood", IMPAIRED), ["panic_disorder"]),
        (("low_mood", "anxiety", IMPAIRED, "recent_stressor"), ["adjustment_mixed"]),
        (("low_mood", "anxiety", IMPAIRED, "recent_stressor", *TRAUMA), ["ptsd"]),
    ],
)
def test_answers_lead_to_outcomes(yes, outcomes):
    result = Talk().play(yes).result
    assert (result.state, list(result.ranked)) == ("concluded", outcomes)


@pytest.mark.parametrize(
    ("tree", "outcome"), [(name, outcome) for name in BUILTIN_TREES for outcome in load_tree(name).outcomes]
)
def test_every_outcome_is_reachable(tree, outcome):
    path = path_to(load_tree(tree), outcome)
    talk = Talk(tree=tree).play([id_ for id_, holds in path.items() if holds])
    assert talk.result.ranked[0] == outcome and not talk.result.alternatives
    assert SUICIDE in talk.topics or load_tree(tree).outcomes[outcome].emergency


def test_plain_depression_is_short_and_asks_nothing_twice():
    talk = Talk().play(DEPRESSED, low_two_weeks="About three months.")
    assert len(talk.topics) == len(set(talk.topics)) <= 25


def test_one_stated_duration_settles_both_thresholds():
    talk = Talk(tree="bipolar").play(HIGH, high_spell_four_days="Five days or so.")
    assert "high_spell_one_week" not in talk.topics
    assert talk.state.inquiry("high_spell_four_days").holds is True
    assert talk.state.inquiry("high_spell_one_week").holds is False


def test_an_unknown_criterion_leaves_alternatives_open():
    talk = Talk().play(DEPRESSED, appetite_change="I don't know")
    assert (talk.result.state, talk.result.outcomes) == ("inconclusive", ())
    assert {c.id: c.unknown for c in talk.result.alternatives}["major_depression"] == ("appetite_change",)
    assert talk.topics.count("appetite_change") == Limits().asks_when_decisive


def test_an_unknown_criterion_that_changes_nothing_is_let_go():
    talk = Talk().play(DEPRESSED, slowed_or_restless="dunno")
    assert talk.result.ranked == ("major_depression",)
    assert talk.topics.count("slowed_or_restless") == Limits().asks


def test_no_answers_end_the_interview_early():
    talk = Talk(tree="anxiety").play(["anxiety"], otherwise="dunno", suicidal_thoughts="no")
    assert (talk.result.state, talk.result.ending) == ("inconclusive", "no_answers")
    assert talk.state.answers <= 16


def test_the_turn_limit_still_asks_about_suicide():
    talk = Talk(limits=Limits(turns=3)).play(DEPRESSED)
    assert (talk.result.ending, talk.topics[3:]) == ("turn_limit", [SUICIDE, ATTEMPT_EVER])


@given(st.sampled_from(BUILTIN_TREES), st.randoms(use_true_random=False))
def test_whatever_unknown_criteria_turn_out_to_be_the_differential_allowed_it(name, random):
    tree = load_tree(name)
    hidden = random.sample(sorted(tree.criteria), 4)
    settled = {id_: random.random() < 0.6 for id_ in tree.criteria if id_ not in hidden}
    # A criterion under `if_mentioned` takes no part until it has been brought up.
    mentioned = frozenset(hidden)
    arrivals = Walk(tree, Knowledge(settled, mentioned)).arrivals
    for values in product((True, False), repeat=4):
        full = Walk(tree, Knowledge(settled | dict(zip(hidden, values, strict=True)), mentioned)).arrivals
        assert full.keys() & tree.outcomes.keys()
        assert {id_ for id_, arrival in arrivals.items() if not arrival.unknowns} <= full.keys() <= arrivals.keys()


@settings(max_examples=15)
@given(st.randoms(use_true_random=False))
def test_every_interview_ends_and_replays(random):
    messages = ["yes"] * 8 + ["no"] * 8 + ["dunno", "", "two years", "It rained.", "RISK psychosis alert"]
    messages += ["RISK suicide possible", *(f"KIND {kind}" for kind in get_args(MessageKind) if kind != "withdraw")]
    messages.remove("KIND stop")
    talk = Talk()
    while not talk.state.ended:
        talk.say(random.choice(messages))
        assert talk.state.answers <= Limits().turns + 30
    assert replay(parse_event(event.model_dump_json()) for event in talk.events) == talk.state
    assert talk.state.status == "escalated" or SUICIDE in talk.topics
    assert all(question.fallback is None for question in talk.state.questions)
    assert all(talk.state.transcript.supports(q) for finding in talk.result.criteria for q in finding.quotes)
