"""`sounding evaluate`."""

from importlib.util import find_spec

import typer

from sounding.cli import evaluate_interviews, evaluate_results, evaluate_runs

app = typer.Typer(help="Measure Sounding, and rerun the two papers' experiments.", no_args_is_help=True)
for _command in (
    evaluate_results.split,
    evaluate_results.scores,
    evaluate_results.compare,
    evaluate_results.judge,
    evaluate_results.calibrate,
    evaluate_runs.methods,
    evaluate_runs.sweep,
    evaluate_runs.retrieval,
    evaluate_interviews.interviews,
    evaluate_interviews.safety,
    evaluate_interviews.questionnaires,
):
    app.command()(_command)


@app.callback()
def _needs_research() -> None:
    from sounding.errors import missing_extra

    if not all(map(find_spec, ("matplotlib", "scipy", "sklearn"))):
        raise missing_extra("research", "sounding evaluate")
