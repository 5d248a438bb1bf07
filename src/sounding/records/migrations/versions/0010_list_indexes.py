"""Indexes that hold all that the worklist filters and sorts by."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    filters = ["signed", "void", "superseded_by"]
    op.drop_index("ix_assessments_created", "assessments")
    op.create_index("ix_assessments_by_arrival", "assessments", ["created", *filters])
    op.create_index("ix_assessments_by_visit", "assessments", ["interviewed", "created", *filters])
