"""Ending and finishing interviews without the patient: by a clinician's stop, or because time has passed."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, select, update

from sounding.clinic import audit
from sounding.clinic.background import log_fault
from sounding.clinic.interviews.conversation import REPLY, SAFETY_ANSWER, Conversation, taking_turn
from sounding.clinic.interviews.interviews import NOT_BEGUN
from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ConflictError
from sounding.clinic.state import Workspace
from sounding.records.columns import now
from sounding.records.tables import InterviewRow

# A patient who falls silent on a safety question has left, which escalates.
SAFETY_SILENCE = timedelta(minutes=5)
LONGEST_OUTAGE = timedelta(minutes=3)


def stop(workspace: Workspace, user: User, interview_id: str) -> None:
    """End a live interview, or withdraw a link that has not been used."""
    with taking_turn(workspace, interview_id) as conversation:
        row = conversation.row
        if row.state not in (*NOT_BEGUN, "asking"):
            raise ConflictError(f"This interview is already over: it is {row.state}.")
        conversation.end("stopped")
        with workspace.database.write() as session:
            unused = update(InterviewRow).filter_by(id=row.id).where(InterviewRow.state.in_(NOT_BEGUN))
            session.execute(unused.values(state="withdrawn", expires=now(), active=now()))
            audit.record(session, user.username, "stopped interview", row.id, row.patient_id)


def follow_through(workspace: Workspace) -> None:
    """Screen and answer every saved message that has no reply, whether or not its patient comes back."""
    _visit(workspace, InterviewRow.awaiting == REPLY, _give_reply)


def end_abandoned(workspace: Workspace) -> None:
    expired = InterviewRow.expires <= now()
    silent = (InterviewRow.awaiting == SAFETY_ANSWER) & (InterviewRow.active <= now() - SAFETY_SILENCE)
    _visit(workspace, expired | silent, lambda conversation: conversation.end("left"))
    with workspace.database.write() as session:
        session.execute(update(InterviewRow).filter_by(state="invited").where(expired).values(state="expired"))


def _visit(workspace: Workspace, due: ColumnElement[bool], act: Callable[[Conversation], None]) -> None:
    """Act on each live interview that is due and is not in the middle of a turn. One fault stops no other."""

    def still_due(*conditions: ColumnElement[bool]) -> Sequence[str]:
        with workspace.database.read() as session:
            return session.scalars(select(InterviewRow.id).filter_by(state="asking").where(due, *conditions)).all()

    for interview_id in still_due():
        if workspace.turn_lock(interview_id).locked():
            continue
        try:
            with taking_turn(workspace, interview_id) as conversation:
                if still_due(InterviewRow.id == interview_id):
                    act(conversation)
        except Exception as error:
            log_fault(f"Looking after interview {interview_id}", error)


def _give_reply(conversation: Conversation) -> None:
    try:
        conversation.finish_turn()
    except Exception as error:
        if conversation.row.active >= now() - LONGEST_OUTAGE:
            return
        log_fault(f"Replying in interview {conversation.row.id}", error)
        conversation.end("model_failed")
