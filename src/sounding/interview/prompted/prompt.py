"""What the prompted agents share: templates, schemas, and a memory that cannot outgrow the window."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sounding.interview.state import State
from sounding.model import Message
from sounding.transcript import Turn

Schema = Mapping[str, Any]

_RECENT_TURNS = 6
_RECENT_CHARACTERS = 1500
_SUMMARY_CRITERIA = 24

_TEMPLATES = Environment(
    loader=PackageLoader("sounding.interview.prompted", "."),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Speech is written as a JSON string, so that it cannot pass for another line of the prompt.
_TEMPLATES.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)


def messages(template: str, **values: object) -> list[Message]:
    """A template's `system` and `user` blocks."""
    loaded = _TEMPLATES.get_template(f"{template}.jinja")
    context = loaded.new_context(values)
    system, user = ("".join(loaded.blocks[role](context)).strip() for role in ("system", "user"))
    return [Message(role="system", content=system), Message(role="user", content=user)]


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


def record_of(**fields: Schema) -> Schema:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def list_of(item: Schema, most: int) -> Schema:
    return {"type": "array", "items": item, "maxItems": most}


def text_of(most: int) -> Schema:
    return {"type": "string", "maxLength": most}
