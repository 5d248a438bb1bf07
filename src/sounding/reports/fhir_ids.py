"""The ids of an assessment's FHIR resources.

A health record uses them to recognise a bundle that it has already imported, so the same assessment must give the same
ids in every release. They are therefore made from the fields that the first release had, and from no later field.
"""

from typing import Any
from uuid import NAMESPACE_URL, uuid5

from sounding.assessment.result import Assessment
from sounding.frozen import fingerprint


def _fields(*whole: str, **parts: Any) -> dict[str, Any]:
    return dict.fromkeys(whole, True) | parts


def _each(*whole: str, **parts: Any) -> dict[str, Any]:
    return {"__all__": _fields(*whole, **parts)}


_QUOTES = _each("turn", "start", "end", "text")
_ITEMS = _each("id", "status", "score", "confidence", "reason", "references", quotes=_QUOTES)
_FINDINGS = _each("kind", "standing", "urgent", "confidence", "detector", quotes=_QUOTES)
_MISTAKES = _each("metric", "section", "text", "statement", quotes=_QUOTES)
_HASHED_FIELDS = _fields(
    "schema_version",
    "id",
    "warnings",
    "failures",
    "provenance",
    turns=_each("speaker", "role", "text", "start"),
    scales=_each("id", "total", "definition", items=_ITEMS),
    risk=_fields("status", "reason", findings=_FINDINGS),
    note=_fields("status", "withheld", statements=_each("section", "text", "item", quotes=_QUOTES)),
    judge=_each("round", "judge", "scores", "kept", mistakes=_MISTAKES),
    review=_fields("status", "scale", "severity", "screen", "explanation", quotes=_QUOTES),
    follow_up=_each("scale", "item", "question", "why"),
)


class ResourceIds:
    def __init__(self, assessment: Assessment) -> None:
        self._seed = fingerprint(assessment.model_dump_json(include=_HASHED_FIELDS))

    def of(self, name: str) -> str:
        return str(uuid5(NAMESPACE_URL, f"urn:sounding:{self._seed}/{name}"))
