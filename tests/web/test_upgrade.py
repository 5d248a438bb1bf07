"""The first release's records, upgraded in place in either database."""

import shutil

from alembic import command
from sqlalchemy import MetaData, create_engine, select

from sounding.records import backup
from sounding.records.database import Database, Location, migration_config, new_engine, sqlite_url
from sounding.records.tables import Row
from tests.compatibility.surface import RELEASED
from tests.web.postgres import on_both_databases


def contents(location):
    with Database(location) as database, database.read() as session:
        tables = Row.metadata.sorted_tables
        return {table.name: session.execute(select(table).order_by(*table.primary_key)).all() for table in tables}


@on_both_databases
def test_an_upgrade_in_place_gives_what_a_restore_gives(location, tmp_path):
    shutil.copyfile(RELEASED / "sounding.key", location.key_file)
    shutil.copyfile(RELEASED / "clinic.backup", old := tmp_path / "old.db")
    source, target, tables = create_engine(sqlite_url(old)), new_engine(location), MetaData()
    with source.connect() as reader, target.begin() as writer:
        command.upgrade(migration_config(writer), "0001")
        tables.reflect(reader, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := reader.execute(table.select()).mappings().all():
                writer.execute(table.insert(), [dict(row) for row in rows])
    source.dispose()
    target.dispose()

    (folder := tmp_path / "restored").mkdir()
    backup.restore(RELEASED / "clinic.backup", restored := Location.of(folder, None, location.key_file))
    upgraded, expected = contents(location), contents(restored)
    assert upgraded["assessments"]
    for name, rows in expected.items():
        assert sorted(upgraded[name], key=repr) == sorted(rows, key=repr), name
