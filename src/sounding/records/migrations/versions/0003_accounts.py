"""Second factors, revisions of accounts, who made each token, and old and new values in the audit log."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("users", sa.Column("revision", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("users", sa.Column("second_factor", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("users", sa.Column("code_secret", sa.LargeBinary()))
    op.add_column("users", sa.Column("code_step", sa.Integer()))
    op.add_column("credentials", sa.Column("made_by", sa.Text()))
    op.add_column("audit", sa.Column("detail", sa.Text(), nullable=False, server_default=""))
    op.execute(
        "UPDATE credentials SET made_by = (SELECT min(actor) FROM audit "
        "WHERE audit.subject = credentials.id AND audit.action LIKE 'made token%')"
    )
    # Enabling an account must not bring back the sessions and tokens that it had when it was disabled.
    op.execute("DELETE FROM credentials WHERE user_id IN (SELECT id FROM users WHERE disabled)")
