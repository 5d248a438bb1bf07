"""Sessions, API tokens and the setup code. Each is random, shown once, and stored as a hash."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field
from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session, joinedload

from sounding.clinic import audit
from sounding.clinic.fields import Input, Line
from sounding.clinic.people import accounts, second_factor
from sounding.clinic.people.accounts import NewUser, Password, User, UserChange, Username
from sounding.clinic.refusals import ConflictError, ForbiddenError, NotSignedInError, found
from sounding.frozen import Frozen
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import CredentialRow, UserRow

Kind = Literal["session", "token", "setup"]

SESSION_LIFE = timedelta(hours=12)
SETUP_LIFE = timedelta(hours=24)
OPERATOR = "operator"

# Every request runs this, and building a query takes longer than running it.
_BY_SECRET = (
    select(CredentialRow)
    .filter_by(kind=bindparam("kind"), digest=bindparam("digest"))
    .options(joinedload(CredentialRow.user))
)


class FirstAdministrator(Input):
    username: Username
    name: Line | None = None
    password: Password


class PasswordChange(Input):
    current_password: str = Field(max_length=200)
    password: Password


class NewToken(Input):
    label: Line = "API token"
    days: int | None = Field(None, ge=1, le=3650, description="How long it lasts; by default, until it is revoked.")
    username: Username | None = Field(None, description="An administrator may make a token for another account.")


class Token(Frozen):
    id: str
    label: str
    username: str
    created: datetime
    expires: datetime | None
    made_by: str | None = Field(None, description="An account, or `command line`.")


class IssuedToken(Token):
    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`. It is shown only now.")


def new_secret() -> str:
    return secrets.token_hex(24)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def identify(database: Database, kind: Kind, secret: str) -> User | None:
    with database.read() as session:
        row = _live(session, kind, secret)
        return accounts.as_user(row.user) if row and row.user and not row.user.disabled else None


def new_setup_code(database: Database) -> str | None:
    """A code that replaces any earlier one, for as long as no administrator can sign in."""
    with database.write() as session:
        session.execute(delete(CredentialRow).filter_by(kind="setup"))
        if accounts.is_set_up(session):
            return None
        code, _ = _issue(session, "setup", None, SETUP_LIFE)
        return code


def is_setup_code(database: Database, code: str) -> bool:
    with database.read() as session:
        return _live(session, "setup", code) is not None


def set_up(database: Database, code: str, first: FirstAdministrator) -> User:
    with database.write() as session:
        spent = delete(CredentialRow).filter_by(kind="setup", digest=digest(code)).returning(CredentialRow.id)
        if session.scalar(spent) is None:
            raise NotSignedInError("This setup link has been used. Sign in instead.")
        new = NewUser(**first.model_dump(), role="administrator")
        return accounts.as_user(accounts.insert_user(session, first.username, new))


def sign_in(database: Database, username: str, password: str, code: str = "") -> str:
    """A new session's secret."""
    with database.read() as session:
        row = accounts.find_user(session, username)
    matches = accounts.password_matches(row, password)
    with database.write() as session:
        if row is None or not matches:
            refusal = NotSignedInError("The username or password is wrong.")
        elif row.second_factor and not second_factor.spend_code(session, session.get_one(UserRow, row.id), code):
            refusal = NotSignedInError(
                "The one-time code is missing, wrong or already used. Type the next one from your authenticator app."
            )
        else:
            audit.record(session, row.username, "signed in")
            session.execute(delete(CredentialRow).where(CredentialRow.expires < now()))
            return _issue(session, "session", row, SESSION_LIFE)[0]
        # People sometimes type their password as the username, so only a real account's name is logged.
        audit.record(session, row.username if row else "unknown account", "failed sign-in")
    raise refusal


def sign_out(database: Database, user: User, secret: str) -> None:
    with database.write() as session:
        session.execute(delete(CredentialRow).filter_by(kind="session", digest=digest(secret)))
        audit.record(session, user.username, "signed out")


def change_password(database: Database, user: User, change: PasswordChange) -> None:
    accounts.require_password(database, user, change.current_password)
    accounts.change_user(database, user.username, user.username, UserChange(password=change.password))


def issue_token(database: Database, user: User, new: NewToken) -> IssuedToken:
    if new.username not in (None, user.username) and user.role != "administrator":
        raise ForbiddenError("Only an administrator can make a token for another account.")
    with database.write() as session:
        return _issue_token(session, user.username, accounts.existing_user(session, new.username or user.username), new)


def issue_token_by_command(database: Database, new: NewToken) -> IssuedToken:
    """Without a username it is for `operator`, an administrator with no password, who is made on first use."""
    with database.write() as session:
        if new.username is None and accounts.find_user(session, OPERATOR) is None:
            accounts.insert_user(session, audit.COMMAND_LINE, NewUser(username=OPERATOR, role="administrator"))
        return _issue_token(session, audit.COMMAND_LINE, accounts.existing_user(session, new.username or OPERATOR), new)


def list_tokens(database: Database, user: User, limit: int | None = None, offset: int = 0) -> list[Token]:
    """The user's own; for an administrator, everyone's."""
    with database.read() as session:
        rows = session.scalars(select(CredentialRow).filter_by(kind="token").order_by(CredentialRow.created))
        tokens = [token for token in map(_as_token, rows) if _may_manage(user, token)]
    return tokens[offset:][:limit]


def revoke_token(database: Database, user: User, token_id: str) -> None:
    with database.write() as session:
        row = session.scalar(select(CredentialRow).filter_by(kind="token", id=token_id))
        if row and not _may_manage(user, _as_token(row)):
            row = None  # Someone else's token is reported as missing, so that its id reveals nothing.
        session.delete(found(row, "token"))
        audit.record(session, user.username, "revoked token", token_id)


def _may_manage(user: User, token: Token) -> bool:
    return user.role == "administrator" or token.username == user.username


def _as_token(row: CredentialRow) -> Token:
    username = found(row.user, "account").username
    return Token(
        id=row.id, label=row.label, username=username, created=row.created, expires=row.expires, made_by=row.made_by
    )


def _issue_token(session: Session, actor: str, owner: UserRow, new: NewToken) -> IssuedToken:
    if owner.disabled:
        raise ConflictError(f"The account '{owner.username}' is disabled. Enable it, or name another.")
    secret, row = _issue(session, "token", owner, timedelta(days=new.days) if new.days else None, new.label)
    row.made_by = actor
    audit.record(session, actor, f"made token for {owner.username}", row.id)
    return IssuedToken(**_as_token(row).model_dump(), token=secret)


def _issue(
    session: Session, kind: Kind, owner: UserRow | None, life: timedelta | None, label: str = ""
) -> tuple[str, CredentialRow]:
    secret = new_secret()
    expires = now() + life if life else None
    row = CredentialRow(kind=kind, digest=digest(secret), user_id=owner and owner.id, label=label, expires=expires)
    session.add(row)
    session.flush()
    return secret, row


def _live(session: Session, kind: Kind, secret: str) -> CredentialRow | None:
    row = session.scalar(_BY_SECRET, {"kind": kind, "digest": digest(secret)})
    return row if row and (row.expires is None or row.expires > now()) else None
