"""What a language model remembers of an interview: a record that only grows, so a server reads each turn once."""

from collections.abc import Mapping
from dataclasses import dataclass

from sounding.interview.state import State
from sounding.transcript import Turn

_RECENT_TURNS = 6
_RECENT_CHARACTERS = 1500
_SUMMARY_CRITERIA = 24
# A prompt may fill about half of the window. The instructions and the summary take their share first.
_CHARACTERS_A_TOKEN, _OTHER_CHARACTERS = 4, 4000
_LABEL_CHARACTERS = 150

# By criterion: its text, and whether it holds.
Verdicts = dict[str, tuple[str, bool]]


@dataclass(frozen=True)
class Entry:
    """A question, the sentences of its answer, and what they settled."""

    question: str
    sentences: tuple[str, ...]
    settled: Verdicts

    @property
    def characters(self) -> int:
        return len(self.question) + sum(map(len, self.sentences)) + _LABEL_CHARACTERS


def remembered(state: State, window: int) -> tuple[Verdicts, list[Entry]]:
    """A summary, and the entries since. The summary moves up only when the record is full, as that loses the cache."""
    entries, start, size = _entries(state), 0, 0
    room = max(window // 2 * _CHARACTERS_A_TOKEN - _OTHER_CHARACTERS, _RECENT_CHARACTERS)
    for place, entry in enumerate(entries):
        size += entry.characters
        if size > room:
            while start < place and size > _RECENT_CHARACTERS:
                size -= entries[start].characters
                start += 1
    earlier = {id_: verdict for entry in entries[:start] for id_, verdict in entry.settled.items()}
    return _most_telling(earlier), entries[start:]


def recent_turns(state: State) -> list[Turn]:
    """The latest whole turns before the last answer."""
    turns = list(state.turns[len(state.plan.earlier) : state.last_answer.turn][-_RECENT_TURNS:])
    while len(turns) > 1 and sum(len(turn.text) for turn in turns) > _RECENT_CHARACTERS:
        del turns[0]
    return turns


def standing_verdicts(state: State) -> Verdicts:
    """What is settled now, and so could be contradicted."""
    return _most_telling(_described(state, state.knowledge.settled))


def _entries(state: State) -> list[Entry]:
    entries, decisions = [], iter(state.decisions)
    for number in range(len(state.plan.earlier), len(state.turns)):
        if state.turns[number].role == "patient":
            settled = {}
            if (decided := next(decisions, None)) and decided.decision.action in ("met", "not_met"):
                settled[decided.topic] = decided.decision.action == "met"
            sentences = tuple(sentence.text for sentence in state.transcript.sentences(number))
            entries.append(Entry(state.turns[number - 1].text, sentences, _described(state, settled)))
    return entries


def _described(state: State, settled: Mapping[str, bool]) -> Verdicts:
    shown = state.plan.criteria.keys() - state.plan.safety_criteria.keys()
    return {id_: (state.plan.criteria[id_].text, holds) for id_, holds in settled.items() if id_ in shown}


def _most_telling(verdicts: Verdicts) -> Verdicts:
    """When there are many, the oldest denials give way first."""
    kept = sorted(verdicts, key=lambda id_: verdicts[id_][1])[-_SUMMARY_CRITERIA:]
    return {id_: verdict for id_, verdict in verdicts.items() if id_ in kept}
