"""Keep with a note what it needs of the visit before, so that it can say what changed."""

from sounding.assessment.note_parts import PreviousVisit
from sounding.assessment.result import FAILED, INSUFFICIENT_EVIDENCE, Assessment


def scored_totals(assessment: Assessment) -> dict[str, int | None]:
    """Each scale's estimate by its name. It is None where too few items were covered."""
    return {
        result.definition.name: None if result.severity in (FAILED, INSUFFICIENT_EVIDENCE) else result.total.estimate
        for result in assessment.scales
    }


def as_previous(assessment: Assessment, name: str) -> PreviousVisit:
    """The quotes stay behind, since they point into another transcript."""
    in_use = [medicine for medicine in assessment.note.medicines if medicine.status != "past"]
    unquoted = {"quotes": (), "side_effects": "", "adherence": ""}
    return PreviousVisit(
        name=name,
        totals=scored_totals(assessment),
        spoken_totals={spoken.scale: spoken.total for spoken in assessment.note.spoken_totals},
        medicines=tuple(medicine.model_copy(update=unquoted) for medicine in in_use),
    )
