"""Mend a mistake in how something was filed. Each mend needs a reason, joins the history and alters no version."""

from pydantic import Field
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.assessments.intake import time_of_visit, without_speaker_advice
from sounding.clinic.assessments.previous import compare_again, compare_drafts_again
from sounding.clinic.assessments.versions import (
    Reasoned,
    add_version,
    content_of,
    is_compared_wrongly,
    latest,
    settle_follow_ups,
    transcript_of,
    unsigned_for_rerun,
)
from sounding.clinic.fields import Day, Id, Input, Line, Paragraph
from sounding.clinic.interviews.interviews import plan_of
from sounding.clinic.people.accounts import User
from sounding.clinic.people.mends import record_mend
from sounding.clinic.people.patients import ForPatient, existing_patient, patient_for, set_record_number
from sounding.clinic.refusals import ConflictError, found
from sounding.clinic.visits.conversation import was_typed_beside_speech
from sounding.errors import InputError
from sounding.formats.speakers.roles import CHECK_WHO_IS_WHO
from sounding.records.database import Database
from sounding.records.tables import (
    AlertRow,
    AssessmentRow,
    InterviewRow,
    MendRow,
    PatientRow,
    RecordingRow,
    Row,
    VisitRow,
)
from sounding.transcript import Transcript


class WithReason(Input):
    reason: Paragraph


class Move(ForPatient, WithReason):
    pass


class NewDate(WithReason):
    interviewed: Day


class NewSpeaker(Reasoned):
    speaker: Line = Field(description="The speaker who is the patient.")


class Merge(WithReason):
    """The duplicate record, by either field."""

    patient_id: Id | None = None
    patient_name: Line | None = Field(None, description="Its name or record number.")


def amend(database: Database, user: User, assessment_id: str, why: Reasoned) -> None:
    """Open a new, unsigned version after a signed one, which stays as it was."""
    with database.write() as session:
        row, version = latest(session, assessment_id, why)
        if not version.signed:
            raise ConflictError("The latest version is not signed, so it can be changed without an amendment.")
        add_version(session, row, content_of(version), user.name, "Opened an amendment", why.reason)
        if is_compared_wrongly(session, row, version):
            compare_again(session, row, user.name)
        audit.record(session, user.username, "opened amendment", row.id, row.patient_id)


def move(database: Database, user: User, assessment_id: str, to: Move) -> None:
    """Its alerts, its interview, its recording and its follow-ups go with it, because they hold the same words."""
    if not (to.patient_id or to.patient_name or to.record_number):
        raise InputError("Name the patient whose record it belongs in.")
    with database.write() as session:
        row = _locked(session, assessment_id)
        old_id, patient = row.patient_id, patient_for(database, session, user, to)
        if patient.id == old_id:
            raise ConflictError("It is already in that patient's record.")
        family = _with_follow_ups(session, row)
        ids = [member.id for member in family]
        interview_ids = [member.interview_id for member in family if member.interview_id]
        invitations = session.scalars(select(InterviewRow).filter_by(patient_id=old_id).with_for_update())
        interview_ids += [other.id for other in invitations if plan_of(other).follow_up_of in ids]

        for table, own in (
            (AssessmentRow, AssessmentRow.id.in_(ids)),
            (InterviewRow, InterviewRow.id.in_(interview_ids)),
            (AlertRow, AlertRow.assessment_id.in_(ids) | AlertRow.interview_id.in_(interview_ids)),
            (MendRow, MendRow.assessment_id.in_(ids)),
            (VisitRow, VisitRow.assessment_id.in_(ids)),
            (RecordingRow, RecordingRow.assessment_id.in_(ids)),
        ):
            session.execute(update(table).where(own).values(patient_id=patient.id))
        for member in family:
            audit.record(session, user.username, "moved assessment out", member.id, old_id)
            # The other patient's name must not stay in this record, where erasing them would not reach it.
            record_mend(session, user, member, f"Moved from the record {old_id}", "moved assessment in", to.reason)
        for patient_id in (old_id, patient.id):
            compare_drafts_again(session, patient_id, user.name)


def change_date(database: Database, user: User, assessment_id: str, new: NewDate) -> None:
    with database.write() as session:
        row = _locked(session, assessment_id)
        old = row.interviewed.astimezone().date()
        if old == new.interviewed:
            raise ConflictError("That is already the date of the visit.")
        row.interviewed = time_of_visit(new.interviewed)
        change = f"Changed the date of the visit from {old} to {new.interviewed}"
        record_mend(session, user, row, change, "changed date", new.reason)
        compare_drafts_again(session, row.patient_id, user.name)


def change_speaker(database: Database, user: User, assessment_id: str, new: NewSpeaker) -> None:
    """The transcript is assessed again, as a new version that keeps the clinicians' changes."""
    with database.write() as session:
        row = unsigned_for_rerun(session, assessment_id, new)
        transcript = transcript_of(row)
        corrected = _with_patient(transcript, new.speaker)
        # After a run that failed, the same speaker may be named again.
        if corrected.turns == transcript.turns and not row.error:
            raise ConflictError("That speaker is already the patient.")
        row.transcript, row.state, row.error = corrected.model_dump_json(), "queued", None
        record_mend(session, user, row, f"Named {new.speaker} as the patient's speaker", "changed speaker", new.reason)


def set_void(database: Database, user: User, assessment_id: str, void: bool, why: WithReason) -> None:
    """Its open alerts stay open, because the words were still said."""
    with database.write() as session:
        row = _locked(session, assessment_id)
        if row.void == void:
            raise ConflictError("It is already void." if void else "It is not void.")
        row.void = void
        settle_follow_ups(session, row)
        change = "Voided" if void else "Restored"
        record_mend(session, user, row, change, f"{change.lower()} assessment", why.reason)
        compare_drafts_again(session, row.patient_id, user.name)


def merge(database: Database, user: User, patient_id: str, duplicate: Merge) -> None:
    """Everything of the duplicate's joins the patient's record, and the duplicate is removed."""
    with database.write() as session:
        kept = found(session.get(PatientRow, patient_id, with_for_update=True), "patient")
        other = _duplicate(database, session, duplicate)
        if other is kept:
            raise ConflictError("That is this record. Name the other one.")
        if kept.record_number and other.record_number:
            raise ConflictError("The two have different record numbers. If one is wrong, remove it first.")
        for table in Row.metadata.sorted_tables:
            if any(key.references(Row.metadata.tables["patients"]) for key in table.foreign_keys):
                session.execute(update(table).filter_by(patient_id=other.id).values(patient_id=kept.id))
        kept.merged_ids = [*kept.merged_ids, other.id, *other.merged_ids]
        audit.record(session, user.username, "merged into another record", kept.id, other.id)
        record_mend(session, user, kept, f"Merged in the record of {other.name}", "merged records", duplicate.reason)
        number = kept.record_number or other.record_number
        session.delete(other)
        session.flush()
        set_record_number(database, session, kept, number)
        compare_drafts_again(session, kept.id, user.name)


def _duplicate(database: Database, session: Session, duplicate: Merge) -> PatientRow:
    other_id = duplicate.patient_id
    if other_id is None:
        named = duplicate.patient_name and existing_patient(database, session, duplicate.patient_name)
        if not named:
            raise InputError("No record has that name or number. Choose one from the list.")
        other_id = named.id
    return found(session.get(PatientRow, other_id, with_for_update=True), "patient")


def _locked(session: Session, assessment_id: str) -> AssessmentRow:
    return found(session.get(AssessmentRow, assessment_id, with_for_update=True), "assessment")


def _with_follow_ups(session: Session, row: AssessmentRow) -> list[AssessmentRow]:
    while row.follows:
        row = _locked(session, row.follows)
    family = [row]
    for member in family:
        family.extend(session.scalars(select(AssessmentRow).filter_by(follows=member.id).with_for_update()))
    return family


def _with_patient(transcript: Transcript, speaker: str) -> Transcript:
    """The speaker and whoever was taken for the patient exchange roles. Turns typed beside speech keep theirs."""
    roles = {turn.speaker: turn.role for turn in transcript.turns if not was_typed_beside_speech(transcript, turn)}
    if speaker not in roles:
        raise InputError(f"Nobody in the transcript has that label. The speakers are {', '.join(roles)}.")
    turns = []
    for turn in transcript.turns:
        if was_typed_beside_speech(transcript, turn):
            role = turn.role
        elif turn.speaker == speaker:
            role = "patient"
        elif turn.role == "patient":
            role = roles[speaker]
        else:
            role = turn.role
        turns.append(turn.model_copy(update={"role": role}))
    warnings = [each for each in without_speaker_advice(transcript.warnings) if not each.startswith(CHECK_WHO_IS_WHO)]
    return transcript.model_copy(update={"turns": tuple(turns), "warnings": tuple(warnings)})
