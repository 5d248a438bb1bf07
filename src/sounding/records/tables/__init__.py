"""The tables. Everything of a patient's is sealed, and hangs from the patient by keys that cascade on deletion."""

from sqlalchemy import Table

from sounding.records.tables.assessments import (
    AlertRow,
    AssessmentRow,
    ExpertReviewRow,
    FirstTotalRow,
    MendRow,
    ReplyRow,
    VersionRow,
)
from sounding.records.tables.base import Row, new_id
from sounding.records.tables.interviews import AnswersRow, EventRow, InterviewRow
from sounding.records.tables.measures import FormLinkRow, MedicineChangeRow, SelfReportRow
from sounding.records.tables.people import AuditRow, CredentialRow, PatientRow, SettingRow, UserRow
from sounding.records.tables.recordings import (
    RecordingRow,
    SoundPieceRow,
    TrackRow,
    TranscriptionStepRow,
    VisitLinesRow,
    VisitRow,
)

__all__ = [
    "AlertRow",
    "AnswersRow",
    "AssessmentRow",
    "AuditRow",
    "CredentialRow",
    "EventRow",
    "ExpertReviewRow",
    "FirstTotalRow",
    "FormLinkRow",
    "InterviewRow",
    "MedicineChangeRow",
    "MendRow",
    "PatientRow",
    "RecordingRow",
    "ReplyRow",
    "Row",
    "SelfReportRow",
    "SettingRow",
    "SoundPieceRow",
    "TrackRow",
    "TranscriptionStepRow",
    "UserRow",
    "VersionRow",
    "VisitLinesRow",
    "VisitRow",
    "new_id",
    "rows_at_once",
]


def rows_at_once(table: Table) -> int:
    """How many rows to hold in memory while going through a whole table. A piece of sound may be megabytes."""
    return 4 if table is SoundPieceRow.__table__ else 100
