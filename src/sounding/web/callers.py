"""What a route can ask to be given. The gate has already checked the credentials."""

from typing import Annotated

from fastapi import Depends, Query, Request

from sounding.clinic.people.accounts import User
from sounding.clinic.refusals import ForbiddenError
from sounding.clinic.state import Workspace
from sounding.records.database import Database
from sounding.web.throttle import Throttle


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


async def _database(request: Request) -> Database:
    return (await _workspace(request)).database


async def _throttle(request: Request) -> Throttle:
    limits: Throttle = request.app.state.limits
    return limits


async def _user(request: Request) -> User:
    user: User = request.state.user
    return user


async def _administrator(request: Request) -> User:
    if (user := await _user(request)).role != "administrator":
        raise ForbiddenError("Only an administrator can do this.")
    return user


async def _interview_id(request: Request) -> str:
    return str(request.state.interview_id)


async def _form_link_id(request: Request) -> str:
    return str(request.state.form_link_id)


async def _client_address(request: Request) -> str:
    return request.client.host if request.client else ""


Clinic = Annotated[Workspace, Depends(_workspace)]
Records = Annotated[Database, Depends(_database)]
Limits = Annotated[Throttle, Depends(_throttle)]
Staff = Annotated[User, Depends(_user)]
Administrator = Annotated[User, Depends(_administrator)]
OwnInterview = Annotated[str, Depends(_interview_id)]
OwnFormLink = Annotated[str, Depends(_form_link_id)]
ClientAddress = Annotated[str, Depends(_client_address)]

Limit = Annotated[int, Query(ge=1, le=500)]
OptionalLimit = Annotated[int | None, Query(ge=1, le=500, description="By default, all.")]
Offset = Annotated[int, Query(ge=0, le=10**9)]
VersionNumber = Annotated[int | None, Query(ge=1, description="By default, the latest.")]
