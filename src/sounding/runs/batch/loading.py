"""Load the transcripts of a batch, and settle who the patient is in each."""

from collections.abc import Sequence

from sounding.assessment.result import Assessment
from sounding.errors import InputError
from sounding.formats.discovery import Source
from sounding.formats.recordings.transcripts import question_about_patient
from sounding.formats.speakers import UnknownPatientError
from sounding.frozen import fingerprint
from sounding.runs.batch.files import ResultFolder
from sounding.runs.batch.observer import Observer
from sounding.runs.batch.recordings import BatchRecordings
from sounding.transcript import Transcript, Turn


class Loader:
    """`patients` has, for each source's id, the speaker whom the user named, or None."""

    def __init__(
        self, patients: dict[str, str | None], folder: ResultFolder, recordings: BatchRecordings, observer: Observer
    ) -> None:
        self._patients = dict(patients)
        self._folder = folder
        self._recordings = recordings
        self._observer = observer
        self._loaded: set[str] = set()

    def load(self, source: Source) -> Transcript:
        self._folder.check_free(source.id)
        if source.is_recording:
            transcript = self._load_recording(self._recordings.with_words(source))
        else:
            transcript = self._load_text(source)
        self._loaded.add(source.id)
        return transcript

    def _load_text(self, source: Source) -> Transcript:
        try:
            return source.load_for_assessment(self._patients[source.id])
        except UnknownPatientError as error:
            patient = self._patient_named_before(source) or self._observer.ask_patient(source.name, error)
            if patient is None:
                raise
        self._patients[source.id] = patient
        return source.load_for_assessment(patient)

    def _load_recording(self, source: Source) -> Transcript:
        """Its speakers are only numbers, so the patient is guessed if nobody has said and nobody can be asked."""
        transcript, saved = source.load(self._patients[source.id]), self._folder.load(source.id)
        # A source is loaded twice, and an earlier run has had its answer. Neither is a reason to ask again.
        was_settled = source.id in self._loaded or (saved and is_result_of(saved, transcript))
        if self._patients[source.id] or was_settled:
            return transcript
        patient = self._patient_named_before(source)
        if patient is None and (question := question_about_patient(source.recognised or transcript)):
            patient = self._observer.ask_patient(source.name, question)
        self._patients[source.id] = patient
        return source.load(patient)

    def _patient_named_before(self, source: Source) -> str | None:
        """Who the patient was in an earlier run on the very same transcript, unless this run names another."""
        if self._patients[source.id] or not (saved := self._folder.load(source.id)):
            return None
        patient = ",".join(dict.fromkeys(turn.speaker for turn in saved.turns if turn.role == "patient"))
        try:
            return patient if _said(saved.turns) == _said(source.load_for_assessment(patient).turns) else None
        except InputError:
            return None


def input_hash(transcript: Transcript) -> str:
    return fingerprint(transcript.model_dump_json())


def _said(turns: Sequence[Turn]) -> list[tuple[str, str, str]]:
    """The turns without their times, of which an earlier release kept fewer."""
    return [(turn.speaker, turn.role, turn.text) for turn in turns]


def is_result_of(saved: Assessment, transcript: Transcript) -> bool:
    return saved.provenance.input_hash == input_hash(transcript)
