"""What the highlighter takes for a fact, and under which heading."""

import pytest

from sounding.assessment.builtin.facts import CLEAR_FROM, find_facts
from tests.dialogue import conversation


def headings(reader, *turns):
    """Those of the clear facts in the last turn."""
    facts = find_facts(conversation(*turns), reader)
    return {fact.heading for fact in facts if fact.weight >= CLEAR_FROM / 2 and fact.quote.turn == len(turns) - 1}


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Anything else I should know?", "My mother was depressed for years.", {"family_history"}),
        ("How are your spirits?", "I've been depressed since my mother died.", {"present_illness"}),
        ("How's your health?", "I've got epilepsy, I take Keppra for it.", {"medical_history", "medicines"}),
        ("Anything else?", "My friend has bipolar disorder and was in hospital.", {"social_history"}),
        ("What happened?", "I swallowed a handful of ibuprofen. About thirty tablets.", {"risk"}),
        ("any bad habits", "bout six cans of lager a night", {"substance_use"}),
        ("Did you find us all right?", "Yes, the parking was murder though.", set()),
    ],
)
def test_what_the_patient_tells(reader, question, answer, expected):
    assert headings(reader, question, answer) - {"presenting_complaint"} == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Thanks for making the trip after your referral.", set()),
        ("We'll have to stop for today.", set()),
        ("Let's talk about your medication.", set()),
        ("And you said, I feel guilty about the children.", set()),
        ("You asked me about lithium last time.", set()),
        ("Thanks for coming, I'll see you in a month.", {"plan"}),
        ("On balance I rate your suicide risk as low.", {"risk"}),
        ("Your GAD-7 this morning was 12.", set()),
        ("The lithium has to stop today.", {"plan"}),
        ("You're neatly dressed, you talk slowly, and you've hardly looked up.", {"mental_status"}),
        ("I think your body has become dependent on the codeine.", {"assessment"}),
    ],
)
def test_what_the_clinician_states(reader, said, expected):
    assert headings(reader, "Anything else?", "No, that's it.", said) == expected
