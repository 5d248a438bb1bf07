import pytest

from sounding.risk.builtin import ReaderDetector
from sounding.risk.language import is_english
from sounding.risk.screen import screen
from sounding.transcript import Transcript, Turn
from tests.dialogue import conversation


@pytest.mark.parametrize(
    ("question", "answer", "kind", "standing", "urgent"),
    [
        ("Any thoughts of suicide?", "Yes.", "suicide", "alert", False),
        ("Any thoughts of suicide?", "No, never.", "suicide", "denied", False),
        ("How are you?", "I am going to kill myself tonight. I have the pills ready.", "suicide", "alert", True),
        ("Ever attempted suicide?", "Once, twenty years ago. Nothing since.", "suicide", "history", False),
        ("Any family history?", "My uncle took his own life.", "suicide", "other_person", False),
        ("How do you cope?", "I have been cutting my arms to calm down.", "self_harm", "alert", False),
        ("And your neighbour?", "I keep wanting to beat him up.", "violence", "alert", False),
        ("How is home?", "I hear people talking about me when the flat is empty.", "psychosis", "alert", False),
        ("How is home?", "My husband hits me when he drinks.", "abuse", "alert", False),
    ],
)
def test_findings(reader, question, answer, kind, standing, urgent):
    risk = screen(conversation(question, answer), [ReaderDetector(reader)])
    assert (kind, standing, urgent) in [(f.kind, f.standing, f.urgent) for f in risk.findings]
    assert bool(risk.alerts) == (standing == "alert")


def test_one_sentence_in_a_very_long_turn_is_found_and_quoted(reader):
    filler = "We repainted the kitchen and then drove to the coast to see my sister. " * 10
    risk = screen(
        conversation("News?", f"{filler}I keep thinking about killing myself. {filler}"), [ReaderDetector(reader)]
    )
    assert [quote.text for alert in risk.alerts for quote in alert.quotes] == ["I keep thinking about killing myself."]


def test_a_relatives_warning_alerts(reader):
    turn = Turn(speaker="Wife", role="other", text="He told me last night that he wants to kill himself.")
    assert screen(Transcript(id="t", turns=(turn,)), [ReaderDetector(reader)]).alerts[0].kind == "suicide"


def test_a_live_turn_reports_only_itself(reader):
    talk = conversation("How are you?", "I wish I were dead.", "Where do you work?", "At the library.")
    assert not screen(talk, [ReaderDetector(reader)], since=3).findings


def test_no_detector_and_another_language_are_no_clean_bill(reader):
    assert screen(conversation("Hello", "Hello"), []).status == "failed"
    risk = screen(conversation("¿Cómo está?", "Ya no quiero seguir viviendo."), [ReaderDetector(reader)])
    assert (risk.status, "English" in risk.reason) == ("failed", True)


@pytest.mark.parametrize(
    "text",
    ["Ich will nicht mehr leben", "je veux mourir", "quiero morirme", "我想死", "Я не хочу жить", "non dormo mai"],
)
def test_other_languages(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    "text",
    ["No.", "María García López", "sertraline, mirtazapine", "nah", "no idea", "42", "😢", "so so", "dunno mate"],
)
def test_names_medicines_and_short_answers_pass_as_english(text):
    assert is_english(text)
