"""Keep the names under which /openapi.json first published some schemas. Generated clients name their types by them."""

import json
from typing import Any

from pydantic import BaseModel

from sounding.clinic.alerts.alerts import StoredAlert
from sounding.interview.result import CriterionFinding
from sounding.risk.findings import Finding
from sounding.risk.response import Alert
from sounding.tree import TreeOutcome

_PUBLISHED: dict[type[BaseModel], str] = {
    StoredAlert: "sounding__clinic__workspace__alerts__Alert",
    CriterionFinding: "sounding__interview__result__Finding",
    Finding: "sounding__risk__findings__Finding",
    Alert: "sounding__risk__response__Alert",
    TreeOutcome: "Outcome",
}


def with_published_names(document: dict[str, Any]) -> dict[str, Any]:
    schemas = dict(document["components"]["schemas"])
    renamed = {}
    for model, published in _PUBLISHED.items():
        # Pydantic adds the module's path to a name only while two classes share it.
        with_path = f"{model.__module__}.{model.__name__}".replace(".", "__")
        current = with_path if with_path in schemas else model.__name__
        schemas[published] = {**schemas.pop(current), "title": published.rpartition("__")[2]}
        renamed[current] = published
    text = json.dumps({**document, "components": {**document["components"], "schemas": schemas}})
    for current, published in renamed.items():
        text = text.replace(f'"#/components/schemas/{current}"', f'"#/components/schemas/{published}"')
    result: dict[str, Any] = json.loads(text)
    return result
