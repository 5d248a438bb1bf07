"""From a transcript to an assessment. A part that fails is recorded, and the rest is kept."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from sounding.assessment.calibration import Calibration
from sounding.assessment.refinement import MAX_ROUNDS, refine, with_valid_evidence
from sounding.assessment.result import (
    INSUFFICIENT_EVIDENCE,
    Assessment,
    Failure,
    ItemScore,
    JudgeRound,
    Note,
    Review,
    ScaleResult,
)
from sounding.assessment.roles import Agents, Case, Reviewer, Scorer
from sounding.assessment.totals import allowed_bands, follow_up, has_enough_evidence, scale_result
from sounding.errors import InputError, ModelError
from sounding.risk.findings import Finding
from sounding.risk.screen import screen, with_findings
from sounding.scale import Item, Scale
from sounding.transcript import Transcript

Stage = Literal["risk", "scores", "note", "judge", "review"]
OnStage = Callable[[Stage], None]


def assess(
    transcript: Transcript,
    scales: Sequence[Scale],
    agents: Agents,
    max_rounds: int = MAX_ROUNDS,
    on_stage: OnStage = lambda stage: None,
    calibration: Calibration | None = None,
) -> Assessment:
    """Run the risk screen and the four agents. `on_stage` is told as each one starts."""
    if not transcript.exchanges():
        raise InputError(f"{transcript.id}: the patient says nothing. Name the right speaker with --patient.")
    on_stage("risk")
    case = Case(transcript, scales, screen(transcript, agents.detectors), warnings=list(transcript.warnings))
    failures = []
    if case.risk.status == "failed":
        failures.append(Failure(part="risk", message=case.risk.reason))
        case.warnings.append(f"The risk screen is incomplete. {case.risk.reason}")

    on_stage("scores")
    case.results = [calibration.applied(r) if calibration else r for r in _score(case, agents.scorer)]
    failures += [
        Failure(part="scores", message=i.reason) for r in case.results for i in r.items if i.status == "failed"
    ]
    case.risk = with_findings(case.risk, _item_alerts(case))

    on_stage("note")
    rounds: tuple[JudgeRound, ...] = ()
    try:
        note = with_valid_evidence(case, agents.writer.write(case))
    except ModelError as error:
        note = Note(status="failed")
        failures.append(Failure(part="note", message=str(error)))
    else:
        on_stage("judge")
        note, rounds, loop_failures = refine(case, note, agents.writer, agents.judge, max_rounds)
        failures += loop_failures
    if note.withheld:
        case.warnings.append(f"{note.withheld} statement(s) were withheld from the note for want of valid evidence.")

    on_stage("review")
    try:
        review = _review(case, note, agents.reviewer)
    except ModelError as error:
        review = Review(status="failed", scale=scales[0].id)
        failures.append(Failure(part="review", message=str(error)))

    return Assessment(
        id=transcript.id,
        turns=transcript.turns,
        scales=tuple(case.results),
        risk=case.risk,
        note=note,
        judge=rounds,
        review=review,
        follow_up=follow_up(case.results),
        warnings=tuple(dict.fromkeys(case.warnings)),
        failures=tuple(dict.fromkeys(failures)),
    )


def _score(case: Case, scorer: Scorer) -> list[ScaleResult]:
    """Score each scale. An item that two scales share is scored once, so that they cannot disagree."""
    known: dict[tuple[str, str], ItemScore] = {}
    results = []
    for scale in case.scales:
        keys = [(scale.period, item.model_dump_json()) for item in scale.items]
        new = {key: item for key, item in zip(keys, scale.items, strict=True) if key not in known}
        try:
            scores = scorer.score(case, scale, list(new.values())) if new else []
        except ModelError as error:
            scores = [ItemScore(id=item.id, status="failed", reason=str(error)) for item in new.values()]
        for (key, item), score in zip(new.items(), scores, strict=True):
            known[key] = _checked(case.transcript, item, score)
        results.append(scale_result(scale, [known[key] for key in keys]))
    return results


def _checked(transcript: Transcript, item: Item, score: ItemScore) -> ItemScore:
    if score.score is None:
        return score
    lowest = item.min + (score.status == "estimated")
    if not lowest <= score.score <= item.max:
        problem = f"its score of {score.score} is outside {lowest}-{item.max}"
    elif not score.quotes or not all(map(transcript.supports, score.quotes)):
        problem = "it does not cite the patient's words"
    else:
        return score
    return ItemScore(id=item.id, status="failed", reason=f"{item.name} was withheld: {problem}.")


def _item_alerts(case: Case) -> Iterator[Finding]:
    """An item such as PHQ-9's ninth alerts at any score above its lowest, whatever the screen found."""
    for result in case.results:
        for item, score in zip(result.definition.items, result.items, strict=True):
            if item.alert and score.score is not None and score.score > item.min:
                # The item covers both kinds, so it joins the alert that the same words have raised.
                turns = {quote.turn for quote in score.quotes}
                raised = {f.kind for f in case.risk.alerts if turns & {quote.turn for quote in f.quotes}}
                yield Finding(
                    kind="self_harm" if "self_harm" in raised and "suicide" not in raised else "suicide",
                    standing="alert",
                    quotes=score.quotes,
                    confidence=score.confidence,
                    detector=f"{result.definition.name} item",
                )


def _review(case: Case, note: Note, reviewer: Reviewer) -> Review:
    result = case.results[0]
    review = reviewer.review(case, note)
    if review.severity in (None, INSUFFICIENT_EVIDENCE):
        return review
    if not has_enough_evidence(result):
        explanation = "Fewer than half of the items have a score, so the model's view of severity is withheld."
        return Review(scale=result.id, severity=INSUFFICIENT_EVIDENCE, explanation=explanation)
    if review.severity not in allowed_bands(result):
        case.warnings.append(
            f"The review says {review.severity}, but the {result.definition.name} items allow only "
            f"{result.total.low}-{result.total.high} ({', '.join(allowed_bands(result))})."
        )
    return review
