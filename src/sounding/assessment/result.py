"""The result of an assessment. Its JSON form is the stored, public format."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import ConfigDict, Field, JsonValue, model_validator

from sounding.assessment.note_parts import (
    HEADINGS,
    USUAL_HEADING,
    Allergy,
    Dismissal,
    Medicine,
    PreviousVisit,
    RiskEntry,
    RiskJudgement,
    SpokenTotal,
    Template,
)
from sounding.assessment.note_parts import Section as Section
from sounding.assessment.upgrade import with_conclusions
from sounding.frozen import Frozen, omitted_when
from sounding.model import Heading, ModelInfo, Usage, Voice
from sounding.risk.findings import Risk
from sounding.scale import Item, Scale
from sounding.stored import StoredFormat
from sounding.transcript import Quote, Recording, Transcript, Turn

ItemStatus = Literal["rated", "estimated", "not_discussed", "failed"]
Metric = Literal["specificity", "completeness", "coherence", "accuracy"]
Screen = Literal["positive", "negative", "unknown"]
ReasonCode = Literal["denied", "frequency_stated", "not_found"]

INSUFFICIENT_EVIDENCE = "insufficient evidence"
FAILED = "failed"
REVIEW_BELOW_CONFIDENCE = 0.7


class Reference(Frozen):
    """A labelled window that was shown to the model as an example. Its text stays in the index."""

    transcript: str
    score: int
    similarity: float


class ItemScore(Frozen):
    """What the interview says about one item. `confidence` is None if the engine does not measure it.

    `reason_code` is set when `reason` only restates the score, so that reports can leave the reason out.
    `set_by` names the clinician who gave the score, if one did.
    """

    id: str
    status: ItemStatus
    score: int | None = None
    confidence: float | None = None
    reason: str = ""
    quotes: tuple[Quote, ...] = ()
    references: tuple[Reference, ...] = ()
    reason_code: ReasonCode | None = None
    set_by: str | None = None

    @model_validator(mode="after")
    def _check_score(self) -> Self:
        if (self.score is not None) != (self.status in ("rated", "estimated")):
            raise ValueError("an item has a score exactly when it is rated or estimated")
        return self

    @property
    def needs_review(self) -> bool:
        return self.confidence is not None and self.confidence < REVIEW_BELOW_CONFIDENCE


class Total(Frozen):
    """The lowest and highest possible totals, and an estimate between them (None when no item has a score)."""

    low: int
    high: int
    estimate: int | None
    method: str = ""
    interval: tuple[int, int] | None = None


class Weights(Frozen):
    """What an item adds to the plain estimate: `per_point` of its score, or `if_open` when it has none."""

    per_point: float
    if_open: float


class Coefficients(Frozen):
    """What a result keeps of a site's calibration, so that it can be applied again after a score is changed."""

    intercept: float
    weights: dict[str, Weights]
    margin: int
    level: float
    interviews: int


class ScoredItem(NamedTuple):
    scale: Scale
    item: Item
    score: ItemScore

    @property
    def key(self) -> tuple[str, str]:
        return self.scale.key_of(self.item)

    @property
    def is_present(self) -> bool:
        """Whether the symptom has a score above the lowest."""
        return self.score.score is not None and self.score.score > self.item.min


class ScaleResult(Frozen):
    """A scored scale. It carries its `definition`, so that a stored result needs no other file.

    `severity` is a band's name, "insufficient evidence" or "failed", and is None if the scale has no bands.
    `screen` compares the total with the scale's cut-off. `alerts` lists the items whose score is a risk alert.
    """

    id: str
    total: Total
    items: tuple[ItemScore, ...]
    definition: Scale
    severity: str | None
    screen: Screen
    alerts: tuple[str, ...]
    calibration: Coefficients | None = None

    @property
    def scored_items(self) -> list[ScoredItem]:
        return paired(self.definition, self.items)


def paired(scale: Scale, scores: Iterable[ItemScore]) -> list[ScoredItem]:
    return [ScoredItem(scale, item, score) for item, score in zip(scale.items, scores, strict=True)]


def distinct_items(results: Iterable[ScaleResult]) -> list[ScoredItem]:
    """Every item of every scale. An item that scales share is listed once, under the first of them."""
    distinct: dict[tuple[str, str], ScoredItem] = {}
    for result in results:
        for scored in result.scored_items:
            distinct.setdefault(scored.key, scored)
    return list(distinct.values())


class Statement(Frozen):
    """One sentence of the note. `scale` and `item` name the scale item that it is about, if any.

    `outdated` is true if a clinician changed that item's score after the sentence was written.
    `written_by` names the clinician who added or reworded the sentence, if one did.
    `source` says whose words it rests on. `heading` is None in the first release's notes, which had only sections.
    """

    section: Section
    text: str
    quotes: tuple[Quote, ...]
    item: str | None = None
    scale: str | None = None
    outdated: bool = False
    written_by: str | None = None
    heading: Heading | None = None
    source: Voice = "patient"

    @property
    def shown_under(self) -> Heading:
        return self.heading or USUAL_HEADING[self.section]

    def is_about(self, scored: ScoredItem) -> bool:
        """A language model's statement names no item, so it is matched by the words that it cites."""
        if self.item is not None:
            return self.item == scored.item.id and self.scale in (None, scored.scale.id)
        if self.section != "symptoms":
            return False
        return any(own.overlaps_any(scored.score.quotes) for own in self.quotes)


def in_order(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """By heading, and then as they were said. A sentence that repeats another is left out."""
    distinct = {(statement.heading, statement.text): statement for statement in statements}.values()
    as_said = sorted(distinct, key=lambda statement: [quote.position for quote in statement.quotes])
    return tuple(sorted(as_said, key=lambda statement: HEADINGS.index(statement.shown_under)))


class Note(Frozen):
    """`withheld` counts the statements that were left out because the patient's words did not support them.

    `template` is None in the first release's notes, which are shown in the first paper's four sections.
    """

    status: Literal["written", "failed"] = "written"
    statements: tuple[Statement, ...] = ()
    withheld: int = 0
    medicines: tuple[Medicine, ...] = ()
    allergies: tuple[Allergy, ...] = ()
    spoken_totals: tuple[SpokenTotal, ...] = ()
    risk_summary: tuple[RiskEntry, ...] = ()
    risk_level: RiskJudgement | None = None
    dismissed: tuple[Dismissal, ...] = ()
    previous: PreviousVisit | None = None
    template: Template | None = None

    @property
    def withheld_notice(self) -> str:
        if self.withheld == 1:
            return "1 statement was left out of the note because the patient's words did not support it."
        return f"{self.withheld} statements were left out of the note because the patient's words did not support them."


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
    screen: Screen = "unknown"
    explanation: str = ""
    quotes: tuple[Quote, ...] = ()


class FollowUp(Frozen):
    """A question to ask about an item that is not rated."""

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
    deidentified: Annotated[bool, omitted_when(False)] = False


class Assessment(Frozen):
    """A draft for a clinician. `in_calibration_sample` is true if the calibration was fitted on this transcript."""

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
    in_calibration_sample: bool = False
    recording: Annotated[Recording | None, omitted_when(None)] = None

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, document: Any) -> Any:
        return with_conclusions(document)

    @property
    def transcript(self) -> Transcript:
        return Transcript(id=self.id, turns=self.turns, recording=self.recording)

    def with_note(self, **changes: object) -> Self:
        """The assessment with some fields of its note replaced."""
        return self.model_copy(update={"note": self.note.model_copy(update=changes)})


STORED_RESULT = StoredFormat("result", Assessment)
