"""Turn an exception into a message: JSON for the API, a page for a browser."""

from typing import Any
from urllib.parse import urlencode

from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import IntegrityError, OperationalError
from sqlalchemy.orm.exc import StaleDataError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from sounding.clinic.background import log_fault
from sounding.clinic.refusals import (
    ConflictError,
    DeadLinkError,
    ForbiddenError,
    NotFoundError,
    NotSignedInError,
    SecondFactorNeededError,
    TooManyError,
)
from sounding.content.interview import load_contacts
from sounding.errors import InputError, ModelError, SoundingError, UsageError
from sounding.frozen import Frozen
from sounding.web.rendering import render

_STATUS: dict[type[SoundingError], int] = {
    NotSignedInError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    InputError: 422,
    UsageError: 422,
    TooManyError: 429,
    ModelError: 503,
    SoundingError: 500,
}


class Problem(Frozen):
    """The cause and the remedy."""

    detail: str


def problem_response(request: Request, error: Exception) -> Response:
    status, detail = explain(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if isinstance(error, TooManyError):
        headers["Retry-After"] = str(error.wait_seconds)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    path = request.scope["path"]
    if path.startswith("/api") or request.method != "GET" or status == 400:
        return JSONResponse({"detail": detail}, status, headers)
    if isinstance(error, SecondFactorNeededError):
        return RedirectResponse("/account", 303)
    for_patient = path.startswith(("/chat", "/form"))
    if status == 401 and not for_patient and not path.startswith("/setup"):
        return RedirectResponse("/sign-in" if path == "/" else f"/sign-in?{urlencode({'next': path})}", 303)
    if isinstance(error, DeadLinkError):
        response = render(request, "dead_link.html", status, detail=detail, contacts=error.contacts or load_contacts())
    else:
        contacts = load_contacts() if for_patient else ()
        response = render(request, "problem.html", status, detail=detail, contacts=contacts)
    response.headers.update(headers)
    return response


def explain(error: Exception) -> tuple[int, str]:
    match error:
        case SoundingError():
            return next(status for kind, status in _STATUS.items() if isinstance(error, kind)), str(error)
        case HTTPException(status_code=404):
            return 404, "There is nothing at this address. /openapi.json lists the API's routes."
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            return 422, " ".join(map(_invalid_field, error.errors()[:5]))
        case ClientDisconnect():
            return 400, "The request was cut off. Send it again."
        case IntegrityError() | StaleDataError():
            return 409, "Someone else changed this at the same moment. Reload, and try again."
    log_fault("A request", error)
    if isinstance(error, OperationalError):
        return 503, "The database cannot be reached, or its disk is full. Tell the administrator, and try again."
    return 500, "Something went wrong in Sounding. The server's log says where. Please try again."


def _invalid_field(problem: dict[str, Any]) -> str:
    """Where and why, without the value."""
    if problem["type"] in ("json_invalid", "model_attributes_type"):
        return "The body must be a JSON object, sent as Content-Type: application/json."
    source, *path = problem["loc"]
    place = ".".join(map(str, path or [source]))[:80].encode(errors="replace").decode()
    return f"{place}: {problem['msg'].removeprefix('Value error, ')}."
