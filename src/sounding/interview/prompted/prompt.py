"""The prompted agents' messages. What calls have in common goes first, and the task last."""

from sounding.interview.prompted.memory import remembered
from sounding.interview.state import State
from sounding.model import Message
from sounding.prompting.templates import Templates

TEMPLATES = Templates(__file__)


def messages(brief: str, state: State, window: int, task: str) -> list[Message]:
    """The template `brief`, the record of the interview, and then the task."""
    summary, entries = remembered(state, window)
    texts = [TEMPLATES.render("settled", verdicts=summary)]
    for entry in entries:
        texts += [TEMPLATES.render("exchange", entry=entry), TEMPLATES.render("settled", verdicts=entry.settled)]
    system = Message(role="system", content=TEMPLATES.render(brief))
    return [system, *(Message(role="user", content=text) for text in (*texts, task) if text)]
