"""Read the labelled conversations. `labels.md` describes their format."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sounding.model import Excerpt, Heading, SpokenLine, Voice

DATA = Path(__file__).parent / "data"
AFFIRMED = ("present", "1", "2", "3")
UNSURE = "unsure"

_VOICES: dict[str, Voice] = {"D": "clinician", "P": "patient", "O": "relative"}
_HEADINGS: dict[str, Heading] = {
    "complaint": "presenting_complaint",
    "illness": "present_illness",
    "psych": "psychiatric_history",
    "medical": "medical_history",
    "medicines": "medicines",
    "substance": "substance_use",
    "family": "family_history",
    "social": "social_history",
    "mse": "mental_status",
    "risk": "risk",
    "assessment": "assessment",
    "plan": "plan",
}
# Where two lines are read as one passage, the label that comes later in these lists stands for both.
_ITEM_ORDER = ("none", "unclear", "hypothetical", "other", "past", UNSURE, "0", "present", "1", "2", "3")
_RISK_ORDER = ("none", "other_person", "denied", "history", "evasive", UNSURE, "possible", "alert", "urgent")
_HELD_OUT_ONE_IN = 25


@dataclass(frozen=True)
class Labels:
    items: dict[str, str] = field(default_factory=dict)
    risks: dict[str, str] = field(default_factory=dict)
    headings: frozenset[Heading] = frozenset()

    @classmethod
    def parse(cls, text: str) -> "Labels":
        words = text.split()
        pairs = [word.split("=") for word in words if "=" in word]
        return cls(
            items={name: label for name, label in pairs if not name.startswith("!")},
            risks={name[1:]: label for name, label in pairs if name.startswith("!")},
            headings=frozenset(_HEADINGS[word[1:]] for word in words if word.startswith("@")),
        )

    def joined(self, later: "Labels") -> "Labels":
        return Labels(
            _stronger(self.items, later.items, _ITEM_ORDER),
            _stronger(self.risks, later.risks, _RISK_ORDER),
            self.headings | later.headings,
        )


@dataclass(frozen=True)
class Conversation:
    """`key` is what the whole of it supports. Lines before `labelled_from` are only context, and have no labels."""

    lines: tuple[SpokenLine, ...]
    labels: tuple[Labels, ...]
    key: Labels
    has_headings: bool
    labelled_from: int = 0

    def excerpt(self, place: int, context: int) -> Excerpt:
        """The answer at a line, after so many earlier answers."""
        exchanges = []
        asked: list[str] = []
        for line in self.lines[: place + 1]:
            if line.voice == "clinician":
                asked.append(line.text)
            else:
                exchanges.append((" ".join(asked), line))
                asked = []
        return Excerpt.last_of(exchanges[-context - 1 :])

    def in_passages(self, words: int) -> "Conversation":
        """The same conversation with a speaker's consecutive lines joined, up to so many words."""
        if self.labelled_from:
            return self
        lines: list[SpokenLine] = []
        labels: list[Labels] = []
        for line, label in zip(self.lines, self.labels, strict=True):
            same_speaker = bool(lines) and lines[-1].voice == line.voice
            if same_speaker and len(f"{lines[-1].text} {line.text}".split()) <= words:
                lines[-1] = SpokenLine(line.voice, f"{lines[-1].text} {line.text}")
                labels[-1] = labels[-1].joined(label)
            else:
                lines.append(line)
                labels.append(label)
        return Conversation(tuple(lines), tuple(labels), self.key, self.has_headings)


def is_held_out(text: str) -> bool:
    """Whether a row or a conversation is kept from training, to measure and calibrate on."""
    return zlib.crc32(text.encode()) % _HELD_OUT_ONE_IN == 0


def written(held_out: bool = False, patterns: Sequence[str] = ("*",)) -> list[Conversation]:
    """The conversations that the networks learn from, or the few that are held out."""
    everything = read_files(path for pattern in patterns for path in DATA.glob(f"conversations/{pattern}.txt"))
    return [conversation for conversation in everything if is_held_out(conversation.lines[-1].text) == held_out]


def read_files(paths: Iterable[Path]) -> Iterator[Conversation]:
    for path in sorted(paths):
        lines: list[SpokenLine] = []
        labels: list[Labels] = []
        for row in path.read_text(encoding="utf-8").splitlines():
            if row.startswith("="):
                has_headings = any(label.headings for label in labels)
                yield Conversation(tuple(lines), tuple(labels), Labels.parse(row[1:]), has_headings)
                lines, labels = [], []
            elif row.strip() and not row.startswith("#"):
                text, _, label_text = row[3:].partition(" || ")
                lines.append(SpokenLine(_VOICES[row[0]], text.strip()))
                labels.append(Labels.parse(label_text))


def _stronger(first: dict[str, str], second: dict[str, str], order: Sequence[str]) -> dict[str, str]:
    both = first | second
    return {name: max(first.get(name, label), label, key=order.index) for name, label in both.items()}
