"""A private link at which a patient fills in scales, once or in rounds."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session, joinedload

from sounding.clinic import audit
from sounding.clinic.fields import Input, Line
from sounding.clinic.people.accounts import User
from sounding.clinic.people.credentials import digest, new_secret
from sounding.clinic.people.patients import Patient, as_patient
from sounding.clinic.people.site import load_site, require_site
from sounding.clinic.refusals import ConflictError, DeadLinkError, found
from sounding.clinic.state import Workspace
from sounding.errors import InputError
from sounding.frozen import Frozen
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import FormLinkRow, PatientRow, SelfReportRow

_LONGEST_DAYS = 366
_DAYS_IF_ONCE = 7


class NewFormLink(Input):
    scales: list[Line] | None = Field(None, max_length=10, description="By default the server's.")
    every_days: int | None = Field(
        None, ge=1, le=183, description="Days between rounds. Without it, there is one round."
    )
    rounds: int = Field(6, ge=1, le=366, description="How many rounds, if `every_days` is given.")


class FormLink(Frozen):
    id: str
    patient: Patient
    scales: list[str]
    every_days: int | None
    sent_by: str
    created: datetime
    expires: datetime
    waiting_since: date | None = Field(
        description="When the first round opened that is unanswered since the last answer."
    )
    next_round: date | None


class IssuedFormLink(FormLink):
    url: str = Field(description="For the patient's browser. It is shown only now.")
    token: str = Field(description="The bearer token for /api/v1/form, and the last part of `url`.")


def create(workspace: Workspace, user: User, patient_id: str, new: NewFormLink) -> IssuedFormLink:
    require_site(workspace.database)
    if new.scales == []:
        raise InputError("Choose at least one scale.")
    scales = workspace.scale_ids(new.scales or ())
    days = new.every_days * new.rounds if new.every_days else _DAYS_IF_ONCE
    if days > _LONGEST_DAYS:
        raise InputError("A link works for a year at most. Choose fewer rounds.")
    secret = new_secret()
    with workspace.database.write() as session:
        row = FormLinkRow(
            patient=found(session.get(PatientRow, patient_id), "patient"),
            link_digest=digest(secret),
            scales=" ".join(scales),
            every_days=new.every_days,
            sent_by=user.username,
            expires=datetime.combine(_today() + timedelta(days=days), time()).astimezone(),
        )
        session.add(row)
        session.flush()
        audit.record(session, user.username, "made questionnaire link", row.id, patient_id)
        (link,) = _as_links(session, [row])
        return IssuedFormLink(**dict(link), url=f"{workspace.url}/form/{secret}", token=secret)


def list_links(
    database: Database, user: User, patient_id: str | None = None, limit: int = 50, offset: int = 0
) -> list[FormLink]:
    """Those that still work, with the longest wait first."""
    query = select(FormLinkRow).options(joinedload(FormLinkRow.patient)).where(FormLinkRow.expires > now())
    if patient_id:
        query = query.where(FormLinkRow.patient_id == patient_id)
    with database.read() as session:
        links = _as_links(session, session.scalars(query.order_by(FormLinkRow.created)).all())
    links.sort(key=lambda link: link.waiting_since or date.max)
    links = links[offset : offset + limit]
    audit.record_looks(database, user.username, "saw questionnaire link", {link.id: link.patient.id for link in links})
    return links


def withdraw(database: Database, user: User, link_id: str) -> None:
    with database.write() as session:
        row = found(session.get(FormLinkRow, link_id, with_for_update=True), "link")
        if row.expires <= now():
            raise ConflictError("This link has already ended.")
        row.expires = now()
        audit.record(session, user.username, "withdrew questionnaire link", row.id, row.patient_id)


def link_behind(database: Database, secret: str, even_if_ended: bool = False) -> str:
    with database.read() as session:
        row = session.scalar(select(FormLinkRow).filter_by(link_digest=digest(secret)))
    if row and (even_if_ended or row.expires > now()):
        return row.id
    why = (
        "This link has ended."
        if row
        else "This link is not complete, or is no longer in use. Check that you copied all of it."
    )
    site = load_site(database)
    raise DeadLinkError(f"{why} Please ask your clinic if you need a new one.", site.contacts if site else ())


def present_round(row: FormLinkRow) -> int:
    """Counted from 0. A round opens at midnight in the server's time zone."""
    return (_today() - row.created.astimezone().date()).days // row.every_days if row.every_days else 0


def next_round(row: FormLinkRow) -> date | None:
    day = _opening(row, present_round(row) + 1)
    return day if row.every_days and day < row.expires.astimezone().date() else None


def _opening(row: FormLinkRow, round_: int) -> date:
    return row.created.astimezone().date() + timedelta(days=round_ * (row.every_days or 0))


def _today() -> date:
    return now().astimezone().date()


def _as_links(session: Session, rows: Sequence[FormLinkRow]) -> list[FormLink]:
    counts = select(SelfReportRow.link_id, SelfReportRow.round, func.count()).join(FormLinkRow)
    counts = counts.where(FormLinkRow.expires > now()).group_by(SelfReportRow.link_id, SelfReportRow.round)
    answered = {(link_id, round_): count for link_id, round_, count in session.execute(counts)}
    links = []
    for row in rows:
        scales, present = row.scales.split(), present_round(row)
        finished = [round_ for round_ in range(present + 1) if answered.get((row.id, round_)) == len(scales)]
        first_unanswered = max(finished, default=-1) + 1
        link = FormLink(
            id=row.id,
            patient=as_patient(row.patient),
            scales=scales,
            every_days=row.every_days,
            sent_by=row.sent_by,
            created=row.created,
            expires=row.expires,
            waiting_since=_opening(row, first_unanswered) if first_unanswered <= present else None,
            next_round=next_round(row),
        )
        links.append(link)
    return links
