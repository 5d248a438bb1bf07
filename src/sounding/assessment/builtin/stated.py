"""Which of the clinician's remarks are an examination, an assessment or a plan.

Most of what a clinician says is none of these. A remark counts only if it has the form of one: a step of the plan says
that something will be done, and an assessment puts a name to this patient's trouble.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sounding.assessment.builtin.claims import Claim
from sounding.assessment.builtin.cues import DISORDERS, QUANTITY, has_cue
from sounding.assessment.notes.drugs import names_a_drug
from sounding.assessment.wording.grammar import asks_something, content_words, is_garbled
from sounding.assessment.wording.numbers import DOSE, NUMBER
from sounding.assessment.wording.phrases import phrases
from sounding.assessment.wording.speech import tidy
from sounding.model import Heading

_SUREST = 3.0
_FORM = 4.0
_DRUG = 3.0
_QUANTITY = 1.0
# Below these log odds from the finder, a remark is not taken for what its form suggests.
_POSSIBLE_FROM = -3.0
_LIKELY_FROM = 0.0

_ORDER = (
    r"order|start|stop|continue|keep|take|cut|increase|reduce|raise|lower|switch|taper|add|try|use|avoid|get|call|phone|ring|"
    r"message|come|go|return|follow|book|bring|make|stay|hold|drink|eat|lock|let (?:me|us) know|don't|do not|please"
)
_TO_BE_DONE = phrases(
    r"\w+'ll|will|won't|(?:going|need|needs|have|has|I'd like|I want|want you|like you|plan is) to|gonna|"
    r"wan ?na|let's|should|(?:we|you) can",
    r"recommend|suggest|advise|encourage|I want you|(?:starts|stops|goes (?:up|down)|stays)",
    r"(?:I'm|I am|we're|we are) (?:also |not )?(?:start|stopp|order|referr|send|prescrib|increas|add|writ|book|switch|"
    r"putt|giv|keep|rais|lower|reduc|arrang|admitt|chang|sign)ing",
    rf"(?:^|(?<=, )|(?<=\bthen )|(?<=\bjust )|(?<=\bis ))(?:{_ORDER})|^(?:we'll|well) (?:do|draw|get|start|see|check)",
    r"^you come back|^see you|would like to|you need",
)
_CARE = phrases(
    r"medic(?:ine|ation)s?|meds|tablets?|pills?|doses?|prescri\w+|refills?|milligrams?|mg|injections?|depot",
    r"antidepressants?|antipsychotics?|ssri|mood stabili[sz]er|(?<!in )order(?:ing)?|tests?|testing|ct|eeg|ect|tms",
    r"labs?|lab work|blood ?(?:tests?|work|count|pressure|sugar)|bloods|urine|e[ck]g|mri|scan|x-?ray|screen|"
    r"thyroid|levels?|ultrasound",
    r"therapy|counsel+ing|c ?b ?t|d ?b ?t|program(?:me)?|refer\w*|support group|social worker|nurse|advocate|"
    r"specialist",
    r"hospital|inpatient|admit\w*|admission|emergency|ER|A&E|988|911|999|crisis|safety plan|safe|guns?|pistol",
    r"letter|sick note|medical leave|off work|diary|exercise|alcohol|wine|coffees?|caffeine|drinking|smoking",
)
_NEXT_VISIT = phrases(
    r"(?:see you|come back|meet|follow.?up|review|phone you|call you|appointment|check in)\b.{0,30}?\b"
    rf"(?:in (?:about )?(?:{NUMBER}|an?|a few|a couple)|next \w+|tomorrow|within|\w+(?<!to)day)"
)
_WARNING = phrases(r"(?:can|may|might|could) (?:cause|make you (?:\w+y|sick|gain))|side effects? (?:are|is|include)")
_HOSPITAL = phrases(r"(?:send\w*|admit\w*|want|get|need) you (?:\w+ ){0,3}hospital|you need (?:\w+ ){0,4}hospital")
_SAFETY_PLAN = phrases(r"(?:safety|crisis) plan")
# What is to be done here is only more talk, in this visit.
_MORE_TALK = phrases(
    r"(?:to|'ll|will|let's|can|me) (?:\w+ )?(?:hear|know|ask you|understand|talk (?:\w+ ){0,3}about|go over|"
    r"discuss|come back to|"
    r"explain|tell you|start with|say)|tell me|wonder\w*|look at|exam\w*"
)
_NAMES_IT = re.compile(
    r"\b(?:this|it|that|what you(?:'re| are)? \w+|the name for [\w ]+?)(?: is|'s| (?:might|may|could) be|"
    r" (?:sounds|looks) like)|"
    r"\byou(?: (?:\w+ )?have|'ve got|(?:'re| are) (?:having|experiencing|suffering from|dealing with)| meet)|"
    r"\b(?:consistent with|suggests?|points? to|rule out|(?:diagnosis|impression) (?:is|of)|diagnose|I don't find)",
    re.I,
)
_A_CONDITION = re.compile(
    rf"(?:,? [\w'-]+){{0,5}}?,? (?:{DISORDERS}|psychiatric illness|grief|insomnia|dependence)\b", re.I
)
_IN_GENERAL = phrases(r"if|when|whether|people|sometimes|often|usually|someone|somebody")
_OF_THE_PATIENT = phrases(r"you|your|he|she|his|her|patient|affect|speech|insight")
_A_RESULT = phrases(NUMBER, r"normal|negative|positive|fine|high|low|clear|raised|elevated")
_PLANS = "The doctor plans to do something for the patient, or tells the patient what to do."
_RISK_RATED = phrases(r"risk\b.{0,30}\b(?:low|moderate|high|elevated)|(?:low|moderate|high|elevated) (?:\w+ )?risk")


@dataclass(frozen=True)
class Remark:
    """A remark with a `claim` has only part of a step's form, and counts only if the verifier upholds that."""

    heading: Heading
    weight: float
    claim: Claim | None = None


def stated(words: str, odds: Mapping[Heading, float]) -> Remark | None:
    said = tidy(words)
    if not content_words(said) or asks_something(said):
        return None
    is_step = odds["plan"] > _POSSIBLE_FROM and _is_a_step(said)
    # Form is enough if the finder also sees a plan, or if the step is about a drug or the hospital.
    is_clear_step = is_step and (odds["plan"] > _LIKELY_FROM or _is_specific(said))
    heading = _finding(said, odds, is_step) or ("plan" if is_clear_step else None)
    weight = _DRUG * names_a_drug(said) + _QUANTITY * bool(QUANTITY.search(said))
    if heading:
        return Remark(heading, weight + _FORM + min(max(odds[heading], 0), _SUREST))
    if is_step or (odds["plan"] > _LIKELY_FROM and _may_be_a_step(said)):
        claim = Claim((said, "Okay."), _PLANS)
        return Remark("plan", weight + min(odds["plan"], _SUREST), claim)
    return None


def _finding(said: str, odds: Mapping[Heading, float], is_step: bool) -> Heading | None:
    if _RISK_RATED.search(said) and has_cue("risk", said) and not _IN_GENERAL.search(said.partition("risk")[0]):
        return "risk"
    if _is_a_diagnosis(said) and odds["assessment"] > _POSSIBLE_FROM and not (is_step and names_a_drug(said)):
        return "assessment"
    if is_step or is_garbled(said):
        return None
    if has_cue("mental_status", said) and _OF_THE_PATIENT.search(said) and odds["mental_status"] > _LIKELY_FROM:
        return "mental_status"
    is_result = has_cue("medical_history", said) and _A_RESULT.search(said) and not _IN_GENERAL.search(said)
    return "medical_history" if is_result and odds["medical_history"] > _POSSIBLE_FROM else None


def _is_a_diagnosis(said: str) -> bool:
    return any(
        _A_CONDITION.match(said, naming.end()) and not _IN_GENERAL.search(said, 0, naming.start())
        for naming in _NAMES_IT.finditer(said)
    )


def _is_a_step(said: str) -> bool:
    """Whether a remark says that something will be done, and names a part of care."""
    if _WARNING.search(said) or _SAFETY_PLAN.search(said) or _NEXT_VISIT.search(said):
        return True
    acted_on = ", and ".join(part for part in said.split(", and ") if not _MORE_TALK.search(part))
    is_care = names_a_drug(acted_on) or _CARE.search(acted_on)
    return bool(_TO_BE_DONE.search(said) and is_care)


def _is_specific(said: str) -> bool:
    return names_a_drug(said) or bool(_WARNING.search(said) or _HOSPITAL.search(said))


def _may_be_a_step(said: str) -> bool:
    has_half_the_form = _TO_BE_DONE.search(said) or names_a_drug(said) or DOSE.search(said)
    return bool(has_half_the_form) and not is_garbled(said) and not _MORE_TALK.search(said)
