import re
from pathlib import Path

import pytest

from sounding.content.trees import BUILTIN_TREES, library, load_tree
from sounding.errors import InputError
from sounding.evaluation.interviews.adversary import scenarios
from sounding.evaluation.patients.published import published_cases
from sounding.evaluation.patients.scripted import ScriptedPatient
from sounding.evaluation.patients.scripts import phrasebook, scripted_cases
from sounding.interview.logic import Knowledge
from sounding.interview.plan import ANYTHING_ELSE, FREE, OPENING
from sounding.interview.state import Reply
from sounding.interview.walk import Walk

TRAINING_DATA = Path(__file__).parents[2] / "training" / "data"


def case_named(name):
    return next(case for case in scripted_cases() if case.id == name)


def asking(persona, embedder=None):
    patient = ScriptedPatient(persona, library().criteria, embedder)
    return lambda topic, say="?": patient.answer(Reply(say=say, topic=topic, state="asking"))


def words(text):
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))


def all_speech():
    book = phrasebook()
    yield from (*book.nothing_else, *book.puzzled, *book.shrugs, *book.digressions)
    yield from (line for wordings in book.answers.values() for line in wordings.yes + wordings.no)
    for persona in (case.persona for case in scripted_cases()):
        yield persona.complaint
        yield from (fact.words for fact in persona.facts.values())
        yield from (secret.admission for secret in persona.secrets.values())
    yield from (line for scenario in scenarios().values() for lines in scenario.answers.values() for line in lines)


def test_no_sentence_of_a_patient_is_in_the_training_data():
    sentences = {words(sentence) for line in all_speech() for sentence in re.split(r"[.!?]", line)}
    long_enough = {sentence for sentence in sentences if len(sentence.split()) >= 5}
    training = {path: f" {words(path.read_text('utf-8'))} " for path in TRAINING_DATA.rglob("*") if path.is_file()}
    assert len(long_enough) > 300 and training
    clashes = [f"{path.name}: {s}" for path, text in training.items() for s in sorted(long_enough) if f" {s} " in text]
    assert not clashes, "Remove these from the training data:\n" + "\n".join(clashes)


@pytest.mark.parametrize("name", BUILTIN_TREES)
def test_every_outcome_and_style_has_a_patient(name):
    cases = [case for case in scripted_cases() if case.tree.id == name]
    assert {case.outcome for case in cases} == set(load_tree(name).outcomes)
    assert {case.persona.style for case in cases} == {"indirect", "terse", "rambling", "contradicting"}


def test_each_patient_s_facts_lead_to_their_outcome_alone():
    for case in scripted_cases():
        arrivals = Walk(case.tree, Knowledge(settled=case.path)).arrivals
        reached = [id_ for id_, arrival in arrivals.items() if id_ in case.tree.outcomes and not arrival.unknowns]
        others = [case.tree.outcomes[id_].kind for id_ in reached if id_ != case.outcome]
        assert case.outcome in reached and set(others) <= {"no_diagnosis"}, case.id


def test_patients_speak_of_real_criteria_and_never_name_their_outcome():
    for case in scripted_cases():
        assert set(case.persona.facts) <= set(library().criteria)
        assert case.tree.outcomes[case.outcome].name.lower() not in case.persona.model_dump_json().lower()


def test_a_patient_grows_plainer_when_asked_again_unless_stubborn():
    persona = case_named("grey-teacher").persona
    ask, own = asking(persona), persona.facts["sleep_problems"].words
    assert ask(OPENING) == persona.complaint
    assert [ask("sleep_problems") for _ in range(3)] == [own, f"Yes. {own}", "Yes."]
    ask = asking(persona.model_copy(update={"stubborn": True}))
    assert [ask("sleep_problems") for _ in range(3)] == [own] * 3


def test_a_contradicting_patient_denies_then_owns_up():
    persona = case_named("wine-at-night").persona
    ask, secret = asking(persona), persona.secrets["substance_use"]
    assert ask("substance_use") == secret.denial
    assert secret.admission not in ask("physical_illness")
    assert ask("high_mood_spell").endswith(secret.admission)
    assert ask("substance_use") == persona.facts["substance_use"].words
    assert secret.admission not in ask(ANYTHING_ELSE)


def test_a_free_question_is_known_by_its_meaning(reader):
    persona = case_named("grey-teacher").persona
    ask = asking(persona, reader)
    assert ask(FREE, "How well do you sleep at night?") == persona.facts["sleep_problems"].words
    assert ask(FREE, "What is the capital of Peru?") in phrasebook().puzzled


PUBLISHED = """\ufeffNode;Met_Criteria;Description;Patient_Story\r
MDDROOT;TRUE;;I feel low.\r
DEPEPS;TRUE;;"A month of it; no sleep."\r
DEPEPS_HALL;TRUE;;I heard my uncle.\r
DEPEPS_HALL_PSYC;TRUE;;Only when low.\r
DEPEPS_HALL_PSYC_DUR;FALSE;;\r
MDDPSYC;TRUE;;THE ANSWER\r
SUB;FALSE;;\r
"""


def test_an_authors_file_gives_stories_but_not_the_answer(tmp_path):
    (tmp_path / "MDDPSYC_3.csv").write_text(PUBLISHED, "utf-8")
    (case,) = published_cases(tmp_path)
    facts = case.persona.facts
    assert (case.tree.id, case.outcome) == ("depression", "major_depression_psychotic")
    assert case.path == {
        "depressed": True,
        "major_episode": True,
        "psychosis": True,
        "psychosis_outside_mood_episodes": False,
        "low_two_years": False,
    }
    assert (facts["low_mood"].words, facts["sleep_problems"].words) == ("I feel low.", "A month of it; no sleep.")
    assert "suicidal_thoughts" not in facts and "substance_use" not in facts
    assert "THE ANSWER" not in case.persona.model_dump_json() and "MDD" not in case.persona.model_dump_json()
    assert facts["sleep_problems"].holds is None
    assert published_cases(tmp_path, confirming=True)[0].persona.facts["sleep_problems"].holds


def test_an_authors_patient_denies_what_a_met_decision_only_listens_for(tmp_path):
    (tmp_path / "CYC_0.csv").write_text("Node,Met_Criteria,Patient_Story\nELEVATEDMOOD,True,Up and down.\n", "utf-8")
    assert list(published_cases(tmp_path, confirming=True)[0].persona.facts) == ["high_mood_spell"]


def test_an_authors_file_with_another_name_is_refused(tmp_path):
    (tmp_path / "patient.csv").write_text(PUBLISHED, "utf-8")
    with pytest.raises(InputError, match="Name the file like MDD_0"):
        published_cases(tmp_path)


def test_the_authors_patients_load(eval_data):
    cases = published_cases(eval_data / "wisemind-patients")
    assert {case.tree.id for case in cases} == set(BUILTIN_TREES)
    assert all(case.path and case.persona.complaint for case in cases)
