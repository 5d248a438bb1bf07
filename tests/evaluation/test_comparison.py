import pytest

COMPARE = ("compare", "bold", "shy", "--labels", "labels.csv")


def test_abstaining_wins_nothing_at_equal_coverage(site):
    for id_ in "abc":
        site.result(id_, [0, 0, 3, 3], run="bold", confidences=[0.9, 0.9, 0.2, 0.2])
        site.result(id_, [0, 0], run="shy")
    site.labels({id_: [0] for id_ in "abc"})
    found = site.json(*COMPARE)
    assert [found["methods"][run]["item_mae_pooled"]["value"] for run in ("bold", "shy")] == [1.5, 0]
    shy = found["differences"]["shy"]
    assert (shy["at_equal_coverage"]["value"], shy["equal_coverage"], shy["on_shared_items"]["n"]) == (0, 0.25, 6)


def test_a_real_difference_has_an_interval_clear_of_zero_and_a_missing_result_is_a_failure(site):
    for number in range(12):
        site.result(f"p{number}", [2 + number % 2], run="bold")
        if number:
            site.result(f"p{number}", [1], run="shy")
    site.labels({f"p{number}": [0] for number in range(12)})
    found = site.json(*COMPARE, "--out", "report")
    assert found["differences"]["shy"]["on_shared_items"]["interval"][1] < 0
    assert found["methods"]["shy"]["failure_rate"]["value"] == pytest.approx(1 / 12)


def test_the_constant_comes_from_the_training_part(site):
    site.result("a", [0], run="bold")
    site.labels({"a": [0], "t": [3] * 8})
    site.write("split.json", '{"train": ["t"], "validation": [], "test": ["a"]}')
    found = site.json("compare", "bold", "--labels", "labels.csv", "--split", "split.json")
    assert found["methods"]["constant (control)"]["item_mae_pooled"]["value"] == 3


def test_the_interviewer_control_finds_a_leak_and_only_a_leak(site):
    for number in range(20):
        question = "Has therapy helped you?" if number % 2 else "Where do you like to travel?"
        site.result(f"p{number}", [0], run="bold", said=[("interviewer", question), ("patient", "It depends.")])
    site.labels({f"p{number}": [3 * (number % 2)] * 8 for number in range(20)})
    methods = site.json("compare", "bold", "--labels", "labels.csv")["methods"]
    assert methods["interviewer's words (control)"]["accuracy"]["value"] == 1
    assert methods["patient's words (control)"]["item_mae_pooled"]["value"] > 1
