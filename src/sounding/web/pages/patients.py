from fastapi import APIRouter, Request, Response

from sounding.clinic import patient_history
from sounding.clinic.people import patients
from sounding.web.callers import Records, Staff
from sounding.web.pages.chart import charts_of
from sounding.web.pages.paging import Paging
from sounding.web.rendering import render

router = APIRouter(prefix="/patients")


@router.get("")
def patients_page(request: Request, database: Records, user: Staff, page: Paging) -> Response:
    listed = patients.list_patients(database, user, limit=page.size, offset=page.offset)
    return render(request, "patients.html", patients=listed, page=page)


@router.get("/{patient_id}")
def patient_page(request: Request, database: Records, user: Staff, patient_id: str) -> Response:
    patient = patient_history.open_patient(database, user, patient_id)
    similar = patients.similar_patients(database, user, patient.name)
    return render(request, "patient.html", patient=patient, similar=similar, charts=charts_of(patient.assessments))
