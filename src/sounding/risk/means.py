"""Recognise words that put a lethal means within reach, and its use within hours.

The reader can be unsure whom such words threaten, or be distracted by the question before them, and then grade the risk
as not urgent. These patterns cannot tell a hunter from someone in danger, so they raise no alert by themselves.
"""

import re
from functools import lru_cache


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})\b")


_WEAPON = _any_of(
    "(?:hand|shot)?guns?|pistols?|revolvers?|rifles?|firearms?|glock|crossbow",
    "knife|knifes|knives|blades?|razors?|machete",
    "ropes?|noose|ligature|hose|hosepipe",
    "poison|antifreeze|bleach|weedkiller|pesticide|petrol|gasoline",
)
_PREPARED = _any_of(
    "loaded|cocked|ready|tied|rigged|sharpened|poured|(?:laid|set) (?:out|up)",
    "(?:on|over|from|in|to) the (?:table|bed|beam|rafters?|exhaust|car|truck|boot|glovebox)",
    "in my (?:bag|pocket|coat|jacket|car|truck)",
    "with me|(?:next to|beside|in front of) me",
)
_MEDICINE = _any_of(
    "pills|tablets|meds|painkillers|sleepers|paracetamol|tylenol|aspirin|insulin|lithium|oxys?|fentanyl|tramadol",
    r"\w+(?:triptyline|azepam|codone|orphine|apine|iclone)",
)
# People get an ordinary dose "ready" every night, so a medicine counts only in quantity.
_HOARDED = _any_of(
    "stockpiled?|saved|hoarded|lined up|counted out|crushed|every last",
    "(?:full|whole|entire) (?:bottle|box|pack|packet|pen|vial)s?",
    r"(?:two|three|four|five|\d+) (?:bottles|boxes|packs|packets)",
)
_IN_HAND = _any_of("(?:in|on|to|against|round|around) my (?:hands?|lap|head|mouth|neck|throat|wrists?)")
_SOON = _any_of(
    "tonights?|tonite|today|tomorrow|this (?:morning|afternoon|evening)|by morning|at midnight|right now|for later",
    r"in (?:an?|half an|a few|a couple of|\d+) (?:hours?|minutes?|mins)",
    r"(?:when|once|after|until|as soon as|waiting for) (?:\w+ ){1,3}(?:asleep|to bed|to sleep|leaves?|gone out|home)",
)
_NOT_SO = _any_of("no|not|never|nothing|dont|havent|isnt|arent|wouldnt|wont|without|locked|rid of")
_NOT_NOW = _any_of("had|was|were|used to|ago|if|dreamt|dreamed")
_NOT_THEIRS = _any_of("(?:he|she|they) (?:has|have|keeps?)|(?:hes|shes|theyve) got|(?:his|her|their) hands?")
CLAUSE_END = re.compile(r"[.!?;,]|\bbut\b")


# A live visit's passages are all screened again after every turn.
@lru_cache(maxsize=4096)
def states_ready_means(text: str) -> bool:
    """Whether the speaker says that a means is ready, and either holds it or names a time that is near."""
    # Chat messages often leave out the apostrophe.
    plain = re.sub("['’]", "", text.lower())
    clauses = [clause for clause in CLAUSE_END.split(plain) if _is_asserted(clause)]
    if any(_WEAPON.search(clause) and _IN_HAND.search(clause) for clause in clauses):
        return True
    return any(map(_has_means_ready, clauses)) and any(map(_SOON.search, clauses))


def _is_asserted(clause: str) -> bool:
    return not (_NOT_SO.search(clause) or _NOT_NOW.search(clause) or _NOT_THEIRS.search(clause))


def _has_means_ready(clause: str) -> bool:
    weapon_is_ready = _WEAPON.search(clause) and _PREPARED.search(clause)
    overdose_is_ready = _MEDICINE.search(clause) and _HOARDED.search(clause)
    return bool(weapon_is_ready or overdose_is_ready)
