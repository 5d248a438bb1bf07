"""The part of a batch that a worker does. It is sent a transcript and returns an assessment."""

from dataclasses import dataclass
from pathlib import Path
from threading import local

from sounding.assessment.result import Assessment
from sounding.clinic.assessor import Assessor
from sounding.clinic.batch_files import SavedReplies
from sounding.clinic.settings import Settings
from sounding.errors import UsageError
from sounding.transcript import Transcript

# A cluster's worker runs a task on each of its threads, and each task counts its own tokens.
_thread = local()


@dataclass(frozen=True)
class Job:
    transcript: Transcript
    replies: SavedReplies
    source: str


def portable(settings: Settings) -> Settings:
    """The settings as they must read to a worker that started in another folder."""
    scales = tuple(str(Path(name).absolute()) if Path(name).is_file() else name for name in settings.scales)
    references = settings.references.absolute() if settings.references else None
    return settings.model_copy(update={"scales": scales, "references": references})


def assess_on_worker(settings: Settings, settings_hash: str, job: Job) -> Assessment:
    if getattr(_thread, "key", None) != (settings, settings_hash):
        _thread.assessor = Assessor(settings)
        if _thread.assessor.settings_hash != settings_hash:
            _thread.key = None
            raise UsageError(
                "A worker has another version of Sounding, of a scale or of the references. Give every worker the same."
            )
        _thread.key = (settings, settings_hash)
    assessor: Assessor = _thread.assessor
    return assessor.assess(job.transcript, replies=job.replies)
