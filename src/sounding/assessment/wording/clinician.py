"""The clinician's words to the patient, as they would write them. "I" stays, since they sign the note."""

import re

from sounding.assessment.wording.person import inflected
from sounding.assessment.wording.phrases import word_set
from sounding.model import Heading

_CLAUSE_START = r"(?:^|(?<=, )|(?<=; )|(?<=\band )|(?<=\bso )|(?<=\bthen ))"
_INTENTION = re.compile(
    rf"{_CLAUSE_START}(?:(?:I|we)(?:'ll| will)|(?:I'm|I am|we're|we are|were) (?:going to|gonna)|let's|"
    r"well(?= (?:do|draw|get|start|see|check|meet|keep)\b)|"
    r"(?:I want|I'd like|I would like) (?:you )?to|I'd(?= (?:suggest|recommend)\b))(?: also)? (?!not\b|never\b|be\b)",
    re.I,
)
_UNDER_WAY = re.compile(rf"{_CLAUSE_START}(?:I'm|I am|we're|we are)(?: also)? (?P<verb>\w+ing)\b", re.I)
_ORDERS = word_set(
    "start order refer send prescribe stop increase add write book switch put give keep raise lower reduce arrange "
    "admit recommend change sign call check"
)
_ALSO_UNDER_WAY = re.compile(r"(?<=\band )\w+ing(?= you\b)")
_OBSERVED = re.compile(r"^you(?:'re| are) ", re.I)
_DIAGNOSED = re.compile(r"^(?:this is|it's|you have|you've got|what you have is) (?=\w)(?!not\b|to\b|been\b)", re.I)
_NAMED_LISTENER = re.compile(r"^(?:(?:Mr|Ms|Mrs|Miss)\.? )?[A-Z][a-z]+, (?=(?:I|you|this|we|it)\b)")
_AGREEING = {"are": "is", "were": "was", "have": "has", "don't": "doesn't", "haven't": "hasn't", "aren't": "isn't"}
_CONTRACTED = {"you're": "patient is", "you've": "patient has", "you'll": "patient will", "you'd": "patient would"}
_BEFORE_SUBJECT = r"^|[,;] |\b(?:and|but|so|if|when|that|before|after|until|unless|because|think|while|once|what|as) "
_SUBJECT_AND_VERB = re.compile(rf"(?P<before>{_BEFORE_SUBJECT})you (?P<verb>(?:\w+ly |still |just )?[\w']+)", re.I)


def as_charted(text: str, heading: Heading) -> str:
    """A tidied sentence of the clinician's. A plan goes into the imperative."""
    text = _NAMED_LISTENER.sub("", text)
    if heading == "mental_status":
        text = _OBSERVED.sub("", text)
    elif heading == "assessment":
        text = _DIAGNOSED.sub("", text)
    else:
        text = _UNDER_WAY.sub(lambda doing: _order(doing["verb"]) or doing[0], _INTENTION.sub("", text))
        text = _ALSO_UNDER_WAY.sub(lambda doing: _order(doing[0]) or doing[0], text)
    return _about_patient(text)


def _order(doing: str) -> str | None:
    return next((verb for verb in _ORDERS if verb[:3] == doing[:3] and inflected(verb, "VBG") == doing), None)


def _about_patient(text: str) -> str:
    text = re.sub(
        r"\b(see|refer|send|start) you (?=(?:in|for|to|on|within|next|again|back)\b)", r"\1 ", text, flags=re.I
    )
    text = re.sub(r"\byou'(?:re|ve|ll|d)\b", lambda word: _CONTRACTED[word[0].lower()], text, flags=re.I)
    text = _SUBJECT_AND_VERB.sub(_with_patient_as_subject, text)
    text = re.sub(r"\byour (?!own\b)", "", text, flags=re.I)
    for spoken, written in (("yourself", "self"), ("yours?", "patient's"), ("you", "patient")):
        text = re.sub(rf"\b{spoken}\b", written, text, flags=re.I)
    return text


def _with_patient_as_subject(clause: re.Match[str]) -> str:
    *adverbs, verb = clause["verb"].split()
    is_modal = verb in ("can", "will", "may", "must")
    agreeing = verb if is_modal else _AGREEING.get(verb) or inflected(verb, "VBZ") or verb
    return " ".join([f"{clause['before']}patient", *adverbs, agreeing])
