"""A cohort on the built-in engine: memory over time, one worker against two, and a repeated run.

    python -m benchmarks.cohort --count 500 --words 600 --compare 40

The transcripts are the demo interview's exchanges, drawn at random. Each run is the real command, start-up included.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.machine import hardware

_DEMO = Path(__file__).parents[1] / "examples" / "intake.txt"


def write_cohort(folder: Path, count: int, words: int) -> Path:
    lines = _DEMO.read_text().splitlines()
    exchanges = list(zip(lines[::2], lines[1::2], strict=True))
    chance = random.Random(0)
    folder.mkdir()
    for number in range(count):
        text = ""
        while len(text.split()) < words:
            question, answer = chance.choice(exchanges)
            # No two answers are the same, so that no cache could flatter the figures.
            text += f"{question}\n{answer} That was in week {chance.randrange(100_000)}.\n"
        (folder / f"p{number:04}.txt").write_text(text)
    return folder


def run(cohort: Path, out: Path, jobs: int) -> tuple[float, list[float]]:
    """The seconds taken, and the megabytes that all its processes held as each transcript finished."""
    command = [sys.executable, "-m", "sounding", "assess", str(cohort), "--out", str(out), "--json"]
    command += ["--model", "builtin", "--jobs", str(jobs), "--threads", "1"]
    with tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        with psutil.Popen(command, stdout=subprocess.PIPE, stderr=messages) as process:
            memory = [megabytes(process) for _ in process.stdout]
        seconds = time.perf_counter() - started
        if process.returncode:
            messages.seek(0)
            sys.exit(messages.read())
    return seconds, memory


def megabytes(process: psutil.Process) -> float:
    held = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            held += member.memory_info().rss
    return held / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=500, help="transcripts for the memory and repeat figures")
    parser.add_argument("--words", type=int, default=600, help="the length of each")
    parser.add_argument("--compare", type=int, default=40, help="transcripts for one worker against two; 0 skips it")
    parser.add_argument("--compare-words", type=int, help="their length, if not --words")
    options = parser.parse_args()
    print(hardware(), flush=True)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # The first use of the reader may have to download it.
        run(write_cohort(scratch / "warm", 1, 1), scratch / "warm-results", jobs=1)

        cohort = write_cohort(scratch / "cohort", options.count, options.words)
        first, memory = run(cohort, scratch / "results", jobs=2)
        again, _ = run(cohort, scratch / "results", jobs=2)
        print(f"{options.count} transcripts of {options.words} words, two single-threaded workers: {first:.1f} s")
        size = max(1, len(memory) // 10)
        for start in range(0, len(memory), size):
            part = memory[start : start + size]
            print(f"  most memory during transcripts {start + 1}-{start + len(part)}: {max(part):.0f} MB")
        print(f"Repeated run: {again:.1f} s, {again / first:.1%} of the first (target: under 5%)", flush=True)

        if options.compare:
            words = options.compare_words or options.words
            sample = write_cohort(scratch / "sample", options.compare, words)
            one, two = (run(sample, scratch / f"jobs-{jobs}", jobs)[0] for jobs in (1, 2))
            print(f"{options.compare} transcripts of {words} words: one worker {one:.1f} s, two {two:.1f} s")
            print(f"Two workers are {one / two:.2f} times as fast (target: at least 1.6)")


if __name__ == "__main__":
    main()
