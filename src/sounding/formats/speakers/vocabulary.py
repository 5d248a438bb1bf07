"""What a speaker's label says about their role."""

import re
from functools import lru_cache

from sounding.transcript import Role

UNKNOWN = "unknown"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PATIENT = _words(
    "patient pt client participant interviewee respondent subject user serviceuser examinee caller seeker "
    "paciente patiente patientin klient klientin"
)
_INTERVIEWER = _words(
    "doctor dr doc physician clinician therapist psychotherapist psychiatrist psychologist counsellor counselor "
    "interviewer int assistant nurse gp provider practitioner researcher rater assessor examiner moderator "
    "facilitator investigator consultant registrar socialworker caseworker casemanager coordinator sounding bot "
    "chatbot ai md rn np lcsw pmhnp supporter arzt ärztin médecin médico terapeuta therapeut entrevistador"
)
_OTHER = _words(
    "mother mom mum father dad parent wife husband spouse partner son daughter sister brother sibling family relative "
    "friend carer caregiver guardian grandmother grandfather grandma grandpa aunt uncle niece nephew cousin "
    "girlfriend boyfriend neighbour neighbor interpreter translator advocate companion observer receptionist system"
)
_ROLES: tuple[tuple[Role, frozenset[str]], ...] = (
    ("patient", _PATIENT),
    ("interviewer", _INTERVIEWER),
    ("other", _OTHER),
)
_STOCK_WORDS = (
    _PATIENT | _INTERVIEWER | _OTHER | _words("unknown unidentified speaker member social worker guest ellie the")
)
_TITLES = _words("dr doctor nurse mr mrs ms miss prof")
# In "Zoom user", "Ai Chen" and "Jo Marsh, PT" these tell nothing.
_ONLY_ALONE = _words("user ai int pt system")
_UNNAMED = re.compile(r"(?:speaker )?(?:unknown|unidentified|unnamed|none|null|nan|uu|\?*)(?: speaker)?")
_NUMBERED = re.compile(r"(?:speaker|spk|spkr|voice|person|channel|ch|s|p|r|i)[ _#-]*\d{1,4}|speaker(?: ?[a-z])?")
# An initial means a role only beside its partner: "A" answers "Q", but is anyone at all beside "B".
_INITIALS = (
    ("q", "a"), ("question", "answer"), ("i", "p"), ("i", "r"), ("i", "s"), ("d", "p"), ("t", "c"), ("t", "p"),
    ("c", "p"), ("r", "p"), ("th", "cl"), ("iv", "ie"), ("int", "res"), ("gpt", "human"), ("inv", "par"),
    ("agent", "customer"),
)  # fmt: skip


@lru_cache(maxsize=4096)
def role_named(label: str) -> Role | None:
    """The role that a label states, as "Patient", "Dr. Ortiz", "Sam (client)" and "Patient's mother" do."""
    if _UNNAMED.fullmatch(label.casefold().strip()):
        return "unknown"
    name, aside = split_aside(label)
    if aside and is_stock_label(aside) and (role := _role_in(aside)):
        return role
    # "Doctor (to patient)" and "Sam (looking at his mother)" say nothing of their own role.
    describes = not re.match(r"(?:to|at|via|through|with|about|\w+(?:ing|ly|s))\b(?!['’])", aside)
    if role := _role_in(name.partition(" to ")[0]):
        return role
    return _role_in(aside) if describes else None


def split_aside(label: str) -> tuple[str, str]:
    """The "Sam" and the "quietly" of "Sam (quietly)"."""
    match = re.fullmatch(r"(.+?)\s*[(\[](.*?)[)\]]", label)
    return (match[1], match[2].strip()) if match else (label, "")


def _role_in(text: str) -> Role | None:
    """The last word that tells decides, as in "Family doctor", but "Mother of patient" is the mother."""
    text = re.sub(r"\b(service|social|case)[ _-](?=user|worker|manager)", r"\1", text.casefold())
    words = re.findall(r"[^\W\d_]+", text.split(" of ")[0])
    if words[:1] in (["dr"], ["doctor"]) and not _PATIENT.intersection(words):
        return "interviewer"
    for word in reversed(words):
        if len(words) > 1 and word in _ONLY_ALONE:
            continue
        for role, vocabulary in _ROLES:
            if word in vocabulary:
                return role
    return None


def roles_of_initials(labels: list[str]) -> dict[str, Role]:
    """The roles of a conventional pair such as Q and A, if the labels hold one."""
    by_key = {label.casefold().rstrip("."): label for label in labels}
    numbered = [key for key in by_key if re.fullmatch(r"[pr]\d+", key)]
    if len(numbered) == 1:
        by_key.setdefault(numbered[0][0], by_key[numbered[0]])
    short = {key for key in by_key if len(key) == 1}
    for asks, answers in _INITIALS:
        if asks in by_key and answers in by_key and (asks == "q" or not short & {"a", "b"}):
            return {by_key[asks]: "interviewer", by_key[answers]: "patient"}
    if "participant" in by_key and "ellie" in by_key:
        return {by_key["ellie"]: "interviewer"}
    if "p" in by_key and any(role_named(label) == "interviewer" for label in labels):
        return {by_key["p"]: "patient"}
    return {}


def is_stock_label(label: str) -> bool:
    """Whether a label can hardly be anything but a speaker's, as a role or "Speaker 2" is."""
    lowered = label.casefold()
    if _NUMBERED.fullmatch(lowered):
        return True
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)|['’]s\b", "", lowered))
    if not set(words) - {"the"}:
        return False
    is_titled_name = 2 <= len(words) <= 3 and words[0] in _TITLES and label == label.title()
    return is_titled_name or _STOCK_WORDS.issuperset(words)


def is_called(full_name: str, speaker: str) -> bool:
    """Whether "Sam", "SL" or "Mr Lee" is the "Sam Lee" named earlier."""
    titles = {"dr", "mr", "mrs", "ms", "miss", "prof"}
    words = [word for word in re.findall(r"\w+", full_name.casefold()) if word not in titles]
    called = [word for word in re.findall(r"\w+", speaker.casefold()) if word not in titles]
    initials = "".join(word[0] for word in words)
    return bool(called) and (set(called) <= set(words) or (len(initials) > 1 and "".join(called) == initials))
