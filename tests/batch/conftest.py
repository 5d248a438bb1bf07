import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        for _ in range(3000):
            if result := condition():
                return result
            time.sleep(0.1)
        pytest.fail("it never happened")

    return wait


@pytest.fixture
def study(tmp_path):
    """Two short interviews with one stem."""
    for site, answer in (("north", "I lie awake every night."), ("south", "I sleep very well.")):
        (tmp_path / "study" / site).mkdir(parents=True)
        (tmp_path / "study" / site / "visit.txt").write_text(f"Doctor: How are you sleeping?\nPatient: {answer}\n")
    return tmp_path / "study"


@pytest.fixture
def cluster(tmp_path, wait_until):
    """A real scheduler and two worker processes on loopback, which start in another folder than the client."""
    from distributed import LocalCluster

    (elsewhere := tmp_path / "node").mkdir()
    scheduler = LocalCluster(
        n_workers=0, host="127.0.0.1", protocol="tcp://", dashboard_address="127.0.0.1:0", processes=False
    )
    command = [sys.executable, "-m", "dask", "worker", scheduler.scheduler_address, "--host", "127.0.0.1"]
    command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    with scheduler, (tmp_path / "workers.log").open("w") as log:
        workers = [subprocess.Popen(command, cwd=elsewhere, env=environment, stderr=log) for _ in range(2)]
        try:
            wait_until(lambda: len(scheduler.scheduler.workers) == 2)
            yield SimpleNamespace(
                address=scheduler.scheduler_address,
                workers=workers,
                scheduler=scheduler.scheduler,
                close=scheduler.close,
                log=Path(log.name),
            )
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
