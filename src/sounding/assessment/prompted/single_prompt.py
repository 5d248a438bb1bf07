"""The paper's baseline: the note, the scores and the review from one prompt, with no judge."""

from collections.abc import Sequence
from typing import Any

from sounding.assessment.pipeline import OnStage, assess
from sounding.assessment.prompted.agent import AMPLE, TEMPLATES, PromptedAgent
from sounding.assessment.prompted.note import SECTIONS, section_schema
from sounding.assessment.prompted.review import review_schema, reviewed
from sounding.assessment.prompted.scorer import item_score, rating_schema
from sounding.assessment.result import Assessment, ItemScore, Mistake, Note, Review, Statement
from sounding.assessment.roles import Agents, Case
from sounding.errors import ModelError
from sounding.model import LanguageModel, Reader
from sounding.prompting.listing import Listing
from sounding.prompting.schema import record
from sounding.risk.findings import Detector
from sounding.scale import Item, Scale
from sounding.transcript import Transcript


def assess_with_single_prompt(
    transcript: Transcript,
    scale: Scale,
    model: LanguageModel,
    detectors: Sequence[Detector],
    reader: Reader,
    on_stage: OnStage = lambda stage: None,
) -> Assessment:
    """The result is checked and added up like any other. A transcript too long for one prompt fails."""
    agent = _SinglePrompt(model, transcript, scale)
    return assess(transcript, [scale], Agents(detectors, agent, agent, agent, agent, reader=reader), 0, on_stage)


class _SinglePrompt(PromptedAgent):
    """Plays every role from the one reply."""

    name = "none"

    def __init__(self, model: LanguageModel, transcript: Transcript, scale: Scale) -> None:
        super().__init__(model)
        self._listing = Listing.of(transcript)
        self._scale = scale
        self._outcome: tuple[list[ItemScore], Note, Any] | ModelError | None = None

    def score(self, case: Case, scale: Scale, items: Sequence[Item]) -> list[ItemScore]:
        return self._answer()[0]

    def write(self, case: Case) -> Note:
        return self._answer()[1]

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]:
        return []

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        return note

    def review(self, case: Case, note: Note) -> Review:
        view = self._answer()[2]
        return reviewed(self._scale, view.get("severity"), view["explanation"], self._listing.quotes(view["lines"]))

    def _answer(self) -> tuple[list[ItemScore], Note, Any]:
        if self._outcome is None:
            try:
                self._outcome = self._ask()
            except ModelError as error:
                self._outcome = error
        if isinstance(self._outcome, ModelError):
            raise self._outcome
        return self._outcome

    def _ask(self) -> tuple[list[ItemScore], Note, Any]:
        scale, numbers = self._scale, self._listing.numbers()
        schema = record(
            note=record(**{section: section_schema(section, numbers) for section in SECTIONS}),
            scores=record(**{i.id: rating_schema(i, numbers, AMPLE.lines, AMPLE.characters) for i in scale.items}),
            review=review_schema(scale, numbers, AMPLE.lines, AMPLE.characters),
        )
        task = TEMPLATES.render("single_prompt", scale=scale, sections=SECTIONS)
        tokens = AMPLE.tokens(AMPLE.symptoms + len(scale.items))
        return self._model.ask(self._listing.prompt(task), schema, self._parse, tokens)

    def _parse(self, reply: Any) -> tuple[list[ItemScore], Note, Any]:
        quotes, scores = self._listing.quotes, []
        for item in self._scale.items:
            rating = reply["scores"][item.id]
            reason = self._sentence(rating["reason"])
            scores.append(item_score(item, rating["status"], rating["score"], reason, quotes(rating["lines"])))
        statements = tuple(
            Statement(section=section, text=self._sentence(entry["text"]), quotes=quotes(entry["lines"]))
            for section in SECTIONS
            for entry in reply["note"][section]
        )
        view = reply["review"] | {"explanation": self._sentence(reply["review"]["explanation"])}
        return scores, Note(statements=statements), view
