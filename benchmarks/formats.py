"""How often the patient is inferred rightly once speakers' labels are hidden, and how fast files are read."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.machine import eval_data, hardware
from sounding.formats.discovery import find_sources
from sounding.formats.load import read_transcript
from sounding.transcript import Transcript


def sessions(folder: Path, patient: str | None) -> Iterator[Transcript]:
    return (source.load(patient) for source in find_sources([folder]).sources)


def inference(transcript: Transcript) -> str:
    hidden = [{"speaker": "B" if turn.role == "patient" else "A", "text": turn.text} for turn in transcript.turns]
    turns = read_transcript(json.dumps(hidden).encode(), transcript.id).turns
    inferred = {turn.speaker for turn in turns if turn.role == "patient"}
    if not inferred:
        return "asked"
    return "right" if inferred == {"B"} else "wrong"


def main() -> None:
    data = eval_data()
    print(hardware())
    for name, patient in (("acted-psychiatric", "2"), ("primock57", None), ("written/interviews", None)):
        started = time.perf_counter()
        transcripts = list(sessions(data / name, patient))
        milliseconds = 1000 * (time.perf_counter() - started) / len(transcripts)
        counts = Counter(map(inference, transcripts))
        outcomes = ", ".join(f"{outcome} {counts[outcome]}" for outcome in ("right", "asked", "wrong"))
        print(f"{name}: n={len(transcripts)}, {outcomes}; {milliseconds:.0f} ms to find and read each")


if __name__ == "__main__":
    main()
