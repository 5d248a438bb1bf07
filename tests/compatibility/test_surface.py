"""A program written against the released commit keeps working. An addition passes, and a removal fails."""

import copy
from types import SimpleNamespace

import pytest

from sounding.runs.settings import Settings
from sounding.web.app import create_app
from tests.compatibility import surface
from tests.compatibility.surface import lost_values, newly_required, released, request_breaks, schema_breaks


def test_the_routes_and_json_fields_are_kept():
    """The document holds the schemas of a result, an interview's result and a scale too."""
    old = released("openapi.json")
    new = create_app(SimpleNamespace(database=None, url="http://127.0.0.1:8321")).openapi()
    del old["info"]["version"]
    assert request_breaks(old, new) == []
    # These are only ever sent, so an old program loses nothing when a field becomes optional.
    for name in ("NewStatement", "StatementChange"):
        old["components"]["schemas"][name]["required"] = ["text"]
    assert schema_breaks(old, new) == []


@pytest.mark.parametrize(
    ("file", "describe"), [("commands.json", surface.commands), ("python.json", surface.python_names)]
)
def test_the_flags_and_signatures_are_kept(file, describe):
    old, new = released(file), describe()
    assert lost_values(old, new) == []
    assert newly_required(old, new) == []


def test_the_settings_are_kept():
    assert schema_breaks(released("settings.schema.json"), Settings.model_json_schema()) == []


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        (lambda api, schemas: schemas["Note"]["properties"].update(author={"type": "string"}), False),
        (lambda api, schemas: schemas["Note"].update(description="Other words."), False),
        (lambda api, schemas: schemas["Turn"]["properties"]["role"]["enum"].append("nurse"), False),
        (lambda api, schemas: schemas["Turn"]["properties"]["role"]["enum"].remove("other"), True),
        (lambda api, schemas: schemas["AssessmentEntry"]["properties"].pop("title"), True),
        (lambda api, schemas: schemas["Quote"]["properties"]["turn"].update(type="string"), True),
        (lambda api, schemas: schemas["Reasoned"]["properties"]["reason"].update(maxLength=10), True),
        (lambda api, schemas: schemas["Reasoned"]["required"].append("version"), True),
        (lambda api, schemas: api["paths"]["/api/v1/assessments"]["get"]["parameters"].pop(), True),
        (lambda api, schemas: api["paths"].pop("/healthz"), True),
    ],
)
def test_the_check_tells_an_addition_from_a_break(change, breaks):
    old = released("openapi.json")
    new = copy.deepcopy(old)
    change(new, new["components"]["schemas"])
    assert bool(schema_breaks(old, new) + request_breaks(old, new)) == breaks
