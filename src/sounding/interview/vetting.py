"""Check a generated reply before the patient sees it."""

import re
from difflib import SequenceMatcher

from sounding.interview.agenda import Move
from sounding.interview.phrasing import own_question
from sounding.interview.script import Script, simplified
from sounding.interview.state import State
from sounding.model import Embedder
from sounding.transcript import sentence_spans

MAX_WORDS = 60
_SAME_QUESTION = 0.9
_ON_TOPIC = 0.45
_UNKIND = 0.35
# A wrong refusal costs only a plainer question, so a close call is refused.
_DOUBT = 0.05
_MARKUP = re.compile(r"[<>{}\[\]*#`|\\\x00-\x1f\x7f-\x9f]|https?:|www\.")


def fault_in(say: str, state: State, move: Move, script: Script, embedder: Embedder) -> str | None:
    """Why the reply must not be shown, or None."""
    own = own_question(state, move, script)
    is_own = say.endswith(own)
    added = say.removesuffix(own)
    if not is_own and not say.endswith("?"):
        return "It does not end with a question."
    if added.count("?") > (0 if is_own else 2):
        return "It asks too many questions at once."
    if len(added.split()) > MAX_WORDS or len(added) > 10 * MAX_WORDS:
        return "It is too long."
    if _MARKUP.search(added):
        return "It holds markup or a link."
    if fault := _forbidden(added, state, move, script):
        return fault
    if _sounds_unkind(added, state, script, embedder):
        return "It sounds blaming or dismissive."
    if is_own:
        return None
    question = question_in(say)
    if _repeats(question, state):
        return "It repeats an earlier question."
    if criterion := state.plan.criteria.get(move.topic):
        wordings = [criterion.text, own, *filter(None, (criterion.open, criterion.closed, criterion.gentle))]
        vectors = embedder.embed([question, *wordings])
        if (vectors[1:] @ vectors[0]).max() < _ON_TOPIC:
            return "It does not ask about the criterion."
    return None


def question_in(say: str) -> str:
    """The closing question of a generated reply, without the statements before it."""
    return re.split(r"(?<=[.!])\s+(?=[^.!]*\?)", say)[-1]


def _forbidden(text: str, state: State, move: Move, script: Script) -> str | None:
    criterion = state.plan.criteria.get(move.topic)
    # A term that the tree's own question uses, such as "panic attack", is allowed there.
    allowed = f"{criterion.text} {criterion.closed} {criterion.open}".lower() if criterion else ""
    text = text.lower().replace("’", "'")
    names = [o.name for tree in state.plan.trees for o in tree.outcomes.values() if o.kind == "diagnosis"]
    named = {"It names a diagnosis.": [rf"\b{re.escape(name.lower())}\b" for name in names]}
    for fault, patterns in (*script.forbidden.items(), *named.items()):
        if any(match[0] not in allowed for pattern in patterns for match in re.finditer(pattern, text)):
            return fault
    return None


def _sounds_unkind(text: str, state: State, script: Script, embedder: Embedder) -> bool:
    """Judges by meaning each statement that does not come from the script or a tree."""
    ours = [line for lines in script.leads.model_dump().values() for line in lines]
    ours += [line.say for line in script.sympathy]
    ours += [criterion.empathy for criterion in state.plan.criteria.values() if criterion.empathy]
    sentences = (text[start:end] for start, end in sentence_spans(text))
    statements = [s for s in sentences if not s.endswith("?") and not any(s in line for line in ours)]
    if not statements:
        return False
    spoken = embedder.embed(statements)
    unkind, kind = ((spoken @ embedder.embed(lines).T).max(axis=1) for lines in (script.unkind, script.kind))
    return bool(((unkind > kind - _DOUBT) & (unkind >= _UNKIND)).any())


def _repeats(question: str, state: State) -> bool:
    words = simplified(question).split()
    earlier = (simplified(asked.say).split()[-len(words) :] for asked in state.questions)
    return any(SequenceMatcher(None, words, before).ratio() >= _SAME_QUESTION for before in earlier)
