import csv

import pytest

from sounding.errors import InputError

SCORES = ("scores", "results", "--labels", "labels.csv")
ILL, WELL = [3, 3, 3, 3], [1]
MEASURES = ("accuracy", "balanced_accuracy", "precision", "recall", "f1")


def rounded(screen):
    return [round(screen[measure]["value"], 3) for measure in MEASURES]


@pytest.mark.parametrize(
    ("counts", "row"),
    [((8, 3, 6, 24), [0.780, 0.730, 0.727, 0.571, 0.640]), ((5, 0, 9, 27), [0.780, 0.679, 1.000, 0.357, 0.526])],
    ids=["agent", "human"],
)
def test_table_1_of_the_paper_is_rebuilt_from_its_counts(site, counts, row):
    kinds = [(ILL, "moderate"), (WELL, "severe"), (ILL, "mild"), (WELL, "minimal")]
    people = [kind for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
    for number, (_, severity) in enumerate(people):
        site.result(f"p{number}", [1], severity=severity)
    site.labels({f"p{number}": truth for number, (truth, _) in enumerate(people)})
    assert rounded(site.json(*SCORES)["binary"]) == row


def test_all_three_rows_of_table_1_come_from_people_s_ratings(site):
    # Truth, agent, human: the only joint counts that fit the paper's three rows.
    groups = {(1, 1, 1): 4, (1, 1, 0): 4, (1, 0, 1): 1, (1, 0, 0): 5, (0, 1, 0): 3, (0, 0, 0): 24}
    people = [kind for kind, count in groups.items() for _ in range(count)]
    site.labels({f"p{n}": ILL if truth else WELL for n, (truth, _, _) in enumerate(people)})
    rows = [f"p{n},{12 * human},true,{'moderate' if agent else 'mild'}" for n, (_, agent, human) in enumerate(people)]
    site.write("reviews.csv", "\n".join(["id,total,blind,model_severity", *rows, "p0,0,false,moderate"]))
    screens = site.json("judge", "--ratings", "reviews.csv", "--labels", "labels.csv")["screening"]
    assert rounded(screens["truth_vs_agent"]) == [0.780, 0.730, 0.727, 0.571, 0.640]
    assert rounded(screens["truth_vs_human"]) == [0.780, 0.679, 1.000, 0.357, 0.526]
    assert rounded(screens["human_vs_agent"]) == [0.805, 0.803, 0.364, 0.800, 0.500]


def test_the_two_item_errors_and_coverage(site):
    site.result("a", [1, 3], estimate=6)
    site.result("b", [2, None], estimate=2)
    site.result("c", [0, None])
    site.labels({"a": [1, 0], "b": [1, 2], "c": [0, 2]}, genders={"a": "F", "b": "M", "c": "M"})
    found = site.json(*SCORES)
    assert found["item_mae_pooled"] == pytest.approx(4 / 4)
    assert found["item_mae_mean"] == pytest.approx((1 / 3 + 3) / 2)
    assert (found["coverage"], found["total_mae"]) == (4 / 24, 3)
    assert [(item["mae"], item["n"]) for item in list(found["items"].values())[1:3]] == [(3, 1), (None, 0)]
    assert found["items"]["interest"]["confusion"]["counts"][1] == [0, 1, 1, 0]
    assert {gender: g["item_mae_pooled"]["value"] for gender, g in found["by_gender"].items()} == {"f": 1.5, "m": 0.5}


def test_labels_that_are_no_number_have_no_error(site):
    site.result("a", [1, 2, 3, 3])
    site.labels({"a": [0, "present", "none", ""]})
    found = site.json(*SCORES)
    assert (found["item_mae_pooled"], found["n"]["item_mae_pooled"], found["total_mae"]) == (1, 1, None)
    assert [found["statuses"][kind]["rated"] for kind in ("present", "none", "blank")] == [1, 1, 1]


def test_failed_transcripts_are_counted(site):
    site.result("fine", [1] * 8, severity="mild")
    site.result("half", [1, "failed"])
    site.write("results/cut-off.json", '{"schema": 1, "id": "cut')
    site.write("results/summary.csv", "id,status\nfine,assessed\nunreadable,failed\n")
    site.write("results/other.json", '{"not": "a result"}')
    site.labels({id_: [1] for id_ in ("fine", "half", "cut-off", "unreadable", "never-run")})
    found = site.json(*SCORES)
    assert (found["participants"], found["partly_failed"], found["failed_ids"]) == (4, 1, ["cut-off", "unreadable"])
    assert (found["coverage"], found["binary"]["undecided"]) == (9 / 32, 3)
    assert any("never-run" in warning for warning in found["warnings"])


def test_nothing_scored_gives_nulls_and_a_page(site):
    site.result("a", [], severity="insufficient evidence")
    site.labels({"a": [1]})
    found = site.json(*SCORES, "--out", "report")
    assert (found["item_mae_pooled"], found["risk_coverage"]["area"], found["coverage"]) == (None, None, 0)
    assert (site.folder / "report/report.html").exists()


def test_the_curve_takes_confident_scores_first_and_shares_ties(site):
    site.result("a", [0, 2, 0, 3], confidences=[0.9, 0.5, 0.5, 0.1])
    site.labels({"a": [0]})
    curve = site.json(*SCORES)["risk_coverage"]
    assert curve["risk"] == pytest.approx([0, 1 / 2, 2 / 3, 5 / 4])
    assert curve["coverage"] == [1 / 8, 2 / 8, 3 / 8, 4 / 8]
    assert curve["area"] == pytest.approx(sum(curve["risk"]) / 8)


def test_the_files_keep_ids_as_text(site):
    site.result("=1+<b>", [1, 2], severity="mild")
    site.labels({"=1+<b>": [1]}, genders={"=1+<b>": "$^$"})
    assert "Item MAE" in site.run(*SCORES).stdout
    folder = site.folder / "evaluation/scores"
    page = (folder / "report.html").read_text("utf-8")
    assert "<b>" not in page and page.count("data:image/png") == 3
    assert list(csv.reader((folder / "tables/participants.csv").read_text("utf-8").splitlines()))[1][0] == "'=1+<b>"
    assert (folder / "tables/items.csv").read_text("utf-8-sig").startswith("Item,MAE,MAE low,MAE high,n,")


def test_the_report_is_kept_apart_from_the_results(site):
    site.result("a", [1])
    site.labels({"a": [1]})
    assert site.run(*SCORES, "--out", "results").exit_code == 2


def test_ids_that_match_nothing_are_an_error(site):
    site.result("7", [1])
    site.labels({"007": [1]})
    with pytest.raises(InputError, match="results: 7; labels: 007"):
        site.run(*SCORES)


def test_references_from_outside_the_training_part_are_refused(site):
    for id_, lender in (("a", "t"), ("b", "a")):
        site.result(id_, [1], item={"references": [{"transcript": lender, "score": 1, "similarity": 0.5}]})
    site.labels({"a": [1], "b": [1], "t": [1]})
    site.write("split.json", '{"train": ["t"], "validation": [], "test": ["a", "b"]}')
    assert any("measured here: a" in warning for warning in site.json(*SCORES)["warnings"])
    with pytest.raises(InputError, match="references from a, outside the training part"):
        site.run(*SCORES, "--split", "split.json")


def judged(number, score, kept):
    scores = {"specificity": 5, "completeness": score, "coherence": 5, "accuracy": 5}
    return {"round": number, "judge": "j", "mistakes": [], "scores": scores, "kept": kept}


def test_the_judge_before_and_after_and_against_people(site):
    site.result("a", [1], judge=[judged(1, 2, False), judged(2, 4, True), judged(3, 3, False)])
    site.result("b", [1], judge=[judged(1, 5, True)])
    site.result("c", [1])
    site.write("reviews.csv", "id;completeness;coherence\na;4;5\nb;3;5\nc;1;1\n")
    found = site.json("judge", "results", "--ratings", "reviews.csv", "--out", "report")
    loop, agreement = found["loop"], found["judge_agreement"]
    assert (loop["judged"], loop["revised"], loop["not_judged"]) == (2, 1, 1)
    assert [figure["value"] for figure in loop["metrics"]["completeness"].values()] == [3.5, 4.5, 1]
    completeness = agreement["completeness"]
    assert (completeness["ratings"], completeness["difference"]["value"], completeness["same"]["value"]) == (2, 1, 0.5)
    assert agreement["coherence"]["kappa"] is None and agreement["accuracy"]["ratings"] == 0
