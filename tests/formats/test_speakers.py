"""Who is the patient."""

import pickle

import pytest

from sounding.formats.speakers import UnknownPatientError, require_patient
from tests.formats.layouts import read

BRIEF = "{0}: Good morning.\n{1}: Morning.\n{0}: Cold out?\n{1}: Very.\n"
# The patient asks every question here, which is what misleads a count of question marks.
TELLING = (
    "{0}: Tell me how you have been since you changed your job.\n"
    "{1}: I can't sleep, can I? I lie there and my mind races, and I blame myself. Is that normal?\n"
) * 4


def roles(text, patient=None):
    return {turn.speaker: turn.role for turn in read(text, patient).turns}


@pytest.mark.parametrize("names", [("Ines", "Tom"), ("Tom", "Ines"), ("Speaker 2", "Speaker 1")])
def test_strong_evidence_is_used_and_declared(names):
    assert roles(TELLING.format(*names)) == {names[0]: "interviewer", names[1]: "patient"}
    assert f'Inferred that "{names[1]}" is the patient' in read(TELLING.format(*names)).warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        BRIEF.format("Ines", "Tom"),
        TELLING.format("Ines", "Tom") + TELLING.format("Tom", "Ines"),
        TELLING.format("Ines", "Tom") + TELLING.format("Ines", "Maria"),
        TELLING.format("Interviewer", "Participant 1") + TELLING.format("Interviewer", "Participant 2"),
        TELLING.format("Ines", "Dr Abara"),
    ],
    ids=["too little", "both alike", "a relative", "a group", "the patient is a doctor"],
)
def test_weak_evidence_leaves_the_patient_open(text):
    transcript = read(text)
    assert all(turn.role != "patient" for turn in transcript.turns)
    assert "--patient" in transcript.warnings[0]


def test_the_error_lists_the_speakers_to_choose_from_and_holds_no_speech():
    with pytest.raises(UnknownPatientError) as caught:
        require_patient(read(BRIEF.format("Ines", "Tom")), "visit.vtt")
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).startswith('visit.vtt: cannot tell which of "Ines" and "Tom" is the patient.')
    assert [(one.name, one.words, one.sample) for one in error.candidates] == [
        ("Ines", 4, "Good morning."),
        ("Tom", 2, "Morning."),
    ]
    assert "orning" not in repr(error)


@pytest.mark.parametrize(
    ("names", "given"),
    [
        (("Ines Vogel", "Tom Abara"), " tom abara "),
        (("Ines Vogel", "Tom Abara (Guest)"), "Abara"),
        (("SPEAKER_00", "SPEAKER_01"), "1"),
        (("Speaker 1", "Speaker 12"), "speaker12"),
        (("1", "2"), "Speaker 2"),
        (("Tom Abara", "Tom"), "Tom"),
    ],
)
def test_the_patient_may_be_named_loosely(names, given):
    assert roles(BRIEF.format(*names), given) == {names[0]: "interviewer", names[1]: "patient"}


@pytest.mark.parametrize("given", ["Nobody", "Tom", ","])
def test_a_name_that_fits_nobody_or_two_is_refused(given):
    with pytest.raises(UnknownPatientError, match='who are "Tom Vogel" and "Tom Abara"'):
        read(BRIEF.format("Tom Vogel", "Tom Abara"), given)


def test_one_person_may_have_two_labels():
    text = BRIEF.format("Speaker 1", "Speaker 2") + BRIEF.format("Speaker 1", "Speaker 3")
    assert list(roles(text, "2,3").values()) == ["interviewer", "patient", "patient"]


def test_the_one_who_asks_is_the_interviewer_and_a_third_is_not():
    text = "Maria: He never sleeps.\n" + TELLING.format("Ines", "Tom")
    assert roles(text, "Tom") == {"Maria": "other", "Ines": "interviewer", "Tom": "patient"}


@pytest.mark.parametrize(("names", "given"), [(("Patient", "Doctor"), None), (("Ines", "Tom"), "Ines")])
def test_roles_that_look_swapped_are_obeyed_but_questioned(names, given):
    transcript = read(TELLING.format(*names), given)
    assert transcript.turns[0].role == "patient"
    assert "Check who is who" in transcript.warnings[0]
