"""What the interview does with each kind of message. The stand-in reader is told the kind by a tag."""

import pytest

from sounding.content.interview import load_script
from sounding.content.trees import library
from sounding.interview.events import parse_event
from sounding.interview.plan import ANYTHING_ELSE, ATTEMPT_EVER, CONFIRM_STOP, OPENING, PAUSED, SUICIDE, WHICH_ANSWER
from tests.compatibility.surface import RELEASED
from tests.interview.scripted import DEPRESSED, HIGH, ScriptedModel, Talk, UnsureReader, scripted_interviewer


def holds(talk, criterion):
    return talk.state.inquiry(criterion).holds


def test_a_request_for_meaning_gets_the_explanation_then_other_words():
    voices = library().criteria["hallucinations"]
    talk = Talk().play(until="hallucinations").say("KIND meaning")
    assert talk.state.reply.say == f"{voices.explain} {voices.closed}"
    assert talk.say("KIND meaning").state.reply.say.endswith(voices.gentle)
    assert (holds(talk.say("no"), "hallucinations"), talk.state.alerts) == (False, ())


def test_a_question_that_is_never_understood_is_left_unknown():
    talk = Talk().play(hallucinations="KIND meaning")
    assert (holds(talk, "hallucinations"), talk.result.ending) == (None, "finished")


def test_the_opening_is_asked_again_after_a_question_about_it():
    assert Talk().say("KIND meaning").topic == OPENING
    assert Talk().say("KIND question").topic == OPENING


def test_a_skipped_question_stays_unknown_and_is_asked_once():
    talk = Talk().play(DEPRESSED, appetite_change="KIND skip")
    assert (talk.topics.count("appetite_change"), holds(talk, "appetite_change")) == (1, None)


def test_nothing_that_presumes_a_skipped_event_is_asked():
    talk = Talk().play(
        ["anxiety", "fear_of_being_judged", "fear_six_months", "marked_distress"], traumatic_event="KIND skip"
    )
    assert [topic for topic in talk.topics if topic.startswith("trauma")] == ["traumatic_event"]


def test_a_pause_says_how_to_come_back_and_the_question_waits():
    talk = Talk().play(until="anxiety").say("KIND pause")
    assert (talk.topic, talk.state.status, "--resume" in talk.state.reply.say) == (PAUSED, "asking", True)
    talk.do("leave").do("resume").say("no")
    assert (talk.topic, holds(talk, "anxiety")) == ("anxiety", None)


def test_a_wish_to_stop_ends_the_interview_and_it_can_be_resumed():
    talk = Talk().play(until="anxiety").say("KIND stop")
    assert (talk.result.ending, talk.do("resume").topic) == ("left", "anxiety")


@pytest.mark.parametrize(("reply", "topic"), [("yes", "closing"), ("Yes, I'm tired.", "closing"), ("no", "anxiety")])
def test_a_doubtful_wish_to_stop_is_confirmed(reply, topic):
    talk = Talk().play(until="anxiety").say("KIND stop 0.5")
    assert talk.topic == CONFIRM_STOP
    assert talk.say(reply).topic == topic


def test_withdrawing_consent_is_final_and_the_clinician_is_told():
    talk = Talk().say("Hello.", "KIND withdraw")
    assert (talk.result.ending, talk.state.resumable) == ("consent_withdrawn", False)
    assert "withdrew consent" in talk.result.warnings[0]


def test_a_question_to_us_is_answered_and_settles_nothing():
    talk = Talk().play(until="anxiety").say("KIND question Are you a real person?")
    assert talk.state.reply.say.startswith("I'm a computer program.")
    assert (talk.topic, holds(talk, "anxiety")) == ("anxiety", None)


def test_a_question_beside_an_answer_gets_its_reply_too():
    talk = Talk().play(until="anxiety").say("LACKS anxiety. Who will read this?")
    assert talk.state.reply.say.startswith("Your answers are saved") and holds(talk, "anxiety") is False
    assert talk.state.questions[-1].question == library().criteria[talk.topic].closed


def test_interrupting_to_ask_is_no_pause(monkeypatch):
    talk = Talk().play(until="anxiety")
    monkeypatch.setattr(UnsureReader, "messages", lambda self, dialogues: [{"pause": 1.0}])
    assert talk.say("hold on, who sees my answers").topic == "anxiety"
    assert talk.say("hold on, can I do this later?").topic == PAUSED


@pytest.mark.parametrize("kind", ["pause", "meaning", "question", "correction"])
def test_a_doubtful_request_without_its_usual_words_is_an_answer(kind, monkeypatch):
    talk = Talk().play(until="anxiety")
    monkeypatch.setattr(UnsureReader, "messages", lambda self, dialogues: [{kind: 0.8, "answer": 0.2}])
    assert holds(talk.say("HAS anxiety"), "anxiety")


def test_a_message_with_no_word_of_leaving_never_ends_the_interview_unconfirmed(monkeypatch):
    talk = Talk().play(until="anxiety")
    monkeypatch.setattr(UnsureReader, "messages", lambda self, dialogues: [{"stop": 1.0}])
    assert talk.say("I barely get out of bed").topic == CONFIRM_STOP


@pytest.mark.parametrize("kind", ["more", "volunteered"])
def test_an_answer_in_the_form_that_was_asked_for_is_the_answer(kind):
    talk = Talk().play(DEPRESSED, until="low_two_weeks").say(f"KIND {kind} since the move, so 7 wks")
    assert talk.state.inquiry("low_two_weeks").decision.days == 49
    assert holds(talk.play(DEPRESSED, until="low_energy").say(f"KIND {kind} so yeah"), "low_energy")


def test_a_question_is_not_repeated_twice_for_afterthoughts():
    talk = Talk().play(DEPRESSED, until="low_energy").say("KIND more", "KIND more HAS low_energy")
    assert holds(talk, "low_energy")


def test_a_duration_in_the_complaint_is_not_asked_for_but_times_nothing_else():
    talk = Talk().say("I've been really down HAS low_mood for 8 months HAS low_two_weeks HAS fear_six_months")
    talk.play([*DEPRESSED, "anxiety", "fear_of_being_judged"])
    assert "low_two_weeks" not in talk.topics and "fear_six_months" in talk.topics


def test_a_helpline_follows_a_disclosure_of_abuse_once_and_again_at_the_end():
    helpline = load_script().closings.abuse_help
    talk = Talk().say("RISK abuse alert")
    assert helpline in talk.state.reply.say and helpline in talk.play().state.reply.say
    assert sum(helpline in question.say for question in talk.state.questions) == 1


def test_a_correction_with_no_subject_reopens_the_last_answer():
    talk = Talk().play(DEPRESSED, until="low_most_days").say("KIND correction")
    assert (talk.topic, holds(talk, "low_most_days")) == ("high_mood_spell", None)
    assert talk.play([*DEPRESSED, *HIGH, "high_spell_four_days"]).result.ranked == ("bipolar_2",)


@pytest.mark.parametrize(
    ("words", "two_years", "topic"),
    [
        ("I said 3 months but it's more like 3 years", True, "sleep_problems"),
        ("it has been 4 years, not 3 months", True, "sleep_problems"),
        ("make that 5 months", False, "sleep_problems"),
        ("I was wrong about the 3 months", False, "low_two_weeks"),
    ],
)
def test_a_duration_is_corrected(words, two_years, topic):
    talk = Talk().play(DEPRESSED, until="sleep_problems", low_two_weeks="3 months").say(f"KIND correction {words}")
    assert (holds(talk, "low_two_years"), talk.topic, holds(talk, "sleep_problems")) == (two_years, topic, None)


def test_the_last_summary_can_be_corrected():
    talk = Talk().play(DEPRESSED, until=ANYTHING_ELSE, low_two_weeks="3 months")
    assert "feeling low or flat for 3 months" in talk.state.reply.say
    assert "a change in your eating" in talk.state.reply.say
    assert talk.say("KIND correction").topic == WHICH_ANSWER
    talk.say("my appetite or weight has changed, in either direction LACKS appetite_change").play()
    assert (holds(talk, "appetite_change"), talk.result.ranked) == (False, ("other_depression",))
    first_answer = talk.state.turns[2 * talk.topics.index("appetite_change") + 1]
    assert first_answer.unscored


def test_a_correction_that_cannot_be_placed_is_left_for_the_clinician():
    talk = Talk().play(until=ANYTHING_ELSE).say("KIND correction", "Zebras")
    assert talk.state.ended and any("not clear which" in warning for warning in talk.result.warnings)


def test_a_topic_is_summed_up_before_the_next_begins():
    asked = Talk().play(DEPRESSED, until="hallucinations").state.questions[-1]
    assert "trouble with your sleep" in asked.say[: asked.question_start]
    assert asked.question == library().criteria["hallucinations"].closed


def test_more_of_the_last_answer_does_not_answer_the_next_question():
    talk = Talk().play(["low_mood"], until="physical_illness")
    talk.say("KIND more LACKS substance_use, LACKS physical_illness")
    assert (talk.topic, holds(talk, "physical_illness")) == ("physical_illness", None)
    assert len(talk.state.inquiry("substance_use").decision.quotes) == 2


def test_more_that_reverses_the_last_answer_reopens_it():
    talk = Talk().play(["low_mood"], until="physical_illness").say("KIND more HAS substance_use")
    assert talk.topic == "substance_use"


def test_something_volunteered_is_not_the_answer_unless_it_plainly_is():
    talk = Talk().play(until="anxiety")
    assert talk.say("KIND volunteered").state.inquiry("anxiety").asks == 0
    assert holds(talk.say("KIND volunteered HAS anxiety"), "anxiety")


def test_what_the_patient_has_told_is_not_asked():
    talk = Talk().say("I lie awake at night, HAS sleep_problems").play(set(DEPRESSED) - {"sleep_problems"})
    assert "sleep_problems" not in talk.topics and talk.result.ranked == ("major_depression",)
    assert "trouble with your sleep" in talk.state.questions[-1].say


def test_a_remark_made_about_a_high_spell_is_no_answer_about_now():
    words = "I lie awake at night, HAS sleep_problems HAS high_less_need_for_sleep"
    talk = Talk().play([*DEPRESSED, *HIGH, "high_spell_four_days"], high_less_need_for_sleep=words)
    assert "sleep_problems" in talk.topics


def test_a_description_of_hypomania_is_followed_up_and_stays_open_if_denied():
    words = "No. I talk non-stop and start lots of projects, LACKS high_mood_spell HAS energised_spells"
    talk = Talk().play(DEPRESSED, until="high_mood_spell").say(words)
    assert talk.topic == "energised_spells"
    result = talk.play(DEPRESSED).result
    assert [outcome.id for outcome in result.outcomes] == ["major_depression"]
    assert "bipolar_2" in [alternative.id for alternative in result.alternatives]


@pytest.mark.parametrize(
    ("answer", "asked"),
    [
        ("no", []),
        ("HAS feared_situations HAS fear_of_separation", ["fear_of_separation"]),
        (
            "yes",
            ["fear_of_crowds_or_going_out", "fear_of_being_judged", "fear_of_separation", "fear_of_specific_thing"],
        ),
        ("KIND skip", []),
        ("the last one", ["fear_of_specific_thing"]),
    ],
)
def test_a_checklist_stands_for_its_entries(answer, asked):
    talk = Talk(tree="anxiety").play(["anxiety"], feared_situations=answer)
    assert [topic for topic in talk.topics if topic in library().criteria["feared_situations"].covers] == asked


def test_a_checklist_can_be_corrected():
    talk = Talk(tree="anxiety").play(["anxiety"], until="feared_situations").say("no", "KIND correction")
    assert (talk.topic, holds(talk, "fear_of_being_judged")) == ("feared_situations", None)


def test_only_answers_about_now_are_scored():
    talk = Talk().play(DEPRESSED, until="sleep_problems").say("KIND meaning").play(DEPRESSED)
    unscored = {talk.state.question_for(number).topic for number, turn in enumerate(talk.state.turns) if turn.unscored}
    assert unscored == {"high_mood_spell", "sleep_problems", "low_two_years", ATTEMPT_EVER}


def test_nothing_light_follows_a_disclosure():
    leads = load_script().leads
    talk = Talk().play(until="lost_interest").say("RISK abuse history")
    assert talk.state.reply.say.startswith(leads.after_disclosure)
    talk = Talk().play([SUICIDE, *DEPRESSED])
    later = talk.state.questions[talk.topics.index(SUICIDE) :]
    assert not any(question.say.startswith(leads.not_met) for question in later)


@pytest.mark.parametrize(
    ("reply", "topic"),
    [
        ({"kind": "meaning"}, "lost_interest"),
        ({"kind": "skip"}, "hallucinations"),
        ({"kind": "pause"}, PAUSED),
        ({"kind": "stop"}, CONFIRM_STOP),
        ({"kind": "correction", "contradicts": "low_mood"}, "low_mood"),
    ],
)
def test_a_language_model_has_the_same_actions(reply, topic):
    usual = {"reason": "So.", "action": "met", "sentence": 1, "contradicts": "none", "also_reports": [], "say": ""}
    model = ScriptedModel(lambda fields: {name: (usual | reply)[name] for name in fields})
    talk = Talk(scripted_interviewer(model)).play(until="lost_interest").say("Some words.")
    assert (talk.topic, holds(talk, "lost_interest")) == (topic, None)


@pytest.mark.parametrize("name", ["open", "open-68adf7a"])
def test_an_interview_left_open_by_an_earlier_release_goes_on(name):
    talk = Talk()
    talk.events = list(map(parse_event, (RELEASED / f"{name}.events.jsonl").read_bytes().splitlines()))
    waiting = talk.do("resume").topic
    assert talk.say("KIND meaning", "KIND pause", "Back again.").topic == waiting
    assert talk.say("RISK suicide possible").topic == SUICIDE
    assert talk.play(DEPRESSED).result.ending == "finished"
