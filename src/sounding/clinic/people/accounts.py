"""The people who work in the app."""

import re
import unicodedata
from collections.abc import Sequence
from threading import Semaphore
from typing import Annotated, Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from pydantic import AfterValidator, Field
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.fields import Input, Line
from sounding.clinic.refusals import ConflictError, ForbiddenError, NotFoundError
from sounding.frozen import Frozen
from sounding.records.database import Database
from sounding.records.tables import CredentialRow, UserRow

Role = Literal["administrator", "clinician", "rater"]

_IN_CHARGE = (UserRow.role == "administrator") & ~UserRow.disabled
_hasher = PasswordHasher()
# Each hash takes 64 MB of memory, so only two are computed at once.
_hashing = Semaphore(2)


def _valid_username(username: str) -> str:
    if not re.fullmatch(r"[\w.@+-]+", username) or username.lower() == audit.PATIENT:
        raise ValueError("use letters, digits and . @ + - _ without spaces, and not the word 'patient'")
    return username.lower()


Username = Annotated[Line, AfterValidator(_valid_username)]
Password = Annotated[str, Field(min_length=12, max_length=200)]


class User(Frozen):
    username: str
    name: str
    role: Role
    disabled: bool
    second_factor: bool = Field(False, description="Whether signing in needs a one-time code.")
    revision: int = Field(1, description="Rises with each change to the account.")


class NewUser(Input):
    username: Username
    name: Line | None = Field(None, description="The name that signs reports; by default the username.")
    password: Password | None = Field(None, description="Without one, the account works through tokens only.")
    role: Role = "clinician"


class UserChange(Input):
    """What is left out stays as it is."""

    name: Line | None = None
    password: Password | None = None
    role: Role | None = None
    disabled: bool | None = None
    second_factor: Literal[False] | None = Field(None, description="False removes it, as after a lost phone.")
    revision: int | None = Field(None, description="The revision you read. If there is a newer one, nothing is done.")


def as_user(row: UserRow) -> User:
    return User.model_validate(row, from_attributes=True)


def list_users(database: Database, limit: int | None = None, offset: int = 0) -> list[User]:
    query = select(UserRow).order_by(UserRow.username).limit(limit).offset(offset)
    with database.read() as session:
        return [as_user(row) for row in session.scalars(query)]


def find_user(session: Session, username: str) -> UserRow | None:
    return session.scalar(select(UserRow).where(UserRow.username == username.strip().lower()))


def existing_user(session: Session, username: str) -> UserRow:
    if (row := find_user(session, username)) is None:
        raise NotFoundError("There is no account with that username. `sounding admin users` lists them.")
    return row


def add_user(database: Database, actor: str, new: NewUser) -> User:
    with database.write() as session:
        return as_user(insert_user(session, actor, new))


def insert_user(session: Session, actor: str, new: NewUser) -> UserRow:
    if find_user(session, new.username):
        raise ConflictError(f"The username '{new.username}' is taken. Choose another.")
    password_hash = new.password and _hash(new.password)
    row = UserRow(username=new.username, name=new.name or new.username, role=new.role, password_hash=password_hash)
    session.add(row)
    audit.record(session, actor, f"added {new.role}", new.username)
    session.flush()
    _retire_setup_link(session)
    return row


def change_user(database: Database, actor: str, username: str, change: UserChange) -> User:
    """A new password signs the account out of every browser. Disabling it also revokes its tokens, for good."""
    values = change.model_dump(exclude_none=True, exclude={"password", "revision"})
    password_hash = change.password and _hash(change.password)
    with database.write() as session:
        administrators = session.scalars(select(UserRow).where(_IN_CHARGE).with_for_update()).all()
        row = existing_user(session, username)
        session.refresh(row, with_for_update=True)
        if change.revision not in (None, row.revision):
            raise ConflictError("This account was changed after you opened the page. Reload, and look again.")
        if change.disabled or change.role not in (None, "administrator"):
            _require_successor(row, administrators)

        old = {field: getattr(row, field) for field in values}
        changed = [field for field in values if values[field] != old[field]]
        for field in changed:
            setattr(row, field, values[field])
        if password_hash:
            row.password_hash = password_hash
            changed.append("password")
        if "second_factor" in changed:
            row.code_secret = row.code_step = None

        if row.disabled:
            session.execute(delete(CredentialRow).filter_by(user_id=row.id))
        elif "password" in changed or "second_factor" in changed:
            session.execute(delete(CredentialRow).filter_by(user_id=row.id, kind="session"))
        if changed:
            row.revision += 1
            action = f"changed account: {', '.join(changed)}"
            audit.record(session, actor, action, row.username, detail=audit.differences(old, values))
        _retire_setup_link(session)
        return as_user(row)


def _require_successor(row: UserRow, administrators: Sequence[UserRow]) -> None:
    """An administrator with no password, such as `operator`, cannot take over from one who signs in."""
    if row not in administrators:
        return
    others = [other for other in administrators if other is not row]
    if not others:
        raise ConflictError("This is the only administrator. Make another one first.")
    if row.password_hash and not any(other.password_hash for other in others):
        raise ConflictError("This is the only administrator who can sign in. Make another one, with a password, first.")


def is_set_up(session: Session) -> bool:
    """Whether an administrator can sign in."""
    query = select(UserRow.id).where(_IN_CHARGE, UserRow.password_hash.is_not(None))
    return session.scalar(query.limit(1)) is not None


def password_matches(row: UserRow | None, password: str) -> bool:
    """Takes as long for an unknown account as for a wrong password."""
    if row is None or row.password_hash is None:
        _hash(password)
        return False
    try:
        with _hashing:
            return _hasher.verify(row.password_hash, _encoded(password)) and not row.disabled
    except VerificationError:
        return False


def require_password(database: Database, user: User, password: str) -> None:
    with database.read() as session:
        row = existing_user(session, user.username)
    if not password_matches(row, password):
        raise ForbiddenError("The current password is wrong. An administrator can set a new one.")


def guess_target(database: Database, username: str) -> str:
    """What wrong guesses are counted against. A new password, set by any process, starts a new count."""
    with database.read() as session:
        row = find_user(session, username)
    return f"{username.strip().lower()} {row and row.password_hash}"


def _retire_setup_link(session: Session) -> None:
    if is_set_up(session):
        session.execute(delete(CredentialRow).filter_by(kind="setup"))


def _hash(password: str) -> str:
    with _hashing:
        return _hasher.hash(_encoded(password))


def _encoded(password: str) -> bytes:
    """Normalised, because keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
