from fastapi import APIRouter, Request

from sounding.clinic.people import credentials
from sounding.clinic.people.credentials import FirstAdministrator, IssuedToken, NewToken
from sounding.web.callers import Records

router = APIRouter(tags=["setup"])


@router.post("/setup", status_code=201)
def create_first_administrator(request: Request, database: Records, first: FirstAdministrator) -> IssuedToken:
    """Spend the setup code that the server printed, and get an API token for the new account."""
    user = credentials.set_up(database, request.state.setup_code, first)
    return credentials.issue_token(database, user, NewToken(label="Made at setup"))
