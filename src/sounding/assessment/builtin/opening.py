"""The start of a visit: who the patient is, and why they came."""

from sounding.assessment.builtin.cues import has_cue
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.grammar import content_words
from sounding.assessment.wording.phrases import phrases
from sounding.assessment.wording.questions import understand
from sounding.assessment.wording.speech import standard, tidy
from sounding.transcript import Transcript

_OPENING_TURNS = 12
_FEWEST_CONTENT_WORDS = 2
_REASON_ASKED = phrases(
    r"(?:brings?|brought) you|help (?:you )?with|how can I help|can I do for|(?:sent|referred) you|whose idea",
    r"why (?:you're|you are|are you|they wanted|you came|you've come)|(?:visit|appointment) is (?:for|about)",
    r"reason for|what's (?:been )?(?:going on|happening|the (?:trouble|problem|matter))|made you (?:come|book|call)",
    r"here today|wanted you seen|in your own words|what happened|seems to be the|(?:been )?(?:troubling|bothering) you",
    r"(?:like|want) to (?:talk about|start|work on)|how have (?:things|you|the [\w ]+?) been(?! \w+ing)",
)
_HOUSEKEEPING = phrases(
    r"date of birth|(?:full|your) name|call you|address|hear me|see me (?:okay|ok|alright)|parking",
    r"find(?:ing)? (?:us|the (?:place|office|clinic))|sounds? (?:okay|ok|good)|make sense|"
    r"ready to (?:get started|start|begin)|(?:okay|ok|alright) (?:if|with you)",
)


def is_housekeeping(speech: str) -> bool:
    """Whether the interviewer's last question was about the visit itself, so that its answer is no history."""
    question = standard(understand(speech).words)
    return bool(_HOUSEKEEPING.search(question)) and not _REASON_ASKED.search(question)


def reason_turn(transcript: Transcript) -> int | None:
    """The first answer that says why the patient came."""
    for number, turn in enumerate(transcript.turns[:_OPENING_TURNS]):
        speech = transcript.question_before(number)
        if turn.role == "interviewer" or is_housekeeping(speech) or not _REASON_ASKED.search(standard(speech)):
            continue
        if any(len(content_words(part.text)) >= _FEWEST_CONTENT_WORDS for part in clauses(transcript, number)):
            return number
    return _volunteered(transcript)


def _volunteered(transcript: Transcript) -> int | None:
    """If nobody asked why, a trouble that is told in answer to an opening "How...?" stands for the reason."""
    for exchange in transcript.exchanges()[:1]:
        is_open = tidy(understand(exchange.question).words).lower().startswith(("how has", "how have", "how are"))
        if is_open and has_cue("present_illness", exchange.answer):
            return exchange.turn
    return None
