"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

if TYPE_CHECKING:
    from sounding.clinic.settings import Settings

Model = Annotated[
    str | None, Option(metavar="SPEC", help="builtin (the default), ollama:NAME, openai:NAME or anthropic:NAME.")
]
Roles = Annotated[
    list[str] | None,
    Option(
        "--role",
        metavar="ROLE=SPEC",
        help="Give one role its own model: scores, note, judge, review, risk, reasonable or emotional.",
    ),
]
Scales = Annotated[
    list[str] | None, Option("--scale", metavar="NAME|FILE", help="phq8 (the default), phq9, gad7 or a YAML file.")
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="Where the model server listens.")]
AllowRemote = Annotated[bool, Option("--allow-remote", help="Let patient text leave this machine.")]
Config = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of settings.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def settings_from(config: Path | None, roles: list[str] | None = None, **flags: object) -> "Settings":
    """Settings from the flags that were given; None and False mean that a flag was not."""
    from sounding.clinic.settings import load_settings

    if any("=" not in role for role in roles or ()):
        raise BadParameter("write it as ROLE=SPEC, such as judge=ollama:gemma3:27b", param_hint="--role")
    given = {name: value for name, value in flags.items() if value is not False}
    return load_settings(config, roles=dict(role.split("=", 1) for role in roles) if roles else None, **given)
