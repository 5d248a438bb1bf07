"""Label sheets and their defects."""

import pytest

from sounding.content.scales import load_scale
from sounding.errors import InputError
from sounding.formats.labels import read_labels
from tests.formats.layouts import delimited, workbook

NAMES = ["NoInterest", "Depressed", "Sleep", "Tired", "Appetite", "Failure", "Concentrating", "Moving"]
ITEMS = ["interest", "mood", "sleep", "energy", "appetite", "worth", "concentration", "movement"]
SCORES = [0, 1, 2, 3, 0, 1, 2, 1]
WORDS = ["Not at all", "Several days", "More than half the days", "Nearly every day"]
DAIC = "Participant_ID,PHQ8_Binary,PHQ8_Score,Gender," + ",".join(f"PHQ8_{name}" for name in NAMES)
REDCAP = "record_id," + ",".join(f"phq9_{n}" for n in range(1, 11))


def row(*cells):
    return ",".join(map(str, cells))


@pytest.fixture
def sheet(tmp_path):
    def read(content, scale=None):
        path = tmp_path / "labels.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_labels(path, scale and load_scale(scale))

    return read


@pytest.mark.parametrize(
    "content",
    [
        f"{DAIC}\n{row('007', 1, 10, 0, *SCORES)}\n",
        f"{row('Participant_ID', *(f'PHQ_8{name}' for name in NAMES), 'PHQ_8Total')}\n{row('007', *SCORES, 10)}",
        f"\ufeffsep=;\r\n{REDCAP}\r\n{row('007', *(WORDS[s] for s in SCORES), '', 'Very difficult')}\r\n".replace(
            ",", ";"
        ),
        f"Baseline\n\n{row('ID', *ITEMS)}\n,,\n{row('007.txt', *(f'{s}.0' for s in SCORES))}\n".encode("utf-16"),
        f"{row('id', *(f'PHQ{n}' for n in range(1, 9)))}\n{row('007', *(f'{s + 1} - {WORDS[s]}' for s in SCORES))}",
        f"{REDCAP}\n007{',' * 10}\n{row('007', *SCORES, '', 4)}\n",
        workbook([("Subject", *ITEMS), ("007", *SCORES)]),
    ],
    ids=["daic-woz", "e-daic", "redcap words", "title rows", "coded words", "redcap events", "workbook"],
)
def test_every_sheet_gives_the_same_label(sheet, content):
    read = sheet(content)
    label = read.labels["007"]
    assert (label.items, label.total, label.binary) == (dict(zip(ITEMS, SCORES, strict=True)), 10, True)
    assert not read.warnings


def test_a_blank_stays_missing_and_a_wrong_binary_is_derived(sheet):
    read = sheet(f"{DAIC}\n{row(1, 0, 8, 0, 0, 1, '', *SCORES[3:])}\n{row(2, 0, 10, 1, *SCORES)}\n")
    assert ("sleep" in read.labels["1"].items, read.labels["1"].total, read.labels["2"].binary) == (False, 8, True)
    assert "1: no score for sleep" in read.warnings[0]
    assert "2: the total is 10 but the binary says 0" in read.warnings[1]


def test_test_sheets_have_totals_or_nothing(sheet):
    assert sheet("Participant_ID,PHQ_Binary,PHQ_Score,Gender\n3,1,14,1\n").labels["3"].total == 14
    assert sheet("id,PHQ8\n3,2\n").labels["3"].items == {}
    read = sheet("participant_ID,Gender\n3,Female\n")
    assert (read.labels["3"].gender, read.warnings) == ("female", ("The sheet has no scores.",))


def test_the_total_is_the_scales_own(sheet):
    content = f"{REDCAP},phq9_total,gad7_1\n{row('a', *SCORES, 2, 3, 12, 3)}\n"
    assert [sheet(content, scale).labels["a"].total for scale in ("phq8", "phq9", "gad7")] == [10, 12, None]
    assert sheet(content, "gad7").labels["a"].items == {"nervous": 3}


def test_present_and_none_are_no_scores(sheet):
    label = sheet("id,mood,sleep,energy\na,present,none,0\n").labels["a"]
    assert (label.items, label.present, label.not_discussed) == ({"energy": 0}, {"mood"}, {"sleep"})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,4\n", "row 2, column sleep.*coded 1-4"),
        ("a,-99\n", "code for a missing answer"),
        ("a,1.5\n", "not a score"),
        ("a,1\nb,1\na,2\n", '"a" has several rows'),
        ("a,1,2\n", "more cells"),
        ("", "no rows"),
    ],
)
def test_a_defect_that_would_falsify_scores_is_refused(sheet, rows, message):
    with pytest.raises(InputError, match=message):
        sheet(f"id,sleep\n{rows}")


def test_ids_that_match_nothing_are_listed(sheet):
    matched = sheet("id,total\n007,1\np2,2\n").match(["7", "P2"])
    assert list(matched.labels) == ["P2"]
    assert matched.warnings[-2:] == ("No transcript for 1 labelled id: 007.", "No label for 1 transcript: 7.")


def survey(scale, id_column, header_rows):
    """As Qualtrics exports a grid of questions."""
    items = load_scale(scale).items
    columns = [
        ("StartDate", "Start Date", "2026-03-14 10:00:00"),
        ("ResponseId", "Response ID", "R_1abc"),
        ("ExternalReference", "External Data Reference", ""),
        (*id_column, "007"),
        ("Q2", "How did you hear of us?", "A friend"),
        *((f"Q3_{n}", f"How often were you bothered? - {item.text}", WORDS[n % 4]) for n, item in enumerate(items, 1)),
    ]
    names, wording, answers = zip(*columns, strict=True)
    return [*[names, wording, [f'{{"ImportId":"{name}"}}' for name in names]][:header_rows], answers]


@pytest.mark.parametrize("scale", ["phq8", "phq9", "gad7"])
@pytest.mark.parametrize("id_column", [("Q1", "Please enter your participant ID:"), ("record_id", "record_id")])
@pytest.mark.parametrize(("save", "header_rows"), [(delimited, 3), (workbook, 2)])
def test_a_survey_export_has_several_header_rows(sheet, scale, id_column, save, header_rows):
    read = sheet(save(survey(scale, id_column, header_rows)), scale)
    assert list(read.labels) == ["007"]
    assert read.labels["007"].items == {item.id: n % 4 for n, item in enumerate(load_scale(scale).items, 1)}
    assert not read.warnings


def test_a_survey_exports_own_names_are_used_when_its_wording_is_unknown(sheet):
    names = ["id", *(f"PHQ8_{n}" for n in range(1, 9))]
    rows = [names, ["Your code", *(f"Frage {n}" for n in range(8))], [f'{{"ImportId":"{n}"}}' for n in names]]
    assert sheet(delimited([*rows, ["007", *SCORES]])).labels["007"].total == 10
    with pytest.raises(InputError, match="row 4"):
        sheet(delimited([*rows, ["007", 9, *SCORES[1:]]]))
