"""What a note holds beside its sentences, and the template that lays it out."""

from collections import Counter
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from sounding.frozen import Frozen
from sounding.model import Heading, RiskKind
from sounding.risk.findings import Standing
from sounding.transcript import Quote

Section = Literal["symptoms", "biological", "social", "risk"]
MedicineStatus = Literal["current", "past", "planned"]
RiskTopic = Literal["ideation", "plan", "intent", "attempts", "means", "protective_factors", "safety_plan"]
RiskAnswer = Literal["quoted", "denied", "avoided", "not_asked"]
RiskLevel = Literal["low", "moderate", "high"]
# What a template can show in a section, besides the statements under a heading.
Listed = Literal["changes", "scores", "medicine_list", "risk_summary"]

HEADINGS: tuple[Heading, ...] = get_args(Heading)
# Only the clinician's own words can give an examination, a diagnosis or a plan.
CLINICIANS_HEADINGS: tuple[Heading, ...] = ("mental_status", "assessment", "plan")


SECTION_OF: dict[Heading, Section] = {
    "presenting_complaint": "symptoms",
    "present_illness": "symptoms",
    "psychiatric_history": "biological",
    "medical_history": "biological",
    "medicines": "biological",
    "substance_use": "risk",
    "family_history": "biological",
    "social_history": "social",
    "mental_status": "symptoms",
    "risk": "risk",
    "assessment": "symptoms",
    "plan": "biological",
}
# Where a statement that has only a section is shown.
USUAL_HEADING: dict[Section, Heading] = {
    "symptoms": "present_illness",
    "biological": "medical_history",
    "social": "social_history",
    "risk": "risk",
}


class Medicine(Frozen):
    """`name` is spelled as in the transcript, and `generic` is the drug that it was taken to mean.

    `current` means taken on arrival. A dose has a unit only if one was spoken. `change` is what the clinician decided
    at this visit. `side_effects` and `adherence` are in the speaker's own words.
    """

    name: str
    dose: str | None = None
    status: MedicineStatus
    quotes: tuple[Quote, ...] = ()
    generic: str = ""
    misheard: bool = False
    change: str = ""
    side_effects: str = ""
    adherence: str = ""
    set_by: str | None = None


class Allergy(Frozen):
    """The quotes hold the reaction."""

    name: str
    quotes: tuple[Quote, ...]


class RiskEntry(Frozen):
    """One line of the suicide risk summary. A clinician who corrects it is `set_by`, and gives a `comment`."""

    topic: RiskTopic
    answer: RiskAnswer
    quotes: tuple[Quote, ...] = ()
    comment: str = ""
    set_by: str | None = None


class RiskJudgement(Frozen):
    """The level of risk. Only a clinician enters one."""

    level: RiskLevel
    set_by: str


class Dismissal(Frozen):
    """A clinician's view that a finding is wrong. The finding itself stays in the result."""

    kind: RiskKind
    standing: Standing
    reason: str
    set_by: str


class SpokenTotal(Frozen):
    """A questionnaire's total that someone said aloud. Sounding did not score it."""

    scale: str
    total: int
    quotes: tuple[Quote, ...]


class PreviousVisit(Frozen):
    """What a follow-up is compared with. `totals` holds each scale's estimate by its name, or None if not scored.

    `assessment_id` is that visit's id in the clinic app.
    """

    name: str
    totals: dict[str, int | None]
    spoken_totals: dict[str, int]
    medicines: tuple[Medicine, ...]
    assessment_id: str | None = None


class TemplateSection(Frozen):
    """An `optional` section is left out when it is empty."""

    title: str = Field(min_length=1, max_length=80)
    holds: tuple[Heading | Listed, ...] = Field(min_length=1)
    optional: bool = False


class Template(Frozen):
    """The layout of a note. It changes no statement, so any note can be shown in any template."""

    name: str = Field(min_length=1, max_length=80)
    sections: tuple[TemplateSection, ...] = Field(min_length=1, max_length=40)

    @model_validator(mode="after")
    def _check_each_part_is_shown_once(self) -> Self:
        uses = Counter(part for section in self.sections for part in section.holds)
        if repeated := [part for part, count in uses.items() if count > 1]:
            raise ValueError(f"'{repeated[0]}' is held more than once. Keep it in one section")
        return self
