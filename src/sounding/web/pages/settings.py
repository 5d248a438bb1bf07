from fastapi import APIRouter, Request, Response

from sounding.clinic import audit
from sounding.clinic.people import accounts, credentials, site
from sounding.web.callers import Administrator, Records, Staff
from sounding.web.pages.paging import Paging
from sounding.web.rendering import render

router = APIRouter()


@router.get("/account")
def account_page(request: Request, database: Records, user: Staff) -> Response:
    return render(request, "account.html", tokens=credentials.list_tokens(database, user))


@router.get("/settings")
def settings_page(request: Request, database: Records, _user: Administrator) -> Response:
    return render(request, "settings.html", site=site.load_site(database), accounts=accounts.list_users(database))


@router.get("/settings/audit")
def audit_page(
    request: Request, database: Records, _user: Administrator, page: Paging, patient_id: str | None = None
) -> Response:
    entries = audit.read_log(database, patient_id, page.size, page.offset)
    return render(request, "audit.html", entries=entries, page=page, patient_id=patient_id)
