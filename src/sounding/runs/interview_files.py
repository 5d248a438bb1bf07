"""An interview's files: the record that is written as it happens, and the results made from it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Self

from sounding.assessment.note_parts import PreviousVisit
from sounding.assessment.notes.previous import as_previous
from sounding.assessment.result import STORED_RESULT, Assessment
from sounding.decoding import decode
from sounding.errors import InputError
from sounding.interview.differential import result_of
from sounding.interview.events import Alerted, Ended, Event
from sounding.interview.state import State
from sounding.runs.assessor import Assessor
from sounding.runs.event_log import next_line, replay_lines
from sounding.runs.locks import Lock
from sounding.stored import NewerFormatError, UnreadableError

RECORD = ".events.jsonl"


class InterviewFiles:
    """The files of one interview, which lie side by side and begin with its id."""

    def __init__(self, record: Path) -> None:
        self.record = record
        self.id = record.name.removesuffix(RECORD)
        self.result = record.with_name(f"{self.id}.interview.json")
        self.assessment = record.with_name(f"{self.id}.json")
        self.report = record.with_name(f"{self.id}.html")

    @classmethod
    def new(cls, folder: Path) -> Self:
        with _file_errors(folder):
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return cls(folder / f"interview-{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}{RECORD}")

    @classmethod
    def unfinished(cls, path: Path) -> Self:
        """The record at `path`, or the only one in that folder that can go on."""
        if path.is_file():
            return cls(path)
        if not path.is_dir():
            raise InputError(f"{path}: does not exist. Name an interview's {RECORD} file, or its folder.")
        found = [files for files in map(cls, sorted(path.glob(f"*{RECORD}"))) if files.load().resumable]
        if len(found) != 1:
            raise InputError(f"{path}: holds {len(found)} unfinished interviews. Name the {RECORD} file to resume.")
        return found[0]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other processes from writing to this interview."""
        lock = Lock(self.record.with_name(f".{self.id}.lock"))
        with _file_errors(self.record):
            if not lock.acquire():
                raise InputError(f"{self.record}: is open in another window. Close that one first.")
        try:
            yield
        finally:
            lock.release()

    def load(self) -> State:
        """Replay the record. A last line that a crash cut short never happened."""
        with _file_errors(self.record):
            lines = self.record.read_bytes().split(b"\n")[:-1]
        try:
            return replay_lines(lines)
        except InputError as error:
            raise InputError(f"{self.record}: {error}") from None

    def save(self, event: Event) -> None:
        """Put the event on disk. An alert or an ending also brings the result file up to date."""
        with _file_errors(self.record), open(self.record, "a+b", opener=_private) as file:
            file.seek(0)
            *whole_lines, cut_short = file.read().split(b"\n")
            file.truncate(file.tell() - len(cut_short))
            file.write(next_line(event, whole_lines))
            file.flush()
            os.fsync(file.fileno())
        if isinstance(event, Alerted | Ended):
            self.write_result(self.load())

    def write_result(self, state: State) -> None:
        _replace(self.result, result_of(state).model_dump_json(indent=2))

    def write_report(self, state: State, assessor: Assessor) -> Assessment:
        """Assess the interview like any transcript, and write the one report."""
        from sounding.reports.html import render_html

        assessor.scales = list(state.plan.scales) or assessor.scales
        assessment = assessor.assess(state.transcript)
        _replace(self.assessment, assessment.model_dump_json(indent=2))
        _replace(self.report, render_html(assessment, result_of(state)))
        return assessment


def read_assessment(path: Path) -> Assessment:
    with _file_errors(path):
        data = path.read_bytes()
    try:
        return STORED_RESULT.load(decode(data).text)
    except NewerFormatError as error:
        raise InputError(f"{path}: {error}") from None
    except UnreadableError:
        raise InputError(f"{path}: is not an assessment. Name an ID.json that 'sounding assess' wrote.") from None


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.part")
    with _file_errors(path):
        with open(draft, "w", encoding="utf-8", opener=_private) as file:
            file.write(text)
        draft.replace(path)


@contextmanager
def _file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be used ({error.strerror}). Check the path and its permissions.") from None


def read_previous(path: Path) -> PreviousVisit:
    """What a follow-up's note keeps of an earlier result."""
    earlier = read_assessment(path.expanduser())
    return as_previous(earlier, earlier.id)
