"""A labelled corpus with its split, on which methods are run. Whatever is finished is kept, and not run again."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from sounding.assessment.result import Assessment
from sounding.content.scales import load_scale
from sounding.errors import InputError
from sounding.evaluation.assessments.cohort import Cohort, cohort_of
from sounding.evaluation.assessments.labels import merged_labels
from sounding.evaluation.assessments.results import Result, Results
from sounding.evaluation.assessments.split import Part, read_split
from sounding.formats.discovery import Source, find_sources
from sounding.frozen import fingerprint
from sounding.reports.cohort import CohortRow
from sounding.reports.plain import one_line
from sounding.runs.batch.executor import Executor
from sounding.runs.batch.observer import Observer, Outcome
from sounding.runs.batch.run import Batch
from sounding.runs.references import build_index, save_index
from sounding.runs.settings import BUILTIN, Settings
from sounding.runs.wiring import Engines
from sounding.transcript import Transcript


class Study:
    """`failures` gathers the problem of every transcript that could not be read or assessed."""

    def __init__(
        self,
        paths: Sequence[Path],
        labels: Sequence[Path],
        split: Path,
        settings: Settings,
        patient: str | None,
        folder: Path,
        executor: Executor,
        on_progress: Callable[[str], None],
    ) -> None:
        self.settings, self.folder = settings, folder
        self.scale = load_scale(settings.scales[0])
        self.sheet, self.split = merged_labels(labels, self.scale), read_split(split)
        self.embedder = Engines(settings).embedder(settings.embedder or BUILTIN)
        self.failures: list[str] = []
        self._paths, self._patient, self._executor, self._on_progress = paths, patient, executor, on_progress
        self._sources = find_sources(paths, exclude=[folder]).sources
        self._files = {source.id: source.name for source in self._sources}

    def assess(self, name: str, settings: Settings, part: Part) -> Cohort:
        """Assess one part into a folder of that name."""
        # The experiments measure the model, so the reader settles no item for it.
        settings = settings.model_copy(update={"ask": "all"})
        sources, out = self._sources_in(part), self.folder / name
        batch = Batch(self._paths, out, settings, patient=self._patient, observer=_Progress(name, self._on_progress))
        batch.sources = sources
        outcomes = batch.run(self._executor)
        self.failures += (f"{name}: {problem}" for outcome in outcomes for problem in outcome.problems)
        results = {o.id: Result.model_validate_json(o.result.read_bytes()) for o in outcomes if o.result}
        failed = tuple(outcome.id for outcome in outcomes if not outcome.result)
        return cohort_of(Results(out, results, failed), self.sheet, self.scale, self.split, part)

    def references(self, lines: int, dimension: int | None) -> Path:
        """An index of the training part, and of nobody else."""
        labels = self.sheet.match((transcript.id for transcript in self._training), self._files).labels
        scores = {id_: label.items for id_, label in labels.items() if label.items}
        transcripts = [transcript for transcript in self._training if transcript.id in scores]
        if not transcripts:
            raise InputError("No transcript in the training part has item scores. Add their sheet with --labels.")
        self.embedder.embed(["A server tells which weights it has only once it has been asked something."])
        key = fingerprint(f"{self.embedder.info} {scores} {[t.model_dump_json() for t in transcripts]}")
        path = self.folder / "references" / f"lines{lines}-{dimension or 'full'}-{key}.npz"
        if not path.exists():
            self._on_progress(f"Embedding {len(transcripts)} training transcripts in chunks of {lines} lines")
            path.parent.mkdir(parents=True, exist_ok=True)
            save_index(build_index(transcripts, scores, self.embedder, lines=lines, dimension=dimension), path)
        return path

    @cached_property
    def _training(self) -> list[Transcript]:
        transcripts = []
        for source in self._sources_in("train"):
            try:
                transcripts.append(source.load_for_assessment(self._patient))
            except InputError as error:
                self.failures.append(f"Left out of the references: {error}")
        return transcripts

    def _sources_in(self, part: Part) -> tuple[Source, ...]:
        wanted = self.sheet.with_visits(self.split.part(part))
        found = self.sheet.among(list(self._files), wanted, self._files)
        if not found:
            places = ", ".join(map(str, self._paths))
            raise InputError(f"{places}: holds no transcript of the {part} part. Check the path and the split's ids.")
        if missing := [id_ for id_ in wanted if id_ not in found.values()]:
            self.failures.append(f"No transcript was found for {', '.join(missing)}, of the {part} part.")
        return tuple(source for source in self._sources if source.id in found)


class _Progress(Observer):
    def __init__(self, name: str, say: Callable[[str], None]) -> None:
        self._name, self._say = name, say

    def notice(self, message: str) -> None:
        self._say(one_line(message))

    def finished(self, outcome: Outcome, row: CohortRow, assessment: Assessment | None) -> None:
        if not outcome.reused:
            self._say(one_line(f"{self._name}: {outcome.id}{' failed' if outcome.problems else ''}"))
