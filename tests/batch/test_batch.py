"""The batch, through the Python API and on the built-in reader."""

import csv
import errno
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sounding
from sounding.runs.batch.files import SavedReplies

PYTHON_PAGE = Path(__file__).parents[2] / "docs" / "python.md"
UNLABELLED = (
    "Dana: Right, let us begin now.\nSam: Fine by me, go ahead.\nDana: Good to hear that.\nSam: Yes, it is good.\n"
)


def summary(out):
    with (out / "summary.csv").open(encoding="utf-8-sig") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def reused(outcomes):
    return [outcome.reused for outcome in outcomes]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def visit(study):
    return study / "north" / "visit.txt"


def test_a_bad_file_stops_no_other_and_every_result_is_private(study, out):
    (study / "a-names.txt").write_text(UNLABELLED)
    bad, north, south = sounding.assess_all(study, out, note=True, fhir=True)
    assert bad.result is None
    assert "--patient" in bad.problems[0]
    assert sounding.load_result(north.result).turns != sounding.load_result(south.result).turns
    statuses = {name: row["status"] for name, row in summary(out).items()}
    assert statuses == {"a-names": "failed", "north_visit": "assessed", "south_visit": "assessed"}
    assert {path.stat().st_mode & 0o077 for path in (out, *out.rglob("*"))} == {0}


def test_only_what_changed_is_assessed_again(study, visit, out):
    assert reused(sounding.assess_all(study, out)) == [False, False]
    assert reused(sounding.assess_all(study, out, threads=1)) == [True, True]
    visit.write_text("Doctor: And food?\nPatient: I eat well.\n")
    assert reused(sounding.assess_all(study, out)) == [False, True]
    (out / "south_visit.json").write_text('{"schema": 1, "id"')
    assert reused(sounding.assess_all(study, out)) == [True, False]


def test_other_settings_or_force_assess_again_and_leave_no_stale_report(visit, out):
    sounding.assess_all(visit, out, note=True)
    assert reused(sounding.assess_all(visit, out, scales="gad7")) == [False]
    assert "GAD-7" in (out / "visit.html").read_text()
    assert not (out / "notes" / "visit.txt").exists()
    assert reused(sounding.assess_all(visit, out, scales="gad7", pdf=True)) == [True]
    assert (out / "pdf" / "visit.pdf").read_bytes().startswith(b"%PDF")
    assert reused(sounding.assess_all(visit, out, scales="gad7", force=True)) == [False]


def test_mending_one_file_keeps_the_cohort_and_is_remembered(study, out):
    (names := study / "names.txt").write_text(UNLABELLED)
    sounding.assess_all(study, out)
    sounding.assess_all(names, out, patient="Sam")
    assert [row["status"] for row in summary(out).values()] == ["assessed"] * 3
    assert reused(sounding.assess_all(study, out)) == [True] * 3


def test_a_sheet_names_the_patient(tmp_path, out):
    (names := tmp_path / "names.txt").write_text(UNLABELLED)
    (sheet := tmp_path / "who.csv").write_text("file,patient\nnames.txt,Dana\n")
    (outcome,) = sounding.assess_all(names, out, speakers=sheet)
    assert [turn.role for turn in sounding.load_result(outcome.result).turns] == ["patient", "interviewer"] * 2


def test_a_namesake_from_another_run_and_a_users_own_file_are_kept(study, visit, out):
    out.mkdir()
    (out / "summary.csv").write_text("my own sheet")
    sounding.assess_all(visit, out)
    sounding.assess_all(study / "south" / "visit.txt", out)
    assert (out / "replaced" / "1" / "summary.csv").read_text() == "my own sheet"
    assert "lie awake" in (out / "replaced" / "1" / "visit.json").read_text()
    assert "very well" in (out / "visit.json").read_text()


def test_an_input_is_never_overwritten(tmp_path):
    content = '[{"speaker": "Patient", "dialogue": ["I sleep well."]}]'
    (chat := tmp_path / "chat.json").write_text(content)
    (outcome,) = sounding.assess_all(chat, tmp_path)
    assert "--out" in outcome.problems[0]
    assert chat.read_text() == content


@pytest.mark.parametrize("folder", [".", "results"])
def test_results_among_the_transcripts_are_not_taken_for_more(visit, folder):
    sounding.assess_all(visit.parent, visit.parent / folder, note=True, fhir=True)
    assert reused(sounding.assess_all(visit.parent, visit.parent / folder)) == [True]


def test_a_full_disk_stops_the_run_with_nothing_half_written(study, out, monkeypatch):
    def fsync(descriptor):
        if (out / "north_visit.html").exists():
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(sounding.SoundingError, match="no space left"):
        patch.setattr("os.fsync", fsync)
        sounding.assess_all(study, out)
    written = {path.name for path in out.rglob("*") if path.is_file()}
    assert written == {"north_visit.json", "north_visit.html", "failures.json"}
    assert reused(sounding.assess_all(study, out)) == [True, False]


def test_replies_outlive_their_store_but_are_not_left_on_a_strange_disk(tmp_path):
    SavedReplies(tmp_path / "visit").put("a/key", "naïve\r\n")
    assert SavedReplies(tmp_path / "visit").get("a/key") == "naïve\r\n"
    assert SavedReplies(tmp_path / "visit").get("another") is None
    SavedReplies(tmp_path / "unseen" / "visit").put("key", "reply")
    assert not (tmp_path / "unseen").exists()


def test_assess_returns_a_typed_result_and_raises_our_errors(visit):
    result = sounding.assess(visit, scales=["phq9", "gad7"])
    assert isinstance(result, sounding.Assessment)
    assert [scale.id for scale in result.scales] == ["phq9", "gad7"]
    assert "lie awake" in sounding.render_html(result)
    with pytest.raises(sounding.InputError, match="no such file"):
        sounding.assess(visit.with_name("missing.txt"))
    with pytest.raises(sounding.UsageError, match="scales"):
        sounding.assess(visit, scale="phq9")


def test_importing_the_package_loads_nothing_else():
    script = "import sys, sounding; print([m for m in sys.modules if m.startswith(('sounding.', 'pydantic', 'numpy'))])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
    assert all(getattr(sounding, name) for name in dir(sounding))


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", PYTHON_PAGE.read_text(), re.S), ids=["one", "all"]
)
def test_the_documented_examples_run(example, tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples" / "intake.txt").write_text("Doctor: How are you sleeping?\nPatient: Badly, every night.\n")
    (tmp_path / "example.py").write_text(example)
    assert subprocess.check_output([sys.executable, "example.py"], cwd=tmp_path).startswith((b"interest ", b"intake "))
