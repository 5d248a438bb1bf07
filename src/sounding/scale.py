"""A rating scale: its items, their ranges, and the bands of its total."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sounding.frozen import Frozen, fingerprint, omitted_when

Identifier = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$", max_length=40)]
Wording = Annotated[str, Field(min_length=1, max_length=400)]


class Item(Frozen):
    """One symptom. `text` is what the agents look for, and `question` is how to ask about it."""

    id: Identifier
    name: Wording
    text: Wording
    question: Wording
    min: int = 0
    max: int = 3
    anchors: dict[int, str] = {}
    cues: tuple[Wording, ...] = ()
    days: tuple[int, ...] | None = None
    alert: bool = False
    loinc: str | None = None

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if not 0 < self.max - self.min <= 100:
            raise ValueError(f"item '{self.id}' needs a max that is 1 to 100 above its min")
        if any(not self.min <= score <= self.max for score in self.anchors):
            raise ValueError(f"item '{self.id}' has an anchor outside {self.min}-{self.max}")
        if self.days is not None and (len(self.days) != self.max - self.min or list(self.days) != sorted(self.days)):
            raise ValueError(f"item '{self.id}' needs one rising number in 'days' for each score above {self.min}")
        return self

    def score_for_days(self, days: float) -> int:
        """The score for a symptom present on so many of the last 14 days.

        `self.days` holds the fewest days for each score above `min`. Without it the range is shared out evenly.
        """
        if self.days is not None:
            return self.min + sum(days >= fewest for fewest in self.days)
        if not days:
            return self.min
        return self.min + max(1, round((self.max - self.min) * days / 14))


class Band(Frozen):
    """A named stretch of totals."""

    name: Wording
    min: int
    max: int


class Scale(Frozen):
    """A scale as its YAML file gives it. A total of `cutoff` or more is a positive screen.

    A `self_report_only` scale is never scored from a conversation.
    """

    id: Identifier
    name: Wording
    measures: str = "symptoms"
    period: str = "the last two weeks"
    notice: str = ""
    items: tuple[Item, ...] = Field(min_length=1, max_length=100)
    bands: tuple[Band, ...] = ()
    cutoff: int | None = None
    loinc_panel: str | None = None
    loinc_total: str | None = None
    loinc_answers: dict[int, str] = {}
    self_report_only: Annotated[bool, omitted_when(False)] = False

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        ids = [item.id for item in self.items]
        if repeated := sorted({id_ for id_ in ids if ids.count(id_) > 1}):
            raise ValueError(f"item ids must differ, but '{repeated[0]}' is used twice")
        starts = [band.min for band in self.bands] + [self.max + 1]
        expected = [self.min] + [band.max + 1 for band in self.bands]
        if self.bands and (starts != expected or any(band.min > band.max for band in self.bands)):
            raise ValueError(f"bands must cover {self.min}-{self.max} in order, with no gap or overlap")
        if self.cutoff is not None and not self.min < self.cutoff <= self.max:
            raise ValueError(f"cutoff must be above {self.min} and at most {self.max}")
        return self

    @property
    def min(self) -> int:
        return sum(item.min for item in self.items)

    @property
    def max(self) -> int:
        return sum(item.max for item in self.items)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.model_dump_json())

    def item(self, item_id: str) -> Item:
        return {item.id: item for item in self.items}[item_id]

    def key_of(self, item: Item) -> tuple[str, str]:
        """Two scales share an item when its key is the same in both: the same definition, over the same period."""
        return self.period, item.model_dump_json()

    def band(self, total: int) -> str | None:
        """The name of the band that holds a total, if the scale has bands."""
        return next((band.name for band in self.bands if band.min <= total <= band.max), None)
