import json

import pytest
from typer.testing import CliRunner

from sounding.cli import app
from sounding.content.scales import load_scale

ITEMS = [item.id for item in load_scale("phq8").items]


class Site:
    """A scratch folder of results and labels, in which `sounding evaluate` is run."""

    def __init__(self, folder):
        self.folder = folder

    def result(self, id_, scores, run="results", severity=None, estimate=None, confidences=None, said=(), **extra):
        """A score of None is an item that was not discussed, and "failed" one that failed."""
        scores = [*scores, *[None] * (8 - len(scores))]
        items = [
            {"id": item, "status": "rated", "score": score, "confidence": confidence, **extra.get("item", {})}
            if isinstance(score, int)
            else {"id": item, "status": score or "not_discussed", "score": None}
            for item, score, confidence in zip(ITEMS, scores, [*(confidences or ()), *[None] * 8], strict=False)
        ]
        document = {
            "schema": 1,
            "id": id_,
            "turns": [{"speaker": role, "role": role, "text": text} for role, text in said],
            "scales": [{"id": "phq8", "total": {"low": 0, "high": 24, "estimate": estimate}, "items": items}],
            "review": {"severity": severity},
            "judge": extra.get("judge", []),
        }
        self.write(f"{run}/{id_}.json", json.dumps(document))

    def labels(self, rows, name="labels.csv", genders=None):
        lines = [["id", "gender", *ITEMS]]
        lines += [[id_, (genders or {}).get(id_, ""), *row, *[0] * (8 - len(row))] for id_, row in rows.items()]
        self.write(name, "".join(",".join(map(str, line)) + "\n" for line in lines))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def run(self, *arguments):
        return CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)

    def json(self, *arguments, status=0):
        def refuse(constant):
            raise AssertionError(f"{constant} is not JSON")

        done = self.run(*arguments, "--json")
        assert done.exit_code == status, done.output
        return json.loads(done.stdout, parse_constant=refuse)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Site(tmp_path)
