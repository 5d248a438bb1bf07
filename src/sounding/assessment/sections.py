"""Which of the patient's sentences belong in each of the first paper's four sections."""

from sounding.assessment.result import Section
from sounding.model import Heading
from sounding.reading.reading import Reading
from sounding.transcript import Quote

HEADINGS: dict[Section, tuple[Heading, ...]] = {
    "symptoms": ("presenting_complaint", "present_illness"),
    "biological": ("psychiatric_history", "medical_history", "medicines", "family_history"),
    "social": ("social_history",),
    "risk": ("substance_use", "risk"),
}
# A shorter sentence means little without its question.
_FEWEST_WORDS = 5


def sentences_for(reading: Reading, section: Section) -> list[Quote]:
    """The patient's sentences that can stand alone in a section, the clearest first."""
    found = [pair for heading in HEADINGS[section] for pair in reading.under(heading).items()]
    ranked = dict.fromkeys(sentence for sentence, _ in sorted(found, key=lambda pair: -pair[1]))
    return [sentence for sentence in ranked if reading.transcript.supports(sentence) and _stands_alone(sentence)]


def _stands_alone(sentence: Quote) -> bool:
    return len(sentence.text.split()) >= _FEWEST_WORDS and not sentence.text.endswith("?")
