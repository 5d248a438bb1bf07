"""Record numbers, mended mistakes, follow-ups that supersede, later notes on alerts, and each scale's severity."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from sounding.assessment.conclusions import has_enough_evidence
from sounding.assessment.result import STORED_RESULT
from sounding.errors import SoundingError
from sounding.frozen import fingerprint
from sounding.records.columns import KEYS, Sealed

revision = "0005"
down_revision = "0004"

_ASSESSMENTS = sa.table(
    "assessments",
    *(sa.column(name, sa.Text) for name in ("id", "interview_id", "follows", "superseded_by", "digest_index")),
    *(sa.column(name, Sealed) for name in ("transcript", "summary", "digest")),
    sa.column("version", sa.Integer),
    sa.column("signed", sa.Boolean),
    sa.column("created"),
)
_INTERVIEWS = sa.table("interviews", sa.column("id", sa.Text), sa.column("plan", Sealed))
_VERSIONS = sa.table(
    "versions", sa.column("assessment_id", sa.Text), sa.column("number", sa.Integer), sa.column("content", Sealed)
)


def upgrade() -> None:
    _change_tables()
    connection = op.get_bind()
    for assessment_id in connection.scalars(sa.select(_ASSESSMENTS.c.id).order_by(_ASSESSMENTS.c.created)).all():
        with suppress(SoundingError):  # One damaged record must not lock the clinic out.
            row = connection.execute(sa.select(_ASSESSMENTS).filter_by(id=assessment_id)).one()
            _add_digest(connection, row)
            _link_follow_up(connection, row)
            _add_severities(connection, row)


def _change_tables() -> None:
    op.add_column("patients", sa.Column("record_number", sa.LargeBinary()))
    op.add_column("patients", sa.Column("number_index", sa.Text()))
    op.add_column("patients", sa.Column("merged_ids", sa.JSON(), nullable=False, server_default="[]"))
    op.create_index("ix_patients_number_index", "patients", ["number_index"], unique=True)

    op.add_column("assessments", sa.Column("rated_version", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("assessments", sa.Column("void", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("assessments", sa.Column("digest", sa.LargeBinary()))
    for name in ("follows", "superseded_by", "digest_index", "request"):
        op.add_column("assessments", sa.Column(name, sa.Text()))
    op.create_index("ix_assessments_follows", "assessments", ["follows"])
    op.create_index("ix_assessments_digest_index", "assessments", ["digest_index"])
    op.create_index("ix_assessments_request", "assessments", ["request"], unique=True)

    op.add_column("versions", sa.Column("cancelled", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("alerts", sa.Column("later_notes", sa.LargeBinary()))
    op.create_table(
        "mends",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column(
            "patient_id", sa.Text(), sa.ForeignKey("patients.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("assessment_id", sa.Text(), sa.ForeignKey("assessments.id", ondelete="CASCADE"), index=True),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("change", sa.LargeBinary(), nullable=False),
        sa.Column("reason", sa.LargeBinary(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
    )


def _set(connection: sa.Connection, assessment_id: str, **values: object) -> None:
    connection.execute(sa.update(_ASSESSMENTS).filter_by(id=assessment_id).values(values))


def _add_digest(connection: sa.Connection, row: Any) -> None:
    if row.interview_id is None:
        words = [word for turn in json.loads(row.transcript)["turns"] for word in turn["text"].split()]
        digest = fingerprint(" ".join(words))
        _set(connection, row.id, digest=digest, digest_index=KEYS[connection.dialect].lookup(digest))


def _link_follow_up(connection: sa.Connection, row: Any) -> None:
    plan = connection.scalar(sa.select(_INTERVIEWS.c.plan).filter_by(id=row.interview_id))
    earlier_id = plan and json.loads(plan).get("follow_up_of")
    if not earlier_id:
        return
    _set(connection, row.id, follows=earlier_id)
    # These follow-ups lack the clinician's changes, so a changed assessment gives way only to a signed one.
    unchanged = connection.scalar(sa.select(_ASSESSMENTS.c.version).filter_by(id=earlier_id)) == 1
    if row.version and (row.signed or unchanged):
        _set(connection, earlier_id, superseded_by=row.id)


def _add_severities(connection: sa.Connection, row: Any) -> None:
    if not row.summary:
        return
    latest = sa.select(_VERSIONS.c.content).filter_by(assessment_id=row.id, number=row.version)
    results = STORED_RESULT.load(connection.execute(latest).scalar_one()).scales
    summary = json.loads(row.summary)
    for listed, result in zip(summary["scales"], results, strict=True):
        listed["severity"] = result.severity
        listed["enough_evidence"] = has_enough_evidence(result.definition, result.items, result.total)
    _set(connection, row.id, summary=json.dumps(summary))
