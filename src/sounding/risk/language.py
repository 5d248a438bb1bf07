"""Tell English from other languages, in which the screen would miss things."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

NOT_ENGLISH = "Some of the speech is not in English, the only language that Sounding reads. Review it yourself."

_WORD = re.compile(r"[^\W\d_]+")
# Common words that are not also common in other European languages.
_ENGLISH = re.compile(
    "the|and|you|your|its?|that|this|with|my|have|had|not|but|for|just|like|yeah|yes|okay|ok|what|when|how|they|them|"
    "she|there|about|been|don|dont|didn|can|cant|know|think|feel|really|very|to|of|at|or|from|are|get|got|um|uh|mm|"
    "nope|sometimes|never|always|maybe|days?|weeks?|months|years|nights?|thanks?|please|good|any|now|much|only|sleep"
)
# The identifier is unsure of a few words, but one of these gives a short message away.
_FOREIGN = re.compile(
    "quiero|estoy|tengo|siento|puedo|duermo|muy|morir(me)?|matarme|je|suis|veux|très|mourir|ich|nicht|sehr|sterben|"
    "não|nao|quero|estou|morrer|sono|voglio|dormo|morire|ik|niet|chcę|jestem|nie|nahi|mujhe|hoon|saya|tôi|istiyorum"
)
_FEWEST_WORDS_TO_IDENTIFY = 5
# Text passes as English if that is at least this probable, relative to the likeliest language.
_LEAST_ODDS = 0.005


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@lru_cache(maxsize=4096)
def is_english(text: str) -> bool:
    """False only on clear evidence, since names, medicines and one-word answers belong to no language."""
    letters = [character for character in text if character.isalpha()]
    foreign = sum(not c.isascii() and "LATIN" not in unicodedata.name(c, "") for c in letters)
    if foreign > 1 and 4 * foreign > len(letters):
        return False
    words = [word.lower() for place, word in enumerate(_WORD.findall(text)) if place == 0 or not word.istitle()]
    if 6 * sum(bool(_ENGLISH.fullmatch(word)) for word in words) >= len(words):
        return True
    if len(words) > 1 and any(map(_FOREIGN.fullmatch, words)):
        return False
    if len(words) < _FEWEST_WORDS_TO_IDENTIFY:
        return True
    ranked = _identifier().rank(" ".join(words))
    return bool(dict(ranked)["en"] >= _LEAST_ODDS * ranked[0][1])
