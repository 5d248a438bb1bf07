"""Assess many transcripts into a folder. One that fails stops no other, and a second run does only what is left.

Files are read and written here alone, so workers need not see them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from sounding.assessment.result import Assessment
from sounding.errors import SoundingError, UsageError
from sounding.formats.discovery import Discovery, Source, find_sources
from sounding.formats.speaker_sheet import read_speaker_sheet
from sounding.reports.cohort import CohortRow, assessed_row, failed_row, render_index
from sounding.reports.pdf import load_typst
from sounding.reports.spreadsheet import render_summary
from sounding.runs.assessor import Assessor
from sounding.runs.batch.executor import Call, Executor, Parallel
from sounding.runs.batch.failures import FailedTranscript, still_open
from sounding.runs.batch.files import INDEX, SUMMARY, ResultFolder, WriteError
from sounding.runs.batch.loading import Loader, input_hash, is_result_of
from sounding.runs.batch.observer import Observer, Outcome
from sounding.runs.batch.recordings import BatchRecordings
from sounding.runs.batch.work import BatchJob, assess_on_worker, portable
from sounding.runs.interview_files import read_previous
from sounding.runs.settings import Settings
from sounding.transcript import Transcript

_NOT_REACHED = "the run stopped before it was assessed. Run it again."
_DAMAGED = "the result is damaged, or a newer Sounding wrote it. Assess the transcript again."


class Batch:
    """`formats` are the reports wanted beside the page: any of pdf, docx, note and fhir."""

    def __init__(
        self,
        paths: Sequence[str | Path] | Discovery,
        out: Path,
        settings: Settings,
        *,
        patient: str | None = None,
        speakers: Path | None = None,
        formats: Collection[str] = (),
        force: bool = False,
        observer: Observer | None = None,
        previous: Path | None = None,
        deidentified: bool = False,
    ) -> None:
        self._observer = observer or Observer()
        self._assessor = Assessor(portable(settings))
        self._settings_hash = self._assessor.settings_hash
        self._deidentified = deidentified
        self._formats, self._force = ("html", *formats), force
        if "pdf" in formats:
            load_typst()

        found = paths if isinstance(paths, Discovery) else find_sources(paths, exclude=[out], recordings=True)
        self.sources = found.sources
        if previous and len(self.sources) > 1:
            raise UsageError("--previous is one patient's earlier visit, so it takes one transcript at a time.")
        self._previous = read_previous(previous) if previous else None
        self.skipped = [f"{skip.name} {skip.reason}" for skip in found.skipped]
        patients = {source.id: patient for source in self.sources}
        inputs = [place.absolute for source in self.sources for place in source.places]
        if speakers:
            sheet = read_speaker_sheet(speakers, self.sources)
            patients |= sheet.patients
            inputs.append(speakers)
            for warning in sheet.warnings:
                self._observer.notice(warning)
        self.folder = ResultFolder(out, inputs, self._observer.notice)
        self._recordings = BatchRecordings(self.folder, self._assessor.settings)
        self._loader = Loader(patients, self.folder, self._recordings, self._observer)
        self._earlier_failures: list[FailedTranscript] = []
        self._input_hashes: dict[str, str] = {}
        self._outcomes: dict[str, Outcome] = {}
        self._rows: dict[str, CohortRow] = {}

    def run(self, executor: Executor) -> list[Outcome]:
        """An outcome for each source, in order. It raises only what would fail every transcript alike."""
        with closing(self.folder):
            return self._run(executor)

    def _run(self, executor: Executor) -> list[Outcome]:
        if self.folder.has_overview():
            self.folder.open()
        unresolved = still_open(self.folder.failures(), self.sources)
        self._earlier_failures = [failure for failure in unresolved if not self._was_reached(failure)]
        left = [source for source in self.sources if self._is_left(source)]
        if left:
            self.folder.open()
            # If this run is stopped, the next one lists what it did not reach.
            self._record_failures()
        self._observer.starting(len(left))
        work = self._assess_here
        if isinstance(executor, Parallel):
            work = partial(assess_on_worker, executor.share_cores(self._assessor.settings), self._settings_hash)
        ready = [source for source in left if not self._recordings.is_waiting(source)]
        for job, result in executor.map(work, self._jobs(chain(ready, self._newly_transcribed(executor)))):
            if isinstance(result, SoundingError):
                self._fail(job.transcript.id, job.source, result)
            else:
                self._save(job, result)
        has_results = any(outcome.result for outcome in self._outcomes.values())
        if len(self.sources) > 1 or has_results or self.folder.has_overview():
            self._write_overviews()
        return [self._outcomes[source.id] for source in self.sources]

    def _was_reached(self, failure: FailedTranscript) -> bool:
        """A stopped run listed every transcript that it had yet to assess, and then finished some of them."""
        saved = self.folder.load(failure.id) if failure.awaited_hash else None
        return saved is not None and saved.provenance.input_hash == failure.awaited_hash

    def _assess_here(self, job: BatchJob) -> Assessment:
        return self._assessor.assess(job.transcript, self._observer.stage, job.replies)

    def _is_left(self, source: Source) -> bool:
        if source.is_recording and (error := Call(self._check_recording, source)()):
            self._fail(source.id, source.name, error)
            return False
        return self._recordings.is_waiting(source) or self._needs_assessing(source)

    def _check_recording(self, source: Source) -> None:
        self.folder.check_free(source.id)
        self._recordings.add(source)

    def _newly_transcribed(self, executor: Executor) -> Iterator[Source]:
        """Each recording is assessed as soon as it has its words, so that an alert does not wait for the others."""
        for source, error in self._recordings.transcribe(executor, self._observer.transcribing):
            if error:
                self._fail(source.id, source.name, error)
            elif self._needs_assessing(source):
                yield source

    def _needs_assessing(self, source: Source) -> bool:
        if (transcript := self._read(source)) is None:
            return False
        self._input_hashes[source.id] = input_hash(transcript)
        saved = None if self._force else self.folder.load(source.id)
        if saved is None or saved.failures or not self._is_current(saved) or not is_result_of(saved, transcript):
            return True
        self.folder.open()
        if (laid_out := self._assessor.laid_out(saved, self._previous)) != saved:
            saved = laid_out
            self.folder.save(saved, self._formats)
        self._report(saved, source.name, reused=True)
        return False

    def _is_current(self, saved: Assessment) -> bool:
        return saved.provenance.settings_hash == self._settings_hash

    def _jobs(self, sources: Iterable[Source]) -> Iterator[BatchJob]:
        """Each file is read again when its turn comes, so that memory does not grow with the cohort."""
        for source in sources:
            if transcript := self._read(source):
                replies = self.folder.replies(input_hash(transcript))
                if self._force:
                    replies.clear()
                yield BatchJob(transcript, replies, source.name)

    def _read(self, source: Source) -> Transcript | None:
        transcript = Call(self._loader.load, source)()
        if isinstance(transcript, SoundingError):
            self._fail(source.id, source.name, transcript)
            return None
        return transcript

    def _save(self, job: BatchJob, assessment: Assessment) -> None:
        origin = {"source": job.source, "input_hash": input_hash(job.transcript), "deidentified": self._deidentified}
        assessment = assessment.model_copy(update={"provenance": assessment.provenance.model_copy(update=origin)})
        assessment = self._assessor.laid_out(assessment, self._previous)
        self.folder.save(assessment, self._formats)
        self._report(assessment, job.source, reused=False)

    def _report(self, assessment: Assessment, source: str, reused: bool) -> None:
        row = assessed_row(assessment)
        problems = [f"{source}: {problem}" for problem in row.problems]
        problems += self._add_reports(assessment, source, self._formats)
        outcome = Outcome(assessment.id, source, self.folder.result_path(assessment.id), tuple(problems), reused)
        self._finish(outcome, row, assessment)

    def _add_reports(self, assessment: Assessment, source: str, formats: Collection[str]) -> list[str]:
        """Returns the problem, if a report could not be made."""
        if error := Call(partial(self.folder.add_reports, assessment), formats)():
            _raise_if_general(error)
            return [f"{source}: a report could not be made. {error}"]
        return []

    def _fail(self, transcript_id: str, source: str, error: SoundingError) -> None:
        _raise_if_general(error)
        problem = str(error) if str(error).startswith(source) else f"{source}: {error}"
        self._finish(Outcome(transcript_id, source, None, (problem,)), failed_row(transcript_id, source, problem), None)

    def _finish(self, outcome: Outcome, row: CohortRow, assessment: Assessment | None) -> None:
        self._outcomes[outcome.id], self._rows[outcome.id] = outcome, row
        self._observer.finished(outcome, row, assessment)

    def _record_failures(self) -> None:
        """Store every transcript that has no result, from this run or an earlier one."""
        failures = list(self._earlier_failures)
        for source in self.sources:
            outcome = self._outcomes.get(source.id)
            if outcome is None:
                failures.append(
                    FailedTranscript.of(source, f"{source.name}: {_NOT_REACHED}", self._input_hashes.get(source.id, ""))
                )
            elif outcome.result is None:
                failures.append(FailedTranscript.of(source, outcome.problems[0]))
        self.folder.write_failures(failures)

    def _write_overviews(self) -> None:
        """They also cover earlier runs, so that assessing one more file does not empty a cohort's summary."""
        self.folder.open()
        self._record_failures()
        rows = [*self._rows.values(), *self._earlier_rows()]
        rows += [failed_row(failure.id, failure.source, failure.problem) for failure in self._earlier_failures]
        rows.sort(key=lambda row: row.id.casefold())
        self.folder.write_overview(INDEX, render_index(rows, self._assessor.scales, self.skipped).encode())
        self.folder.write_overview(SUMMARY, render_summary([row.cells for row in rows]))

    def _earlier_rows(self) -> Iterator[CohortRow]:
        # A file's id changes when another of the same name joins the cohort. Its old result must not be listed too.
        listed = {source.name for source in self.sources} | {failure.source for failure in self._earlier_failures}
        outdated = 0
        for transcript_id in self.folder.ids():
            outcome = self._outcomes.get(transcript_id)
            if outcome and outcome.result:
                continue
            saved = self.folder.load(transcript_id)
            if saved is None:
                if not outcome and self.folder.is_damaged(transcript_id):
                    yield self._damaged_row(transcript_id)
            elif saved.provenance.source in listed:
                continue
            elif self._is_current(saved):
                for problem in self._add_reports(saved, saved.provenance.source, ["html"]):
                    self._observer.notice(problem)
                yield assessed_row(saved)
            else:
                outdated += 1
        if outdated:
            self._observer.notice(f"Left out of {SUMMARY} and {INDEX}: {outdated} made earlier with other settings.")

    def _damaged_row(self, transcript_id: str) -> CohortRow:
        path = str(self.folder.result_path(transcript_id))
        problem = f"{path}: {_DAMAGED}"
        self._observer.notice(problem)
        return failed_row(transcript_id, path, problem)


def _raise_if_general(error: SoundingError) -> None:
    if isinstance(error, UsageError | WriteError):
        raise error
