"""The prompted qualitative agent."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from sounding.assessment.prompted.agent import TEMPLATES, Allowance, PromptedAgent, note_message, scores_message
from sounding.assessment.result import Mistake, Note, Section, Statement, distinct_items
from sounding.assessment.roles import Case
from sounding.prompting.listing import Listing
from sounding.prompting.schema import Schema, citations, record, sentence, several

SECTIONS: tuple[Section, ...] = get_args(Section)
_QUOTATION = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_COPIED_FROM_WORDS = 8


def section_schema(section: Section, numbers: Sequence[int], allowed: Allowance, fewest: int = 0) -> Schema:
    statement = record(lines=citations(numbers, allowed.lines), text=sentence("One fact.", allowed.characters))
    most = allowed.symptoms if section == "symptoms" else allowed.factors
    return several(f"The note's statements under '{section}'.", statement, most, fewest)


class PromptedNote(PromptedAgent):
    def write(self, case: Case) -> Note:
        return self._checked(case, self._read(case, lambda part: self._write(case, part)))

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """Only the sections that were faulted are written again, and only in the parts that hold the faults."""
        by_part = self._read(case, lambda part: self._revise(case, part, note, mistakes), [*note.statements, *mistakes])
        return self._checked(case, by_part)

    def _write(self, case: Case, part: Listing) -> list[Statement]:
        pointers = self._guide.for_factors(part) if self._guide else {}
        citable = dict.fromkeys(SECTIONS, part.numbers())
        if self._guide:
            citable = {"symptoms": _symptom_lines(case, part)}
            citable |= {section: [pointer.number for pointer in found] for section, found in pointers.items()}
        if not (citable := {section: numbers for section, numbers in citable.items() if numbers}):
            return []
        task = TEMPLATES.render("note", sections=citable, pointers=pointers, scale=case.scales[0])
        return self._ask(case, part, citable, task)

    def _revise(self, case: Case, part: Listing, note: Note, mistakes: Sequence[Mistake]) -> list[Statement]:
        here = [statement for statement in note.statements if part.holds(statement.quotes)]
        faults = [mistake for mistake in mistakes if _belongs_to(part, mistake, note)]
        citable: dict[Section, list[int]] = {}
        for section in SECTIONS:
            if any(mistake.section == section for mistake in faults):
                citable[section] = self._citable_in_revision(part, section, [*here, *faults])
        if not citable:
            return here
        numbered = [(mistake, part.numbers_of(mistake.quotes)) for mistake in faults]
        task = TEMPLATES.render("revise", faults=numbered, sections=citable)
        kept = [statement for statement in here if statement.section not in citable]
        return kept + self._ask(case, part, citable, note_message(note, part), task)

    def _citable_in_revision(self, part: Listing, section: Section, about: Sequence[Statement | Mistake]) -> list[int]:
        """A small model may cite only the lines that the section or its mistakes already cite."""
        if not self._guide:
            return part.numbers()
        cited = [quote for entry in about if entry.section == section for quote in entry.quotes]
        return sorted(set(part.numbers_of(cited)) & set(part.numbers())) or part.numbers()

    def _ask(self, case: Case, part: Listing, citable: Mapping[Section, list[int]], *tasks: str) -> list[Statement]:
        def parse(reply: Any) -> list[Statement]:
            return [
                Statement(section=section, text=self._sentence(entry["text"]), quotes=part.quotes(entry["lines"]))
                for section in citable
                for entry in reply[section]
            ]

        # If any symptom was scored, the model must write at least one statement about symptoms.
        fewest = {"symptoms": min(1, len(_symptom_lines(case, part)))}
        sections = {s: section_schema(s, numbers, self._allowed, fewest.get(s, 0)) for s, numbers in citable.items()}
        tokens = self._allowed.tokens(sum(section["maxItems"] for section in sections.values()))
        return self._model.ask(part.prompt(scores_message(case, part), *tasks), record(**sections), parse, tokens)

    def _checked(self, case: Case, by_part: Sequence[Sequence[Statement]]) -> Note:
        statements = {(s.section, s.text): s for statements in by_part for s in statements}.values()
        spoken = _words(" ".join(turn.text for turn in case.transcript.turns))
        supported = [statement for statement in statements if self._is_supported(statement, spoken)]
        return Note(
            statements=tuple(sorted(supported, key=lambda statement: SECTIONS.index(statement.section))),
            withheld=len(statements) - len(supported),
        )

    def _is_supported(self, statement: Statement, spoken: str) -> bool:
        """A valid line number does not excuse a misquotation, or words copied from another line or the prompt."""
        said = _words(" ".join(quote.text for quote in statement.quotes))
        if any(_words(quoted) not in said for quoted in _QUOTATION.findall(statement.text)):
            return False
        opening = _words(" ".join(statement.text.split()[:_COPIED_FROM_WORDS]))
        if len(opening.split()) >= _COPIED_FROM_WORDS and opening in spoken and opening not in said:
            return False
        examples = map(_words, _QUOTATION.findall(TEMPLATES.render("domains", sections=SECTIONS, pointers={})))
        if any(example in _words(statement.text) and example not in said for example in examples):
            return False
        return self._guide is None or self._guide.bears_out(statement.text, statement.quotes)


def _belongs_to(part: Listing, mistake: Mistake, note: Note) -> bool:
    """An omission belongs to the part that holds its evidence, and any other mistake to its statement's part."""
    quotes = mistake.quotes if mistake.statement is None else note.statements[mistake.statement].quotes
    return part.holds(quotes)


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "


def _symptom_lines(case: Case, part: Listing) -> list[int]:
    return part.numbers_of([quote for scored in distinct_items(case.results) for quote in scored.score.quotes])
