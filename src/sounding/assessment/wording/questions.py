"""What a question was about, so that "No" can become "Denies hearing voices" and "Four hours" can follow "Sleep"."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from sounding.assessment.wording.grammar import content_words, is_literal
from sounding.assessment.wording.lexicon import inflected, is_common_word, is_noun
from sounding.assessment.wording.phrases import NEGATION, count_words, phrases
from sounding.assessment.wording.speech import standard, tidy
from sounding.transcript import sentence_spans

Reply = Literal["yes", "no"]

_AUXILIARY = r"do|does|did|are|is|was|were|have|has|had|can|could|would|will"
_ASKING = rf"(?:{_AUXILIARY}) (?:you|your|there|that|it|he|she|they|anyone|anything)|any(?:one|body|thing)?|ever"
_WH = r"how(?:'?s)?|what(?:'s)?|when|where|who|why|which"
_OPENER = phrases(
    _ASKING, rf"(?:how(?:'?s)?|what(?:'s)?|why)(?= (?:{_AUXILIARY}|about|long|often|much|many|your|brought|brings)\b)"
)
_NOT_ANY = re.compile(r"(?:n't|\bnot|\bnever) (?:\w+ )?(?:any\w*|ever)\b")
_OPENS_AS_QUESTION = re.compile(rf"(?:{_ASKING}|{_WH}|tell me)\b", re.I)
_PERIOD = re.compile(
    r"^(?:over|in|during|thinking about|for) (?P<span>the (?:last|past) [\w ]*?(?:weeks?|days|month)),? ", re.I
)

# Each gives a noun phrase that can follow "Denies".
_THING = re.compile(
    r"(?:(?:have you (?:had(?! to)|been having|noticed|experienced)|do you (?:ever )?get(?= any)|"
    r"do you (?:ever )?have(?! to)|are you having|(?:is|are) there|has there been|"
    r"have you been bothered by)(?: any)?|any) (?P<rest>.+)",
    re.I,
)
_ACTION = re.compile(r"do you (?:ever )?(?P<rest>.+)|ever (?P<bare>(?:hear|see|feel|think|get)\b.+)", re.I)
_STATE = re.compile(r"(?:are you|have you been|been) (?P<rest>.+)", re.I)
_PAST_ACTION = re.compile(r"(?:have you|(?=ever (?:been|had))) ?(?P<rest>.+)", re.I)
_SUBJECT = re.compile(
    r"(?:(?:how|what) about|how(?:'?s| is| are| has| have| was)|what(?:'s| is| has)|tell me about)"
    r" (?!you\b|it\b|that\b|things\b)(?:your |the )?(?P<rest>.+?)(?: been)?(?: like)?",
    re.I,
)
_MEASURE = re.compile(r"(?P<measure>how (?:often|much|long|many \w+)) (?:do|have|are) you (?:been )?(?P<rest>.+)", re.I)
_SOFTENER = re.compile(r",? (?:at all|or anything(?: like that)?|would you say|roughly)\b", re.I)
_POINTS_BACK = phrases("that|this|it|those|them|then|so|else|^every|^most")
_CLAUSE_WORDS = phrases(r"you|i|we|me", _WH, _AUXILIARY)
_ANOTHER_QUESTION = re.compile(
    rf"(?:,|\band|\bor|\blike) (?:(?:{_AUXILIARY}) (?:you|your|it|there)|{_WH})\b|"
    # With no punctuation, the second question simply follows the first.
    r"\w (?:do|does|did|are|have|has) (?:you|he|she|they)\b(?<!often do you)(?<!much do you)(?<!long have you)|"
    r"^any .*\w(?<!\bor)(?<!\band) any ",
    re.I,
)
# A chart's word for what an open question asks.
_USUAL_LABELS = {
    "supports": phrases(r"^who (?:supports you|do you have(?: here)?,? for support|can you (?:turn|talk) to)$"),
    "at home": phrases(r"^who(?:'s| is) at home(?: with you)?$"),
    "lives with": phrases(r"^who do you live with$"),
}
_HOW_IT_GOES = phrases(r"well|okay|ok|alright|right|good|fine|better|every|most|days?|\w+ing|sleep|work|home")
# "Denies being able to stop" reads at a glance as good news.
_GOING_WELL = phrases(r"able|safe|stopp\w+|okay|ok|alright|well|better(?! off)|enjoying|^(?:sleeping|eating)$")
_AN_OPINION = re.compile(r"thinking (?!about|of)|remembering|knowing|understanding|minding|(?:feel|be|do)ing$")
_BEFORE_YOU_AS_SUBJECT = r"that|when|if|like|before|after|since|because|until|while|wish(?:ing)?|think(?:ing)?|where"
_LONGEST_TOPIC_WORDS = 16
_LONGEST_LABEL_WORDS = 7

_NO = r"no|nope|nah|never|none|not at all|not really|neither|nothing"
_YES = r"yes|yeah|yep|yup|i do|i have|i am|definitely|absolutely"
_EMPHASIS = (
    r"of (?:that|those|them)|like that|at all|one|have|ever|ma'?am|sir|doctor|i (?:don't|haven't|do not|have not)"
)
_BARE_NO = re.compile(
    rf"(?:(?:oh|well|god|good heavens)[, ]+)?(?:(?:{_NO})\b[,. ]*(?:(?:{_EMPHASIS})\b[,. ]*)*)+", re.I
)
_BARE_YES = re.compile(rf"(?:oh[, ]+)?(?:(?:{_YES})\b[,. ]*)+", re.I)
_OPENING_NO = re.compile(
    rf"(?:(?:oh|um|uh|well)[, ]+)?(?:(?:{_NO})(?:[,.!]+ *|$)|(?:no |nah )+(?:ma'?am )?(?=i\b))+", re.I
)
_OPENING_YES = re.compile(r"(?:(?:oh|um|uh|well)[, ]+)?(?:(?:yes|yeah|yep|yup)\b[,.! ]*)+", re.I)
_QUALIFIED = phrases(
    "but|except|only|just|unless|although|though|apart from|well|maybe|sometimes|not (?:since|now|any ?more)|^no,? yeah"
)


@dataclass(frozen=True)
class Question:
    """`words` are as spoken. `topic` can follow "Denies" and `label` can precede a colon; either may be empty.

    It `has_alternatives` if it is two questions, or asks "better or worse?", so that a "yes" may answer either.
    """

    words: str = ""
    topic: str = ""
    label: str = ""
    has_alternatives: bool = False


def is_question(sentence: str) -> bool:
    if sentence.rstrip().endswith("?"):
        return True
    if sentence.rstrip().endswith((".", "!")):
        return False
    return bool(_OPENER.search(_NOT_ANY.sub("", standard(sentence))))


def takes_yes_or_no(words: str) -> bool:
    """After a remark or an open question, "yeah" and "no" are only ways to begin."""
    return is_question(words) and not re.match(rf"(?:{_WH})\b", tidy(words), re.I)


@lru_cache(maxsize=512)
def understand(speech: str) -> Question:
    """The last thing that the interviewer asked."""
    sentences = [speech[start:end] for start, end in sentence_spans(speech)]
    if not sentences:
        return Question()
    asked = [place for place, sentence in enumerate(sentences) if sentence.endswith("?")]
    last = asked[-1] if asked else len(sentences) - 1
    first = last - 1 if last - 1 in asked and count_words(sentences[last - 1]) > 1 else last
    if any(content_words(sentence) for sentence in sentences[last + 1 :]):
        # The answer may be to whatever was said after the question.
        return Question(" ".join(sentences[last:]))
    words = sentences[last]
    if not asked and (opener := _OPENER.search(words)) and not words.endswith("."):
        words = words[opener.start() :]
    topic, label = _topic_and_label(words)
    if first < last:
        return Question(" ".join(sentences[first : last + 1]), topic, has_alternatives=True)
    is_a_choice = " or " in words and not re.search(r"\b(?:any|ever)\b", words, re.I)
    return Question(words, topic, label, has_alternatives=is_a_choice)


def _topic_and_label(words: str) -> tuple[str, str]:
    core = _SOFTENER.sub("", tidy(words))
    period = _PERIOD.match(core)
    core = re.sub(r"^(?:or |[A-Z][a-z]+, (?=(?:do|did|have|are|any|how|what)\b))", "", _PERIOD.sub("", core))
    if usual := next((label for label, asking in _USUAL_LABELS.items() if asking.search(core)), None):
        return "", usual
    if (
        not core
        or _ANOTHER_QUESTION.search(core)
        or not is_literal(re.sub(rf"^(?:{_ASKING}|{_WH})", "", core, flags=re.I))
    ):
        return "", ""
    topic = _topic(core)
    core = re.sub(r",? (?:or )?anything else$", "", core)
    label = _label(core, is_asked=not words.endswith("."))
    if not topic and label.lower() == core.lower() and _names_things(label):
        topic = label[0].lower() + label[1:] if is_common_word(label.split()[0].strip(",")) else label
    # A denial covers only the time that was asked about.
    when = f" in {period['span']}" if period else ""
    return _about_patient(topic and topic + when), _about_patient(label and label + when)


def _topic(core: str) -> str:
    if thing := _THING.fullmatch(core):
        topic = re.sub(r"^any ", "", thing["rest"])
    elif action := _ACTION.fullmatch(core):
        topic = _as_gerunds(action["rest"] or action["bare"])
    elif state := _STATE.fullmatch(core):
        topic = state["rest"] if re.match(r"(?:still )?\w+ing\b", state["rest"]) else f"being {state['rest']}"
    elif past := _PAST_ACTION.fullmatch(core):
        topic = f"having {past['rest'][0].lower()}{past['rest'][1:]}".replace("having ever", "ever having")
    else:
        return ""
    # "Denies" before a negative is a double negative, and "that" would point at nothing.
    is_unclear = (
        NEGATION.search(topic)
        or _GOING_WELL.search(topic)
        or _AN_OPINION.match(topic)
        or re.search(r"\b(?:it|this|them|that$)\b", topic)
    )
    return "" if is_unclear or count_words(topic) > _LONGEST_TOPIC_WORDS else topic


def _names_things(phrase: str) -> bool:
    """ "Hallucinations?" can be denied, but "Cranky?" and "Sleeping well?" cannot."""
    words = [word for word in re.findall(r"[a-z]+", phrase.lower()) if word not in ("or", "and")]
    if _HOW_IT_GOES.search(phrase):
        return False
    return all(is_noun(word) or not is_common_word(word) for word in words)


def _as_gerunds(action: str) -> str:
    first, _, rest = action.partition(" ")
    if first in ("still", "even", "just"):
        gerunds = _as_gerunds(rest)
        return gerunds and f"{first} {gerunds}"
    if not (gerund := inflected(first.lower(), "ing")):
        return ""
    second_verb = re.compile(r"(?<=\bor )(?:feel|hear|see|think|get|have|use|take|wish|smoke)\b")
    return f"{gerund} {second_verb.sub(lambda verb: inflected(verb[0], 'ing') or verb[0], rest)}".strip()


def _label(core: str, is_asked: bool) -> str:
    if measure := _MEASURE.fullmatch(core):
        return _as_gerunds(measure["rest"]) or measure["rest"]
    subject = _SUBJECT.fullmatch(core)
    label = subject["rest"] if subject else re.sub(r"^(?:the|your) ", "", core, flags=re.I)
    is_phrase = is_asked and not (_CLAUSE_WORDS.search(label) or _POINTS_BACK.search(label) or NEGATION.search(label))
    if (
        not is_phrase
        or not content_words(label)
        or _OPENS_AS_QUESTION.match(label)
        or count_words(label) > _LONGEST_LABEL_WORDS
    ):
        return ""
    return label


def _about_patient(text: str) -> str:
    """The text with "they" for "you", or nothing if it is not plain whether "you" does something or has it done."""
    text = re.sub(rf"\b({_BEFORE_YOU_AS_SUBJECT}) you\b", r"\1 they", text)
    text = re.sub(r"\byou(?='| (?:are|were|have|had|would|could|can|might|should)\b)", "they", text)
    text = re.sub(r"\byou(?=$|,| (?:or|and|at|in|to|up|from)\b)", "them", text)
    text = re.sub(r"\byour\b", "their", re.sub(r"\byourself\b", "self", text))
    return "" if re.search(r"\b(?:I|we|me|my|us|you|yours)\b", text) else text


def split_reply(answer: str) -> tuple[Reply | None, str]:
    """The plain yes or no with which an answer opens, if it has one, and the rest of the answer."""
    answer = standard(answer)
    if _BARE_NO.fullmatch(answer):
        return "no", ""
    if _BARE_YES.fullmatch(answer):
        return "yes", ""
    if opening := _OPENING_NO.match(answer):
        return "no", answer[opening.end() :]
    if (opening := _OPENING_YES.match(answer)) and not _OPENING_NO.match(answer[opening.end() :]):
        return "yes", answer[opening.end() :]
    return None, answer


def is_plain_denial(answer: str) -> bool:
    """Whether a whole answer opens with "no", and takes none of it back."""
    first = next((answer[start:end] for start, end in sentence_spans(answer)), "")
    return split_reply(first)[0] == "no" and not _QUALIFIED.search(re.sub(r"\b[Bb]ut no\b[.,]", "", answer))
