"""Tell English from other languages, in which the screen would miss things."""

import re
import unicodedata
from functools import cache
from typing import Any

NOT_ENGLISH = "Some of the speech is not in English, the only language that Sounding reads. Review it yourself."

_WORD = re.compile(r"[^\W\d_]+")
# Common words that are not also common in other European languages.
_ENGLISH = frozenset(
    "the and you your it that this with my have has not but for just like yeah yes okay ok what when how they them "  # noqa: SIM905
    "she there about been don didn can know think really very to of at or from are get got um uh mm hmm nope yep "
    "sometimes never always maybe day days week weeks months years night nights thanks thank please fine good".split()
)
_SURE = 0.99


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_english(text: str) -> bool:
    """False only on clear evidence, since names, medicines and one-word answers belong to no language."""
    letters = [character for character in text if character.isalpha()]
    foreign = sum(not c.isascii() and "LATIN" not in unicodedata.name(c, "") for c in letters)
    if foreign > 1 and 4 * foreign > len(letters):
        return False
    words = _WORD.findall(text)
    if 6 * sum(word.lower() in _ENGLISH for word in words) >= len(words):
        return True
    unnamed = [word for place, word in enumerate(words) if place == 0 or not word.istitle()]
    if len(unnamed) < 2:
        return True
    language, probability = _identifier().classify(" ".join(unnamed).lower())
    return bool(language == "en" or probability < _SURE)
