"""Assessments as lists show them, without opening their transcripts."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice
from typing import Any, Literal, Self

from pydantic import Field, TypeAdapter
from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session

from sounding.assessment.pipeline import Stage
from sounding.assessment.result import Assessment, ScaleResult, Total
from sounding.clinic import audit
from sounding.clinic.assessments.study import has_seen_scores
from sounding.clinic.fields import Input, OptionalLine
from sounding.clinic.people.accounts import User
from sounding.clinic.people.names import missing_words, plain_words
from sounding.clinic.people.patients import Patient, as_patient
from sounding.frozen import Frozen
from sounding.interview.result import Candidate
from sounding.model import RiskKind
from sounding.records.database import Database
from sounding.records.tables import AssessmentRow, InterviewRow, PatientRow
from sounding.reports.scales import is_scored, severity_in_words
from sounding.stored import StoredFormat

JobState = Literal["queued", "running", "done", "failed"]
Showing = Literal["unsigned", "signed", "all"]
Order = Literal["newest", "visit", "oldest_visit", "patient"]

OUTCOMES = TypeAdapter(tuple[Candidate, ...])
_REMEMBERED_SUMMARIES = 1024


class ScaleTotal(Frozen):
    id: str
    name: str
    min: int
    max: int
    cutoff: int | None
    total: Total
    severity: str | None = None
    enough_evidence: bool = Field(True, description="False if too few items have a score for the estimate to be shown.")

    @property
    def is_scored(self) -> bool:
        return self.total.estimate is not None and self.enough_evidence

    @property
    def headline(self) -> str:
        return severity_in_words(self.severity, self.total, self.is_scored)


class Summary(Frozen):
    """`severity` is for the first scale. `incomplete` means that a part of the assessment failed."""

    scales: tuple[ScaleTotal, ...]
    severity: str | None
    incomplete: bool
    possible_risks: tuple[RiskKind, ...] = ()

    @classmethod
    def of(cls, assessment: Assessment) -> Self:
        return cls(
            scales=tuple(map(scale_total, assessment.scales)),
            severity=assessment.review.severity,
            incomplete=bool(assessment.failures),
            possible_risks=tuple(dict.fromkeys(finding.kind for finding in assessment.risk.possible)),
        )


def scale_total(result: ScaleResult) -> ScaleTotal:
    scale = result.definition
    return ScaleTotal(
        id=scale.id,
        name=scale.name,
        min=scale.min,
        max=scale.max,
        cutoff=scale.cutoff,
        total=result.total,
        severity=result.severity,
        enough_evidence=is_scored(result),
    )


_STORED_SUMMARY = StoredFormat("summary", Summary)
_STORED_OUTCOMES = StoredFormat("differential", tuple[Candidate, ...])


class AssessmentEntry(Frozen):
    id: str
    patient: Patient
    title: str = Field(description="The transcript's id: its file's stem.")
    state: JobState
    stage: Stage | None = Field(description="The agent at work, while the state is `running`.")
    error: str | None
    version: int = Field(description="The latest version: 0 until done, 1 for the model's own.")
    signed: bool = Field(description="Whether the latest version is signed.")
    summary: Summary | None
    interview_id: str | None
    outcomes: tuple[Candidate, ...] = Field(description="What its interview reached, if it came from one.")
    interviewed: datetime
    submitted_by: str
    created: datetime
    study: bool = Field(False, description="Whether raters may read it.")
    void: bool = Field(False, description="Whether it was entered in error.")
    follows: str | None = Field(None, description="The assessment whose open items this follow-up asked about.")
    superseded_by: str | None = Field(None, description="The follow-up that takes its place.")

    @property
    def is_current(self) -> bool:
        return not self.void and self.superseded_by is None


_STORED_FIELDS = [field for field in AssessmentEntry.model_fields if field != "patient"]
# A list reads plain columns, which is several times as quick as making an object of each row.
_LISTED = (
    select(*(getattr(AssessmentRow, field) for field in _STORED_FIELDS))
    .add_columns(*(getattr(PatientRow, field) for field in Patient.model_fields))
    .join_from(AssessmentRow, PatientRow)
    .where(AssessmentRow.id.in_(bindparam("ids", expanding=True)))
)


def as_entry(row: AssessmentRow) -> AssessmentEntry:
    return _entry({field: getattr(row, field) for field in _STORED_FIELDS}, as_patient(row.patient))


def _entry(stored: dict[str, Any], patient: Patient) -> AssessmentEntry:
    summary = stored["summary"] and _load_summary(stored["summary"])
    outcomes = _STORED_OUTCOMES.load(stored["outcomes"]) if stored["outcomes"] else ()
    return AssessmentEntry(**stored | {"patient": patient, "summary": summary, "outcomes": outcomes})


@lru_cache(_REMEMBERED_SUMMARIES)
def _load_summary(stored: str) -> Summary:
    """An open worklist is drawn again every few seconds. A summary holds totals, and does not say whose they are."""
    return _STORED_SUMMARY.load(stored)


class Listing(Input):
    """Which assessments to list, and in what order."""

    showing: Showing = Field(
        "all", description="`unsigned` and `signed` leave out void ones; `unsigned`, superseded too."
    )
    patient_id: str | None = None
    mine: bool = Field(False, description="Only those that you submitted, or whose patient you invited.")
    search: OptionalLine = Field("", description="Words of the patient's name or record number, or of the title.")
    order: Order = "newest"
    limit: int = Field(50, ge=1, le=5000)
    offset: int = Field(0, ge=0, le=10**9)


def list_assessments(
    database: Database, user: User, listing: Listing, keep_blind: bool = False
) -> list[AssessmentEntry]:
    """With `keep_blind`, a study's assessment has no totals until the user has seen its scores elsewhere."""
    with database.read() as session:
        ids = _ids_on_page(session, _matching(user, listing), listing)
        entries = _entries(session, ids)
        if keep_blind:
            entries = [_without_scores(entry) if _is_blind_to(session, user, entry) else entry for entry in entries]
    scored = {entry.id: entry.patient.id for entry in entries if entry.summary and entry.summary.scales}
    others = {entry.id: entry.patient.id for entry in entries if entry.id not in scored}
    audit.record_looks(database, user.username, audit.SAW_SCORES, scored)
    audit.record_looks(database, user.username, "saw assessment in a list", others)
    return entries


def _entries(session: Session, ids: list[str]) -> list[AssessmentEntry]:
    by_id = {}
    for row in session.execute(_LISTED, {"ids": ids}):
        stored = dict(zip(_STORED_FIELDS, row, strict=False))
        patient = dict(zip(Patient.model_fields, row[len(stored) :], strict=True))
        by_id[stored["id"]] = _entry(stored, Patient(**patient))
    return [by_id[id_] for id_ in ids if id_ in by_id]


def _is_blind_to(session: Session, user: User, entry: AssessmentEntry) -> bool:
    if not entry.study or not entry.version:
        return False
    row = session.get(AssessmentRow, entry.id)
    return row is None or not has_seen_scores(session, user, row)


def _without_scores(entry: AssessmentEntry) -> AssessmentEntry:
    """Possible risks and failures are never hidden."""
    summary = entry.summary and entry.summary.model_copy(update={"scales": (), "severity": None})
    return entry.model_copy(update={"summary": summary})


def _matching(user: User, listing: Listing) -> Select[str]:
    query = select(AssessmentRow.id)
    if listing.showing != "all":
        query = query.where(AssessmentRow.signed == (listing.showing == "signed"), ~AssessmentRow.void)
    if listing.showing == "unsigned":
        query = query.where(AssessmentRow.superseded_by.is_(None))
    if listing.patient_id:
        query = query.where(AssessmentRow.patient_id == listing.patient_id)
    if listing.mine:
        invited = select(InterviewRow.id).filter_by(invited_by=user.username)
        query = query.where((AssessmentRow.submitted_by == user.username) | AssessmentRow.interview_id.in_(invited))
    if listing.order == "oldest_visit":
        return query.order_by(AssessmentRow.interviewed, AssessmentRow.created)
    if listing.order == "newest":
        return query.order_by(AssessmentRow.created.desc())
    return query.order_by(AssessmentRow.interviewed.desc(), AssessmentRow.created.desc())


def _ids_on_page(session: Session, query: Select[str], listing: Listing) -> list[str]:
    words = plain_words(listing.search)
    if not words and listing.order != "patient":
        return list(session.scalars(query.limit(listing.limit).offset(listing.offset)))

    # Names and titles are sealed, so the database can neither search nor sort them. Each name is opened only once.
    patients = session.execute(select(PatientRow.id, PatientRow.name, PatientRow.record_number)).all()
    listed: Iterable[tuple[str, str]]
    if words:
        needed = {id_: missing_words(f"{name} {number or ''}", words) for id_, name, number in patients}
        listed = _found(session, query, needed, words)
    else:
        listed = session.execute(query.add_columns(AssessmentRow.patient_id))
    if listing.order == "patient":
        names = {id_: plain_words(name) for id_, name, _ in patients}
        listed = sorted(listed, key=lambda pair: names.get(pair[1], []))
    return [id_ for id_, _ in islice(listed, listing.offset, listing.offset + listing.limit)]


def _found(
    session: Session, query: Select[str], needed: Mapping[str, list[str]], words: list[str]
) -> Iterator[tuple[str, str]]:
    """Each match and its patient, as they are asked for. `needed` has the words that each patient's name lacks."""
    # Most titles are alike, such as "Live visit".
    not_in_title = cache(lambda title: set(missing_words(title, words)))
    titled = query.add_columns(AssessmentRow.patient_id, AssessmentRow.title)
    with session.connection().execute(titled) as rows:
        for id_, owner, title in rows:
            if not_in_title(title).isdisjoint(needed.get(owner, words)):
                yield id_, owner
