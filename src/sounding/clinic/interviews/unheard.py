"""A message that the interview cannot take, because it has ended or owes a reply, is screened for risk all the same."""

from sounding.clinic.alerts.alerts import concerns_in, raise_alert, select_alerts
from sounding.clinic.interviews.conversation import Conversation
from sounding.interview.state import State
from sounding.records.database import Database
from sounding.risk.screen import screen
from sounding.transcript import Transcript, Turn

_REASON = "Sent when the interview could take no message, so it is not in the transcript."


def screen_unheard(database: Database, conversation: Conversation, state: State, text: str) -> None:
    transcript = Transcript(id=state.plan.id, turns=(*state.turns, Turn(speaker="Patient", role="patient", text=text)))
    risk = screen(transcript, conversation.interviewer.detectors, since=len(state.turns))
    row = conversation.row
    with database.write() as session:
        raised = {(alert.kind, alert.quotes) for alert in select_alerts(session, "all", {"interview_id": row.id})}
        for concern in concerns_in(risk, transcript):
            quotes = concern.quotes or (transcript.quote(len(state.turns)),)
            if (concern.kind, quotes) not in raised:
                unheard = concern.model_copy(
                    update={"reason": _REASON, "quotes": quotes, "questions": ("",) * len(quotes)}
                )
                raise_alert(session, unheard, row.patient_id, None, row.id)
