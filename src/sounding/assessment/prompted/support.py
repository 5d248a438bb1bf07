"""Whether the lines that a language model cites bear out what it wrote. A valid line number alone shows nothing."""

import re
from collections.abc import Iterator

from sounding.assessment.builtin.claims import dialogue_of
from sounding.assessment.notes.support import evidence_text, invented
from sounding.assessment.result import Statement
from sounding.assessment.wording.grammar import content_words
from sounding.model import Reader
from sounding.transcript import Transcript, sentence_spans

QUOTATION = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_INFORMANT = "Per informant: "
_STEM_LETTERS = 4
_SENTENCE_FROM = 0.7
# Cut from its subject, a true addition gets less credit than a whole sentence does.
_ADDITION_FROM = 0.15
_ADDITION = re.compile(r"; |, (?:and|but|with) (?=\S+ \S+ \S)")


def is_supported(transcript: Transcript, statement: Statement, reader: Reader) -> bool:
    """Plain code checks figures, drugs and quotations. The verifier then reads each sentence against the evidence."""
    if invented(transcript, statement) or _misquotes(transcript, statement):
        return False
    evidence = dialogue_of(transcript, statement.quotes)
    for claim, least in _claims(statement.text.removeprefix(_INFORMANT)):
        [verdict] = reader.criteria([(evidence, claim)])
        if verdict["met"] < least:
            return False
    return True


def as_told_by_informant(text: str) -> str:
    return text if text.startswith("Per ") else f"{_INFORMANT}{text}"


def retells_one_answer(statement: Statement) -> bool:
    """Any other statement gives scores, or gathers several turns, which is more than a small model can follow."""
    return statement.item is None and len({quote.turn for quote in statement.quotes}) == 1


def words_missing_from(source: str, text: str) -> set[str]:
    """The telling words of `text` that `source` has in no form."""
    stems = {word[:_STEM_LETTERS] for word in words_of(source)}
    return {word for word in content_words(text) if word[:_STEM_LETTERS] not in stems}


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", text.lower())


def _claims(text: str) -> Iterator[tuple[str, float]]:
    """Each sentence and each thing that it adds, with the chance that it needs.

    The additions are read apart, because the verifier passes a sentence that is mostly true.
    """
    for start, end in sentence_spans(text):
        # A note leaves its subject out. Unless it is put back, a cousin's overdose bears out "Took an overdose".
        yield f"The patient: {text[start:end]}", _SENTENCE_FROM
        for addition in _ADDITION.split(text[start:end])[1:]:
            yield addition, _ADDITION_FROM


def _misquotes(transcript: Transcript, statement: Statement) -> bool:
    said = _phrase(evidence_text(transcript, statement))
    return any(_phrase(quoted) not in said for quoted in QUOTATION.findall(statement.text))


def _phrase(text: str) -> str:
    return f" {' '.join(words_of(text))} "
