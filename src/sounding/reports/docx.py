"""The note as a Word document, with its evidence in an appendix."""

from io import BytesIO

from docx import Document
from docx.document import Document as WordDocument
from docx.shared import Cm, Pt, RGBColor

from sounding.assessment.result import Assessment
from sounding.interview.result import InterviewResult
from sounding.reports.filing import Filing
from sounding.reports.outline import Outline, outline
from sounding.reports.plain import one_line
from sounding.reports.text import alert_lines, appendix_blocks, marked

_TEAL = RGBColor(0x0F, 0x5C, 0x63)
_RED = RGBColor(0xB3, 0x26, 0x1E)


def render_docx(
    assessment: Assessment,
    interview: InterviewResult | None = None,
    *,
    signed_by: str | None = None,
    filing: Filing | None = None,
) -> bytes:
    report = outline(assessment, interview, signed_by, filing=filing)
    document = _blank()
    document.add_heading(one_line(f"{report.note_title}: {report.id}"), 1)
    document.add_paragraph(one_line(f"{report.standing}. {'; '.join(report.facts)}"))
    for line in filter(None, map(one_line, alert_lines(report))):
        words = document.add_paragraph().add_run(line)
        if report.risk.state != "clear":
            words.font.color.rgb = _RED
    _add_note(document, report)
    document.add_heading("Appendix: scores and evidence", 1).paragraph_format.page_break_before = True
    for title, *lines in appendix_blocks(report):
        document.add_heading(one_line(title), 2)
        for line in filter(None, map(one_line, lines)):
            document.add_paragraph(line.removeprefix("- "), "List Bullet" if line.startswith("- ") else None)
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def _blank() -> WordDocument:
    document = Document()
    document.core_properties.author = "Sounding"
    document.core_properties.comments = ""
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    for name, points, space_before in (("Normal", 10, 0), ("Heading 1", 15, 0), ("Heading 2", 11, 7)):
        style = document.styles[name]
        style.font.name, style.font.size = "Calibri", Pt(points)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(space_before), Pt(2)
        if name != "Normal":
            style.font.color.rgb = _TEAL
    return document


def _add_note(document: WordDocument, report: Outline) -> None:
    if report.note_problem:
        document.add_paragraph(report.note_problem)
    for section in report.note:
        document.add_heading(one_line(section.title), 2)
        bullets = [*section.statements, *section.listed] if section.steps else section.listed
        if section.statements and not section.steps:
            document.add_paragraph(one_line(" ".join(map(marked, section.statements))))
        for line in bullets:
            document.add_paragraph(one_line(marked(line)), "List Bullet")
        if not section.statements and not section.listed:
            document.add_paragraph(report.empty_section)
    document.add_paragraph().add_run(report.disclaimer).italic = True
