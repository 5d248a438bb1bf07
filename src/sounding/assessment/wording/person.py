"""From "I wake at three" to "wakes at three". The patient's gender is not known, so no pronoun is guessed."""

import re
from functools import lru_cache

from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import RELATIVE, THIRD_PERSON, count_words, phrases, word_set
from sounding.quantities import NUMBER_WORDS

_CONTRACTED = {"i'm": "I am", "i've": "I have", "i'll": "I will"}
_IRREGULAR = {"am": "is", "have": "has", "do": "does", "don't": "doesn't", "haven't": "hasn't", "gotta": "has to"}
_MODALS = word_set("can could will would shall should may might must cannot ought")
# The same in the past and the present, so adding an "s" could change when it happened.
_TIMELESS = word_set("put cut quit hit set let hurt shut read bet split beat lay come run")
_ADVERBS = word_set(
    "just still even only also always never often sometimes kind sort of kinda like almost now then both"
)
_SMALL_WORDS = word_set(
    "a an the at in on of for from to with without since until when if because every each no not none nothing nobody "
    "he she it they his her their that this those there some any my or after before during about twice as by what "
    "thirty forty fifty don doesn didn can isn wasn haven hasn couldn wouldn won yes everything everyone someone"
)
_EMPTY_WORDS = word_set(
    "and but are was were been being have has had does did can could would will should get gets got going gonna know "
    "think guess mean like just really very kind sort thing things stuff something anything yeah okay well right sure "
    "you your him them our who how why which than then too also all one out even much way say said see maybe sorry "
    "thanks thank nah nope never totally correct exactly actually still lot bit myself here now"
)
_JOINING = word_set("and but so then ; ,")
_TOKEN = re.compile(r"[\w$][\w'%/-]*(?:[.:,]\d+)*|\S")
_PLURAL = {"we": "they", "we're": "they're", "we've": "they've", "we'll": "they'll", "we'd": "they'd", "us": "them"}
_PLURAL |= {"our": "their", "ourselves": "themselves"}

# In reported speech "I" may be somebody else, and "you" may be anybody.
_REPORTED_SPEECH = re.compile(r"[\"“”]|\b(?:says?|said|goes|was like|is like|'s like|told me), ", re.I)
_SELF_OR_LISTENER = phrases("i|me|you")
_LONGEST_STRETCH_WORDS = 26
_LISTENER = phrases("you|your|yours|yourself")
_QUESTION_ORDER = re.compile(
    r"(?:^|, |\b(?:what|how|why) )(?:am|do|did|can|should|would|will|have|is) (?:I|you|that|it)\b", re.I
)


def asks_something(text: str) -> bool:
    return bool(_QUESTION_ORDER.search(text))


def content_words(text: str) -> list[str]:
    """The words that carry meaning by themselves."""
    words = re.findall(r"[a-z]+", re.sub(r"\w+n't|'\w+", "", text.lower()))
    return [word for word in words if word not in _SMALL_WORDS and word not in _EMPTY_WORDS and len(word) > 2]


def runs_on(text: str, most_pronouns: int = 2) -> bool:
    """Whether speech has so many clauses with nothing between them that a rule cannot tell who does what."""
    for stretch in re.split(r"[,;]", text):
        if count_words(stretch) > _LONGEST_STRETCH_WORDS or len(_SELF_OR_LISTENER.findall(stretch)) > most_pronouns:
            return True
    return False


def can_be_retold(text: str) -> bool:
    """Whether every pronoun would still point at the same person."""
    if runs_on(text):
        return False
    says_we = any(token.lower() in _PLURAL for token in _TOKEN.findall(text))
    if says_we and re.search(r"\b(?:they|them|their)\b", text, re.I):
        return False
    return not (_REPORTED_SPEECH.search(text) or _LISTENER.search(text) or asks_something(text))


def in_third_person(text: str, speaker: str = "patient", after_others: bool = False) -> str:
    """The patient goes unnamed at the start of a clause, as in a chart, until somebody else has been mentioned."""
    tokens = _TOKEN.findall(_uncontracted(text))
    told: list[str] = []
    must_name = after_others or speaker != "patient"
    subject_is_speaker = awaits_verb = False
    for place, token in enumerate(tokens):
        word = token.lower()
        previous = tokens[place - 1].lower() if place else ";"
        following = tokens[place + 1 : place + 3]
        if word == "i":
            is_one_of_two = previous == "and" and place <= 2 and not subject_is_speaker
            if must_name or is_one_of_two or previous not in _JOINING:
                told.append(speaker)
            # "Tom and I go" has a plural subject, which takes the verb as it is.
            awaits_verb = not is_one_of_two
            subject_is_speaker = True
        elif word in ("my", "mine"):
            is_plain = subject_is_speaker or previous == ";" or RELATIVE.search(" ".join(following))
            if speaker != "patient" or word == "mine" or not is_plain:
                told.append(f"{speaker}'s")
            elif following[:1] == ["own"]:
                told.append("their")
        elif word in ("me", "myself"):
            told.append(speaker if word == "me" else "self")
        elif awaits_verb and not _is_adverb(word, following):
            # With its subject left out, "is eating" reads better as "eating".
            if word != "am" or speaker in told[-2:]:
                told.append(_agreeing(word) or token)
            awaits_verb = False
        elif previous == "and" and subject_is_speaker and _continues_verbs(word, told):
            told.append(_agreeing(word) or token)
        else:
            told.append(_PLURAL.get(word, token))
        if _is_somebody_else(token, previous):
            must_name = True
        if word in ("he", "she", "they", "it", "we", "that", "to", "can't", ";") and not awaits_verb:
            subject_is_speaker = False
    return re.sub(r" (?=[,;:.?!)])|(?<=\() ", "", " ".join(told))


def _uncontracted(text: str) -> str:
    text = re.sub(rf"\bI(?: want to|'d| would) say,? (?={NUMBER})", "roughly ", text)
    text = re.sub(r"\bI(?:'ve| have) got\b(?! (?:worse|better|into|through))", "I have", text)
    text = re.sub(r"\bI'd(?= (?:\w+ly |never |just |already )?(?:been|had|\w+ed|\w+en|gone|done)\b)", "I had", text)
    text = re.sub(r"\bI'd\b", "I would", text)
    text = re.sub(r"\b(?:by myself|on my own)\b", "alone", text)
    return re.sub(r"\bI'(?:m|ve|ll)\b", lambda word: _CONTRACTED[word[0].lower()], text)


def _is_somebody_else(token: str, previous: str) -> bool:
    is_name = token[0].isupper() and previous != ";" and token != "I" and not _NOT_A_PERSON.fullmatch(token)
    return is_name or bool(RELATIVE.fullmatch(token.removesuffix("'s")) or THIRD_PERSON.match(token))


_NOT_A_PERSON = re.compile(r"\w+days?|\w+(?:ber|uary)|March|April|May|June|July|August|[A-Z\d]{2,}")


def _is_adverb(word: str, following: list[str]) -> bool:
    if word == "like":
        return bool(following) and _is_plain_verb(following[0].lower()) and not is_noun(following[0].lower())
    return word in _ADVERBS or (word.endswith("ly") and not _is_plain_verb(word))


def _continues_verbs(word: str, told: list[str]) -> bool:
    """ "I sit and cry" has a second verb, but "I like tea and work" may not."""
    if word in ("don't", "haven't", "am"):
        return True
    if len(told) < 2 or not _is_plain_verb(word):
        return False
    in_present = [_is_verb_with_s(earlier) for earlier in told[-4:-1]]
    return in_present[-1] or (any(in_present) and not is_noun(word))


def _agreeing(word: str) -> str | None:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word in _MODALS or word in _TIMELESS:
        return None
    return inflected(word, "VBZ")


def inflected(verb: str, tag: str) -> str | None:
    """A plain verb in the form that a Penn Treebank tag names. None for any other word."""
    from lemminflect import getInflection

    prefix, hyphen, stem = verb.rpartition("-")
    if not _is_plain_verb(stem):
        return None
    return next((f"{prefix}{hyphen}{form}" for form in getInflection(stem, tag)), None)


@lru_cache(maxsize=4096)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))


def _is_plain_verb(word: str) -> bool:
    """ "Saw" and "fell" are verbs of their own, but far more often the past of another."""
    return _lemmas(word).get("VERB") == (word,)


def _is_verb_with_s(word: str) -> bool:
    return word.endswith("s") and word not in ("was", "is", "has") and "VERB" in _lemmas(word)


def is_noun(word: str) -> bool:
    return "NOUN" in _lemmas(word)


def is_common_word(word: str) -> bool:
    return bool(_lemmas(word.lower()))


def is_name(word: str) -> bool:
    """Whether a word that opens a sentence would have a capital anywhere."""
    is_known = is_common_word(word) or word.lower() in _SMALL_WORDS or word.lower() in NUMBER_WORDS
    return (word.isupper() and word != "A") or bool(_NOT_A_PERSON.fullmatch(word)) or not is_known
