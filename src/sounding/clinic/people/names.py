"""Compare names as people type them."""

import re
from difflib import SequenceMatcher

from anyascii import anyascii

# One slip in a name of seven letters or more stays above this.
_NEARLY_THE_SAME = 0.85
_WORD = re.compile(r"[a-z0-9]+")


def plain_words(text: str) -> list[str]:
    """The words without case, accents or apostrophes, so that "jose oneil" is "José O’Neil"."""
    return _WORD.findall(_plain(text).replace("'", "").replace("`", ""))


def missing_words(text: str, words: list[str]) -> list[str]:
    """Those of the plain words that the text does not hold. Spaces and punctuation in the text do not count."""
    run_together = "".join(_WORD.findall(_plain(text)))
    return [word for word in words if word not in run_together]


def _plain(text: str) -> str:
    return anyascii(text).lower()


def nearly_the_same(first: str, second: str) -> bool:
    """Also true for the same words in another order, or with a middle name more. Other digits mean another person."""
    ours, theirs = plain_words(first), plain_words(second)
    our_digits, their_digits = re.findall(r"\d+", first), re.findall(r"\d+", second)
    if not ours or not theirs or (our_digits and their_digits and our_digits != their_digits):
        return False
    shorter, longer = sorted((set(ours), set(theirs)), key=len)
    if len(shorter) >= 2 and shorter <= longer:
        return True
    return _is_close("".join(ours), "".join(theirs)) or _is_close("".join(sorted(ours)), "".join(sorted(theirs)))


def _is_close(first: str, second: str) -> bool:
    matcher = SequenceMatcher(None, first, second)
    return matcher.quick_ratio() >= _NEARLY_THE_SAME and matcher.ratio() >= _NEARLY_THE_SAME
