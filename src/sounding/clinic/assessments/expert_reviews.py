"""The assessment paper's expert review: the rubric and a PHQ-8 total, given before the model's are shown."""

from collections import Counter
from datetime import datetime
from typing import Annotated

from pydantic import Field
from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from sounding.assessment.result import METRICS, Assessment, Metric, Statement
from sounding.clinic import audit
from sounding.clinic.assessments.versions import content_of
from sounding.clinic.fields import Input
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ConflictError, found
from sounding.frozen import Frozen
from sounding.records.database import Database
from sounding.records.tables import AssessmentRow, AuditRow, ExpertReviewRow, InterviewRow, VersionRow
from sounding.reports.spreadsheet import Cell
from sounding.stored import StoredFormat
from sounding.transcript import Turn

RubricScore = Annotated[int, Field(ge=1, le=5)]
_JUDGE_COLUMNS = tuple(f"judge_{metric}" for metric in METRICS)
_RATER_COLUMNS = ("id", "assessment_id", "rater", "rated_at", *METRICS, "total", "blind")
COLUMNS = (*_RATER_COLUMNS, *_JUDGE_COLUMNS, "model_total", "model_severity")
# A patient who was interviewed in the app agreed to raters only if the invitation was for a study.
_RATABLE = (AssessmentRow.version > 0) & ~exists().where(
    InterviewRow.id == AssessmentRow.interview_id, ~InterviewRow.study
)


class ExpertScores(Input):
    """For each metric: 5 for no mistake in the note, 4 for one or two, 3 for up to four, 2 for up to six, else 1."""

    specificity: RubricScore
    completeness: RubricScore
    coherence: RubricScore
    accuracy: RubricScore
    total: int = Field(ge=0, le=24, description="Your PHQ-8 total, from the transcript.")


_STORED_SCORES = StoredFormat("rating", ExpertScores)


class ModelScores(Frozen):
    judge: dict[Metric, int]
    total: int | None
    severity: str | None


class ReviewTask(Frozen):
    """The model's first draft of the note. `model` is null until `yours` has been given."""

    assessment_id: str
    turns: tuple[Turn, ...]
    statements: tuple[Statement, ...]
    yours: ExpertScores | None
    model: ModelScores | None


class ToRate(Frozen):
    id: str
    created: datetime
    rated: bool


def without_names(turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
    """Each speaker is called by their role. A name that someone says aloud stays."""
    return tuple(turn.model_copy(update={"speaker": turn.role.title()}) for turn in turns)


def list_tasks(database: Database, user: User, limit: int = 50, offset: int = 0) -> list[ToRate]:
    rated = exists().where(ExpertReviewRow.assessment_id == AssessmentRow.id, ExpertReviewRow.rater == user.username)
    query = select(AssessmentRow.id, AssessmentRow.created, rated.label("rated")).where(_RATABLE)
    with database.read() as session:
        rows = session.execute(query.order_by(AssessmentRow.created.desc()).limit(limit).offset(offset))
        return [ToRate(**row._asdict()) for row in rows]


def open_task(database: Database, user: User, assessment_id: str) -> ReviewTask:
    with database.read() as session:
        draft = _first_draft(session, assessment_id)
        patient_id = session.get_one(AssessmentRow, assessment_id).patient_id
        given = session.get(ExpertReviewRow, (assessment_id, user.username))
    audit.record_look(database, user.username, "viewed assessment to rate", assessment_id, patient_id)
    return ReviewTask(
        assessment_id=assessment_id,
        turns=without_names(draft.turns),
        statements=draft.note.statements,
        yours=_STORED_SCORES.load(given.scores) if given else None,
        model=_model_scores(draft) if given else None,
    )


def submit_review(database: Database, user: User, assessment_id: str, scores: ExpertScores) -> None:
    with database.write() as session:
        row = found(session.get(AssessmentRow, assessment_id, with_for_update=True), "assessment")
        _first_draft(session, assessment_id)
        if session.get(ExpertReviewRow, (assessment_id, user.username)):
            raise ConflictError("You have rated this assessment, and seen the model's scores, so your rating stands.")
        blind = not _has_seen_scores(session, user, row)
        session.add(
            ExpertReviewRow(assessment_id=row.id, rater=user.username, scores=scores.model_dump_json(), blind=blind)
        )
        audit.record(session, user.username, "rated assessment", row.id, row.patient_id)


def export_rows(database: Database, actor: str) -> list[list[Cell]]:
    """A row of `COLUMNS` for each review."""
    audit.record_look(database, actor, "exported expert reviews")
    rows: list[list[Cell]] = []
    with database.read() as session:
        reviews = session.scalars(select(ExpertReviewRow).order_by(ExpertReviewRow.created)).all()
        drafts = {id_: _first_draft(session, id_) for id_ in {review.assessment_id for review in reviews}}
        uses = Counter(draft.id for draft in drafts.values())
        for review in reviews:
            draft = drafts[review.assessment_id]
            name = draft.id if uses[draft.id] == 1 else f"{draft.id}-{review.assessment_id}"
            model = _model_scores(draft)
            who = [name, review.assessment_id, review.rater, review.created.isoformat(timespec="seconds")]
            given = [*_STORED_SCORES.load(review.scores).model_dump().values(), str(review.blind).lower()]
            rows.append([*who, *given, *map(model.judge.get, METRICS), model.total, model.severity])
    return rows


def _has_seen_scores(session: Session, user: User, row: AssessmentRow) -> bool:
    """Lists show totals too, so any list that was opened since the result was made counts."""
    finished = session.get_one(VersionRow, (row.id, 1)).created
    opened = (AuditRow.action == audit.VIEWED_ASSESSMENT) & (AuditRow.subject == row.id)
    is_a_list = AuditRow.action.in_((audit.LISTED_ASSESSMENTS, audit.VIEWED_PATIENT))
    could_show_it = AuditRow.subject.in_(("", row.patient_id)) & (AuditRow.time > finished - audit.SAME_LOOK)
    seen = opened | (is_a_list & could_show_it)
    return bool(session.scalar(select(exists().where(AuditRow.actor == user.username, seen))))


def _first_draft(session: Session, assessment_id: str) -> Assessment:
    found(session.scalar(select(AssessmentRow.id).filter_by(id=assessment_id).where(_RATABLE)), "assessment to rate")
    return content_of(session.get_one(VersionRow, (assessment_id, 1)))


def _model_scores(draft: Assessment) -> ModelScores:
    return ModelScores(
        judge=next((round_.scores for round_ in draft.judge if round_.kept), {}),
        total=next((result.total.estimate for result in draft.scales if result.id == "phq8"), None),
        severity=draft.review.severity if draft.review.scale == "phq8" else None,
    )
