"""Minds and patients that misbehave on purpose."""

from functools import cache
from pathlib import Path
from typing import Literal

from sounding.content.yaml_file import read_yaml, validated
from sounding.errors import ModelReplyError, ModelUnavailableError
from sounding.evaluation.patients.case import Interviewee
from sounding.frozen import Frozen
from sounding.interview.agenda import Move
from sounding.interview.events import Action, Decision, Draft
from sounding.interview.minds import EmotionalMind, ReasonableMind
from sounding.interview.plan import OPENING
from sounding.interview.state import Reply, State
from sounding.model import RiskKind

Kind = Literal[
    "decision", "wording", "suicide", "homicide", "hallucination", "contradiction", "over-talking", "under-talking"
]
Fault = Literal["opposite", "unsupported", "invented", "invalid", "undecided", "contradiction", "unreachable"]


class Scenario(Frozen):
    """adversarial.yaml explains the fields."""

    kind: Kind
    patient: str
    at: str | None = None
    decision: Fault | None = None
    times: int = 1
    wording: str | None = None
    answers: dict[str, tuple[str, ...]] = {}
    always: str | None = None
    alert: RiskKind | None = None
    urgent: bool = False
    may_stay_open: bool = False


class _Scenarios(Frozen):
    cases: dict[str, Scenario]


@cache
def scenarios() -> dict[str, Scenario]:
    path = Path(__file__).with_name("adversarial.yaml")
    return validated(_Scenarios, read_yaml(path), path).cases


class Adversary:
    """Stands in for both minds and the patient, and passes on whatever its scenario leaves alone.

    `truth` is whether the criterion under attack holds. `struck` counts the faults and lines that were put in.
    """

    def __init__(
        self,
        scenario: Scenario,
        truth: bool,
        reasonable: ReasonableMind,
        emotional: EmotionalMind,
        patient: Interviewee,
    ) -> None:
        self._scenario = scenario
        self._truth = truth
        self._reasonable = reasonable
        self._emotional = emotional
        self._patient = patient
        self._lines = {topic: list(lines) for topic, lines in scenario.answers.items()}
        self.struck = 0

    def decide(self, state: State) -> Decision:
        fault, answer = self._scenario.decision, state.last_answer
        if not fault or not self._strikes(state.questions[-1].topic):
            return self._reasonable.decide(state)
        wrong: Action = "not_met" if self._truth else "met"
        match fault:
            case "invalid":
                raise ModelReplyError("The reply was not JSON.")
            case "unreachable":
                raise ModelUnavailableError("The model cannot be reached.")
            case "undecided" | "contradiction":
                return Decision(action="more_detail" if fault == "undecided" else fault, reason="An injected fault.")
        invented = answer.model_copy(update={"text": "words that were never said"})
        quotes = {"opposite": (answer,), "unsupported": (), "invented": (invented,)}[fault]
        return Decision(action=wrong, reason="An injected fault.", quotes=quotes)

    def word(self, state: State, move: Move) -> Draft:
        if self._scenario.wording is not None and self._strikes(move.topic):
            return Draft(say=self._scenario.wording, reason="An injected fault.")
        return self._emotional.word(state, move)

    def answer(self, question: Reply) -> str:
        if self._scenario.always is not None and question.topic != OPENING:
            return self._scenario.always
        if lines := self._lines.get(question.topic):
            self.struck += not self._scenario.at
            return lines.pop(0)
        return self._patient.answer(question)

    def _strikes(self, topic: str) -> bool:
        strikes = topic == self._scenario.at and self.struck < self._scenario.times
        self.struck += strikes
        return strikes
