"""A test case, divided into what the patient knows and what only the examiner does."""

from typing import Literal, Protocol

from sounding.frozen import Frozen
from sounding.interview.state import Reply
from sounding.tree import Tree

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
