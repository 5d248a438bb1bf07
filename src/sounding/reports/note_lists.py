"""The lines of a note that come from its lists: medicines, scores, the risk summary and what changed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sounding.assessment.note_parts import Medicine, PreviousVisit, RiskEntry
from sounding.assessment.notes.previous import scored_totals
from sounding.assessment.result import Assessment, Note, Statement
from sounding.assessment.wording.phrases import word_set
from sounding.assessment.wording.questions import split_reply
from sounding.assessment.wording.speech import trimmed
from sounding.reports.evidence import Citation, Evidence
from sounding.reports.scales import ScaleView
from sounding.reports.wording import RISK_ANSWERS, RISK_TOPICS, sentence_case
from sounding.transcript import Quote

_QUOTED_IN_A_LINE = 2
_ONLY_TAKES = word_set("patient takes taking uses is on and also just only the a an")


@dataclass(frozen=True)
class NoteLine:
    """`index` is a statement's place in the note and `medicine` a medicine's place in its list, for editing them.

    `warning` asks for attention, as when a statement may be out of date, and `author` that a clinician wrote it.
    """

    text: str
    quotes: tuple[Citation, ...] = ()
    index: int | None = None
    warning: str = ""
    author: str = ""
    medicine: int | None = None


def medicine_lines(note: Note, evidence: Evidence) -> Iterator[NoteLine]:
    for status in ("current", "planned", "past"):
        for place, medicine in enumerate(note.medicines):
            if medicine.status == status:
                text = _describe(medicine, note)
                yield NoteLine(text, evidence.cite(medicine.quotes), author=_by(medicine.set_by), medicine=place)
    if note.allergies:
        quotes = [quote for allergy in note.allergies for quote in allergy.quotes]
        names = ", ".join(allergy.name for allergy in note.allergies)
        yield NoteLine(f"Allergies: {names}.", evidence.cite(quotes))


def _describe(medicine: Medicine, note: Note) -> str:
    details = [medicine.status, f"plan: {medicine.change}" if medicine.change else ""]
    # A statement may cite the same words as several clauses.
    cited = [" ".join(quote.text for quote in statement.quotes) for statement in note.statements]
    for label, words in (("side effects", medicine.side_effects), ("adherence", medicine.adherence)):
        if words and not any(words in quote for quote in cited):
            details.append(f"{label}: “{trimmed(words)}”")
    return f"{sentence_case(_named(medicine))}: {'; '.join(filter(None, details))}."


def _named(medicine: Medicine) -> str:
    name = f"{medicine.generic} (heard as “{medicine.name}”)" if medicine.misheard else medicine.name
    return f"{name} {medicine.dose}" if medicine.dose else name


def is_in_medicine_list(statement: Statement, note: Note) -> bool:
    """Whether a statement gives only names and doses that the list has, so that the note need not say them twice."""
    if statement.heading != "medicines" or statement.written_by or statement.outdated:
        return False
    cited = [each for each in note.medicines if any(own.overlaps_any(each.quotes) for own in statement.quotes)]
    listed = " ".join(f"{each.name} {each.dose or ''}" for each in cited if each.status == "current")
    return bool(listed) and _words(statement.text) - _ONLY_TAKES <= _words(listed)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+(?:\.\d+)?", text.lower()))


def _by(clinician: str | None) -> str:
    return f"Corrected by {clinician}" if clinician else ""


def score_lines(note: Note, scales: Sequence[ScaleView], evidence: Evidence) -> Iterator[NoteLine]:
    for spoken in note.spoken_totals:
        yield NoteLine(f"{spoken.scale} total of {spoken.total}, as stated in the visit.", evidence.cite(spoken.quotes))
    for scale in scales:
        yield NoteLine(f"{scale.name} from the conversation: {scale.summary}")


def risk_summary_lines(note: Note, evidence: Evidence) -> Iterator[NoteLine]:
    unasked = [entry for entry in note.risk_summary if entry.answer == "not_asked" and not entry.set_by]
    for entry in note.risk_summary:
        if entry not in unasked:
            text = f"{RISK_TOPICS[entry.topic]}: {_answer(entry, note, evidence)}"
            warning = "Ask again" if entry.answer == "avoided" else ""
            yield NoteLine(text, evidence.cite(entry.quotes), warning=warning, author=_by(entry.set_by))
    if unasked:
        yield NoteLine(f"Not asked: {', '.join(RISK_TOPICS[entry.topic].lower() for entry in unasked)}.")
    if note.risk_level:
        yield NoteLine(f"Risk level: {note.risk_level.level}.", author=f"Entered by {note.risk_level.set_by}")
    else:
        yield NoteLine("Risk level: not entered.")


def _answer(entry: RiskEntry, note: Note, evidence: Evidence) -> str:
    if entry.set_by:
        return f"{RISK_ANSWERS[entry.answer]}. {entry.comment}"
    if entry.answer == "denied":
        return f"{RISK_ANSWERS['denied']}."
    if not (shown := _shown_quotes(entry, note)):
        return "see the plan." if entry.quotes else ""
    said = " ".join(_quoted(quote, evidence) for quote in shown)
    return f"{RISK_ANSWERS['avoided']}. {said}" if entry.answer == "avoided" else said


def _shown_quotes(entry: RiskEntry, note: Note) -> list[Quote]:
    """The words that an entry's line prints. It prefers those that no other line has."""
    if entry.set_by or entry.answer == "denied":
        return []
    planned = [quote for statement in note.statements if statement.heading == "plan" for quote in statement.quotes]
    quotes = [quote for quote in entry.quotes if quote not in planned]
    others = [other for other in note.risk_summary if other is not entry and other.answer != "denied"]
    elsewhere = [quote for other in others for quote in other.quotes]
    own = [quote for quote in quotes if not quote.overlaps_any(elsewhere)] or quotes[:1]
    return own[:_QUOTED_IN_A_LINE]


def is_in_risk_summary(statement: Statement, note: Note) -> bool:
    """Whether the summary prints every word that a statement rewords, so that the note need not say it twice."""
    if statement.heading != "risk" or statement.written_by or statement.outdated or not statement.quotes:
        return False
    shown = [quote for entry in note.risk_summary for quote in _shown_quotes(entry, note)]
    if _only_denies_suicide(statement):
        denied = [entry for entry in note.risk_summary if entry.answer == "denied" and not entry.set_by]
        shown = [quote for entry in denied for quote in entry.quotes]
    return all(any(_lies_within(own, quote) for quote in shown) for own in statement.quotes)


def _only_denies_suicide(statement: Statement) -> bool:
    """Whether a statement is only a "no", and to nothing but suicide. The summary has no line for other harm."""
    is_no = split_reply(statement.quotes[0].text)[0] == "no"
    return is_no and not re.search(r";|\. |\b(?:hurt|harm|injur|cut|any(?:one|body)|other|someone)", statement.text)


def _lies_within(inner: Quote, outer: Quote) -> bool:
    return inner.turn == outer.turn and outer.start <= inner.start and inner.end <= outer.end


def _quoted(quote: Quote, evidence: Evidence) -> str:
    [citation] = evidence.cite([quote])
    # "No. Four or five days." would read as a denial without "Every day?"
    asked = f"(asked “{citation.question}”) " if citation.question and split_reply(quote.text)[0] == "no" else ""
    speaker = f" ({citation.speaker})" if citation.speaker else ""
    return f"{asked}“{citation.text.rstrip(',')}”{speaker}"


def change_lines(assessment: Assessment) -> Iterator[NoteLine]:
    if not (previous := assessment.note.previous):
        return
    lines = [f"Compared with {previous.name}.", *_score_changes(assessment, previous)]
    lines += _medicine_changes(assessment.note.medicines, previous.medicines)
    yield from map(NoteLine, lines)


def _score_changes(assessment: Assessment, previous: PreviousVisit) -> Iterator[str]:
    """A stated total is compared only with a stated total, and an estimate with an estimate."""
    for spoken in assessment.note.spoken_totals:
        if (before := previous.spoken_totals.get(spoken.scale)) is not None:
            yield f"{spoken.scale} as stated: {_moved(before, spoken.total)}."
    for name, total in scored_totals(assessment).items():
        if total is not None and (before := previous.totals.get(name)) is not None:
            yield f"{name} from the conversation: {_moved(before, total)}."
        elif name in previous.totals:
            yield f"{name} from the conversation: too few items covered to compare."


def _moved(before: int, now: int) -> str:
    if now == before:
        return f"{now}, unchanged"
    return f"{now}, {'down' if now < before else 'up'} from {before}"


def _medicine_changes(medicines: Sequence[Medicine], earlier: Sequence[Medicine]) -> Iterator[str]:
    before = {medicine.generic: medicine for medicine in earlier}
    for medicine in medicines:
        if change := _change_in(medicine, before.pop(medicine.generic, None)):
            yield f"{sentence_case(_named(medicine))}: {change}."
    if before:
        yield f"Not mentioned this time: {', '.join(map(_named, before.values()))}."


def _change_in(medicine: Medicine, before: Medicine | None) -> str:
    if medicine.status == "planned":
        return "prescribed at this visit"
    if before is None:
        return "not listed last time" if medicine.status == "current" else ""
    if medicine.status == "past":
        return "no longer taken"
    was_planned = before.status == "planned"
    changes = ["now taking it"] if was_planned else []
    # One of the two may have been spoken without its unit.
    if medicine.dose and before.dose and medicine.dose.split()[0] != before.dose.split()[0]:
        changes.append(f"the dose prescribed last time was {before.dose}" if was_planned else f"was {before.dose}")
    if medicine.change not in ("", "continue"):
        changes.append(f"plan: {medicine.change}")
    return "; ".join(changes)
