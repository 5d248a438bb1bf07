"""The command that measures the manual's figures again."""

import re
from importlib.util import find_spec
from pathlib import Path

from benchmarks.__main__ import main
from benchmarks.parts import PARTS, Part

DOCS = Path(__file__).parents[1] / "docs"


def test_a_failed_or_skipped_part_stops_no_other_and_replaces_no_record(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("SOUNDING_EVAL_DATA", raising=False)
    (tmp_path / "broken.md").write_text("earlier figures")
    parts = {
        "broken": Part("performance.md", ("cohort --count many",)),
        "no-data": PARTS["formats"],
        "working": Part("performance.md", ("cohort --help",)),
    }
    assert main(["--out", str(tmp_path)], parts) == 1
    endings = [line.split()[1] for line in capsys.readouterr().out.splitlines()[-3:]]
    assert endings == ["failed", "skipped", "done:"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["broken.md", "working.md"]
    assert (tmp_path / "broken.md").read_text() == "earlier figures"
    assert "--compare-words" in (tmp_path / "working.md").read_text()


def test_every_part_runs_modules_that_exist():
    modules = {run.split()[0] for part in PARTS.values() for run in part.runs}
    assert [module for module in modules if not find_spec(f"benchmarks.{module}")] == []


def test_the_manual_names_only_parts_that_exist():
    manual = "\n".join(page.read_text() for page in DOCS.glob("*.md"))
    named = " ".join(re.findall(r"python -m benchmarks((?: [a-z][a-z-]*)+)", manual)).split()
    assert named
    assert set(named) <= set(PARTS)
