"""The transcripts that a folder has no result for. They stay in its overviews, or the cohort would look screened."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from sounding.decoding import decode
from sounding.formats.discovery import Source
from sounding.frozen import Frozen
from sounding.stored import StoredFormat


class FailedTranscript(Frozen):
    """`source` is the name that the user gave. `file` is the absolute path, and `inside` a place within that file.

    `awaited_hash` is the input hash of a transcript that a run was about to assess.
    """

    id: str
    source: str
    file: Path
    inside: str = ""
    problem: str
    awaited_hash: str = ""

    @classmethod
    def of(cls, source: Source, problem: str, awaited_hash: str = "") -> "FailedTranscript":
        file, inside = _identity(source)
        return cls(
            id=source.id, source=source.name, file=file, inside=inside, problem=problem, awaited_hash=awaited_hash
        )


STORED_FAILURES = StoredFormat("list of failures", list[FailedTranscript])


def _identity(source: Source) -> tuple[Path, str]:
    """The id will not do: `north/visit.txt` is `north_visit` in a cohort, and `visit` when it is assessed alone."""
    place = source.places[0]
    steps = [*place.members, source.part.title] if source.part else place.members
    return place.absolute, "/".join(steps)


def still_open(failures: Iterable[FailedTranscript], tried_again: Iterable[Source]) -> list[FailedTranscript]:
    """Those that this run does not replace, and whose file the user has not removed."""
    identities = set(map(_identity, tried_again))
    # A damaged zip or an empty folder failed as a whole, and may now hold transcripts.
    opened = {path for file, _ in identities for path in (file, *file.parents)}
    kept = []
    for failure in failures:
        is_replaced = (failure.file, failure.inside) in identities or (not failure.inside and failure.file in opened)
        if not is_replaced and not _was_removed(failure.file):
            kept.append(failure)
    return kept


def _was_removed(file: Path) -> bool:
    """If its folder has gone too, the study may only have moved, or be on a disk that is not mounted."""
    try:
        return file.parent.is_dir() and not file.exists()
    except OSError:
        return False


def failures_in_summary(summary: bytes) -> list[FailedTranscript]:
    """The failed rows of summary.csv, for a folder that has no list of its own."""
    try:
        rows = list(csv.DictReader(io.StringIO(decode(summary).text)))
    except csv.Error:
        return []
    return [
        FailedTranscript(
            id=row["id"], source=row["source"], file=Path(row["source"]).absolute(), problem=row["problems"]
        )
        for row in rows
        if row.get("status") == "failed" and all(row.get(column) for column in ("id", "source", "problems"))
    ]
