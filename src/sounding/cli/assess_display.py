"""What `sounding assess` shows. Results go to standard output, and all else to standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Self

from rich.console import Console, RenderableType
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    SpinnerColumn,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)
from rich.prompt import IntPrompt
from rich.text import Text

from sounding.assessment.pipeline import Stage
from sounding.assessment.result import Assessment
from sounding.cli.transcribing import TranscriptionBar
from sounding.formats.recordings.transcripts import UnclearVoicesError
from sounding.formats.speakers import UnknownPatientError
from sounding.plural import counted
from sounding.reports.cohort import CohortRow
from sounding.reports.plain import one_line
from sounding.reports.terminal import render_row, render_summary
from sounding.runs.batch.files import INDEX, SUMMARY, result_json
from sounding.runs.batch.observer import Observer, Outcome
from sounding.runs.batch.run import Batch

_STAGES: dict[Stage, str] = {
    "risk": "Screening for risk",
    "scores": "Scoring the items",
    "note": "Writing the note",
    "judge": "Checking the note",
    "review": "Reviewing",
}
# A transcript can take a language model many minutes, so the pace is averaged over a long time.
_PACE_SECONDS = 6 * 3600


class _Bars(Progress):
    """The batch's bar, and under it that of any recording which is being transcribed."""

    transcription: TranscriptionBar | None = None

    def get_renderables(self) -> Iterable[RenderableType]:
        yield from super().get_renderables()
        if self.transcription:
            yield self.transcription


class Display(Observer):
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._single = True
        self._results = Console()
        self._messages = Console(stderr=True)
        self._progress: _Bars | None = None
        self._alerted = 0
        self._possible = 0
        # A pipe on Windows may have no curly quotes.
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(errors="replace")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._progress and self._progress.live.is_started:
            self._progress.stop()
        if kind is KeyboardInterrupt:
            self.notice("Stopped. Finished work is kept: run the same command to continue.")
            sys.exit(130)

    def found(self, batch: Batch) -> None:
        self._single = len(batch.sources) == 1
        for skipped in batch.skipped:
            self.notice(f"Skipped: {skipped}.")

    def notice(self, message: str, style: str = "") -> None:
        self._messages.print(Text(one_line(message), style), soft_wrap=True)

    def ask_patient(self, source: str, error: UnknownPatientError) -> str | None:
        """Ask only about a single file, so that an unattended batch never waits for an answer."""
        if not (self._single and error.candidates and sys.stdin.isatty() and sys.stderr.isatty()):
            return None
        with self._bar_hidden():
            return self._asked(source, error)

    def _asked(self, source: str, error: UnknownPatientError) -> str | None:
        if isinstance(error, UnclearVoicesError):
            self.notice(str(error), "yellow")
        self.notice(f"Who is the patient in {source}?")
        names = {str(number): candidate.name for number, candidate in enumerate(error.candidates, 1)}
        for number, candidate in enumerate(error.candidates, 1):
            self.notice(f"{number}. {candidate.name}, {candidate.words:,} words: “{candidate.sample}”")
        try:
            return names[str(IntPrompt.ask("Number", choices=list(names), console=self._messages))]
        except EOFError:
            return None

    def starting(self, count: int) -> None:
        if not count:
            return
        pace = (
            (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left") if count > 1 else (TimeElapsedColumn(),)
        )
        self._progress = _Bars(
            SpinnerColumn(),
            TextColumn("{task.description:<18}"),
            *pace,
            console=self._messages,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            speed_estimate_period=_PACE_SECONDS,
        )
        # Rich needs two samples to estimate the time left, so the start is recorded as the first.
        self._progress.advance(self._progress.add_task("Assessing", total=count), 0)
        if self._messages.is_terminal:
            self._progress.start()
        else:
            self.notice(f"Assessing {counted(count, 'transcript')}.")

    def stage(self, stage: Stage) -> None:
        if self._progress:
            self._progress.transcription = None
            self._progress.update(self._progress.task_ids[0], description=_STAGES[stage])

    def transcribing(self, source: str) -> TranscriptionBar:
        bar = TranscriptionBar(self._messages, source)
        if self._progress:
            self._progress.transcription = bar
            self._progress.update(self._progress.task_ids[0], description="Listening")
        return bar

    def finished(self, outcome: Outcome, row: CohortRow, assessment: Assessment | None) -> None:
        if row.alerts:
            self._alerted += 1
        if row.possible:
            self._possible += 1
        if assessment and self._as_json:
            self._print(result_json(assessment))
        elif assessment:
            self._print(render_summary(assessment) if self._single else render_row(row))
        if self._progress:
            task = self._progress.tasks[0]
            self._progress.advance(task.id)
            if not self._messages.is_terminal and not task.finished:
                left = timedelta(seconds=round(task.time_remaining or 0))
                self.notice(f"{task.completed:.0f} of {task.total:.0f} done, about {left} left.")

    def conclude(self, batch: Batch, outcomes: Sequence[Outcome], formats: Sequence[str]) -> None:
        folder, first = batch.folder, outcomes[0]
        failed = [outcome for outcome in outcomes if outcome.problems]
        if self._single and first.result:
            if first.reused:
                self.notice("This was already assessed with the same settings. To do it again, add --force.")
            self.notice(f"Report: {', '.join(str(folder.report_path(first.id, f)) for f in ('html', *formats))}")
        elif not self._single:
            reused = sum(outcome.reused for outcome in outcomes)
            earlier = f", {reused} of them in an earlier run" if reused else ""
            self._messages.print()
            self.notice(f"Assessed {len(outcomes) - len(failed)} of {len(outcomes)} transcripts{earlier}.", "bold")
            if batch.skipped:
                self.notice(f"Other files skipped: {len(batch.skipped)}, listed above.")
            if self._alerted:
                self.notice(f"Risk alerts in {counted(self._alerted, 'transcript')}.", "bold red")
            if self._possible:
                self.notice(f"Possible risks to review in {counted(self._possible, 'transcript')}.", "yellow")
            self.notice(f"Overview: {folder.path / INDEX}, {folder.path / SUMMARY}")
            if failed:
                self.notice(f"{len(failed)} failed, wholly or in part:", "bold yellow")
        for outcome in failed:
            for problem in outcome.problems:
                self.notice(problem, "yellow")

    def _print(self, result: RenderableType) -> None:
        with self._bar_hidden():
            if isinstance(result, str):
                print(result, flush=True)
            else:
                self._results.print(result, soft_wrap=not self._single)

    @contextmanager
    def _bar_hidden(self) -> Iterator[None]:
        """The bar would draw over a result or a question, since both streams may be the same screen."""
        bar = self._progress if self._progress and self._progress.live.is_started else None
        if bar:
            bar.stop()
        yield
        if bar:
            bar.start()
