"""The functions that `import sounding` offers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sounding.assessment.result import Assessment
from sounding.formats.discovery import find_sources
from sounding.formats.load import only_source
from sounding.runs.assessor import Assessor
from sounding.runs.batch.choice import open_executor
from sounding.runs.batch.observer import Outcome
from sounding.runs.batch.run import Batch
from sounding.runs.interview_files import read_assessment, read_previous
from sounding.runs.settings import Settings, load_settings
from sounding.runs.source_recordings import transcribed

PathName = str | Path


def assess(
    path: PathName,
    *,
    scales: PathName | Sequence[PathName] = (),
    model: str | None = None,
    patient: str | None = None,
    previous: PathName | None = None,
    **settings: Any,
) -> Assessment:
    """Assess one transcript or recording, and write nothing. A part that fails is listed in the result's `failures`.

    `settings` are those of the settings file, or `config` to name one. Raises `InputError` or `UsageError`.
    """
    assessor = Assessor(_settings(scales, model, **settings))
    source = only_source(find_sources([path], recordings=True), str(path))
    earlier = read_previous(Path(previous)) if previous else None
    source = transcribed(source, assessor.settings)
    result = assessor.laid_out(assessor.assess(source.load_for_assessment(patient)), earlier)
    return result.model_copy(update={"provenance": result.provenance.model_copy(update={"source": source.name})})


def assess_all(
    paths: PathName | Sequence[PathName],
    out: PathName = "sounding-results",
    *,
    scales: PathName | Sequence[PathName] = (),
    model: str | None = None,
    patient: str | None = None,
    speakers: PathName | None = None,
    pdf: bool = False,
    note: bool = False,
    fhir: bool = False,
    force: bool = False,
    jobs: int = 1,
    cluster: str | None = None,
    docx: bool = False,
    **settings: Any,
) -> list[Outcome]:
    """Do what `sounding assess` does, in silence. A transcript that fails has `problems`, and raises nothing."""
    chosen = _settings(scales, model, **settings)
    formats = [name for name, wanted in (("pdf", pdf), ("docx", docx), ("note", note), ("fhir", fhir)) if wanted]
    sheet = Path(speakers) if speakers else None
    batch = Batch(_listed(paths), Path(out), chosen, patient=patient, speakers=sheet, formats=formats, force=force)
    with open_executor(jobs, cluster, chosen.allow_remote) as executor:
        return batch.run(executor)


def load_result(path: PathName) -> Assessment:
    """Read an `<id>.json` that a run wrote."""
    return read_assessment(Path(path))


def _settings(
    scales: PathName | Sequence[PathName], model: str | None, config: PathName | None = None, **others: Any
) -> Settings:
    return load_settings(Path(config) if config else None, scales=_listed(scales), model=model, **others)


def _listed(names: PathName | Sequence[PathName]) -> list[str]:
    return [str(names)] if isinstance(names, str | Path) else [str(name) for name in names]
