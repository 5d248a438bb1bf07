from collections import Counter
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sounding.errors import InputError
from sounding.evaluation.assessments.split import PARTS, read_split, stratified_split
from sounding.formats.labels import Label

# 142 people, skewed to low totals, with three totals that one person has and three that two share.
COUNTS = [19, 11, 11, 11, 10, 6, 5, 12, 4, 8, 10, 6, 7, 3, 2, 4, 4, 2, 2, 1, 1, 0, 0, 1]
COUNTS[0] += 142 - sum(COUNTS)


def people(totals):
    chance = Random(0)
    return {f"p{n}": Label(id=f"p{n}", total=t, gender=chance.choice("01")) for n, t in enumerate(totals)}


@pytest.mark.parametrize("seed", range(3))
def test_the_paper_s_sizes_rules_and_balance(seed):
    labels = people(total for total, count in enumerate(COUNTS) for _ in range(count))
    split = stratified_split(labels, seed)
    assert [len(split.part(part)) for part in PARTS] == [58, 43, 41]
    for total, count in enumerate(COUNTS):
        homes = [part for part in PARTS for id_ in split.part(part) if labels[id_].total == total]
        assert homes == {1: ["train"], 2: ["validation", "test"]}.get(count, homes)
    for part in PARTS:
        members = [labels[id_] for id_ in split.part(part)]
        assert fmean(m.total for m in members) == pytest.approx(fmean(p.total for p in labels.values()), abs=0.8)
        share = fmean(person.gender == "1" for person in labels.values())
        assert fmean(m.gender == "1" for m in members) == pytest.approx(share, abs=0.06)
    assert stratified_split(dict(reversed(labels.items())), seed) == split != stratified_split(labels, seed + 1)


@given(st.lists(st.integers(0, 24), min_size=3, max_size=80))
def test_everyone_is_in_exactly_one_part(totals):
    split = stratified_split(labels := people(totals), 0)
    assert Counter(id_ for part in PARTS for id_ in split.part(part)) == Counter(list(labels))


def test_two_sheets_are_split_with_their_defects_reported(site):
    header = "Participant_ID,PHQ8_Binary,PHQ8_Score,Gender\n"
    site.write("train.csv", header + "".join(f"{300 + n},0,{n % 3},{n % 2}\n" for n in range(12)))
    site.write("dev.csv", header + "409,0,10,0\n410,,,1\n")
    found = site.json("split", "--labels", "train.csv", "--labels", "dev.csv", "--out", "out")
    assert "409" in found["train"] and list(read_split(site.folder / "out").test) == found["test"]
    assert any("409" in w and "binary" in w for w in found["warnings"])
    assert any("Left out" in w and "410" in w for w in found["warnings"])
    assert "data:image/png" in (site.folder / "out/report.html").read_text("utf-8")


def test_given_lists_are_taken_as_they_are_but_may_not_overlap(site):
    site.labels({id_: [1] for id_ in ("001", "002", "003")})
    site.write("train.txt", "\ufeff001\r\n002\r\n")
    site.write("test.csv", "participant_ID,Gender\n003,1\n")
    arguments = ("split", "--labels", "labels.csv", "--train", "train.txt", "--test")
    found = site.json(*arguments, "test.csv")
    assert (found["train"], found["test"]) == (["001", "002"], ["003"])
    with pytest.raises(InputError, match="001, 002 more than once"):
        site.run(*arguments, "train.txt")
