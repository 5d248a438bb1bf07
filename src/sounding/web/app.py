"""Assemble the routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from sqlalchemy import select
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.staticfiles import StaticFiles

from sounding.clinic.state import Workspace
from sounding.web import api, pages
from sounding.web.address import SiteAddress
from sounding.web.callers import Records
from sounding.web.gate import MAX_TRANSCRIPT_BODY_BYTES, Gate
from sounding.web.problems import problem_response
from sounding.web.schema_names import with_published_names
from sounding.web.throttle import Throttle

# A turn that waits for a language model holds a thread, and must leave some for everyone else.
_REQUEST_THREADS = 200
# An upload would otherwise pass through a temporary file, unencrypted.
MultiPartParser.spool_max_size = MAX_TRANSCRIPT_BODY_BYTES


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return with_published_names(super().openapi())


def create_app(workspace: Workspace) -> FastAPI:
    app = _App(
        title="Sounding",
        version=version("sounding"),
        description=Path(api.__file__).with_name("description.md").read_text(encoding="utf-8"),
        # FastAPI's own documentation pages load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        # Its telemetry would record patients' links and exceptions' messages wherever OpenTelemetry is set up.
        telemetry={"exclude": lambda scope: True, "auto_configure": False},
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_lifespan,
    )
    app.state.workspace, app.state.limits = workspace, Throttle()
    app.add_middleware(Gate, database=workspace.database, address=SiteAddress(workspace.url), limits=app.state.limits)
    for raised_by_fastapi in (HTTPException, RequestValidationError):
        app.add_exception_handler(raised_by_fastapi, problem_response)
    app.add_api_route("/healthz", health, tags=["health"])
    # Routes are tried in order. The pages are few, and every open one asks for itself again and again.
    app.include_router(pages.router)
    app.include_router(api.router)
    app.mount("/static", StaticFiles(packages=[("sounding.web", "static"), ("sounding.reports", "static")]))
    return app


def health(database: Records) -> dict[str, str]:
    """Answers 200 while the database does. Needs no credentials."""
    with database.read() as session:
        session.execute(select(1))
    return {"status": "ok"}


@asynccontextmanager
async def _lifespan(_app: FastAPI) -> AsyncIterator[None]:
    current_default_thread_limiter().total_tokens = _REQUEST_THREADS
    yield
