from fastapi import APIRouter

from sounding.clinic.people import accounts, credentials
from sounding.clinic.people.accounts import NewUser, User, UserChange
from sounding.clinic.people.credentials import IssuedToken, NewToken, PasswordChange, Token
from sounding.web.callers import Administrator, ClientAddress, Limits, Records, Staff

router = APIRouter(tags=["accounts"])


@router.get("/account")
def get_own_account(user: Staff) -> User:
    return user


@router.put("/account/password", status_code=204)
def change_own_password(
    database: Records, user: Staff, limits: Limits, address: ClientAddress, change: PasswordChange
) -> None:
    with limits.guess(user.username, address):
        credentials.change_password(database, user, change)


@router.get("/tokens")
def list_tokens(database: Records, user: Staff) -> list[Token]:
    """Your own; for an administrator, everyone's."""
    return credentials.list_tokens(database, user)


@router.post("/tokens", status_code=201)
def create_token(database: Records, user: Staff, new: NewToken | None = None) -> IssuedToken:
    return credentials.issue_token(database, user, new or NewToken())


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(database: Records, user: Staff, token_id: str) -> None:
    credentials.revoke_token(database, user, token_id)


@router.get("/users")
def list_users(database: Records, _user: Administrator) -> list[User]:
    """For administrators."""
    return accounts.list_users(database)


@router.post("/users", status_code=201)
def add_user(database: Records, user: Administrator, new: NewUser) -> User:
    """For administrators. A rater's account reaches only /ratings, and its own account and tokens."""
    return accounts.add_user(database, user.username, new)


@router.patch("/users/{username}")
def change_user(database: Records, user: Administrator, username: str, change: UserChange) -> User:
    """For administrators. A disabled account's sessions and tokens stop working at once."""
    return accounts.change_user(database, user.username, username, change)
