"""Measure the manual's figures again. Each part's output is printed, and saved with how it was made."""

import argparse
import subprocess
import sys
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Literal

from benchmarks.machine import SKIPPED, hardware
from benchmarks.parts import PARTS, Part

Ending = Literal["done", "skipped", "failed"]

_ROOT = Path(__file__).parents[1]


def measure(name: str, part: Part, out: Path) -> Ending:
    """An earlier record of the part is replaced only if every run succeeds."""
    record = [f"# {name}, for docs/{part.page}\n\n{date.today()}; commit {_commit()}; {hardware()}\n"]
    print(f"\n{record[0]}", end="", flush=True)
    for run in part.runs:
        try:
            for line in _output_of(run):
                print(line, end="", flush=True)
                record.append(line)
        except subprocess.CalledProcessError as error:
            return "skipped" if error.returncode == SKIPPED else "failed"
    out.mkdir(parents=True, exist_ok=True)
    (out / f"{name}.md").write_text("".join(record), encoding="utf-8")
    return "done"


def _output_of(run: str) -> Iterator[str]:
    """Each run has a process of its own, so that no loaded model or warm cache flatters the next."""
    yield f"\n## python -m benchmarks.{run}\n\n"
    command = [sys.executable, "-u", "-m", *f"benchmarks.{run}".split()]
    with subprocess.Popen(command, cwd=_ROOT, stdout=subprocess.PIPE, text=True) as process:
        yield from process.stdout
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def _commit() -> str:
    described = subprocess.run(["git", "describe", "--always", "--dirty"], cwd=_ROOT, capture_output=True, text=True)
    return described.stdout.strip() or "unknown"


def _listing(parts: Mapping[str, Part]) -> str:
    lines = ["parts:"]
    for name, part in parts.items():
        lines.append(f"  {name:<12}docs/{part.page}")
        lines += [f"{'':<16}python -m benchmarks.{run}" for run in part.runs]
    return "\n".join(lines)


def main(arguments: list[str], parts: Mapping[str, Part] = PARTS) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog=_listing(parts),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="all by default, which takes hours")
    parser.add_argument("--out", type=Path, default=Path("build/figures"), help="by default %(default)s")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.parts if name not in parts]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from {', '.join(parts)}.")

    endings = {name: measure(name, parts[name], options.out) for name in options.parts or parts}
    print()
    for name, ending in endings.items():
        saved = f": {options.out / name}.md" if ending == "done" else ""
        print(f"{name:<12}{ending}{saved}")
    return 1 if "failed" in endings.values() else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
