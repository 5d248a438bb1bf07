"""Take in a transcript, and queue its assessment."""

from datetime import date, datetime, time
from typing import Annotated

from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.assessments.versions import can_run_again, history_of
from sounding.clinic.assessments.worklist import AssessmentEntry, as_entry
from sounding.clinic.fields import Line
from sounding.clinic.people.accounts import User
from sounding.clinic.people.patients import ForPatient, patient_for
from sounding.clinic.refusals import ConflictError, TooManyError, found
from sounding.clinic.state import Workspace
from sounding.errors import InputError
from sounding.formats.load import read_transcript
from sounding.formats.speakers import UnknownPatientError, require_patient
from sounding.frozen import Frozen
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import AssessmentRow
from sounding.transcript import Role, Transcript, Turn

MAX_QUEUED = 2000
_PATIENT_FLAG = "--patient"
_SAMPLE_CHARACTERS = 140


class Submission(ForPatient):
    speaker: Line | None = Field(None, description="Which speaker is the patient, where the labels do not say.")
    scales: list[Line] = Field([], max_length=10, description="Such as phq8, phq9 or gad7; by default the server's.")
    interviewed: Annotated[date, Field(ge=date(1971, 1, 1))] | None = Field(
        None, description="The day of the interview; by default today."
    )


class Speaker(Frozen):
    name: str
    role: Role
    turns: int
    words: int
    sample: str


class Preview(Frozen):
    format: str
    speakers: list[Speaker]
    turns: tuple[Turn, ...]
    warnings: tuple[str, ...]


def preview(data: bytes, name: str) -> Preview:
    transcript = read_transcript(data, name, None)
    by_speaker: dict[str, list[Turn]] = {}
    for turn in transcript.turns:
        by_speaker.setdefault(turn.speaker, []).append(turn)
    speakers = [_speaker(turns) for turns in by_speaker.values()]
    # The page asks the clinician to choose the patient, so advice about the command line's flag is left out.
    warnings = tuple(warning for warning in transcript.warnings if _PATIENT_FLAG not in warning)
    return Preview(format=transcript.format, speakers=speakers, turns=transcript.turns, warnings=warnings)


def submit(workspace: Workspace, user: User, data: bytes, name: str, submission: Submission) -> AssessmentEntry:
    scales = workspace.scale_ids(submission.scales)
    try:
        transcript = require_patient(read_transcript(data, name, submission.speaker))
    except UnknownPatientError as error:
        raise InputError(str(error).replace(_PATIENT_FLAG, "`speaker`")) from None
    interviewed = _time_of_interview(submission.interviewed)
    with workspace.database.write() as session:
        waiting = session.scalar(select(func.count()).where(AssessmentRow.state == "queued")) or 0
        if waiting >= MAX_QUEUED:
            raise TooManyError(f"{MAX_QUEUED} assessments are waiting, which is the limit. Try again later.", 60)
        patient = patient_for(workspace.database, session, user, submission)
        return as_entry(queue(session, user.username, transcript, scales, patient.id, interviewed))


def queue(
    session: Session, actor: str, transcript: Transcript, scales: list[str], patient_id: str, interviewed: datetime
) -> AssessmentRow:
    row = AssessmentRow(
        patient_id=patient_id,
        title=transcript.id,
        transcript=transcript.model_dump_json(),
        scales=scales,
        state="queued",
        submitted_by=actor,
        interviewed=interviewed,
    )
    session.add(row)
    session.flush()
    audit.record(session, actor, "submitted assessment", row.id, patient_id)
    return row


def retry(database: Database, user: User, assessment_id: str) -> AssessmentEntry:
    """The new result becomes a new version."""
    with database.write() as session:
        row = found(session.get(AssessmentRow, assessment_id, with_for_update=True), "assessment")
        if not can_run_again(as_entry(row), history_of(session, row)):
            raise ConflictError(
                "An assessment can be run again only if it failed, or is incomplete and no clinician has changed or "
                "signed it. To get a new draft, submit the transcript as a new assessment."
            )
        row.state, row.error = "queued", None
        audit.record(session, user.username, "retried assessment", row.id, row.patient_id)
        return as_entry(row)


def _time_of_interview(day: date | None) -> datetime:
    if day is None or day == date.today():
        return now()
    # The sender's time zone may be a day ahead of the server's.
    if (day - date.today()).days > 1:
        raise InputError("The day of the interview is in the future. Correct it, or leave it out for today.")
    return datetime.combine(day, time(12)).astimezone()


def _speaker(turns: list[Turn]) -> Speaker:
    words = sum(len(turn.text.split()) for turn in turns)
    longest = max((turn.text for turn in turns[:5]), key=len)
    sample = longest if len(longest) <= _SAMPLE_CHARACTERS else f"{longest[:_SAMPLE_CHARACTERS]}…"
    return Speaker(name=turns[0].speaker, role=turns[0].role, turns=len(turns), words=words, sample=sample)
