"""The report as a plain note to paste into a health record."""

from collections.abc import Iterable, Iterator

from sounding.assessment.result import Assessment
from sounding.interview.result import InterviewResult
from sounding.reports.evidence import Citation
from sounding.reports.outline import Line, Outline, outline
from sounding.reports.plain import one_line
from sounding.reports.scales import ScaleView

# Many record systems garble anything beyond ASCII.
_TYPEWRITER = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "..."})


def render_text(
    assessment: Assessment, interview: InterviewResult | None = None, *, signed_by: str | None = None
) -> str:
    """Lines are not wrapped, since the record's own editor does that. The transcript is left out."""
    blocks = [[one_line(line) for line in block] for block in _blocks(outline(assessment, interview, signed_by))]
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks).translate(_TYPEWRITER) + "\n"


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
    risk = report.risk
    findings = [f"- {r.standing}: {r.name}. {r.detail} {quoted(r.quotes)}" for r in risk.alerts + risk.others]
    yield ["RISK", f"{risk.headline}.", risk.failure, *findings, risk.caveat]
    if report.failures:
        yield ["INCOMPLETE", *(f"- {line.label} failed. {line.text}" for line in report.failures)]
    if report.differential:
        yield ["DIFFERENTIAL", *map(_bullet, report.differential)]
    levels = [f"- {scale.name}: {scale.headline}. {scale.total}." for scale in report.scales]
    yield ["SEVERITY", *levels, f"{report.review.label} {report.review.text} {quoted(report.review.quotes)}"]
    if report.warnings:
        yield ["BEAR IN MIND", *(f"- {warning}" for warning in report.warnings)]
    yield from map(_scale, report.scales)
    for section in report.note:
        yield [section.title.upper(), *(map(_bullet, section.statements) if section.statements else ["Nothing noted."])]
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


def _bullet(line: Line) -> str:
    return f"- {f'{line.label}: ' if line.label else ''}{line.text} {quoted(line.quotes)}"
