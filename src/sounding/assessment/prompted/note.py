"""The prompted qualitative agent."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from sounding.assessment.note_parts import CLINICIANS_HEADINGS, HEADINGS, SECTION_OF
from sounding.assessment.prompted.agent import AMPLE, TEMPLATES, PromptedAgent, note_message, scores_message
from sounding.assessment.prompted.support import as_told_by_informant, is_supported
from sounding.assessment.result import Mistake, Note, Section, Statement, distinct_items, in_order
from sounding.assessment.roles import Case
from sounding.assessment.wording.phrases import count_words
from sounding.model import LanguageModel, Reader, Voice
from sounding.prompting.listing import Listing
from sounding.prompting.schema import Schema, choice, citations, record, sentence, several
from sounding.reading.reading import VOICES
from sounding.risk.findings import SCREENED_ROLES
from sounding.transcript import Quote, sentence_spans

SECTIONS: tuple[Section, ...] = get_args(Section)
_STATEMENT_FROM_WORDS = 3


def section_schema(section: Section, numbers: Sequence[int], fewest: int = 0, with_headings: bool = False) -> Schema:
    fields = {"lines": citations(numbers, AMPLE.lines)}
    if with_headings:
        headings = [h for h in HEADINGS if SECTION_OF[h] == section and h not in CLINICIANS_HEADINGS]
        fields["heading"] = choice("Where it belongs in the note.", headings)
    statement = record(**fields, text=sentence("One fact.", AMPLE.characters))
    most = AMPLE.symptoms if section == "symptoms" else AMPLE.factors
    return several(f"The note's statements under '{section}'.", statement, most, fewest)


class PromptedNote(PromptedAgent):
    def __init__(self, model: LanguageModel, reader: Reader) -> None:
        super().__init__(model)
        self._reader = reader

    def write(self, case: Case) -> Note:
        by_part = self._read(case, lambda part: self._write(case, part) + self._clinicians_half(case, part))
        return self._checked(case, by_part)

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """Only the sections that were faulted are written again, and only in the parts that hold the faults."""
        by_part = self._read(case, lambda part: self._revise(case, part, note, mistakes))
        return self._checked(case, [*by_part, [each for each in note.statements if each.source == "clinician"]])

    def _clinicians_half(self, case: Case, part: Listing) -> list[Statement]:
        """The interviewer's lines have no numbers in the transcript, so those that state something are listed here."""
        said = [line.quote for line in part.lines[part.repeated :] if line.role == "interviewer"]
        first = max(part.numbers(SCREENED_ROLES)) + 1
        stated = dict(enumerate(filter(_states_something, said), first))
        if not stated or case.transcript.format == "interview":
            return []

        def parse(reply: Any) -> list[Statement]:
            return [
                self._statement(case, entry, tuple(stated[number] for number in sorted(set(entry["lines"]))))
                for entry in reply["clinician"]
            ]

        statement = record(
            lines=citations(list(stated), AMPLE.lines),
            heading=choice("Where it belongs in the note.", CLINICIANS_HEADINGS),
            text=sentence("One finding or step.", AMPLE.characters),
        )
        schema = record(clinician=several("Empty if there is none.", statement, AMPLE.symptoms))
        prompt = part.prompt(TEMPLATES.render("clinician", stated=stated))
        return self._model.ask(prompt, schema, parse, AMPLE.tokens(AMPLE.symptoms))

    def _statement(self, case: Case, entry: Mapping[str, Any], quotes: tuple[Quote, ...]) -> Statement:
        voices = {VOICES[case.transcript.turns[quote.turn].role] for quote in quotes}
        source: Voice = "relative" if "relative" in voices else next(iter(voices), "patient")
        text = self._sentence(entry["text"])
        if source == "relative":
            text = as_told_by_informant(text)
        heading = entry["heading"]
        return Statement(section=SECTION_OF[heading], heading=heading, source=source, text=text, quotes=quotes)

    def _write(self, case: Case, part: Listing) -> list[Statement]:
        return self._ask(case, part, SECTIONS, TEMPLATES.render("note", sections=SECTIONS))

    def _revise(self, case: Case, part: Listing, note: Note, mistakes: Sequence[Mistake]) -> list[Statement]:
        here = [each for each in note.statements if each.source != "clinician" and part.holds(each.quotes)]
        faults = [mistake for mistake in mistakes if _belongs_to(part, mistake, note)]
        faulted = [section for section in SECTIONS if any(mistake.section == section for mistake in faults)]
        if not faulted:
            return here
        numbered = [(mistake, part.numbers_of(mistake.quotes)) for mistake in faults]
        task = TEMPLATES.render("revise", faults=numbered, sections=faulted)
        kept = [statement for statement in here if statement.section not in faulted]
        return kept + self._ask(case, part, faulted, note_message(note, part), task)

    def _ask(self, case: Case, part: Listing, wanted: Sequence[Section], *tasks: str) -> list[Statement]:
        def parse(reply: Any) -> list[Statement]:
            entries = [entry for section in wanted for entry in reply[section]]
            return [self._statement(case, entry, part.quotes(entry["lines"])) for entry in entries]

        # If any symptom was scored, the model must write at least one statement about symptoms.
        fewest = {"symptoms": min(1, len(_symptom_lines(case, part)))}
        numbers = part.numbers(SCREENED_ROLES)
        sections = {
            section: section_schema(section, numbers, fewest.get(section, 0), with_headings=True) for section in wanted
        }
        tokens = AMPLE.tokens(sum(section["maxItems"] for section in sections.values()))
        return self._model.ask(part.prompt(scores_message(case, part), *tasks), record(**sections), parse, tokens)

    def _checked(self, case: Case, by_part: Sequence[Sequence[Statement]]) -> Note:
        statements = {(s.section, s.text): s for statements in by_part for s in statements}.values()
        supported = [each for each in statements if is_supported(case.transcript, each, self._reader)]
        return Note(statements=in_order(supported), withheld=len(statements) - len(supported))


def _states_something(speech: Quote) -> bool:
    sentences = [speech.text[start:end] for start, end in sentence_spans(speech.text)]
    return any(count_words(each) >= _STATEMENT_FROM_WORDS and not each.endswith("?") for each in sentences)


def _belongs_to(part: Listing, mistake: Mistake, note: Note) -> bool:
    """An omission belongs to the part that holds its evidence, and any other mistake to its statement's part."""
    quotes = mistake.quotes if mistake.statement is None else note.statements[mistake.statement].quotes
    return part.holds(quotes)


def _symptom_lines(case: Case, part: Listing) -> list[int]:
    return part.numbers_of([quote for scored in distinct_items(case.results) for quote in scored.score.quotes])
