"""The report as a plain note to paste into a health record."""

from collections.abc import Iterable, Iterator

from sounding.assessment.result import Assessment
from sounding.interview.result import InterviewResult
from sounding.reports.evidence import Citation
from sounding.reports.filing import Filing
from sounding.reports.outline import Line, NoteLine, Outline, outline
from sounding.reports.plain import one_line
from sounding.reports.risk import RiskLine, RiskView
from sounding.reports.scales import ScaleView

# Many record systems garble anything beyond ASCII.
_TYPEWRITER = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "..."})


def render_text(
    assessment: Assessment,
    interview: InterviewResult | None = None,
    *,
    signed_by: str | None = None,
    filing: Filing | None = None,
) -> str:
    """Lines are not wrapped, since the record's own editor does that. The transcript is left out."""
    paragraphs = []
    for block in _blocks(outline(assessment, interview, signed_by, filing=filing)):
        lines = [one_line(line) for line in block]
        paragraphs.append("\n".join(line for line in lines if line))
    return "\n\n".join(paragraphs).translate(_TYPEWRITER) + "\n"


def risk_lines(risk: RiskView, bullet: str = "") -> list[str]:
    """Everything under the risk headline, a line for each finding. Some lines may be empty."""

    def finding(line: RiskLine) -> str:
        return f"{bullet}{line.standing}: {line.name}. {line.detail} {quoted(line.quotes)}"

    lines = [risk.failure, *map(finding, risk.alerts)]
    if risk.possible:
        lines += [risk.possible_heading, *map(finding, risk.possible)]
    if risk.others_heading:
        lines.append(f"{risk.others_heading}:")
    return [*lines, *map(finding, risk.others), risk.caveat]


def quoted(quotes: Iterable[Citation]) -> str:
    """Quotations in running text, each with its turn."""
    parts = []
    for quote in quotes:
        asked = f", asked “{quote.question}”" if quote.question else ""
        speaker = f"{quote.speaker}: " if quote.speaker else ""
        parts.append(f"({quote.place})" if quote.repeated else f"{speaker}“{quote.text}” ({quote.place}{asked})")
    return " ".join(parts)


def _blocks(report: Outline) -> Iterator[list[str]]:
    yield [f"INTERVIEW ASSESSMENT: {report.id}", f"{report.standing}.", "; ".join(report.facts)]
    yield ["RISK", f"{report.risk.headline}.", *risk_lines(report.risk, bullet="- ")]
    if report.failures:
        yield ["INCOMPLETE", *(f"- {line.label} failed. {line.text}" for line in report.failures)]
    if report.differential:
        yield ["DIFFERENTIAL", *map(_bullet, report.differential)]
    levels = [f"- {scale.name}: {scale.summary} {scale.screen}" for scale in report.scales]
    yield ["SEVERITY", *levels, f"{report.review.text} {quoted(report.review.quotes)}"]
    if report.warnings:
        yield ["PLEASE NOTE", *(f"- {warning}" for warning in report.warnings)]
    yield from map(_scale, report.scales)
    for section in report.note:
        statements = [_statement(line) for line in section.statements]
        yield [section.title.upper(), *(statements or [report.empty_section])]
    yield [report.note_problem, report.judge.kind, *map(_bullet, report.judge.mistakes)]
    if report.questions:
        yield ["STILL TO ASK", *map(_bullet, report.questions)]
    yield [report.disclaimer, *(scale.notice for scale in report.scales)]


def _scale(scale: ScaleView) -> list[str]:
    lines = [f"{scale.name}, {scale.coverage}"]
    for item in scale.items:
        answer = item.answer.lower() if item.score is None else f"{item.score} ({item.answer.lower()})"
        check = f"[{item.check}]" if item.check else ""
        lines.append(f"- {item.name}: {answer}. {check} {item.reason} {quoted(item.quotes)}")
    return [*lines, scale.method]


def _statement(line: NoteLine) -> str:
    marks = " ".join(f"[{mark}]" for mark in (line.warning, line.author) if mark)
    return f"- {line.text} {marks} {quoted(line.quotes)}"


def _bullet(line: Line) -> str:
    label = f"{line.label}: " if line.label else ""
    return f"- {label}{line.text} {quoted(line.quotes)}"
