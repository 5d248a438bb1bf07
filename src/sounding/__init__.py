"""Assess and conduct psychiatric interviews. The names below are the public API, and each is imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sounding.assessment.result import Assessment as Assessment
    from sounding.errors import InputError as InputError
    from sounding.errors import SoundingError as SoundingError
    from sounding.errors import UsageError as UsageError
    from sounding.reports.fhir import render_fhir as render_fhir
    from sounding.reports.html import render_html as render_html
    from sounding.reports.pdf import render_pdf as render_pdf
    from sounding.reports.text import render_text as render_text
    from sounding.runs.batch.observer import Outcome as Outcome
    from sounding.runs.library import assess as assess
    from sounding.runs.library import assess_all as assess_all
    from sounding.runs.library import load_result as load_result

_HOMES = {
    "assess": "runs.library",
    "assess_all": "runs.library",
    "load_result": "runs.library",
    "render_html": "reports.html",
    "render_pdf": "reports.pdf",
    "render_text": "reports.text",
    "render_fhir": "reports.fhir",
    "Assessment": "assessment.result",
    "Outcome": "runs.batch.observer",
    "SoundingError": "errors",
    "InputError": "errors",
    "UsageError": "errors",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("sounding")
    if name not in _HOMES:
        raise AttributeError(f"module 'sounding' has no attribute '{name}'")
    return getattr(import_module(f"sounding.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
