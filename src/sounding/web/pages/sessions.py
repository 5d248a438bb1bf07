import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import ValidationError

from sounding.clinic.people import accounts, credentials
from sounding.clinic.people.credentials import SESSION_LIFE, FirstAdministrator
from sounding.clinic.refusals import ConflictError, NotSignedInError, TooManyError
from sounding.clinic.state import Workspace
from sounding.frozen import describe_problems
from sounding.web.address import SiteAddress
from sounding.web.callers import ClientAddress, Clinic, Limits, Records, Staff
from sounding.web.gate import SESSION_COOKIE
from sounding.web.problems import explain
from sounding.web.rendering import render

router = APIRouter()
Typed = Annotated[str, Form(max_length=1000, pattern=r"^[^\x00]*$")]


@router.get("/sign-in")
def sign_in_page(request: Request, next: str = "/") -> Response:
    return render(request, "sign_in.html", next=next, username="", refusal="")


@router.post("/sign-in")
def sign_in(
    request: Request,
    clinic: Clinic,
    limits: Limits,
    address: ClientAddress,
    username: Typed = "",
    password: Typed = "",
    code: Typed = "",
    next: Typed = "/",
) -> Response:
    try:
        with limits.guess(accounts.guess_target(clinic.database, username), address):
            secret = credentials.sign_in(clinic.database, username, password, code)
    except (NotSignedInError, TooManyError) as error:
        status, refusal = explain(error)
        return render(request, "sign_in.html", status, next=next, username=username, refusal=refusal)
    return _signed_in(clinic, secret, next if re.fullmatch(r"(/[\w-]+)+", next) else "/")


@router.post("/sign-out", status_code=204)
def sign_out(request: Request, response: Response, database: Records, user: Staff) -> None:
    credentials.sign_out(database, user, request.cookies.get(SESSION_COOKIE, ""))
    response.delete_cookie(SESSION_COOKIE)


@router.get("/setup/{code}")
def setup_page(request: Request) -> Response:
    return render(request, "setup.html", name="", username="", refusal="")


@router.post("/setup/{code}")
def set_up(
    request: Request, clinic: Clinic, code: str, name: Typed = "", username: Typed = "", password: Typed = ""
) -> Response:
    try:
        first = FirstAdministrator(username=username, name=name.strip() or None, password=password)
        user = credentials.set_up(clinic.database, code, first)
    except (ValidationError, ConflictError) as error:
        refusal = describe_problems(error) if isinstance(error, ValidationError) else str(error)
        return render(request, "setup.html", 422, name=name, username=username, refusal=refusal)
    return _signed_in(clinic, credentials.sign_in(clinic.database, user.username, password), "/")


def _signed_in(clinic: Workspace, secret: str, destination: str) -> Response:
    response = RedirectResponse(destination, 303)
    life, secure = int(SESSION_LIFE.total_seconds()), SiteAddress(clinic.url).secure
    response.set_cookie(SESSION_COOKIE, secret, max_age=life, secure=secure, httponly=True, samesite="lax")
    return response
