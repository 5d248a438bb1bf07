"""A backup is one SQLite file, sealed like the records and without their key, whichever database they are in."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, exists, insert, select
from sqlalchemy.exc import DBAPIError

from sounding.errors import InputError
from sounding.records.database import Database, Location, NoRecordsError, sqlite_url
from sounding.records.tables import AuditRow, PatientRow, Row, UserRow

_ROWS_AT_ONCE = 200


def back_up(database: Database, file: Path) -> None:
    """Copy the records as they are at one moment. The server may be running."""
    if file.exists():
        raise InputError(f"{file}: already exists, and a backup never overwrites. Give a new file's name.")
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".sounding-") as folder:
            draft = Path(folder, "backup")
            with Database(Location(sqlite_url(draft), database.location.key_file)) as copy:
                _copy(database, copy)
            draft.rename(file)
    except (OSError, DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.orig
        raise InputError(f"{file}: cannot be written ({cause}). Check the folder and its free space.") from None


def restore(file: Path, location: Location) -> None:
    """Fill an empty database from a backup that the location's key opens."""
    with TemporaryDirectory() as folder:
        # Opening a backup upgrades its tables, so a copy is opened.
        copy = Path(folder, "backup")
        try:
            shutil.copyfile(file, copy)
            backup = Database(Location(sqlite_url(copy), location.key_file, label=str(file)), create=False)
            with backup, Database(location) as database:
                _require_empty(database)
                _copy(backup, database)
        except OSError as error:
            raise InputError(f"{file}: cannot be read ({error.strerror}). Check the path.") from None
        except NoRecordsError:
            raise InputError(f"{file}: is not a backup. Name a file made by `sounding admin backup`.") from None
        except DBAPIError:
            raise InputError(f"{file}: is damaged, or the disk is full. Nothing was restored.") from None


def _require_empty(database: Database) -> None:
    with database.read() as session:
        if any(session.scalar(select(exists().select_from(table))) for table in (UserRow, PatientRow)):
            raise InputError(
                f"{database.location}: already holds records, and a restore never overwrites. "
                "Restore into a new --data folder or an empty --database."
            )


def _copy(source: Database, target: Database) -> None:
    """Every value is decrypted on its way, so a copy that succeeds is known to be readable."""
    snapshot = {} if source.location.file else {"isolation_level": "REPEATABLE READ"}
    with source.engine.connect().execution_options(**snapshot) as reader, target.write() as writer:
        for table in Row.metadata.sorted_tables:
            # The target numbers the audit log itself, which keeps PostgreSQL's sequence ahead of it.
            columns = [column for column in table.columns if column is not AuditRow.__table__.c.number]
            query = select(*columns).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
            writer.execute(delete(table))
            for rows in reader.execute(query).mappings().partitions():
                writer.execute(insert(table), [dict(row) for row in rows])
