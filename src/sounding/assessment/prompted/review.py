"""The prompted meta-review. The model names the severity, and code derives the screen from it."""

from collections.abc import Sequence
from typing import Any

from sounding.assessment.builtin.review import explain
from sounding.assessment.conclusions import has_open_severity, possible_bands
from sounding.assessment.prompted.agent import AMPLE, TEMPLATES, PromptedAgent, note_message, scores_message
from sounding.assessment.result import INSUFFICIENT_EVIDENCE, Note, Review
from sounding.assessment.roles import Case
from sounding.errors import ContextOverflowError
from sounding.prompting.listing import Listing
from sounding.prompting.schema import Schema, choice, citations, record, sentence
from sounding.scale import Scale
from sounding.transcript import Quote

_EXPLANATION_CHARACTERS = 600
_BAND_TOKENS = 30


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
        whole = self._to_read(case)
        scored = [quote for score in case.results[0].items for quote in score.quotes]
        noted = [quote for statement in note.statements for quote in statement.quotes]
        # One verdict cannot be given in parts, so a long transcript is reviewed from the lines that were cited.
        views = [whole] if whole.fits(self._model.window) else []
        for cited in (scored + noted, scored):
            views.append(whole.excerpt(whole.numbers_of(cited) or whole.numbers()[:1]))
        for view in views:
            try:
                review = self._ask(case, view, note)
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

    def _ask(self, case: Case, view: Listing, note: Note) -> Review:
        result = case.results[0]
        if self._guide:
            return self._ask_for_a_band(case, view)

        def parse(reply: Any) -> Review:
            explanation = self._sentence(reply["explanation"], _EXPLANATION_CHARACTERS)
            return reviewed(result.definition, reply.get("severity"), explanation, view.quotes(reply["lines"]))

        schema = review_schema(result.definition, view.numbers(), AMPLE.lines, _EXPLANATION_CHARACTERS)
        task = TEMPLATES.render("review", scale=result.definition, total=result.total, items=result.items)
        prompt = view.prompt(scores_message(case, view), note_message(note, view), task)
        return self._model.ask(prompt, schema, parse, AMPLE.tokens(2))

    def _ask_for_a_band(self, case: Case, view: Listing) -> Review:
        """A small model only chooses among the bands that the items allow. Its explanations invent symptoms."""
        result = case.results[0]
        by_rules = explain(result, case.risk)
        if not has_open_severity(result):
            return by_rules
        bands = {band.lower(): band for band in possible_bands(result.definition, result.total)}

        def parse(reply: Any) -> Review:
            severity = bands[reply["severity"]]
            explanation = f"{by_rules.explanation} {self._model.info.spec} chose among the possible severities."
            return by_rules.model_copy(update={"severity": severity, "explanation": explanation})

        task = TEMPLATES.render("review_guided", scale=result.definition, total=result.total, bands=bands)
        schema = record(severity=choice("The overall severity.", bands))
        return self._model.ask(view.prompt(task), schema, parse, _BAND_TOKENS)
