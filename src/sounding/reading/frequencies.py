"""Frequencies that a short statement spells out: "I'm tired on several days", or "I slept badly on six nights".

The verifier is poor at counts near the edge of a score, and a frequency in the turns before can sway it.
"""

import re

from sounding.quantities import NUMBER_WORDS, days_in_fortnight

# The questionnaires' own options, each with the middle of its range of days.
_OPTIONS = {"several days": 4, "more than half the days": 9, "nearly every day": 13}
_NUMBER = rf"(?:\d\d?|{'|'.join(NUMBER_WORDS)})"
_COUNT = rf"{_NUMBER}(?: or {_NUMBER})? (?:days|nights|mornings|evenings)"
_ENDING = re.compile(
    rf"(?P<statement>[a-z' ]+?) (?:(?:on )?(?P<option>{'|'.join(_OPTIONS)})|on (?P<count>{_COUNT})|"
    rf"(?:on )?(?P<rate>{_COUNT} (?:a week|out of (?:the )?(?:14|fourteen))))[.!]?"
)
# With one of these the frequency may be a bound, a duration, or that of another symptom, another time or the good days.
_DOUBT = re.compile(
    r"\b(?:and|but|or|so|because|when|than|over|under|least|most|for|in|after|not|used|only|except|"
    r"can(?!'t)|able|manage|managed|fine|well|good|okay|ok|alright|right|better|normal|normally|week|month)\b"
)
_ABOUT_ONESELF = re.compile(r"(?:i|i'm|i've|my) \w")
_REFERS_BACK = re.compile(r"\b(?:it|that|this|them|those|do|did|say|think|guess)\b")
_FORTNIGHT = re.compile(r"\b(?:two|2|couple of) weeks\b")
_ANY_PERIOD = re.compile(r"\b(?:weeks?|months?|years?)\b")


def days_stated(question: str, answer: str) -> float | None:
    """The days out of 14 in a bare count, or at the end of an answer that is a single plain clause."""
    if (bare := days_in_fortnight(answer)) is not None:
        return bare
    match = _plain_statement(answer)
    if match is None:
        return None
    if match["rate"]:
        return days_in_fortnight(match["rate"])
    if _ANY_PERIOD.search(_FORTNIGHT.sub("", question.lower())):
        return None
    return _OPTIONS[match["option"]] if match["option"] else days_in_fortnight(match["count"])


def stands_alone(answer: str) -> bool:
    """Whether the answer says both what the patient has and how often, and so needs none of the talk before it."""
    match = _plain_statement(answer)
    return bool(match and _ABOUT_ONESELF.match(match["statement"]) and not _REFERS_BACK.search(match["statement"]))


def _plain_statement(answer: str) -> re.Match[str] | None:
    match = _ENDING.fullmatch(" ".join(answer.lower().replace("’", "'").split()))
    return None if match is None or _DOUBT.search(match["statement"]) else match
