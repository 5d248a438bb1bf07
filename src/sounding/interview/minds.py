"""The agents as the conductor sees them. Any method may raise `ModelError`."""

from typing import Protocol

from sounding.interview.agenda import Move
from sounding.interview.events import Decision, Draft, Proposal
from sounding.interview.state import State


class ReasonableMind(Protocol):
    def decide(self, state: State) -> Decision:
        """Judge `state.last_answer`, the reply to `state.questions[-1]`. That topic is not always a criterion."""


class EmotionalMind(Protocol):
    def word(self, state: State, move: Move) -> Draft:
        """One short, warm question on the move's topic. It is checked before the patient sees it."""


class UnstructuredAgent(Protocol):
    """A baseline that chooses its own questions and its own diagnosis."""

    def propose(self, state: State, must_decide: bool) -> Proposal: ...
