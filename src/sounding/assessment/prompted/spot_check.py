"""The judge on a small model. Asked to list a note's mistakes, it fills the list. So it gives a verdict on one line."""

from typing import Any

from sounding.assessment.notes.support import evidence_text
from sounding.assessment.prompted.agent import TEMPLATES, PromptedAgent
from sounding.assessment.prompted.guide import Guide
from sounding.assessment.prompted.support import retells_one_answer, words_missing_from
from sounding.assessment.result import Metric, Mistake, Note, Statement
from sounding.assessment.roles import Case, Judge
from sounding.model import LanguageModel
from sounding.prompting.listing import Listing
from sounding.prompting.schema import choice, record
from sounding.transcript import Transcript

_SOUND = "correct"
_FAULTS: dict[str, tuple[Metric, str]] = {
    "wrong": ("accuracy", "The statement may not be what was said."),
    "vague": ("specificity", "The statement is vague."),
}
_REPLY_TOKENS = 20


class SpotCheck(PromptedAgent):
    """The `checker` judges the whole note. The model adds its view of the statements that stray most from the words."""

    _guide: Guide

    def __init__(self, model: LanguageModel, guide: Guide, checker: Judge) -> None:
        super().__init__(model, guide)
        self._checker = checker
        self._verdicts: dict[Statement, str] = {}

    @property
    def name(self) -> str:
        return self._model.info.spec

    def find_mistakes(self, case: Case, note: Note) -> list[Mistake]:
        mistakes = self._checker.find_mistakes(case, note)
        for statement in self._guide.affordable(_least_literal(case.transcript, note)):
            if statement not in self._verdicts:
                self._verdicts[statement] = self._verdict(case, statement)
            if self._verdicts[statement] != _SOUND:
                metric, text = _FAULTS[self._verdicts[statement]]
                place = note.statements.index(statement)
                mistakes.append(
                    Mistake(
                        metric=metric, section=statement.section, text=text, statement=place, quotes=statement.quotes
                    )
                )
        return mistakes

    def _verdict(self, case: Case, statement: Statement) -> str:
        def parse(reply: Any) -> str:
            return str(reply["verdict"])

        def ask(view: Listing) -> str:
            question = self._guide.question_of(statement)
            task = TEMPLATES.render("spot_check_one", question=question, quotes=statement.quotes, text=statement.text)
            schema = record(verdict=choice("Whether the note is true to the words.", [_SOUND, *_FAULTS]))
            return self._model.ask(view.prompt(TEMPLATES.render("spot_check"), task), schema, parse, _REPLY_TOKENS)

        return self._about(case, statement, ask)


def _least_literal(transcript: Transcript, note: Note) -> list[Statement]:
    """The statements with the most words that nobody said."""
    own_words = {
        statement: len(words_missing_from(evidence_text(transcript, statement), statement.text))
        for statement in note.statements
        if retells_one_answer(statement)
    }
    strayed = [statement for statement, count in own_words.items() if count]
    return sorted(strayed, key=lambda statement: -own_words[statement])
