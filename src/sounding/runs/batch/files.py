"""A batch's output folder. Every file in it appears whole or not at all, and only its owner can read it."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sounding.assessment.result import STORED_RESULT, Assessment
from sounding.errors import InputError, SoundingError
from sounding.frozen import fingerprint
from sounding.reports.fhir import render_fhir
from sounding.reports.html import render_html
from sounding.reports.pdf import render_pdf
from sounding.reports.text import render_text
from sounding.stored import UnreadableError

SUMMARY, INDEX = "summary.csv", "index.html"

# Each format's place in the folder, and how to make it.
_FORMATS: dict[str, tuple[str, Callable[[Assessment], bytes]]] = {
    "html": ("{}.html", lambda assessment: render_html(assessment).encode()),
    "pdf": ("pdf/{}.pdf", render_pdf),
    "note": ("notes/{}.txt", lambda assessment: render_text(assessment).encode()),
    "fhir": ("fhir/{}.json", lambda assessment: json.dumps(render_fhir(assessment), indent=1).encode()),
}
_OUR_OPENINGS = {SUMMARY: b"id,status,risk_screen,", INDEX: b'<meta name="generator" content="Sounding">'}
_WORKING, _REPLACED = ".working", "replaced"
_ABANDONED_AFTER_SECONDS = 600


class WriteError(SoundingError):
    """The output folder takes no more, so going on would only waste work."""


@dataclass(frozen=True)
class SavedReplies:
    """One transcript's `ReplyStore`, with a file for each reply."""

    folder: Path

    def get(self, key: str) -> str | None:
        try:
            return (self.folder / fingerprint(key)).read_bytes().decode(errors="surrogatepass")
        except (OSError, UnicodeError):
            return None

    def put(self, key: str, reply: str) -> None:
        # A cluster's worker that cannot see the output folder leaves nothing on a disk of its own.
        if self.folder.parent.is_dir():
            _write(self.folder / fingerprint(key), reply.encode(errors="surrogatepass"), self.folder)

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


class ResultFolder:
    """It never writes over one of `inputs`, and tells `on_notice` of each file that it has to move aside."""

    def __init__(self, path: Path, inputs: Collection[Path], on_notice: Callable[[str], None]) -> None:
        self.path = path
        self._working = path.absolute() / _WORKING
        self._inputs = {os.path.realpath(file) for file in inputs}
        self._on_notice = on_notice

    def open(self) -> None:
        """Make the folder, so that one that cannot be written to is found before any work is done."""
        with _write_errors(self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._working.mkdir(mode=0o700, exist_ok=True)
        for draft in self._working.glob("*.part"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    draft.unlink()

    def result_path(self, transcript_id: str) -> Path:
        return self.path / f"{transcript_id}.json"

    def report_path(self, transcript_id: str, format_: str = "html") -> Path:
        return self.path / _FORMATS[format_][0].format(transcript_id)

    def check_free(self, transcript_id: str) -> None:
        for path in self._paths(transcript_id):
            if os.path.realpath(path) in self._inputs:
                raise InputError(f"{path}: is an input, and a result would replace it. Give --out another folder.")

    def ids(self) -> list[str]:
        return sorted(path.stem for path in self.path.glob("*.json"))

    def load(self, transcript_id: str) -> Assessment | None:
        try:
            saved = STORED_RESULT.load(self.result_path(transcript_id).read_bytes())
        except (OSError, UnreadableError):
            return None
        return saved if saved.id == transcript_id else None

    def replies(self, input_hash: str) -> SavedReplies:
        return SavedReplies(self._working / input_hash)

    def save(self, assessment: Assessment) -> None:
        """Old reports go first, so that a crash can never leave one beside a result that it does not describe."""
        earlier = self.load(assessment.id)
        superseded = earlier is not None and _supersedes(assessment, earlier)
        result, *reports = self._paths(assessment.id)
        with _write_errors(result):
            for path in reports if superseded else ():
                path.unlink(missing_ok=True)
        if not superseded:
            self._move_aside([*reports, result])
        _write(result, f"{result_json(assessment)}\n".encode(), self._working)
        if not assessment.failures:
            self.replies(assessment.provenance.input_hash).clear()

    def add_reports(self, assessment: Assessment, formats: Collection[str]) -> None:
        """Write those of its reports that are not there yet."""
        for format_ in formats:
            if not (path := self.report_path(assessment.id, format_)).exists():
                _write(path, _FORMATS[format_][1](assessment), self._working)

    def write_overview(self, name: str, content: bytes) -> None:
        path = self.path / name
        with _write_errors(path):
            foreign = path.exists() and _OUR_OPENINGS[name] not in path.read_bytes()[:500]
        if foreign and os.path.realpath(path) in self._inputs:
            raise WriteError(f"{path}: is an input, and the overview would replace it. Give --out another folder.")
        if foreign:
            self._move_aside([path])
        _write(path, content, self._working)

    def _paths(self, transcript_id: str) -> list[Path]:
        return [self.result_path(transcript_id), *(self.report_path(transcript_id, format_) for format_ in _FORMATS)]

    def _move_aside(self, paths: list[Path]) -> None:
        if not (present := [path.relative_to(self.path) for path in paths if path.exists()]):
            return
        folders = (self.path / _REPLACED / str(number) for number in count(1))
        aside = next(folder for folder in folders if not any((folder / name).exists() for name in present))
        with _write_errors(aside):
            aside.parent.mkdir(mode=0o700, exist_ok=True)
            for name in present:
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                (self.path / name).rename(aside / name)
        self._on_notice(f"The earlier {self.path / present[-1]} is kept in {aside}.")


def result_json(assessment: Assessment) -> str:
    """One line, in ASCII so that it survives any terminal's encoding and any notion of a line's end."""
    return assessment.model_dump_json(ensure_ascii=True)


def _supersedes(new: Assessment, old: Assessment) -> bool:
    """It is of the same words, and does not put a failure in place of a complete result."""
    same_words = [turn.text for turn in new.turns] == [turn.text for turn in old.turns]
    return same_words and (bool(old.failures) or not new.failures)


def _write(path: Path, content: bytes, drafts: Path) -> None:
    with _write_errors(path):
        path.parent.mkdir(mode=0o700, exist_ok=True)
        descriptor, name = tempfile.mkstemp(suffix=".part", dir=drafts)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)


@contextmanager
def _write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else str(error.strerror).lower()
        raise WriteError(
            f"{path}: cannot be written ({cause}). Check the space on the disk, the folder's permissions and that no "
            "other program has the file open, or give --out another folder. Finished work is kept, and not repeated."
        ) from None
