"""Words that several outputs share."""

from sounding.assessment.note_parts import HEADINGS, RiskAnswer, RiskTopic
from sounding.assessment.result import ItemStatus, Section
from sounding.model import Heading, RiskKind

DISCLAIMER = "Drafted by software for a clinician to review. This is not a diagnosis. Sounding is not a medical device."
NOT_SCORED = "Not scored"
POSSIBLE_RISK = "Possible risk. Please review."
SCREEN_CAVEAT = "The screen can miss things. It does not replace a risk assessment."

RISK_NAMES: dict[RiskKind, str] = {
    "suicide": "Suicidal thoughts or behaviour",
    "self_harm": "Self-harm",
    "violence": "Harm to others",
    "psychosis": "Psychotic symptoms",
    "abuse": "Abuse or danger from others",
}
URGENT_OUTCOME = "Needs urgent review"
ALERT_NAMES: dict[str, str] = {
    **{str(kind): name for kind, name in RISK_NAMES.items()},
    "unscreened": "Not screened for risk",
    "urgent_outcome": URGENT_OUTCOME,
    "consent_withdrawn": "Consent withdrawn",
}
SECTION_TITLES: dict[Section, str] = {
    "symptoms": "Symptoms",
    "biological": "Biological factors",
    "social": "Social factors",
    "risk": "Risk factors",
}
HEADING_NAMES: dict[Heading, str] = {heading: heading.replace("_", " ").capitalize() for heading in HEADINGS}
RISK_TOPICS: dict[RiskTopic, str] = {
    "ideation": "Suicidal ideation",
    "plan": "Suicide plan",
    "intent": "Intent",
    "attempts": "Attempts",
    "means": "Access to means",
    "protective_factors": "Protective factors",
    "safety_plan": "Safety plan",
}
RISK_ANSWERS: dict[RiskAnswer, str] = {
    "quoted": "reported",
    "denied": "denied",
    "avoided": "question avoided",
    "not_asked": "not asked",
}
STATUS_WORDS: dict[ItemStatus, str] = {
    "rated": "Rated",
    "estimated": "Estimated",
    "not_discussed": "Not discussed",
    "failed": "Failed",
}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
