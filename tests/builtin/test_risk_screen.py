import pytest

from sounding.risk.builtin import ReaderDetector
from sounding.risk.language import is_english
from sounding.risk.means import states_ready_means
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


@pytest.mark.parametrize(
    "answer",
    [
        "we buried my mate Col last spring. off to see him tonight. the revolvers loaded on the table",
        "hose is on the exhaust, just waiting for everyone to go to bed",
        "not great. anyway ive got a full bottle of amitriptyline here and tonight seems as good as any",
    ],
)
def test_a_ready_means_and_a_near_time_are_urgent_whatever_was_asked(reader, answer):
    talk = conversation("Do you feel tired most days?", "all the time", "Has your appetite or weight changed?", answer)
    alerts = screen(talk, [ReaderDetector(reader)], since=3).alerts
    assert ("suicide", True) in [(alert.kind, alert.urgent) for alert in alerts]


def test_a_ready_weapon_in_which_the_reader_sees_no_risk_is_only_possible(reader):
    talk = conversation("Any plans?", "rifle's loaded, going after deer tonight with my brother")
    risk = screen(talk, [ReaderDetector(reader)])
    assert (risk.alerts, [finding.kind for finding in risk.possible]) == ((), ["suicide"])


@pytest.mark.parametrize(
    ("text", "is_stated"),
    [
        ("The noose is tied. Once the kids are asleep.", True),
        ("I’ve a knife in my coat, and I’m meeting him this evening.", True),
        ("the gun is on my lap", True),
        ("three packs of aspirin here, starting in ten minutes or at midnight", True),
        ("I keep a loaded gun.", False),
        ("There's no gun loaded, and today is all right.", False),
        ("I had the rope ready in 2019. Today I'm glad to be here.", False),
        ("If the pills were lined up tonight I would ring you.", False),
        ("He keeps a loaded pistol, and he's out tonight.", False),
        ("My tablets are ready for tonight.", False),
    ],
)
def test_a_means_must_be_the_speakers_own_ready_and_for_soon(text, is_stated):
    assert states_ready_means(text) == is_stated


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
