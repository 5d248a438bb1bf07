"""Mark what is in a study, fix the ids of rated assessments, and keep a rater's total apart from their review."""

import json
from collections import Counter
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from sounding.errors import SoundingError
from sounding.records.columns import Sealed

revision = "0004"
down_revision = "0003"

_ASSESSMENTS = sa.table(
    "assessments",
    sa.column("id", sa.Text),
    sa.column("interview_id", sa.Text),
    sa.column("created"),
    sa.column("study", sa.Boolean),
    sa.column("study_id", Sealed),
)
_INTERVIEWS = sa.table(
    "interviews", sa.column("id", sa.Text), sa.column("study", sa.Boolean), sa.column("plan", Sealed)
)
_VERSIONS = sa.table(
    "versions", sa.column("assessment_id", sa.Text), sa.column("number", sa.Integer), sa.column("content", Sealed)
)


def upgrade() -> None:
    op.add_column("assessments", sa.Column("study", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("assessments", sa.Column("study_id", sa.LargeBinary()))
    op.create_table(
        "first_totals",
        sa.Column("assessment_id", sa.Text(), sa.ForeignKey("assessments.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("rater", sa.Text(), primary_key=True),
        sa.Column("total", sa.LargeBinary(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
    )
    _mark_studies(op.get_bind())
    _fix_ids(op.get_bind())


def _mark_studies(connection: sa.Connection) -> None:
    """A study's interview is in the study, unless it follows up something that is not."""
    from_studies = sa.select(_ASSESSMENTS.c.id, _INTERVIEWS.c.id).where(
        _ASSESSMENTS.c.interview_id == _INTERVIEWS.c.id, _INTERVIEWS.c.study
    )
    marked: set[str] = set()
    for assessment_id, interview_id in connection.execute(from_studies.order_by(_ASSESSMENTS.c.created)).all():
        with suppress(SoundingError):  # One damaged record must not lock the clinic out.
            plan = connection.execute(sa.select(_INTERVIEWS.c.plan).filter_by(id=interview_id)).scalar_one()
            earlier = json.loads(plan).get("follow_up_of")
            if earlier is None or earlier in marked:
                marked.add(assessment_id)
                connection.execute(sa.update(_ASSESSMENTS).filter_by(id=assessment_id).values(study=True))


def _fix_ids(connection: sa.Connection) -> None:
    """Each rated assessment keeps the id that the last download gave it."""
    names = {}
    for assessment_id in connection.scalars(sa.text("SELECT DISTINCT assessment_id FROM expert_reviews")).all():
        first = sa.select(_VERSIONS.c.content).filter_by(assessment_id=assessment_id, number=1)
        with suppress(SoundingError):
            names[assessment_id] = json.loads(connection.execute(first).scalar_one())["id"]
    uses = Counter(names.values())
    for assessment_id, name in names.items():
        study_id = name if uses[name] == 1 else f"{name}-{assessment_id}"
        connection.execute(sa.update(_ASSESSMENTS).filter_by(id=assessment_id).values(study_id=study_id))
