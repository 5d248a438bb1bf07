"""Check the set-up, using no patient's words, and say what to do about each problem."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Literal

from sounding.content.scales import load_scale
from sounding.engines.builtin.files import model_folder
from sounding.errors import SoundingError, missing_extra
from sounding.frozen import Frozen
from sounding.model import Message
from sounding.plural import counted
from sounding.prompting.schema import choice, record
from sounding.runs.references import load_index
from sounding.runs.settings import BUILTIN, ROLES, Settings
from sounding.runs.wiring import Engines

Status = Literal["ok", "note", "problem"]
_StatusAndDetail = tuple[Status, str]

_EXTRAS = {
    "audio": ("ctranslate2", "A recording"),
    "pdf": ("typst", "Writing PDF"),
    "research": ("sklearn", "Evaluation"),
    "postgres": ("psycopg", "PostgreSQL"),
    "cluster": ("distributed", "A Dask cluster"),
}
_ROOMY_FROM = 8192


class Check(Frozen):
    name: str
    status: Status
    detail: str


def examine(settings: Settings) -> Iterator[Check]:
    """Each check as soon as it is done. Nothing is downloaded."""
    engines = Engines(settings)
    yield _check("built-in reader", partial(_reader, engines))
    for name in settings.scales:
        yield _check("scale", partial(_scale, name))
    for spec in dict.fromkeys(spec for spec in map(settings.model_for, ROLES) if spec != BUILTIN):
        yield _check("language model", partial(_language_model, engines, spec))
    if settings.references:
        yield _check("references", partial(_references, engines))
    for extra, (module, purpose) in _EXTRAS.items():
        yield _check(f"{extra} extra", partial(_extra, extra, module, purpose))


def _check(name: str, test: Callable[[], _StatusAndDetail]) -> Check:
    try:
        status, detail = test()
    except SoundingError as error:
        status, detail = "problem", str(error)
    return Check(name=name, status=status, detail=detail)


def _reader(engines: Engines) -> _StatusAndDetail:
    if not model_folder().is_dir():
        return (
            "note",
            f"Not set up yet. The first assessment downloads about 1 GB from huggingface.co for {model_folder()}.",
        )
    engines.reader.load()
    return "ok", f"Loads and runs, from {model_folder()}."


def _extra(extra: str, module: str, purpose: str) -> _StatusAndDetail:
    if find_spec(module):
        return "ok", "Installed."
    return "note", str(missing_extra(extra, purpose))


def _scale(name: str) -> _StatusAndDetail:
    scale = load_scale(name)
    return "ok", f"{scale.name}, {len(scale.items)} items."


def _language_model(engines: Engines, spec: str) -> _StatusAndDetail:
    model = engines.language_model(spec)
    question = Message(role="user", content='Is snow cold? Reply as {"answer": "yes"} or {"answer": "no"}.')
    model.ask([question], record(answer=choice("The answer.", ("yes", "no"))), dict, 40)
    address = model.server.address
    detail = f"{model.info.spec} at {address} gives valid JSON replies, and has a window of {model.window:,} tokens."
    if engines.settings.allow_remote and not address.is_local:
        return "note", f"{detail} Patient text will leave this machine."
    if model.window < _ROOMY_FROM:
        return "note", f"{detail} Most interviews will be read in parts; a longer window is faster and better."
    return "ok", detail


def _references(engines: Engines) -> _StatusAndDetail:
    settings = engines.settings
    assert settings.references
    index = load_index(settings.references)
    detail = f"{len(index.vectors)} windows from {counted(len(index.catalogue.sources), 'transcript')}."
    if settings.model_for("scores") == BUILTIN:
        return "note", f"{detail} The built-in scorer does not use them; give the scores role a language model."
    spec = settings.embedder or index.catalogue.embedder.spec
    if spec != BUILTIN or model_folder().is_dir():
        index.query(engines.embedder(spec), "Good morning.")
    return "ok", detail
