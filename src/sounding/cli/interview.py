"""`sounding interview`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import BadParameter, Exit, Option, echo

from sounding.cli import options

StrategyName = Literal["wisemind", "single_agent", "knowledge_free", "knowledge_in_context", "knowledge_retrieved"]


def command(
    tree: Annotated[
        str | None,
        Option(metavar="NAME|FILE", help="depression, bipolar, anxiety, or a YAML or CSV file. By default all three."),
    ] = None,
    model: options.Model = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the record and the report go.")] = Path("interviews"),
    jsonl: Annotated[bool, Option("--jsonl", help="Read a message a line, and print a JSON object a line.")] = False,
    resume: Annotated[
        Path | None, Option(metavar="FILE|DIR", help="Go on from an ID.events.jsonl, or the folder that holds it.")
    ] = None,
    follow_up: Annotated[
        Path | None, Option(metavar="RESULT.json", help="Ask just the items that an assessment left open.")
    ] = None,
    contacts: Annotated[
        Path | None, Option(metavar="FILE", envvar="SOUNDING_CONTACTS", help="Your crisis contacts, one a line.")
    ] = None,
    strategy: Annotated[StrategyName, Option(help="The others are the paper's baselines.")] = "wisemind",
    scale: options.Scales = None,
    role: options.Roles = None,
    base_url: options.BaseUrl = None,
    allow_remote: options.AllowRemote = False,
    timeout: options.Timeout = None,
    window: options.Window = None,
    threads: options.Threads = None,
    config: options.Config = None,
) -> None:
    """Interview a patient, and draft a differential for the clinician."""
    from sounding.cli.interview_session import JsonLines, Session, Terminal
    from sounding.content.interview import load_contacts
    from sounding.content.trees import load_tree
    from sounding.interview.differential import CONSENT_WITHDRAWN
    from sounding.runs.assessor import Assessor
    from sounding.runs.interview_files import InterviewFiles, read_assessment
    from sounding.runs.interviewer import Interviewer

    if resume and (tree or follow_up or strategy != "wisemind"):
        raise BadParameter(
            "an interview keeps its tree, strategy and follow-up; leave those out", param_hint="--resume"
        )
    resumed = InterviewFiles.unfinished(resume) if resume else None
    if resumed and not (model or role):
        role = [f"{mind}={spec}" for mind, spec in resumed.load().plan.models.items()]
    settings = options.settings_from(
        config,
        role,
        model=model,
        scales=scale,
        base_url=base_url,
        allow_remote=allow_remote,
        timeout=timeout,
        window=window,
        threads=threads,
    )
    # Whatever can be wrong with the options is found before the patient has said anything.
    assessor, interviewer = Assessor(settings), Interviewer(settings)
    chosen = load_tree(tree) if tree else None
    earlier = read_assessment(follow_up) if follow_up else None
    crisis_contacts = load_contacts(contacts)
    if not resumed:
        interviewer.check_options(chosen, strategy, earlier)
    interviewer.warm_up()

    files = resumed or InterviewFiles.new(out)
    with files.held():
        if not resumed:
            interviewer.start(
                files.id, files.save, tree=chosen, strategy=strategy, follow_up=earlier, contacts=crisis_contacts
            )
        session = Session(interviewer, files, JsonLines() if jsonl else Terminal())
        state = session.run()
        problems = session.problems
        if state.consent_withdrawn:
            echo(f"{CONSENT_WITHDRAWN} They were not assessed. For the clinician: {files.result}", err=True)
        elif state.transcript.exchanges() and not session.interrupted and not problems:
            problems += [failure.message for failure in files.write_report(state, assessor).failures]
            echo(f"For the clinician: {files.report}", err=True)
        else:
            echo(f"For the clinician: {files.result}", err=True)
    for problem in dict.fromkeys(problems):
        echo(problem, err=True)
    if state.resumable:
        echo(f'To go on: sounding interview --resume "{files.record}"', err=True)
    if problems:
        raise Exit(1)
    raise Exit(130 if session.interrupted else 0)
