"""Screen the interviewer's words in a recording, since some of them may really be the patient's."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sounding.risk.findings import Detector, Finding
from sounding.transcript import Quote, Role, Transcript, Turn

_SPEAKER = re.compile(r"\b(?:i|me|my|myself|we)\b", re.I)
_LISTENER = re.compile(r"\b(?:you|your|yourself)\b(?! know\b)", re.I)
_SHORT_ANSWER = re.compile(r"\W*(?:yes|yeah|yep|sometimes|often|maybe)\b", re.I)


class _Part(NamedTuple):
    quote: Quote
    role: Role


def misplaced_findings(transcript: Transcript, detector: Detector, since: int) -> list[Finding]:
    """Risk in what the interviewer said, read as if the speakers had been mixed up.

    Only a present risk counts. A denial or a history under the wrong name must not reach the note.
    """
    parts = list(_parts(transcript))
    first = next((place for place, part in enumerate(parts) if part.quote.turn >= since), len(parts))
    turns = tuple(Turn(speaker="", role=part.role, text=part.quote.text) for part in parts)

    def in_transcript(quote: Quote) -> Quote:
        whole = parts[quote.turn].quote
        return transcript.quote(whole.turn, whole.start + quote.start, whole.start + quote.end)

    findings = []
    for finding in detector.detect(Transcript(id=transcript.id, turns=turns), first):
        quotes = [quote for quote in map(in_transcript, finding.quotes) if _may_be_misplaced(transcript, quote)]
        if quotes and finding.standing in ("alert", "possible"):
            findings.append(finding.model_copy(update={"quotes": tuple(quotes)}))
    return findings


def _may_be_misplaced(transcript: Transcript, quote: Quote) -> bool:
    """A follow-up interview adds typed turns to the recorded ones. They have no time, and their speaker is certain."""
    was_typed = transcript.format == "interview" and transcript.turns[quote.turn].start is None
    return not was_typed and transcript.supports(quote, ["interviewer"])


def _parts(transcript: Transcript) -> Iterator[_Part]:
    """The speech with roles by its wording alone: whatever is not a question is read as the patient's answer."""
    for number, turn in enumerate(transcript.turns):
        # What comes before a turn's question is Sounding's own text, such as the mark of a gap in the recording.
        said = [sentence for sentence in transcript.sentences(number) if sentence.end > turn.question_start]
        for is_asked, run in groupby(said, key=lambda sentence: _is_asked(sentence.text)):
            sentences = list(run)
            quote = transcript.quote(number, sentences[0].start, sentences[-1].end)
            yield _Part(quote, "interviewer" if is_asked else "patient")


def _is_asked(sentence: str) -> bool:
    """Whether it is a question or advice to the listener, which shows no risk whoever says it."""
    is_question, is_to_listener = sentence.endswith("?"), bool(_LISTENER.search(sentence))
    if _SPEAKER.search(sentence):
        return is_question and is_to_listener
    return is_question or (is_to_listener and not _SHORT_ANSWER.match(sentence))
