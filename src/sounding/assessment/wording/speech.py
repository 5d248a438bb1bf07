"""Take the fillers and stammers out of speech. Only the words listed below are dropped, and none is a hedge."""

import re
from functools import lru_cache

from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import phrases, word_set

# Speech recognition often drops the apostrophe. "Well", "were" and "its" are words of their own, so they stay.
_APOSTROPHE_LOST = re.compile(
    r"\b(?:(i)(m|ve|d)|(you|they)(re|ve|ll)|(he|she|that|there|what)(s)|(let)(s)(?= (?:meet|do|go|try|start|get|"
    r"keep|see))|"
    r"(do|does|did|is|was|were|are|have|has|had|could|would|should|ca|wo|ai)(nt))\b(?!')"
)
_ILL_AS_WILL = re.compile(r"(?:^|(?<=\band )|(?<=\bso )|(?<=\bthen ))ill\b")
_ITS_AS_IT_IS = re.compile(r"\bits(?= (?:a|an|the|not|just|been|like|all|from|so|good|fine|my)\b)|^its\b")
_HESITATION = re.compile(r"(?:, )?\b(?:u+m+|u+h+(?:[- ]huh)?|ohh+|erm?|hmm+|mm+(?:[- ]?hmm?)?)\b,?", re.I)
_OPENING_HESITATION = re.compile(r"^(?:(?:u+m+|u+h+|erm?)[, ]+)+", re.I)
# Between commas these say nothing. "Well", "sorry" and "I mean" stay, since they may take something back.
_ASIDE = re.compile(
    r"(?:^|, )(?:like|you know|you see|honestly|basically|oh|doctor|doc|by the way|to be honest)(?:,|$)|, right$", re.I
)
_BEGINS_A_SENTENCE = r"(?:i|he|she|they|we|you|it|my|the|so|and|now|let's|do|did|have|are|is|any|how|what|who|when)\b"
_OPENING = re.compile(
    r"^(?:(?:and|but|so(?! (?:far|much|many|long)\b)|oh|yeah|honestly|basically|actually|anyways?|"
    r"i mean(?! (?:it|to)\b)|"
    r"for the record|plus|(?:well(?!, thank)|look|see|now|like|god)(?=,)|"
    # By itself, "okay" may be the answer.
    rf"(?:well|okay|ok|alright|all right|right|sure|sorry)(?=,? {_BEGINS_A_SENTENCE})|like(?= i\b))(?![\w'-])[, ]*)+",
    re.I,
)
_CLOSING = re.compile(r"(?:,? (?:or whatever|and stuff|and all that|and)|, (?:so|though|really|yeah))+$", re.I)
_REPEAT = re.compile(r"\b([a-z']+(?: [a-z']+){0,3})(?:,? \1\b(?!'))+", re.I)
_SPELLED = re.compile(r"(?<![\w'])[b-hj-z](?: [a-zI]){2,4}(?<! [aI])(?![\w'])|\ba d h d\b")
_ADDRESS = re.compile(r",? \b(?:hon|ma'?am|sir)\b", re.I)
_LIKE_AS_ABOUT = re.compile(rf"(?:^|(?<=, )|(?<=\bfor )|(?<=\bdid )|(?<='s ))like (?=(?!one\b){NUMBER}\b)", re.I)
_HAS_NUMBER = phrases(NUMBER)
_FALSE_START = re.compile(r"^(?:(?:I|I'm|I've|it's|that's|there's|the|my|a), )+", re.I)
_DANGLING = word_set(
    "a an the i i'm i've it's that's there's she's he's my your of and but which was just we they or because if as dr"
)


@lru_cache(maxsize=8192)
def standard(text: str) -> str:
    """The same words, with plain apostrophes and single spaces."""
    text = " ".join(text.replace("’", "'").split())
    text = _APOSTROPHE_LOST.sub(_with_apostrophe, text)
    text = _ITS_AS_IT_IS.sub("it's", _ILL_AS_WILL.sub("i'll", text))
    return re.sub(r"\bi\b", "I", text)


def _with_apostrophe(word: re.Match[str]) -> str:
    stem, ending = filter(None, word.groups())
    return f"{stem}n't" if ending == "nt" else f"{stem}'{ending}"


def trimmed(text: str) -> str:
    """Speech for a quotation: word for word, but for the fillers and marks at either end."""
    text = " ".join(text.split())
    inner = _OPENING.sub("", _OPENING_HESITATION.sub("", text)).rstrip(".,")
    return re.sub(r",? (?:and|but|so(?<=, so)|um|uh)$", "", inner) or text


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """One sentence without its fillers or its final mark."""
    text = _HESITATION.sub("", standard(text)).strip(" ,.!?…-")
    for _ in range(2):  # One aside often follows another.
        text = _ASIDE.sub(lambda aside: " " if "like" in aside[0].lower() else ",", text).strip(" ,")
    text = " ".join(_LIKE_AS_ABOUT.sub("about ", _ADDRESS.sub("", text)).split())
    text = _SPELLED.sub(lambda letters: letters[0].replace(" ", "").upper(), text)
    text = _OPENING.sub("", _FALSE_START.sub("", _OPENING.sub("", text)))
    return _CLOSING.sub("", _REPEAT.sub(_once, text)).strip(" ,")


def _once(repeat: re.Match[str]) -> str:
    """A doubled word may be meant, as in "two two five" and "I had had enough"."""
    return repeat[0] if _HAS_NUMBER.search(repeat[1]) or repeat[0] == "had had" else repeat[1]


def breaks_off(text: str) -> bool:
    """Whether tidied speech still has a thought that was left unfinished."""
    return any(not part.strip() or part.split()[-1].lower() in _DANGLING for part in text.split(", "))
