"""What a small model is asked, and what is done with its replies. The model is scripted, and the reader is real."""

import re

import pytest

from sounding.assessment.result import Note, Statement
from sounding.runs.interviewer import Interviewer
from sounding.runs.settings import Settings
from tests.fake_server import Fault
from tests.models.test_agents import SLEEP, answering, items

RAMBLING = "So my knee, the left, that, they did it in 2019, the operation, and it never, it never came right."
QUOTED = "“"


@pytest.fixture
def small(server):
    server.routes["/api/show"]["model_info"]["general.parameter_count"] = 3_100_000_000
    return server


@pytest.fixture
def knee(dialogue, monkeypatch):
    """A visit of one answer, which the draft quotes whole."""
    talk = dialogue(("Have you had any surgery or medical problems?", RAMBLING))
    quoted = Statement(section="biological", heading="medical_history", text=f"“{RAMBLING}”", quotes=(talk.quote(1),))
    monkeypatch.setattr("sounding.assessment.builtin.note.ComposedNote.write", lambda *_: Note(statements=(quoted,)))
    return talk


def about_the_knee(result):
    [text] = [statement.text for statement in result.note.statements if "nee" in statement.text]
    return text


def asked_for(server, field):
    return [request for request in server.requests if field in request.fields]


def test_a_faithful_rewording_takes_the_place_of_a_quotation(small, assess, knee):
    small.answer = answering(note={"note": "The patient had a left knee operation in 2019, which never came right"})
    assert about_the_knee(assess(knee)) == "Had a left knee operation in 2019, which never came right."


@pytest.mark.parametrize(
    "text",
    [
        "Had a left knee operation, which never came right.",
        "Had a left knee operation in 2018, which never came right.",
        "Had a left knee operation in 2019, which came right.",
        "Had a left knee arthroplasty in 2019, which never restored satisfactory function.",
        "Her left knee never came right after an operation in 2019.",
        "My left knee never came right after an operation in 2019.",
        "Mother's left knee never came right after an operation in 2019.",
        "Had a left knee operation in 2019, and has never been able to work or drive since.",
    ],
)
def test_a_rewording_that_loses_or_adds_anything_leaves_the_quotation(small, assess, knee, text):
    small.answer = answering(note={"note": text})
    result = assess(knee)
    assert asked_for(small, "note") and QUOTED in about_the_knee(result)


def test_the_note_is_whole_when_the_model_cannot_reword(small, assess, knee):
    small.answer = answering(note=Fault(400))
    result = assess(knee)
    assert QUOTED in about_the_knee(result)
    assert any("could not be reworded" in warning for warning in result.warnings)


def test_the_judges_verdict_is_listed_against_its_statement(small, assess, knee):
    reworded = "Reports a left knee operation in 2019, which never came right."
    small.answer = answering(note={"note": reworded}, verdict={"verdict": "wrong"})
    result = assess(knee)
    [fault] = [mistake for mistake in result.judge[0].mistakes if mistake.metric == "accuracy"]
    assert result.note.statements[fault.statement].text == reworded


def test_the_severity_is_chosen_among_the_bands_that_the_items_allow(small, assess, dialogue):
    talk = dialogue(
        ("How do you sleep?", "Badly, every single night."),
        ("How is your mood?", "I feel down every day."),
        ("How is your energy?", "I'm exhausted every day."),
        ("And your appetite?", "I have no appetite, every day."),
    )
    small.answer = answering(severity={"severity": "severe"})
    result = assess(talk, roles={"scores": "builtin"})
    [review] = asked_for(small, "severity")
    assert review.fields["severity"]["enum"] == ["moderate", "moderately severe", "severe"]
    assert result.review.severity == "severe"


def test_a_small_model_judges_and_reviews_only_when_told_to(small, assess):
    result = assess(ask="doubtful")
    assert [result.provenance.models[role].spec for role in ("note", "judge", "review")] == [
        "ollama:fake",
        "builtin",
        "builtin",
    ]
    assert any("the judge and the review stayed built in" in warning for warning in result.warnings)
    assert assess(ask="doubtful", roles={"judge": "ollama:fake"}).judge[0].judge == "ollama:fake"


def test_no_severity_is_asked_for_when_too_few_items_have_a_score(server, assess):
    result = assess(ask="doubtful")
    assert (asked_for(server, "severity"), result.review.severity) == ([], "insufficient evidence")


def test_a_small_model_is_pointed_at_lines_and_that_is_on_record(server, assess):
    server.routes["/api/show"]["model_info"]["general.parameter_count"] = 1_700_000_000
    result = assess()
    about_sleep = next(request for request in server.requests if SLEEP in request.prompt)
    assert about_sleep.fields["lines"]["items"]["enum"] == [1]
    assert not result.failures and "--shortlist" in result.warnings[-1]
    assert result.provenance.settings["shortlisted"] == ["scores", "note", "judge", "review"]
    assert assess(shortlist="off").provenance.settings["shortlisted"] == []


@pytest.mark.parametrize(
    ("finding", "degree", "is_marked"), [(0, 0, False), (0, 2, True), (1, 0, True), (2, 0, True)], ids=str
)
def test_a_score_that_the_reader_disputes_is_marked_for_review(small, assess, dialogue, finding, degree, is_marked):
    def choose(request):
        return {name: request.fields[name]["enum"][place] for name, place in (("finding", finding), ("degree", degree))}

    small.answer = answering(degree=choose)
    result = assess(dialogue(("How do you sleep?", "I lie awake about two nights a week.")))
    assert items(result)["sleep"].needs_review == is_marked


def test_a_digest_holds_only_the_picked_lines_and_says_so(server, assess, dialogue):
    errands = [(f"And on day {n}?", f"I bought {n} apples at the market.") for n in range(30)]
    talk = dialogue(*errands, ("How do you sleep?", "Badly, I lie awake every night."))
    result = assess(talk, shortlist="digest")
    shown = {re.search("<transcript>.*</transcript>", request.prompt, re.S)[0] for request in server.requests}
    [digest] = shown
    assert "How do you sleep?\n[31] Patient: Badly" in digest and digest.count("apples") < 5
    assert not result.failures and "lines that ollama:fake could read" in result.warnings[-1]
    assert items(result)["sleep"].quotes == (talk.quote(61),)


@pytest.mark.parametrize(("shortlist", "holds"), [("auto", False), ("off", True)])
def test_a_small_model_cannot_turn_a_denial_into_a_symptom(small, shortlist, holds):
    small.answer = answering(action={"action": "met", "kind": "answer"})
    settings = Settings(roles={"reasonable": "ollama:fake"}, base_url=small.url, threads=1, shortlist=shortlist)
    interviewer, events = Interviewer(settings), []
    state = interviewer.start("t", events.append, tree="depression")
    state = interviewer.answer(state, "I used to love gardening, and now I cannot be bothered with it.", events.append)
    while state.questions[-1].topic != "substance_use":
        state = interviewer.answer(state, "Yes.", events.append)
    state = interviewer.answer(state, "I am teetotal, and I have not taken a tablet in years.", events.append)
    assert state.inquiry("substance_use").holds == holds
