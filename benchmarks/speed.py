"""How fast an assessment is, against the paper's pipeline on the same server. See docs/performance.md."""

import argparse
import re
import resource
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import httpx
import psutil

from benchmarks import paper_baseline
from benchmarks.machine import eval_data, hardware
from sounding.content.scales import load_scale
from sounding.formats.load import read_transcript
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings
from sounding.transcript import Transcript, sentence_spans
from tests import live_servers

_ASSESSMENTS = ("prompted", "everything", "digest")
_ON_OLLAMA = ("floor", *_ASSESSMENTS, "baseline")
PARTS = ("help", "builtin", "scaling", *_ON_OLLAMA)
_INTERVIEW = "acted-psychiatric/transcripts/D0420-S3-T01.json"
_WINDOW = 8192
_SYSTEM = "You are a psychiatrist. Be objective and concise, and use only what the transcript says."
# Ollama's replies count cached tokens too. Its debug log has those that it really evaluated.
_EVALUATED = re.compile(r'msg="loading cache slot".* remaining=(\d+)')


@dataclass
class Cost:
    seconds: float = 0
    calls: int = 0
    evaluated: int = 0
    generated: int = 0
    peak_bytes: int = 0

    def __str__(self) -> str:
        tokens = f"{self.calls} calls, {self.evaluated:,} tokens evaluated, {self.generated:,} generated, "
        return f"{self.seconds:.1f} s, {tokens if self.calls else ''}peak memory {self.peak_bytes / 1e9:.2f} GB"


class Bench:
    def __init__(self, transcript: Transcript, model: str, threads: int | None) -> None:
        self._transcript = transcript
        self._model = model
        self._threads = threads

    def floor(self) -> Cost:
        with self._measured() as (url, cost):
            self._ask(url, cost, paper_baseline.spoken(self._transcript), 1, system=False)
        return cost

    def baseline(self) -> Cost:
        with self._measured() as (url, cost):
            paper_baseline.run(
                self._transcript,
                load_scale("phq8"),
                lambda prompt: self._ask(url, cost, prompt, paper_baseline.REPLY_TOKENS),
            )
        return cost

    def prompted(self, shortlist: str = "auto", ask: str = "doubtful") -> Cost:
        """All that `sounding assess` does, the built-in risk screen included, with one round of judging."""
        with self._measured() as (url, cost):
            model = {"model": f"ollama:{self._model}", "base_url": url, "window": _WINDOW, "timeout": 3600}
            settings = Settings(**model, threads=self._threads, judge_rounds=1, shortlist=shortlist, ask=ask)
            result = Assessor(settings).assess(self._transcript)
        cost.calls, cost.generated = result.provenance.usage.calls, result.provenance.usage.reply_tokens
        scores = ", ".join(
            f"{item.id} {item.status if item.score is None else item.score}" for item in result.scales[0].items
        )
        _say("result", f"{scores}; {len(result.note.statements)} statements; {result.review.severity}")
        if result.failures:
            sys.exit(f"A failed assessment is no measure of speed: {result.failures[0].message}")
        return cost

    def builtin(self, times: int = 1) -> Cost:
        """In a new process, so that loading the reader is counted and the memory is its own."""
        turns = list(self._transcript.turns)
        for copy in range(1, times):
            # The reader remembers text that it has seen, so each copy is made to differ.
            turns += [turn.model_copy(update={"text": _marked(turn.text, copy)}) for turn in self._transcript.turns]
        longer = self._transcript.model_copy(update={"turns": tuple(turns)})
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(_assess_builtin, longer, self._threads).result()

    @contextmanager
    def _measured(self) -> Iterator[tuple[str, Cost]]:
        """A new Ollama with the model loaded and nothing cached. The memory is the server's."""
        with live_servers.ollama(self._model, OLLAMA_DEBUG="1") as server:
            self._ask(server.url, Cost(), "Hello.", 1, system=False)
            cost, done = Cost(), threading.Event()
            watcher = threading.Thread(target=_watch_memory, args=(server.pid, cost, done), daemon=True)
            watcher.start()
            started = time.perf_counter()
            yield server.url, cost
            cost.seconds = time.perf_counter() - started
            done.set()
            watcher.join()
            counts = _EVALUATED.findall(server.log.read_text(errors="replace"))[1:]
            if not counts:
                sys.exit("This Ollama's log does not tell the tokens evaluated. The benchmark was written for 0.24.")
            cost.evaluated = sum(map(int, counts))

    def _ask(self, url: str, cost: Cost, prompt: str, tokens: int, system: bool = True) -> str:
        options = {"num_ctx": _WINDOW, "num_predict": tokens, "temperature": 0}
        request = {
            "model": self._model,
            "messages": [{"role": "system", "content": _SYSTEM}] * system + [{"role": "user", "content": prompt}],
            "options": options | ({"num_thread": self._threads} if self._threads else {}),
            **dict.fromkeys(("stream", "truncate", "shift"), False),
        }
        reply = httpx.post(f"{url}/api/chat", json=request, timeout=3600, trust_env=False).raise_for_status().json()
        cost.calls += 1
        # A reply that Ollama aborts for repeating itself has no count.
        cost.generated += reply.get("eval_count", 0)
        return reply["message"]["content"]


def _marked(text: str, copy: int) -> str:
    """The text with a filler, which differs for each copy, before each sentence."""
    return " ".join(f"U{'m' * copy}, {text[start:end]}" for start, end in sentence_spans(text))


def _watch_memory(pid: int, cost: Cost, done: threading.Event) -> None:
    server = psutil.Process(pid)
    while True:
        with suppress(psutil.NoSuchProcess):
            held = sum(process.memory_info().rss for process in (server, *server.children(recursive=True)))
            cost.peak_bytes = max(cost.peak_bytes, held)
        if done.wait(1):
            return


def _assess_builtin(transcript: Transcript, threads: int | None) -> Cost:
    started = time.perf_counter()
    result = Assessor(Settings(threads=threads)).assess(transcript)
    seconds = time.perf_counter() - started
    if result.failures:
        raise RuntimeError(result.failures[0].message)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, peak_bytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit)


def _help_seconds() -> float:
    times = []
    for _ in range(7):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "sounding", "--help"], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def _say(name: str, result: object) -> None:
    print(f"{name:<12}{result}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--model", default="smollm2:1.7b", choices=live_servers.MODELS)
    parser.add_argument("--threads", type=int, help="by default, every core")
    parser.add_argument("--transcript", type=Path, help="by default D0420-S3-T01, from SOUNDING_EVAL_DATA")
    parser.add_argument("--patient", help="the patient's name in --transcript")
    arguments = parser.parse_args()
    parts = arguments.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part '{unknown.pop()}'")
    if set(_ON_OLLAMA) & set(parts) and not live_servers.program("ollama"):
        parser.error("Ollama is not installed; run .ci/model-servers")

    _say("machine", hardware())
    if "help" in parts:
        _say("help", f"{_help_seconds():.3f} s, the median of 7")
    path = arguments.transcript or eval_data() / _INTERVIEW
    transcript = read_transcript(path.read_bytes(), path.name, arguments.patient if arguments.transcript else "2")
    _say("input", f"{transcript.id}, {sum(len(turn.text.split()) for turn in transcript.turns):,} words")

    bench, costs = Bench(transcript, arguments.model, arguments.threads), {}
    if "builtin" in parts or "scaling" in parts:
        costs["builtin"] = bench.builtin()
        _say("builtin", costs["builtin"])
    if "scaling" in parts:
        longer = bench.builtin(times=10)
        _say("scaling", f"ten times the words: {longer}; {longer.seconds / costs['builtin'].seconds:.1f}× the time")
    measures = {
        "floor": bench.floor,
        "prompted": bench.prompted,
        "everything": lambda: bench.prompted(ask="all"),
        "digest": lambda: bench.prompted(shortlist="digest"),
        "baseline": bench.baseline,
    }
    for name in _ON_OLLAMA:
        if name in parts:
            costs[name] = measures[name]()
            _say(name, f"{arguments.model}: {costs[name]}")
    _compare(costs)


def _compare(costs: dict[str, Cost]) -> None:
    for name in _ASSESSMENTS:
        if name in costs and "floor" in costs:
            time_taken = costs[name].seconds / costs["floor"].seconds
            tokens = costs[name].evaluated / costs["floor"].evaluated
            _say(name, f"{time_taken:.2f}× the time of one pass, and {tokens:.2f}× its tokens")
    for name in (*_ASSESSMENTS, "builtin"):
        if name in costs and "baseline" in costs:
            _say(name, f"{costs['baseline'].seconds / costs[name].seconds:.1f}× as fast as the baseline")


if __name__ == "__main__":
    main()
