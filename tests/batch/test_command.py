"""`sounding assess`, as a process."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import sounding
from sounding.formats.discovery import find_sources
from tests.fake_server import FakeServer, Fault, example

DEMO = Path(__file__).parents[2] / "examples" / "intake.txt"


@pytest.fixture
def start(tmp_path):
    def started(*arguments, **streams):
        command = [sys.executable, "-m", "sounding", "assess", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=tmp_path, text=True, **pipes | streams)

    return started


def add_visits(study, count):
    for number in range(count):
        (study / f"p{number}.txt").write_text(f"Doctor: How is your mood?\nPatient: Low on {number + 2} days.\n")


def test_the_demo_raises_its_alert_and_writes_the_report(run_sounding, tmp_path):
    run = run_sounding("assess", DEMO, "--scale", "phq9", "--scale", "gad7", "--note", "--docx", "--fhir")
    assert run.returncode == 0
    assert run.stdout.index("Suicidal thoughts") < run.stdout.index("PHQ-9") < run.stdout.index("GAD-7")
    assert "sounding-results/intake.html" in run.stderr
    assert "wake up" in (tmp_path / "sounding-results" / "intake.html").read_text()
    ours = find_sources([tmp_path])
    skipped = {Path(skip.name).name for skip in ours.skipped}
    assert {"summary.csv", "intake.txt", "intake.docx", "intake.json"} <= skipped
    assert all(source.problem for source in ours.sources), "our own output is not taken for a transcript"


def test_json_lines_equal_the_files_and_failures_come_last(run_sounding, study, tmp_path):
    run = run_sounding(
        "assess", "-", "missing.txt", study, "--json", "--jobs", 2, "--out", "o", stdin="Patient: Très bien."
    )
    lines = {json.loads(line)["id"]: line for line in run.stdout.splitlines(keepends=True)}
    assert lines == {
        name: (tmp_path / "o" / f"{name}.json").read_text() for name in ("stdin", "north_visit", "south_visit")
    }
    assert run.returncode == 1
    assert run.stderr.splitlines()[-1].startswith("missing.txt: no such file")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--jobs", "0"], 2, "--jobs"),
        (["--scale", "phq99"], 2, "no scale"),
        (["--out", "study/north/visit.txt"], 1, "--out"),
    ],
)
def test_a_wrong_option_is_explained(run_sounding, study, options, status, message):
    run = run_sounding("assess", study, *options)
    assert (run.returncode, run.stdout) == (status, "")
    assert message in run.stderr
    assert "Traceback" not in run.stderr


def test_a_terminal_is_asked_who_the_patient_is(start, tmp_path):
    (tmp_path / "names.txt").write_text(
        "Dana: Right, let us begin now.\nSam: Fine by me, go ahead.\nDana: Good to hear that.\nSam: Yes, it is good.\n"
    )
    keyboard, terminal = pty.openpty()
    process = start("names.txt", "--json", stdin=terminal, stderr=terminal)
    os.close(terminal)
    os.write(keyboard, b"2\n")
    shown = b""
    with suppress(OSError):  # Reading a terminal may end in an error when its other side closes.
        while chunk := os.read(keyboard, 4096):
            shown += chunk
    assert b"Who is the patient" in shown
    assert [turn["role"] for turn in json.loads(process.communicate()[0])["turns"]] == ["interviewer", "patient"] * 2


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_run_goes_on_where_it_was(start, study, tmp_path, stop, status):
    add_visits(study, 3)
    process = start(study, "--json", "--out", "o")
    first = json.loads(process.stdout.readline())["id"]
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == status
    outcomes = sounding.assess_all(study, tmp_path / "o")
    assert first in [outcome.id for outcome in outcomes if outcome.reused]
    assert [outcome.problems for outcome in outcomes] == [()] * 5


def test_a_cluster_finishes_when_a_busy_worker_is_killed(start, study, cluster, wait_until):
    add_visits(study, 3)
    process = start("study", "--json", "--cluster", cluster.address)
    wait_until(lambda: all(worker.processing for worker in list(cluster.scheduler.workers.values())))
    cluster.workers[0].kill()
    output, messages = process.communicate()
    assert process.returncode == 0, messages
    results = {result["id"]: result for result in map(json.loads, output.splitlines())}
    assert len(results) == 5
    assert results["p0"]["scales"] == sounding.assess(study / "p0.txt").model_dump(mode="json")["scales"]


@pytest.mark.parametrize("fault", [Fault(hang=True), Fault(400)], ids=["killed", "server failed"])
def test_no_completed_model_call_is_repeated(start, study, tmp_path, wait_until, fault):
    arguments = (study / "north", "--model", "ollama:fake", "--ask", "all", "--out", "o", "--base-url")
    with FakeServer() as server:
        server.answer = lambda request: example(request.schema) if len(server.requests) <= 2 else fault
        process = start(*arguments, server.url)
        wait_until(lambda: len(server.requests) > 2)
        if fault.hang:
            process.kill()
        process.communicate()
        assert process.returncode == (-9 if fault.hang else 1)

        answered = [request.body for request in server.requests[:2]]
        server.seen.clear()
        server.answer = lambda request: example(request.schema)
        options = {"model": "ollama:fake", "ask": "all", "base_url": server.url}
        (outcome,) = sounding.assess_all(study / "north", tmp_path / "o", **options)
    assert outcome.problems == ()
    assert server.requests
    assert not [request for request in server.requests if request.body in answered]
    assert [path.name for path in (tmp_path / "o" / ".working").iterdir()] == ["failures.json"]


def test_a_failure_does_not_destroy_a_complete_result(study, tmp_path):
    (complete,) = sounding.assess_all(study / "north", tmp_path / "o")
    content = complete.result.read_text()
    with FakeServer() as server:
        server.answer = lambda request: Fault(400)
        (failed,) = sounding.assess_all(study / "north", tmp_path / "o", model="ollama:fake", base_url=server.url)
    assert failed.problems
    assert (tmp_path / "o" / "replaced" / "1" / "visit.json").read_text() == content
