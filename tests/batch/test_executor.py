import os
import socket
import subprocess
import sys
from itertools import count, islice

import psutil
import pytest

from sounding.errors import InputError, SoundingError, UsageError
from sounding.runs.batch.choice import open_executor
from sounding.runs.settings import Settings
from tests.batch.tasks import perform


def check_failures_stay_apart_and_private(executor):
    outcomes = dict(executor.map(perform, ["refuse", "leak my secret", "work"]))
    assert isinstance(outcomes["refuse"], InputError)
    assert "ValueError" in str(outcomes["leak my secret"])
    assert "secret" not in str(outcomes["leak my secret"])
    assert isinstance(outcomes["work"], int)
    with pytest.raises(InputError, match="Refused"):
        executor.run(perform, "refuse")


def test_in_this_process():
    with open_executor() as executor:
        check_failures_stay_apart_and_private(executor)
        assert executor.run(perform, "work") == os.getpid()


def test_in_workers_that_are_kept_and_fed_as_they_come_free():
    with open_executor(jobs=2) as executor:
        check_failures_stay_apart_and_private(executor)
        workers = {pid for _, pid in islice(executor.map(perform, map(str, count())), 50)}
    assert 1 <= len(workers) <= 2
    assert os.getpid() not in workers


def test_a_task_that_kills_its_worker_fails_alone():
    with open_executor(jobs=2) as executor:
        outcomes = dict(executor.map(perform, ["die", "a", "b", "c"]))
    assert [task for task, outcome in outcomes.items() if isinstance(outcome, SoundingError)] == ["die"]
    assert len(outcomes) == 4


def test_workers_share_out_the_cores_unless_told():
    with open_executor(jobs=500) as executor:
        assert executor.share_cores(Settings()).threads == 1
        assert executor.share_cores(Settings(threads=3)).threads == 3


def test_workers_do_not_outlive_a_killed_parent(wait_until):
    script = """if True:
        from sounding.runs.batch.choice import open_executor
        from tests.batch.tasks import perform
        with open_executor(2) as executor:
            print(executor.run(perform, "work"), flush=True)
            input()"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


def test_on_a_cluster_whose_logs_hold_no_text(cluster):
    with open_executor(cluster=cluster.address) as executor:
        check_failures_stay_apart_and_private(executor)
        assert executor.run(perform, "work") in [worker.pid for worker in cluster.workers]
    assert "secret" not in cluster.log.read_text()


def test_a_cluster_elsewhere_needs_consent(monkeypatch):
    monkeypatch.setattr("distributed.Client", lambda *_, **__: pytest.fail("it tried to connect"))
    with pytest.raises(UsageError, match="--allow-remote"):
        open_executor(cluster="tcp://scheduler.invalid:8786")


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr("sounding.runs.batch.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as unused, pytest.raises(SoundingError, match="No Dask scheduler answers"):
        unused.bind(("127.0.0.1", 0))
        open_executor(cluster=f"127.0.0.1:{unused.getsockname()[1]}")


def test_a_scheduler_that_goes_away_is_named(cluster):
    with open_executor(cluster=cluster.address) as executor, pytest.raises(SoundingError, match="has gone"):
        cluster.close()
        list(executor.map(perform, ["work"]))
