"""A test case, divided into what the patient knows and what only the examiner does."""

from collections.abc import Mapping
from typing import Literal, Protocol

from sounding.frozen import Frozen
from sounding.interview.state import Reply
from sounding.tree import Criterion, Tree

Style = Literal["indirect", "terse", "rambling", "contradicting", "stories"]


class Fact(Frozen):
    """What a patient has to say on one criterion. `holds` is None where the source does not tell."""

    holds: bool | None
    words: str


class Secret(Frozen):
    denial: str
    admission: str


class Persona(Frozen):
    """All that a patient knows. It names no outcome. A criterion that is not among the `facts` is denied.

    A `stubborn` patient who is asked again repeats the same words, and never comes down to a plain yes or no.
    """

    complaint: str
    facts: dict[str, Fact]
    secrets: dict[str, Secret] = {}
    style: Style = "indirect"
    stubborn: bool = False


def fact_about(topic: str, persona: Persona, criteria: Mapping[str, Criterion]) -> Fact | None:
    """What the patient has to say on a topic. On a checklist, they speak of each entry that they do not deny."""
    if topic not in criteria or not criteria[topic].covers:
        return persona.facts.get(topic)
    entries = [persona.facts[id_] for id_ in criteria[topic].covers if id_ in persona.facts]
    picked = [fact for fact in entries if fact.holds is not False]
    if not picked:
        return Fact(holds=False, words="None of those is a problem for me.")
    words = " ".join(dict.fromkeys(fact.words for fact in picked))
    return Fact(holds=any(fact.holds for fact in picked) or None, words=words)


class PatientCase(Frozen):
    """`path` holds the criteria, or rules, on the way to the true outcome, and whether each holds."""

    id: str
    tree: Tree
    outcome: str
    path: dict[str, bool]
    persona: Persona


class Interviewee(Protocol):
    def answer(self, question: Reply) -> str:
        """The next message. One patient serves one interview, and remembers it."""
