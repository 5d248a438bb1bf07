"""Where each topic belongs in a note, and the word that introduces it there."""

from sounding.model import Heading
from sounding.topics import Topic

# A topic with no label is plain from its heading.
_LABELS_UNDER: dict[Heading, dict[Topic, str]] = {
    "presenting_complaint": {"complaint": ""},
    "present_illness": {
        "onset": "course",
        "trauma": "trauma",
        "mood": "mood",
        "interest": "interest",
        "sleep": "sleep",
        "energy": "energy",
        "appetite": "appetite and weight",
        "concentration": "concentration",
        "guilt": "view of self",
        "anxiety": "anxiety",
        "eating": "eating",
        "memory": "memory",
        "anger": "temper",
        "physical": "physical symptoms",
        "function": "functioning",
        "avoidance": "avoidance",
        # To head a patient's words "Mania" or "Psychosis" would be a diagnosis, which is the clinician's to make.
        "panic": "",
        "obsessions": "",
        "mania": "",
        "psychosis": "",
        "illness": "",
    },
    "psychiatric_history": {"psych": ""},
    "medical_history": {"medical": "", "results": "", "allergy": "allergies"},
    "medicines": {"medicine": "", "effects": "side effects", "adherence": "adherence"},
    "substance_use": {
        "alcohol": "alcohol",
        "tobacco": "nicotine",
        "caffeine": "caffeine",
        "drugs": "drugs",
        "substances": "",
    },
    "family_history": {"family": ""},
    "social_history": {
        "background": "",
        "home": "home",
        "relationships": "",
        "support": "supports",
        "work": "occupation",
        "money": "finances",
        "legal": "legal",
    },
    "mental_status": {"mse": ""},
    "risk": dict.fromkeys(
        ("ideation", "method", "intent", "attempts", "means", "protective", "violence", "rating"), ""
    ),
    "assessment": {"assessment": ""},
    "plan": {"plan": "", "safety": ""},
}
HEADING_OF: dict[Topic, Heading] = {topic: heading for heading, topics in _LABELS_UNDER.items() for topic in topics}
LABEL_OF: dict[Topic, str] = {topic: label for topics in _LABELS_UNDER.values() for topic, label in topics.items()}
