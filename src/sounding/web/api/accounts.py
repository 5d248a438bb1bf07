from fastapi import APIRouter, Request

from sounding.clinic.people import accounts, credentials, second_factor
from sounding.clinic.people.accounts import NewUser, User, UserChange
from sounding.clinic.people.credentials import IssuedToken, NewToken, PasswordChange, Token
from sounding.clinic.people.second_factor import Enrolment, OneTimeCode, OwnPassword, SignInPolicy
from sounding.web.callers import Administrator, ClientAddress, Limits, Offset, OptionalLimit, Records, Staff
from sounding.web.gate import SESSION_COOKIE

router = APIRouter(tags=["accounts"])


@router.get("/account")
def get_own_account(user: Staff) -> User:
    return user


@router.put("/account/password", status_code=204)
def change_own_password(
    database: Records, user: Staff, limits: Limits, address: ClientAddress, change: PasswordChange
) -> None:
    with limits.guess(accounts.guess_target(database, user.username), address):
        credentials.change_password(database, user, change)


@router.post("/account/second-factor", status_code=201)
def begin_second_factor(
    database: Records, user: Staff, limits: Limits, address: ClientAddress, proof: OwnPassword
) -> Enrolment:
    """A secret for an authenticator app. It takes effect when a first code is confirmed."""
    with limits.guess(accounts.guess_target(database, user.username), address):
        return second_factor.begin(database, user, proof)


@router.post("/account/second-factor/confirm", status_code=204)
def confirm_second_factor(request: Request, database: Records, user: Staff, code: OneTimeCode) -> None:
    second_factor.confirm(database, user, code, credentials.digest(request.cookies.get(SESSION_COOKIE, "")))


@router.post("/account/second-factor/remove", status_code=204)
def remove_second_factor(
    database: Records, user: Staff, limits: Limits, address: ClientAddress, proof: OwnPassword
) -> None:
    with limits.guess(accounts.guess_target(database, user.username), address):
        second_factor.remove(database, user, proof)


@router.get("/sign-in-policy")
def get_sign_in_policy(database: Records) -> SignInPolicy:
    return SignInPolicy(require_second_factor=second_factor.is_required(database))


@router.put("/sign-in-policy")
def set_sign_in_policy(database: Records, user: Administrator, policy: SignInPolicy) -> SignInPolicy:
    """For administrators. Someone who lacks a required second factor can open only the page that sets it up."""
    second_factor.set_policy(database, user.username, policy)
    return policy


@router.get("/tokens")
def list_tokens(database: Records, user: Staff, limit: OptionalLimit = None, offset: Offset = 0) -> list[Token]:
    """Your own; for an administrator, everyone's."""
    return credentials.list_tokens(database, user, limit, offset)


@router.post("/tokens", status_code=201)
def create_token(database: Records, user: Staff, new: NewToken | None = None) -> IssuedToken:
    return credentials.issue_token(database, user, new or NewToken())


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(database: Records, user: Staff, token_id: str) -> None:
    credentials.revoke_token(database, user, token_id)


@router.get("/users")
def list_users(database: Records, _user: Administrator, limit: OptionalLimit = None, offset: Offset = 0) -> list[User]:
    """For administrators."""
    return accounts.list_users(database, limit, offset)


@router.post("/users", status_code=201)
def add_user(database: Records, user: Administrator, new: NewUser) -> User:
    """For administrators. A rater's account reaches only /ratings, and its own account and tokens."""
    return accounts.add_user(database, user.username, new)


@router.patch("/users/{username}")
def change_user(database: Records, user: Administrator, username: str, change: UserChange) -> User:
    """For administrators. Disabling an account revokes its sessions and tokens."""
    return accounts.change_user(database, user.username, username, change)
