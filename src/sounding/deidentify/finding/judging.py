"""Whether one word is a name, by itself and its context.

No one signal is enough in speech. The tagger was trained on news, lists lack many names, and recognised speech has no
capitals. So a rare word goes on any one sign, while a word of the dictionary needs its context to agree. The
thresholds were chosen on benchmarks/deidentify/development.txt, and on real talk.
"""

from sounding.deidentify.finding import cues, lexicon
from sounding.deidentify.finding.lexicon import ROLE_WORDS, personal_names
from sounding.deidentify.finding.tagged import TaggedText, Token
from sounding.deidentify.finding.terms import is_eponym, is_misheard_drug, is_used_as_medicine
from sounding.deidentify.marks import Kind


def kind_of_name(text: TaggedText, place: int) -> Kind | None:
    token = text.tokens[place]
    if token.sort == "term" or is_eponym(text, place):
        return None
    if token.sort == "grammar":
        return "name" if _is_small_word_a_name(text, place) else None
    if token.sort in ("drug", "protected"):
        return _judge_protected(text, place)
    return _judge_rare(text, place) if token.sort == "rare" else _judge_ordinary(text, place)


def is_used_as_name(text: TaggedText, place: int) -> bool:
    """For a word that is someone's name elsewhere in this person's conversations."""
    token = text.tokens[place]
    if token.sort in ("grammar", "term") or token.form in ROLE_WORDS or is_eponym(text, place):
        return False
    if token.sort == "rare":
        return True
    if token.form not in lexicon.MONTHS and token.sort == "ordinary" and (token.has_capital or token.tags.person > 0.5):
        return True
    slot = text.slot(place)
    # Surnames are seldom used alone, and many are very common words, such as "little".
    odds_needed = 1 if token.form in personal_names().given else 10
    return slot.odds > odds_needed and (slot.person > 0.003 or token.tags.person > 0.1)


def is_doubtful(text: TaggedText, place: int, is_name_elsewhere: bool) -> bool:
    """For a word that was not replaced: whether a reviewer should look at it."""
    token = text.tokens[place]
    if token.sort in ("grammar", "term") or token.form in ROLE_WORDS or token.form in lexicon.INSTITUTIONS:
        return False
    if is_name_elsewhere:
        return text.slot(place).odds > 0.02
    if token.sort in ("drug", "protected"):
        could_be_name = token.form in personal_names().given or _is_short_brand(token)
        return could_be_name and token.form not in lexicon.PUBLIC and token.tags.person > 0.5
    if token.sort == "rare":
        return token.has_capital or not text.is_in_print(place) or token.tags.other < 0.5
    if token.has_capital or token.tags.identifying > 0.2:
        return True
    return token.form in personal_names().given and text.slot(place).odds > 10 and text.slot(place).person > 0.005


def _is_small_word_a_name(text: TaggedText, place: int) -> bool:
    """There are people called Do, Ha and An."""
    token = text.tokens[place]
    if not token.has_capital or len(token.form) < 2 or not token.text.isalpha():
        return False
    return text.follows(cues.TITLE, place) or token.tags.person > 0.5


def _judge_protected(text: TaggedText, place: int) -> Kind | None:
    """There are people called Allegra, Ed and Jesus, and people who work at Google."""
    token = text.tokens[place]
    is_tagged = token.tags.person > 0.5
    is_given_name = token.form in personal_names().given
    if text.follows(cues.TITLE, place) or (text.follows(cues.NAMING, place) and (is_tagged or is_given_name)):
        return "name"
    if token.form in lexicon.PUBLIC and token.tags.organisation > 0.5 and text.follows(cues.EMPLOYER, place):
        return "organisation"
    if not (is_tagged or is_given_name or _is_short_brand(token)) or is_used_as_medicine(text, place):
        return None
    if text.follows(cues.INTRODUCING, place):
        if is_given_name and token.form not in lexicon.PUBLIC:
            return "name"
        return "name" if text.slot(place).name > (0.02 if is_given_name else 0.1) else None
    if token.form in lexicon.PUBLIC or token.text.isupper():
        return None
    if is_given_name:
        return "name" if text.slot(place).person > (0.02 if is_tagged else 0.1) else None
    if _is_short_brand(token):
        return "name" if text.slot(place).person > 0.05 else None
    return "name" if text.slot(place).pronoun > 0.3 and token.tags.person > 0.9 else None


def _is_short_brand(token: Token) -> bool:
    """So many brands exist that a short name from anywhere may be one of them."""
    return token.sort == "drug" and len(token.form) <= 5 and token.form not in lexicon.CLINICAL


def _judge_rare(text: TaggedText, place: int) -> Kind | None:
    token, tags = text.tokens[place], text.tokens[place].tags
    is_given_name = token.form in personal_names().given
    if text.follows(cues.TITLE, place) or text.follows(cues.NAMING, place):
        return "name"
    if not personal_names().has(token.form) and _is_unlisted_medicine(text, place):
        return None
    if tags.identifying > 0.3:
        return _likeliest(token)
    if text.follows(cues.EMPLOYER, place) or (text.form(place - 1) == "at" and tags.other < 0.9):
        return "organisation"
    if text.follows(cues.HOME, place):
        return "place"
    if tags.other > 0.5 and text.is_in_print(place):
        # It is probably a language or a faith, as "Christian" can be.
        return "name" if is_given_name and text.slot(place).person > 0.1 else None
    if token.has_capital or is_given_name:
        return _likeliest(token) if tags.identifying > 0.05 else "name"
    is_likelier = text.follows(cues.INTRODUCING, place) or not text.is_in_print(place)
    return "name" if text.slot(place).person > (0.02 if is_likelier else 0.1) else None


def _is_unlisted_medicine(text: TaggedText, place: int) -> bool:
    if is_used_as_medicine(text, place):
        return True
    return text.tokens[place].tags.person < 0.9 and is_misheard_drug(text, place) and text.slot(place).pronoun < 0.1


def _judge_ordinary(text: TaggedText, place: int) -> Kind | None:
    token = text.tokens[place]
    if token.form in ROLE_WORDS:
        # After a title, even a word for a role or a relative can be a surname, as in "Mr Law" and "Dr Ma".
        return "name" if token.form not in lexicon.TITLES and text.follows(cues.TITLE, place) else None
    if _is_a_person(text, place):
        return "name"
    if token.form in lexicon.INSTITUTIONS or token.form in lexicon.MONTHS:
        return None
    is_employer = text.follows(cues.EMPLOYER, place)
    if is_employer and token.form in lexicon.EMPLOYERS:
        return "organisation"
    is_led_up_to = is_employer or text.follows(cues.HOME, place)
    if token.has_capital and (is_led_up_to or token.tags.identifying > 0.3):
        return _likeliest(token)
    needed = 0.3 if is_led_up_to else 0.85
    return _likeliest(token) if token.tags.place + token.tags.organisation > needed else None


def _is_a_person(text: TaggedText, place: int) -> bool:
    """Whether a word of the dictionary, such as "will" or "hope", is someone's name here."""
    token = text.tokens[place]
    is_given_name = token.form in personal_names().given
    is_listed = personal_names().has(token.form)
    is_tagged = token.tags.person > 0.5
    if text.follows(cues.TITLE, place):
        return is_listed or is_tagged or token.has_capital
    if token.form in lexicon.MONTHS:
        if not is_given_name or text.form(place - 1) in ("in", "since", "until", "last", "next"):
            return False
        return text.slot(place).odds > 3 and text.slot(place).person > 0.02

    is_introduced = text.follows(cues.NAMING, place) or text.follows(cues.INTRODUCING, place)
    if not (is_given_name or is_tagged or (is_listed and is_introduced)):
        return False
    if token.has_capital:
        return not (is_used_as_medicine(text, place) and text.slot(place).person < 0.05)
    slot = text.slot(place)
    if is_tagged:
        return slot.odds > (0.05 if is_listed else 10)
    if is_introduced:
        return slot.odds > 3 and slot.name > (0.01 if is_given_name else 0.1)
    # If the everyday word makes little sense here, weaker evidence of a person is enough.
    return (slot.odds > 50 and slot.person > 0.1) or (slot.odds > 1000 and slot.person > 0.01)


def _likeliest(token: Token) -> Kind:
    tags = token.tags
    chances: dict[Kind, float] = {"name": tags.person, "place": tags.place, "organisation": tags.organisation}
    return max(chances, key=chances.__getitem__)
