"""Which speech is plain enough to reword. Whatever is not is quoted."""

import re
from collections.abc import Sequence

from sounding.assessment.wording.lexicon import is_common_word, is_noun
from sounding.assessment.wording.numbers import NUMBER
from sounding.assessment.wording.phrases import RELATIVE, THIRD_PERSON, count_words, phrases, word_set
from sounding.assessment.wording.speech import breaks_off
from sounding.quantities import NUMBER_WORDS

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
_TOKEN = re.compile(r"[\w$][\w'%/-]*(?:[.:,]\d+)*|\S")
_LATER_SUBJECT = re.compile(
    r"(?<=\S )(?:I|he|she|they|we|it's|that's|there's|(?:it|my(?: \w+){1,2}) (?:was|is|has|had|just|made|makes))\b"
)
_BEFORE_A_SUBJECT = word_set(
    ", ; : and but so or then that when whenever if unless because cause since until till while before after than as "
    "like though although whether what where why how who which think thinks thought say says said know knew feel feels "
    "felt wish wished hope guess sure believe afraid scared worried now maybe time times way thing things all "
    "everything anything something nothing noticed realized day week year"
)
_WHEN_WORDS = word_set(
    ", in at on since last this that some most every each sometimes usually often now then lately recently today "
    "yesterday once twice a an the or about ago college school back mostly still also probably maybe"
)
_NEEDS_MORE = word_set("in at on since last this that some most every each a an the or about once")
_WHEN = re.compile(rf"{NUMBER}|\w*(?:day|night|week|weekend|month|year|morning|evening|time)s?", re.I)

_MEASURE = re.compile(
    r"(?:hour|minute|fortnight|afternoon|couple|half|dozen|percent|\w*gram|pound|kilo|stone|unit|glass|bottle|pack)(?:e?s)?|"
    r"last|past|few|most|least|good|bad|fine|worse|better|same|pretty|little|\w+ly"
)
_NOT_A_PERSON = re.compile(r"\w+days?|\w+(?:ber|uary)|March|April|May|June|July|August|[A-Z\d]{2,}")
_SELF_OR_LISTENER = phrases("i|me|you")
_LONGEST_STRETCH_WORDS = 26
# In direct speech "I" may be somebody else, and "you" may be anybody.
DIRECT_SPEECH = re.compile(
    r"[\"“”]|\b(?:says?|said|saying|goes|(?:was|is|'s|'m|'re|were) like|(?:tells?|told|asks?|asked) (?:me|him|her)), ",
    re.I,
)
# Talk about the talk. A rule would take it at its word: "I don't know, it's worse" is not "doesn't know it's worse".
_MANNER_OF_SPEAKING = phrases(
    r"I (?:don't know(?! (?:what|how|why|if|whether|where|who)\b)|guess|mean|suppose)|you know|yeah|oh|my god|"
    r"sorry|wait|(?<=, )call it|or rather|kinda like",
    r"(?<=, )(?:no|well|okay|right|actually)(?=,|$)|well(?=,| I\b)|^(?:okay|right|going to)",
)
_MISSING_NOUN = phrases(r"(?:the|an|my),? (?:on|in|at|of|to|and|but|is|was|I|the|a|my|that|it)(?!-)")
_LIKE = phrases("like")
_LIKE_WITH_MEANING = phrases(
    r"(?:fe(?:el|lt)\w*|(?:look|sound|seem)\w*|I|don't|didn't|would|'d|to|\w+thing|really) like|like (?:that|this)$"
)
_QUESTION_ORDER = re.compile(
    r"(?:^|, |\b(?:what|how|why) )(?:am|do|did|can|should|would|will|have|is) (?:I|you|that|it)\b|"
    r"^(?:where|what|who)'s",
    re.I,
)


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def asks_something(text: str) -> bool:
    return bool(_QUESTION_ORDER.search(text))


def content_words(text: str) -> list[str]:
    """The words that carry meaning by themselves."""
    words = re.findall(r"[a-z]+", re.sub(r"\w+n't|'\w+", "", text.lower()))
    return [word for word in words if word not in _SMALL_WORDS and word not in _EMPTY_WORDS and len(word) > 2]


def names_something(text: str) -> bool:
    """ "Six beers a night" and "asthma" do. "About three days" does not, and means nothing without its question."""
    words = [word for word in content_words(text) if not _WHEN.fullmatch(word) and not _MEASURE.fullmatch(word)]
    return any(is_noun(word) or not is_common_word(word) for word in words)


def runs_on(text: str, most_pronouns: int = 2) -> bool:
    """Whether speech has so many clauses with nothing between them that a rule cannot tell who does what."""
    for stretch in re.split(r"[,;]", text):
        if count_words(stretch) > _LONGEST_STRETCH_WORDS or len(_SELF_OR_LISTENER.findall(stretch)) > most_pronouns:
            return True
    return False


def is_garbled(text: str) -> bool:
    """Whether tidied speech runs on, breaks off, or has a full stop in the middle of a thought."""
    return bool(re.search(r"[a-z]{3}\. ", text)) or runs_on(text) or breaks_off(text) or _has_unjoined_clauses(text)


def is_literal(text: str) -> bool:
    """Whether tidied speech is a statement in the speaker's own voice, which means what its words say."""
    if DIRECT_SPEECH.search(text) or _MANNER_OF_SPEAKING.search(text) or asks_something(text) or "?" in text:
        return False
    return len(_LIKE.findall(text)) == len(_LIKE_WITH_MEANING.findall(text)) and not _sounds_misheard(text)


def _sounds_misheard(text: str) -> bool:
    """Where speech recognition loses the thread, it drops a word or puts a capital on an everyday one."""
    if _MISSING_NOUN.search(text):
        return True
    capitalised = re.findall(r"(?<=[a-z] )[A-Z][a-z]+\b", text)
    return not all(is_name(word) or RELATIVE.fullmatch(word) or word == "God" for word in capitalised)


def _has_unjoined_clauses(text: str) -> bool:
    """As in "no purging I binged twice", where only the voice told where one thought ended."""
    for subject in _LATER_SUBJECT.finditer(text):
        before = _TOKEN.findall(text[: subject.start()].lower())
        if before[-1] not in _BEFORE_A_SUBJECT and not only_says_when(before):
            return True
    return False


def only_says_when(tokens: Sequence[str]) -> bool:
    """Whether the words before a subject are none, or only such as "most nights"."""
    is_unfinished = tokens and tokens[-1].lower() in _NEEDS_MORE
    return not is_unfinished and all(token.lower() in _WHEN_WORDS or _WHEN.fullmatch(token) for token in tokens)


def mentions_somebody(text: str) -> bool:
    """Whether anybody but the speaker is named or pointed at."""
    tokens = _TOKEN.findall(text)
    return any(map(is_somebody_else, tokens, [";", *map(str.lower, tokens)]))


def is_somebody_else(token: str, previous: str) -> bool:
    is_capitalised = token[0].isupper() and token.split("'")[0] != "I" and not _NOT_A_PERSON.fullmatch(token)
    # After "at" or "in" a name is a place's.
    is_name = is_capitalised and previous not in (";", ".", "at", "in")
    return is_name or bool(RELATIVE.fullmatch(token.removesuffix("'s")) or THIRD_PERSON.match(token))


def is_name(word: str) -> bool:
    """Whether a word that opens a sentence would have a capital anywhere."""
    is_known = is_common_word(word) or word.lower() in _SMALL_WORDS or word.lower() in NUMBER_WORDS
    return (word.isupper() and word != "A") or bool(_NOT_A_PERSON.fullmatch(word)) or not is_known
