"""The fixed wording of a question, and the plain reading of an answer."""

import re
from collections.abc import Sequence

from sounding.interview.agenda import Move
from sounding.interview.plan import ANYTHING_ELSE, OPENING
from sounding.interview.script import Script
from sounding.interview.state import State


def own_question(state: State, move: Move, script: Script) -> str:
    """The question as the tree or the script words it."""
    if not (criterion := state.plan.criteria.get(move.topic)):
        fixed = {OPENING: script.opening, ANYTHING_ELSE: script.anything_else}
        return fixed.get(move.topic) or least_used(state, script.free_fallbacks)
    if move.style == "confirm":
        confirmed = sum(question.style == "confirm" for question in state.questions)
        return script.confirmations[confirmed % len(script.confirmations)].replace("{mention}", criterion.mention or "")
    return {"open": criterion.open, "gentle": criterion.gentle}.get(move.style) or criterion.closed


def question_answered(state: State) -> str:
    """The last question without its pleasantries. Confirming a mention stands for the closed question."""
    asked = state.questions[-1]
    criterion = state.plan.criteria.get(asked.topic)
    if not (criterion and asked.own_wording):
        return asked.say
    return {"open": criterion.open, "gentle": criterion.gentle}.get(asked.style) or criterion.closed


def least_used(state: State, lines: Sequence[str]) -> str:
    return min(lines, key=lambda line: sum(line in question.say for question in state.questions), default="")


def simplified(text: str) -> str:
    """Lower-case words, with no punctuation or apostrophes."""
    return " ".join(re.findall(r"\w+", re.sub(r"['’`]", "", text.lower())))
