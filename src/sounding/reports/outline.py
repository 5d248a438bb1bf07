"""What a report says, in order. The sign page, the exports and the terminal only lay it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sounding.assessment.result import METRICS, Assessment
from sounding.interview.result import Candidate, InterviewResult
from sounding.plural import counted
from sounding.reports.evidence import Citation, Evidence, speaker_name
from sounding.reports.filing import Filing
from sounding.reports.note import NoteSection, note_sections, template_of
from sounding.reports.risk import RiskView, risk_view
from sounding.reports.scales import ScaleView, scale_view
from sounding.reports.wording import DISCLAIMER, STATUS_WORDS

_PARTS = {"risk": "Risk screen", "scores": "Scoring", "note": "Note", "judge": "Judge", "review": "Review"}


@dataclass(frozen=True)
class Line:
    text: str
    label: str = ""
    quotes: tuple[Citation, ...] = ()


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
    note_title: str
    note: tuple[NoteSection, ...]
    note_problem: str
    judge: JudgeView
    questions: tuple[Line, ...]
    provenance: tuple[Line, ...]
    empty_section: str = "Not found in the transcript."
    disclaimer: str = DISCLAIMER


def outline(
    assessment: Assessment,
    interview: InterviewResult | None = None,
    signed_by: str | None = None,
    evidence: Evidence | None = None,
    filing: Filing | None = None,
) -> Outline:
    """Each citation is recorded in `evidence`, so a caller that gives one can mark the cited words afterwards."""
    evidence = evidence or Evidence(assessment.transcript)
    warnings = list(assessment.warnings)
    if interview:
        warnings += interview.warnings
    standing = f"Signed by {signed_by}" if signed_by else "Draft, not yet reviewed by a clinician"
    if filing:
        standing = ". ".join([*filing.marks, standing])
        warnings = [*filing.notices, *warnings]
    scales = tuple(scale_view(result, evidence) for result in assessment.scales)
    return Outline(
        id=assessment.id,
        signed=bool(signed_by),
        standing=standing,
        facts=_facts(assessment, filing),
        risk=risk_view(assessment, evidence, interview),
        failures=tuple(Line(f.message, _PARTS[f.part]) for f in assessment.failures if f.part != "risk"),
        differential=tuple(_differential(interview)) if interview else (),
        scales=scales,
        review=_review(assessment, evidence),
        warnings=tuple(dict.fromkeys(warnings)),
        note_title=template_of(assessment).name,
        note=note_sections(assessment, scales, evidence),
        note_problem=_note_problem(assessment),
        judge=_judge(assessment, evidence),
        questions=tuple(_questions(assessment)),
        provenance=tuple(line for line in _provenance(assessment) if line.text),
    )


def _facts(assessment: Assessment, filing: Filing | None) -> tuple[str, ...]:
    made = assessment.provenance
    patients = dict.fromkeys(speaker_name(turn) for turn in assessment.turns if turn.role == "patient")
    named = [name for name in patients if name.lower() != "patient"]
    by_label = f"Patient: {', '.join(named)}" if named else ""
    facts = (
        *(filing.facts if filing else [by_label, _visit_date(assessment)]),
        f"Assessed {made.created[:10]}" if made.created else "",
        counted(len(assessment.turns), "turn"),
        f"Model: {', '.join(dict.fromkeys(model.spec for model in made.models.values()))}" if made.models else "",
    )
    return tuple(filter(None, facts))


def _visit_date(assessment: Assessment) -> str:
    """Outside the app, only a file's name can tell the day of the visit, as in "lee_2026-11-20_intake"."""
    found = re.search(r"(?<!\d)20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?!\d)", assessment.id)
    return f"Visit {found[0]}" if found else ""


def _differential(interview: InterviewResult) -> Iterator[Line]:
    yield Line(f"{interview.state.capitalize()} after {counted(interview.answers, 'answer')}.", "Interview")
    for candidate in interview.outcomes:
        yield Line(_describe(candidate), "Reached")
    for candidate in interview.alternatives:
        yield Line(_describe(candidate), "Not ruled out")


def _describe(candidate: Candidate) -> str:
    code = f" ({candidate.icd10})" if candidate.icd10 else ""
    advice = {"routine": "", "soon": " Review soon.", "urgent": " Review urgently."}[candidate.urgency]
    return f"{candidate.name}{code}.{advice} {candidate.note}".strip()


def _review(assessment: Assessment, evidence: Evidence) -> Line:
    review = assessment.review
    if review.status == "failed":
        return Line("The review failed, so there is no overall severity or screen result.")
    beside_items = {quote for item in assessment.scales[0].items for quote in item.quotes}
    new_quotes = [quote for quote in review.quotes if quote not in beside_items]
    return Line(review.explanation, quotes=evidence.cite(new_quotes))


def _note_problem(assessment: Assessment) -> str:
    if assessment.note.status == "failed":
        return "The note could not be written."
    return assessment.note.withheld_notice if assessment.note.withheld else ""


def _judge(assessment: Assessment, evidence: Evidence) -> JudgeView:
    rounds = []
    mistakes = []
    for round_ in assessment.judge:
        kept = " (kept)" if round_.kept and len(assessment.judge) > 1 else ""
        rounds.append((f"Draft {round_.round}{kept}", tuple(round_.scores.get(metric) for metric in METRICS)))
        if round_.kept:
            for mistake in round_.mistakes:
                places = evidence.cite(mistake.quotes, shown=mistake.quotes)
                mistakes.append(Line(mistake.text, mistake.metric.capitalize(), places))
    metrics = tuple(metric.capitalize() for metric in METRICS)
    return JudgeView(_kind_of_judge(assessment), metrics, tuple(rounds), tuple(mistakes))


def _kind_of_judge(assessment: Assessment) -> str:
    if not assessment.judge:
        return "The draft note was not checked."
    judge = assessment.judge[0].judge
    if judge == "builtin" and not assessment.note.risk_summary:
        # The first release's judge did not know what the reading found.
        return (
            "The built-in judge checked the draft note only for faults such as a missing quote or a conflict with a "
            "score. This is not a clinical review."
        )
    if judge == "builtin":
        return (
            "The built-in judge checked the draft note against its quotes, and against the facts that the built-in "
            "reader found. It cannot count what the reader missed. This is not a clinical review."
        )
    return f"A language model, {judge}, judged the draft note. This is not a clinical review."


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
