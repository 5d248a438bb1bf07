"""The outcomes of one run over the evaluation sets."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sounding.assessment.result import ItemScore

PARTS = {"tuning": slice(0, None, 2), "untouched": slice(1, None, 2), "all": slice(None)}


@dataclass
class Tally:
    data: Path
    part: str
    most: int | None
    figures: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    confidences: dict[str, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))
    misses: list[str] = field(default_factory=list)

    def share(self, cases: Iterable[Any]) -> list[Any]:
        """Alternate cases are the tuning and the untouched part. `most` thins a part evenly."""
        chosen = list(cases)[PARTS[self.part]]
        count = min(self.most or len(chosen), len(chosen))
        return [chosen[place * len(chosen) // count] for place in range(count)]

    def judge(self, figure: str, right: bool, case: object, confidence: float | None = None) -> None:
        self.figures[figure].append(right)
        if confidence is not None:
            self.confidences[figure].append((confidence, right))
        if not right:
            self.misses.append(f"{figure}: {case}")


def label_of(score: ItemScore) -> str:
    return {"estimated": "present", "not_discussed": "none"}.get(score.status, str(score.score))
