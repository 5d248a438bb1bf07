"""The Reasonable Mind of a follow-up interview, which needs each item's frequency."""

from sounding.interview.events import Decision
from sounding.interview.state import State
from sounding.model import Reader
from sounding.quantities import days_in_fortnight


class ItemMind:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def decide(self, state: State) -> Decision:
        answer, item = state.last_answer, state.plan.criteria[state.questions[-1].topic]
        if (days := days_in_fortnight(answer.text)) is not None:
            reason = f"The patient states about {days:g} days in 14."
            return Decision(action="met" if days else "not_met", reason=reason, quotes=(answer,))
        chances = self._reader.symptoms([((state.questions[-1].question, answer.text), item.text)])[0]
        label = max(chances, key=lambda label: chances[label])
        if label in ("none", "present"):
            return Decision(action="more_detail", reason="The answer does not say how often.", quotes=(answer,))
        if label == "0":
            return Decision(action="not_met", reason="The patient denies it.", quotes=(answer,))
        return Decision(action="met", reason="The answer says how often.", quotes=(answer,))
