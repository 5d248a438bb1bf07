"""Which patients meet which interviewers."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from sounding.content.trees import BUILTIN_TREES, load_tree
from sounding.errors import UsageError
from sounding.evaluation.interviews.runner import Order
from sounding.evaluation.interviews.trial import Trial
from sounding.evaluation.names import check_names
from sounding.evaluation.patients.case import PatientCase
from sounding.evaluation.patients.published import published_cases
from sounding.evaluation.patients.scripts import scripted_cases
from sounding.interview.plan import Limits, Strategy
from sounding.runs.settings import BUILTIN, Settings
from sounding.runs.wiring import Engines
from sounding.tree import Tree

Arm = tuple[Settings, Strategy]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


def arms(
    models: Sequence[Settings], emotional: Sequence[str], strategies: Sequence[str], patient_model: str | None
) -> list[Arm]:
    """Every pairing of minds under each strategy. A baseline has one mind, which must be a language model."""
    check_names(strategies, [*STRATEGIES, "all"], "strategy")
    if patient_model == BUILTIN:
        raise UsageError("Only a language model can play a patient. Leave --patient-model out, or use ollama:NAME.")
    chosen: list[Arm] = []
    for strategy in (name for name in STRATEGIES if name in strategies or "all" in strategies):
        if strategy == "wisemind":
            chosen += [(paired, strategy) for each in models for paired in _pairings(each, emotional)]
        elif prompted := [each for each in models if each.model_for("reasonable") != BUILTIN]:
            chosen += [(each, strategy) for each in prompted]
        else:
            raise UsageError(f"The {strategy} baseline needs a language model. Add --model ollama:NAME or the like.")
    for settings, _ in chosen:
        check_servers(settings, patient_model)
    return chosen


def _pairings(settings: Settings, emotional: Sequence[str]) -> list[Settings]:
    changes = ({"roles": settings.roles | {"emotional": spec}} for spec in emotional)
    return [Settings.model_validate(settings.model_dump() | change) for change in changes] or [settings]


def check_servers(settings: Settings, patient_model: str | None = None) -> None:
    """Refuse a misspelt model, or one on another machine, before anything is run."""
    for spec in (
        settings.model_for("reasonable"),
        settings.model_for("emotional"),
        settings.model_for("risk"),
        patient_model,
    ):
        if spec and spec != BUILTIN:
            Engines(settings).language_model(spec)


def ready_cases(
    place: Path | None, trees: Sequence[Tree], only: Sequence[str], confirming: bool = False
) -> list[PatientCase]:
    """The authors' patients at `place`, or else the scripted ones."""
    if place:
        chosen: Sequence[Tree | None] = trees or [None]
        cases = [case for tree in chosen for case in published_cases(place, tree, confirming)]
    elif own := [tree.id for tree in trees if tree.id not in BUILTIN_TREES]:
        raise UsageError(f"No scripted patient was written for the {own[0]} tree. Use --patients simulated.")
    else:
        cases = [case for case in scripted_cases() if not trees]
        # A site's copy of a built-in tree can be tried on that tree's patients.
        cases += [c.model_copy(update={"tree": t}) for t in trees for c in scripted_cases() if _suits(c, t)]
    check_names(only, [name for case in cases for name in (case.id, case.outcome)], "patient or outcome")
    return [case for case in cases if not only or case.id in only or case.outcome in only]


def made_stubborn(cases: Sequence[PatientCase]) -> list[PatientCase]:
    return [c.model_copy(update={"persona": c.persona.model_copy(update={"stubborn": True})}) for c in cases]


def _suits(case: PatientCase, tree: Tree) -> bool:
    return case.tree.id == tree.id and case.outcome in tree.outcomes


def orders(trees: Sequence[Tree], only: Sequence[str], each: int) -> list[Order]:
    """The simulated patients to write."""
    outcomes = [(tree, outcome) for tree in trees or map(load_tree, BUILTIN_TREES) for outcome in tree.outcomes]
    check_names(only, [outcome for _, outcome in outcomes], "outcome")
    return [(tree, id_, number) for tree, id_ in outcomes if not only or id_ in only for number in range(1, each + 1)]


def trials(
    cases: Sequence[PatientCase],
    arms: Sequence[Arm],
    patient_model: str | None = None,
    all_trees: bool = False,
    turns: int | None = None,
) -> list[Trial]:
    """An arm's interviews run together, so that a server need not keep changing its model."""
    if all_trees and any(case.tree.id not in BUILTIN_TREES for case in cases):
        raise UsageError("--all-trees uses the built-in trees, so it cannot go with a tree of your own.")
    limits = Limits(turns=turns, unstructured_turns=max(0, turns - 2)) if turns else Limits()
    return [
        Trial(
            name=f"{case.tree.id}-{case.id}",
            case=case,
            settings=settings,
            strategy=strategy,
            patient_model=patient_model,
            all_trees=all_trees,
            limits=limits,
        )
        for settings, strategy in arms
        for case in cases
    ]
