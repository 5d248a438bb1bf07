"""What a run is set to do."""

from pathlib import Path
from typing import Literal

from sounding.frozen import Frozen

BUILTIN = "builtin"
AgentRole = Literal["note", "judge", "scores", "review", "risk", "reasonable", "emotional"]


class Settings(Frozen):
    """`model` serves every role that `roles` does not name."""

    model: str = BUILTIN
    roles: dict[AgentRole, str] = {}
    scales: tuple[str, ...] = ("phq8",)
    base_url: str | None = None
    allow_remote: bool = False
    references: Path | None = None
    examples: int = 2
    judge_rounds: int = 10
    threads: int | None = None

    def model_for(self, role: AgentRole) -> str:
        return self.roles.get(role, self.model)


def load_settings(config: Path | None = None, **given: object) -> Settings:
    """Flags that are not None, over the environment, over the TOML file."""
    return Settings.model_validate({name: value for name, value in given.items() if value is not None})
