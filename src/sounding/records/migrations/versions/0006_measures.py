"""Links to questionnaires, patients' own answers, and changes of medicine."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "form_links",
        sa.Column("id", sa.Text(), primary_key=True),
        _patient_id(),
        sa.Column("link_digest", sa.Text(), nullable=False, unique=True),
        sa.Column("scales", sa.LargeBinary(), nullable=False),
        sa.Column("every_days", sa.Integer()),
        sa.Column("sent_by", sa.Text(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("expires", sa.DateTime(), nullable=False, index=True),
    )
    op.create_table(
        "self_reports",
        sa.Column("id", sa.Text(), primary_key=True),
        _patient_id(),
        sa.Column("link_id", sa.Text(), sa.ForeignKey("form_links.id", ondelete="CASCADE")),
        sa.Column("round", sa.Integer()),
        sa.Column("place", sa.Integer()),
        sa.Column("result", sa.LargeBinary(), nullable=False),
        sa.Column("entered_by", sa.Text(), nullable=False),
        sa.Column("completed", sa.DateTime(), nullable=False),
        sa.Column("void", sa.Boolean(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False, index=True),
        sa.UniqueConstraint("link_id", "round", "place"),
    )
    op.create_table(
        "medicine_changes",
        sa.Column("id", sa.Text(), primary_key=True),
        _patient_id(),
        sa.Column("changed", sa.DateTime(), nullable=False),
        sa.Column("text", sa.LargeBinary(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
    )


def _patient_id() -> sa.Column[str]:
    return sa.Column(
        "patient_id", sa.Text(), sa.ForeignKey("patients.id", ondelete="CASCADE"), nullable=False, index=True
    )
