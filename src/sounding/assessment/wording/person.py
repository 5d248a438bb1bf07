"""From "I wake at three" to "wakes at three". The patient's gender is not known, so no pronoun is guessed.

Only three things change: the words for the speaker, the ending of their verb, and contractions. Every other word stays,
in its order.
"""

import re
from collections.abc import Sequence

from sounding.assessment.wording.grammar import (
    is_garbled,
    is_literal,
    is_somebody_else,
    only_says_when,
    tokens_of,
)
from sounding.assessment.wording.lexicon import inflected, is_noun, is_plain_verb, is_verb
from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import RELATIVE, count_words, phrases, word_set

_CONTRACTED = {"i'm": "I am", "i've": "I have", "i'll": "I will"}
_IRREGULAR = {"am": "is", "have": "has", "do": "does", "don't": "doesn't", "haven't": "hasn't", "gotta": "has to"}
_MODALS = word_set("can could will would shall should may might must cannot ought")
# The same in the past and the present, so adding an "s" could change when it happened.
_TIMELESS = word_set("put cut quit hit set let hurt shut read bet split beat lay come well")
_ADVERBS = word_set(
    "just still even only also always ever never often sometimes kind sort of kinda almost now then both"
)
_NEED_A_VERB = word_set("can could will would should might must cannot can't couldn't won't wouldn't don't didn't")
_OPENS_ON_A_VERB = word_set("is isn't was wasn't has hasn't does doesn't makes feels seems gets keeps takes goes helps")
_JOINING = word_set("and but so then ; ,")
_SELF = {"me": "patient", "mine": "patient's", "myself": "self"}
# After one of these, the next verb may have another subject.
_ENDS_THE_CLAUSE = word_set(
    "he she they it that to can't ; he's she's they're it's that's since when because after before until while if "
    "think thought know said"
)
# "They" in place of "we" would leave the patient out.
_LISTENER_OR_WE = phrases("you|your|yours|yourself|we|us|our|ours|ourselves|let's")
_LONGEST_RETOLD_WORDS = 24
# "Patient wished patient wouldn't wake patient's son" is nobody's English.
_MOST_NAMINGS = 2
_HAD_OR_WOULD = re.compile(rf"\bI'd (?:\w+ )?(?:{'|'.join(sorted(_TIMELESS))})\b")
_VERB_LEFT_OUT = re.compile(r"\bI (?:do|did|am|was|have|would|can|could|will|\w+n't)(?:,|$| anyway)")


def retell(text: str, after_others: bool = False) -> str | None:
    """A tidied clause of the patient's in the third person, or None if it must be quoted."""
    text = re.sub(rf"\bI(?: want to|'d| would) say,? (?={NUMBER})", "roughly ", text)
    if is_garbled(text) or not is_literal(text) or count_words(text) > _LONGEST_RETOLD_WORDS:
        return None
    tokens = tokens_of(_uncontracted(text))
    if _LISTENER_OR_WE.search(text) or _VERB_LEFT_OUT.search(text) or not _has_a_verb_for_each_i(tokens):
        return None
    if _lacks_a_subject(tokens) or _HAD_OR_WOULD.search(text):
        return None
    retold = _in_third_person(tokens, after_others)
    return retold if retold.count("patient") <= _MOST_NAMINGS else None


def _has_a_verb_for_each_i(tokens: Sequence[str]) -> bool:
    words = [token.lower() for token in tokens]
    for place in (place for place, word in enumerate(words) if word == "i"):
        verb, main_verb, *_ = [*(word for word in words[place + 1 :] if not _is_adverb(word) and word != "not"), "", ""]
        if verb in _NEED_A_VERB:
            if not is_plain_verb(main_verb):
                return False
        elif not (is_verb(verb) or verb in _MODALS or verb.endswith("n't")):
            return False
    return True


def _lacks_a_subject(tokens: Sequence[str]) -> bool:
    """In a chart, "doesn't turn off" is said of the patient. In speech it may be said of anything."""
    return bool(tokens) and tokens[0].lower() in _NEED_A_VERB | _OPENS_ON_A_VERB


def _in_third_person(tokens: Sequence[str], after_others: bool) -> str:
    """The patient goes unnamed at the start of a clause, as in a chart, until somebody else has been mentioned."""
    told: list[str] = []
    must_name = after_others
    subject_is_speaker = awaits_verb = False
    for place, token in enumerate(tokens):
        word = token.lower()
        previous = tokens[place - 1].lower() if place else ";"
        following = tokens[place + 1 : place + 3]
        if word == "i":
            is_understood = only_says_when(tokens[:place]) or (subject_is_speaker and previous in _JOINING)
            if must_name or not is_understood:
                told.append("patient")
            # "Tom and I go" has a plural subject, which takes the verb as it is.
            awaits_verb = not (previous == "and" and place <= 3 and not subject_is_speaker)
            subject_is_speaker, must_name = True, False
        elif word == "my":
            told += _owner(following, opens_clause=previous == ";", must_name=must_name, is_subject=subject_is_speaker)
        elif word in _SELF:
            told.append(_SELF[word])
        elif awaits_verb and not _is_adverb(word):
            # With its subject left out, "is eating" reads better as "eating".
            if word != "am" or told or not _reads_without_is(following):
                told.append(_agreeing(word) or token)
            awaits_verb = False
        elif subject_is_speaker and _continues_verbs(word, told):
            told.append(_agreeing(word) or token)
        else:
            told.append(token)
        # Somebody that the patient lives "with" cannot be taken for the subject of the next verb.
        if is_somebody_else(token, previous) and "with" not in tokens[max(0, place - 3) : place]:
            must_name = True
        if word in _ENDS_THE_CLAUSE and not awaits_verb:
            subject_is_speaker = False
    return re.sub(r" (?=[,;:.?!)])|(?<=\() ", "", " ".join(told))


def _reads_without_is(following: Sequence[str]) -> bool:
    return bool(following) and following[0] not in ("a", "an", "the", "in", "at", "like")


def _owner(following: Sequence[str], opens_clause: bool, must_name: bool, is_subject: bool) -> list[str]:
    """What takes the place of "my". In a chart, "mother" is the patient's mother, unless it could be another's."""
    if following[:1] == ["own"]:
        return ["their"]
    if opens_clause or (RELATIVE.search(" ".join(following)) and not must_name):
        return []
    return ["their" if is_subject and not must_name else "patient's"]


def _uncontracted(text: str) -> str:
    text = re.sub(
        r"\bI(?:'ve| have) got(?= (?:an?|no|this|[A-Z]\w+)\b| \w+$)(?! (?:worse|better|to|\w+ed)\b)", "I have", text
    )
    text = re.sub(r"\bme(?= own\b)", "my", text)
    text = re.sub(
        r"\bI'd(?= (?:\w+ly |never |just |already )?(?:been|had|\w+[^e]ed|\w+[^p]en|gone|done)\b)", "I had", text
    )
    text = re.sub(r"\bI'd\b", "I would", text)
    text = re.sub(r"\b(?:by myself|on my own(?=$|,| since| now))", "alone", text)
    return re.sub(r"\bI'(?:m|ve|ll)\b", lambda word: _CONTRACTED[word[0].lower()], text)


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and not is_plain_verb(word))


def _continues_verbs(word: str, told: list[str]) -> bool:
    """ "I sit and cry" has a second verb, but "I like tea and work" may not."""
    if told[-2:-1] == ["and"] and told[-1] in _ADVERBS:
        return is_plain_verb(word) and not _is_adverb(word) and any(map(_is_verb_with_s, told[:2]))
    if told[-1:] != ["and"]:
        return False
    if word in ("don't", "haven't", "am"):
        return True
    if len(told) < 2 or not is_plain_verb(word):
        return False
    in_present = [_is_verb_with_s(earlier) for earlier in told[-4:-1]]
    return in_present[-1] or (any(in_present) and not is_noun(word))


def _agreeing(word: str) -> str | None:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word in _MODALS or word in _TIMELESS:
        return None
    return inflected(word, "s")


def _is_verb_with_s(word: str) -> bool:
    return word.endswith("s") and word not in ("was", "is", "has") and is_verb(word)
