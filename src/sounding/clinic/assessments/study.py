"""Which assessments raters may see, and who has already seen the model's scores for one."""

from pydantic import Field
from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.fields import Input
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ConflictError, found
from sounding.records.database import Database
from sounding.records.tables import AssessmentRow, AuditRow, InterviewRow, VersionRow

_SHOW_SCORES = (audit.VIEWED_ASSESSMENT, audit.SAW_SCORES, audit.DOWNLOADED_SCORES, audit.RATED_ASSESSMENT)


class StudyChoice(Input):
    study: bool = Field(description="Whether raters may read the transcript and the model's note.")


def set_study(database: Database, user: User, assessment_id: str, choice: StudyChoice) -> None:
    """Ratings that were given before it was taken out stay in the export."""
    with database.write() as session:
        row = found(session.get(AssessmentRow, assessment_id, with_for_update=True), "assessment")
        if choice.study and not may_join_study(session, row):
            raise ConflictError(
                "The patient did not agree to raters reading this. An interview can be in a study only if its "
                "invitation was for one, and a follow-up only if the earlier assessment is in the study too."
            )
        row.study = choice.study
        audit.record(
            session, user.username, "put into study" if row.study else "took out of study", row.id, row.patient_id
        )


def may_join_study(session: Session, row: AssessmentRow) -> bool:
    if row.interview_id is None:
        return True
    if not session.get_one(InterviewRow, row.interview_id).study:
        return False
    # A follow-up's transcript begins with the whole of the earlier one.
    return row.follows is None or session.get_one(AssessmentRow, row.follows).study


def has_seen_scores(session: Session, user: User, row: AssessmentRow) -> bool:
    """A follow-up repeats most of the earlier assessment's scores, so seeing either counts."""
    related = [id_ for id_ in (row.id, row.follows, row.superseded_by) if id_]
    shown = AuditRow.subject.in_(related) & AuditRow.action.in_(_SHOW_SCORES)
    # The first release logged only that a list was opened, so any of those since the result was made counts.
    finished = session.get_one(VersionRow, (row.id, 1)).created
    old_list = (AuditRow.subject == "") & (AuditRow.action == audit.LISTED_ASSESSMENTS)
    could_have = old_list & (AuditRow.time > finished - audit.SAME_LOOK)
    return bool(session.scalar(select(exists().where(AuditRow.actor == user.username, shown | could_have))))
