"""Cheap signs of what a piece of text is: speech, a name, or a sentence broken in two."""

import re

from sounding.formats.speech import Utterance

_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_]*$")
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|myself|im|ive)\b", re.I)
_SPOKEN = re.compile(
    r"\b(?:i|me|my|myself|im|ive|you|your|hello|hi|hey|thanks)\b(?![:=.]\w)|\?"
    r"|^\W*(?:yes|yeah|yep|no|nope|never|none|okay|ok|sometimes|maybe|good (?:morning|afternoon|evening))"
    r"\b(?![.:] ?\d)",
    re.I,
)
_PARTICLES = {"de", "van", "von", "der", "den", "la", "le", "da", "di", "del", "bin", "al", "el", "of", "and", "&", "-"}
# Words that open a line of speech or of notes, and are nobody's name.
_NO_NAMES = re.compile(
    r"(?:i|i['’]\w+|it|it['’]s|he|she|we|they|you|my|the|this|that|that['’]s|there|here|here['’]s|and|but|or|because"
    r"|so(?! \w)|then|also|plus|well|like|look|listen|honestly|basically|actually|anyway|seriously|frankly|yes|yeah"
    r"|no|okay|ok|oh|um|uh|what|why|how|when|where|who|if|at|about|around|until|till|by|from|before|after|since|maybe"
    r"|usually|sometimes|for|in|on|one|two|three|first|firstly|second|secondly|third|finally|last|next|now|today"
    r"|yesterday|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?|weekends?|mornings?|afternoons?|evenings?"
    r"|nights?|sleep|appetite|mood|energy|concentration|work|weight|food|breakfast|lunch|dinner|medications?|meds"
    r"|symptoms?|example|reason|problem|result|truth|thing|point|bottom|update|edit|ps|nb|re|step|day|week|notes?"
    r"|plan|summary|assessment|impression|diagnosis|comments?|observations?|warning|important|remember"
    r"|signed|https?"
    r"|inaudible|unintelligible|crosstalk|laugh\w*|sigh\w*|cough\w*|cr(?:y|ies|ying)|sob\w*|pauses?|silence|music"
    r"|noise|applause|nods?|shrugs?|blank_audio|sync\w*|redacted)(?![\w'’-])",
    re.I,
)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-12:].rstrip()))


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence was broken between two cues."""
    return not ends_sentence(before) and (after.lstrip()[:1].islower() or before.rstrip().endswith(","))


def is_punctuated(utterances: list[Utterance]) -> bool:
    return sum(bool(re.search(r"[.!?]", utterance.text)) for utterance in utterances) >= len(utterances) / 5


def sounds_spoken(text: str) -> bool:
    return bool(_SPOKEN.search(text))


def first_person_words(text: str) -> int:
    return len(_FIRST_PERSON.findall(text))


def could_be_name(label: str) -> bool:
    """Short, and not the way a sentence opens."""
    bare = re.sub(r"\s*[(\[].*", "", label) or label
    if re.search(r"\b(?!Prof)\w{4,}\. \w", bare):  # A sentence ends within it.
        return False
    opens_a_sentence = len(bare) > 1 and _NO_NAMES.match(bare)  # A lone "I" is the interviewer.
    return len(bare.split()) <= 5 and not opens_a_sentence and not re.search(r"[?!\"“]", bare)


def looks_like_name(label: str) -> bool:
    """Capitalised as names are: "Sam Lee", "van Dijk, Jo (she/her)", "P07", "Sam's iPhone"."""
    words = re.sub(r"\s*[(\[].*|['’]s .*", "", label).split()
    capitalised = [word for word in words if word != word.lower() or word == word.upper()]
    lettered = any(char.isalpha() for char in label)
    return lettered and bool(capitalised) and set(words) <= {*capitalised, *_PARTICLES} and could_be_name(label)
