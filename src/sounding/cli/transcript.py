"""`sounding transcript`: show how a file was read."""

from typing import Annotated

import typer

from sounding.cli.options import Json


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A transcript, a zip that holds one, or - for standard input.")
    ],
    patient: Annotated[str | None, typer.Option(metavar="NAME", help="The speaker who is the patient.")] = None,
    as_json: Json = False,
) -> None:
    """Show how a file was read: its layout, its turns, and which speaker is the patient."""
    import json
    import sys

    from sounding.formats.discovery import find_sources
    from sounding.formats.listing import print_listing
    from sounding.formats.load import only_source

    if file == "-" and sys.stdin.isatty():
        typer.echo("Paste the transcript, then press Ctrl-D.", err=True)
    source = only_source(find_sources([file]), file)
    transcript = source.load(patient)
    if as_json:
        typer.echo(json.dumps(transcript.model_dump(mode="json")))
    else:
        print_listing(transcript, source.name)
