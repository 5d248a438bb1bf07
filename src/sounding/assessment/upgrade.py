"""Add to a result from the first release the fields that it did not store.

That release worked these values out whenever it showed a result, partly by matching English. Its rules and words are
repeated here and must not follow later changes, so that a signed report keeps saying what was signed.
"""

from copy import deepcopy
from typing import Any

Document = dict[str, Any]

_SET_BY = "Set by "
_NOT_FOUND = "Nothing that the patient said was read as settling this."
_FITTED_ON_THIS = "The calibration was fitted on this very transcript, so its estimate looks better than it is."


def with_conclusions(document: Any) -> Any:
    """Anything but a whole result from the first release is returned as it is, for validation to judge."""
    try:
        first = document["scales"][0]
        if not isinstance(first, dict) or "screen" in first:
            return document
        return _upgraded(deepcopy(document))
    except (LookupError, TypeError, ValueError, AttributeError):
        return document


def _upgraded(result: Document) -> Document:
    rescored = set()
    for scale in result["scales"]:
        scale["severity"] = _severity(scale, result["review"])
        scale["screen"] = _screen(scale, result["review"])
        scale["alerts"] = []
        for item, score in zip(scale["definition"]["items"], scale["items"], strict=True):
            score["reason_code"] = _reason_code(item, score)
            if item["alert"] and score["score"] not in (None, item["min"]):
                scale["alerts"].append(item["id"])
            if score["reason"].startswith(_SET_BY):
                score["set_by"] = score["reason"].removeprefix(_SET_BY).partition(": ")[0]
                rescored.add(item["id"])
    for statement in result["note"]["statements"]:
        statement["outdated"] = statement["item"] in rescored
    result["in_calibration_sample"] = _FITTED_ON_THIS in result["warnings"]
    return result


def _severity(scale: Document, review: Document) -> str | None:
    estimate = scale["total"]["estimate"]
    if estimate is None and any(score["status"] == "failed" for score in scale["items"]):
        return "failed"
    if review["scale"] == scale["id"]:
        return "failed" if review["status"] == "failed" else review["severity"]
    if not _has_enough_evidence(scale):
        return "insufficient evidence"
    return next(iter(_bands(scale, estimate, estimate)), None)


def _screen(scale: Document, review: Document) -> str:
    if review["scale"] == scale["id"]:
        return str(review["screen"])
    total, cutoff = scale["total"], scale["definition"]["cutoff"]
    low, high = total["low"], total["high"]
    if _has_enough_evidence(scale):
        low = high = total["estimate"]
    if cutoff is None or low < cutoff <= high:
        return "unknown"
    return "positive" if low >= cutoff else "negative"


def _has_enough_evidence(scale: Document) -> bool:
    scored = sum(score["score"] is not None for score in scale["items"])
    in_one_band = len(_bands(scale, scale["total"]["low"], scale["total"]["high"])) == 1
    return 2 * scored >= len(scale["items"]) or (scored > 0 and in_one_band)


def _bands(scale: Document, low: int, high: int) -> list[str]:
    return [band["name"] for band in scale["definition"]["bands"] if band["max"] >= low and band["min"] <= high]


def _reason_code(item: Document, score: Document) -> str | None:
    anchor = item["anchors"].get(str(score["score"]), "")
    codes = {"Denied.": "denied", f"Affirmed: {anchor.lower()}.": "frequency_stated", _NOT_FOUND: "not_found"}
    return codes.get(score["reason"])
