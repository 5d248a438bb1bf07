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
    "girlfriend boyfriend neighbour neighbor interpreter translator guest companion observer receptionist system"
)
_UNNAMED = re.compile(r"(?:speaker )?(?:unknown|unidentified|unnamed|none|null|nan|uu|\?*)(?: speaker)?")
_NUMBERED = re.compile(r"(?:speaker|spk|spkr|voice|person|channel|ch|s|p|r|i)[ _#-]*\d{1,4}|speaker(?: ?[a-z])?")
# An initial means a role only beside its partner: "A" answers "Q", but is anyone at all beside "B".
_INITIALS = (
    ("q", "a"), ("question", "answer"), ("i", "p"), ("i", "r"), ("i", "s"), ("d", "p"), ("t", "c"), ("t", "p"),
    ("c", "p"), ("r", "p"), ("th", "cl"), ("iv", "ie"), ("int", "res"), ("gpt", "human"),
)  # fmt: skip


@lru_cache(maxsize=4096)
def role_named(label: str) -> Role | None:
    """The role that a label states, as "Patient", "Dr. Ortiz", "Sam (client)" and "Patient's mother" do."""
    lowered = re.sub(r"\b(service|social|case)[ _-](?=user|worker|manager)", r"\1", label.casefold())
    if _UNNAMED.fullmatch(lowered.strip()):
        return "unknown"
    words = re.findall(r"[^\W\d_]+", lowered)
    found = set(words)
    if words[:1] in (["dr"], ["doctor"]) and not found & _PATIENT:
        return "interviewer"
    if found & _OTHER - {"guest"} and not (found & _INTERVIEWER and found & _OTHER <= {"guest", "family"}):
        # "Patient (mother of two)" is the patient; "Patient's mother" and "Mother of patient" are not.
        owned = re.search(r"['’]s\b|\bof (?:the )?(?:patient|client|participant)", lowered)
        if owned or not (found & _PATIENT and "(" in lowered and words[-1] not in _OTHER):
            return "other"
    if found & _PATIENT - {"pt", "user"} or (found & _PATIENT and len(words) == 1):
        return "patient"
    if found & _INTERVIEWER - {"ai", "md", "int"} or (found & _INTERVIEWER and len(words) == 1):
        return "interviewer"
    return "interviewer" if words[-1:] == ["md"] else None


def roles_of_initials(labels: list[str]) -> dict[str, Role]:
    """The roles of a conventional pair such as Q and A, if the labels hold one."""
    by_key = {label.casefold().rstrip("."): label for label in labels}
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
    known = (
        _PATIENT
        | _INTERVIEWER
        | _OTHER
        | {"unknown", "unidentified", "speaker", "member", "social", "worker", "guest", "ellie"}
    )
    titled = 2 <= len(words) <= 3 and words[0] in {"dr", "doctor", "nurse", "mr", "mrs", "ms", "miss", "prof"}
    return bool(words) and (all(word in known for word in words) or (titled and label == label.title()))
