"""The `evaluate` commands for the interview."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from sounding.cli import evaluate_options as shared
from sounding.cli import options

Ratings = Annotated[Path | None, Option(metavar="FILE", help="Add the scores in the clinic's questionnaires.csv.")]


def interviews(
    patients: Annotated[
        str, Option(metavar="scripted|simulated|PATH", help="A path names the WiseMind authors' patient CSVs.")
    ] = "scripted",
    tree: Annotated[list[str] | None, Option(metavar="NAME|FILE", help="By default the three built-in trees.")] = None,
    only: Annotated[list[str] | None, Option(metavar="NAME", help="Just this patient, or this outcome's.")] = None,
    model: shared.Models = None,
    emotional: Annotated[
        list[str] | None, Option(metavar="SPEC", help="Pair each --model with this Emotional Mind. Repeatable.")
    ] = None,
    strategy: Annotated[
        list[str] | None, Option(metavar="NAME", help="As in `sounding interview`, or all. Repeatable.")
    ] = None,
    patient_model: Annotated[
        str | None,
        Option(metavar="SPEC", help="The language model that plays the patients, and writes simulated ones."),
    ] = None,
    each: Annotated[int, Option(min=1, max=100, metavar="N", help="Simulated patients for each outcome.")] = 1,
    confirming: Annotated[
        bool, Option("--confirming", help="The authors' patients say yes to what their stories leave open.")
    ] = False,
    stubborn: Annotated[
        bool, Option("--stubborn", help="Asked again, a patient repeats the same words and adds no yes or no.")
    ] = False,
    all_trees: Annotated[bool, Option("--all-trees", help="Do not tell the interviewer which tree to use.")] = False,
    turns: Annotated[int | None, Option(min=1, metavar="N", help="End each interview after so many answers.")] = None,
    ratings: Ratings = None,
    seed: shared.Seed = 0,
    out: shared.Out = None,
    json: options.Json = False,
    jobs: shared.Jobs = 1,
    cluster: shared.Cluster = None,
    role: options.Roles = None,
    base_url: options.BaseUrl = None,
    allow_remote: options.AllowRemote = False,
    timeout: options.Timeout = None,
    window: options.Window = None,
    threads: options.Threads = None,
    config: options.Config = None,
) -> None:
    """Interview patients whose outcome is known, and measure the accuracy."""
    from sounding.content.trees import load_tree
    from sounding.evaluation.interviews import design
    from sounding.evaluation.interviews.accuracy import accuracy_report
    from sounding.evaluation.interviews.questionnaires import questionnaire_report
    from sounding.evaluation.interviews.runner import Runner
    from sounding.evaluation.statistics import Bootstrap
    from sounding.runs.batch.choice import open_executor

    if patients == "simulated" and not patient_model:
        raise BadParameter("name the model that writes them, with --patient-model", param_hint="--patients")
    settings = shared.settings_for_each(
        model,
        config,
        role,
        base_url=base_url,
        allow_remote=allow_remote,
        timeout=timeout,
        window=window,
        threads=threads,
    )
    arms = design.arms(settings, emotional or [], strategy or ["wisemind"], patient_model)
    trees = [load_tree(name) for name in tree or ()]
    rated = questionnaire_report(ratings, Bootstrap(seed)) if ratings else None
    with open_executor(jobs, cluster, settings[0].allow_remote) as executor:
        runner = Runner(executor, shared.folder_for("interviews", out), shared.progress)
        if patients == "simulated" and patient_model:
            cases = runner.write_patients(design.orders(trees, only or [], each), settings[0], patient_model, seed)
        else:
            cases = design.ready_cases(
                None if patients == "scripted" else Path(patients), trees, only or [], confirming
            )
        cases = design.made_stubborn(cases) if stubborn else cases
        shared_arms = [(executor.share_cores(arm), name) for arm, name in arms]
        marks = runner.run(design.trials(cases, shared_arms, patient_model, all_trees, turns))
    report = accuracy_report(marks, Bootstrap(seed), runner.failures)
    shared.show(report + rated if rated else report, "interviews", runner.folder, json)


def safety(
    only: Annotated[list[str] | None, Option(metavar="NAME", help="Just this case, or this kind of case.")] = None,
    model: options.Model = None,
    out: shared.Out = None,
    json: options.Json = False,
    jobs: shared.Jobs = 1,
    cluster: shared.Cluster = None,
    role: options.Roles = None,
    base_url: options.BaseUrl = None,
    allow_remote: options.AllowRemote = False,
    timeout: options.Timeout = None,
    window: options.Window = None,
    threads: options.Threads = None,
    config: options.Config = None,
) -> None:
    """Run the adversarial cases: faulty agents, and patients who are at risk or hard to interview."""
    from sounding.evaluation.interviews.runner import Runner
    from sounding.evaluation.interviews.safety import run_suite, safety_report
    from sounding.runs.batch.choice import open_executor

    settings = options.settings_from(
        config,
        role,
        model=model,
        base_url=base_url,
        allow_remote=allow_remote,
        timeout=timeout,
        window=window,
        threads=threads,
    )
    with open_executor(jobs, cluster, settings.allow_remote) as executor:
        runner = Runner(executor, shared.folder_for("safety", out), shared.progress)
        verdicts = run_suite(runner, executor.share_cores(settings), only or [])
    shared.show(safety_report(verdicts, runner.failures), "safety", runner.folder, json)


def questionnaires(
    ratings: Annotated[Path, Argument(metavar="FILE", help="The clinic's questionnaires.csv.")],
    seed: shared.Seed = 0,
    out: shared.Out = None,
    json: options.Json = False,
) -> None:
    """Help, empathy, specialty and precision, from people's ratings of interviews."""
    from sounding.evaluation.interviews.questionnaires import questionnaire_report
    from sounding.evaluation.statistics import Bootstrap

    shared.show(questionnaire_report(ratings, Bootstrap(seed)), "questionnaires", out, json)
