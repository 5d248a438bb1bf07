"""The prompted agents' messages, with a memory that cannot outgrow the window."""

from sounding.interview.state import State
from sounding.model import Message
from sounding.prompting.templates import Templates
from sounding.transcript import Turn

_RECENT_TURNS = 6
_RECENT_CHARACTERS = 1500
_SUMMARY_CRITERIA = 24
_TEMPLATES = Templates(__file__)


def messages(template: str, **values: object) -> list[Message]:
    """A template's system message and user message."""
    return [Message(role=role, content=_TEMPLATES.render(template, role=role, **values)) for role in ("system", "user")]


def recent_turns(state: State) -> list[Turn]:
    """The latest whole turns before the last answer."""
    turns = list(state.turns[len(state.plan.earlier) : state.last_answer.turn][-_RECENT_TURNS:])
    while len(turns) > 1 and sum(len(turn.text) for turn in turns) > _RECENT_CHARACTERS:
        del turns[0]
    return turns


def running_summary(state: State) -> dict[str, tuple[str, bool]]:
    """The settled criteria's texts and verdicts. When there are many, the oldest denials give way first."""
    settled = [(id_, holds) for id_, holds in state.knowledge.settled.items() if id_ not in state.plan.safety_criteria]
    kept = sorted(settled, key=lambda pair: pair[1])[-_SUMMARY_CRITERIA:]
    return {id_: (state.plan.criteria[id_].text, holds) for id_, holds in settled if (id_, holds) in kept}
