from fastapi import APIRouter

from sounding.clinic import patient_history
from sounding.clinic.measures import course, filling, links, medicines, self_reports
from sounding.clinic.measures.course import Measures
from sounding.clinic.measures.filling import BlankForm, FormRound
from sounding.clinic.measures.links import FormLink, IssuedFormLink, NewFormLink
from sounding.clinic.measures.medicines import MedicineChange, NewMedicineChange
from sounding.clinic.measures.self_reports import FilledIn, FromPaper, SelfReport
from sounding.clinic.mending import WithReason
from sounding.web.callers import Clinic, Limit, Offset, OwnFormLink, Records, Staff

router = APIRouter(tags=["measures"])
patient_router = APIRouter(prefix="/form", tags=["measures"])


@router.get("/scales")
def list_scales(clinic: Clinic) -> list[BlankForm]:
    """Every scale that a patient can be asked to fill in."""
    return [filling.blank_form(clinic, id_) for id_ in clinic.scales]


@router.get("/patients/{patient_id}/measures")
def get_measures(clinic: Clinic, user: Staff, patient_id: str) -> Measures:
    """What the patient's chart shows."""
    return course.measures_of(clinic, user, patient_history.open_patient(clinic.database, user, patient_id))


@router.post("/patients/{patient_id}/form-links", status_code=201)
def create_form_link(clinic: Clinic, user: Staff, patient_id: str, new: NewFormLink | None = None) -> IssuedFormLink:
    """Make a private link at which the patient fills in scales, once or in rounds."""
    return links.create(clinic, user, patient_id, new or NewFormLink())


@router.get("/form-links")
def list_form_links(
    database: Records, user: Staff, patient_id: str | None = None, limit: Limit = 50, offset: Offset = 0
) -> list[FormLink]:
    """Those that still work, with the longest wait first."""
    return links.list_links(database, user, patient_id, limit, offset)


@router.delete("/form-links/{link_id}", status_code=204)
def withdraw_form_link(database: Records, user: Staff, link_id: str) -> None:
    links.withdraw(database, user, link_id)


@router.post("/patients/{patient_id}/self-reports", status_code=201)
def enter_self_report(clinic: Clinic, user: Staff, patient_id: str, paper: FromPaper) -> SelfReport:
    """Type in a scale that the patient filled in on paper."""
    return self_reports.enter_from_paper(clinic, user, patient_id, paper)


@router.get("/self-reports")
def list_self_reports(
    database: Records, user: Staff, patient_id: str | None = None, limit: Limit = 50, offset: Offset = 0
) -> list[SelfReport]:
    """The latest first."""
    return self_reports.list_reports(database, user, patient_id, limit, offset)


@router.post("/self-reports/{report_id}/void")
def void_self_report(database: Records, user: Staff, report_id: str, why: WithReason) -> SelfReport:
    return self_reports.set_void(database, user, report_id, True, why)


@router.post("/self-reports/{report_id}/restore")
def restore_self_report(database: Records, user: Staff, report_id: str, why: WithReason) -> SelfReport:
    return self_reports.set_void(database, user, report_id, False, why)


@router.post("/patients/{patient_id}/medicine-changes", status_code=201)
def add_medicine_change(database: Records, user: Staff, patient_id: str, new: NewMedicineChange) -> MedicineChange:
    return medicines.add(database, user, patient_id, new)


@router.delete("/medicine-changes/{change_id}", status_code=204)
def remove_medicine_change(database: Records, user: Staff, change_id: str) -> None:
    medicines.remove(database, user, change_id)


@patient_router.get("")
def get_form(clinic: Clinic, link_id: OwnFormLink) -> FormRound:
    """The scales that the patient has yet to fill in this round."""
    return filling.view(clinic, link_id)


@patient_router.post("", status_code=201)
def fill_in_form(clinic: Clinic, link_id: OwnFormLink, filled: FilledIn) -> FormRound:
    """Answer one scale. The same answers sent twice count once."""
    filling.submit(clinic, link_id, filled)
    return filling.view(clinic, link_id)
