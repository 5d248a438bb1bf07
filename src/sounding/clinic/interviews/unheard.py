"""A message that the interview cannot take is screened for risk all the same.

That happens when the interview has ended, owes a reply or has moved on to another question, or its link has expired.
"""

from sounding.clinic.alerts.alerts import concerns_in, raise_new_alerts
from sounding.clinic.interviews.conversation import Conversation
from sounding.interview.state import State
from sounding.records.database import Database
from sounding.risk.screen import screen
from sounding.transcript import Transcript, Turn

_REASON = "The interview could not take this message, so it is not in the transcript."


def screen_unheard(
    database: Database, conversation: Conversation, state: State, text: str, answers: int | None = None
) -> None:
    """`answers` is the number of the question that the message replies to, if the sender gave it."""
    turns = state.turns
    if answers is not None and answers <= len(state.questions):
        turns = turns[: len(state.plan.earlier) + 2 * answers - 1]
    transcript = Transcript(id=state.plan.id, turns=(*turns, Turn(speaker="Patient", role="patient", text=text)))
    risk = screen(transcript, conversation.interviewer.detectors, since=len(turns))
    concerns = []
    for concern in concerns_in(risk, transcript):
        quotes = concern.quotes or (transcript.quote(len(turns)),)
        questions = (transcript.question_before(len(turns)),) * len(quotes)
        unheard = {"reason": _REASON, "quotes": quotes, "questions": questions, "in_transcript": False}
        concerns.append(concern.model_copy(update=unheard))
    with database.write() as session:
        raise_new_alerts(session, concerns, conversation.row)
