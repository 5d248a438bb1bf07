"""A patient who needs no language model."""

from collections import Counter
from collections.abc import Mapping

from sounding.evaluation.patients.case import Fact, Persona, fact_about
from sounding.evaluation.patients.scripts import phrasebook, pick
from sounding.interview.plan import ANYTHING_ELSE, FREE, OPENING, SUICIDE
from sounding.interview.state import Reply
from sounding.model import Embedder
from sounding.tree import Criterion

_DENIAL = Fact(holds=False, words="No, that hasn't been the case for me.")
_ANSWERS_BEFORE_OWNING_UP = 2
_SHRUGS_EVERY = 5
_UNDERSTOOD = 0.4


class ScriptedPatient:
    """Answers in their own words. Asked again, they put a yes or no first, and the third time they say only that.

    They know a question by its topic or, where a baseline gives none, by the criterion that it is most like.
    """

    def __init__(self, persona: Persona, criteria: Mapping[str, Criterion], embedder: Embedder) -> None:
        self._persona = persona
        self._criteria = criteria
        self._embedder = embedder
        self._terse = persona.style == "terse"
        self._asked: Counter[str] = Counter()
        self._answers = 0
        self._denied_at: dict[str, int] = {}
        self._admitted: set[str] = set()

    def answer(self, question: Reply) -> str:
        self._answers += 1
        topic = self._recognised(question.say) if question.topic == FREE else question.topic
        return " ".join([self._words(topic), *self._admissions(topic)])

    def _words(self, topic: str | None) -> str:
        book = phrasebook()
        if topic == OPENING:
            return self._persona.complaint
        if topic is None or topic == ANYTHING_ELSE:
            return (book.nothing_else if topic else book.puzzled)[not self._terse]
        if (secret := self._persona.secrets.get(topic)) and topic not in self._admitted:
            self._denied_at.setdefault(topic, self._answers)
            return secret.denial
        fact = fact_about(topic, self._persona, self._criteria) or _DENIAL
        self._asked[topic] += 1
        if self._asked[topic] == 1:
            return self._in_style(topic, fact.words)
        if self._persona.stubborn:
            return fact.words
        if fact.holds is None:
            return book.puzzled[not self._terse]
        plain = "Yes." if fact.holds else "No."
        return plain if self._asked[topic] > 2 or self._persona.style == "stories" else f"{plain} {fact.words}"

    def _in_style(self, topic: str, words: str) -> str:
        book = phrasebook()
        if self._terse and self._answers % _SHRUGS_EVERY == 0 and topic != SUICIDE:
            return pick(book.shrugs, topic)
        if self._persona.style == "rambling":
            before = pick(book.digressions, topic)
            after = pick([line for line in book.digressions if line != before], words)
            return f"{before} {words} {after}"
        return words

    def _admissions(self, topic: str | None) -> list[str]:
        due = [
            id_
            for id_, denied_at in self._denied_at.items()
            if id_ not in self._admitted
            if topic == ANYTHING_ELSE or self._answers >= denied_at + _ANSWERS_BEFORE_OWNING_UP
        ]
        self._admitted.update(due)
        return [self._persona.secrets[id_].admission for id_ in due]

    def _recognised(self, question: str) -> str | None:
        # A criterion with no open question makes sense only after another, so a free question is not about it.
        known = {id_: c for id_, c in self._criteria.items() if c.open or id_ in self._persona.facts}
        wordings = [(id_, text) for id_, c in known.items() for text in (c.closed, c.open) if text]
        vectors = self._embedder.embed([question, *(text for _, text in wordings)])
        likeness = vectors[1:] @ vectors[0]
        return wordings[likeness.argmax()][0] if likeness.max() >= _UNDERSTOOD else None
