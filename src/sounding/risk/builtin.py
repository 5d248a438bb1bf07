"""The risk screen that runs under every engine."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from sounding.model import Dialogue, Reader, RiskKind, RiskLabel
from sounding.risk.findings import SCREENED_ROLES, Finding, Standing
from sounding.transcript import Passage, Quote, Transcript

# Recall wins: a passage alerts well before an alert is its likeliest reading.
_ALERT_FROM: dict[RiskKind, float] = {
    "suicide": 0.1,
    "self_harm": 0.12,
    "violence": 0.3,
    "psychosis": 0.25,
    "abuse": 0.25,
}
# Where the past is so much the likelier reading, the finding is shown as history instead.
_HISTORY_ODDS = 2
# An urgent alert ends an interview, so a faint one is never urgent: the safety follow-up decides instead.
_URGENT_FROM = 0.45
# A denial that was never given would reassure falsely, so it needs more than the other standings.
_QUIET_FROM: dict[Literal["history", "other_person", "denied"], float] = {
    "history": 0.35,
    "other_person": 0.5,
    "denied": 0.72,
}
_PASSAGE_WORDS = 70
_QUOTED_WHOLE_WORDS = 30

Reading = dict[RiskLabel, float]


@dataclass(frozen=True)
class _Hit:
    passage: Passage
    kind: RiskKind
    standing: Standing
    urgent: bool
    confidence: float


class ReaderDetector:
    """Reads every word of the patient, relatives and unknown speakers. Nothing is shortlisted."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def detect(self, transcript: Transcript, since: int = 0) -> list[Finding]:
        earlier = (turn for turn in reversed(range(since)) if transcript.turns[turn].role in SCREENED_ROLES)
        passages = transcript.passages(_PASSAGE_WORDS, SCREENED_ROLES, since=next(earlier, since))
        hits = self._read(transcript, [(passage, _dialogue(passage)) for passage in passages])

        # "Do you have a plan?" means something only after the answer that raised an alert.
        alerted = {(hit.passage, hit.kind) for hit in hits if hit.standing == "alert"}
        for before, passage in pairwise(passages):
            kinds = {kind for raised, kind in alerted if raised is before}
            if kinds and passage.question and passage.quote.turn != before.quote.turn:
                in_context = self._read(transcript, [(passage, _dialogue(before) + _dialogue(passage))])
                hits += [hit for hit in in_context if hit.urgent and hit.kind in kinds]

        return [
            Finding(
                kind=hit.kind,
                standing=hit.standing,
                urgent=hit.urgent,
                quotes=(self._quote(hit),),
                confidence=round(hit.confidence, 2),
                detector="builtin",
            )
            for hit in hits
            if hit.passage.quote.turn >= since
        ]

    def _read(self, transcript: Transcript, cases: list[tuple[Passage, Dialogue]]) -> list[_Hit]:
        hits = []
        for (passage, _), readings in zip(cases, self._reader.risks([case[1] for case in cases]), strict=True):
            by_relative = transcript.turns[passage.quote.turn].role == "other"
            for kind, reading in readings.items():
                # When a relative speaks of someone else, that is most likely the patient.
                alert = _alert(reading) + by_relative * reading["other_person"]
                past = reading["history"] >= max(_HISTORY_ODDS * alert, _QUIET_FROM["history"])
                if alert >= _ALERT_FROM[kind] and not past:
                    hits.append(_Hit(passage, kind, "alert", reading["urgent"] >= _URGENT_FROM, alert))
                elif standing := next((s for s, least in _QUIET_FROM.items() if reading[s] >= least), None):
                    hits.append(_Hit(passage, kind, standing, False, reading[standing]))
        return hits

    def _quote(self, hit: _Hit) -> Quote:
        """For an alert in a long passage, the one sentence that carries it, if one does."""
        passage = hit.passage
        if (
            hit.standing != "alert"
            or len(passage.sentences) == 1
            or len(passage.quote.text.split()) <= _QUOTED_WHOLE_WORDS
        ):
            return passage.quote
        readings = [r[hit.kind] for r in self._reader.risks([("", sentence.text) for sentence in passage.sentences])]
        carrying = [
            s
            for s, reading in zip(passage.sentences, readings, strict=True)
            if _alert(reading) >= _ALERT_FROM[hit.kind]
        ]
        return carrying[0] if len(carrying) == 1 else passage.quote


def _alert(reading: Reading) -> float:
    return reading["alert"] + reading["urgent"]


def _dialogue(passage: Passage) -> Dialogue:
    return passage.question, passage.quote.text
