"""The prompted judge. It lists the mistakes on all four metrics in one call, and code turns them into scores."""

from typing import Any

from sounding.assessment.prompted.agent import AMPLE, TEMPLATES, PromptedAgent, note_message, scores_message
from sounding.assessment.prompted.note import SECTIONS
from sounding.assessment.result import METRICS, Mistake, Note
from sounding.assessment.roles import Case
from sounding.prompting.listing import Listing
from sounding.prompting.schema import choice, citations, number, record, sentence, several

_AN_OMISSION = 0


class PromptedJudge(PromptedAgent):
    @property
    def name(self) -> str:
        return self._model.info.spec

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]:
        by_part = self._read(case, lambda part: self._judge(case, part, note))
        return list(dict.fromkeys(mistake for mistakes in by_part for mistake in mistakes))

    def _judge(self, case: Case, part: Listing, note: Note) -> list[Mistake]:
        def parse(reply: Any) -> list[Mistake]:
            mistakes = []
            for entry in reply["mistakes"]:
                place = None if entry["statement"] == _AN_OMISSION else entry["statement"] - 1
                mistakes.append(
                    Mistake(
                        metric=entry["metric"],
                        section=entry["section"] if place is None else note.statements[place].section,
                        text=self._sentence(entry["text"]),
                        statement=place,
                        quotes=part.quotes(entry["lines"]),
                    )
                )
            return mistakes

        shown = [place for place, statement in enumerate(note.statements, 1) if part.numbers_of(statement.quotes)]
        mistake = record(
            statement=number("The statement at fault, or 0 for an omission.", [_AN_OMISSION, *shown]),
            lines=citations(part.numbers(), AMPLE.lines),
            text=sentence("What is wrong.", AMPLE.characters),
            metric=choice("The kind of mistake.", METRICS),
            section=choice("The part of the note.", SECTIONS),
        )
        schema = record(mistakes=several("Empty if the note is sound.", mistake, AMPLE.mistakes))
        prompt = part.prompt(scores_message(case, part), note_message(note, part), TEMPLATES.render("judge"))
        return self._model.ask(prompt, schema, parse, AMPLE.tokens(AMPLE.mistakes))
