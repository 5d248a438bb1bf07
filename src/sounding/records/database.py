"""Open the records: SQLite in the data folder, or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, insert, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from sounding.errors import InputError, UsageError, missing_extra
from sounding.records.columns import KEYS
from sounding.records.key import Key, next_key_file
from sounding.records.tables import SettingRow

KEY_SETTING = "key_fingerprint"


@dataclass(frozen=True)
class Location:
    """Where the records and their key are."""

    url: URL = field(repr=False)
    key_file: Path
    label: str = ""

    @classmethod
    def of(cls, folder: Path, database: str | None = None, key_file: Path | None = None) -> Self:
        url = _parse_url(database) if database else sqlite_url(folder / "sounding.db")
        return cls(url, (key_file or folder / "sounding.key").absolute())

    @property
    def file(self) -> Path | None:
        return Path(self.url.database or "") if self.url.drivername == "sqlite" else None

    def __str__(self) -> str:
        return str(self.label or self.file or self.url.set(drivername="postgresql", query={}).render_as_string())


class NoRecordsError(InputError):
    def __init__(self, location: Location) -> None:
        super().__init__(f"{location}: holds no records. Give the --data or --database that `sounding serve` uses.")


class WrongKeyError(InputError):
    def __init__(self, key_file: Path, records: object) -> None:
        super().__init__(
            f"{key_file}: is not the key that {records} was encrypted with. "
            "Put the original back, or name it with --key-file. Nothing was changed."
        )


class NewerRecordsError(InputError):
    def __init__(self, location: Location) -> None:
        super().__init__(f"{location}: was written by a newer Sounding. Upgrade Sounding to open it.")


class Database:
    """The key is checked before anything is written, and the tables are then brought up to date."""

    def __init__(self, location: Location, create: bool = True) -> None:
        self.location = location
        if not create and location.file and not location.file.is_file():
            raise NoRecordsError(location)
        self.engine = new_engine(location)
        self._writer = self.engine.execution_options(writes=True)
        try:
            self.key = self._prepare(create)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that is on the disk when the block ends."""
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def forget_deleted(self) -> None:
        """Empty SQLite's write-ahead log, which still holds the pages of deleted rows."""
        if self.location.file:
            with self.engine.execution_options(bare=True).connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _prepare(self, create: bool) -> Key:
        location = self.location
        try:
            with _migration(self._writer) as connection:
                known = _key_fingerprint(connection)
                if not known and not create:
                    raise NoRecordsError(location)
                has_key = known or location.key_file.exists()
                key = Key.read(location.key_file) if has_key else Key.create(location.key_file)
                if known and known != key.fingerprint:
                    key = _finish_key_change(location, known)
                KEYS[self.engine.dialect] = key  # A migration may read and write sealed columns.
                command.upgrade(migration_config(connection), "head")
                if not known:
                    connection.execute(insert(SettingRow).values(name=KEY_SETTING, value=key.fingerprint))
        except CommandError:
            raise NewerRecordsError(location) from None
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            raise InputError(f"{location}: cannot be opened ({cause}). Check the path, or restore a backup.") from None
        return key


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file.absolute()))


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sounding.records:migrations")
    return config


def _finish_key_change(location: Location, fingerprint: str) -> Key:
    """A change of key that was killed after its commit has left the new key waiting beside the old one."""
    waiting = next_key_file(location.key_file)
    if not waiting.exists() or (key := Key.read(waiting)).fingerprint != fingerprint:
        raise WrongKeyError(location.key_file, location)
    # A backup that is being restored is not the key's own database, so it leaves the files as they are.
    if not location.label:
        waiting.replace(location.key_file)
    return key


def _key_fingerprint(connection: Connection) -> str | None:
    if not inspect(connection).has_table(SettingRow.__tablename__):
        return None
    return connection.scalar(select(SettingRow.value).where(SettingRow.name == KEY_SETTING))


@contextmanager
def _migration(engine: Engine) -> Iterator[Connection]:
    """SQLite alters a table by dropping it, which would delete its children too if foreign keys were on."""
    with engine.connect() as connection:
        if isinstance(driver := connection.connection.driver_connection, sqlite3.Connection):
            driver.execute("PRAGMA foreign_keys = OFF")
        try:
            with connection.begin():
                yield connection
        finally:
            connection.invalidate()


def _parse_url(text: str) -> URL:
    advice = "Write --database as postgresql://USER:PASSWORD@HOST/NAME, or leave it out to use SQLite."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise UsageError(f"The database's address cannot be read. {advice}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return sqlite_url(Path(url.database))
    raise UsageError(f"Records are kept in PostgreSQL or in a SQLite file. {advice}")


def new_engine(location: Location) -> Engine:
    if location.file is None:
        try:
            return create_engine(
                location.url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": 10}
            )
        except ImportError:
            raise missing_extra("postgres", "PostgreSQL") from None
    try:
        if not location.file.exists():
            location.file.touch(mode=0o600)
    except OSError as error:
        raise InputError(f"{location}: cannot be created ({error.strerror}). Check the folder.") from None
    engine = create_engine(location.url, hide_parameters=True, max_overflow=-1, connect_args={"timeout": 30})
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _configure_sqlite(driver: sqlite3.Connection, _record: object) -> None:
    driver.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        driver.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    """A writer takes the lock first: SQLite fails, rather than waits, when a reader turns writer too late."""
    options = connection.get_execution_options()
    if not options.get("bare"):
        connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writes") else "BEGIN")
