"""A patient's private, expiring link."""

from datetime import timedelta

from pydantic import Field
from sqlalchemy import select

from sounding.clinic import audit
from sounding.clinic.assessments.versions import Seen, latest
from sounding.clinic.fields import Id, Line
from sounding.clinic.interviews import conversation
from sounding.clinic.interviews.interviews import InterviewEntry, InterviewPlan, as_entry
from sounding.clinic.people.accounts import User
from sounding.clinic.people.credentials import digest, new_secret
from sounding.clinic.people.patients import ForPatient, patient_for
from sounding.clinic.people.site import load_site, require_site
from sounding.clinic.refusals import DeadLinkError
from sounding.clinic.state import Workspace
from sounding.content.consent import load_consent
from sounding.errors import InputError
from sounding.interview.plan import Strategy
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import InterviewRow


class NewInvitation(ForPatient):
    tree: Id | None = Field(None, description="depression, bipolar, anxiety or a site's own; by default all three.")
    follow_up_of: Id | None = Field(None, description="An assessment whose open items are to be asked, and no more.")
    hours: float = Field(72, gt=0, le=720, description="How long the link works.")
    watched: bool = Field(False, description="Tell the patient that a clinician will follow it live.")
    study: bool = Field(False, description="Offer the patient the questionnaires, and list the interview for raters.")
    strategy: Strategy = Field("wisemind", description="The others are baselines, and need a language model.")
    reasonable_model: Line | None = Field(None, description="Such as ollama:gemma3:27b; by default the server's.")
    emotional_model: Line | None = None


class Invitation(InterviewEntry):
    url: str = Field(description="For the patient's browser. It is shown only now.")
    token: str = Field(description="The bearer token for /api/v1/chat, and the last part of `url`.")


def invite(workspace: Workspace, user: User, new: NewInvitation) -> Invitation:
    database, settings = workspace.database, workspace.settings
    require_site(database)
    plan = InterviewPlan(
        tree=new.tree,
        strategy=new.strategy,
        reasonable_model=workspace.model_name("reasonable", new.reasonable_model),
        emotional_model=workspace.model_name("emotional", new.emotional_model),
        scales=workspace.usual_scales,
    )
    whose: ForPatient = new
    if new.follow_up_of:
        with database.write() as session:
            earlier, _ = latest(session, new.follow_up_of, Seen())
            if new.patient_name or new.record_number or new.patient_id not in (None, earlier.patient_id):
                raise InputError("A follow-up is for its assessment's own patient. Leave the patient out.")
        whose = ForPatient(patient_id=earlier.patient_id)
        follows = {"follow_up_of": earlier.id, "follow_up_version": earlier.version, "scales": earlier.scales}
        plan = plan.model_copy(update=follows)
    # A rehearsal, so that whatever is wrong is the clinician's to read and not the patient's.
    conversation.begin(workspace, "rehearsal", plan, lambda event: None)
    workspace.interviewer(plan.reasonable_model, plan.emotional_model).warm_up()

    secret = new_secret()
    with database.write() as session:
        row = InterviewRow(
            patient=patient_for(database, session, user, whose),
            link_digest=digest(secret),
            plan=plan.model_dump_json(),
            state="invited",
            study=new.study,
            consent=list(load_consent().points(new.watched, settings.allow_remote, new.study)),
            invited_by=user.username,
            expires=now() + timedelta(hours=new.hours),
        )
        session.add(row)
        session.flush()
        audit.record(session, user.username, "invited patient", row.id, row.patient_id)
        return Invitation(**dict(as_entry(row)), url=f"{workspace.url}/chat/{secret}", token=secret)


def interview_behind(database: Database, secret: str, even_if_expired: bool = False) -> str:
    """The id of the one interview that a link opens. `even_if_expired` applies only once the patient has consented."""
    with database.read() as session:
        row = session.scalar(select(InterviewRow).filter_by(link_digest=digest(secret)))
    if row and (row.expires > now() or (even_if_expired and row.consented)):
        return row.id
    raise _dead_link(database, row)


def _dead_link(database: Database, row: InterviewRow | None) -> DeadLinkError:
    if row is None:
        why = "This link is not complete, or is no longer in use. Check that you copied all of it."
    elif row.state == "withdrawn":
        why = "Your clinic has withdrawn this link."
    elif row.consented:
        why = "This link has expired. What you said before then is saved for a clinician."
    else:
        why = "This link has expired."
    site = load_site(database)
    return DeadLinkError(f"{why} Please ask your clinic if you need a new one.", site.contacts if site else ())
