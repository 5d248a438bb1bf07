from hypothesis import given
from hypothesis import strategies as st

from sounding.transcript import Quote, Transcript, Turn
from tests.dialogue import conversation

speech = st.lists(st.sampled_from(["well", "no.", "Dr.", "why?", "\n", "é…", '"so."', "x" * 90]), max_size=200)


@given(speech.map(" ".join) | st.text(min_size=1), st.integers(5, 80))
def test_passages_hold_every_word_once_at_a_true_position(text, words):
    transcript = conversation("And?", text)
    passages = transcript.passages(words)
    assert "".join("".join(p.quote.text for p in passages).split()) == "".join(text.split())
    assert all(transcript.supports(quote) for p in passages for quote in (p.quote, *p.sentences))


def test_only_the_patients_exact_words_are_evidence():
    transcript = conversation("Any such thoughts?", "I have never thought about it.")
    assert transcript.supports(transcript.quote(1, 2, 12))
    assert not transcript.supports(transcript.quote(0))
    assert not transcript.supports(Quote(turn=1, start=0, end=30, text="I have thought about it."))
    assert not transcript.supports(Quote(turn=-1, start=0, end=1, text="I"))
    assert not transcript.supports(transcript.quote(1, 3, 3))


def test_a_question_reaches_the_patient_past_a_relative_but_is_answered_once():
    said = [
        ("interviewer", "Sleeping?"),
        ("other", "Tell her."),
        ("patient", "No."),
        ("other", "See?"),
        ("patient", "Hm."),
    ]
    transcript = Transcript(id="t", turns=tuple(Turn(speaker=role, role=role, text=text) for role, text in said))
    assert [exchange.question for exchange in transcript.exchanges()] == ["Sleeping?", ""]
