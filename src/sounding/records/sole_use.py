"""A lock on the database itself, for a server or a change of key. It ends with the process that holds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from sounding.errors import InputError, SoundingError
from sounding.records.database import Location, new_engine

_ADVISORY_LOCK = int.from_bytes(b"Sounding")


class InUseError(SoundingError):
    def __init__(self, location: Location) -> None:
        super().__init__(f"{location}: another `sounding serve`, or a change of key, is using it. Stop that first.")


@contextmanager
def sole_use(location: Location) -> Iterator[Callable[[], None]]:
    """Yields a function to call now and then, which takes the lock again if a restart of PostgreSQL dropped it."""
    if location.file:
        with _file_lock(location, location.file.resolve()):
            yield lambda: None
    else:
        with _advisory_lock(location) as renew:
            yield renew


@contextmanager
def _file_lock(location: Location, file: Path) -> Iterator[None]:
    try:
        held = FileLock(f"{file}.lock", timeout=0, mode=0o600).acquire()
    except Timeout:
        raise InUseError(location) from None
    except OSError as error:
        raise InputError(f"{file.parent}: cannot be written ({error.strerror}). Check the folder.") from None
    with held:
        yield


@contextmanager
def _advisory_lock(location: Location) -> Iterator[Callable[[], None]]:
    # The lock belongs to the pool's one connection. The pool replaces that connection if it has died.
    engine = new_engine(location)

    def take() -> None:
        try:
            with engine.connect() as connection:
                taken = connection.scalar(select(func.pg_try_advisory_lock(_ADVISORY_LOCK)))
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise InputError(f"{location}: cannot be reached ({cause}). Check --database.") from None
        if not taken:
            raise InUseError(location)

    try:
        take()
        yield take
    finally:
        engine.dispose()
