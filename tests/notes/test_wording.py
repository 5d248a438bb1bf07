"""From speech to a note's sentences. Numbers, drugs, negation and who is meant must survive."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sounding.assessment.builtin.sentences import drafts
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.numbers import digits, in_figures
from sounding.transcript import Transcript, Turn
from tests.dialogue import conversation


def worded(talk, heading="present_illness"):
    return text_of(talk, heading, clauses(talk, len(talk.turns) - 1))


def text_of(talk, heading, chosen):
    return " ".join(each.statement.text for each in drafts(talk, heading, chosen))


@pytest.mark.parametrize(
    ("question", "answer", "sentence"),
    [
        ("Tell me more.", "Um, I wake at four and I can't settle.", "Wakes at four and can't settle."),
        ("Tell me more.", "I don't go out after dark.", "Doesn't go out after dark."),
        ("Tell me more.", "I quit my job in June.", "Quit their job in June."),
        ("Tell me more.", "My sister drinks and I hide the bottles.", "Sister drinks and patient hides the bottles."),
        ("go on", "i havent slept since friday", "Hasn't slept since friday."),
        ("How is your appetite?", "Poor.", "Appetite: poor."),
        ("Any hallucinations?", "No.", "Denies hallucinations."),
        ("Hallucinations?", "No, never.", "Denies hallucinations."),
        ("Do you hear voices or see things?", "No.", "Denies hearing voices or seeing things."),
        ("Any panic attacks?", "Yes.", "Reports panic attacks."),
        ("Sleeping well?", "No.", "Sleeping well: no."),
        ("You don't drink, do you?", "No.", "Asked “You don't drink, do you?”: no."),
        ("Tell me more.", "I take half a milligram of Xanax at night.", "Takes 0.5 mg of Xanax at night."),
        ("Tell me more.", "I take two ten milligram tablets a day.", "Takes two ten milligram tablets a day."),
        ("Tell me more.", "Most nights I wake at two.", "Most nights wakes at two."),
        ("Tell me more.", "I'm a welder at Tate's and I hate it.", "Is a welder at Tate's and hates it."),
        (
            "Tell me more.",
            "The rash has gone, I still itch at night.",
            "The rash has gone, patient still itches at night.",
        ),
        (
            "Tell me more.",
            "He told me I was useless and I believed him.",
            "“He told me I was useless and I believed him”.",
        ),
        ("Tell me more.", "Um, we lost the farm in May.", "“we lost the farm in May”."),
        ("go on", "no vomiting i skipped lunch twice", "“no vomiting i skipped lunch twice”."),
        ("Cigarettes?", "Quit when I got pregnant.", "Cigarettes: quit when patient got pregnant."),
        ("And the lithium?", "I get shaky hands every morning.", "Lithium: gets shaky hands every morning."),
        ("Tell me more.", "I live with my son and I drive a taxi.", "Lives with son and drives a taxi."),
        ("", "I drink since the mill shut and I lost heart.", "Drinks since the mill shut and patient lost heart."),
        ("Tell me more.", "I'm not sure I want to stay.", "Not sure patient wants to stay."),
        ("Do you still get headaches?", "Yes.", "Reports still getting headaches."),
        ("Tell me more.", "I don't know it gets worse at night.", "“I don't know it gets worse at night”."),
        ("Tell me more.", "My brother wants to leave?", "“My brother wants to leave?”"),
        ("Do you feel okay?", "Yes.", "Asked “Do you feel okay?”: yes."),
        ("Who do you live with?", "My brother.", "Lives with: brother."),
        ("Why did you move?", "No, it was sudden.", "Asked “Why did you move?”: “No, it was sudden”."),
        ("That takes patience.", "Yeah, it was slow.", "After “That takes patience”: “Yeah, it was slow”."),
        ("", "I dread having my cousins in our flat.", "“I dread having my cousins in our flat”."),
        (
            "Have you felt tense?",
            "On some days, before a late delivery.",
            "Asked “Have you felt tense?”: on some days, before a late delivery.",
        ),
        ("", "My son said, I wish I was dead.", "“My son said, I wish I was dead”."),
    ],
)
def test_an_answer_becomes_a_sentence(question, answer, sentence):
    assert worded(conversation(question, answer)) == sentence


@pytest.mark.parametrize("answer", ["No, but I think about it.", "No. Well, sometimes.", "Not since Monday."])
def test_a_no_that_is_taken_back_is_no_denial(answer):
    assert "Denies" not in worded(conversation("Any thoughts of suicide?", answer), "risk")


@pytest.mark.parametrize(
    ("question", "answer", "chosen", "kept"),
    [
        ("What do the voices tell you?", "I am rotten. I belong in prison.", 1, "voices"),
        ("Describe the nightmare.", "I am on a bridge. I push my brother off.", 1, "nightmare"),
        ("Go on.", "In the dream I am driving. I run over a child.", 1, "dream"),
        ("Go on.", "If the rent goes up. Then I sleep in the van.", 1, "If the rent"),
        ("Go on.", "I take ten milligrams. Sorry, I mean thirty.", 0, "I mean thirty"),
        ("Go on.", "I gamble every day. That's what my mother says.", 0, "mother says"),
        ("How much does your wife drink?", "Six beers a night.", 0, "wife"),
        ("How much did you drink in the army?", "Six beers a night.", 0, "army"),
        ("In the last month, any blackouts?", "No.", 0, "in the last month"),
        ("Is your sleep better or worse?", "Yes.", 0, "Asked"),
    ],
)
def test_a_clause_is_not_cut_from_its_frame(question, answer, chosen, kept):
    talk = conversation(question, answer)
    assert kept in text_of(talk, "present_illness", [clauses(talk, 1)[chosen]])


def test_the_patient_is_named_after_a_sentence_about_somebody_else():
    talk = conversation("Go on.", "My uncle has diabetes. The weather is foul today. I take insulin.")
    first, _, last = clauses(talk, 1)
    assert text_of(talk, "social_history", [first, last]) == "Uncle has diabetes. Patient takes insulin."


OPENINGS = ["I", "Um, I", "Most nights I", "My aunt says I", "If it rains I", "Maybe I", "I think I", "So, like, I"]
VERBS = ["drink", "don't drink", "never drink", "might drink", "used to drink", "hardly drink", "can't drink"]
ENDINGS = [" two beers", " with my son", ", I guess", " unless I drive", " but I don't smoke", ", well, not gin", ""]
MEANING = r"aunt|says|if|maybe|think|drink|n't|never|might|used|hardly|two|son|guess|unless|drive|but|smoke|not|gin"


@given(st.sampled_from(OPENINGS), st.sampled_from(VERBS), st.sampled_from(ENDINGS), st.sampled_from(ENDINGS))
def test_rewording_keeps_every_word_that_bears_meaning_in_its_order(opening, verb, ending, more):
    said = f"{opening} {verb}{ending}{more if more != ending else ''}."
    assert re.findall(MEANING, worded(conversation("", said)).lower()) == re.findall(MEANING, said.lower())


def test_a_pronoun_brings_the_sentence_that_says_who_is_meant():
    talk = conversation("Anyone in the family?", "My aunt has epilepsy. She tried to kill herself.")
    assert text_of(talk, "family_history", clauses(talk, 1)[1:]) == "Aunt has epilepsy; she tried to kill herself."


def test_a_habit_brings_the_words_that_put_it_in_the_past():
    talk = conversation("Do you smoke?", "I smoke twenty cigarettes a day. Or I did.")
    assert "I did" in text_of(talk, "substance_use", clauses(talk, 1)[:1])


def test_a_short_answer_about_risk_keeps_its_question():
    assert "abused" in worded(conversation("Has anybody else ever abused you?", "Only my old coach."), "risk")


def test_a_question_about_risk_is_not_worded_as_a_finding():
    talk = conversation("Are you feeling suicidal?", "That was never true of me.")
    assert worded(talk, "risk").startswith("Asked “Are you feeling suicidal?”")


def test_the_rest_of_somebody_elses_speech_is_not_the_patients():
    said = "My wife came home late from the ward and she said, the nights are far too long there, and I'm worn out."
    talk = conversation("Go on.", said)
    last = clauses(talk, 1)[-1]
    assert last.text == "and I'm worn out."
    assert text_of(talk, "present_illness", [last]) == f"“{said[:-1]}”."


def test_a_long_clause_is_not_parted_from_its_negation():
    talk = conversation("The scan shows none of " + " or ".join(f"sign {n} of a stroke" for n in range(12)) + ".")
    second = clauses(talk, 0)[1]
    assert text_of(talk, "medical_history", [second]).startswith("“The scan shows none of")


def highlighted(talk, words, heading="present_illness", label=""):
    start = talk.turns[-1].text.index(words)
    chosen = talk.quote(len(talk.turns) - 1, start, start + len(words))
    return " ".join(each.statement.text for each in drafts(talk, heading, [chosen], label=label))


@pytest.mark.parametrize(
    ("answer", "words", "sentence"),
    [
        ("I've lost a stone, the dog is thrilled.", "I've lost a stone", "Has lost a stone."),
        ("It's a circus, I wake at five, the birds love it.", "I wake at five", "Wakes at five."),
        ("I never touch gin or rum.", "touch gin", "Never touches gin or rum."),
        ("No fits, blackouts, tremor.", "blackouts", "No fits, blackouts, tremor."),
        ("My father gambles, drinks, shouts.", "drinks", "Father gambles, drinks, shouts."),
        ("Back in college, I drank daily.", "I drank daily", "Back in college, drank daily."),
        ("I drank daily, back then.", "I drank daily", "Drank daily, back then."),
        ("i dont really sleep much", "sleep much", "Doesn't really sleep much."),
        ("Ramipril, five, for my heart.", "for my heart", "Ramipril, five, for patient's heart."),
        ("Ann and I argue daily.", "I argue daily", "Ann and patient argue daily."),
    ],
)
def test_the_words_around_a_highlight_go_unless_they_change_its_sense(answer, words, sentence):
    assert highlighted(conversation("Go on.", answer), words) == sentence


@pytest.mark.parametrize(
    ("question", "answer", "sentence"),
    [
        ("What are the nights like these days?", "Broken.", "Sleep: broken."),
        ("Go on.", "I sleep badly.", "Sleeps badly."),
        ("Go on.", "I get up at five and still miss the bus.", "Gets up at five and still misses the bus."),
        ("How long until you drop off?", "Two hours.", "Asked “How long until you drop off?”: two hours."),
    ],
)
def test_a_topic_stands_in_for_a_question_but_not_before_a_bare_figure(question, answer, sentence):
    assert highlighted(conversation(question, answer), answer, label="sleep") == sentence


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("since twenty sixteen", "since 2016"),
        ("a level of point eight five", "a level of 0.85"),
        ("eight hundred at night", "800 at night"),
        ("down twenty-two pounds", "down 22 pounds"),
        *((same, same) for same in ("up at four thirty", "twenty thirty minutes", "a couple hundred", "two beers")),
    ],
)
def test_only_a_number_with_one_reading_goes_into_digits(spoken, written):
    assert in_figures(spoken) == written


def test_what_is_asked_of_a_relative_is_not_asked_of_the_patient():
    said = "Stop the diazepam. And you, Ruth, I want you to keep the tablets at your house."
    turns = [("Wife", "other", "He falls."), ("Sam", "patient", "Rarely."), ("Doctor", "interviewer", said)]
    talk = Transcript(id="t", turns=tuple(Turn(speaker=who, role=role, text=text) for who, role, text in turns))
    assert worded(talk, "plan") == "Stop the diazepam. “you, Ruth, I want you to keep the tablets at your house”."


def test_a_relative_is_named_and_is_not_the_patient():
    talk = Transcript(id="t", turns=(Turn(speaker="Mother", role="other", text="I lock the pills in my car."),))
    assert worded(talk, "risk") == "Per mother: “I lock the pills in my car”."


@pytest.mark.parametrize(
    ("heading", "said", "sentence"),
    [
        ("plan", "I'm starting sertraline, fifty milligrams.", "Starting sertraline, 50 mg."),
        ("plan", "We'll check your thyroid.", "Will check thyroid."),
        ("plan", "I'm not going to prescribe diazepam.", "Clinician is not going to prescribe diazepam."),
        ("assessment", "This is probably panic disorder.", "Probably panic disorder."),
        (
            "plan",
            "What I'd like to do is add lithium, and I'll see you in a week.",
            "Plan to add lithium, and clinician will see patient in a week.",
        ),
        ("risk", "I would rate your suicide risk as low.", "Clinician would rate suicide risk as low."),
        ("assessment", "I think this is mania.", "Impression: mania."),
        ("assessment", "I don't think this is mania.", "Clinician doesn't think this is mania."),
        (
            "mental_status",
            "You seem calm, but you're not oriented.",
            "Seems calm, but patient is not oriented.",
        ),
        ("assessment", "It's not bipolar disorder.", "It's not bipolar disorder."),
        ("mental_status", "You're tearful, and your speech is slow.", "Tearful, and speech is slow."),
    ],
)
def test_the_clinicians_words_are_charted(heading, said, sentence):
    assert worded(conversation(said), heading) == sentence


@pytest.mark.parametrize(
    ("speech", "parts"),
    [
        ("i lost my job in may and i cant pay the rent", ["i lost my job in may", "and i cant pay the rent"]),
        ("honestly i dont think i want to die", ["honestly i dont think i want to die"]),
        ("im scared of falling and i wont get up", ["im scared of falling and i wont get up"]),
        ("if it got any worse i would take them all", ["if it got any worse i would take them all"]),
    ],
)
def test_speech_is_divided_only_where_the_meaning_survives(speech, parts):
    assert [part.text for part in clauses(conversation("", speech), 0)] == parts


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("a hundred and fifty", "150"),
        ("one fifty", "150"),
        ("two twenty-five", "225"),
        ("thirty-seven and a half", "37.5"),
        ("point two five", "0.25"),
        ("twelve hundred", "1200"),
        ("twenty-five one hundred", "25/100"),
    ],
)
def test_spoken_numbers(spoken, written):
    assert digits(spoken) == written


SCRAPS = ["I", "no", "my", "um", "you", "she", "and", "one", "mg", "any", "are", ",", ".", "?", "“", "-", "é", "\n"]
SPEECH = st.lists(st.sampled_from(SCRAPS), min_size=1, max_size=12).map(" ".join).filter(str.strip)


@given(SPEECH, SPEECH)
def test_any_speech_gives_a_sentence(question, answer):
    assert worded(conversation(question, answer)).strip()
    assert worded(conversation(question), "plan").strip()


def test_an_i_that_may_be_a_friends_is_quoted():
    filler = "the landlord shouts and the boiler is broken and the roof leaks and the stairs are rotten " * 2
    talk = conversation("Go on.", f"She'll say, I'm fed up because {filler.strip()}. I'm behind on the rent.")
    assert highlighted(talk, "I'm behind on the rent").endswith("I'm behind on the rent”.")


@pytest.mark.parametrize(
    ("answer", "words", "label", "sentence"),
    [
        ("I get so scared. I'm going to faint.", "I'm going to faint", "", "“I get so scared. I'm going to faint”."),
        ("I've got asthma.", "I've got asthma", "", "Has asthma."),
        ("I've got worse.", "I've got worse", "", "Has got worse."),
        ("I run ten miles daily.", "I run ten miles", "", "Runs ten miles daily."),
        (
            "Well, she teaches physics at the college.",
            "she teaches",
            "occupation",
            "She teaches physics at the college.",
        ),
    ],
)
def test_a_sentence_is_not_made_to_say_more(answer, words, label, sentence):
    assert highlighted(conversation("Go on.", answer), words, "social_history", label) == sentence
