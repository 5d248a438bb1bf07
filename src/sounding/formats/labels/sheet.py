"""Label sheets: each participant's item scores, as DAIC-WOZ, E-DAIC, REDCap and Excel write them."""

import re
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from sounding.errors import InputError
from sounding.formats.files.ids import id_of, match_ids
from sounding.formats.files.places import Place
from sounding.formats.files.sheets import column_key, read_table
from sounding.formats.labels.columns import LabelColumns, find_layout, is_label_header, item_ids
from sounding.formats.labels.survey import survey_header
from sounding.formats.speech import counted, naming
from sounding.frozen import Frozen
from sounding.scale import Scale

_PHQ_ANSWERS = {"notatall": 0, "severaldays": 1, "morethanhalfthedays": 2, "nearlyeveryday": 3}
_PHQ_CUTOFF = 10
_MISSING = {"", "na", "nan", "null", "none", "missing", "notdiscussed", "failed", "unk", "nask", "ni"}
_BINARY = {"0": False, "1": True, "false": False, "true": True, "no": False, "yes": True}
# Excel keeps leading zeros as ="007", and a data frame writes the id 300 as 300.0.
_EXCEL_ID = re.compile(r'^="(.*)"$|^(\d+)\.0$')
_FILE_NAME = re.compile(r".+\.(?:txt|md|vtt|srt|csv|tsv|json|docx|xlsx|textgrid)", re.I)


class Label(Frozen):
    """One participant. `items` holds only the items with a score, by item id: a blank is absent, never 0.

    `present` names items marked as affirmed with no frequency, and `not_discussed` those marked "none".
    `total` is the sum when every item has a score, else the sheet's own. `binary` follows from the total.
    `gender` is as written, in lower case.
    """

    id: str
    items: dict[str, int] = {}
    present: frozenset[str] = frozenset()
    not_discussed: frozenset[str] = frozenset()
    total: int | None = None
    binary: bool | None = None
    gender: str | None = None


class LabelSheet(Frozen):
    """`warnings` are the sheet's defects, to be shown to the user."""

    labels: dict[str, Label]
    warnings: tuple[str, ...] = ()

    def match(self, transcript_ids: Iterable[str]) -> "LabelSheet":
        """The labels of these transcripts, by transcript id, with a warning that lists what is left on each side."""
        ids = list(transcript_ids)
        pairs = match_ids(ids, list(self.labels))
        warnings = list(self.warnings)
        used = set(pairs.values())
        if spare := [id_ for id_ in self.labels if id_ not in used]:
            warnings.append(f"No transcript for {counted(len(spare), 'labelled id')}: {', '.join(spare)}.")
        if bare := [id_ for id_ in ids if id_ not in pairs]:
            warnings.append(f"No label for {counted(len(bare), 'transcript')}: {', '.join(bare)}.")
        return LabelSheet(labels={id_: self.labels[row] for id_, row in pairs.items()}, warnings=tuple(warnings))


def read_labels(path: str | Path, scale: Scale | None = None) -> LabelSheet:
    """Read a CSV, TSV or workbook for `scale`, by default PHQ-8. A PHQ sheet's ninth item is kept too."""
    place = Place(Path(path), Path(path))
    with naming(place.name):
        table = read_table(place.read(), lambda row: is_label_header(row, scale))
        if table is None:
            example = ", ".join(item_ids(scale)[:2])
            raise InputError(
                "has no header row with an id and scores. Name one column id, Participant_ID or record_id, and the "
                f"others after the items ({example}, … or {scale.id if scale else 'phq8'}_1, …)."
            )
        header_row, sheet_rows = table
        header, rows = survey_header(sheet_rows, scale)
        first_row = header_row + len(sheet_rows) - len(rows)
        layout = find_layout(header, scale)
        labels: dict[str, Label] = {}
        warnings: list[str] = []
        for number, row in enumerate(rows, first_row):
            if not any(row) or row == header or (row[0].startswith("#") and not any(row[1:])):
                continue
            if any(row[len(header) :]):
                raise InputError(f"row {number} has more cells than the header. Put quotes around any with a comma.")
            cells = row + [""] * (len(header) - len(row))
            if not cells[layout.id] or column_key(cells[layout.id]) in ("total", "mean", "average", "sum"):
                warnings.append(f"Row {number} has no participant's id, and was left out.")
                continue
            label = _RowReader(header, cells, number, layout, scale, warnings).label()
            labels[label.id] = _one_row(labels.get(label.id), label, number)
        if not labels:
            raise InputError("has a header but no rows. Export it again with its data.")
    return LabelSheet(labels=labels, warnings=(*_missing_scores(labels, layout, scale), *warnings))


def _is_scored(label: Label) -> bool:
    return bool(label.items or label.present or label.not_discussed) or (label.total, label.binary) != (None, None)


def _one_row(earlier: Label | None, label: Label, number: int) -> Label:
    """REDCap adds rows without scores for a person's other forms. Two rows with scores are a choice for the user."""
    if earlier is None or earlier == label:
        return label
    if _is_scored(earlier) and _is_scored(label):
        raise InputError(
            f'the id "{label.id}" has several rows with scores (again in row {number}). Keep the row of the visit '
            "that was transcribed, or give each visit its own id."
        )
    scored = label if _is_scored(label) else earlier
    return scored.model_copy(update={"gender": earlier.gender or label.gender})


def _missing_scores(labels: dict[str, Label], layout: LabelColumns, scale: Scale | None) -> list[str]:
    wanted = item_ids(scale)
    if not layout.items:
        has_totals = any(map(_is_scored, labels.values()))
        return ["The sheet has no item scores." if has_totals else "The sheet has no scores."]
    warnings = []
    if absent := [item for item in wanted if item not in layout.items]:
        warnings.append(f"The sheet has no column for {', '.join(absent)}.")
    for label in labels.values():
        given = {*label.items, *label.present, *label.not_discussed}
        if blank := [item for item in wanted if item in layout.items and item not in given]:
            warnings.append(f"{label.id}: no score for {', '.join(blank)}; kept as missing.")
    scores = [score for label in labels.values() for score in label.items.values()]
    if len(scores) >= 40 and min(scores) == 1 and (scale is None or scale.min == 0):
        warnings.append("No score is 0. If the sheet is coded from 1, subtract 1 from every item.")
    return warnings


class _RowReader:
    def __init__(
        self,
        header: list[str],
        cells: list[str],
        number: int,
        layout: LabelColumns,
        scale: Scale | None,
        warnings: list[str],
    ) -> None:
        self.header, self.cells, self.number = header, cells, number
        self.layout, self.scale, self.warnings = layout, scale, warnings
        written = normalize("NFC", cells[layout.id]).removeprefix("'")
        self.id = id_of(written) if _FILE_NAME.fullmatch(written) else _EXCEL_ID.sub(r"\1\2", written)

    def label(self) -> Label:
        words = {item: column_key(self.cells[column]) for item, column in self.layout.items.items()}
        items = {item: self._score(item) for item, word in words.items() if word not in {*_MISSING, "present"}}
        total = self._total(items)
        return Label(
            id=self.id,
            items=items,
            present=frozenset(item for item, word in words.items() if word == "present"),
            not_discussed=frozenset(item for item, word in words.items() if word in ("none", "notdiscussed")),
            total=total,
            binary=self._binary(total),
            gender=self._cell(self.layout.gender).lower().removesuffix(".0") or None,
        )

    def _cell(self, column: int | None) -> str:
        return "" if column is None or column_key(self.cells[column]) in _MISSING else self.cells[column]

    def _refuse(self, column: int, problem: str) -> InputError:
        cell = self.cells[column]
        shown = f'"{cell}"' if len(cell) <= 12 else "the value"
        return InputError(f"row {self.number}, column {self.header[column]}: {shown} {problem}")

    def _score(self, item_id: str) -> int:
        column = self.layout.items[item_id]
        item = next((item for item in self.scale.items if item.id == item_id), None) if self.scale else None
        low, high = (item.min, item.max) if item else (0, 3)
        answers = {column_key(text): score for score, text in item.anchors.items()} if item else _PHQ_ANSWERS
        cell = self.cells[column]
        score = _whole_number(cell)
        if score is None:
            # "Several days", or with its code: "1 - Several days", "Several days (1)".
            key = column_key(cell)
            score = answers.get(key, answers.get(key.strip("0123456789")))
        if score is None:
            raise self._refuse(column, f"is not a score. Write a whole number from {low} to {high}, or leave it blank.")
        if score == high + 1 and low == 0:
            raise self._refuse(
                column, f"is outside 0-{high}. The sheet looks coded 1-{score}: subtract 1 from every item."
            )
        if not low <= score <= high:
            raise self._refuse(
                column, f"is outside {low}-{high}. If it is a code for a missing answer, leave it blank."
            )
        return score

    def _total(self, items: dict[str, int]) -> int | None:
        wanted = item_ids(self.scale)
        summed = sum(items[item] for item in wanted) if all(item in items for item in wanted) else None
        if self.layout.total is None or not (cell := self._cell(self.layout.total)):
            return summed
        stated = _whole_number(cell)
        is_phq9_sheet = "self_harm" in self.layout.items
        length = self.layout.total_of or len(self.layout.items if is_phq9_sheet else wanted)
        if length != len(wanted):
            if summed is None:
                self.warnings.append(f"{self.id}: the sheet's total is of {length} items, not {len(wanted)}; not used.")
            return summed
        low, high = (self.scale.min, self.scale.max) if self.scale else (0, 3 * len(wanted))
        if stated is None or (summed is None and not low <= stated <= high):
            raise self._refuse(self.layout.total, f"is not a total from {low} to {high}. Correct it or leave it blank.")
        if summed is not None and summed != stated:
            self.warnings.append(f"{self.id}: the items sum to {summed} but the total says {stated}; the sum is used.")
        return stated if summed is None else summed

    def _binary(self, total: int | None) -> bool | None:
        stated = _BINARY.get(self._cell(self.layout.binary).lower().removesuffix(".0"))
        cutoff = self.scale.cutoff if self.scale else _PHQ_CUTOFF
        if total is None or cutoff is None:
            return stated
        if stated is not None and stated != (total >= cutoff):
            self.warnings.append(
                f"{self.id}: the total is {total} but the binary says {int(stated)}; {int(not stated)} is used, "
                f"as the cutoff is {cutoff}."
            )
        return total >= cutoff


def _whole_number(cell: str) -> int | None:
    match = re.fullmatch(r"'?([-+]?\d{1,6})(?:[.,]0*)?", cell.replace("−", "-"))
    return int(match[1]) if match else None
