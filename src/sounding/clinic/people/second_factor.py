"""One-time codes from an authenticator app (TOTP), which a clinic can require of everyone who signs in."""

import re

import pyotp
from pydantic import Field
from sqlalchemy import delete
from sqlalchemy.orm import Session

from sounding.clinic import audit
from sounding.clinic.fields import Input, Line
from sounding.clinic.people import accounts
from sounding.clinic.people.accounts import User, UserChange
from sounding.clinic.refusals import ConflictError
from sounding.errors import InputError
from sounding.frozen import Frozen
from sounding.records.columns import now
from sounding.records.database import Database
from sounding.records.tables import CredentialRow, SettingRow, UserRow

_SETTING = "require_second_factor"


class OwnPassword(Input):
    current_password: str = Field(max_length=200)


class OneTimeCode(Input):
    code: Line


class SignInPolicy(Input):
    require_second_factor: bool = Field(description="It applies to signing in. API tokens are not affected.")


class Enrolment(Frozen):
    """What an authenticator app needs: either the secret or the address, as a QR code."""

    secret: str
    uri: str


def begin(database: Database, user: User, proof: OwnPassword) -> Enrolment:
    """Signing in stays as it is until a first code is confirmed."""
    accounts.require_password(database, user, proof.current_password)
    with database.write() as session:
        row = accounts.existing_user(session, user.username)
        if row.second_factor:
            raise ConflictError("This account already has a second factor. Remove it first.")
        row.code_secret = secret = pyotp.random_base32()
    return _enrolment(user, secret)


def unconfirmed(database: Database, user: User) -> Enrolment | None:
    with database.read() as session:
        row = accounts.existing_user(session, user.username)
        return _enrolment(user, row.code_secret) if row.code_secret and not row.second_factor else None


def confirm(database: Database, user: User, given: OneTimeCode, own_session: str) -> None:
    """Every other session was opened without a code, and so ends. `own_session` is the digest of the caller's."""
    with database.write() as session:
        row = accounts.existing_user(session, user.username)
        if row.second_factor or not row.code_secret:
            raise ConflictError("No second factor is waiting to be confirmed. Reload the page.")
        if not spend_code(session, row, given.code):
            raise InputError("That code is wrong. Type the one that the app shows now, and check the phone's clock.")
        row.second_factor = True
        row.revision += 1
        sessions = delete(CredentialRow).filter_by(user_id=row.id, kind="session")
        session.execute(sessions.where(CredentialRow.digest != own_session))
        audit.record(session, user.username, "added second factor", user.username)


def remove(database: Database, user: User, proof: OwnPassword) -> None:
    accounts.require_password(database, user, proof.current_password)
    accounts.change_user(database, user.username, user.username, UserChange(second_factor=False))


def spend_code(session: Session, row: UserRow, code: str) -> bool:
    """A code works once. The codes just before and after the present one are taken too, because clocks drift."""
    session.refresh(row, with_for_update=True)
    if row.code_secret is None:
        return False
    codes = pyotp.TOTP(row.code_secret)
    present = codes.timecode(now())
    typed = re.sub(r"[\s-]", "", code)
    for step in (present - 1, present, present + 1):
        if step > (row.code_step or 0) and pyotp.utils.strings_equal(typed, codes.generate_otp(step)):
            row.code_step = step
            return True
    return False


def is_required(database: Database) -> bool:
    with database.read() as session:
        return _is_required(session)


def set_policy(database: Database, actor: str, policy: SignInPolicy) -> None:
    with database.write() as session:
        detail = audit.differences({_SETTING: _is_required(session)}, policy.model_dump())
        session.merge(SettingRow(name=_SETTING, value="yes" if policy.require_second_factor else "no"))
        audit.record(session, actor, "set sign-in policy", detail=detail)


def _is_required(session: Session) -> bool:
    row = session.get(SettingRow, _SETTING)
    return row is not None and row.value == "yes"


def _enrolment(user: User, secret: str) -> Enrolment:
    return Enrolment(secret=secret, uri=pyotp.TOTP(secret).provisioning_uri(name=user.username, issuer_name="Sounding"))
