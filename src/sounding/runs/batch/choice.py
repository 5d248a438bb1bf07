"""Choose the executor that --jobs and --cluster ask for."""

from contextlib import closing

from sounding.errors import UsageError
from sounding.runs.batch.cluster import Cluster
from sounding.runs.batch.executor import MOST_AT_ONCE, Executor, Processes


def open_executor(
    jobs: int = 1, cluster: str | None = None, allow_remote: bool = False, apart: bool = False
) -> "closing[Executor]":
    """An executor for a `with` block. A remote cluster needs `allow_remote`; `apart` gives even one job a process."""
    if not 1 <= jobs <= MOST_AT_ONCE:
        raise UsageError(f"--jobs must be from 1 to {MOST_AT_ONCE}.")
    if cluster and jobs > 1:
        raise UsageError("A cluster sets its own number of workers. Give --jobs or --cluster, not both.")
    if cluster:
        return closing(Cluster(cluster, allow_remote))
    return closing(Processes(jobs) if jobs > 1 or apart else Executor())
