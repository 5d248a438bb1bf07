"""Settings, accounts, patients, and the log of who did what."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from sounding.records.tables.base import Created, Id, Row, Secret, index_of, part_of


class SettingRow(Row):
    __tablename__ = "settings"
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class UserRow(Row):
    """`revision` counts changes, so that a stale one is known. `code_step` is the last one-time code's time step."""

    __tablename__ = "users"
    id: Mapped[Id]
    username: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    role: Mapped[str]
    password_hash: Mapped[str | None]
    disabled: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=1)
    second_factor: Mapped[bool] = mapped_column(default=False)
    code_secret: Mapped[Secret | None] = mapped_column(deferred=True)
    code_step: Mapped[int | None]
    created: Mapped[Created]


class CredentialRow(Row):
    """A session, an API token or the setup code. Only its hash is kept."""

    __tablename__ = "credentials"
    id: Mapped[Id]
    kind: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    user_id: Mapped[str | None] = part_of("users", index=True)
    label: Mapped[str] = mapped_column(default="")
    made_by: Mapped[str | None]
    created: Mapped[Created]
    expires: Mapped[datetime | None]
    user: Mapped[UserRow | None] = relationship(lazy="joined")


class PatientRow(Row):
    """`merged_ids` are the records that were merged into this one, under which the audit log has earlier entries."""

    __tablename__ = "patients"
    id: Mapped[Id]
    name: Mapped[Secret]
    name_index: Mapped[str] = index_of("name", unique=True)
    record_number: Mapped[Secret | None]
    number_index: Mapped[str | None] = index_of("record_number", unique=True, index=True)
    merged_ids: Mapped[list[str]] = mapped_column(default=list)
    created: Mapped[Created]


class AuditRow(Row):
    """Who did what to which record. Of a patient it holds ids alone, and so can outlive their erasure."""

    __tablename__ = "audit"
    __table_args__ = (Index("ix_audit_subject", "subject", "actor", "action", "time"),)
    number: Mapped[int] = mapped_column(primary_key=True)
    time: Mapped[Created]
    actor: Mapped[str]
    action: Mapped[str]
    subject: Mapped[str]
    detail: Mapped[str] = mapped_column(default="")
    patient_id: Mapped[str | None] = mapped_column(index=True)
