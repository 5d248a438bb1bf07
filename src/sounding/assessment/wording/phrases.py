"""Words and phrases that several rules look for."""

import re


def phrases(*alternatives: str) -> re.Pattern[str]:
    """A pattern for any of the alternatives, as whole words in any case."""
    return re.compile(rf"(?<![\w'])(?:{'|'.join(alternatives)})(?!\w)", re.I)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def count_words(text: str) -> int:
    return len(text.split())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


NEGATION = phrases(r"\w+n't|no|not|never|none|nothing|nobody|neither|nor|cannot|without|hardly|barely|den(?:y|ies|ied)")
BLOOD_RELATIVE = (
    r"(?:step|grand|god)?(?:mother|father|mom|mum|dad|parent|son|daughter|child|kid)s?|"
    r"grandma|grandpa|grand?dad|granny|gran|nan|mam|mommy|mummy|mammy|daddy|"
    r"(?:sister|brother|sibling|aunt|uncle|cousin|niece|nephew|twin)s?|children|baby|family"
)
RELATIVE = phrases(
    BLOOD_RELATIVE, r"wife|husband|partner|fianc[eé]e?|boyfriend|girlfriend|ex|friends?|roommate|flatmate|neighbou?r"
)
OVERDOSE = phrases(r"overdosed?|(?:took|swallowed) (?:a|the) (?:whole )?(?:bottle|bunch|handful|packet|box)")
THIRD_PERSON = phrases("he|she|they|him|her|them|his|their")
FIRST_PERSON = phrases("i|me|my|mine|myself")
