"""`sounding doctor`."""

from typer import Exit, echo

from sounding.cli import options
from sounding.plural import counted


def command(
    model: options.Model = None,
    role: options.Roles = None,
    scale: options.Scales = None,
    references: options.References = None,
    base_url: options.BaseUrl = None,
    allow_remote: options.AllowRemote = False,
    timeout: options.Timeout = None,
    window: options.Window = None,
    threads: options.Threads = None,
    config: options.Config = None,
    json: options.Json = False,
) -> None:
    """Check the settings, the built-in reader and any model server, and suggest fixes."""
    from itertools import chain

    from sounding.runs.doctor import Check, examine
    from sounding.runs.settings import settings_file

    settings = options.settings_from(
        config,
        role,
        model=model,
        scales=scale,
        references=references,
        base_url=base_url,
        allow_remote=allow_remote,
        timeout=timeout,
        window=window,
        threads=threads,
    )
    path = settings_file(config)
    source = Check(name="settings", status="ok", detail=f"Read from {path}." if path else "No settings file is in use.")
    problems = 0
    for check in chain([source], examine(settings)):
        if check.status == "problem":
            problems += 1
        echo(check.model_dump_json() if json else f"{check.status:<8}{check.name:<17}{check.detail}")
    if not json:
        echo(f"\n{counted(problems, 'problem')} to fix." if problems else "\nReady.")
    raise Exit(1 if problems else 0)
