"""A results folder across runs: nothing drops out of its overviews, and nothing is deleted in silence."""

import os
from pathlib import Path

import pytest

import sounding
from sounding.runs.batch.executor import Executor
from sounding.runs.batch.observer import Observer
from sounding.runs.batch.run import Batch
from sounding.runs.locks import Lock
from sounding.runs.settings import Settings
from tests.batch.test_batch import UNLABELLED, summary

VISIT = "Doctor: How are you sleeping?\nPatient: I sleep very well.\n"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def late(tmp_path):
    (path := tmp_path / "late.txt").write_text(VISIT)
    return path


@pytest.fixture
def unnamed(tmp_path):
    """Two files with one stem, in neither of which the patient can be told."""
    for site in "ab":
        (tmp_path / "unnamed" / site).mkdir(parents=True)
        (tmp_path / "unnamed" / site / "talk.txt").write_text(UNLABELLED)
    return tmp_path / "unnamed"


def statuses(out):
    return {id_: row["status"] for id_, row in summary(out).items()}


@pytest.mark.parametrize("only_the_summary_is_left", [False, True])
def test_mending_one_failure_leaves_the_other_listed(unnamed, out, only_the_summary_is_left):
    sounding.assess_all(unnamed, out)
    if only_the_summary_is_left:
        (out / ".working" / "failures.json").unlink()
    sounding.assess_all(unnamed / "a" / "talk.txt", out, patient="Sam")
    assert statuses(out) == {"talk": "assessed", "b_talk": "failed"}
    assert summary(out)["b_talk"]["alerts"] == "NOT SCREENED"
    assert "b_talk" in (out / "index.html").read_text()


def test_a_failure_leaves_with_its_file_but_not_when_the_study_moves(unnamed, late, out):
    sounding.assess_all(unnamed, out)
    (unnamed / "a" / "talk.txt").unlink()
    (unnamed / "b").rename(unnamed / "c")
    sounding.assess_all(late, out)
    assert statuses(out) == {"b_talk": "failed", "late": "assessed"}


def test_what_a_stopped_run_did_not_reach_is_listed(study, late, out):
    class Stopping(Observer):
        def finished(self, *_):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Batch([study], out, Settings(), observer=Stopping()).run(Executor())
    sounding.assess_all(late, out)
    assert statuses(out) == {"late": "assessed", "north_visit": "assessed", "south_visit": "failed"}


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: b"", lambda data: bytes(len(data))])
def test_a_damaged_result_is_a_failed_row_until_it_is_assessed_again(study, late, out, damage):
    sounding.assess_all(study, out)
    (out / "north_visit.json").write_bytes(damage((out / "north_visit.json").read_bytes()))
    (out / "my-notes.json").write_text('{"site": "north"')
    sounding.assess_all(late, out)
    assert statuses(out) == {"late": "assessed", "north_visit": "failed", "south_visit": "assessed"}
    assert "damaged" in summary(out)["north_visit"]["problems"]
    sounding.assess_all(study, out)
    assert set(statuses(out).values()) == {"assessed"}


def test_damaged_and_missing_reports_are_made_again(study, late, out):
    sounding.assess_all(study, out, pdf=True, note=True, fhir=True)
    cut = [out / name.format("north_visit") for name in ("{}.html", "pdf/{}.pdf", "notes/{}.txt", "fhir/{}.json")]
    sizes = [path.stat().st_size for path in cut]
    for path, size in zip(cut, sizes, strict=True):
        os.truncate(path, size // 2)
    (out / "south_visit.html").unlink()
    (edited := out / "notes" / "south_visit.txt").write_text("Seen again on Friday.")
    sounding.assess_all(late, out)
    assert [path.stat().st_size for path in cut] == sizes
    assert (out / "south_visit.html").exists()
    assert edited.read_text() == "Seen again on Friday."


def test_a_result_of_other_settings_is_kept_with_its_reports(late, out):
    class Listening(Observer):
        notices = []
        notice = notices.append

    sounding.assess_all(late, out, scales="gad7", pdf=True)
    Batch([late], out, Settings(), observer=Listening()).run(Executor())
    assert sounding.load_result(out / "replaced" / "1" / "late.json").scales[0].id == "gad7"
    assert (out / "replaced" / "1" / "pdf" / "late.pdf").exists()
    assert "replaced" in Listening.notices[0]


def test_a_second_run_into_a_busy_folder_is_refused(late, out):
    class Intruding(Observer):
        def starting(self, count):
            with pytest.raises(sounding.SoundingError, match="another run is writing"):
                sounding.assess_all(late, out, scales="gad7")

    Batch([late], out, Settings(), observer=Intruding()).run(Executor())
    assert sounding.assess_all(late, out)[0].reused


def test_each_visit_of_a_table_gets_its_result(tmp_path, out):
    (table := tmp_path / "march.csv").write_text(f'visit_id,dialogue\nK7,"{VISIT}"\nK9,"{UNLABELLED}"\n')
    sounding.assess_all(table, out)
    assert statuses(out) == {"K7": "assessed", "K9": "failed"}
    (sheet := tmp_path / "who.csv").write_text("id,patient\nK9,Sam\n")
    assert [outcome.reused for outcome in sounding.assess_all(table, out, speakers=sheet)] == [True, False]
    assert statuses(out) == {"K7": "assessed", "K9": "assessed"}


def test_a_lock_is_released_where_an_open_file_cannot_be_deleted(tmp_path, monkeypatch):
    """Windows is imitated: deleting the file fails for as long as the lock is held."""
    path, unlink = tmp_path / "lock", Path.unlink
    lock = Lock(path)
    assert lock.acquire()

    def unlink_if_closed(self):
        if lock._lock.is_locked:
            raise PermissionError
        unlink(self)

    with monkeypatch.context() as patch:
        patch.setattr("sounding.runs.locks.sys", type("Windows", (), {"platform": "win32"}))
        patch.setattr(Path, "unlink", unlink_if_closed)
        lock.release()
    assert not path.exists()
