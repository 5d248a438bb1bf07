"""Whom a patient in danger is told to call."""

from typing import Annotated

from pydantic import Field

from sounding.clinic import audit
from sounding.clinic.fields import AS_TEXT, Input, Line
from sounding.clinic.refusals import ConflictError
from sounding.frozen import fingerprint
from sounding.records.database import Database
from sounding.records.tables import SettingRow
from sounding.stored import StoredFormat

_SETTING = "site"


class Site(Input):
    """Patients see both on every screen, and again if their interview is escalated."""

    on_call: Line = Field(description="How to reach the clinic's on-call staff.", examples=["020 7946 0123"])
    crisis_contacts: Annotated[str, Field(min_length=1, max_length=1000), AS_TEXT] = Field(
        description="One a line.", examples=["Emergency: 999\nSamaritans: 116 123"]
    )

    @property
    def contacts(self) -> tuple[str, ...]:
        lines = filter(None, map(str.strip, self.crisis_contacts.splitlines()))
        return (*lines, f"Your clinic, on call: {self.on_call}")


_STORED_SITE = StoredFormat("list of contacts", Site)


def load_site(database: Database) -> Site | None:
    with database.read() as session:
        row = session.get(SettingRow, _SETTING)
        return _STORED_SITE.load(row.value) if row else None


def require_site(database: Database) -> Site:
    if (site := load_site(database)) is None:
        raise ConflictError(
            "No patient can be invited until the on-call and crisis contacts are set. "
            "An administrator sets them in Settings, or with PUT /api/v1/site."
        )
    return site


def revision_of(site: Site | None) -> str:
    return fingerprint(site.model_dump_json()) if site else "none"


def save_site(database: Database, actor: str, site: Site, revision: str | None = None) -> None:
    """`revision` is that of the contacts which the caller read."""
    with database.write() as session:
        row = session.get(SettingRow, _SETTING, with_for_update=True)
        old = _STORED_SITE.load(row.value) if row else None
        if revision not in (None, revision_of(old)):
            raise ConflictError("The contacts were changed after you opened the page. Reload, and look again.")
        session.merge(SettingRow(name=_SETTING, value=site.model_dump_json()))
        detail = audit.differences(old.model_dump() if old else {}, site.model_dump())
        audit.record(session, actor, "set contacts", detail=detail)
