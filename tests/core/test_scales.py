from pathlib import Path

import pytest

from sounding.content.scales import load_scale
from sounding.errors import InputError, UsageError

EXAMPLE = Path(__file__).parents[2] / "examples/shift-strain.yaml"


@pytest.mark.parametrize(("name", "items", "highest"), [("phq8", 8, 24), ("PHQ-9", 9, 27), ("gad7", 7, 21)])
def test_built_in_scales(name, items, highest):
    scale = load_scale(name)
    assert (len(scale.items), scale.max, scale.band(9), scale.band(10)) == (items, highest, "mild", "moderate")


def test_days_become_scores_and_one_day_counts_on_item_nine():
    scale = load_scale("phq9")
    assert [scale.item("sleep").score_for_days(days) for days in (0, 1, 2, 6, 7, 11, 12)] == [0, 0, 1, 1, 2, 2, 3]
    assert scale.item("self_harm").score_for_days(1) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scale_loads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "scale.yaml"
    path.write_text(EXAMPLE.read_text().replace("Never", "No").replace("Rarely", "Très rare"), encoding, newline="\r\n")
    anchors = load_scale(path).item("headaches").anchors
    assert (anchors[0], anchors[1]) == ("No", "Très rare")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("min: 9, max: 19", "min: 10, max: 19", "no gap or overlap"),
        ("id: lonely", "id: headaches", "used twice"),
        ("cutoff: 9", "cutoff: 9\ncutoff: 3", "given twice"),
        ("max: 8\n", "max: 0\n", "above its min"),
        ("    text: Having headaches\n", "", "items.1.text"),
        ("name: Headaches", "name: Head: aches", "line 9"),
    ],
)
def test_a_faulty_scale_is_refused_with_its_cause(tmp_path, old, new, message):
    path = tmp_path / "scale.yaml"
    path.write_text(EXAMPLE.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        load_scale(path)


def test_an_unknown_scale_lists_the_known_ones():
    with pytest.raises(UsageError, match="phq9"):
        load_scale("phq10")


def test_check_command(run_sounding, tmp_path):
    assert "valid scale of 3 items, 1 to 19" in run_sounding("check", EXAMPLE).stdout
    (tmp_path / "bad.yaml").write_text("items: []")
    refused = run_sounding("check", "bad.yaml")
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
