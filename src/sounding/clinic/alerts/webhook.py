"""Tell another system that there is an alert, and nothing about the patient."""

import logging
from datetime import timedelta

import httpx
from sqlalchemy import select, update

from sounding.engines.servers.address import Address
from sounding.errors import UsageError
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import AlertRow

_LONGEST_WAIT_SECONDS = 300
_log = logging.getLogger("sounding")


def check_webhook(url: str) -> None:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise UsageError("--webhook needs a full address, such as https://pager.example.org/sounding.")


def deliver_due(database: Database, url: str, site_url: str) -> None:
    """Post each open alert that is due. One that gets no 2xx answer is tried again, ever less often."""
    due = select(AlertRow).where(AlertRow.notify_at <= now(), AlertRow.acknowledged.is_(None))
    with database.read() as session:
        alerts = session.scalars(due.order_by(AlertRow.urgent.desc(), AlertRow.notify_at).limit(10)).all()
    for alert in alerts:
        body = {
            "event": "alert",
            "id": alert.id,
            "urgent": alert.urgent,
            "created": alert.created.isoformat(timespec="seconds"),
            "url": site_url,
        }
        retry_at = None
        if problem := _post(url, body):
            wait = min(2 ** min(alert.notify_attempts + 1, 10), _LONGEST_WAIT_SECONDS)
            retry_at = now() + timedelta(seconds=wait)
            _log.warning("The webhook did not take alert %s (%s). Trying again in %d s.", alert.id, problem, wait)
        with database.write() as session:
            attempts = alert.notify_attempts + 1
            session.execute(
                update(AlertRow).filter_by(id=alert.id).values(notify_at=retry_at, notify_attempts=attempts)
            )


def _post(url: str, body: dict[str, object]) -> str | None:
    """What went wrong, if anything, without the address, which often holds a secret."""
    try:
        with httpx.stream("POST", url, json=body, timeout=5, trust_env=not Address(url).is_local) as response:
            return None if response.is_success else f"status {response.status_code}"
    except httpx.HTTPError as error:
        return type(error).__name__
