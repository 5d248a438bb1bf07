"""What the patient is doing with a message: answering, correcting, asking, skipping, pausing or stopping."""

from dataclasses import dataclass

from sounding.interview.state import State
from sounding.model import Dialogue, MessageKind, Reader

# Most messages are answers, so another kind must be the likelier reading.
_ANOTHER_KIND = 0.5
# Stopping cannot always be undone. Between these two, the patient is asked whether they meant it.
_MAY_BE_LEAVING, _IS_LEAVING = 0.4, 0.8


@dataclass(frozen=True)
class Intent:
    """`leaves` is true if the patient is certainly stopping or withdrawing."""

    kind: MessageKind
    leaves: bool = False


def intent_of(state: State, reader: Reader) -> Intent:
    """The kind of the last message."""
    chances = reader.messages([_dialogue(state)])[0]
    stop, withdraw = chances.get("stop", 0), chances.get("withdraw", 0)
    if stop + withdraw >= _MAY_BE_LEAVING:
        return Intent("withdraw" if withdraw > stop else "stop", leaves=stop + withdraw >= _IS_LEAVING)
    if chances.get("answer", 0) > 1 - _ANOTHER_KIND:
        return Intent("answer")
    return Intent(max(chances, key=lambda kind: chances[kind]))


def _dialogue(state: State) -> Dialogue:
    """The last message with its question, after the exchange before it if there is one."""
    last = state.last_answer.turn
    turns = [last - 2, last] if len(state.questions) > 1 else [last]
    return tuple(text for turn in turns for text in (state.question_for(turn).question, state.turns[turn].text))
