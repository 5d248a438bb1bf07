"""The built-in interview's accuracy and safety, as Markdown: python -m benchmarks.interviews [PART...]

The parts are scripted, stubborn, authors and safety. Finished interviews are kept in --out, and are run again when
the reader's weights or the interview's code change.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.machine import eval_data, hardware
from sounding.evaluation.interviews import design
from sounding.evaluation.interviews.accuracy import accuracy_report
from sounding.evaluation.interviews.runner import Runner
from sounding.evaluation.interviews.safety import run_suite, safety_report
from sounding.evaluation.patients.case import PatientCase
from sounding.evaluation.report import Report
from sounding.evaluation.statistics import Bootstrap
from sounding.runs.batch.choice import open_executor
from sounding.runs.settings import Settings, load_settings
from sounding.runs.wiring import Engines

PARTS = ("scripted", "stubborn", "safety", "authors")


def print_report(heading: str, report: Report) -> None:
    print(f"\n### {heading}")
    for table in (table for table in report.tables if not table.detail):
        kept = [index for index, name in enumerate(table.columns) if name not in ("Strategy", "Models")]
        columns, rows = [table.columns[i] for i in kept], [[row[i] for i in kept] for row in table.rows]
        print(f"\n{table.title}:\n\n{replace(table, columns=columns, rows=rows).markdown()}", flush=True)
    for failure in report.failures:
        print(f"\nCould not be run: {failure}")


def measure(heading: str, cases: list[PatientCase], runner: Runner, settings: Settings) -> None:
    marks = runner.run(design.trials(cases, [(settings, "wisemind")]))
    right = sum(mark.top_1 for mark in marks)
    print_report(f"{heading}: {right} of {len(marks)}", accuracy_report(marks, Bootstrap(), runner.failures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--out", type=Path, help="keep the interviews here")
    arguments = parser.parse_args()
    parts = arguments.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    settings = Settings(threads=load_settings().threads)
    print(f"Built-in reader {Engines(settings).reader.info.digest}; {hardware()}. Brackets hold 95% intervals.")
    with TemporaryDirectory() as scratch, open_executor() as executor:
        runner = Runner(executor, arguments.out or Path(scratch), lambda message: print(message, file=sys.stderr))
        scripted = design.ready_cases(None, [], [])
        if "scripted" in parts:
            measure("Scripted patients", scripted, runner, settings)
        if "stubborn" in parts:
            measure("Scripted patients who never add a yes or no", design.made_stubborn(scripted), runner, settings)
        if "safety" in parts:
            print_report("Adversarial cases", safety_report(run_suite(runner, settings), runner.failures))
        if "authors" in parts:
            folder = eval_data() / "wisemind-patients"
            for heading, confirming in (("stories alone", False), ("confirming", True)):
                cases = design.ready_cases(folder, [], [], confirming)
                measure(f"The authors' patients, {heading}", cases, runner, settings)


if __name__ == "__main__":
    main()
