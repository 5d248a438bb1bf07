"""`sounding deidentify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, echo

from sounding.cli import options
from sounding.plural import counted

if TYPE_CHECKING:
    from sounding.runs.deidentifying.study import Deidentified


def command(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="Transcripts, recordings, folders or zip files; - reads standard input."),
    ],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the de-identified transcripts.")],
    key: Annotated[Path, Option(metavar="FILE", help="The study's key, outside --out. It is made if it is new.")],
    patient: Annotated[str | None, Option(metavar="NAME", help="The speaker who is the patient.")] = None,
    speakers: Annotated[
        Path | None, Option(metavar="FILE", help="A sheet that names each transcript's patient: file,patient.")
    ] = None,
    ids: options.Ids = None,
    keep_ids: options.KeepIds = False,
    changes: options.Changes = None,
    day_first: options.DayFirst = False,
    voices: options.Voices = None,
    speech_model: options.SpeechModel = None,
    config: options.Config = None,
) -> None:
    """Replace names, places, dates and numbers in transcripts. A person must check the output."""
    from sounding.runs.deidentifying.study import Request, Study, write_transcripts

    settings = options.settings_from(config, voices=voices, speech_model=speech_model)
    out = out.expanduser()
    request = Request(paths, out, key, patient, speakers, ids, keep_ids, changes, day_first)
    result = Study(request, settings, notice).run("sounding deidentify")
    write_transcripts(result.done, out)
    for rewritten in result.done:
        for warning in rewritten.transcript.warnings:
            notice(f"{rewritten.transcript.id}: {warning}")
    if result.done:
        echo(f"Wrote {counted(len(result.done), 'transcript')} to {out}.")
        written = {rewritten.transcript.id for rewritten in result.done}
        if others := sum(path.stem not in written for path in out.iterdir()):
            notice(f"The folder also holds {counted(others, 'file')} that this run did not write or check.")
    conclude(result)
    raise Exit(1 if result.problems else 0)


def notice(message: str) -> None:
    echo(message, err=True)


def conclude(result: "Deidentified") -> None:
    for id_, problem in result.problems.items():
        notice(f"Not de-identified: {id_}, {problem}")
    turns = [pieces for transcript in result.done for pieces in transcript.pieces]
    marks = [piece.mark for pieces in turns for piece in pieces if piece.mark]
    doubtful = sum(mark.doubtful for mark in marks)
    notice(f"Replaced {counted(len(marks) - doubtful, 'identifier')}, and left {counted(doubtful, 'doubtful word')}.")
    notice(f"A person must check the output before it is shared. Review it in {result.key_file.review}")
    notice(f"That page, {result.key_file.path} and {result.key_file.links} hold real names. Do not share them.")
