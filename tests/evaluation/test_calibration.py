import json
import subprocess
import sys
from random import Random
from statistics import fmean

import pytest

from sounding.assessment.calibration import Calibration
from sounding.assessment.conclusions import conclude
from sounding.assessment.result import ItemScore
from sounding.content.scales import load_scale
from sounding.errors import InputError

PHQ8 = load_scale("phq8")
CALIBRATE = ("calibrate", "results", "--labels", "labels.csv")


def person(chance):
    """At this site, what is left unsaid is as bad as what is said, so the plain estimate runs low."""
    level = chance.randint(0, 3)
    truth = [min(3, max(0, level + chance.choice((-1, 0, 0, 1)))) for _ in range(8)]
    return truth, truth[:4]


def found(scores):
    statuses = {None: "not_discussed", "failed": "failed"}
    padded = zip(PHQ8.items, [*scores, *[None] * 8], strict=False)
    items = [ItemScore(id=i.id, status=statuses.get(s, "rated"), score=None if s in statuses else s) for i, s in padded]
    return conclude(PHQ8, items)


def applied(calibration, result):
    return conclude(PHQ8, result.items, calibration.coefficients_for(PHQ8))


def fitted(site, count):
    chance = Random(0)
    people = {f"p{number}": person(chance) for number in range(count)}
    for id_, (_, said) in people.items():
        site.result(id_, said, said=[("patient", id_)])
    site.labels({id_: truth for id_, (truth, _) in people.items()})
    site.json(*CALIBRATE, "--out", "fit")
    return Calibration.model_validate_json((site.folder / "fit/calibration.json").read_text("utf-8"))


def test_it_beats_the_plain_estimate_on_new_people_and_its_interval_holds(site):
    calibration, chance = fitted(site, 60), Random(1)
    new = [(sum(truth), found(said)) for truth, said in (person(chance) for _ in range(300))]
    totals = [(truth, result.total, applied(calibration, result).total) for truth, result in new]
    plain = fmean(abs(before.estimate - truth) for truth, before, _ in totals)
    assert fmean(abs(after.estimate - truth) for truth, _, after in totals) < 0.6 * plain
    assert fmean(after.interval[0] <= truth <= after.interval[1] for truth, _, after in totals) > 0.85
    assert all(before.low <= after.estimate <= before.high == after.high for _, before, after in totals)
    for unknown in (found([]), found([3, "failed"])):
        assert applied(calibration, unknown).total == unknown.total


def test_too_few_people_are_refused(site):
    with pytest.raises(InputError, match="needs 9"):
        fitted(site, 8)


def test_assess_applies_it_without_the_research_extra(site):
    fitted(site, 12)
    site.write("visit.txt", "Doctor: How are you sleeping?\nPatient: I can't sleep, every single night.\n")
    without_extra = (
        "import sys; sys.modules.update(sklearn=None, scipy=None, matplotlib=None); import sounding.__main__"
    )
    command = [sys.executable, "-c", f"{without_extra}; from sounding.cli import main; main()", "assess", "visit.txt"]
    done = subprocess.run([*command, "--json", "--calibration", "fit/calibration.json"], capture_output=True, text=True)
    total = json.loads(done.stdout)["scales"][0]["total"]
    assert "12 labelled interviews" in total["method"]
    assert total["interval"][0] <= total["estimate"] <= total["interval"][1]

    other = subprocess.run([*command, "--scale", "gad7", "--calibration", "fit/calibration.json"], capture_output=True)
    assert other.returncode == 2 and b"--scale phq8" in other.stderr
