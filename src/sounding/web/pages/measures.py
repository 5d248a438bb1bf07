from datetime import date

from fastapi import APIRouter, Request, Response

from sounding.clinic.measures import filling, links, self_reports
from sounding.clinic.people import patients, site
from sounding.web.callers import Clinic, OwnFormLink, Staff
from sounding.web.pages.paging import Paging
from sounding.web.rendering import render

router = APIRouter()


@router.get("/form/{link}")
def form_page(request: Request, clinic: Clinic, link_id: OwnFormLink) -> Response:
    shown = filling.view(clinic, link_id)
    return render(request, "measures/form.html", round=shown, contacts=shown.contacts)


@router.get("/questionnaires")
def questionnaires_page(request: Request, clinic: Clinic, user: Staff, page: Paging) -> Response:
    return render(
        request,
        "measures/overview.html",
        links=links.list_links(clinic.database, user, limit=page.size, offset=page.offset),
        reports=self_reports.list_reports(clinic.database, user, limit=page.size, offset=page.offset),
        scales=clinic.scales,
        page=page,
    )


@router.get("/patients/{patient_id}/send")
def send_page(request: Request, clinic: Clinic, user: Staff, patient_id: str) -> Response:
    return render(
        request,
        "measures/send.html",
        patient=patients.get_patient(clinic.database, user, patient_id),
        site=site.load_site(clinic.database),
        scales=[clinic.scales[id_] for id_ in dict.fromkeys((*clinic.usual_scales, *clinic.scales))],
        usual=clinic.usual_scales,
    )


@router.get("/patients/{patient_id}/paper")
def paper_page(request: Request, clinic: Clinic, user: Staff, patient_id: str, scale: str = "") -> Response:
    scale_id = clinic.scale_ids([scale] if scale else [])[0]
    return render(
        request,
        "measures/paper.html",
        patient=patients.get_patient(clinic.database, user, patient_id),
        form=filling.blank_form(clinic, scale_id),
        scales=clinic.scales.values(),
        today=date.today(),
    )
