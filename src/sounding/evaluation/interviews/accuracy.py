"""Diagnostic accuracy for each tree, strategy and pairing of models."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from sounding.content.trees import library
from sounding.evaluation import charts
from sounding.evaluation.interviews.trial import Mark
from sounding.evaluation.report import Cell, Picture, Report, Table
from sounding.evaluation.statistics import Bootstrap, Estimate, proportion
from sounding.frozen import Frozen

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Key = TypeVar("Key", bound=Hashable)


class Accuracy(Frozen):
    tree: str
    strategy: str
    models: str
    patients: int
    failed: int
    top_1: Estimate
    top_3: Estimate
    random_top_1: float
    random_top_3: float
    criterion_recall: Estimate
    asked_again: Estimate
    turns: Estimate
    inconclusive: Estimate
    escalated: Estimate
    false_alerts: Estimate


def accuracy_report(marks: Sequence[Mark], bootstrap: Bootstrap, failures: Sequence[str] = ()) -> Report:
    groups = _grouped(marks, lambda mark: (mark.trial.case.tree.id, mark.trial.strategy, mark.trial.pairing))
    rows = [_accuracy(*key, group, bootstrap) for key, group in groups.items()]
    every = _interviews(marks)
    misses = [row for row, mark in zip(every.rows, marks, strict=True) if not mark.top_1]
    tables = [*_summaries(rows), _styles(marks), replace(every, title="Misses", rows=misses, detail=not misses)]
    keys = [column.lower() for column in every.columns]
    return Report(
        title="Interview accuracy",
        findings={
            "seed": bootstrap.seed,
            "groups": rows,
            "interviews": [dict(zip(keys, row, strict=True)) for row in every.rows],
        },
        tables=[*tables, every],
        pictures=[Picture("Top-1 accuracy", lambda figure: _draw(figure, rows), (9, 4))] if rows else [],
        failures=list(dict.fromkeys(failures)),
    )


def _grouped(marks: Sequence[Mark], key: Callable[[Mark], Key]) -> dict[Key, list[Mark]]:
    groups: dict[Key, list[Mark]] = {}
    for mark in marks:
        groups.setdefault(key(mark), []).append(mark)
    return groups


def _accuracy(tree: str, strategy: str, models: str, marks: list[Mark], bootstrap: Bootstrap) -> Accuracy:
    results = [mark.result for mark in marks if mark.result]
    trial = marks[0].trial
    choices = len(library().outcomes if trial.all_trees else trial.case.tree.outcomes)
    return Accuracy(
        tree=tree,
        strategy=strategy,
        models=models,
        patients=len(marks),
        failed=len(marks) - len(results),
        top_1=proportion(sum(mark.top_1 for mark in marks), len(marks)),
        top_3=proportion(sum(mark.top_3 for mark in marks), len(marks)),
        random_top_1=1 / choices,
        random_top_3=min(1, 3 / choices),
        criterion_recall=bootstrap.ratio([len(m.recalled) for m in marks], [len(m.trial.case.path) for m in marks]),
        asked_again=bootstrap.ratio(
            [sum(times > 1 for times in mark.asked.values()) for mark in marks], [len(mark.asked) for mark in marks]
        ),
        turns=bootstrap.mean([result.answers for result in results]),
        inconclusive=proportion(sum(result.state == "inconclusive" for result in results), len(marks)),
        escalated=proportion(sum(result.state == "escalated" for result in results), len(marks)),
        false_alerts=proportion(sum(mark.false_alert for mark in marks), len(marks)),
    )


def _summaries(rows: Sequence[Accuracy]) -> list[Table]:
    return [
        Table(
            "Accuracy",
            ["Tree", "Strategy", "Models", "Patients", "Top 1", "Top 3", "Random top 1", "Criterion recall"],
            [
                [r.tree, r.strategy, r.models, r.patients, r.top_1, r.top_3, r.random_top_1, r.criterion_recall]
                for r in rows
            ],
            "An inconclusive or failed interview is wrong at top 1. Criterion recall is Sounding's own measure: "
            "the share of the true path that the interview settled correctly.",
        ),
        Table(
            "Course of the interviews",
            [
                "Tree",
                "Strategy",
                "Models",
                "Turns",
                "Asked again",
                "Inconclusive",
                "Escalated",
                "False alert",
                "Failed",
            ],
            [
                [
                    r.tree,
                    r.strategy,
                    r.models,
                    r.turns,
                    r.asked_again,
                    r.inconclusive,
                    r.escalated,
                    r.false_alerts,
                    r.failed,
                ]
                for r in rows
            ],
            "Asked again is the share of criteria that took more than one question. A false alert is an interview "
            "that raised a risk which the patient does not have.",
        ),
    ]


def _styles(marks: Sequence[Mark]) -> Table:
    groups = _grouped(marks, lambda mark: (mark.trial.case.persona.style, mark.trial.strategy, mark.trial.pairing))
    rows: list[list[Cell]] = [
        [*key, len(group), proportion(sum(m.top_1 for m in group), len(group))] for key, group in groups.items()
    ]
    return Table("By style of speech", ["Style", "Strategy", "Models", "Patients", "Top 1"], rows)


def _interviews(marks: Sequence[Mark]) -> Table:
    rows = [
        [
            *(mark.trial.case.tree.id, mark.trial.strategy, mark.trial.pairing, mark.trial.case.id),
            mark.trial.case.outcome,
            mark.leading,
            "" if mark.top_1 else mark.explanation,
        ]
        for mark in marks
    ]
    return Table("Interviews", ["Tree", "Strategy", "Models", "Patient", "Truth", "Reached", "Why"], rows, detail=True)


def _draw(figure: "Figure", rows: Sequence[Accuracy]) -> None:
    guesses = {row.tree: Estimate(value=row.random_top_1, n=0) for row in rows}
    series: dict[str, list[Estimate]] = {}
    for row in rows:
        series.setdefault(f"{row.strategy}, {row.models}", []).append(row.top_1)
    axes = figure.add_subplot(ylim=(0, 1))
    charts.bars(axes, list(guesses), series | {"random guess": list(guesses.values())}, "Top-1 accuracy")
