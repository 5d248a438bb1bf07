"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

if TYPE_CHECKING:
    from sounding.runs.settings import Settings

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
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The model server's address.")]
AllowRemote = Annotated[bool, Option("--allow-remote", help="Let patient text leave this machine.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="How long to wait for one reply. Default: 600.")]
Window = Annotated[int | None, Option(metavar="TOKENS", help="The model's context window. Default: ask the server.")]
Threads = Annotated[int | None, Option(metavar="N", help="CPU threads for the built-in models and for Ollama.")]
Voices = Annotated[
    int | None, Option(metavar="N", help="How many people speak in a recording. Default: work it out, from 1 to 4.")
]
SpeechModel = Annotated[
    str | None,
    Option(
        metavar="NAME|DIR",
        help="The Whisper model for recordings: openai/whisper-small (the default), a larger one such as "
        "openai/whisper-medium, or a CTranslate2 folder.",
    ),
]
References = Annotated[
    Path | None, Option(metavar="INDEX", help="Score few-shot, with examples from `sounding references build`.")
]
Examples = Annotated[int | None, Option(metavar="N", help="References to show for each item. Default: 2.")]
JudgeRounds = Annotated[
    int | None, Option(metavar="N", help="The most rounds of judging and revising the note. Default: 10.")
]
Shortlist = Annotated[
    Literal["auto", "on", "off", "digest"] | None,
    Option(
        help="Let the built-in reader choose the lines that a language model may cite. auto: do so for small models "
        "only. digest: also hide the other lines, which is faster."
    ),
]
Ask = Annotated[
    Literal["doubtful", "all"] | None,
    Option(
        help="What a language model is asked about. doubtful, the default: what the built-in reader leaves open. "
        "all: every item and the severity, as in the paper."
    ),
]
SinglePrompt = Annotated[bool, Option("--single-prompt", help="Ask for everything in one call, as a baseline.")]
Config = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of settings.")]
Ids = Annotated[
    Path | None, Option(metavar="FILE", help="De-identify to your own ids, from a sheet with file,study_id.")
]
KeepIds = Annotated[bool, Option("--keep-ids", help="De-identify to the study ids in the file names, such as P07.")]
Changes = Annotated[
    Path | None, Option(metavar="FILE", help="Additions and exceptions, saved from the de-identification review page.")
]
DayFirst = Annotated[bool, Option("--day-first", help="When de-identifying, read 3/4/2021 as 3 April.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def settings_from(config: Path | None, roles: list[str] | None = None, **flags: object) -> "Settings":
    """Settings from the flags that were given; a flag that is None or False was not given."""
    from sounding.runs.settings import load_settings, parse_roles

    given = {name: value for name, value in flags.items() if value is not False}
    return load_settings(config, roles=parse_roles(roles or []), **given)
