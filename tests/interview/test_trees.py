import pytest

from sounding.content.trees import BUILTIN_TREES, library, load_tree
from sounding.errors import InputError, UsageError
from sounding.interview.result import Step, TreePath
from sounding.reports.tree import tree_as_html

OWN = """
id: sleep
name: Sleep
start: first
nodes:
  first: {test: sleep_problems, yes: second, no: sleeps_well}
  second: {test: snoring, yes: apnoea, no: major_depression}
criteria:
  snoring: {text: The patient snores., closed: "Do you snore?"}
outcomes:
  sleeps_well: {name: Sleeps well, kind: no_diagnosis}
  apnoea: {name: <b>Apnoea</b>}
"""
BIGTREE = """path,name,parent,Description
/ROOT,ROOT,,
/ROOT/LOW,LOW,ROOT,"Break the ice. The criteria are met if the patient has low mood, most days. Be careful."
/ROOT/LOW/LONG,LONG,LOW,The criteria are met if the patient constantly worries about their health.
/ROOT/LOW/LONG/ILL,ILL,LONG,Illness anxiety
/ROOT/LOW/LONG/WELL,WELL,LONG,
/ROOT/LOW/WELL,WELL,LOW,
"""


def load(tmp_path, text, name="tree.yaml", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return load_tree(tmp_path / name)


@pytest.mark.parametrize(("name", "leaves", "decisions"), [("mdd", 25, 24), ("bp", 16, 15), ("anx", 26, 25)])
def test_every_published_code_is_mapped(name, leaves, decisions):
    tree = load_tree(name)
    assert (len(tree.published), len(tree.published_nodes)) == (leaves, decisions)


def test_every_criterion_has_questions_and_an_explanation_with_an_example():
    for id_, criterion in library().criteria.items():
        questions = list(filter(None, (criterion.open, criterion.closed, criterion.gentle)))
        assert len(set(questions)) == len(questions) and all(question.endswith("?") for question in questions), id_
        assert "for example" in criterion.explain.lower(), id_
        assert criterion.text.startswith("The patient"), id_


def test_the_library_holds_no_unused_rule_or_outcome():
    trees = [load_tree(name) for name in BUILTIN_TREES]
    kept_for_sites = {"psychosis_reported", "two_trauma_reactions"}
    assert {id_ for tree in trees for id_ in tree.rules} | kept_for_sites == set(library().rules)
    assert {id_ for tree in trees for id_ in tree.outcomes} == set(library().outcomes)


def test_a_sites_tree_borrows_from_the_library(tmp_path):
    tree = load(tmp_path, OWN)
    assert set(tree.criteria) == {"sleep_problems", "snoring"}
    assert tree.outcomes["major_depression"].icd10 == "F32.9"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("yes: apnoea", "yes: apnea", "leads to 'apnea'"),
        ("test: snoring", "test: snores", "uses 'snores'"),
        ("no: major_depression", "no: first", "circle"),
        (", no: major_depression", "", "can end with no outcome"),
        ("start: first", "start: zero", "'start' names 'zero'"),
        ("yes: apnoea", "yes: sleeps_well", "nothing leads to 'apnoea'"),
        ("criteria:", "rules:\n  r: {text: R, needs: 3, of: [snoring]}\ncriteria:", "too few members"),
        ("criteria:", "rules:\n  r: {text: R, needs: any, of: [r]}\ncriteria:", "circle"),
        ("closed:", "question:", "closed"),
        ("start: first", "start: first\nchecklists: [snoring]", "not a criterion with 'covers'"),
    ],
)
def test_a_faulty_tree_is_refused_with_the_cause(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, OWN.replace(old, new))


def test_an_unknown_name_lists_the_trees():
    with pytest.raises(UsageError, match="depression, bipolar, anxiety"):
        load_tree("sadness")


def test_bigtree_first_child_is_met(tmp_path):
    tree = load(tmp_path, BIGTREE, "tree.csv")
    assert (tree.start, tree.nodes["LOW"].yes, tree.nodes["LOW"].no) == ("LOW", ("LONG",), ("WELL",))
    assert tree.outcomes["ILL"].name == "Illness anxiety"
    assert tree.criteria["LOW"].closed == "Is this true for you: you have low mood, most days?"
    assert tree.criteria["LONG"].closed == "Is this true for you: you constantly worry about your health?"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_bigtree_as_a_spreadsheet_saves_it(tmp_path, encoding):
    saved = BIGTREE.replace(",", ";").replace("mood;", "mood,").replace("\n", "\r\n") + ";;;\r\n"
    assert load(tmp_path, saved, "tree.txt", encoding) == load(tmp_path, BIGTREE, "tree.csv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BIGTREE.replace("/ROOT/LOW/WELL,WELL,LOW,\n", ""), "has 1 child"),
        (BIGTREE + "/ROOT/A/B,B,A,\n", "which has no row"),
        (BIGTREE + "/ROOT/LOW/WELL,WELL,LOW,\n", "row 8"),
        ("id,score\n1,2\n", "is not a tree"),
        ("", "is not a tree"),
    ],
)
def test_a_faulty_bigtree_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text, "tree.csv")


def test_the_drawing_marks_the_path_and_escapes_names(tmp_path):
    steps = [Step(node=node, test="", text="", verdict="met", criteria=()) for node in ("first", "second")]
    html = tree_as_html(load(tmp_path, OWN), TreePath(tree="sleep", name="", steps=steps, outcomes=("apnoea",)))
    assert html.count("on-path") == 3
    assert "<strong>&lt;b&gt;Apnoea&lt;/b&gt;</strong>" in html
