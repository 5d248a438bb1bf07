"""What a report says, in order. The page, the PDF, the text note and the terminal only lay it out."""

from collections.abc import Iterator
from dataclasses import dataclass

from sounding.assessment.result import METRICS, Assessment, Section, Statement
from sounding.interview.result import InterviewResult
from sounding.reports.evidence import Citation, Evidence, speaker_name
from sounding.reports.risk import RiskView, risk_view
from sounding.reports.scales import STATUS_WORDS, ScaleView, scale_view
from sounding.transcript import Quote

DISCLAIMER = "Decision support, drafted by software. It is no diagnosis, and Sounding is no medical device."
_SECTIONS: dict[Section, str] = {
    "symptoms": "Symptoms",
    "biological": "Biological factors",
    "social": "Social factors",
    "risk": "Risk factors",
}
_PARTS = {"risk": "Risk screen", "scores": "Scoring", "note": "Note", "judge": "Judge", "review": "Review"}


@dataclass(frozen=True)
class Line:
    text: str
    label: str = ""
    quotes: tuple[Citation, ...] = ()


@dataclass(frozen=True)
class NoteSection:
    title: str
    statements: tuple[Line, ...]


@dataclass(frozen=True)
class JudgeView:
    """`rounds` holds each draft's name and its scores; `mistakes` are those left in the draft that was kept."""

    kind: str
    metrics: tuple[str, ...]
    rounds: tuple[tuple[str, tuple[int | None, ...]], ...]
    mistakes: tuple[Line, ...]


@dataclass(frozen=True)
class Outline:
    id: str
    signed: bool
    standing: str
    facts: tuple[str, ...]
    risk: RiskView
    failures: tuple[Line, ...]
    differential: tuple[Line, ...]
    scales: tuple[ScaleView, ...]
    review: Line
    warnings: tuple[str, ...]
    note: tuple[NoteSection, ...]
    note_problem: str
    judge: JudgeView
    questions: tuple[Line, ...]
    provenance: tuple[Line, ...]
    disclaimer: str = DISCLAIMER


def outline(
    assessment: Assessment,
    interview: InterviewResult | None = None,
    signed_by: str | None = None,
    evidence: Evidence | None = None,
) -> Outline:
    """Give `evidence` to learn afterwards which words were cited."""
    evidence = evidence or Evidence(assessment.transcript)
    warnings = dict.fromkeys([*assessment.warnings, *(interview.warnings if interview else ())])
    return Outline(
        id=assessment.id,
        signed=bool(signed_by),
        standing=f"Signed by {signed_by}" if signed_by else "Draft, not yet reviewed by a clinician",
        facts=_facts(assessment),
        risk=risk_view(assessment, evidence, interview),
        failures=tuple(Line(f.message, _PARTS[f.part]) for f in assessment.failures if f.part != "risk"),
        differential=tuple(_differential(interview)) if interview else (),
        scales=tuple(scale_view(assessment, result, evidence) for result in assessment.scales),
        review=_review(assessment, evidence),
        warnings=tuple(warnings),
        note=_note(assessment, evidence),
        note_problem=_note_problem(assessment),
        judge=_judge(assessment, evidence),
        questions=tuple(_questions(assessment)),
        provenance=tuple(line for line in _provenance(assessment) if line.text),
    )


def _facts(assessment: Assessment) -> tuple[str, ...]:
    made = assessment.provenance
    patients = dict.fromkeys(speaker_name(turn) for turn in assessment.turns if turn.role == "patient")
    named = [name for name in patients if name.lower() != "patient"]
    facts = (
        f"Patient: {', '.join(named)}" if named else "",
        f"Assessed {made.created[:10]}" if made.created else "",
        f"{len(assessment.turns)} turn{'s' if len(assessment.turns) != 1 else ''}",
        f"Model: {', '.join(dict.fromkeys(model.spec for model in made.models.values()))}" if made.models else "",
    )
    return tuple(filter(None, facts))


def _differential(interview: InterviewResult) -> Iterator[Line]:
    yield Line(f"{interview.state.capitalize()} after {interview.answers} answers.", "Interview")
    for label, candidates in (("Reached", interview.outcomes), ("Still open", interview.alternatives)):
        for candidate in candidates:
            code = f" ({candidate.icd10})" if candidate.icd10 else ""
            urgency = "" if candidate.urgency == "routine" else f" Review: {candidate.urgency}."
            yield Line(f"{candidate.name}{code}.{urgency} {candidate.note}".strip(), label)


def _review(assessment: Assessment, evidence: Evidence) -> Line:
    review, first = assessment.review, assessment.scales[0]
    if review.status == "failed":
        return Line("The review failed, so there is no overall severity or screen result.")
    name, cutoff = first.definition.name, first.definition.cutoff
    screen = "not settled" if review.screen == "unknown" else review.screen
    label = "" if cutoff is None else f"{name} screen {screen} (cut-off {cutoff})."
    shown = [quote for item in first.items for quote in item.quotes]
    return Line(review.explanation, label, evidence.cite(quote for quote in review.quotes if quote not in shown))


def _note(assessment: Assessment, evidence: Evidence) -> tuple[NoteSection, ...]:
    if assessment.note.status == "failed":
        return ()
    lines: dict[Section, list[Line]] = {section: [] for section in _SECTIONS}
    for statement in assessment.note.statements:
        quotes = evidence.cite(statement.quotes, _already_shown(assessment, statement))
        lines[statement.section].append(Line(statement.text, quotes=quotes))
    if assessment.risk.status == "failed":
        lines["risk"].insert(0, Line("The risk screen failed, so this section may be missing a danger."))
    return tuple(NoteSection(title, tuple(lines[section])) for section, title in _SECTIONS.items())


def _already_shown(assessment: Assessment, statement: Statement) -> Iterator[Quote]:
    """Words that the statement itself holds, or that stand above beside the same item or risk."""
    yield from (quote for quote in statement.quotes if f"“{quote.text}”" in statement.text)
    yield from (quote for quote in statement.quotes if len(quote.text.split()) > 3 and quote.text in statement.text)
    for result in assessment.scales:
        yield from (quote for item in result.items if item.id == statement.item for quote in item.quotes)
    if statement.section == "risk":
        yield from (quote for finding in assessment.risk.findings for quote in finding.quotes)


def _note_problem(assessment: Assessment) -> str:
    if assessment.note.status == "failed":
        return "The note failed, so there is none."
    if withheld := assessment.note.withheld:
        return f"{withheld} statement{'s were' if withheld > 1 else ' was'} withheld for want of valid evidence."
    return ""


def _judge(assessment: Assessment, evidence: Evidence) -> JudgeView:
    rounds = assessment.judge
    if not rounds:
        kind = "No judge has checked this note."
    elif rounds[0].judge == "builtin":
        kind = (
            "Checked by the built-in judge, which counts only what code can verify, such as a missing citation or a "
            "clash with a score. A 5 is no clinical review."
        )
    else:
        kind = f"Judged by a language model, {rounds[0].judge}. Its scores are an opinion, and no clinical review."
    return JudgeView(
        kind=kind,
        metrics=tuple(metric.capitalize() for metric in METRICS),
        rounds=tuple(
            (f"Draft {r.round}{' (kept)' if r.kept and len(rounds) > 1 else ''}", tuple(map(r.scores.get, METRICS)))
            for r in rounds
        ),
        mistakes=tuple(
            Line(mistake.text, mistake.metric.capitalize(), evidence.cite(mistake.quotes, mistake.quotes))
            for r in rounds
            if r.kept
            for mistake in r.mistakes
        ),
    )


def _questions(assessment: Assessment) -> Iterator[Line]:
    scales = {result.id: result.definition for result in assessment.scales}
    for open_item in assessment.follow_up:
        name = scales[open_item.scale].item(open_item.item).name
        yield Line(open_item.question, f"{name}, {STATUS_WORDS[open_item.why].lower()}")


def _provenance(assessment: Assessment) -> Iterator[Line]:
    made = assessment.provenance
    yield Line(made.source, "Source")
    yield Line(made.created, "Assessed")
    for model in dict.fromkeys(made.models.values()):
        roles = ", ".join(role for role, other in made.models.items() if other == model)
        digest = f" ({model.digest[:19]})" if model.digest else ""
        yield Line(f"{model.spec}{digest} for {roles}", "Model")
    if (usage := made.usage).calls:
        yield Line(f"{usage.calls} calls, {usage.prompt_tokens:,} tokens in and {usage.reply_tokens:,} out", "Usage")
    yield Line(f"{made.version}, settings {made.settings_hash}" if made.version else "", "Sounding")
