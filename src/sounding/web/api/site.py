from fastapi import APIRouter, Response

from sounding.clinic import audit
from sounding.clinic.alerts import alerts
from sounding.clinic.alerts.alerts import Acknowledgement, Status, StoredAlert
from sounding.clinic.audit import AuditEntry
from sounding.clinic.people import site
from sounding.clinic.people.site import Site
from sounding.web.callers import Administrator, Limit, Offset, Records, Staff

router = APIRouter(tags=["site"])


@router.get("/alerts")
def list_alerts(
    database: Records, user: Staff, status: Status = "open", limit: Limit = 50, offset: Offset = 0
) -> list[StoredAlert]:
    """Urgent ones first."""
    return alerts.list_alerts(database, user, status, limit, offset)


@router.post("/alerts/{alert_id}/acknowledge")
def acknowledge_alert(
    database: Records, user: Staff, alert_id: str, note: Acknowledgement | None = None
) -> StoredAlert:
    return alerts.acknowledge(database, user, alert_id, note or Acknowledgement())


@router.get("/site")
def get_site(database: Records, response: Response) -> Site | None:
    """Null until the contacts have been set. The `Revision` header names this state of them."""
    contacts = site.load_site(database)
    response.headers["Revision"] = site.revision_of(contacts)
    return contacts


@router.put("/site")
def set_site(database: Records, user: Administrator, contacts: Site, revision: str | None = None) -> Site:
    """For administrators. Set the on-call and crisis contacts, without which no patient can be invited.

    With `revision`, nothing is done if they have changed since it was read.
    """
    site.save_site(database, user.username, contacts, revision)
    return contacts


@router.get("/audit")
def read_audit_log(
    database: Records, _user: Administrator, patient_id: str | None = None, limit: Limit = 100, offset: Offset = 0
) -> list[AuditEntry]:
    """For administrators. Who saw or changed what, the newest first."""
    return audit.read_log(database, patient_id, limit, offset)
