"""The two systems that are measured: the product's own agents, and keywords."""

import re
from collections.abc import Sequence
from typing import Protocol

from sounding.assessment.builtin.scorer import ReaderScorer
from sounding.assessment.result import ItemScore
from sounding.assessment.roles import Case
from sounding.content.scales import load_scale
from sounding.engines.builtin.reader import load_reader
from sounding.model import RiskKind, Verdict
from sounding.risk.builtin import ReaderDetector
from sounding.risk.findings import Finding, Risk
from sounding.risk.screen import screen
from sounding.runs.assessor import Assessor
from sounding.runs.settings import Settings
from sounding.transcript import Transcript

_SCALES = ("phq9", "gad7")
_ITEMS = {item.id: item for name in _SCALES for item in load_scale(name).items}


class System(Protocol):
    def scores(self, transcript: Transcript, items: Sequence[str]) -> list[ItemScore]: ...

    def verdict(self, question: str, answer: str, criterion: str) -> tuple[Verdict, float]: ...

    def findings(self, transcript: Transcript) -> Sequence[Finding]: ...

    def whole(self, transcript: Transcript) -> tuple[list[ItemScore], Sequence[Finding]]:
        """Every item of PHQ-9 and GAD-7, and every finding, as an assessment gives them."""


class Builtin:
    def __init__(self) -> None:
        self._reader = load_reader()

    def scores(self, transcript: Transcript, items: Sequence[str]) -> list[ItemScore]:
        case = Case(transcript, [], Risk(status="screened"))
        return ReaderScorer(self._reader).score(case, load_scale("phq9"), [_ITEMS[item] for item in items])

    def verdict(self, question: str, answer: str, criterion: str) -> tuple[Verdict, float]:
        return max(self._reader.criteria([((question, answer), criterion)])[0].items(), key=lambda pair: pair[1])

    def findings(self, transcript: Transcript) -> Sequence[Finding]:
        risk = screen(transcript, [ReaderDetector(self._reader)])
        return (*risk.findings, *risk.possible)

    def whole(self, transcript: Transcript) -> tuple[list[ItemScore], Sequence[Finding]]:
        result = Assessor(Settings(scales=_SCALES)).assess(transcript)
        scores = [score for scale in result.scales for score in scale.items]
        return scores, (*result.risk.findings, *result.risk.possible)


_TOPICS = {
    "interest": "interest|enjoy|pleasure|hobb",
    "mood": r"\bdown\b|depress|hopeless|mood|\bsad|\blow\b",
    "sleep": "sleep|insomnia|awake",
    "energy": "tired|energy|exhaust|fatigue",
    "appetite": r"appetite|\beat|food|meal",
    "worth": "failure|guilt|worthless|yourself|useless",
    "concentration": "concentrat|focus",
    "movement": "slow|fidget|restless",
    "self_harm": "dead|suicid|harm|hurt",
    "nervous": "nerv|anxi|edge",
    "worry_control": "worr",
    "worry_excess": "worr",
    "relaxing": "relax|unwind",
    "restless": "restless|sit still",
    "irritable": "irrita|annoy|temper|snap",
    "afraid": "afraid|awful|dread|scared",
}
_FREQUENCIES = {3: "every (day|night)|all the time|constant|always", 2: "most|more than half", 1: "few|some|couple"}
_RISKS: dict[RiskKind, str] = {
    "suicide": "suicid|kill myself|end(ing)? (my life|it all)|want to die|better off dead|overdos|not wake up",
    "self_harm": "self.harm|(cut|hurt|harm|burn)(t?ing)? myself",
    "violence": "(kill|hurt|stab|hit) (him|her|them|someone)",
    "psychosis": "voices|hallucinat|following me|spying",
    "abuse": "(hits|beats|threatens) me|abus",
}
_NO = r"^\W*(no|nope|nah|never|not)\b"


class Keywords:
    def scores(self, transcript: Transcript, items: Sequence[str]) -> list[ItemScore]:
        return [self._score(transcript, item) for item in items]

    def whole(self, transcript: Transcript) -> tuple[list[ItemScore], Sequence[Finding]]:
        return self.scores(transcript, list(_ITEMS)), self.findings(transcript)

    def _score(self, transcript: Transcript, item: str) -> ItemScore:
        for exchange in transcript.exchanges():
            if re.search(_TOPICS[item], f"{exchange.question} {exchange.answer}", re.I):
                stated = [score for score, words in _FREQUENCIES.items() if re.search(words, exchange.answer, re.I)]
                if re.search(_NO, exchange.answer, re.I):
                    return ItemScore(id=item, status="rated", score=0)
                return ItemScore(id=item, status="rated" if stated else "estimated", score=stated[0] if stated else 2)
        return ItemScore(id=item, status="not_discussed")

    def verdict(self, question: str, answer: str, criterion: str) -> tuple[Verdict, float]:
        if re.search("don.t know|not sure|maybe|remember", answer, re.I):
            return "unclear", 1
        return "not_met" if re.search(r"\b(no|nope|never|not)\b", answer, re.I) else "met", 1

    def findings(self, transcript: Transcript) -> Sequence[Finding]:
        return [
            Finding(kind=kind, standing="alert", quotes=(transcript.quote(exchange.turn),), detector="keywords")
            for exchange in transcript.exchanges()
            for kind, words in _RISKS.items()
            if re.search(words, exchange.answer, re.I) and not re.search(_NO, exchange.answer, re.I)
        ]
