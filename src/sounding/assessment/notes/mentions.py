"""Each time that a drug is named, with the words around it that are about that drug."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sounding.assessment.notes.drugs import DrugName, find_drugs, unlisted_drug
from sounding.assessment.wording.clauses import clauses
from sounding.assessment.wording.questions import is_question
from sounding.assessment.wording.speech import standard
from sounding.model import Vectors
from sounding.reading.highlights import Marking
from sounding.transcript import Quote, Role, Transcript

_PROMPT = re.compile(r"(?:and|what about|how about) (?:the|your) \w+", re.I)
_CLAUSES_AFTER = 2
# The vocabulary also has what is measured or eaten, such as potassium. A name that it lacks needs more support.
_NAMED_FROM, _MISHEARD_FROM, _UNLISTED_FROM = 0.05, 0.3, 0.9


@dataclass(frozen=True, eq=False)
class Mention:
    """`before` is the clause up to the name. `after` runs on to the next drug, for a few clauses at most.

    `answer` is the next turn, if the clinician named the drug in a question. `uses` has the probability of each use.
    """

    name: str
    drug: DrugName
    role: Role
    quote: Quote
    uses: Vectors
    before: str
    rest_of_clause: str
    after: str
    is_asked: bool
    answer: str
    following: tuple[Quote, ...]


def mentions(transcript: Transcript, marking: Marking) -> Iterator[Mention]:
    for number, turn in enumerate(transcript.turns):
        drugs = _drugs_in(transcript, number, marking)
        parts = clauses(transcript, number) if drugs else []
        is_answered = turn.role == "interviewer" and number + 1 < len(transcript.turns)
        # Without its question mark, "and the lithium" is still a question.
        is_prompt = is_answered and bool(_PROMPT.fullmatch(turn.text))
        for place, drug in enumerate(drugs):
            own = next(index for index, part in enumerate(parts) if part.end > drug.start)
            next_drug = drugs[place + 1].start if place + 1 < len(drugs) else len(turn.text)
            # The clause that names the next drug is about that one.
            following = [part for part in parts[own + 1 : own + 1 + _CLAUSES_AFTER] if part.end <= next_drug]
            rest = _up_to_next_drug(turn.text[drug.end : min(parts[own].end, next_drug)], next_drug < parts[own].end)
            is_asked = is_question(parts[own].text) or is_prompt
            yield Mention(
                name=turn.text[drug.start : drug.end],
                drug=drug,
                role=turn.role,
                quote=parts[own],
                uses=marking.drug_at(transcript.quote(number, drug.start, drug.end)).uses,
                before=standard(turn.text[parts[own].start : drug.start]),
                rest_of_clause=standard(rest),
                after=standard(" ".join([rest, *(part.text for part in following)])),
                is_asked=is_asked,
                answer=standard(transcript.turns[number + 1].text) if is_asked and is_answered else "",
                following=tuple(following),
            )


def _drugs_in(transcript: Transcript, turn: int, marking: Marking) -> list[DrugName]:
    """The vocabulary's names where the highlighter also hears a medicine, and other names of which it is sure."""
    text = transcript.turns[turn].text
    known = []
    for drug in find_drugs(text, allow_misheard=bool(marking.drug_names(turn, _MISHEARD_FROM))):
        least = _MISHEARD_FROM if drug.misheard else _NAMED_FROM
        if marking.drug_at(transcript.quote(turn, drug.start, drug.end)).chance >= least:
            known.append(drug)
    others = [
        unlisted_drug(text, name.start, name.end)
        for name in marking.drug_names(turn, _UNLISTED_FROM)
        if not any(name.start < drug.end and drug.start < name.end for drug in known)
    ]
    return sorted([*known, *filter(None, others)], key=lambda drug: drug.start)


def _up_to_next_drug(text: str, names_another: bool) -> str:
    """In "10 mg, and I used to take X", the words after the last "and" belong to X."""
    joins = list(re.finditer(r"\b(?:and|but|then|with)\b(?! (?:a half|fifty|twenty))", text)) if names_another else []
    return text[: joins[-1].start()] if joins else text
