"""The note on a small model. The built-in writer drafts it, and the model words what the rules could only quote.

Left to write a whole note, a model of 3B parameters cites lines in order whatever they say, and invents symptoms.
"""

import re
from collections.abc import Sequence
from typing import Any

from sounding.assessment.notes.drugs import find_drugs
from sounding.assessment.notes.support import evidence_text
from sounding.assessment.prompted.agent import TEMPLATES, PromptedAgent
from sounding.assessment.prompted.guide import Guide
from sounding.assessment.prompted.support import (
    QUOTATION,
    is_supported,
    retells_one_answer,
    words_missing_from,
    words_of,
)
from sounding.assessment.result import Mistake, Note, Statement
from sounding.assessment.roles import Case, NoteWriter
from sounding.assessment.wording.grammar import content_words
from sounding.assessment.wording.numbers import numbers_in
from sounding.assessment.wording.phrases import (
    FIRST_PERSON,
    NEGATION,
    RELATIVE,
    capitalised,
    count_words,
    phrases,
    word_set,
)
from sounding.errors import ModelError
from sounding.model import LanguageModel, Message
from sounding.prompting.listing import Listing
from sounding.prompting.schema import record, sentence
from sounding.transcript import Transcript

_QUOTED_FROM = 0.3
_MOST_WORDS = 40
_CHARACTERS = 200
_LOST_WORDS_UP_TO = 0.4
# The only words that a small model may add. Given any room, it supplies what a medicine is for.
_CHARTING_WORDS = word_set("patient reports describes takes taking uses feels feeling due per approximately increased")
_MUST_SURVIVE = (NEGATION, RELATIVE, phrases("or|maybe|might|about|possibly|may"))
_MUST_BE_SAID = (NEGATION, phrases("he|him|his|himself"), phrases("she|her|hers|herself"), phrases("daily|days?"))
_AS_SUBJECT = re.compile(r"^(?:the )?patient:? (?=\w)", re.I)


class RewordedNote(PromptedAgent):
    _guide: Guide

    def __init__(self, model: LanguageModel, guide: Guide, drafter: NoteWriter) -> None:
        super().__init__(model, guide)
        self._drafter = drafter
        self._as_drafted: dict[Statement, Statement] = {}

    def write(self, case: Case) -> Note:
        note = self._drafter.write(case)
        wanting = sorted(filter(_wants_wording, note.statements), key=_quoted_share, reverse=True)
        reworded = {}
        try:
            for statement in self._guide.affordable(wanting):
                reworded[statement] = self._reword(case, statement)
        except ModelError as error:
            case.warnings.append(
                f"The note is as the built-in writer drafted it, where it could not be reworded. {error}"
            )
        self._as_drafted = {new: old for old, new in reworded.items()}
        return note.model_copy(update={"statements": tuple(reworded.get(each, each) for each in note.statements)})

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """A rewording that the judge faults goes back to its draft. The drafter mends the rest."""
        statements = list(note.statements)
        for_drafter = []
        for mistake in mistakes:
            if mistake.statement is not None and note.statements[mistake.statement] in self._as_drafted:
                statements[mistake.statement] = self._as_drafted[note.statements[mistake.statement]]
            else:
                for_drafter.append(mistake)
        return self._drafter.revise(case, note.model_copy(update={"statements": tuple(statements)}), for_drafter)

    def _reword(self, case: Case, drafted: Statement) -> Statement:
        """The model's sentence if it says all that the draft does and no more, and otherwise the draft."""

        def parse(reply: Any) -> Statement:
            text = capitalised(_AS_SUBJECT.sub("", self._sentence(reply["note"], _CHARACTERS)))
            return drafted.model_copy(update={"text": text if text[-1] in ".…" else f"{text}."})

        def ask(view: Listing) -> Statement:
            question = self._guide.question_of(drafted)
            task = TEMPLATES.render("reword_one", question=question, quotes=drafted.quotes)
            # The example is an earlier reply. Shown among the instructions, it is copied into a third of the answers.
            example = Message(role="assistant", content=TEMPLATES.render("reword_example"))
            prompt = [*view.prompt(TEMPLATES.render("reword")), example, Message(role="user", content=task)]
            schema = record(note=sentence("The words, as a line of the note.", _CHARACTERS))
            return self._model.ask(prompt, schema, parse, _CHARACTERS // 2)

        reworded = self._about(case, drafted, ask)
        if _is_still_speech(reworded) or _embroiders(case.transcript, reworded):
            return drafted
        if _loses_a_detail(drafted, reworded.text):
            return drafted
        return reworded if is_supported(case.transcript, reworded, self._guide.reader) else drafted


def _wants_wording(statement: Statement) -> bool:
    """On risk the patient's own words matter, and a small model is not trusted with a clinician's or a relative's."""
    if statement.source != "patient" or statement.heading == "risk":
        return False
    is_short = count_words(statement.text) <= _MOST_WORDS
    return is_short and retells_one_answer(statement) and _quoted_share(statement) >= _QUOTED_FROM


def _quoted_share(statement: Statement) -> float:
    return sum(map(count_words, QUOTATION.findall(statement.text))) / count_words(statement.text)


def _is_still_speech(statement: Statement) -> bool:
    """A model may copy the words, which would only take their quotation marks away."""
    said = " ".join(quote.text for quote in statement.quotes)
    return bool(FIRST_PERSON.search(statement.text)) or words_of(statement.text) == words_of(said)


def _loses_a_detail(drafted: Statement, text: str) -> bool:
    """The verifier cannot tell, since a sentence that leaves something out is still true."""
    said = " ".join(quote.text for quote in drafted.quotes)
    if text.endswith("…") or numbers_in(said) - numbers_in(text) or _drugs(said) - _drugs(text):
        return True
    if len(words_missing_from(text, drafted.text)) > _LOST_WORDS_UP_TO * len(content_words(drafted.text)):
        return True
    return any(pattern.search(said) and not pattern.search(text) for pattern in _MUST_SURVIVE)


def _embroiders(transcript: Transcript, statement: Statement) -> bool:
    """The verifier lets slang pass as a clinical term, such as "it's all mid" as a midlife crisis."""
    text, evidence = statement.text, evidence_text(transcript, statement)
    if words_missing_from(evidence, text) - _CHARTING_WORDS:
        return True
    return any(pattern.search(text) and not pattern.search(evidence) for pattern in _MUST_BE_SAID)


def _drugs(text: str) -> set[str]:
    return {drug.generic for drug in find_drugs(text)}
