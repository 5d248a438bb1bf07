"""The `evaluate` commands that assess a labelled corpus."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sounding.cli import evaluate_options as shared
from sounding.cli import options

Corpus = Annotated[list[Path], Argument(metavar="PATH...", help="The transcripts, such as DAIC-WOZ's folder.")]
Split = Annotated[Path, Option(metavar="FILE", help="A split.json from `evaluate split`.")]
Patient = Annotated[str | None, Option(metavar="NAME", help="The speaker who is the patient.")]
Embedder = Annotated[str | None, Option(metavar="SPEC", help="The model that embeds the references. Default: builtin.")]
Lines = Annotated[int, Option(min=1, max=100, metavar="N", help="Lines in each chunk of a reference.")]


def methods(
    paths: Corpus,
    labels: shared.Labels,
    split: Split,
    model: shared.Models = None,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="zero_shot, few_shot or single_prompt. Default: all three.")
    ] = None,
    part: shared.Part = None,
    embedder: Embedder = None,
    lines: Lines = 8,
    dimension: Annotated[int | None, Option(min=1, metavar="N", help="Shorten the embeddings to this.")] = None,
    examples: options.Examples = None,
    scale: shared.ScaleName = None,
    patient: Patient = None,
    seed: shared.Seed = 0,
    out: shared.Out = None,
    json: options.Json = False,
    jobs: shared.Jobs = 1,
    cluster: shared.Cluster = None,
    role: options.Roles = None,
    judge_rounds: options.JudgeRounds = None,
    shortlist: options.Shortlist = None,
    base_url: options.BaseUrl = None,
    allow_remote: options.AllowRemote = False,
    timeout: options.Timeout = None,
    window: options.Window = None,
    threads: options.Threads = None,
    config: options.Config = None,
) -> None:
    """Assess the test part with each model and method, and compare them: the first paper's main experiment."""
    from sounding.evaluation.assessments.methods import compare_methods
    from sounding.evaluation.assessments.study import Study
    from sounding.evaluation.statistics import Bootstrap
    from sounding.runs.batch.choice import open_executor

    models = shared.settings_for_each(
        model,
        config,
        role,
        base_url=base_url,
        allow_remote=allow_remote,
        timeout=timeout,
        window=window,
        threads=threads,
        scales=[scale] if scale else None,
        embedder=embedder,
        shortlist=shortlist,
        examples=examples,
        judge_rounds=judge_rounds,
    )
    folder = shared.folder_for("methods", out)
    with open_executor(jobs, cluster, models[0].allow_remote) as executor:
        study = Study(paths, labels, split, models[0], patient, folder, executor, shared.progress)
        report = compare_methods(study, models, method or [], part or "test", lines, dimension, Bootstrap(seed))
    shared.show(report, "methods", folder, json)


def sweep(
    paths: Corpus,
    labels: shared.Labels,
    split: Split,
    model: options.Model = None,
    embedder: Embedder = None,
    lines: Annotated[list[int] | None, Option(min=1, max=100, metavar="N", help="Default: 4, 6 and 8.")] = None,
    examples: Annotated[list[int] | None, Option(min=1, max=10, metavar="N", help="Default: 1, 2 and 3.")] = None,
    dimension: Annotated[list[int] | None, Option(min=1, metavar="N", help="Default: 64, 256, 1024 and 4096.")] = None,
    repeats: Annotated[int, Option(min=1, max=100, metavar="N", help="Runs of each chunk size and count.")] = 3,
    scale: shared.ScaleName = None,
    patient: Patient = None,
    seed: shared.Seed = 0,
    out: shared.Out = None,
    json: options.Json = False,
    jobs: shared.Jobs = 1,
    cluster: shared.Cluster = None,
    shortlist: options.Shortlist = None,
    base_url: options.BaseUrl = None,
    allow_remote: options.AllowRemote = False,
    timeout: options.Timeout = None,
    window: options.Window = None,
    threads: options.Threads = None,
    config: options.Config = None,
) -> None:
    """Try chunk sizes, numbers of examples and embedding dimensions on the validation part."""
    from sounding.evaluation.assessments.study import Study
    from sounding.evaluation.assessments.sweep import Grid, run_sweep
    from sounding.evaluation.statistics import Bootstrap
    from sounding.runs.batch.choice import open_executor

    settings = options.settings_from(
        config,
        None,
        model=model,
        base_url=base_url,
        allow_remote=allow_remote,
        timeout=timeout,
        window=window,
        threads=threads,
        scales=[scale] if scale else None,
        embedder=embedder,
        shortlist=shortlist,
    )
    chosen = {"lines": lines, "examples": examples, "dimensions": dimension}
    grid = Grid(repeats=repeats, **{name: tuple(sorted(set(values))) for name, values in chosen.items() if values})
    folder = shared.folder_for("sweep", out)
    with open_executor(jobs, cluster, settings.allow_remote) as executor:
        study = Study(paths, labels, split, settings, patient, folder, executor, shared.progress)
        report = run_sweep(study, grid, Bootstrap(seed))
    shared.show(report, "sweep", folder, json)


def retrieval(
    index: Annotated[
        Path, Argument(metavar="INDEX", help="References, from `references build` or `evaluate methods`.")
    ],
    labels: shared.Labels,
    results: Annotated[
        Path | None, Option(metavar="DIR", help="Few-shot results that used them, for the retrieval errors.")
    ] = None,
    scale: shared.ScaleName = None,
    seed: shared.Seed = 0,
    out: shared.Out = None,
    json: options.Json = False,
) -> None:
    """Map the references by severity, and see how well the retrieved ones match each patient."""
    from sounding.content.scales import load_scale
    from sounding.evaluation.assessments.cohort import cohort_of
    from sounding.evaluation.assessments.labels import merged_labels
    from sounding.evaluation.assessments.results import read_results
    from sounding.evaluation.assessments.retrieval import error_report, map_report

    found = read_results(results) if results else None
    definition = found.scale(scale) if found else load_scale(scale or "phq8")
    sheet = merged_labels(labels, definition)
    errors = error_report(cohort_of(found, sheet, definition)) if found else None
    report = map_report(index, sheet, definition, seed)
    shared.show(report + errors if errors else report, "retrieval", out, json)
