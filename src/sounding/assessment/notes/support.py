"""What plain code can check of a statement against its evidence, whoever wrote it."""

from sounding.assessment.note_parts import CLINICIANS_HEADINGS
from sounding.assessment.notes.drugs import find_drugs
from sounding.assessment.result import Statement
from sounding.assessment.wording.numbers import numbers_in, written_numbers
from sounding.risk.findings import SCREENED_ROLES
from sounding.transcript import Role, Transcript

_ROLES: dict[str, tuple[Role, ...]] = {
    "patient": ("patient", "unknown"),
    "relative": SCREENED_ROLES,
    "clinician": ("interviewer",),
}


def cites_its_speaker(transcript: Transcript, statement: Statement) -> bool:
    """Whether each quote is in the transcript, and was said by whoever the statement says."""
    if statement.heading in CLINICIANS_HEADINGS and statement.source != "clinician":
        return False
    roles = _ROLES[statement.source]
    return bool(statement.quotes) and all(transcript.supports(quote, roles) for quote in statement.quotes)


def evidence_text(transcript: Transcript, statement: Statement) -> str:
    """The cited words, and the questions that they answer."""
    turns = [quote.turn for quote in statement.quotes if 0 <= quote.turn < len(transcript.turns)]
    questions = map(transcript.question_before, dict.fromkeys(turns))
    return " ".join([*questions, *(quote.text for quote in statement.quotes)])


def invented(transcript: Transcript, statement: Statement) -> list[str]:
    """The figures and drugs that a statement names and its evidence does not."""
    said = evidence_text(transcript, statement)
    figures = sorted(written_numbers(statement.text) - numbers_in(said))
    named = {drug.generic for drug in find_drugs(statement.text)}
    heard = {drug.generic for drug in find_drugs(said, allow_misheard=True)} if named else set()
    return [*figures, *sorted(named - heard)]
