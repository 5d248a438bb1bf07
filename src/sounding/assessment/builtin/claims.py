"""The verifier's check of each sentence that says more than the words that it cites."""

from collections.abc import Sequence
from dataclasses import dataclass

from sounding.assessment.wording.phrases import count_words
from sounding.assessment.wording.questions import understand
from sounding.model import Dialogue, Reader
from sounding.transcript import Quote, Transcript

_UPHELD_FROM = 0.8
# The verifier's time grows with the words that it reads, and starting it costs as much as this many.
_WORDS_A_START = 15
# A short visit has about as many symptoms as a long one, so a transcript counts as between these lengths.
_SHORTEST_WORDS = 1100
_LONGEST_WORDS = 3600


@dataclass(frozen=True)
class Claim:
    """A sentence that the dialogue must bear out or, if it is `denied`, rule out."""

    dialogue: Dialogue
    sentence: str
    denied: bool = False


def dialogue_of(transcript: Transcript, quotes: Sequence[Quote]) -> Dialogue:
    """What a reader of the evidence sees: the quoted words of each turn, after their question."""
    lines: list[str] = []
    for turn in sorted({quote.turn for quote in quotes}):
        answer = " ".join(quote.text for quote in quotes if quote.turn == turn)
        lines += [understand(transcript.question_before(turn)).words, answer]
    return tuple(lines)


class Checker:
    """Has the verifier read a `share` of the transcript's length. A claim that there is no time for is not upheld."""

    def __init__(self, reader: Reader, transcript: Transcript, share: float) -> None:
        length = sum(count_words(turn.text) for turn in transcript.turns)
        self._reader = reader
        self._words = share * min(max(length, _SHORTEST_WORDS), _LONGEST_WORDS)

    def upheld(self, claims: Sequence[Claim]) -> set[Claim]:
        afforded = [claim for claim in claims if self._affords(claim)]
        verdicts = self._reader.criteria([(claim.dialogue, claim.sentence) for claim in afforded])
        return {
            claim
            for claim, verdict in zip(afforded, verdicts, strict=True)
            if verdict["not_met" if claim.denied else "met"] >= _UPHELD_FROM
        }

    def _affords(self, claim: Claim) -> bool:
        cost = _WORDS_A_START + count_words(" ".join([*claim.dialogue, claim.sentence]))
        if cost > self._words:
            return False
        self._words -= cost
        return True
