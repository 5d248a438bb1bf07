"""A note's lines, laid out by its template."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sounding.assessment.note_parts import HEADINGS, SECTION_OF, Template, TemplateSection
from sounding.assessment.result import Assessment
from sounding.reports.evidence import Evidence
from sounding.reports.note_lists import (
    NoteLine,
    change_lines,
    is_in_medicine_list,
    is_in_risk_summary,
    medicine_lines,
    risk_summary_lines,
    score_lines,
)
from sounding.reports.scales import ScaleView
from sounding.reports.wording import SECTION_TITLES

_SCREEN_FAILED = "The risk screen failed, so this section may be missing a danger."


@dataclass(frozen=True)
class NoteSection:
    """`statements` are read as prose, or one to a line if they are `steps`. The `listed` lines follow them."""

    title: str
    statements: tuple[NoteLine, ...]
    listed: tuple[NoteLine, ...]
    steps: bool = False


def template_of(assessment: Assessment) -> Template:
    """A note from the first release has no template, and keeps the four sections in which it was signed."""
    if assessment.note.template:
        return assessment.note.template
    sections = tuple(
        TemplateSection(title=title, holds=tuple(heading for heading in HEADINGS if SECTION_OF[heading] == section))
        for section, title in SECTION_TITLES.items()
    )
    return Template(name="Note", sections=sections)


def note_sections(assessment: Assessment, scales: Sequence[ScaleView], evidence: Evidence) -> tuple[NoteSection, ...]:
    """What the template has no place for is still shown: the changes first, and anything else last."""
    if assessment.note.status == "failed":
        return ()
    lines = _lines(assessment, scales, evidence)
    planned = list(template_of(assessment).sections)
    placed = {part for section in planned for part in section.holds}
    if "changes" not in placed:
        planned.insert(0, TemplateSection(title="Since the last visit", holds=("changes",), optional=True))
    if unplaced := [part for part in lines if part not in placed and part != "changes"]:
        planned.append(TemplateSection.model_validate({"title": "Other", "holds": unplaced, "optional": True}))
    sections = [(_section(section, lines), section.optional) for section in planned]
    return tuple(section for section, optional in sections if section.statements or section.listed or not optional)


def _section(section: TemplateSection, lines: Mapping[str, list[NoteLine]]) -> NoteSection:
    statements = [line for part in section.holds if part in HEADINGS for line in lines[part]]
    listed = [line for part in section.holds if part not in HEADINGS for line in lines.get(part, ())]
    return NoteSection(section.title, tuple(statements), tuple(listed), steps=section.holds == ("plan",))


def _lines(assessment: Assessment, scales: Sequence[ScaleView], evidence: Evidence) -> dict[str, list[NoteLine]]:
    note = assessment.note
    lines: dict[str, list[NoteLine]] = {heading: [] for heading in HEADINGS}
    if assessment.risk.status == "failed":
        lines["risk"].append(NoteLine(_SCREEN_FAILED))
    for index, statement in enumerate(note.statements):
        if is_in_risk_summary(statement, note) or is_in_medicine_list(statement, note):
            continue
        line = NoteLine(
            text=statement.text,
            quotes=evidence.cite_with_questions(statement.quotes),
            index=index,
            warning="Score changed since this was written" if statement.outdated else "",
            author=f"Written by {statement.written_by}" if statement.written_by else "",
        )
        lines[statement.shown_under].append(line)
    lines["changes"] = list(change_lines(assessment))
    lines["medicine_list"] = list(medicine_lines(note, evidence))
    if note.template:
        lines["scores"] = list(score_lines(note, scales, evidence))
    if note.risk_summary or note.risk_level:
        lines["risk_summary"] = list(risk_summary_lines(note, evidence))
    return lines
