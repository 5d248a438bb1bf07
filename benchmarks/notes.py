"""Measure the note: key facts, medicines, length, and agreement with people who wrote notes on the same visits.

SOUNDING_EVAL_DATA=DIR python -m benchmarks.notes [--model SPEC] [--misses] [--sentences FILE]
"""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.machine import NEW_INTAKES, eval_data
from sounding.assessment.result import Assessment
from sounding.formats.load import read_transcript
from sounding.reports.evidence import Evidence
from sounding.reports.outline import outline
from sounding.reports.text import plain_note
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings
from sounding.transcript import Quote, Transcript

Assess = Callable[[Transcript], Assessment]
# The key has no heading for risk, and files it under the history.
_ALSO_RIGHT = {("present_illness", "risk"), ("psychiatric_history", "risk")}
_FEWEST_WRITERS = 3


class Figures:
    """Sums of parts and wholes, by name."""

    def __init__(self) -> None:
        self.parts: Counter[str] = Counter()
        self.wholes: Counter[str] = Counter()
        self.misses: list[str] = []

    def add(self, name: str, part: int, whole: int = 1, case: object = None) -> None:
        self.parts[name] += part
        self.wholes[name] += whole
        if case and not part:
            self.misses.append(f"{name}: {case}")

    def lines(self) -> Iterator[str]:
        for name, whole in self.wholes.items():
            yield f"{name}: {self.parts[name] / max(whole, 1):.0%} ({self.parts[name]} of {whole})"


def intakes(folder: Path, assess: Assess, figures: Figures) -> Iterator[Assessment]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        key = json.loads(line)
        path = folder / f"{key['id']}.txt"
        result = assess(read_transcript(path.read_bytes(), path.name, None))
        _facts(figures, key, result, path.read_text(encoding="utf-8").splitlines())
        _medicines(figures, key, result)
        _length(figures, "intakes", result)
        yield result


def _facts(figures: Figures, key: dict[str, Any], result: Assessment, lines: list[str]) -> None:
    """A fact is cited if a statement quotes one of its lines."""
    turn_of = _turns_of([line.partition(": ")[2] for line in lines], result)
    for fact in key["facts"]:
        spans = [turn_of[number] for number in fact["turns"] if number in turn_of]
        citing = [s for s in result.note.statements if any(q.overlaps(span) for q in s.quotes for span in spans)]
        headings = {statement.shown_under for statement in citing}
        is_placed = any(each == fact["section"] or (fact["section"], each) in _ALSO_RIGHT for each in headings)
        figures.add("intakes: key facts cited", bool(citing), case=(key["id"], fact["says"]))
        figures.add("intakes: under the key's heading", fact["section"] in headings)
        figures.add(
            "intakes: the same, allowing Risk", is_placed, case=(key["id"], fact["section"], fact["says"], headings)
        )


def _medicines(figures: Figures, key: dict[str, Any], result: Assessment) -> None:
    wanted = {(medicine["name"].lower(), medicine["status"]): medicine["dose"] for medicine in key["medicines"]}
    found = {(medicine.name.lower(), medicine.status): medicine.dose for medicine in result.note.medicines}
    for medicine, dose in wanted.items():
        figures.add("intakes: medicines found with their status", medicine in found, case=(key["id"], medicine))
        if dose and medicine in found:
            is_same = (found[medicine] or "").split()[:1] == dose.split()[:1]
            figures.add("intakes: their doses' figures", is_same, case=(key["id"], medicine, found[medicine]))
    for medicine in found:
        figures.add("intakes: medicines listed that are right", medicine in wanted, case=(key["id"], medicine))


def _length(figures: Figures, name: str, result: Assessment) -> None:
    spoken = sum(len(turn.text.split()) for turn in result.turns)
    written = sum(len(statement.text.split()) for statement in result.note.statements)
    figures.add(f"{name}: words in the statements, of the transcript's", written, spoken)
    own_words = [re.sub(r"^(?:Asked|After) |“[^”]*”", "", statement.text) for statement in result.note.statements]
    quotations = [text for text in own_words if not re.search(r"\w", text)]
    figures.add(f"{name}: statements that are only quotation", len(quotations), len(own_words))
    figures.add(
        f"{name}: words in the copied note, of the transcript's",
        len(re.findall(r"\S*\w\S*", plain_note(outline(result)))),
        spoken,
    )


def acted(folder: Path, assess: Assess, figures: Figures) -> Iterator[Assessment]:
    """Each writer is left out in turn. They and Sounding are compared with what half of the other writers cite."""
    for path in sorted((folder / "transcripts").glob("*.json")):
        notes = [json.loads(note.read_bytes()) for note in sorted(folder.glob(f"casenotes/*/{path.name}"))]
        writers = [cited for note in notes if (cited := {int(entry["sourceId"]) for entry in note})]
        if len(writers) < _FEWEST_WRITERS:
            continue
        result = assess(read_transcript(path.read_bytes(), path.name, "2"))
        sentences = [sentence for segment in json.loads(path.read_bytes()) for sentence in segment["dialogue"]]
        quotes = [quote for statement in result.note.statements for quote in statement.quotes]
        ours = {number for number, span in _turns_of(sentences, result).items() if any(map(span.overlaps, quotes))}
        for writer in writers:
            votes = Counter(number for other in writers if other is not writer for number in other)
            agreed = {number for number, count in votes.items() if count >= max(2, (len(writers) - 1) / 2)}
            for name, cited in (("Sounding", ours), ("a note writer", writer)):
                figures.add(f"acted: recall of {name}", len(cited & agreed), len(agreed))
                figures.add(f"acted: precision of {name}", len(cited & agreed), len(cited))
        _length(figures, "acted", result)
        yield result


def _turns_of(pieces: list[str], result: Assessment) -> dict[int, Quote]:
    """Where each piece of the source file lies in the transcript, in which turns may have been joined."""
    places = {}
    turn = start = 0
    for number, piece in enumerate(pieces):
        words = " ".join(piece.split())
        for later in range(turn, min(turn + 3, len(result.turns))) if words else ():
            found = result.turns[later].text.find(words, start if later == turn else 0)
            if found >= 0:
                turn, start = later, found + len(words)
                places[number] = result.transcript.quote(turn, found, start)
                break
    return places


class Stopwatch:
    """Assesses, and adds up the CPU time from the moment that the note is begun."""

    def __init__(self, assessor: Assessor) -> None:
        self._assessor = assessor
        self.seconds: list[float] = []

    def assess(self, transcript: Transcript) -> Assessment:
        began: dict[str, float] = {}
        result = self._assessor.assess(transcript, lambda stage: began.update({stage: time.process_time()}))
        self.seconds.append(time.process_time() - began["note"])
        return result


def with_evidence(result: Assessment) -> Iterator[str]:
    """Each statement beside its evidence, as a report shows that."""
    for statement in result.note.statements:
        citations = Evidence(result.transcript).cite_with_questions(statement.quotes)
        said = " / ".join(f"[{each.question}] {each.text}" if each.question else each.text for each in citations)
        yield f"{result.id}\t{statement.heading}\t{statement.text}\t{said}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--misses", action="store_true", help="List each fact and medicine that was missed.")
    parser.add_argument("--sentences", type=Path, help="Write every statement beside its evidence, to be read.")
    arguments = parser.parse_args()
    data = eval_data()
    stopwatch = Stopwatch(Assessor(Settings(model=arguments.model, scales=("phq9", "gad7"))))
    results: list[Assessment] = []
    for title, measure, folder in (
        ("New intakes", intakes, NEW_INTAKES),
        ("Intakes that were tuned on", intakes, data / "written/intakes"),
        ("Acted sessions", acted, data / "acted-psychiatric"),
    ):
        figures = Figures()
        results += measure(folder, stopwatch.assess, figures)
        print(title, *figures.lines(), *(figures.misses if arguments.misses else ()), "", sep="\n", flush=True)
    words = sum(len(turn.text.split()) for result in results for turn in result.turns)
    print(f"CPU-seconds in the note for 2,000 words: {2000 * sum(stopwatch.seconds) / words:.2f}")
    print(f"CPU-seconds in the first note, with loading: {stopwatch.seconds[0]:.2f}")
    if arguments.sentences:
        arguments.sentences.write_text("".join(line for each in results for line in with_evidence(each)), "utf-8")


if __name__ == "__main__":
    main()
