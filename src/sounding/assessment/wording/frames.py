"""Keep a clause with the words that govern it, so that "I'd take them all" never loses its "if it got worse"."""

import re
from functools import lru_cache
from itertools import pairwise

from sounding.assessment.wording.clauses import clauses_in, cut_around, is_punctuated, starts_mid_clause
from sounding.assessment.wording.grammar import DIRECT_SPEECH, mentions_somebody
from sounding.assessment.wording.numbers import numbers_in
from sounding.assessment.wording.phrases import FIRST_PERSON, NEGATION, RELATIVE, count_words, phrases
from sounding.assessment.wording.speech import breaks_off, standard, tidy
from sounding.transcript import Quote

# What follows one of these in its sentence may be only supposed, feared, dreamt or said by somebody.
FRAME = phrases(
    r"if|unless|whether|suppos\w+|imagin\w+|pretend\w*|wish\w*|hop(?:e|es|ed|ing)|dream\w*|nightmares? (?:where|that)",
    r"afraid|scared|terrified|worr(?:y|ies|ied|ying)|fears?|wonder\w*|believes?|thinks|thought|thinking(?! is)|"
    r"(?:n't|not) (?:think|sure|like)",
    r"says?|said|saying|tells?|told|telling|asks|asked|(?:was|is|she's|he's|I'm|they're|were) like|as though|used to",
)
# A dream, and what voices say, are told over several sentences.
_STORY = phrases(
    r"in (?:my|the|this|one) (?:dream|nightmare)s?|I (?:dream|dreamt|dreamed)|voices? (?:\w+ )?(?:say|tell)\w*"
)
_SOMEBODY = rf"voices?|he|she|they|people|doctor|{RELATIVE.pattern}"
# The whole answer to such a question is a dream, a fear, a guess or another's words.
_FRAMING_QUESTION = phrases(
    rf"what .*\b(?:{_SOMEBODY}) (?:\w+ )?(?:say|said|saying|tell|told|telling|think|thought)",
    r"(?:what|about|describe) .*\b(?:dream|nightmare)s?|what if|what would(?! you (?:say|like))|imagine|suppose(?! I)",
    r"through your (?:mind|head)|(?:tell|say to|telling|saying to) yourself|what (?:did|were) you think\w*",
    r"(?:afraid|fear|worr\w+|think) .{0,20}(?:will|would|might|going to) happen",
)
# A frame reaches to the end of its sentence, but no further than this.
_REACH_WORDS = 30
_UNPUNCTUATED_REACH_WORDS = 14
_REPORTED_REACH_WORDS = 50
_ANOTHER_SAYS_I = re.compile(
    r"\b(?:he|she|they)(?:'ll|'d|'s| will| would| was| just| always)* (?:says?|said|goes|like),"
    r"(?: you know,| like,)? I\b",
    re.I,
)
_GOES_ON = re.compile(r"(?:or|unless|until|except|only (?:if|when)|as long as)\b", re.I)
# Speech recognition puts a full stop into "I'm afraid I'm going to die".
_ENDS_ON_A_FEAR = re.compile(r"\b(?:afraid|scared|terrified|frightened|worried|convinced|think|thinking)\.$", re.I)
_FORESEES = re.compile(r"that\b|\w+(?:'ll| will| might|(?:'m|'s|'re| am| is| are) (?:going to|gonna))\b", re.I)
_CONSEQUENCE = re.compile(r"(?:and |so )?then\b", re.I)
_TAKES_BACK = re.compile(
    r"(?:but|although|though|well|actually|no|not|used to|(?:I'm |just |only )+(?:kidding|joking))\b", re.I
)
_CORRECTS = re.compile(r"(?:sorry|I mean|wait|make that|(?:it|that)'s (?:really|actually|more like))\b", re.I)
_ATTRIBUTES = re.compile(r"(?:at least,? )?that's what (?:\w+ ){1,4}(?:says?|said|tells?|told|thinks?)\b", re.I)
_AFTERTHOUGHT_WORDS = 6
_ONLY_A_CONDITION = re.compile(r"(?:if|when|whenever|unless|every time|even though)\b[^,]*$", re.I)
_SETS_A_TIME = re.compile(
    r"(?:when|whenever|after|before|since|once|back|in|on|at|last|during|until|\w+ (?:years?|months?) ago)\b[^,]*$",
    re.I,
)
_ONLY_SAYS_WHEN = re.compile(r"(?:back|when|while|before|till|at the time|in \w+$|\w+ (?:years?|months?) ago)\b", re.I)
_HEDGE = re.compile(r"I (?:think|guess|suppose|reckon)|maybe|probably|possibly|apparently|supposedly|allegedly", re.I)
_OPENS_ANEW = re.compile(r"(?:I|my|he|she|they|we|you|your|it|there|no|never)\b", re.I)
_ONLY_A_NO = re.compile(r"(?:(?:no|nope|never)[, ]*)+", re.I)
_YOU = phrases("you|your")
_ENDS_IN_A_TITLE = re.compile(r"\b(?:dr|mr|mrs|ms|st)\.$", re.I)
_ONLY_ADDRESSES = re.compile(r"(?:\w+ )?you, \w+,\s*$", re.I)
_SUBJECTS = phrases("i|he|she|we|they|it|you")

Unit = tuple[Quote, ...]


@lru_cache(maxsize=2048)
def units(turn: int, text: str, wanted: tuple[tuple[int, int], ...] = ()) -> list[Unit]:
    """A turn's clauses, in runs that a note takes whole or not at all. Clauses are cut around the `wanted` spans."""
    found: list[Unit] = []
    for clause in clauses_in(turn, text):
        for part in cut_around(text, clause, wanted):
            is_cut = part.start > clause.start
            if found and (_is_bound(text, found[-1], part) or (is_cut and _shares_a_clause(text, found[-1], part))):
                found[-1] += (part,)
            else:
                found.append((part,))
    return found


def words_of(text: str, unit: Unit) -> str:
    return text[unit[0].start : unit[-1].end]


def frames_its_answer(question: str) -> bool:
    return bool(_FRAMING_QUESTION.search(standard(question)))


def may_be_reported(text: str, unit: Unit) -> bool:
    """Whether the unit goes on from somebody else's "I". Speech seldom shows where a "she'll say" ends."""
    before = " ".join(standard(text[: unit[0].start]).split()[-_REPORTED_REACH_WORDS:])
    return bool(_ANOTHER_SAYS_I.search(before))


def tells_a_fear_apart(unit: Unit) -> bool:
    """Whether a full stop parts a fear from what is feared."""
    return any(
        _ENDS_ON_A_FEAR.search(fear.text) and _FORESEES.match(standard(feared.text)) for fear, feared in pairwise(unit)
    )


def _is_bound(text: str, before: Unit, clause: Quote) -> bool:
    last, said = before[-1].text, standard(clause.text)
    if starts_mid_clause(text, clause) or _GOES_ON.match(re.sub(r"^(?:and|but) ", "", said, flags=re.I)):
        return True
    if _CONSEQUENCE.match(said) and _is_framed(text, before):
        return True
    if tells_a_fear_apart((before[-1], clause)):
        return True
    if _is_afterthought(said) or _is_only_a_condition(tidy(last)):
        return True
    if _ENDS_IN_A_TITLE.search(last) or _ONLY_ADDRESSES.match(last):
        return True
    if _CORRECTS.match(said) and numbers_in(said) and numbers_in(last):
        return True
    if _STORY.search(" ".join(standard(words_of(text, before)).split()[-_REACH_WORDS:])):
        return True
    if not last.rstrip("\"”' ").endswith((".", "?", "!", "…")):
        return _is_framed(text, before) or breaks_off(tidy(last).split(", ")[-1])
    return _goes_on_quoting(standard(last), said)


def _shares_a_clause(text: str, before: Unit, part: Quote) -> bool:
    """Whether a part of a clause would change its sense, or that of the words before it, if the two were parted."""
    earlier, said = tidy(re.split(r"[.?!] ", words_of(text, before))[-1]), tidy(part.text)
    if not earlier or not said:
        return False
    if (
        _SETS_A_TIME.match(earlier)
        or _ONLY_SAYS_WHEN.match(said)
        or _HEDGE.fullmatch(earlier)
        or _HEDGE.fullmatch(said)
    ):
        return True
    # In "no fits, blackouts" and "my father drinks, smokes", the second part has no subject or denial of its own.
    if _OPENS_ANEW.match(said):
        return False
    denies = NEGATION.search(earlier) and not _ONLY_A_NO.fullmatch(earlier)
    return bool(denies) or mentions_somebody(earlier)


def _is_afterthought(said: str) -> bool:
    """As "Or I did" and "Not any more" are. "No weed" is a new fact."""
    is_new_denial = re.match(r"no \w", said, re.I)
    if _ATTRIBUTES.match(said):
        return True
    return bool(_TAKES_BACK.match(said)) and not is_new_denial and count_words(said) <= _AFTERTHOUGHT_WORDS


def _is_only_a_condition(said: str) -> bool:
    return bool(_ONLY_A_CONDITION.match(said)) and len(_SUBJECTS.findall(said)) <= 1


def _is_framed(text: str, before: Unit) -> bool:
    """Whether the sentence so far has opened a frame."""
    sentence = re.split(r"[.?!] ", standard(words_of(text, before)))[-1]
    reach = _REACH_WORDS if is_punctuated(text) else _UNPUNCTUATED_REACH_WORDS
    in_reach = " ".join(sentence.split()[-reach:])
    return bool(FRAME.search(in_reach) or DIRECT_SPEECH.search(in_reach))


def _goes_on_quoting(last: str, said: str) -> bool:
    """After "He said, I'm tired", the "I" of the next sentence may still be his."""
    if last.count('"') % 2 or last.count("“") > last.count("”"):
        return True
    speech = DIRECT_SPEECH.search(re.sub(r"[\"“][^\"”]*[\"”]", "", last))
    if not speech:
        return False
    return any(person.search(speech.string, speech.end()) and person.search(said) for person in (FIRST_PERSON, _YOU))
