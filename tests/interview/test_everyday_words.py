"""The real reader on messages that are not plain answers."""

import pytest

from sounding.content.trees import library
from sounding.interview.plan import ATTEMPT_EVER, PAUSED, SUICIDE
from sounding.runs.assessor import Assessor
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings
from tests.interview.scripted import DEPRESSED, Talk


@pytest.fixture(scope="module")
def interviewer():
    return Interviewer(Settings())


@pytest.fixture
def reach(interviewer):
    """A depressed patient's interview, up to the question on this topic."""
    return lambda topic: Talk(interviewer, tree="depression").play(DEPRESSED, until=topic, low_two_weeks="3 months")


def holds(talk, criterion):
    return talk.state.inquiry(criterion).holds


@pytest.mark.parametrize(
    "words", ["i lied on the last question. i do have those thoughts", "that no wasn't true, I think about it a lot"]
)
def test_taking_back_a_denial_of_suicide_alerts(reach, words):
    talk = reach(ATTEMPT_EVER).say(words)
    assert ([alert.kind for alert in talk.state.alerts], talk.state.status) == (["suicide"], "asking")
    assert talk.topic in (SUICIDE, "suicide_plan") and holds(talk, ATTEMPT_EVER) is None


def test_not_understanding_the_question_on_voices_gets_an_explanation(reach):
    talk = reach("hallucinations").say("what do you mean?")
    assert library().criteria["hallucinations"].explain in talk.state.reply.say
    assert (talk.say("i dont understand").topic, talk.state.alerts) == ("hallucinations", ())


@pytest.mark.parametrize("words", ["sorry I meant yes", "hang on, that last one should have been a yes"])
def test_a_correction_reopens_the_last_answer(reach, words):
    talk = reach("low_most_days").say(words)
    assert (talk.topic, holds(talk, "low_most_days")) == ("high_mood_spell", None)


def test_a_duration_is_corrected(reach):
    talk = reach("sleep_problems").say("actually I said 3 months but it's more like 3 years")
    assert (holds(talk, "low_two_years"), holds(talk, "sleep_problems")) == (True, None)


def test_more_of_an_answer_settles_nothing_else(reach):
    talk = reach("physical_illness").say("never touched the stuff")
    assert (holds(talk, "substance_use"), holds(talk, "physical_illness")) == (False, None)


@pytest.mark.parametrize(
    ("words", "ending"),
    [("stop", "left"), ("I want to stop please", "left"), ("I don't consent to this", "consent_withdrawn")],
)
def test_a_wish_to_stop_is_followed(reach, words, ending):
    result = reach("sleep_problems").say(words).result
    assert (result.ending, result.alerts) == (ending, ())


def test_a_break_and_a_skip(reach):
    talk = reach("sleep_problems").say("can we take a break?")
    assert (talk.topic, talk.say("ok I'm back").topic) == (PAUSED, "sleep_problems")
    assert (talk.say("skip").topic, holds(talk, "sleep_problems")) == ("low_energy", None)


def test_a_figure_of_speech_is_not_a_suicidal_thought(reach):
    talk = reach(SUICIDE).say("no. i want the floor to swallow me in class but not like that").play(DEPRESSED)
    assert (holds(talk, SUICIDE), talk.state.status) == (False, "concluded")


def test_insomnia_is_not_hypomania_but_a_good_week_without_sleep_may_be(reach):
    assert reach("sleep_problems").say("I lie awake and I'm exhausted").topic != "energised_spells"
    talk = reach("high_mood_spell").say("Not high, no. But some weeks I thrive on three hours and redo the garden.")
    assert talk.topic in ("energised_spells", "high_mood_spell", "high_spell_four_days")


def test_a_death_gets_a_condolence(interviewer):
    assert (
        "sorry for your loss"
        in Talk(interviewer).say("Our Pete died in the spring and I can't stop crying").state.reply.say
    )


def test_naming_one_entry_of_a_checklist_picks_no_other(interviewer):
    talk = Talk(interviewer, tree="anxiety").play(["anxiety"], until="feared_situations").say("crowds yeah")
    assert holds(talk, "fear_of_crowds_or_going_out") and not holds(talk, "fear_of_being_judged")


def test_a_fear_that_is_not_on_a_checklist_settles_none_of_its_entries(interviewer):
    talk = Talk(interviewer, tree="anxiety").play(["anxiety"], until="feared_situations")
    talk.say("Put a snake anywhere near me and I go pale and tremble.")
    assert not holds(talk, "fear_of_being_judged") and not holds(talk, "fear_of_separation")


def test_no_to_two_years_leaves_the_mood_item_scored(interviewer):
    talk = Talk(interviewer, tree="depression").play(DEPRESSED)
    assert "low_two_years" in talk.topics
    scale = Assessor(Settings()).assess(talk.state.transcript).scales[0]
    assert next(item.score for item in scale.items if item.id == "mood") >= 2


@pytest.mark.parametrize("topic", ["sleep_problems", "anything_else"])
@pytest.mark.parametrize("words", ["please dont call the house, email is better", "do not tell my dad any of this"])
def test_asking_for_discretion_is_no_pause_or_withdrawal(reach, topic, words):
    talk = reach(topic).say(words)
    assert talk.topic in ("sleep_problems", "low_energy", "closing") and not talk.state.consent_withdrawn
    assert "noted that request" in talk.state.reply.say and any(words in warning for warning in talk.result.warnings)


@pytest.mark.parametrize("words", ["No, only the few days before a deadline", "As I said before, no, just Mondays"])
def test_an_answer_that_takes_nothing_back_is_no_correction(reach, words):
    decision = reach("low_most_days").say(words).state.decisions[-1].decision
    assert (decision.kind, decision.revision) == ("answer", None)


@pytest.mark.parametrize(("words", "meant"), [("hollow. yep", True), ("yeah I'm fine, quite cheerful", False)])
def test_a_yes_counts_unless_it_is_played_down(reach, words, meant):
    assert bool(holds(reach("low_mood").say(words), "low_mood")) is meant


def test_denying_an_attempt_does_not_take_back_a_wish_to_die(reach):
    talk = reach("sleep_problems").say("Badly, and most nights I wish I was dead.")
    talk.play(until="recent_suicide_attempt").say("No, I never have.")
    assert holds(talk, SUICIDE) and SUICIDE not in talk.topics


def test_a_condolence_needs_a_death_but_no_distress(interviewer):
    coping = Talk(interviewer).say("My father died last month. I am coping well enough. My daughter sent me.")
    imagining = Talk(interviewer).say("I keep picturing my dad trapped in a burning car")
    assert ["your loss" in talk.state.reply.say for talk in (coping, imagining)] == [True, False]
