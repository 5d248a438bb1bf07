import numpy as np
import pytest
from sklearn import metrics

from sounding.evaluation.statistics import Bootstrap, proportion, screening


def test_screening_agrees_with_scikit_learn():
    truths, guesses = (np.random.default_rng(seed).random(60) < 0.4 for seed in (1, 2))
    found = screening(truths.tolist(), guesses.tolist(), Bootstrap())
    for name in ("accuracy", "balanced_accuracy", "precision", "recall", "f1"):
        estimate = getattr(found, name)
        assert estimate.value == pytest.approx(getattr(metrics, f"{name}_score")(truths, guesses))
        assert estimate.interval[0] < estimate.value < estimate.interval[1]


def test_a_measure_with_nothing_to_divide_by_is_none():
    found = screening([False, False, None], [False, None, True], Bootstrap())
    assert (found.precision.value, found.recall.value, found.f1.value) == (None, None, None)
    assert (found.accuracy.value, found.undecided, found.accuracy_counting_undecided.value) == (1, 1, 0.5)
    assert Bootstrap().mean([]).value is None


def test_intervals_resample_people_not_items():
    people = np.random.default_rng(0).normal(size=30)
    once, eightfold = Bootstrap().mean(people), Bootstrap().mean(np.tile(people[:, None], 8))
    assert eightfold.interval == pytest.approx(once.interval)
    assert np.ptp(once.interval) == pytest.approx(2 * 1.96 * people.std() / np.sqrt(30), rel=0.1)


def test_the_seed_fixes_the_interval():
    values = np.random.default_rng(0).normal(size=30)
    assert Bootstrap(3).mean(values) == Bootstrap(3).mean(values) != Bootstrap(4).mean(values)


def test_a_perfect_run_still_has_an_interval():
    assert proportion(10, 10).interval == pytest.approx((0.722, 1), abs=0.001)
    assert screening([True] * 10, [True] * 10, Bootstrap()).accuracy == proportion(10, 10)
    assert Bootstrap().mean([2] * 10).interval is None
