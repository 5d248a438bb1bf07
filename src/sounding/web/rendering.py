"""Fill a page's template."""

from collections.abc import Iterable
from datetime import date, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import HTMLResponse

from sounding.reports import wording
from sounding.reports.evidence import Citation, clock
from sounding.reports.playback import doubt_notice
from sounding.transcript import Quote
from sounding.web.phone_links import dialable


def _when(time: datetime) -> str:
    """In the server's time zone, which is the clinic's."""
    return f"{_day(time)}, {time.astimezone():%H:%M}"


def _day(time: date) -> str:
    local = time.astimezone() if isinstance(time, datetime) else time
    return f"{local.day} {local:%b %Y}"


def _positions(quotes: Iterable[Quote | Citation]) -> list[tuple[int, int, int]]:
    return [quote.position for quote in quotes if quote.position]


def _exact(text: str) -> Markup:
    """Escape text so that a browser keeps its length, on which positions depend: it would drop CR and NUL."""
    return escape(text.replace("\0", "\ufffd")).replace("\r", Markup("&#13;"))


def _label(name: str) -> str:
    return wording.sentence_case(name.replace("_", " "))


_templates = Environment(
    loader=PackageLoader("sounding.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"when": _when, "day": _day, "positions": _positions, "exact": _exact, "label": _label}
_templates.globals |= {"wording": wording}
_templates.filters |= {"dialable": dialable, "clock": clock, "doubt_notice": doubt_notice}


def render(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    user, csrf = getattr(request.state, "user", None), getattr(request.state, "csrf", "")
    values["must_enrol"] = getattr(request.state, "must_enrol", False)
    values["is_demo"] = request.app.state.workspace.is_demo
    page = _templates.get_template(template).render(user=user, csrf=csrf, path=request.scope["path"], **values)
    return HTMLResponse(page, status)


def render_part(template: str, **values: object) -> Markup:
    return Markup(_templates.get_template(template).render(**values))
