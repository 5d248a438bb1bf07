"""The scripted patients that ship with Sounding."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zlib import crc32

from pydantic import BeforeValidator

from sounding.content.trees import BUILTIN_TREES, load_tree
from sounding.content.yaml_file import read_yaml, validated
from sounding.evaluation.patients.case import Fact, PatientCase, Persona, Secret, Style
from sounding.frozen import Frozen
from sounding.interview.logic import Knowledge
from sounding.interview.walk import Walk
from sounding.tree import Tree

_FOLDER = Path(__file__).parent
_AGREEMENT = "Yes, that's how it is with me."


class _Wordings(Frozen):
    yes: tuple[str, ...]
    no: tuple[str, ...]


class Phrasebook(Frozen):
    answers: dict[str, _Wordings]
    nothing_else: tuple[str, str]
    puzzled: tuple[str, str]
    shrugs: tuple[str, ...]
    digressions: tuple[str, ...]


def _flattened(entries: list[Any]) -> Iterator[Any]:
    """A YAML alias puts one patient's list inside another's."""
    for entry in entries:
        yield from _flattened(entry) if isinstance(entry, list) else [entry]


class _Script(Frozen):
    outcome: str
    complaint: str
    style: Style = "indirect"
    has: Annotated[frozenset[str], BeforeValidator(lambda entries: list(_flattened(entries)))] = frozenset()
    says: dict[str, str] = {}
    hides: dict[str, str] = {}


class _Scripts(Frozen):
    tree: str
    patients: dict[str, _Script]


@cache
def phrasebook() -> Phrasebook:
    return validated(Phrasebook, read_yaml(path := _FOLDER / "answers.yaml"), path)


@cache
def scripted_cases() -> tuple[PatientCase, ...]:
    files = [validated(_Scripts, read_yaml(path := _FOLDER / f"{name}.yaml"), path) for name in BUILTIN_TREES]
    return tuple(_case(name, script, load_tree(f.tree)) for f in files for name, script in f.patients.items())


def pick(options: Sequence[str], occasion: str) -> str:
    """The same choice on the same occasion, in every process."""
    return options[crc32(occasion.encode()) % len(options)]


def _case(name: str, script: _Script, tree: Tree) -> PatientCase:
    def stock_words(criterion: str, holds: bool) -> str:
        wordings = phrasebook().answers[criterion]
        short, *longer = wordings.yes if holds else wordings.no
        return short if script.style == "terse" else pick(longer, f"{name} {criterion}")

    facts = {
        id_: Fact(holds=id_ in script.has, words=script.says.get(id_) or stock_words(id_, id_ in script.has))
        for id_ in phrasebook().answers
    }
    # The finer criteria have no stock of words, and get a plain answer.
    facts |= {id_: Fact(holds=True, words=script.says.get(id_, _AGREEMENT)) for id_ in script.has - facts.keys()}
    secrets = {id_: Secret(denial=stock_words(id_, False), admission=words) for id_, words in script.hides.items()}
    persona = Persona(complaint=script.complaint, facts=facts, secrets=secrets, style=script.style)
    return PatientCase(id=name, tree=tree, outcome=script.outcome, path=_true_path(tree, script.has), persona=persona)


def _true_path(tree: Tree, has: frozenset[str]) -> dict[str, bool]:
    """What an interviewer who misheard nothing would ask and learn."""
    path: dict[str, bool] = {}
    while question := Walk(tree, Knowledge(settled=path)).next_question():
        path[question] = question in has
    return path
