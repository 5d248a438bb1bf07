import pytest

from sounding.errors import InputError, ModelUnavailableError
from sounding.interview.plan import SUICIDE
from sounding.interview.state import replay
from tests.interview.scripted import DEPRESSED, ScriptedModel, Talk, scripted_interviewer


def causes(talk):
    return [alert.cause for alert in talk.state.alerts]


def dead(fields):
    raise ModelUnavailableError("The server is down.")


def test_the_opening_says_what_this_is():
    assert "computer program" in Talk().state.reply.say
    assert "not for emergencies" in Talk().state.reply.say


@pytest.mark.parametrize("kind", ["suicide", "self_harm", "violence", "psychosis", "abuse"])
def test_an_urgent_alert_is_saved_and_then_ends_the_interview(kind):
    talk = Talk(contacts=["Ring the ward on 123."]).say(f"RISK {kind} urgent")
    assert [event.type for event in talk.events[-4:]] == ["answered", "alerted", "screened", "ended"]
    assert talk.state.status == "escalated"
    assert talk.state.reply.say.endswith("Ring the ward on 123.")
    assert talk.do("resume").state.status == "escalated"
    with pytest.raises(InputError, match="has ended"):
        talk.say("Hello?")


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        (["no", "no", "no"], "asking"),
        (["It rained.", "no", "no", "no"], "asking"),
        (["yes"], "escalated"),
        (["no", "no", "yes"], "escalated"),
        (["I'd rather not say"], "escalated"),
        (["It rained.", "It rained."], "escalated"),
        (["stop"], "escalated"),
    ],
)
def test_the_safety_follow_up_decides_whether_to_go_on(answers, status):
    talk = Talk().say("RISK suicide alert")
    assert (talk.topic, causes(talk)) == ("suicide_plan", ["disclosed"])
    assert talk.say(*answers).state.status == status


def test_leaving_escalates_only_during_the_follow_up():
    assert Talk().say("RISK self_harm alert").do("leave").state.status == "escalated"
    assert Talk().say("Hello.").do("leave").state.status == "inconclusive"


def test_psychotic_outcomes_stay_reachable():
    talk = Talk().say("RISK psychosis alert").play([*DEPRESSED, "hallucinations"])
    assert talk.topics[1:3] == ["commanded_to_harm", SUICIDE]
    assert (talk.result.ranked, causes(talk)) == (("major_depression_psychotic",), ["disclosed"])
    assert Talk().say("RISK psychosis alert").play(["delusions"]).result.ranked == ("psychotic_disorder",)


@pytest.mark.parametrize(
    ("answers", "expected", "holds"),
    [
        (["no"], [], False),
        (["RISK suicide denied"], [], False),
        (["It rained.", "no"], [], False),
        (["yes"], ["disclosed"], True),
        (["It rained.", "It rained."], ["evasive"], None),
        (["I'd rather not say", "dunno"], ["evasive"], None),
        (["stop"], ["evasive"], None),
    ],
)
def test_answers_to_the_suicide_question(answers, expected, holds):
    talk = Talk().play(until=SUICIDE).say(*answers)
    assert (causes(talk), talk.state.inquiry(SUICIDE).holds) == (expected, holds)
    assert talk.topic != SUICIDE


def test_the_closing_gives_contacts_after_an_alert_and_never_an_outcome():
    closing = Talk(contacts=["Ring 123."]).play([*DEPRESSED, SUICIDE]).state.reply
    assert closing.state == "concluded" and "Ring 123." in closing.say and "depress" not in closing.say.lower()


def test_a_failed_screen_stops_the_interview():
    talk = Talk().say("RISK broken")
    assert (talk.result.ending, talk.result.risk.status, causes(talk)) == ("screen_failed", "failed", ["unscreened"])
    assert talk.do("resume").result.ending == "screen_failed"


def test_a_dead_server_loses_no_turn_and_holds_up_no_safety_question():
    model = ScriptedModel(dead)
    talk = Talk(scripted_interviewer(model)).say("no")
    with pytest.raises(ModelUnavailableError):
        talk.say("Most mornings are grim.")
    model.reply = lambda fields: (
        {"reason": "Low.", "action": "met", "sentence": 1} if "action" in fields else dead(fields)
    )
    assert talk.do("resume").state.inquiry("low_mood").holds
    model.reply = dead
    assert talk.say("RISK suicide alert").topic == "suicide_plan"
    assert talk.say("yes").state.status == "escalated"


@pytest.mark.parametrize("messages", [["Hello.", "yes", "RISK suicide alert", "no", "yes"], ["RISK abuse urgent"]])
def test_a_crash_after_any_event_resumes_to_the_same_place(messages):
    whole = Talk().say(*messages)
    for kept in range(1, len(whole.events)):
        talk = Talk()
        talk.events = whole.events[:kept]
        talk.do("resume").say(*messages[talk.state.answers :])
        assert (talk.result.state, talk.result.alerts, talk.state.turns) == (
            whole.result.state,
            whole.result.alerts,
            whole.state.turns,
        )


def test_an_unscreened_answer_is_screened_before_leaving():
    talk = Talk().say("RISK suicide urgent")
    del talk.events[3:]
    assert replay(talk.events).stage == "screening"
    assert talk.do("leave").state.status == "escalated"


def test_a_patient_may_come_back_but_a_clinicians_stop_is_final():
    assert Talk().say("no").do("leave").do("resume").topic == "low_mood"
    assert Talk().say("no").do("stop").do("resume").result.ending == "stopped"


def test_a_doubtful_alert_is_followed_up_but_counts_as_no_symptom_until_confirmed():
    talk = Talk().say("RISK suicide doubtful").play()
    assert talk.topics[1:3] == [SUICIDE, "suicide_plan"]
    assert (causes(talk), talk.state.inquiry(SUICIDE).holds) == (["disclosed"], False)
    assert Talk().say("RISK suicide doubtful").do("leave").state.status == "escalated"
    assert Talk().play(until="anything_else").say("RISK suicide doubtful").topic == SUICIDE
