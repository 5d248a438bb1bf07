"""A PostgreSQL of the tests' own, on a socket in a scratch folder."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest

on_both_databases = pytest.mark.parametrize(
    "location", ["sqlite", pytest.param("postgres", marks=pytest.mark.service)], indirect=True
)


def find_programs():
    on_path = shutil.which("initdb")
    return Path(on_path).resolve().parent if on_path else max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


@contextmanager
def running_postgres(programs):
    """Yields a function that makes an empty database and returns its URL."""
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory(prefix="sounding-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            subprocess.run([programs / program, *arguments], user=user, cwd=folder, check=True, capture_output=True)

        def new_database():
            name = f"test_{uuid4().hex}"
            run("createdb", "-h", folder, "-p", "5432", "-U", "sounding", name)
            return f"postgresql://sounding@/{name}?host={folder}&port=5432"

        run("initdb", "-D", "cluster", "-U", "sounding", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-k {folder} -p 5432 -c listen_addresses='' -c fsync=off"
        run("pg_ctl", "-D", "cluster", "-l", "log", "-w", "-o", options, "start")
        try:
            yield new_database
        finally:
            run("pg_ctl", "-D", "cluster", "-m", "immediate", "stop")
