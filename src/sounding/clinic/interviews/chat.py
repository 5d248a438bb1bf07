"""What a patient's link can do. Nothing here returns a score, a criterion or a diagnosis."""

from functools import partial
from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy import select, update

from sounding.clinic import audit
from sounding.clinic.fields import AS_TEXT, Input, Line
from sounding.clinic.interviews.conversation import Conversation, begin, taking_turn
from sounding.clinic.interviews.interviews import NOT_BEGUN, state_of
from sounding.clinic.interviews.questionnaires import left_for_patient
from sounding.clinic.interviews.unheard import screen_unheard
from sounding.clinic.people.site import require_site
from sounding.clinic.refusals import ConflictError, NotSignedInError, found
from sounding.clinic.state import Workspace
from sounding.content.questionnaires import Questionnaire
from sounding.errors import ModelError, ModelUnavailableError, UsageError
from sounding.frozen import Frozen
from sounding.interview.events import Answered, parse_event
from sounding.interview.state import State
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import EventRow, InterviewRow
from sounding.runs.interviewer import MAX_MESSAGE_CHARACTERS

_IF_UNSAFE = "If you need help now, please call a number shown."

ChatState = Literal["consent", "asking", "replying", "ended"]


class ChatMessage(Frozen):
    role: Literal["interviewer", "patient"]
    text: str


class Chat(Frozen):
    state: ChatState = Field(description="`replying`: the last message is saved, and its reply will appear.")
    question: int = Field(description="The number of the latest question, from 1. Send it back as `answers`.")
    declined: bool = Field(description="Whether the patient has declined. They may still consent.")
    escalated: bool = Field(description="Whether it ended because of a risk.")
    consent: list[str] = Field(description="What to show the patient before they agree.")
    contacts: tuple[str, ...] = Field(description="Show these at all times.")
    messages: list[ChatMessage] = Field(description="The whole conversation; the last is the latest.")
    questionnaires: list[Questionnaire] = Field(description="Those that the patient may now answer, in a study.")


class NewMessage(Input):
    id: Line = Field(description="Your own name for this message. Sent again with the same id, it counts once.")
    text: Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE_CHARACTERS), AS_TEXT]
    answers: int | None = Field(
        None, ge=1, description="The `question` that this replies to. If the chat has moved on, it is refused."
    )


def view(database: Database, interview_id: str) -> Chat:
    with database.read() as session:
        row = found(session.get(InterviewRow, interview_id), "interview")
        state = state_of(session, interview_id)
    audit.record_look(database, audit.PATIENT, "opened link", row.id, row.patient_id)
    return _as_chat(database, row, state)


def consent(workspace: Workspace, interview_id: str) -> Chat:
    with taking_turn(workspace, interview_id) as conversation:
        if conversation.row.state in NOT_BEGUN:
            begin(workspace, interview_id, conversation.plan, conversation.save)
        return _as_chat(workspace.database, conversation.row, conversation.state)


def decline(workspace: Workspace, interview_id: str) -> Chat:
    with taking_turn(workspace, interview_id) as conversation:
        row = conversation.row
        if row.state not in NOT_BEGUN:
            raise ConflictError("The conversation has already begun. To end it, POST /api/v1/chat/leave.")
        if row.state == "invited":
            with workspace.database.write() as session:
                session.execute(update(InterviewRow).filter_by(id=row.id).values(state="declined", active=now()))
                audit.record(session, audit.PATIENT, "declined", row.id, row.patient_id)
    return view(workspace.database, interview_id)


def send(workspace: Workspace, interview_id: str, message: NewMessage) -> Chat:
    database = workspace.database
    with taking_turn(workspace, interview_id) as conversation:
        state, repeated = _begun(conversation), _is_saved(database, interview_id, message)
        expired = conversation.row.expires <= now()
        why = _why_not_taken(state, message)
        if not repeated and (expired or why):
            screen_unheard(database, conversation, state, message.text, message.answers)
        if expired:
            raise NotSignedInError(f"That was not added, because this link has expired. {_IF_UNSAFE}")
        if why and not repeated:
            raise ConflictError(f"That was not added, because {why}. {_IF_UNSAFE}")
        try:
            if repeated:
                conversation.finish_turn()
            else:
                conversation.interviewer.answer(state, message.text, partial(conversation.save, message_id=message.id))
        except (ModelError, UsageError):
            # A saved message is answered later, by `follow_through`. The cause names the model, which a study hides.
            if not _is_saved(database, interview_id, message):
                screen_unheard(database, conversation, state, message.text)
                raise ModelUnavailableError(
                    "A technical fault means that this was not sent. Please try again."
                ) from None
        return _as_chat(database, conversation.row, conversation.state)


def leave(workspace: Workspace, interview_id: str) -> Chat:
    with taking_turn(workspace, interview_id) as conversation:
        _begun(conversation)
        conversation.end("left")
        return _as_chat(workspace.database, conversation.row, conversation.state)


def _why_not_taken(state: State, message: NewMessage) -> str | None:
    if state.ended:
        return "this conversation has ended"
    if state.unfinished_turn:
        return "the next question has not arrived yet"
    if message.answers not in (None, len(state.questions)):
        return "the conversation has moved on to another question"
    return None


def _begun(conversation: Conversation) -> State:
    if conversation.state is None:
        raise ConflictError("The conversation has not begun. Consent comes first: POST /api/v1/chat/consent.")
    return conversation.state


def _is_saved(database: Database, interview_id: str, message: NewMessage) -> bool:
    known_as = database.key.index(message.id)
    with database.read() as session:
        stored = session.scalar(select(EventRow.event).filter_by(interview_id=interview_id, message_id=known_as))
    if stored and parse_event(stored) != Answered(text=message.text):
        raise ConflictError("This id belongs to a different message, so this one was not taken. Give it a new id.")
    return stored is not None


def _chat_state(state: State | None) -> ChatState:
    if state is None:
        return "consent"
    if state.ended:
        return "ended"
    return "replying" if state.unfinished_turn else "asking"


def _as_chat(database: Database, row: InterviewRow, state: State | None) -> Chat:
    # A follow-up begins with an earlier transcript, which is not the link's to show.
    turns = state.turns[len(state.plan.earlier) :] if state else ()
    messages = [ChatMessage(role="patient" if t.role == "patient" else "interviewer", text=t.text) for t in turns]
    if state and state.ended:
        messages.append(ChatMessage(role="interviewer", text=state.ended.say))
    return Chat(
        state=_chat_state(state),
        question=len(state.questions) if state else 0,
        declined=row.state == "declined",
        escalated=row.state == "escalated",
        consent=row.consent,
        contacts=require_site(database).contacts,
        messages=messages,
        questionnaires=left_for_patient(database, row.id),
    )
