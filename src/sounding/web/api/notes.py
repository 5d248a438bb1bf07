"""Changes to a draft's note. Each makes a new version."""

from fastapi import APIRouter

from sounding.clinic.assessments import note_corrections as notes
from sounding.clinic.assessments.versions import AssessmentRecord, open_assessment
from sounding.web.callers import Records, Staff

router = APIRouter(tags=["assessments"])


@router.post("/assessments/{assessment_id}/statements")
def add_statement(database: Records, user: Staff, assessment_id: str, new: notes.NewStatement) -> AssessmentRecord:
    """Add a statement to the note, in a new version."""
    notes.add_statement(database, user, assessment_id, new)
    return open_assessment(database, user, assessment_id)


@router.put("/assessments/{assessment_id}/statements/{index}")
def change_statement(
    database: Records, user: Staff, assessment_id: str, index: int, change: notes.StatementChange
) -> AssessmentRecord:
    """Reword, move or remove one of `result.note.statements`, counted from 0, in a new version."""
    notes.change_statement(database, user, assessment_id, index, change)
    return open_assessment(database, user, assessment_id)


@router.put("/assessments/{assessment_id}/medicines/{index}")
def change_medicine(
    database: Records, user: Staff, assessment_id: str, index: int, change: notes.MedicineChange
) -> AssessmentRecord:
    """Correct or remove one of `result.note.medicines`, counted from 0."""
    notes.change_medicine(database, user, assessment_id, index, change)
    return open_assessment(database, user, assessment_id)


@router.put("/assessments/{assessment_id}/template")
def choose_template(
    database: Records, user: Staff, assessment_id: str, choice: notes.TemplateChoice
) -> AssessmentRecord:
    """Lay the note out in a built-in template. No statement changes."""
    notes.choose_template(database, user, assessment_id, choice)
    return open_assessment(database, user, assessment_id)


@router.put("/assessments/{assessment_id}/risk-level")
def enter_risk_level(
    database: Records, user: Staff, assessment_id: str, entry: notes.RiskLevelEntry
) -> AssessmentRecord:
    """Enter the level of suicide risk. Sounding never sets one."""
    notes.enter_risk_level(database, user, assessment_id, entry)
    return open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/risk-summary")
def change_risk_entry(
    database: Records, user: Staff, assessment_id: str, change: notes.RiskEntryChange
) -> AssessmentRecord:
    """Correct one line of the risk summary. The reason is shown in the note."""
    notes.change_risk_entry(database, user, assessment_id, change)
    return open_assessment(database, user, assessment_id)


@router.post("/assessments/{assessment_id}/dismissals")
def dismiss_finding(
    database: Records, user: Staff, assessment_id: str, dismissal: notes.FindingDismissal
) -> AssessmentRecord:
    """Dismiss a risk finding, with a reason. It stays in `result.risk`, and is listed in `result.note.dismissed`."""
    notes.dismiss_finding(database, user, assessment_id, dismissal)
    return open_assessment(database, user, assessment_id)
