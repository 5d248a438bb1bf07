"""Start, show, pause and discard live visits."""

import secrets
from datetime import datetime

from pydantic import Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from sounding.clinic import audit
from sounding.clinic.fields import Line
from sounding.clinic.people.accounts import User
from sounding.clinic.people.patients import ForPatient, Patient, as_patient, patient_for
from sounding.clinic.recordings.store import PCM_RATE, start_recording, tracks_of
from sounding.clinic.refusals import ConflictError, ForbiddenError, found
from sounding.clinic.state import Workspace
from sounding.clinic.visits.stored import (
    TRACKS,
    Notes,
    Source,
    View,
    VisitState,
    locked_visit,
    notes_of,
    running_visit,
    stored_samples,
    view_of,
)
from sounding.errors import InputError
from sounding.frozen import Frozen
from sounding.live.guidance import Guidance
from sounding.records.database import Database
from sounding.records.tables import RecordingRow, VisitRow
from sounding.transcript import Turn

_RUNNING = (
    select(VisitRow)
    .where(VisitRow.state != "stopped")
    .order_by(VisitRow.created.desc())
    .options(joinedload(VisitRow.patient))
)


class NewVisit(ForPatient):
    source: Source = Field(
        "text", description="`text` takes captions, `room` one microphone, and `call` a channel for each person."
    )
    consent: bool = Field(False, description="The patient has agreed to be recorded. Sound needs it.")
    scales: list[Line] = Field([], max_length=10, description="Such as phq9 or gad7; by default the server's.")


class VisitSound(Frozen):
    pieces: int = Field(description="How many have arrived, which is also the number of the next.")
    seconds: float
    behind_seconds: float = Field(description="Sound that is stored, but not yet transcribed.")


class VisitEntry(Frozen):
    id: str
    patient: Patient
    source: Source
    state: VisitState
    sound: VisitSound | None
    revision: int = Field(description="It rises whenever the guidance has been worked out again.")
    problem: str | None = Field(description="Why the guide or the draft is held up. What has arrived is kept.")
    assessment_id: str | None = Field(description="The draft, once the visit is stopped.")
    started_by: str
    created: datetime
    active: datetime


class VisitRecord(VisitEntry):
    turns: tuple[Turn, ...] = Field(description="Empty once it is stopped, when the assessment has them.")
    guidance: Guidance | None = Field(description="Null while the models load, and once it is stopped.")
    dismissed: tuple[str, ...]


def start(workspace: Workspace, user: User, new: NewVisit) -> VisitEntry:
    scales = workspace.scale_ids(new.scales)
    tracks = TRACKS[new.source]
    if tracks and not new.consent:
        raise InputError("Confirm that the patient has agreed to be recorded, or type the turns instead.")
    with workspace.database.write() as session:
        patient = patient_for(workspace.database, session, user, new)
        row = VisitRow(patient=patient, source=new.source, scales=scales, started_by=user.username)
        row.notes = Notes(browser_key=secrets.token_hex(32)).model_dump_json()
        if tracks:
            row.recording_id = start_recording(session, user.username, patient.id, tracks, "pcm").id
            audit.record(session, user.username, "confirmed consent to record", row.recording_id, patient.id)
        session.add(row)
        session.flush()
        audit.record(session, user.username, "started live visit", row.id, patient.id)
        return as_entry(session, row)


def as_entry(session: Session, row: VisitRow) -> VisitEntry:
    sound = None
    if row.recording_id and row.state != "stopped":
        samples = stored_samples(session, row)
        sound = VisitSound(
            pieces=min(track.pieces for track in tracks_of(session, row.recording_id)),
            seconds=samples / PCM_RATE,
            behind_seconds=max(0, samples - row.heard_samples) / PCM_RATE,
        )
    as_stored = ("id", "source", "state", "problem", "assessment_id", "started_by", "created", "active")
    fields = {name: getattr(row, name) for name in as_stored}
    return VisitEntry(**fields, patient=as_patient(row.patient), sound=sound, revision=row.guided)


def list_running(database: Database, user: User, patient_id: str | None = None) -> list[VisitEntry]:
    """The visits that have no draft yet, the newest first."""
    query = _RUNNING.filter_by(patient_id=patient_id) if patient_id else _RUNNING
    with database.read() as session:
        entries = [as_entry(session, row) for row in session.scalars(query)]
    audit.record_looks(database, user.username, "saw visit in a list", {one.id: one.patient.id for one in entries})
    return entries


def look_at(database: Database, user: User, visit_id: str) -> tuple[VisitEntry, View | None, Notes]:
    with database.read() as session:
        row = found(session.get(VisitRow, visit_id), "visit")
        entry, view, notes = as_entry(session, row), view_of(row), notes_of(row)
    record_look(database, user, visit_id)
    return entry, view, notes


def record_look(database: Database, user: User, visit_id: str) -> None:
    with database.read() as session:
        patient_id = session.scalar(select(VisitRow.patient_id).filter_by(id=visit_id))
    audit.record_look(database, user.username, "viewed live visit", visit_id, patient_id)


def open_visit(database: Database, user: User, visit_id: str) -> VisitRecord:
    entry, view, notes = look_at(database, user, visit_id)
    turns, guidance = (view.turns, view.guidance) if view else ((), None)
    return VisitRecord(**dict(entry), turns=turns, guidance=guidance, dismissed=notes.dismissed)


def pause(database: Database, visit_id: str) -> VisitEntry:
    """The last words before it are transcribed at once. The next piece of sound ends the pause."""
    with database.write() as session:
        row = running_visit(session, visit_id)
        if row.recording_id is None:
            raise ConflictError("This visit records no sound, so there is nothing to pause.")
        row.state = "paused"
        return as_entry(session, row)


def discard(database: Database, user: User, visit_id: str) -> None:
    """Its alerts stay open, because the words were still said."""
    with database.write() as session:
        row = locked_visit(session, visit_id)
        if row.state == "stopped":
            raise ConflictError("This visit has its draft. Void that assessment instead.")
        if user.username != row.started_by and user.role != "administrator":
            raise ForbiddenError("Only whoever started a visit, or an administrator, can discard it.")
        audit.record(session, user.username, "discarded live visit", row.id, row.patient_id)
        session.execute(delete(VisitRow).filter_by(id=row.id))
        session.execute(delete(RecordingRow).filter_by(id=row.recording_id))
    database.forget_deleted()
