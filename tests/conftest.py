import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A suite started in the background inherits an ignored Ctrl-C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

# On a new machine one worker builds the reader, while the other runs the tests of formats, which need no model.
# The slowest folders come next, so that neither worker is left to finish a long file alone.
_RUN_FIRST = ("builtin/test_conversations.py", "formats/", "web/", "models/", "recordings/", "batch/", "interview/")


def pytest_collection_modifyitems(items):
    def turn(item):
        places = [place for place, start in enumerate(_RUN_FIRST) if item.nodeid.startswith(f"tests/{start}")]
        return min(places, default=len(_RUN_FIRST))

    items.sort(key=turn)


@pytest.fixture(scope="session")
def eval_data():
    """The evaluation data, whose place is the one setting SOUNDING_EVAL_DATA."""
    folder = os.environ.get("SOUNDING_EVAL_DATA", "")
    if not folder or not Path(folder).is_dir():
        pytest.skip("SOUNDING_EVAL_DATA does not name the evaluation data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def reader():
    from sounding.engines.builtin.reader import load_reader

    return load_reader()


@pytest.fixture
def run_sounding(tmp_path):
    """Run the real command in a scratch folder."""

    def run(*arguments, stdin="", env=None):
        return subprocess.run(
            [sys.executable, "-m", "sounding", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=900,
        )

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where the services were installed on purpose, a test that skips for want of one has failed."""
    report = yield
    if report.skipped and item.get_closest_marker("service") and os.environ.get("SOUNDING_REQUIRE_SERVICES"):
        report.outcome = "failed"
        report.longrepr = f"skipped although services are required: {report.longrepr}"
    return report
