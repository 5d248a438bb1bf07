"""What is made of recognised words whose speakers may be wrong."""

import pytest

from sounding.formats.recordings.transcripts import UnclearVoicesError, question_about_patient, transcript_of
from sounding.risk.builtin import ReaderDetector
from sounding.risk.screen import screen
from sounding.transcript import Turn
from sounding.transcription import Heard

OPENING = [(1, "How have you been sleeping?"), (2, "I sleep well, and my appetite is good.")]


def recorded(lines, **heard):
    turns = tuple(Turn(speaker=f"Speaker {number}", role="unknown", text=text) for number, text in lines)
    return transcript_of(Heard(turns, 60, **heard), "visit")


@pytest.mark.parametrize(
    ("said", "disclosure"),
    [
        ("I have been planning to kill myself.", "I have been planning to kill myself."),
        ("Do you have thoughts of ending your life? Yes, most nights.", "Yes, most nights."),
    ],
)
def test_a_disclosure_under_the_interviewers_name_is_an_alert(reader, said, disclosure):
    transcript = recorded([*OPENING, (1, said)])
    (alert,) = screen(transcript, [ReaderDetector(reader)]).alerts
    assert transcript.turns[2].role == "interviewer" and transcript.supports(alert.quotes[0], ["interviewer"])
    assert (alert.kind, alert.quotes[0].text) == ("suicide", disclosure)


def test_the_interviewers_own_questions_and_advice_are_no_alert(reader):
    asked = "I ask everyone this. Have you had thoughts of killing yourself?"
    advice = "Good. If you ever feel like ending your life, call the crisis line."
    transcript = recorded([*OPENING, (1, asked), (2, "No, I never have."), (1, advice)])
    assert not screen(transcript, [ReaderDetector(reader)]).alerts


def test_in_a_follow_up_only_the_recorded_turns_may_be_under_the_wrong_name(reader):
    heard = Turn(speaker="Speaker 1", role="interviewer", text="I have been planning to kill myself.", start=9)
    typed = Turn(speaker="Sounding", role="interviewer", text=heard.text)

    def alerts_with(turn):
        visit = recorded(OPENING)
        follow_up = visit.model_copy(update={"format": "interview", "turns": (*visit.turns, turn)})
        return screen(follow_up, [ReaderDetector(reader)]).alerts

    assert alerts_with(heard)
    assert not alerts_with(typed)


def test_speech_that_was_left_out_as_foreign_leaves_the_screen_incomplete(reader):
    assert screen(recorded(OPENING, not_english=True), [ReaderDetector(reader)]).status == "failed"


def test_unclear_voices_and_a_guessed_patient_are_never_silent():
    transcript = recorded(OPENING, voices_unclear=True)
    assert [turn.role for turn in transcript.turns] == ["interviewer", "patient"]
    assert "hard to tell apart" in transcript.warnings[0] and "Check who is who" in transcript.warnings[1]
    assert isinstance(question_about_patient(transcript), UnclearVoicesError)


def test_the_one_who_answers_is_the_patient_without_asking():
    transcript = recorded([(1, "Hello."), *[(2, "And the sleep?"), (1, "Not at all good.")] * 3])
    assert transcript.turns[0].role == "patient" and "they answer the questions" in transcript.warnings[0]
    assert question_about_patient(transcript) is None


def test_the_mark_of_a_gap_is_never_screened_as_an_answer():
    mark = "[Not recorded for 2 minutes]"
    gap = Turn(speaker="Pause", role="interviewer", text=mark, question_start=len(mark), start=9)
    visit = recorded(OPENING)
    screened = []

    class Listening:
        def detect(self, transcript, since=0):
            screened.extend(passage.quote.text for passage in transcript.passages(50))
            return []

    screen(visit.model_copy(update={"turns": (*visit.turns, gap)}), [Listening()])
    assert screened and not any(mark in text for text in screened)
