"""Times as transcripts write them."""

import re
from datetime import datetime
from math import isfinite

CLOCK = r"\d{1,3}:\d{1,2}(?::\d{1,2}(?::\d\d)?)?(?:[.,]\d{1,9})?(?: ?[AaPp]\.?[Mm]\b\.?)?"
_PARTS = re.compile(r"(\d{1,4}):(\d{1,2})(?::(\d{1,2})(?::\d\d)?)?(?:[.,](\d{1,9}))?(?: ?([ap])\.?m\.?)?", re.I)
_DAY = 86_400


def seconds(value: object) -> float | None:
    """Seconds from 75.5, "75,5", "75.5s", "1:15.5", "0:01:15,500", "1:15 pm" or an ISO date and time."""
    text = str(value).strip(" []()")
    if clock := _PARTS.fullmatch(text):
        first, second, third, fraction, half = clock.groups()
        if half:
            return (int(first) % 12 + 12 * (half.lower() == "p")) * 3600.0 + int(second) * 60 + int(third or 0)
        whole = int(first) * 60 + int(second)
        return (whole * 60 + int(third) if third else whole) + float(f"0.{fraction or 0}")
    try:
        number = float(text.removesuffix("s").replace(",", "."))
    except ValueError:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            return None
        return (moment.replace(tzinfo=None) - datetime(1970, 1, 1)).total_seconds()
    return number if isfinite(number) and number >= 0 else None


def offsets(times: list[float | None]) -> list[float | None]:
    """Times of day as seconds from the first, across midnight too."""
    first = next((time for time in times if time is not None), 0.0)
    return [None if time is None else _since(first, time) for time in times]


def _since(first: float, time: float) -> float:
    return time - first + _DAY if first - time > _DAY / 2 and first < _DAY else max(0.0, time - first)
