"""The prompted qualitative agent."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from sounding.assessment.note_parts import CLINICIANS_HEADINGS, HEADINGS, SECTION_OF, VOICES
from sounding.assessment.notes.support import evidence_text, invented
from sounding.assessment.prompted.agent import TEMPLATES, Allowance, PromptedAgent, note_message, scores_message
from sounding.assessment.result import Mistake, Note, Section, Statement, distinct_items, in_order
from sounding.assessment.roles import Case
from sounding.assessment.wording.phrases import count_words
from sounding.model import Voice
from sounding.prompting.listing import Listing
from sounding.prompting.schema import Schema, choice, citations, record, sentence, several
from sounding.risk.findings import SCREENED_ROLES
from sounding.transcript import Quote, sentence_spans

SECTIONS: tuple[Section, ...] = get_args(Section)
_QUOTATION = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_COPIED_FROM_WORDS = 8
_STATEMENT_FROM_WORDS = 3


def section_schema(
    section: Section, numbers: Sequence[int], allowed: Allowance, fewest: int = 0, with_headings: bool = False
) -> Schema:
    fields = {"lines": citations(numbers, allowed.lines)}
    if with_headings:
        headings = [h for h in HEADINGS if SECTION_OF[h] == section and h not in CLINICIANS_HEADINGS]
        fields["heading"] = choice("Where it belongs in the note.", headings)
    statement = record(**fields, text=sentence("One fact.", allowed.characters))
    most = allowed.symptoms if section == "symptoms" else allowed.factors
    return several(f"The note's statements under '{section}'.", statement, most, fewest)


class PromptedNote(PromptedAgent):
    def write(self, case: Case) -> Note:
        by_part = self._read(case, lambda part: self._write(case, part))
        # A small model is not trusted with doses and diagnoses. The built-in writer supplies that half of its note.
        if not self._guide:
            by_part += self._read(case, lambda part: self._clinicians_half(case, part))
        return self._checked(case, by_part)

    def revise(self, case: Case, note: Note, mistakes: Sequence[Mistake]) -> Note:
        """Only the sections that were faulted are written again, and only in the parts that hold the faults."""
        by_part = self._read(case, lambda part: self._revise(case, part, note, mistakes), [*note.statements, *mistakes])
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
            lines=citations(list(stated), self._allowed.lines),
            heading=choice("Where it belongs in the note.", CLINICIANS_HEADINGS),
            text=sentence("One finding or step.", self._allowed.characters),
        )
        schema = record(clinician=several("Empty if there is none.", statement, self._allowed.symptoms))
        prompt = part.prompt(TEMPLATES.render("clinician", stated=stated))
        return self._model.ask(prompt, schema, parse, self._allowed.tokens(self._allowed.symptoms))

    def _statement(self, case: Case, entry: Mapping[str, Any], quotes: tuple[Quote, ...]) -> Statement:
        voices = {VOICES[case.transcript.turns[quote.turn].role] for quote in quotes}
        source: Voice = "relative" if "relative" in voices else next(iter(voices), "patient")
        text = self._sentence(entry["text"])
        if source == "relative" and not text.startswith("Per "):
            text = f"Per informant: {text}"
        heading = entry["heading"]
        return Statement(section=SECTION_OF[heading], heading=heading, source=source, text=text, quotes=quotes)

    def _write(self, case: Case, part: Listing) -> list[Statement]:
        pointers = self._guide.for_factors(part) if self._guide else {}
        citable = dict.fromkeys(SECTIONS, part.numbers(SCREENED_ROLES))
        if self._guide:
            citable = {"symptoms": _symptom_lines(case, part)}
            citable |= {section: [pointer.number for pointer in found] for section, found in pointers.items()}
        if not (citable := {section: numbers for section, numbers in citable.items() if numbers}):
            return []
        task = TEMPLATES.render("note", sections=citable, pointers=pointers, scale=case.scales[0])
        return self._ask(case, part, citable, task)

    def _revise(self, case: Case, part: Listing, note: Note, mistakes: Sequence[Mistake]) -> list[Statement]:
        here = [each for each in note.statements if each.source != "clinician" and part.holds(each.quotes)]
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
            return part.numbers(SCREENED_ROLES)
        cited = [quote for entry in about if entry.section == section for quote in entry.quotes]
        return sorted(set(part.numbers_of(cited)) & set(part.numbers())) or part.numbers()

    def _ask(self, case: Case, part: Listing, citable: Mapping[Section, list[int]], *tasks: str) -> list[Statement]:
        def parse(reply: Any) -> list[Statement]:
            entries = [entry for section in citable for entry in reply[section]]
            return [self._statement(case, entry, part.quotes(entry["lines"])) for entry in entries]

        # If any symptom was scored, the model must write at least one statement about symptoms.
        fewest = {"symptoms": min(1, len(_symptom_lines(case, part)))}
        sections = {
            section: section_schema(section, numbers, self._allowed, fewest.get(section, 0), with_headings=True)
            for section, numbers in citable.items()
        }
        tokens = self._allowed.tokens(sum(section["maxItems"] for section in sections.values()))
        return self._model.ask(part.prompt(scores_message(case, part), *tasks), record(**sections), parse, tokens)

    def _checked(self, case: Case, by_part: Sequence[Sequence[Statement]]) -> Note:
        statements = {(s.section, s.text): s for statements in by_part for s in statements}.values()
        spoken = _words(" ".join(turn.text for turn in case.transcript.turns))
        supported = [statement for statement in statements if self._is_supported(case, statement, spoken)]
        return Note(
            statements=in_order(supported),
            withheld=len(statements) - len(supported),
        )

    def _is_supported(self, case: Case, statement: Statement, spoken: str) -> bool:
        """A valid line number does not excuse a misquotation, a new figure or drug, or words copied from elsewhere."""
        if invented(case.transcript, statement):
            return False
        said = _words(evidence_text(case.transcript, statement))
        if any(_words(quoted) not in said for quoted in _QUOTATION.findall(statement.text)):
            return False
        opening = _words(" ".join(statement.text.split()[:_COPIED_FROM_WORDS]))
        if len(opening.split()) >= _COPIED_FROM_WORDS and opening in spoken and opening not in said:
            return False
        examples = map(_words, _QUOTATION.findall(TEMPLATES.render("domains", sections=SECTIONS, pointers={})))
        if any(example in _words(statement.text) and example not in said for example in examples):
            return False
        return self._guide is None or self._guide.bears_out(statement.text, statement.quotes)


def _states_something(speech: Quote) -> bool:
    sentences = [speech.text[start:end] for start, end in sentence_spans(speech.text)]
    return any(count_words(each) >= _STATEMENT_FROM_WORDS and not each.endswith("?") for each in sentences)


def _belongs_to(part: Listing, mistake: Mistake, note: Note) -> bool:
    """An omission belongs to the part that holds its evidence, and any other mistake to its statement's part."""
    quotes = mistake.quotes if mistake.statement is None else note.statements[mistake.statement].quotes
    return part.holds(quotes)


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "


def _symptom_lines(case: Case, part: Listing) -> list[int]:
    return part.numbers_of([quote for scored in distinct_items(case.results) for quote in scored.score.quotes])
