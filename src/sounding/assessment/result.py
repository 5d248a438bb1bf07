"""The result of an assessment. Its JSON form is the stored, public format."""

from typing import Literal, Self, get_args

from pydantic import ConfigDict, Field, JsonValue, model_validator

from sounding.frozen import Frozen
from sounding.model import ModelInfo, Usage
from sounding.risk.findings import Risk
from sounding.scale import Scale
from sounding.stored import StoredFormat
from sounding.transcript import Quote, Transcript, Turn

ItemStatus = Literal["rated", "estimated", "not_discussed", "failed"]
Section = Literal["symptoms", "biological", "social", "risk"]
Metric = Literal["specificity", "completeness", "coherence", "accuracy"]

INSUFFICIENT_EVIDENCE = "insufficient evidence"
REVIEW_BELOW_CONFIDENCE = 0.7


class Reference(Frozen):
    """A labelled window that was shown to the model as an example. Its text stays in the index."""

    transcript: str
    score: int
    similarity: float


class ItemScore(Frozen):
    """What the interview says of one item. `confidence` is None where the engine has no measure of it."""

    id: str
    status: ItemStatus
    score: int | None = None
    confidence: float | None = None
    reason: str = ""
    quotes: tuple[Quote, ...] = ()
    references: tuple[Reference, ...] = ()

    @model_validator(mode="after")
    def _check_score(self) -> Self:
        if (self.score is not None) != (self.status in ("rated", "estimated")):
            raise ValueError("an item has a score exactly when it is rated or estimated")
        return self

    @property
    def needs_review(self) -> bool:
        return self.confidence is not None and self.confidence < REVIEW_BELOW_CONFIDENCE


class Total(Frozen):
    """The totals that the items allow, and a guess within them (None when no item has a score)."""

    low: int
    high: int
    estimate: int | None
    method: str = ""
    interval: tuple[int, int] | None = None


class ScaleResult(Frozen):
    """A scored scale. It carries its `definition`, so that a stored result needs no other file."""

    id: str
    total: Total
    items: tuple[ItemScore, ...]
    definition: Scale


class Statement(Frozen):
    """One sentence of the note. `item` names the scale item that it is about, if any."""

    section: Section
    text: str
    quotes: tuple[Quote, ...]
    item: str | None = None


class Note(Frozen):
    """`withheld` counts the statements that were left out for want of valid evidence."""

    status: Literal["written", "failed"] = "written"
    statements: tuple[Statement, ...] = ()
    withheld: int = 0


class Mistake(Frozen):
    """A fault that the judge found in one section of a draft. `statement` indexes that draft's statements."""

    metric: Metric
    section: Section
    text: str
    statement: int | None = None
    quotes: tuple[Quote, ...] = ()


class JudgeRound(Frozen):
    """The judge's view of one draft; round 1 is the first draft. `kept` marks the one that became the note."""

    round: int
    judge: str
    mistakes: tuple[Mistake, ...]
    scores: dict[Metric, int]
    kept: bool = False


METRICS: tuple[Metric, ...] = get_args(Metric)


class Review(Frozen):
    """The overall view of the first scale. `severity` is a band's name or "insufficient evidence".

    It is None when the review failed or the scale has no bands.
    """

    status: Literal["reviewed", "failed"] = "reviewed"
    scale: str
    severity: str | None = None
    screen: Literal["positive", "negative", "unknown"] = "unknown"
    explanation: str = ""
    quotes: tuple[Quote, ...] = ()


class FollowUp(Frozen):
    """A question that would settle an item left open."""

    scale: str
    item: str
    question: str
    why: Literal["not_discussed", "estimated", "failed"]


class Failure(Frozen):
    part: Literal["risk", "scores", "note", "judge", "review"]
    message: str


class Provenance(Frozen):
    """How a result was made. `models` is by role; `prompts` and `scales` hold hashes."""

    version: str = ""
    created: str = ""
    source: str = ""
    input_hash: str = ""
    settings_hash: str = ""
    models: dict[str, ModelInfo] = {}
    settings: dict[str, JsonValue] = {}
    prompts: dict[str, str] = {}
    scales: dict[str, str] = {}
    usage: Usage = Usage()
    seconds: float = 0


class Assessment(Frozen):
    """A draft for a clinician."""

    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    schema_version: Literal[1] = Field(default=1, alias="schema")
    id: str
    turns: tuple[Turn, ...]
    scales: tuple[ScaleResult, ...]
    risk: Risk
    note: Note
    judge: tuple[JudgeRound, ...]
    review: Review
    follow_up: tuple[FollowUp, ...]
    warnings: tuple[str, ...] = ()
    failures: tuple[Failure, ...] = ()
    provenance: Provenance = Provenance()

    @property
    def transcript(self) -> Transcript:
        return Transcript(id=self.id, turns=self.turns)


STORED_RESULT = StoredFormat("result", Assessment)
