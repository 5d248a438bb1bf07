"""What an engine gets right on the written intakes: python -m benchmarks.engines [SPEC] [--ask all]"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import notes
from benchmarks.accuracy import conversations
from benchmarks.accuracy.systems import Builtin
from benchmarks.accuracy.tally import Tally
from benchmarks.machine import eval_data, hardware
from sounding.assessment.result import Assessment, ItemScore
from sounding.risk.findings import Finding
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings, load_settings
from sounding.transcript import Transcript


class Engine(Builtin):
    """Assesses each transcript once, for the scores' figures and the note's."""

    def __init__(self, settings: Settings) -> None:
        self._assessor = Assessor(settings)
        self.results: dict[str, Assessment] = {}

    def assess(self, transcript: Transcript) -> Assessment:
        if transcript.id not in self.results:
            self.results[transcript.id] = self._assessor.assess(transcript)
        return self.results[transcript.id]

    def whole(self, transcript: Transcript) -> tuple[list[ItemScore], Sequence[Finding]]:
        result = self.assess(transcript)
        return [score for scale in result.scales for score in scale.items], result.risk.findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="builtin")
    parser.add_argument("--ask", choices=("doubtful", "all"), default="doubtful")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    parser.add_argument("--out", type=Path, help="keep the results here, to be read")
    arguments = parser.parse_args()
    engine = Engine(load_settings(model=arguments.model, ask=arguments.ask, scales=("phq9", "gad7"), judge_rounds=2))
    print(f"{arguments.model}, --ask {arguments.ask}; {hardware()}")

    scores = Tally(eval_data(), "all", None)
    started = time.perf_counter()
    conversations.intakes(engine, scores)
    print(f"minutes for each intake: {(time.perf_counter() - started) / 60 / len(engine.results):.1f}")
    for name, values in scores.figures.items():
        print(f"{name}: {sum(values):g} of {len(values)}")
    note = notes.Figures()
    results = list(notes.intakes(eval_data() / "written/intakes", engine.assess, note))
    print(*note.lines(), sep="\n")
    print(f"failed parts: {sum(len(result.failures) for result in results)}")
    print(f"calls: {sum(result.provenance.usage.calls for result in results if result.provenance)}")
    if arguments.misses:
        print(*scores.misses, *note.misses, sep="\n")
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
        for result in results:
            (arguments.out / f"{result.id}.json").write_text(result.model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    main()
