"""Real dialogue from public sets, with our labels. Their text stays in the folder that SOUNDING_TRAINING_DATA names."""

import csv
import json
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sounding.model import SpokenLine, Voice
from sounding.transcript import sentence_spans
from training.conversations import DATA, Conversation, Labels

_LINE_WORDS = 40
_ACI_SPEAKER = re.compile(r"\[(doctor|patient|patient_guest)\]")
_MTS_SPEAKER = re.compile(r"^\s*(\w+):", re.M)
# AMI marks noises in braces, and both AMI and ACI-Bench put spaces before punctuation.
_ANNOTATION = re.compile(r"\{\w+\}")
_SPACE_BEFORE_MARK = re.compile(r" (?=[.,?!]|n't\b|'(?:s|m|re|ve|ll|d)\b)")


@cache
def dialogues() -> dict[str, tuple[SpokenLine, ...]]:
    """Every dialogue in lines of bounded length, by a name that gives its set and its row."""
    setting = os.environ.get("SOUNDING_TRAINING_DATA")
    if not setting:
        raise SystemExit("Set SOUNDING_TRAINING_DATA to the folder that holds aci-bench, mts-dialog and qmsum.")
    folder = Path(setting)
    named = [*_aci_bench(folder), *_mts_dialog(folder), *_meetings(folder)]
    return {name: tuple(line for turn in turns for line in _in_lines(turn)) for name, turns in named}


def stretches(lines_before: int = 3) -> list[Conversation]:
    """Each labelled line with the lines before it. Those have no labels of their own here."""
    texts = dialogues()
    found = []
    for (name, place), label in labelled_lines().items():
        lines = texts[name][max(0, place - lines_before) : place + 1]
        labels = (*[Labels()] * (len(lines) - 1), label)
        found.append(Conversation(lines, labels, key=label, has_headings=False, labelled_from=len(lines) - 1))
    return found


def meetings() -> list[tuple[SpokenLine, ...]]:
    """Design meetings, in which next to nothing is a symptom or a risk."""
    return [lines for name, lines in dialogues().items() if name.startswith("product")]


def labelled_lines() -> dict[tuple[str, int], Labels]:
    """Our labels, by the dialogue's name and the line's place in it."""
    labels = {}
    for path in sorted(DATA.glob("public/*.tsv")):
        for row in path.read_text(encoding="utf-8").splitlines():
            name, place, text = row.split("\t")
            labels[name, int(place)] = Labels.parse(text)
    return labels


def _aci_bench(folder: Path) -> Iterator[tuple[str, list[SpokenLine]]]:
    for path in sorted(folder.glob("aci-bench/*.csv")):
        for row in _table(path):
            yield f"aci/{row['encounter_id']}", _turns(_ACI_SPEAKER, row["dialogue"])


def _mts_dialog(folder: Path) -> Iterator[tuple[str, list[SpokenLine]]]:
    for row in _table(folder / "mts-dialog/MTS-Dialog-TrainingSet.csv"):
        yield f"mts/{row['ID']}", _turns(_MTS_SPEAKER, row["dialogue"])


def _meetings(folder: Path) -> Iterator[tuple[str, list[SpokenLine]]]:
    """The chair stands for the clinician, and everyone else for the patient."""
    for path in sorted(folder.glob("qmsum/*.jsonl")):
        for number, row in enumerate(path.read_text(encoding="utf-8").splitlines()):
            turns = [
                SpokenLine("clinician" if turn["speaker"] == "Project Manager" else "patient", turn["content"])
                for turn in json.loads(row)["meeting_transcripts"]
            ]
            yield f"{path.stem}/{number}", turns


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _turns(speaker: re.Pattern[str], text: str) -> list[SpokenLine]:
    _, *parts = speaker.split(text)
    return [SpokenLine(_voice(name), said) for name, said in zip(parts[::2], parts[1::2], strict=True)]


def _voice(name: str) -> Voice:
    name = name.lower()
    if name == "patient":
        return "patient"
    if "doctor" in name or "clinician" in name:
        return "clinician"
    return "relative"


def _in_lines(turn: SpokenLine) -> Iterator[SpokenLine]:
    text = " ".join(_ANNOTATION.sub("", turn.text).split())
    text = _SPACE_BEFORE_MARK.sub("", text)
    words: list[str] = []
    for start, end in sentence_spans(text):
        sentence = text[start:end].split()
        if words and len(words) + len(sentence) > _LINE_WORDS:
            yield SpokenLine(turn.voice, " ".join(words))
            words = []
        words += sentence
    if words:
        yield SpokenLine(turn.voice, " ".join(words))
