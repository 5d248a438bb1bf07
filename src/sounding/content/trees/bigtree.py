"""Read a tree from a bigtree CSV, as the WiseMind authors keep theirs.

A node's first child row is its "met" branch and its second "not met". A row with no children is an outcome.
"""

import csv
import io
import re
from pathlib import Path
from typing import Any

from sounding.content.yaml_file import read_text, validated
from sounding.errors import InputError
from sounding.tree import Tree

Ancestry = tuple[str, ...]
Row = dict[str, str]

_HEADER = re.compile(r'(?i)(?:[^\n:]*[,;\t])? *"?path"? *[,;\t]')
_CONDITION = re.compile(r"(?is)\bmet\b(?: only)? (?:if|when)\b:? *(.+)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!](?:\s+(?=[A-Z])|$)")
_SUBJECT = re.compile(r"(?i)\b(?:the |a )?patient\b(?!['’])((?: \w+ly| also| ever)?)(?: (\w+))?")
_IRREGULAR = {"has": "have", "is": "are", "was": "were", "does": "do", "goes": "go"}


def is_bigtree(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv") or bool(_HEADER.match(read_text(path)))


def read_bigtree(path: Path) -> Tree:
    rows = _rows(path)
    children: dict[Ancestry, list[Ancestry]] = {ancestry: [] for ancestry in [(), *rows]}
    for ancestry in rows:
        parent = ancestry[:-1]
        if parent not in children and len(parent) > 1:
            raise InputError(f"{path}: '{ancestry[-1]}' is under '{parent[-1]}', which has no row. Add that row.")
        children[parent if parent in children else ()].append(ancestry)
    top = children[()]
    if len(top) == 1 and len(children[top[0]]) == 1:
        dummy = top[0]
        top = children[dummy]
        del rows[dummy]
    if len(top) != 1:
        raise InputError(f"{path}: has {len(top)} first decisions. Put exactly one row under ROOT.")

    ids = _ids(rows, children)
    document: dict[str, Any] = {"id": _identifier(path.stem), "name": path.stem, "start": ids[top[0]]}
    document |= {"nodes": {}, "criteria": {}, "outcomes": {}}
    for ancestry, row in rows.items():
        id_, branches, description = ids[ancestry], children[ancestry], row.get("description", "")
        if not branches:
            short = 0 < len(description) <= 100
            document["outcomes"][id_] = {"name": description} if short else {"name": ancestry[-1], "note": description}
        elif len(branches) != 2:
            raise InputError(f"{path}: '{id_}' has {len(branches)} child row(s). Give it two: met first, then not met.")
        elif not description:
            raise InputError(f"{path}: '{id_}' has no Description. Write when its criterion is met.")
        else:
            document["nodes"][id_] = {"test": id_, "yes": ids[branches[0]], "no": ids[branches[1]]}
            document["criteria"][id_] = _criterion(description, row.get("question", ""))
    return validated(Tree, document, path)


def _rows(path: Path) -> dict[Ancestry, Row]:
    text = re.sub(r"(?i)\Asep=.\r?\n", "", read_text(path).lstrip())
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        header, *lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) or [[]]
    except csv.Error as error:
        raise InputError(f"{path}: is not a CSV file ({error}). Save it as CSV.") from None
    columns = [name.strip().lower() for name in header]
    if not {"path", "description"} <= set(columns):
        raise InputError(f"{path}: is not a tree. Its first line must name the columns path and Description.")
    rows: dict[Ancestry, Row] = {}
    for number, cells in enumerate(lines, start=2):
        row = {column: " ".join(cell.split()) for column, cell in zip(columns, cells, strict=False)}
        ancestry = tuple(filter(None, map(str.strip, row.get("path", "").split("/"))))
        if any(map(str.strip, cells[len(columns) :])):
            raise InputError(f"{path}, row {number}: has too many cells. Put text that has a '{delimiter}' in quotes.")
        if ancestry in rows or (not ancestry and any(row.values())):
            raise InputError(f"{path}, row {number}: needs a path of its own, such as /ROOT/MOOD/SLEEP.")
        if ancestry:
            rows[ancestry] = row
    return rows


def _ids(rows: dict[Ancestry, Row], children: dict[Ancestry, list[Ancestry]]) -> dict[Ancestry, str]:
    """Each row's name. Leaves of one name are one outcome, and any other repeat gets a number."""
    ids: dict[Ancestry, str] = {}
    taken: dict[str, tuple[str, Ancestry]] = {}
    for ancestry in rows:
        owner = (ancestry[-1], ancestry if children[ancestry] else ())
        id_ = _identifier(ancestry[-1])
        while taken.setdefault(id_, owner) != owner:
            id_ = f"{id_}_{len(taken)}"
        ids[ancestry] = id_
    return ids


def _identifier(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_-")[:80] or "unnamed"


def _criterion(description: str, question: str) -> dict[str, str]:
    """The condition that a description states, with a question made from its first sentence unless one is given."""
    condition = match[1] if (match := _CONDITION.search(description)) else description
    claim = _SENTENCE_END.split(condition)[0] or condition
    if not question:
        question = _to_the_patient(claim) if claim.endswith("?") else f"Is this true for you: {_to_the_patient(claim)}?"
    return {"text": condition[0].upper() + condition[1:], "closed": question}


def _to_the_patient(claim: str) -> str:
    def you(match: re.Match[str]) -> str:
        verb = match[2] or ""
        plain = re.sub(r"(?<=ss|sh|ch)es$|(?<=[^su])s$", "", re.sub(r"(?<=..)ies$", "y", verb))
        return f"you{match[1]} {_IRREGULAR.get(verb, plain)}".rstrip()

    claim = re.sub(r"(?i)^(has|is|was|does)(?= the patient\b)", lambda m: _IRREGULAR[m[1].lower()].title(), claim)
    claim = re.sub(r"(?i)\b(?:the )?patient['’]s\b|\b(?:their|his or her|his/her)\b", "your", claim)
    return _SUBJECT.sub(you, claim)
