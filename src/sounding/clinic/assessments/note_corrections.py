"""A clinician's changes to a draft's note. Wording needs no reason; overruling a risk finding does."""

from pydantic import Field, StrictInt

from sounding.assessment.note_parts import (
    SECTION_OF,
    Dismissal,
    MedicineStatus,
    RiskAnswer,
    RiskEntry,
    RiskJudgement,
    RiskLevel,
    RiskTopic,
)
from sounding.assessment.result import Assessment, Section, Statement
from sounding.clinic.assessments.corrections import Change, correct
from sounding.clinic.assessments.versions import Reasoned, Seen, open_assessment
from sounding.clinic.fields import Id, Input, OptionalParagraph, Paragraph
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import NotFoundError, found
from sounding.content.notes import load_template, template_names
from sounding.errors import InputError
from sounding.model import Heading, RiskKind
from sounding.reading.reading import VOICES
from sounding.records.database import Database
from sounding.reports.wording import RISK_ANSWERS, RISK_NAMES, RISK_TOPICS
from sounding.risk.findings import Standing
from sounding.transcript import Quote

_CHANGED_NOTE = "changed note"


class Edit(Seen):
    reason: Paragraph = ""


class Wording(Edit):
    turn: StrictInt | None = Field(None, description="A turn to cite, in place of the present evidence.")


class NewStatement(Wording):
    section: Section = Field("symptoms", description="Used only if there is no heading.")
    heading: Heading | None = None
    text: Paragraph


class StatementChange(Wording):
    text: OptionalParagraph = Field(description="Empty text removes the statement.")
    heading: Heading | None = Field(None, description="Moves the statement.")


class MedicineChange(Edit):
    dose: str | None = Field(None, max_length=80)
    status: MedicineStatus | None = Field(description="Null removes the medicine from the list.")


class TemplateChoice(Edit):
    template: Id


class RiskLevelEntry(Edit):
    level: RiskLevel


class RiskEntryChange(Reasoned):
    topic: RiskTopic
    answer: RiskAnswer = Field(description="`quoted` means that the patient reported it.")


class NamedFinding(Input):
    kind: RiskKind
    standing: Standing


class FindingDismissal(Reasoned):
    finding: NamedFinding


def add_statement(database: Database, user: User, assessment_id: str, new: NewStatement) -> None:
    section = SECTION_OF[new.heading] if new.heading else new.section

    def add(draft: Assessment) -> Change:
        statement = Statement(section=section, heading=new.heading, text=new.text, quotes=(), written_by=user.name)
        statements = (*draft.note.statements, _citing(draft, statement, new.turn))
        added = draft.with_note(statements=statements, status="written")
        return Change(added, "Added a statement to the note", f"“{new.text}”")

    correct(database, user, assessment_id, new, new.reason, _CHANGED_NOTE, add)


def change_statement(database: Database, user: User, assessment_id: str, index: int, change: StatementChange) -> None:
    def reword(draft: Assessment) -> Change:
        statements = list(draft.note.statements)
        old = found(dict(enumerate(statements)).get(index), "statement")
        if not change.text:
            del statements[index]
            remaining = draft.with_note(statements=tuple(statements))
            return Change(remaining, "Removed a statement from the note", f"“{old.text}”")
        reworded: dict[str, object] = {"text": change.text, "written_by": user.name, "outdated": False}
        words = f"“{old.text}” became “{change.text}”"
        if change.heading not in (None, old.shown_under):
            reworded |= {"heading": change.heading, "section": SECTION_OF[change.heading]}
            words += f", under {change.heading.replace('_', ' ')}"
        statements[index] = _citing(draft, old.model_copy(update=reworded), change.turn)
        return Change(draft.with_note(statements=tuple(statements)), "Reworded a statement in the note", words)

    correct(database, user, assessment_id, change, change.reason, _CHANGED_NOTE, reword)


def _citing(draft: Assessment, statement: Statement, turn: int | None) -> Statement:
    if turn is None:
        return statement
    if not 0 <= turn < len(draft.turns) or not draft.turns[turn].text:
        raise InputError("The evidence must be one of the transcript's turns. Choose another turn, or none.")
    quotes: tuple[Quote, ...] = (draft.transcript.quote(turn),)
    return statement.model_copy(update={"quotes": quotes, "source": VOICES[draft.turns[turn].role]})


def change_medicine(database: Database, user: User, assessment_id: str, index: int, change: MedicineChange) -> None:
    def amend(draft: Assessment) -> Change:
        medicines = list(draft.note.medicines)
        old = found(dict(enumerate(medicines)).get(index), "medicine")
        before = f"{old.name}, {old.dose or 'no dose'}, {old.status}"
        if change.status is None:
            del medicines[index]
            return Change(draft.with_note(medicines=tuple(medicines)), "Removed a medicine from the list", before)
        corrected = {"dose": change.dose or None, "status": change.status, "change": "", "set_by": user.name}
        medicines[index] = old.model_copy(update=corrected)
        words = f"{before} became {change.dose or 'no dose'}, {change.status}"
        return Change(draft.with_note(medicines=tuple(medicines)), "Corrected a medicine", words)

    correct(database, user, assessment_id, change, change.reason, _CHANGED_NOTE, amend)


def choose_template(database: Database, user: User, assessment_id: str, choice: TemplateChoice) -> None:
    # A name from the network must never be opened as a path.
    if choice.template not in template_names():
        raise NotFoundError(f"There is no such template. Use {', '.join(template_names())}.")
    template = load_template(choice.template)

    def lay_out(draft: Assessment) -> Change:
        return Change(draft.with_note(template=template), f"Changed the template to {template.name}")

    correct(database, user, assessment_id, choice, choice.reason, _CHANGED_NOTE, lay_out)


def enter_risk_level(database: Database, user: User, assessment_id: str, entry: RiskLevelEntry) -> None:
    def enter(draft: Assessment) -> Change:
        judged = draft.with_note(risk_level=RiskJudgement(level=entry.level, set_by=user.name))
        return Change(judged, f"Set the risk level to {entry.level}")

    correct(database, user, assessment_id, entry, entry.reason, "set risk level", enter)


def change_risk_entry(database: Database, user: User, assessment_id: str, change: RiskEntryChange) -> None:
    """The old quotes go, since they may say the opposite. The earlier version keeps them."""

    def overrule(draft: Assessment) -> Change:
        entries = {entry.topic: entry for entry in draft.note.risk_summary}
        before = RISK_ANSWERS[entries[change.topic].answer if change.topic in entries else "not_asked"]
        comment = change.reason
        entries[change.topic] = RiskEntry(topic=change.topic, answer=change.answer, comment=comment, set_by=user.name)
        description = f"Changed {RISK_TOPICS[change.topic].lower()} from {before} to {RISK_ANSWERS[change.answer]}"
        return Change(draft.with_note(risk_summary=tuple(entries.values())), description)

    correct(database, user, assessment_id, change, change.reason, "changed risk summary", overrule)


def dismiss_finding(database: Database, user: User, assessment_id: str, request: FindingDismissal) -> None:
    """Reports then show the finding as dismissed. An alert that it raised must still be acknowledged."""
    interview = open_assessment(database, user, assessment_id).interview
    kind, standing = request.finding.kind, request.finding.standing

    def dismiss(draft: Assessment) -> Change:
        screens = [draft.risk, interview.risk] if interview else [draft.risk]
        undismissed = {(each.kind, each.standing) for risk in screens for each in (*risk.findings, *risk.possible)}
        undismissed -= {(each.kind, each.standing) for each in draft.note.dismissed}
        if (kind, standing) not in undismissed:
            raise NotFoundError("This assessment has no such finding, or it is already dismissed.")
        dismissal = Dismissal(kind=kind, standing=standing, reason=request.reason, set_by=user.name)
        dismissed = draft.with_note(dismissed=(*draft.note.dismissed, dismissal))
        return Change(dismissed, f"Dismissed the finding of {RISK_NAMES[kind].lower()}")

    correct(database, user, assessment_id, request, request.reason, "dismissed risk finding", dismiss)
