"""The prompted meta-review. The model names the severity, and code derives the screen from it."""

from collections.abc import Sequence
from typing import Any

from sounding.assessment.prompted.agent import TEMPLATES, PromptedAgent, note_message, scores_message
from sounding.assessment.result import INSUFFICIENT_EVIDENCE, Note, Review
from sounding.assessment.roles import Case
from sounding.errors import ContextOverflowError
from sounding.prompting.listing import Listing
from sounding.prompting.schema import Schema, choice, citations, record, sentence
from sounding.scale import Scale
from sounding.transcript import Quote

_EXPLANATION_CHARACTERS = 600


def review_schema(scale: Scale, numbers: Sequence[int], lines: int, characters: int) -> Schema:
    fields = {"lines": citations(numbers, lines), "explanation": sentence("Why, in brief.", characters)}
    if scale.bands:
        levels = [*(band.name.lower() for band in scale.bands), INSUFFICIENT_EVIDENCE]
        fields["severity"] = choice("The overall severity.", levels)
    return record(**fields)


def reviewed(scale: Scale, level: str | None, explanation: str, quotes: tuple[Quote, ...]) -> Review:
    """The model chooses `level` among the bands in lower case, and the review spells it as the scale does."""
    severity = next((band.name for band in scale.bands if band.name.lower() == level), level)
    return Review(scale=scale.id, severity=severity, explanation=explanation, quotes=quotes)


class PromptedReviewer(PromptedAgent):
    def review(self, case: Case, note: Note) -> Review:
        whole = self._to_read(case, note.statements)
        scored = [quote for score in case.results[0].items for quote in score.quotes]
        noted = [quote for statement in note.statements for quote in statement.quotes]
        # One verdict cannot be given in parts, so a long transcript is reviewed from the lines that were cited.
        views = [whole] if whole.fits(self._model.window) else []
        for cited in (scored + noted, scored):
            views.append(whole.excerpt(whole.numbers_of(cited) or whole.numbers()[:1]))
        for view in views:
            try:
                review = self._ask(case, view, note, scored)
            except ContextOverflowError:
                if view is views[-1]:
                    raise
            else:
                break
        if view is not whole:
            case.warnings.append(
                "The whole transcript does not fit the model's window, so the review read the cited lines."
            )
        return review

    def _ask(self, case: Case, view: Listing, note: Note, scored: Sequence[Quote]) -> Review:
        result = case.results[0]
        characters = 2 * self._allowed.characters if self._guide else _EXPLANATION_CHARACTERS

        def parse(reply: Any) -> Review:
            explanation = self._sentence(reply["explanation"], characters)
            return reviewed(result.definition, reply.get("severity"), explanation, view.quotes(reply["lines"]))

        numbers = view.numbers()
        if self._guide:
            numbers = view.numbers_of(scored) or numbers
        schema = review_schema(result.definition, numbers, self._allowed.lines, characters)
        task = TEMPLATES.render("review", scale=result.definition, total=result.total, items=result.items)
        prompt = view.prompt(scores_message(case, view), note_message(note, view), task)
        return self._model.ask(prompt, schema, parse, self._allowed.tokens(2))
