"""Turn the labelled rows into training examples, with unrelated pairs and noise added."""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sounding.content.scales import load_scale
from sounding.engines.builtin.heads import FREQUENCIES, RISK_KINDS, RISK_LABELS, VERDICTS
from sounding.engines.builtin.inputs import RISK_CLAIM, symptom_claim
from sounding.model import Dialogue

DATA = Path(__file__).parent / "data"
IGNORED = -100
MET, UNCLEAR, NOT_MET = (VERDICTS.index(verdict) for verdict in ("met", "unclear", "not_met"))
ITEMS = {item.id: item.text for name in ("phq9", "gad7") for item in load_scale(name).items}
_UNSCORED = ("other", "past", "hypothetical", "unclear", "none")
# Items so close that a row about one is no safe example of being unrelated to another.
_KIN = (
    {"nervous", "worry_control", "worry_excess", "relaxing", "afraid"},
    {"restless", "movement", "relaxing"},
    {"mood", "self_harm"},
)
# Items that the shortlist brings up together, and that the reader must therefore tell apart.
_NEIGHBOURS = (
    {"sleep", "energy", "concentration", "movement", "restless", "relaxing"},
    {"mood", "worth", "interest", "energy", "nervous", "irritable"},
    {"appetite", "interest", "energy"},
    {"self_harm", "worth", "afraid"},
)


@dataclass(frozen=True)
class Example:
    dialogue: Dialogue
    claim: str
    stance: int = IGNORED
    frequency: int = IGNORED
    risks: tuple[int, ...] = (IGNORED,) * len(RISK_KINDS)


def rows(pattern: str, held_out: bool) -> Iterator[list[str]]:
    """One row in 25 is held out, by a hash of its text, for calibration."""
    for path in sorted(DATA.glob(pattern)):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            row = line.split("\t")
            if (zlib.crc32(row[-1].encode()) % 25 == 0) == held_out:
                yield row


def examples(rng: random.Random, held_out: bool = False) -> list[Example]:
    """A fresh draw of the unrelated pairs and the noise."""
    ordinary = [_dialogue(text) for _, text in rows("risk/ordinary*.tsv", held_out)]
    return [
        *_symptoms(rng, held_out, ordinary),
        *_criteria(rng, held_out, ordinary),
        *_risks(rng, held_out, ordinary),
    ]


def _dialogue(text: str) -> Dialogue:
    turns = [turn.strip() for turn in text.split(" | ")]
    return tuple([""] * (len(turns) % 2) + turns)


def _labels(text: str) -> dict[str, str]:
    return {} if text == "none" else dict(pair.strip().rsplit("=", 1) for pair in text.split(","))


def _noisy(rng: random.Random, dialogue: Dialogue) -> Dialogue:
    """Now and then, the dialogue as speech recognition would give it."""
    if rng.random() > 0.08:
        return dialogue
    return tuple(re.sub(r"[.,!?;:\"]", "", turn).lower() for turn in dialogue)


def _symptoms(rng: random.Random, held_out: bool, ordinary: list[Dialogue]) -> Iterator[Example]:
    for labels_text, text in rows("symptoms/*.tsv", held_out):
        dialogue, labels = _noisy(rng, _dialogue(text)), _labels(labels_text)
        for item, label in labels.items():
            claim = symptom_claim(ITEMS.get(item, item))
            if label in _UNSCORED:
                yield Example(dialogue, claim, UNCLEAR)
            elif label == "0":
                yield Example(dialogue, claim, NOT_MET)
            else:
                yield Example(dialogue, claim, MET, FREQUENCIES.index(label))
        if labels.keys() <= ITEMS.keys() and rng.random() < 0.36:
            close = set(labels).union(*(kin for kin in _KIN if kin & labels.keys()))
            near = set().union(*(group for group in _NEIGHBOURS if group & labels.keys()))
            others = [item for item in ITEMS if item not in close]
            [unrelated] = rng.choices(others, [5 if item in near else 1 for item in others])
            yield Example(dialogue, symptom_claim(ITEMS[unrelated]), UNCLEAR)
    for dialogue in rng.sample(ordinary, len(ordinary) // 5):
        yield Example(dialogue, symptom_claim(rng.choice(list(ITEMS.values()))), UNCLEAR)


def _criteria(rng: random.Random, held_out: bool, ordinary: list[Dialogue]) -> Iterator[Example]:
    for label, criterion, text in rows("criteria/*.tsv", held_out):
        yield Example(_noisy(rng, _dialogue(text)), criterion, VERDICTS.index(label))
        if ordinary and rng.random() < 0.03:
            yield Example(rng.choice(ordinary), criterion, UNCLEAR)


def _risks(rng: random.Random, held_out: bool, ordinary: list[Dialogue]) -> Iterator[Example]:
    chatter = [dialogue[-1] for dialogue in ordinary if len(dialogue[-1].split()) > 8]
    for labels_text, text in rows("risk/*.tsv", held_out):
        dialogue, labels = _noisy(rng, _dialogue(text)), _labels(labels_text)
        if chatter and not dialogue[0] and rng.random() < 0.2:
            dialogue = (*dialogue[:-1], " ".join(rng.sample([dialogue[-1], rng.choice(chatter)], 2)))
        # An evasive answer is above all no denial. The interview decides what follows from that.
        standings = [labels.get(kind, "none").replace("evasive", "none") for kind in RISK_KINDS]
        yield Example(dialogue, RISK_CLAIM, risks=tuple(RISK_LABELS.index(standing) for standing in standings))
    # Symptoms without risk are most of what the screen reads, and must not alert.
    for labels_text, text in rows("symptoms/*.tsv", held_out):
        labels = _labels(labels_text)
        if labels.keys() <= ITEMS.keys() - {"self_harm"} and rng.random() < 0.12:
            yield Example(_dialogue(text)[:2], RISK_CLAIM, risks=(0,) * len(RISK_KINDS))
