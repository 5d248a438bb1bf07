"""Questionnaires, and changes of medicine."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from sounding.records.tables.base import Created, Id, Row, Secret, part_of
from sounding.records.tables.people import PatientRow


class FormLinkRow(Row):
    """A patient's link to fill in scales. With `every_days`, it opens for a new round that often until it expires."""

    __tablename__ = "form_links"
    id: Mapped[Id]
    patient_id: Mapped[str] = part_of("patients", index=True)
    link_digest: Mapped[str] = mapped_column(unique=True)
    scales: Mapped[Secret]
    every_days: Mapped[int | None]
    sent_by: Mapped[str]
    created: Mapped[Created]
    expires: Mapped[datetime] = mapped_column(index=True)
    patient: Mapped[PatientRow] = relationship()


class SelfReportRow(Row):
    """One scale as a patient filled it in. `place` is the scale's place in its link's list. Paper has no link."""

    __tablename__ = "self_reports"
    __table_args__ = (UniqueConstraint("link_id", "round", "place"),)
    id: Mapped[Id]
    patient_id: Mapped[str] = part_of("patients", index=True)
    link_id: Mapped[str | None] = part_of("form_links")
    round: Mapped[int | None]
    place: Mapped[int | None]
    result: Mapped[Secret]
    entered_by: Mapped[str]
    completed: Mapped[datetime]
    void: Mapped[bool] = mapped_column(default=False)
    created: Mapped[Created] = mapped_column(index=True)
    patient: Mapped[PatientRow] = relationship()


class MedicineChangeRow(Row):
    __tablename__ = "medicine_changes"
    id: Mapped[Id]
    patient_id: Mapped[str] = part_of("patients", index=True)
    changed: Mapped[datetime]
    text: Mapped[Secret]
    author: Mapped[str]
