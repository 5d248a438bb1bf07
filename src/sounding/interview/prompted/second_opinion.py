"""The Reasonable Mind on a small model, which by itself takes "I passed my check-up" for an illness."""

from sounding.interview.events import Decision
from sounding.interview.minds import ReasonableMind
from sounding.interview.state import State
from sounding.model import Reader


class SecondOpinion:
    """The built-in mind goes first. The model may settle what is left open, but only as the reader leans."""

    def __init__(self, builtin: ReasonableMind, model: ReasonableMind, reader: Reader) -> None:
        self._builtin = builtin
        self._model = model
        self._reader = reader

    def decide(self, state: State) -> Decision:
        first = self._builtin.decide(state)
        asked = state.questions[-1]
        criterion = state.plan.criteria.get(asked.topic)
        if not criterion or first.holds is not None or first.kind != "answer":
            return first
        second = self._model.decide(state)
        [chances] = self._reader.criteria([((asked.question, state.last_answer.text), criterion.text)])
        if second.holds != (chances["met"] > chances["not_met"]):
            return first
        verdict = {"action": second.action, "reason": second.reason, "quotes": second.quotes, "confidence": None}
        return first.model_copy(update=verdict)
