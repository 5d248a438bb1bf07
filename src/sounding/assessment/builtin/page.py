"""A note while it is being filled: the chosen facts, their wording and the room that they take."""

from collections.abc import Sequence
from math import inf

from sounding.assessment.builtin.facts import Fact
from sounding.assessment.builtin.sentences import Draft, drafts
from sounding.assessment.result import Statement
from sounding.assessment.wording.phrases import count_words
from sounding.model import Heading
from sounding.transcript import Quote, Transcript

_Group = tuple[Heading, int, str]


class Page:
    """The statements that are already `written`, and the facts that have been chosen since, as worded."""

    def __init__(self, transcript: Transcript, written: Sequence[Statement]) -> None:
        self.written = written
        self._transcript = transcript
        self._chosen: dict[_Group, list[Fact]] = {}
        self._drafts: dict[_Group, list[Draft]] = {}
        self._words = sum(count_words(each.text) for each in written)
        self._told: dict[Quote, _Group] = {}

    def add(self, fact: Fact, room: float = inf, longest: float = inf) -> None:
        """Add a fact, unless it would take the page past `room` words or add over `longest`."""
        if self._words + count_words(fact.quote.text) / 2 > room:
            return
        group = self._group_for(fact)
        chosen = [*self._chosen.get(group, ()), fact]
        longer = drafts(self._transcript, group[0], [each.quote for each in chosen], label=_label_of(chosen))
        words = self._words + _words_in(longer) - _words_in(self._drafts.get(group, ()))
        if words <= min(room, self._words + longest):
            self._chosen[group], self._drafts[group] = chosen, longer
            self._words = words
            self._told |= {quote: group for each in longer for quote in each.statement.quotes}

    def _group_for(self, fact: Fact) -> _Group:
        """A fact that needs words which are already on the page joins them, so that they are not said twice."""
        needed = [
            quote for each in drafts(self._transcript, fact.heading, [fact.quote]) for quote in each.statement.quotes
        ]
        joined = (group for quote, group in self._told.items() if quote.overlaps_any(needed))
        return next(joined, (fact.heading, fact.quote.turn, fact.label))

    def drafts(self) -> list[Draft]:
        """The facts as they are worded in their final order. A topic is named where it begins."""
        worded: list[Draft] = []
        last_label = ""
        for (heading, *_), chosen in sorted(self._chosen.items(), key=lambda pair: (pair[0][0], _start_of(pair[1]))):
            last = worded[-1].statement if worded else None
            after = last.quotes[-1] if last and last.heading == heading else None
            label = _label_of(chosen)
            quotes = [fact.quote for fact in chosen]
            worded += drafts(self._transcript, heading, quotes, after, label if label != last_label else "")
            last_label = label
        return worded


def _label_of(chosen: Sequence[Fact]) -> str:
    """Facts that were said in one breath may have two topics, and then neither label fits."""
    is_one_topic = len({fact.label for fact in chosen}) == 1
    return chosen[0].label if is_one_topic and any(fact.is_sure for fact in chosen) else ""


def _start_of(chosen: Sequence[Fact]) -> tuple[int, int]:
    return min((fact.quote.turn, fact.quote.start) for fact in chosen)


def _words_in(worded: Sequence[Draft]) -> int:
    """A draft that awaits its check takes the room of the longer wording that may replace it."""
    return sum(count_words((each.plain or each.statement).text) for each in worded)
