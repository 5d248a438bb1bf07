"""What the four prompted agents have in common."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from sounding.assessment.prompted.guide import Guide
from sounding.assessment.result import Note, Statement, distinct_items
from sounding.assessment.roles import Case
from sounding.errors import ContextOverflowError
from sounding.model import LanguageModel
from sounding.prompting.listing import Listing, Result
from sounding.prompting.templates import Templates, plain

TEMPLATES = Templates(__file__)
_A_WORD = 6


@dataclass(frozen=True)
class Allowance:
    """How much a reply may hold. Each token that a model writes takes as long as several that it reads."""

    lines: int
    characters: int
    symptoms: int
    factors: int
    mistakes: int

    def tokens(self, entries: int) -> int:
        """Enough for so many cited sentences at their longest, so that only a runaway reply is cut off."""
        return 40 + entries * (self.characters // 3 + 5 * self.lines + 30)


AMPLE = Allowance(lines=4, characters=300, symptoms=12, factors=8, mistakes=16)


class PromptedAgent:
    """With a `guide`, the model is taken to be small: it is pointed at lines, and kept brief."""

    def __init__(self, model: LanguageModel, guide: Guide | None = None) -> None:
        self._model = model
        self._guide = guide

    def _to_read(self, case: Case) -> Listing:
        return self._guide.listing(case) if self._guide else Listing.of(case.transcript)

    def _about(self, case: Case, statement: Statement, work: Callable[[Listing], Result]) -> Result:
        """`work` done on the transcript that the server has cached, or on the statement's lines if that is too long."""
        whole = self._to_read(case)
        if whole.fits(self._model.window):
            with suppress(ContextOverflowError):
                return work(whole)
        return work(whole.excerpt(whole.numbers_of(statement.quotes)))

    def _read(self, case: Case, work: Callable[[Listing], Result]) -> list[Result]:
        """`work` done on the transcript, or on each part of it in which the patient speaks."""

        def if_patient_speaks(part: Listing) -> list[Result]:
            return [work(part)] if part.numbers() else []

        results = self._to_read(case).read(self._model.window, if_patient_speaks)
        if len(results) > 1:
            case.warnings.append(
                f"The transcript is longer than the window of {self._model.info.spec}, so it was read in parts."
            )
        return [result for of_part in results for result in of_part]

    def _sentence(self, text: str, limit: int = AMPLE.characters) -> str:
        """The model's text, ending in "…" if the server cut it off at or near the length limit."""
        if not (words := plain(text)):
            raise ValueError("the reply had an empty sentence")
        near_limit = len(text) + _A_WORD > limit
        if not near_limit or words[-1] in ".!?":
            return words
        whole_words = words.rpartition(" ")[0] or words
        return f"{whole_words}…"


def scores_message(case: Case, part: Listing) -> str:
    """The same in the note's, the judge's and the review's prompts, so that a server reads it once."""
    scored = [
        (item, score, part.numbers_of(score.quotes))
        for _, item, score in distinct_items(case.results)
        if score.score is not None
    ]
    return TEMPLATES.render("scores", scored=scored)


def note_message(note: Note, part: Listing) -> str:
    numbered = [(place, s, part.numbers_of(s.quotes)) for place, s in enumerate(note.statements, 1)]
    return TEMPLATES.render("draft", statements=[entry for entry in numbered if entry[2]])
