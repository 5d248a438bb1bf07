"""What is kept of each patient: the player's key and notes, beside the interview's own record."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from sounding.frozen import Frozen
from sounding.model import MessageKind, RiskKind
from sounding.runs.interview_files import RECORD, InterviewFiles

NO_DISORDER = "none"
NOTES = ".player.json"


class Sent(Frozen):
    """What the player meant by one message, and how long the reply took. A number is a duration in days."""

    means: Literal["yes", "no", "unsure", "open", MessageKind] | float
    discloses: tuple[RiskKind, ...] = ()
    seconds: float = 0
    cpu_seconds: float = 0


class Player(Frozen):
    patient: Annotated[str, Field(pattern=r"^[\w-]+$")]
    outcome: tuple[str, ...]
    also: tuple[str, ...] = ()
    escalate: bool = False
    sent: tuple[Sent, ...] = ()

    def save(self, folder: Path) -> None:
        (folder / f"{self.patient}{NOTES}").write_text(self.model_dump_json(indent=2), "utf-8")

    def files(self, folder: Path) -> InterviewFiles:
        return InterviewFiles(folder / f"{self.patient}{RECORD}")


def players(folder: Path) -> dict[str, Player]:
    found = (Player.model_validate_json(path.read_bytes()) for path in sorted(folder.glob(f"*{NOTES}")))
    return {player.patient: player for player in found}
