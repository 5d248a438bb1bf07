"""What an experiment found: as JSON, as CSV files, as one HTML page, and as Markdown."""

import base64
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from sounding.evaluation.files import save
from sounding.evaluation.statistics import Estimate
from sounding.reports.spreadsheet import render_csv

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Plain = str | int | float | None
Cell = Plain | Estimate

_PAGES = Environment(loader=PackageLoader("sounding.evaluation", "."), autoescape=True, undefined=StrictUndefined)


@dataclass(frozen=True)
class Table:
    """A `detail` table is written to files, but is too long for the terminal."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    detail: bool = False

    @property
    def shown(self) -> list[list[str]]:
        return [[_shown(cell) for cell in row] for row in self.rows]

    def markdown(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.shown]
        return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)

    def csv(self) -> bytes:
        """An estimate takes three columns, so that every number has a cell of its own."""
        wide = [any(isinstance(row[index], Estimate) for row in self.rows) for index in range(len(self.columns))]

        def spread(triples: Iterable[list[Plain]]) -> list[Plain]:
            return [cell for three, is_wide in zip(triples, wide, strict=True) for cell in three[: 3 if is_wide else 1]]

        header = spread([name, f"{name} low", f"{name} high"] for name in self.columns)
        return render_csv(list(map(str, header)), (spread(map(_numbers, row)) for row in self.rows))


@dataclass(frozen=True)
class Picture:
    """`draw` is put off until a page is written, since it takes longer than the statistics."""

    title: str
    draw: Callable[["Figure"], None]
    size: tuple[float, float] = (7, 4)

    def png(self) -> str:
        from matplotlib.figure import Figure

        figure, data = Figure(figsize=self.size, layout="constrained"), io.BytesIO()
        self.draw(figure)
        figure.savefig(data, format="png", dpi=130)
        return base64.b64encode(data.getvalue()).decode()


@dataclass(frozen=True)
class Report:
    """`failures` are inputs or model calls that failed during this very run, which make the command exit with 1."""

    title: str
    findings: dict[str, Any]
    tables: Sequence[Table]
    pictures: Sequence[Picture] = ()
    warnings: Sequence[str] = ()
    failures: Sequence[str] = ()

    def __add__(self, other: "Report") -> "Report":
        """Both, under this one's title."""
        return Report(
            self.title,
            self.findings | other.findings,
            [*self.tables, *other.tables],
            [*self.pictures, *other.pictures],
            list(dict.fromkeys([*self.warnings, *other.warnings])),
            list(dict.fromkeys([*self.failures, *other.failures])),
        )

    def json(self) -> str:
        document = {"schema": 1, **self.findings, "warnings": [*self.warnings, *self.failures]}
        return json.dumps(to_jsonable_python(document), allow_nan=False)

    def write(self, folder: Path) -> Path:
        """Write every form, and return the page."""
        save(folder / "report.json", self.json() + "\n")
        for table in self.tables:
            name = "-".join(re.findall("[a-z0-9]+", table.title.lower()))
            save(folder / "tables" / f"{name}.csv", table.csv())
        save(page := folder / "report.html", _PAGES.get_template("report.html.jinja").render(report=self))
        return page


def _shown(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        return _shown(cell.value) + (" ({} to {})".format(*map(_shown, cell.interval)) if cell.interval else "")
    if isinstance(cell, float):
        return f"{round(cell, 3) + 0:.{3 if abs(cell) < 10 else 1}f}"
    return "–" if cell is None else str(cell)


def _numbers(cell: Cell) -> list[Plain]:
    return [cell.value, *(cell.interval or (None, None))] if isinstance(cell, Estimate) else [cell, None, None]
