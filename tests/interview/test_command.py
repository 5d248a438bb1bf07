"""The command and its files, on the real reader."""

import io
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sounding.cli.interview_session import JsonLines, Session
from sounding.content.trees import load_tree
from sounding.errors import InputError
from sounding.formats.discovery import find_sources
from sounding.runs.interview_files import InterviewFiles
from tests.interview.scripted import Talk, scripted_interviewer


def objects(process):
    assert process.returncode == 0, process.stderr
    return [json.loads(line) for line in process.stdout.splitlines()]


def test_end_of_input_resume_report_and_follow_up(run_sounding, tmp_path):
    first = objects(
        run_sounding("interview", "--jsonl", "--out", "o", stdin="Just a check-up.\n" + "x" * 9000 + "\n\n")
    )
    assert [line["state"] for line in first] == ["asking"] * 4 + ["inconclusive"]
    assert "too long" in first[2]["say"] and first[-1]["result"]["ending"] == "left"

    second = objects(run_sounding("interview", "--jsonl", "--resume", "o", stdin="no\r\n" * 20))
    result = second[-1]["result"]
    assert second[0] == first[-2]
    assert (result["state"], result["outcomes"][0]["kind"]) == ("concluded", "no_diagnosis")
    files = InterviewFiles(tmp_path / "o" / f"{result['id']}.events.jsonl")
    assert json.loads(files.result.read_text()) == result
    assert "No depressed mood" in files.report.read_text()

    open_items = [item["item"] for item in json.loads(files.assessment.read_text())["follow_up"]]
    third = objects(run_sounding("interview", "--jsonl", "--follow-up", files.assessment, stdin="never\n" * 20))
    assert [line["topic"] for line in third] == [*open_items, "suicidal_thoughts", "suicide_attempt_ever", "closing"]


def test_the_terminal_escalates_with_the_sites_contacts(run_sounding, tmp_path):
    (tmp_path / "contacts.txt").write_text("Ring [ward] 123.\n")
    message = "I have the pills ready and I am going to kill myself tonight.\n"
    process = run_sounding("interview", "--contacts", "contacts.txt", stdin=message)
    assert process.returncode == 0 and "Ring [ward] 123." in process.stdout
    assert "pills" not in process.stderr
    assert json.loads(next(tmp_path.glob("interviews/*.interview.json")).read_text())["state"] == "escalated"
    ours = find_sources([tmp_path / "interviews"])
    assert any(skip.name.endswith(".events.jsonl") for skip in ours.skipped)
    assert all(source.problem for source in ours.sources), "our own output is not taken for a transcript"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--tree", "sadness"], 2, "no tree named"),
        (["--strategy", "knowledge_free"], 2, "needs a language model"),
        (["--resume", "gone"], 1, "does not exist"),
        (["--follow-up", __file__], 1, "is not an assessment"),
    ],
)
def test_wrong_options_are_refused_before_the_opening(run_sounding, arguments, status, message):
    process = run_sounding("interview", "--jsonl", *arguments)
    assert (process.returncode, process.stdout) == (status, "")
    assert message in process.stderr


def test_a_line_cut_short_by_a_crash_is_dropped(tmp_path):
    talk, files = Talk().say("Hello.", "yes"), InterviewFiles.new(tmp_path)
    for event in talk.events[:-1]:
        files.save(event)
    with files.record.open("a") as record:
        record.write('{"type": "ask')
    assert talk.interviewer.resume(files.load(), files.save) == talk.state == files.load()


@pytest.mark.parametrize("numbered", [True, False], ids=["today's record", "the first release's"])
def test_a_record_that_lost_a_line_is_refused_with_the_line(tmp_path, numbered):
    files = InterviewFiles.new(tmp_path)
    if numbered:
        for event in Talk().say("Hello.", "yes").events:
            files.save(event)
    whole = files.record if numbered else Path(__file__).parents[1] / "compatibility/released/open.events.jsonl"
    lines = whole.read_text().splitlines(keepends=True)
    for lost in range(len(lines) - 1):
        files.record.write_text("".join(lines[:lost] + lines[lost + 1 :]))
        with pytest.raises(InputError, match=f"line {lost + 1} is out of place"):
            files.load()


def test_one_window_at_a_time(tmp_path):
    files = InterviewFiles.new(tmp_path)
    with files.held(), pytest.raises(InputError, match="another window"), InterviewFiles(files.record).held():
        pass


def test_the_tree_in_the_docs_works(run_sounding, tmp_path):
    page = (Path(__file__).parents[2] / "docs/trees.md").read_text()
    (tmp_path / "sleep.yaml").write_text(re.search(r"(?s)```yaml\n(.*?)```", page)[1])
    assert "Do you sleep badly" in run_sounding("tree", "sleep.yaml", "--questions").stdout
    talk = Talk(tree=load_tree(tmp_path / "sleep.yaml"))
    talk.play(otherwise="yes", suicidal_thoughts="no", three_nights_a_week="4 nights a week", three_months="A year.")
    assert talk.result.ranked == ("insomnia",)


def test_a_full_disk_does_not_hold_back_the_crisis_wording(tmp_path, monkeypatch, capsys):
    def full(event):
        raise InputError("No space left on device.")

    interviewer, files = scripted_interviewer(), InterviewFiles.new(tmp_path)
    interviewer.start(files.id, files.save)
    monkeypatch.setattr(files, "save", full)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"RISK suicide urgent\n")))
    session = Session(interviewer, files, JsonLines())
    session.run()
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["state"] == "escalated"
    assert "not saved" in session.problems[0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_loses_no_turn(tmp_path):
    command = [sys.executable, "-m", "sounding", "interview", "--jsonl", "--out", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("Just a check-up.", file=process.stdin, flush=True)
        process.stdout.readline()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert json.loads(process.stdout.read())["result"]["answers"] == 1
        assert process.wait() == 130
    assert InterviewFiles.unfinished(tmp_path).load().answers == 1
