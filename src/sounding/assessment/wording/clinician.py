"""The clinician's words to the patient, as they would write them.

Only the opening of a sentence and the words for the two of them change. "I'll" becomes "will" and not an order, so that
what the clinician will do stays apart from what the patient was told to do.
"""

import re
from functools import partial

from sounding.assessment.wording.grammar import is_literal, runs_on
from sounding.assessment.wording.lexicon import inflected, is_common_word
from sounding.assessment.wording.phrases import RELATIVE, count_words, phrases
from sounding.assessment.wording.speech import breaks_off
from sounding.model import Heading

_PREAMBLE = re.compile(r"^(?:(?:for the (?:record|chart)|got it|first thing is|okay|alright|right|good),? )+", re.I)
_NAMED_LISTENER = re.compile(r"^(?:(?:Mr|Ms|Mrs|Miss)\.? )?(?P<name>[A-Z][a-z]+), (?=(?:I|you|this|we|it)\b)")
_AS_SEEN_BY_ME = re.compile(r"(\b(?:look|seem|sound|appear)s? (?:\w+ ){0,2}\w+) to me\b")
# Speech recognition writes "well" for "we'll" and "were" for "we're".
_WELL_AS_WE_WILL = re.compile(r"^well(?= (?:do|draw|get|start|see|check|meet|keep)\b)")

# Each pair is how a sentence opens when spoken, and what a chart has in its place.
_Openings = tuple[tuple[str, str], ...]
_INTENTIONS: _Openings = (
    (r"(?:I|we)(?:'ll| will)|(?:I'm|I am|we're|we are|were) (?:going to|gonna)", "will"),
    (r"(?:I want|I'd like|I would like) you to", "patient to"),
    (r"what (?:I'd like|I want|we're going|I'm going) to do is|(?:I want|I'd like|I would like) to", "plan to"),
    (r"(?:I'm|I am|we're|we are)(?= (?:also )?\w+ing\b)|I(?:'d| would)?(?= (?:suggest|recommend)\b)|let's", ""),
    (r"(?:I|we)(?= need to\b)", ""),
)
_IMPRESSION = (
    r"(?:my (?:impression|read|sense|view) is|what I think (?:is going on|this is|you have) is|I think)(?: that)?",
    "impression:",
)
_OPENINGS: dict[Heading, _Openings] = {
    "plan": _INTENTIONS,
    "mental_status": ((r"(?:you're|you are|he's|she's)(?! (?:been|got|had)\b)", ""),),
    "risk": (_IMPRESSION,),
    "assessment": (
        (
            r"I (?:think|believe)(?: that)? (?:this is|it's|you have|you've got|you've|there's)(?! (?:not|been|had)\b)",
            "impression:",
        ),
        _IMPRESSION,
        (r"(?:this is|it's|you have|you've got|what you have is)(?! (?:not|to|been|had)\b)", ""),
    ),
}

_AGREEING = {
    "am": "is",
    "are": "is",
    "were": "was",
    "have": "has",
    "don't": "doesn't",
    "haven't": "hasn't",
    "aren't": "isn't",
}
_MODALS = ("can", "will", "may", "must", "might", "could", "should", "would")
_CONTRACTED = {
    "you're": "patient is",
    "you've": "patient has",
    "you'll": "patient will",
    "i'm": "clinician is",
    "i've": "clinician has",
    "i'll": "clinician will",
    "i'd": "clinician would",
}
_BEFORE_SUBJECT = (
    r"^|[,;] |\b(?:and|but|so|now|then|if|when|that|before|after|until|unless|because|think|while|once|what|how|as) "
)
_SUBJECT_AND_VERB = re.compile(rf"(?P<before>{_BEFORE_SUBJECT})you (?P<verb>(?:\w+ly |still |just )?[\w']+)", re.I)
_CLINICIAN_AND_VERB = re.compile(
    r"(?P<before>^|(?<!bipolar)(?<!type) )I (?P<verb>(?:\w+ly |still |just |also )?[\w']+)"
)
_LISTENER = phrases("you|your|yours|yourself")
_DONE_TO_THE_PATIENT = phrases(r"(?:refer|enrol|admit|start|switch|prescrib|discharg)\w* you|see you")
_NOT_ONE_LISTENER = phrases(
    r"you(?:'ll| will)? (?:guys|both|two|all)|(?:both|two|all|each|one|pair) of you|thank you|you'd"
)
_MOST_NAMINGS = 3
_LONGEST_CHARTED_WORDS = 45


def as_charted(text: str, heading: Heading, others_listen: bool = False) -> str | None:
    """A tidied sentence as charted, or None if it must be quoted. If `others_listen`, "you" may be a relative."""
    text = _WELL_AS_WE_WILL.sub("we'll", _PREAMBLE.sub("", text))
    text = _AS_SEEN_BY_ME.sub(r"\1", text)
    if (others_listen and _LISTENER.search(_DONE_TO_THE_PATIENT.sub("", text))) or _NOT_ONE_LISTENER.search(text):
        return None
    if (named := _NAMED_LISTENER.match(text)) and not others_listen and not is_common_word(named["name"]):
        text = text[named.end() :]
    for spoken, written in _OPENINGS.get(heading, ()):
        if opening := re.match(rf"(?:{spoken}),? ", text, re.I):
            text = f"{written} {text[opening.end() :]}".strip()
            break
    if runs_on(text, most_pronouns=3) or breaks_off(text) or not is_literal(text):
        return None
    if text.startswith("will "):
        text = re.sub(r", and (?:I|we)'ll ", ", and will ", text)
    charted = _about_clinician(_about_patient(text))
    if heading == "mental_status":
        # All of an examination is of the patient.
        charted = re.sub(r"^patient ", "", charted)
    return (
        charted if charted.count("patient") <= _MOST_NAMINGS and count_words(text) <= _LONGEST_CHARTED_WORDS else None
    )


def _about_patient(text: str) -> str:
    text = re.sub(r"\byou'(?:re|ve|ll)\b", lambda word: _CONTRACTED[word[0].lower()], text, flags=re.I)
    text = _SUBJECT_AND_VERB.sub(partial(_with_subject, "patient"), text)
    # "Check your thyroid" needs no owner, but "because of your heart" and "your mother" do.
    text = re.sub(rf"(?<!of )\byour (?!own\b|{RELATIVE.pattern})", "", text, flags=re.I)
    for spoken, written in (("yourself", "self"), ("yours?", "patient's"), ("you", "patient")):
        text = re.sub(rf"\b{spoken}\b", written, text, flags=re.I)
    return text


def _about_clinician(text: str) -> str:
    text = re.sub(r"\bI'(?:m|ve|ll|d)\b", lambda word: _CONTRACTED[word[0].lower()], text)
    text = _CLINICIAN_AND_VERB.sub(partial(_with_subject, "clinician"), text)
    for spoken, written in (("myself", "personally"), ("my", "clinician's"), ("me", "clinician")):
        text = re.sub(rf"\b{spoken}\b", written, text, flags=re.I)
    return text


def _with_subject(subject: str, clause: re.Match[str]) -> str:
    *adverbs, verb = clause["verb"].split()
    agreeing = verb if verb in _MODALS else _AGREEING.get(verb) or inflected(verb, "s") or verb
    return " ".join([f"{clause['before']}{subject}", *adverbs, agreeing])
