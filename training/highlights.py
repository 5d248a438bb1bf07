"""Read the visits whose facts are highlighted. `highlights.md` describes their format.

python -m training.highlights FILE...    checks the files, and counts what they hold
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from sounding.model import Voice
from sounding.topics import TOPICS, DrugUse

_VOICES: dict[str, Voice] = {"D": "clinician", "P": "patient", "O": "relative"}
_MARKUP = re.compile(r"(\[\w+!?\||\{\w+\||[\]}])")


@dataclass(frozen=True)
class Word:
    """A word that `opens` is the first of its highlight."""

    text: str
    topic: str | None = None
    is_key: bool = False
    opens: bool = False
    use: str | None = None


@dataclass(frozen=True)
class Line:
    voice: Voice
    words: tuple[Word, ...]


Visit = tuple[Line, ...]


def read_visits(paths: Iterable[Path]) -> Iterator[Visit]:
    for path in sorted(paths):
        lines: list[Line] = []
        for number, row in enumerate([*path.read_text(encoding="utf-8").splitlines(), "="], 1):
            if row.startswith("=") and lines:
                yield tuple(lines)
                lines = []
            elif row.strip("= ") and not row.startswith("#"):
                try:
                    lines.append(_line(row))
                except ValueError as error:
                    raise ValueError(f"{path.name}, line {number}: {error}") from None


def _line(row: str) -> Line:
    if row[0] not in _VOICES or row[1:3] != ": ":
        raise ValueError("a line begins with 'D: ', 'P: ' or 'O: '")
    text = ""
    # The mark and the drug use of each character.
    marks: list[tuple[str, int]] = []
    uses: list[str] = []
    mark, use = "", ""
    for place, piece in enumerate(_MARKUP.split(row[3:])):
        if place % 2 == 0:
            text += piece
            marks += [(mark, place if not marks or marks[-1][0] != mark else marks[-1][1])] * len(piece)
            uses += [use] * len(piece)
        elif piece[0] in "[]":
            mark = _toggled(mark, piece, TOPICS)
        else:
            use = _toggled(use, piece, get_args(DrugUse))
    if mark or use or re.search(r"[\[{|]", text):
        raise ValueError("a mark is not closed, or is malformed")
    return Line(_VOICES[row[0]], tuple(_words(text, marks, uses)))


def _toggled(current: str, piece: str, allowed: Iterable[str]) -> str:
    """The name that a bracket opens, or nothing if it closes one."""
    name = piece[1:-1]
    if bool(name) == bool(current):
        raise ValueError("marks of one kind are nested, or closed twice")
    if name and name.rstrip("!") not in allowed:
        raise ValueError(f"there is no label '{name}'")
    return name


def _words(text: str, marks: list[tuple[str, int]], uses: list[str]) -> Iterator[Word]:
    last = ("", 0)
    for word in re.finditer(r"\S+", text):
        mark = max(marks[word.start() : word.end()])
        use = max(uses[word.start() : word.end()])
        topic = mark[0].rstrip("!") or None
        yield Word(word[0], topic, mark[0].endswith("!"), bool(topic) and mark != last, use or None)
        last = mark


def main() -> None:
    visits = list(read_visits(map(Path, sys.argv[1:])))
    words = [word for visit in visits for line in visit for word in line.words]
    highlighted = sum(bool(word.topic) for word in words)
    print(f"{len(visits)} visits, {len(words)} words, {highlighted / len(words):.0%} of them highlighted")
    print("Topics:", dict(Counter(word.topic for word in words if word.opens).most_common()))
    print("Drugs:", dict(Counter(word.use for word in words if word.use).most_common()))


if __name__ == "__main__":
    main()
