"""The result of an interview, for the clinician. Its JSON form is the stored, public format."""

from typing import Literal

from pydantic import ConfigDict, Field

from sounding.frozen import Frozen
from sounding.interview.events import Asked, Ending, Status
from sounding.interview.plan import Strategy
from sounding.risk.findings import Risk
from sounding.risk.response import Alert
from sounding.transcript import Quote, Transcript, Turn
from sounding.tree import OutcomeKind, Urgency

CriterionVerdict = Literal["met", "not_met", "unknown"]


class Candidate(Frozen):
    """An outcome. For an alternative, `unknown` lists the criteria that leave it open."""

    id: str
    tree: str
    name: str
    icd10: str | None
    urgency: Urgency
    kind: OutcomeKind
    note: str = ""
    unknown: tuple[str, ...] = ()


class CriterionFinding(Frozen):
    """What the interview showed of one criterion, with the question that the quotes answer."""

    id: str
    text: str
    verdict: CriterionVerdict
    reason: str = ""
    question: str = ""
    quotes: tuple[Quote, ...] = ()
    confidence: float | None = None
    reopened: int = 0


class Step(Frozen):
    """One node on the path. `criteria` names the findings that it rests on."""

    node: str
    test: str
    text: str
    verdict: CriterionVerdict
    criteria: tuple[str, ...]


class TreePath(Frozen):
    tree: str
    name: str
    steps: tuple[Step, ...]
    outcomes: tuple[str, ...]


class InterviewResult(Frozen):
    """`outcomes` were reached, the leading one first. `alternatives` are still open, the likeliest first."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    schema_version: Literal[1] = Field(default=1, alias="schema")
    id: str
    state: Status
    ending: Ending | None
    outcomes: tuple[Candidate, ...]
    alternatives: tuple[Candidate, ...]
    alerts: tuple[Alert, ...]
    risk: Risk
    paths: tuple[TreePath, ...]
    criteria: tuple[CriterionFinding, ...]
    turns: tuple[Turn, ...]
    questions: tuple[Asked, ...]
    answers: int
    strategy: Strategy
    models: dict[str, str]
    warnings: tuple[str, ...] = ()

    @property
    def transcript(self) -> Transcript:
        return Transcript(id=self.id, turns=self.turns, format="interview")

    @property
    def ranked(self) -> tuple[str, ...]:
        """The ids of the whole differential, best first."""
        return tuple(candidate.id for candidate in self.outcomes + self.alternatives)
