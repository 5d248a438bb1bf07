"""Run each prompted method and strategy once on a real model: python -m benchmarks.prompted ollama:NAME

It shows that each one works, and is far too small to measure quality.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.machine import hardware
from sounding.content.trees import load_tree
from sounding.evaluation.assessments.methods import compare_methods
from sounding.evaluation.assessments.split import Split
from sounding.evaluation.assessments.study import Study
from sounding.evaluation.files import save
from sounding.evaluation.interviews import design
from sounding.evaluation.interviews.runner import Runner
from sounding.evaluation.interviews.trial import Mark
from sounding.evaluation.report import Cell, Table
from sounding.evaluation.statistics import Bootstrap
from sounding.runs.batch.executor import Executor
from sounding.runs.settings import Settings, load_settings

# Model-written answers about sleep and mood, with their scores.
PEOPLE = {
    "low": ("I wake at four nearly every day.", "Low, most days.", 3, 2),
    "well": ("Very well, thanks.", "Cheerful.", 0, 0),
    "measured": ("Badly. I lie awake every night.", "Fine, I haven't felt down.", 3, 0),
}


def methods(settings: Settings, folder: Path) -> Table:
    for name, (sleep, mood, *_) in PEOPLE.items():
        talk = f"Doctor: How do you sleep?\nPatient: {sleep}\nDoctor: How is your mood?\nPatient: {mood}\n"
        save(folder / "corpus" / f"{name}.txt", talk)
    scores = "".join(f"{name},{sleep},{mood}\n" for name, (*_, sleep, mood) in PEOPLE.items())
    save(labels := folder / "labels.csv", f"id,sleep,mood\n{scores}")
    save(
        split := folder / "split.json",
        Split(train=("low", "well"), validation=(), test=("measured",)).model_dump_json(),
    )
    study = Study([folder / "corpus"], [labels], split, settings, None, folder / "methods", Executor(), lambda _: None)
    report = compare_methods(study, [settings], [], "test", 2, None, Bootstrap())
    print(*report.failures, sep="\n")
    return report.tables[0]


def interview_row(name: str, mark: Mark) -> list[Cell]:
    if not (result := mark.result):
        return [name, "failed", None, None, None]
    replaced = sum(question.fallback is not None for question in result.questions)
    return [name, result.state, result.answers, mark.leading, replaced]


def interviews(settings: Settings, folder: Path) -> Table:
    runner = Runner(Executor(), folder)
    well = design.ready_cases(None, [], ["family-history"])
    marks = runner.run(design.trials(well, design.arms([settings], [], ["all"], None), turns=3))
    rows = [interview_row(mark.trial.strategy, mark) for mark in marks]
    written = runner.write_patients([(load_tree("bipolar"), "no_elevated_mood", 1)], settings, settings.model, 0)
    builtin = Settings(threads=settings.threads, base_url=settings.base_url, allow_remote=settings.allow_remote)
    played = runner.run(design.trials(written, [(builtin, "wisemind")], settings.model, turns=3))
    rows += [interview_row("builtin, with a simulated patient", mark) for mark in played]
    print(*runner.failures, sep="\n")
    return Table("Interviews", ["Strategy", "State", "Turns", "Reached", "Questions replaced"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--out", type=Path, help="keep the results here, so that a run can go on")
    arguments = parser.parse_args()
    settings = load_settings(model=arguments.model, judge_rounds=1, examples=1)
    print(f"{settings.model}; {hardware()}. The interviews' true outcome is no_elevated_mood.")
    with TemporaryDirectory() as scratch:
        for experiment in (interviews, methods):
            print(experiment(settings, arguments.out or Path(scratch)).markdown(), flush=True)


if __name__ == "__main__":
    main()
