"""The built-in meta-review: the band of the estimated total, and how far the evidence bears it out."""

from sounding.assessment.result import INSUFFICIENT_EVIDENCE, Note, Review, ScaleResult
from sounding.assessment.roles import Case
from sounding.assessment.totals import allowed_bands, has_enough_evidence


class RuleReviewer:
    def review(self, case: Case, note: Note) -> Review:
        result = case.results[0]
        scale, total = result.definition, result.total
        present = [
            (item, s) for item, s in zip(scale.items, result.items, strict=True) if (s.score or item.min) > item.min
        ]
        sentences = [_coverage(result)]
        if present:
            sentences.append(f"Problems reported: {', '.join(item.name.lower() for item, _ in present)}.")
        if case.risk.alerts:
            sentences.append("The risk alerts need attention whatever the total.")

        # A range can settle the screen even where it cannot settle the severity.
        enough = has_enough_evidence(result)
        low, high = (
            (total.estimate, total.estimate) if enough and total.estimate is not None else (total.low, total.high)
        )
        cutoff = scale.cutoff
        return Review(
            scale=scale.id,
            severity=scale.band(low) if enough else INSUFFICIENT_EVIDENCE,
            screen="unknown" if cutoff is None or low < cutoff <= high else "positive" if low >= cutoff else "negative",
            explanation=" ".join(sentences),
            quotes=tuple(dict.fromkeys(score.quotes[0] for _, score in present)),
        )


def _coverage(result: ScaleResult) -> str:
    total, bands = result.total, allowed_bands(result)
    scored = sum(item.score is not None for item in result.items)
    covered = f"The interview gives a score for {scored} of the {len(result.items)} {result.definition.name} items"
    if not has_enough_evidence(result):
        return f"{covered}, which is too few to name a severity."
    if total.low == total.high:
        return f"{covered}, and they add up to {total.low}."
    reach = f" ({bands[0]} to {bands[-1]})" if len(bands) > 1 else ""
    return f"{covered}. They allow a total of {total.low} to {total.high}{reach}, and the estimate is {total.estimate}."
