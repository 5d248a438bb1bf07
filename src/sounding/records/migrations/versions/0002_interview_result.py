"""Store each interview's result with its assessment, so that exports no longer replay the interview."""

import json

import sqlalchemy as sa
from alembic import op

from sounding.errors import SoundingError
from sounding.interview.differential import result_of
from sounding.interview.events import parse_event
from sounding.interview.state import replay
from sounding.records.columns import Sealed

revision = "0002"
down_revision = "0001"

_ASSESSMENTS = sa.table(
    "assessments",
    sa.column("interview_id", sa.Text),
    sa.column("outcomes", Sealed),
    sa.column("interview_result", Sealed),
)
_EVENTS = sa.table(
    "events", sa.column("interview_id", sa.Text), sa.column("position", sa.Integer), sa.column("event", Sealed)
)


def upgrade() -> None:
    op.add_column("assessments", sa.Column("interview_result", sa.LargeBinary(), nullable=True))
    connection = op.get_bind()
    from_interviews = sa.select(_ASSESSMENTS.c.interview_id).where(_ASSESSMENTS.c.interview_id.is_not(None))
    for interview_id in connection.scalars(from_interviews).all():
        try:
            result = _result(connection, interview_id)
        except SoundingError:
            continue  # One damaged interview must not lock the clinic out. Opening its assessment reports the damage.
        own_row = _ASSESSMENTS.c.interview_id == interview_id
        connection.execute(sa.update(_ASSESSMENTS).where(own_row).values(interview_result=result))


def _result(connection: sa.Connection, interview_id: str) -> str:
    """The replay gives the path and the evidence. The outcomes are those that were stored when the interview ended."""
    events = sa.select(_EVENTS.c.event).where(_EVENTS.c.interview_id == interview_id).order_by(_EVENTS.c.position)
    state = replay([parse_event(text) for text in connection.scalars(events)])
    result = result_of(state).model_dump(mode="json")
    outcomes = sa.select(_ASSESSMENTS.c.outcomes).where(_ASSESSMENTS.c.interview_id == interview_id)
    if stored := connection.scalar(outcomes):
        result["outcomes"] = json.loads(stored)
    return json.dumps(result)
