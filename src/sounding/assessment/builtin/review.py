"""The built-in meta-review. It names no severity of its own, and explains the one that the total gives."""

from sounding.assessment.conclusions import count_scored, has_enough_evidence
from sounding.assessment.result import Note, Review, ScaleResult
from sounding.assessment.roles import Case
from sounding.risk.findings import Risk


class RuleReviewer:
    def review(self, case: Case, note: Note) -> Review:
        return explain(case.results[0], case.risk)


def explain(result: ScaleResult, risk: Risk) -> Review:
    present = [scored for scored in result.scored_items if scored.is_present]
    sentences = [_coverage(result)]
    if present:
        names = ", ".join(scored.item.name.lower() for scored in present)
        sentences.append(f"Problems reported: {names}.")
    if risk.alerts or result.alerts:
        sentences.append("Review the risk alerts, whatever the total.")
    # A score that a clinician gave may have no quote.
    quotes = [scored.score.quotes[0] for scored in present if scored.score.quotes]
    return Review(scale=result.id, explanation=" ".join(sentences), quotes=tuple(dict.fromkeys(quotes)))


def _coverage(result: ScaleResult) -> str:
    scale, total = result.definition, result.total
    covered = f"Items with a score: {count_scored(result.items)} of {len(result.items)} on the {scale.name}."
    if not has_enough_evidence(scale, result.items, total):
        return f"{covered} That is too few to rate the severity."
    if total.low == total.high:
        return f"{covered} The total is {total.low}."
    return f"{covered} The total is estimated at {total.estimate}."
