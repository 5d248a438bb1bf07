"""Fill a page's template."""

import json
from collections.abc import Iterable
from datetime import datetime

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import HTMLResponse

from sounding.transcript import Quote


def _when(time: datetime) -> str:
    """In the server's time zone, which is the clinic's."""
    return f"{_day(time)}, {time.astimezone():%H:%M}"


def _day(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {local:%b %Y}"


def _positions(quotes: Iterable[Quote]) -> str:
    return json.dumps([[quote.turn, quote.start, quote.end] for quote in quotes])


def _exact(text: str) -> Markup:
    """Escape text so that a browser keeps its length, on which positions depend: it would drop CR and NUL."""
    return escape(text.replace("\0", "\ufffd")).replace("\r", Markup("&#13;"))


def _sentence_case(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


_templates = Environment(
    loader=PackageLoader("sounding.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"when": _when, "day": _day, "positions": _positions, "exact": _exact, "label": _sentence_case}


def render(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    user, csrf = getattr(request.state, "user", None), getattr(request.state, "csrf", "")
    page = _templates.get_template(template).render(user=user, csrf=csrf, path=request.scope["path"], **values)
    return HTMLResponse(page, status)
