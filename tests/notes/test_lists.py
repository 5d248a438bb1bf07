"""Medicines, allergies, spoken totals and the risk summary, which are found alike under every engine."""

import pytest

from sounding.assessment.notes.drug_names import remembered_in
from sounding.assessment.notes.medicines import find_medicines
from sounding.assessment.notes.risk_summary import summarise_risk
from sounding.assessment.notes.totals import spoken_totals
from sounding.reading.highlights import marked
from sounding.risk.findings import Finding, Risk
from tests.dialogue import conversation

ASKED = "What medicines do you take?"
CLEAR = Risk(status="screened")


@pytest.fixture
def listed(reader):
    def medicines_and_allergies(*turns):
        talk = conversation(*turns)
        return find_medicines(talk, marked(talk, reader))

    return medicines_and_allergies


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (
            (ASKED, "Lexapro, twenty milligrams, and metformin."),
            [("Lexapro", "20 mg", "current"), ("metformin", None, "current")],
        ),
        ((ASKED, "Levothyroxine fifty."), [("Levothyroxine", "50", "current")]),
        ((ASKED, "Trazodone three times a week."), [("Trazodone", None, "current")]),
        ((ASKED, "i take sir tra lean fifty milligrams"), [("sir tra lean", "50 mg", "current")]),
        ((ASKED, "I was on Paxil years ago."), [("Paxil", None, "past")]),
        ((ASKED, "Buspirone, but I stopped it."), [("Buspirone", None, "past")]),
        ((ASKED, "Nothing. My wife takes lithium."), []),
        ((ASKED, "I've never tried Prozac."), []),
        ((ASKED, "I was given Paxil but I never started it."), []),
        ((ASKED, "Nothing on my days off, Maureen says."), []),
        (("What happened?", "I took a bottle of paracetamol."), []),
        (("Any Adderall or Ritalin?", "No."), []),
        (("Let's start mirtazapine, fifteen milligrams.", "Okay, mirtazapine."), [("mirtazapine", "15 mg", "planned")]),
        ((ASKED, "Abilify made me pace. I'm never taking that again."), [("Abilify", None, "past")]),
        (("and the trazodone", "i quit that last month"), [("trazodone", None, "past")]),
        (("Are you still on the lithium, six hundred?", "Yes."), [("lithium", "600", "current")]),
        (("Any illnesses or allergies?", "Gout. I have allopurinol for it."), [("allopurinol", None, "current")]),
        ((ASKED, "Fluoxetine. Twenty.", "We could push the fluoxetine to forty."), [("Fluoxetine", "20", "current")]),
        ((ASKED, "Naproxen.", "How much naproxen?", "Five hundred, twice a day."), [("Naproxen", "500", "current")]),
        (
            ("Anyone in the family?", "My aunt is on lithium.", "I'd like you to start lithium, four hundred."),
            [("lithium", "400", "planned")],
        ),
        ((ASKED, "I'm on Epilim, five hundred twice a day."), [("Epilim", "500", "current")]),
        ((ASKED, "Quetiapine, fifty. No, sorry, it's a hundred."), [("Quetiapine", "100", "current")]),
        ((ASKED, "Ramipril five, no, she raised it, ten milligrams."), [("Ramipril", "10 mg", "current")]),
        ((ASKED, "Ramipril five, no, twice a day."), [("Ramipril", "5", "current")]),
        (
            ("Any treatment so far?", "Last winter my GP gave me venlafaxine.", "The venlafaxine stops today."),
            [("venlafaxine", None, "current")],
        ),
        (("I don't want to start lorazepam.", "Okay."), []),
    ],
)
def test_medicines(listed, turns, expected):
    medicines, _ = listed(*turns)
    assert [(medicine.name, medicine.dose, medicine.status) for medicine in medicines] == expected


def test_a_medicine_keeps_its_dose_on_arrival_and_notes_the_rest(listed):
    told = "Zoloft, fifty milligrams. It makes me nauseous. I forget it at weekends."
    [medicine], _ = listed(ASKED, told, "Increase the sertraline to a hundred milligrams.")
    assert (medicine.generic, medicine.dose, medicine.change) == ("sertraline", "50 mg", "increase to 100 mg")
    assert (medicine.side_effects, medicine.adherence) == ("It makes me nauseous.", "I forget it at weekends.")


def test_a_dose_that_is_held_is_not_a_drug_that_is_stopped(listed):
    [medicine], _ = listed(ASKED, "Clozapine, three hundred.", "Hold tomorrow's clozapine until I ring.")
    assert medicine.change == "hold"


@pytest.mark.parametrize("said", ["It stops your gut absorbing the lithium.", "If you vomit, stop the lithium."])
def test_an_explanation_or_a_warning_is_no_change(listed, said):
    [medicine], _ = listed(ASKED, "Lithium, six hundred.", said)
    assert (medicine.status, medicine.change) == ("current", "")


@pytest.mark.parametrize("turns", [("Any allergies?", "Penicillin."), (ASKED, "None. Penicillin gives me hives.")])
def test_an_allergy_is_not_a_medicine(listed, turns):
    medicines, allergies = listed(*turns)
    assert (medicines, [allergy.name for allergy in allergies]) == ((), ["Penicillin"])


@pytest.mark.parametrize(
    ("said", "totals"),
    [
        ("Your PHQ-9 today is 14, down from 20.", [("PHQ-9", 14)]),
        ("your g a d seven came back at twelve", [("GAD-7", 12)]),
        ("Your PHQ-9 went from 20 to 9.", [("PHQ-9", 9)]),
        ("You scored 22 out of 30 on the MoCA.", [("MoCA", 22)]),
        ("Last time your PHQ-9 was 20.", []),
        ("The PHQ-9 is nine questions long.", []),
        ("Your GAD-7 is 40.", []),
    ],
)
def test_spoken_totals(said, totals):
    assert [(spoken.scale, spoken.total) for spoken in spoken_totals(conversation(said))] == totals


def test_the_saved_drug_names_are_made_again_if_damaged(tmp_path):
    made = remembered_in(tmp_path)
    [saved] = tmp_path.iterdir()
    assert remembered_in(tmp_path) == made
    saved.write_text("{")
    assert remembered_in(tmp_path).generic_of["zoloft"] == "sertraline"


def answers(talk, risk=CLEAR):
    return {entry.topic: entry.answer for entry in summarise_risk(talk, risk) if entry.answer != "not_asked"}


def test_each_topic_is_quoted_denied_or_not_asked():
    talk = conversation(
        *("Any thoughts of suicide?", "Most nights."),
        *("Do you have a plan?", "No."),
        *("Any guns at home?", "No, but my neighbour lends me his."),
        *("What stops you?", "The children."),
    )
    assert answers(talk) == {"ideation": "quoted", "plan": "denied", "means": "quoted", "protective_factors": "quoted"}
    assert len(summarise_risk(talk, CLEAR)) == 7


def test_other_plans_and_other_people_are_not_the_patients_risk():
    assert answers(conversation("Any plans for the weekend?", "No.", "And your family?", "My uncle overdosed.")) == {}


def test_a_treatment_that_was_tried_is_no_attempt():
    talk = conversation("Any thoughts of suicide?", "No.", "Have you ever tried a sleeping tablet?", "Once.")
    assert answers(talk) == {"ideation": "denied"}


def test_a_question_about_attempts_is_not_one_about_thoughts():
    assert answers(conversation("Have you ever tried to kill yourself?", "No.")) == {"attempts": "denied"}


def test_a_dodged_question_is_flagged():
    talk = conversation("Any thoughts of suicide?", "Can we talk about something else?")
    dodge = Finding(kind="suicide", standing="evasive", quotes=(talk.quote(1),), detector="scripted")
    assert answers(talk, Risk(status="screened", possible=(dodge,))) == {"ideation": "avoided"}
