"""Alerts stay open until a clinician acknowledges them."""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Literal

from pydantic import Field
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, joinedload

from sounding.clinic import audit
from sounding.clinic.fields import Input, OptionalParagraph
from sounding.clinic.people.accounts import User
from sounding.clinic.people.patients import Patient, as_patient
from sounding.clinic.refusals import found
from sounding.frozen import Frozen
from sounding.model import RiskKind
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import AlertRow, AssessmentRow, InterviewRow
from sounding.risk.findings import Risk
from sounding.stored import StoredFormat
from sounding.transcript import Quote, Transcript

AlertKind = Literal[RiskKind, "unscreened", "urgent_outcome", "consent_withdrawn"]
Status = Literal["open", "acknowledged", "all"]

_IS_OPEN = AlertRow.acknowledged.is_(None)
_OPEN_COUNT = select(func.count()).where(_IS_OPEN)


class Concern(Frozen):
    """What an alert is about. `unscreened` means that nobody can say there is no risk."""

    kind: AlertKind
    urgent: bool = False
    reason: str = ""
    quotes: tuple[Quote, ...] = ()
    questions: tuple[str, ...] = Field((), description="What was asked before each quote.")
    in_transcript: bool = Field(True, description="False for a message that the interview could not take.")


_STORED_CONCERN = StoredFormat("alert", Concern)


class LaterNote(Frozen):
    author: str
    text: str
    created: datetime


_STORED_NOTES = StoredFormat("notes on an alert", tuple[LaterNote, ...])


class StoredAlert(Concern):
    id: str
    patient: Patient
    assessment_id: str | None
    interview_id: str | None
    created: datetime
    acknowledged: datetime | None
    acknowledged_by: str | None
    action: str | None
    later_notes: tuple[LaterNote, ...] = Field((), description="What was written after the first acknowledgement.")


class Acknowledgement(Input):
    action: OptionalParagraph = Field("", description="What was done about it.")


def concern_about(
    transcript: Transcript, kind: AlertKind, urgent: bool, quotes: tuple[Quote, ...], reason: str = ""
) -> Concern:
    questions = tuple(transcript.question_before(quote.turn) for quote in quotes)
    return Concern(kind=kind, urgent=urgent, reason=reason, quotes=quotes, questions=questions)


def concerns_in(risk: Risk, transcript: Transcript) -> list[Concern]:
    concerns = [concern_about(transcript, finding.kind, finding.urgent, finding.quotes) for finding in risk.alerts]
    return [*concerns, Concern(kind="unscreened", reason=risk.reason)] if risk.status == "failed" else concerns


def raise_alert(
    session: Session, concern: Concern, patient_id: str, assessment_id: str | None, interview_id: str | None
) -> AlertRow:
    """Store an alert. The webhook is told of each, except a withdrawal of consent, which is no danger."""
    sources = {"patient_id": patient_id, "assessment_id": assessment_id, "interview_id": interview_id}
    notify_at = None if concern.kind == "consent_withdrawn" else now()
    row = AlertRow(**sources, urgent=concern.urgent, concern=concern.model_dump_json(), notify_at=notify_at)
    session.add(row)
    return row


def raise_new_alerts(session: Session, concerns: Iterable[Concern], source: AssessmentRow | InterviewRow) -> None:
    """A concern is raised again only if it has become urgent, or has grounds that no earlier alert had."""
    assessment_id: str | None
    interview_id: str | None
    if isinstance(source, InterviewRow):
        assessment_id, interview_id = None, source.id
        raised = select_alerts(session, "all", {"interview_id": source.id})
    else:
        assessment_id, interview_id = source.id, source.interview_id
        raised = alerts_of(session, source)
    for concern in concerns:
        alike = [other for other in raised if other.kind == concern.kind and other.urgent >= concern.urgent]
        known = {ground for other in alike for ground in _grounds(other)}
        if not alike or _grounds(concern) - known:
            raise_alert(session, concern, source.patient_id, assessment_id, interview_id)


def keep_alerts_current(
    session: Session, concerns: Iterable[Concern], patient_id: str, alert_ids: Sequence[str]
) -> tuple[str, ...]:
    """For a conversation that is still growing, whose alerts so far are `alert_ids`. Returns those and any new ones.

    Each kind of risk is raised once, and again if it becomes urgent. An open alert takes the latest quotes.
    """
    rows = list(session.scalars(select(AlertRow).where(AlertRow.id.in_(alert_ids)).order_by(AlertRow.created)))
    for concern in concerns:
        same_kind = [row for row in rows if _STORED_CONCERN.load(row.concern).kind == concern.kind]
        if not any(row.urgent >= concern.urgent for row in same_kind):
            rows.append(raise_alert(session, concern, patient_id, None, None))
        elif same_kind[-1].acknowledged is None and same_kind[-1].urgent == concern.urgent:
            same_kind[-1].concern = concern.model_dump_json()
    session.flush()
    return tuple(row.id for row in rows)


def _grounds(concern: Concern) -> set[int | str]:
    """The turns that a concern quotes. Where it has no turn, its words identify it."""
    if concern.kind == "urgent_outcome":
        return {concern.reason}
    if not concern.in_transcript:
        return {quote.text for quote in concern.quotes}
    # A quote is empty once a correction has deleted its words, and its number may then be another turn's.
    return {quote.turn for quote in concern.quotes if quote.start < quote.end}


def move_quotes(session: Session, source: AssessmentRow, moved: Callable[[Quote], list[Quote]]) -> None:
    """Point an assessment's alerts at their places in a corrected transcript. They keep the words that raised them."""
    for row in session.scalars(select(AlertRow).filter_by(assessment_id=source.id).with_for_update()):
        concern = _STORED_CONCERN.load(row.concern)
        quotes = tuple(_at_new_place(quote, moved(quote)) for quote in concern.quotes)
        row.concern = concern.model_copy(update={"quotes": quotes}).model_dump_json()


def _at_new_place(quote: Quote, places: list[Quote]) -> Quote:
    if not places:
        return quote.model_copy(update={"end": quote.start})
    longest = max(places, key=lambda place: len(place.text))
    return longest.model_copy(update={"text": quote.text})


def alerts_of(session: Session, row: AssessmentRow) -> list[StoredAlert]:
    """An assessment's alerts, with those of the interview that it came from."""
    return select_alerts(
        session, "all", {"interview_id": row.interview_id} if row.interview_id else {"assessment_id": row.id}
    )


def select_alerts(
    session: Session, status: Status, having: dict[str, str], limit: int = 200, offset: int = 0
) -> list[StoredAlert]:
    """Open ones first, then urgent ones, then the newest."""
    query = _listing(status, tuple(having.items()), limit, offset)
    return [_as_alert(row) for row in session.scalars(query)]


@lru_cache
def _listing(status: Status, having: tuple[tuple[str, str], ...], limit: int, offset: int) -> Select[AlertRow]:
    """Remembered, because building the query takes longer than running it."""
    query = select(AlertRow).filter_by(**dict(having)).options(joinedload(AlertRow.patient))
    if status != "all":
        query = query.where(_IS_OPEN if status == "open" else ~_IS_OPEN)
    query = query.order_by(_IS_OPEN.desc(), AlertRow.urgent.desc(), AlertRow.created.desc())
    return query.limit(limit).offset(offset)


def list_alerts(database: Database, user: User, status: Status, limit: int = 50, offset: int = 0) -> list[StoredAlert]:
    with database.read() as session:
        alerts = select_alerts(session, status, {}, limit, offset)
    audit.record_looks(database, user.username, "read alert", {alert.id: alert.patient.id for alert in alerts})
    return alerts


def count_open(database: Database) -> int:
    with database.read() as session:
        return session.scalar(_OPEN_COUNT) or 0


def acknowledge(database: Database, user: User, alert_id: str, acknowledgement: Acknowledgement) -> StoredAlert:
    """The first acknowledgement stands, and the note of any later one is added to it."""
    with database.write() as session:
        row = found(session.get(AlertRow, alert_id, with_for_update=True), "alert")
        if row.acknowledged is None:
            row.acknowledged, row.acknowledged_by, row.action = now(), user.name, acknowledgement.action
            audit.record(session, user.username, "acknowledged alert", alert_id, row.patient_id)
        elif acknowledgement.action:
            _add_note(session, row, user, acknowledgement.action)
        return _as_alert(row)


def _add_note(session: Session, row: AlertRow, user: User, text: str) -> None:
    notes = _STORED_NOTES.load(row.later_notes or "[]")
    written = [(row.acknowledged_by, row.action), *((note.author, note.text) for note in notes)]
    if (user.name, text) in written:
        return
    notes = (*notes, LaterNote(author=user.name, text=text, created=now()))
    row.later_notes = json.dumps([note.model_dump(mode="json") for note in notes])
    audit.record(session, user.username, "added note to alert", row.id, row.patient_id)


def _as_alert(row: AlertRow) -> StoredAlert:
    return StoredAlert(
        **dict(_STORED_CONCERN.load(row.concern)),
        id=row.id,
        patient=as_patient(row.patient),
        assessment_id=row.assessment_id,
        interview_id=row.interview_id,
        created=row.created,
        acknowledged=row.acknowledged,
        acknowledged_by=row.acknowledged_by,
        action=row.action,
        later_notes=_STORED_NOTES.load(row.later_notes or "[]"),
    )
