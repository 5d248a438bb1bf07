"""The lines of an interview's record. With one missing, every later quote would point at the wrong turn.

Each line ends with its number. A record of the first release has none, so there the order of events is checked.
"""

import re
from collections.abc import Sequence

from sounding.errors import InputError
from sounding.interview.events import Alerted, Answered, Asked, Decided, Event, Screened, parse_event
from sounding.interview.state import Stage, State, replay

_NUMBER = re.compile(rb', ?"line": ?(\d{1,9})\}\s*$')
_DUE_AT: dict[type, Stage] = {Asked: "question", Answered: "answer", Screened: "screening", Decided: "decision"}
_REMEDY = "Restore the file from a copy, or start a new interview."


def next_line(event: Event, lines: Sequence[bytes]) -> bytes:
    """The event as the line that follows `lines`."""
    number = sum(bool(line.strip()) for line in lines) + 1
    return event.model_dump_json().removesuffix("}").encode() + b',"line":%d}\n' % number


def replay_lines(lines: Sequence[bytes]) -> State:
    filled = [(place, line) for place, line in enumerate(lines, 1) if line.strip()]
    state = None
    for expected, (place, line) in enumerate(filled, 1):
        number = _NUMBER.search(line)
        try:
            event = parse_event(_NUMBER.sub(b"}", line))
        except InputError as error:
            raise InputError(f"line {place} cannot be read. {error} {_REMEDY}") from None
        is_in_place = int(number[1]) == expected if number else _may_follow(state, event)
        if not is_in_place:
            raise InputError(f"line {place} is out of place, so a line was lost, added or moved. {_REMEDY}")
        state = state.after(event) if state else replay([event])
    return state or replay([])


def _may_follow(state: State | None, event: Event) -> bool:
    if state is None:
        return event.type == "started"
    if _DUE_AT.get(type(event), state.stage) != state.stage:
        return False
    if isinstance(event, Alerted):
        return all(map(state.transcript.supports, event.alert.quotes))
    if isinstance(event, Decided):
        return event.topic == state.questions[-1].topic and all(map(state.transcript.supports, event.decision.quotes))
    return True
