"""A patient's totals over time, with response and remission."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field

from sounding.assessment.result import Total
from sounding.clinic.assessments.worklist import AssessmentEntry, ScaleTotal
from sounding.clinic.measures import links, medicines, self_reports
from sounding.clinic.measures.links import FormLink
from sounding.clinic.measures.medicines import MedicineChange
from sounding.clinic.measures.self_reports import SelfReport
from sounding.clinic.patient_history import PatientHistory
from sounding.clinic.people.accounts import User
from sounding.clinic.state import Workspace
from sounding.content.scales import Form
from sounding.frozen import Frozen

Source = Literal["interview", "self_report"]
Progress = Literal["response", "remission"]


class Measurement(Frozen):
    id: str = Field(description="The assessment's or the self-report's.")
    source: Source
    day: datetime
    scale: ScaleTotal
    draft: bool = False
    baseline: Total | None = Field(None, description="The first earlier total of this source at or above the cut-off.")
    progress: Progress | None = None


class Measures(Frozen):
    courses: list[list[Measurement]] = Field(description="For each scale, its totals in order of date.")
    self_reports: list[SelfReport]
    links: list[FormLink]
    medicine_changes: list[MedicineChange]


def measures_of(workspace: Workspace, user: User, patient: PatientHistory) -> Measures:
    database = workspace.database
    reports = self_reports.list_reports(database, user, patient.id, limit=None)
    by_scale: dict[tuple[str, int, int], list[Measurement]] = {}
    for measurement in sorted(_measurements(patient.assessments, reports), key=lambda measurement: measurement.day):
        scale = measurement.scale
        if scale.is_scored:
            by_scale.setdefault((scale.id, scale.min, scale.max), []).append(measurement)
    with database.read() as session:
        changes = medicines.changes_of(session, patient.id)
    return Measures(
        courses=[_judged(course, workspace.forms.get(id_, Form())) for (id_, _, _), course in by_scale.items()],
        self_reports=reports,
        links=links.list_links(database, user, patient.id),
        medicine_changes=changes,
    )


def _measurements(entries: Sequence[AssessmentEntry], reports: Sequence[SelfReport]) -> Iterator[Measurement]:
    """Both lists have the latest first. They are reversed, so that two of one day stay in the order of entry."""
    for entry in reversed(entries):
        if entry.summary and entry.is_current:
            for scale in entry.summary.scales:
                yield Measurement(
                    id=entry.id, source="interview", day=entry.interviewed, scale=scale, draft=not entry.signed
                )
    for report in reversed(reports):
        if not report.void:
            yield Measurement(id=report.id, source="self_report", day=report.completed, scale=report.summary)


def _judged(course: Sequence[Measurement], form: Form) -> list[Measurement]:
    """An interview and a questionnaire measure differently, so each is compared only with its own kind."""
    baselines: dict[Source, Total] = {}
    judged = []
    for measurement in course:
        total, cutoff = measurement.scale.total, measurement.scale.cutoff
        if baseline := baselines.get(measurement.source):
            measurement = measurement.model_copy(
                update={"baseline": baseline, "progress": progress(baseline, total, form)}
            )
        elif cutoff is None or (total.estimate or 0) >= cutoff:
            baselines[measurement.source] = total
        judged.append(measurement)
    return judged


def progress(baseline: Total, total: Total, form: Form) -> Progress | None:
    """Claimed only if it holds across both ranges, so that an unanswered item never counts as an improvement."""
    if form.remission_below is not None and total.high < form.remission_below:
        return "remission"
    fall = baseline.low - total.high
    if form.response_percent is not None and fall > 0 and 100 * fall >= form.response_percent * baseline.low:
        return "response"
    return None
