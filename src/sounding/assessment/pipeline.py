"""From a transcript to an assessment. A part that fails is recorded, and the rest is kept."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from sounding.assessment.calibration import Calibration
from sounding.assessment.conclusions import conclude, follow_up, item_alerts, possible_bands, with_conclusion
from sounding.assessment.notes.lists import with_lists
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
    distinct_items,
)
from sounding.assessment.roles import Agents, Case, Scorer
from sounding.errors import InputError, ModelError
from sounding.risk.findings import Detector, Finding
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
    case = screen_and_score(transcript, scales, agents.detectors, agents.scorer, calibration, on_stage)
    failures: list[Failure] = []
    if case.risk.status == "failed":
        failures.append(Failure(part="risk", message=case.risk.reason))
    for scored in distinct_items(case.results):
        if scored.score.status == "failed":
            failures.append(Failure(part="scores", message=scored.score.reason))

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
        case.warnings.append(note.withheld_notice)

    on_stage("review")
    try:
        review = agents.reviewer.review(case, note)
    except ModelError as error:
        review = Review(status="failed", scale=scales[0].id)
        failures.append(Failure(part="review", message=str(error)))
    review = _apply_review(case, review)

    if agents.second_writer and note.withheld:
        note = _filled_out(note, agents.second_writer.write(case))
    note = with_lists(case, note, agents.reader)

    return Assessment(
        id=transcript.id,
        turns=transcript.turns,
        recording=transcript.recording,
        scales=tuple(case.results),
        risk=case.risk,
        note=note,
        judge=rounds,
        review=review,
        follow_up=follow_up(case.results),
        warnings=tuple(dict.fromkeys(case.warnings)),
        failures=tuple(dict.fromkeys(failures)),
    )


def screen_and_score(
    transcript: Transcript,
    scales: Sequence[Scale],
    detectors: Sequence[Detector],
    scorer: Scorer,
    calibration: Calibration | None = None,
    on_stage: OnStage = lambda stage: None,
) -> Case:
    """The risk and the scales. The live guide calls this too, which is why it ends where an assessment does."""
    on_stage("risk")
    case = Case(transcript, scales, screen(transcript, detectors), warnings=list(transcript.warnings))
    if case.risk.status == "failed":
        case.warnings.append(f"The risk screen is incomplete. {case.risk.reason}")

    on_stage("scores")
    case.results = _score(case, scorer, calibration)
    case.risk = with_findings(case.risk, _findings_from_items(case))
    return case


def _filled_out(note: Note, fuller: Note) -> Note:
    """The added statements go last, so that the judge's mistakes keep their numbers."""
    cited = [quote for statement in note.statements for quote in statement.quotes]
    added = [each for each in fuller.statements if not any(own.overlaps_any(cited) for own in each.quotes)]
    return note.model_copy(update={"statements": (*note.statements, *added)})


def _score(case: Case, scorer: Scorer, calibration: Calibration | None) -> list[ScaleResult]:
    """Score each scale. An item that two scales share is scored once, so that they cannot disagree."""
    known: dict[tuple[str, str], ItemScore] = {}
    results = []
    for scale in case.scales:
        if scale.self_report_only:
            case.warnings.append(f"{scale.name} is not scored from a conversation. Ask the patient to fill it in.")
            results.append(conclude(scale, [ItemScore(id=item.id, status="not_discussed") for item in scale.items]))
            continue
        new_items = [item for item in scale.items if scale.key_of(item) not in known]
        for item, score in zip(new_items, _ask_scorer(case, scorer, scale, new_items), strict=True):
            known[scale.key_of(item)] = _checked(case.transcript, item, score)
        scores = [known[scale.key_of(item)] for item in scale.items]
        coefficients = calibration.coefficients_for(scale) if calibration else None
        results.append(conclude(scale, scores, coefficients))
    return results


def _ask_scorer(case: Case, scorer: Scorer, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
    if not items:
        return []
    try:
        return scorer.score(case, scale, items)
    except ModelError as error:
        return [ItemScore(id=item.id, status="failed", reason=str(error)) for item in items]


def _checked(transcript: Transcript, item: Item, score: ItemScore) -> ItemScore:
    if score.score is None:
        return score
    lowest = item.min + 1 if score.status == "estimated" else item.min
    if not lowest <= score.score <= item.max:
        problem = f"the model's score of {score.score} is outside {lowest}-{item.max}"
    elif not score.quotes or not all(map(transcript.supports, score.quotes)):
        problem = "the model did not cite the patient's words"
    else:
        return score
    return ItemScore(id=item.id, status="failed", reason=f"{item.name} was not scored: {problem}.")


def _findings_from_items(case: Case) -> Iterator[Finding]:
    """An item such as PHQ-9's ninth is an alert at any score above its lowest, whatever the risk screen found."""
    for scale, _, score in item_alerts(case.results):
        turns = {quote.turn for quote in score.quotes}
        raised = {alert.kind for alert in case.risk.alerts if any(quote.turn in turns for quote in alert.quotes)}
        # The item covers suicide and self-harm, so it joins the alert that the same words have already raised.
        only_self_harm = "self_harm" in raised and "suicide" not in raised
        yield Finding(
            kind="self_harm" if only_self_harm else "suicide",
            standing="alert",
            quotes=score.quotes,
            confidence=score.confidence,
            detector=f"{scale.name} item",
        )


def _apply_review(case: Case, review: Review) -> Review:
    """Conclude the first scale again with the reviewer's view, and hold that view to what the items allow."""
    first, *others = case.results
    scale, total = first.definition, first.total
    result = conclude(scale, first.items, first.calibration, review)
    case.results = [result, *others]

    if review.severity not in (None, INSUFFICIENT_EVIDENCE):
        bands = possible_bands(scale, total)
        if result.severity != review.severity:
            explanation = "Too few of the items have a score, so the model's rating of severity is not shown."
            review = Review(scale=scale.id, explanation=explanation)
        elif review.severity not in bands:
            case.warnings.append(
                f"The review says {review.severity}, but the {scale.name} items allow only "
                f"{total.low}-{total.high} ({', '.join(bands)})."
            )
    return with_conclusion(review, result)
