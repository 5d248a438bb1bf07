from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import text

from sounding.clinic.assessments.worker import SealedReplies
from sounding.errors import InputError, UsageError
from sounding.records import backup
from sounding.records.database import Database, Location, _migration
from sounding.records.key import DamagedRecordError, Key
from sounding.records.tables import Row
from tests.web.postgres import on_both_databases
from tests.web.served import ok

PRIVATE = (b"Lindqvist", b"allotment", b"tortoise", b"walrus", b"heron")
OF_NO_PATIENT = {"settings", "users", "credentials", "audit"}


def raw_rows(database):
    with database.read() as session:
        return {name: session.execute(text(f"SELECT * FROM {name}")).all() for name in Row.metadata.tables}


def assert_unreadable(data):
    assert [word for word in PRIVATE if word in data] == []


@pytest.fixture
def patient_id(api, database, assessed):
    """A patient with a row in every table."""
    record = api.post(f"{assessed}/scores", item="self_harm", score=1, reason="She mentioned a walrus.")
    api.post(f"/alerts/{record['alerts'][0]['id']}/acknowledge", action="Rang her about the heron.")
    api.post(f"/ratings{assessed}", specificity=5, completeness=4, coherence=5, accuracy=4, total=12)
    SealedReplies(database, record["id"]).put("request", "A reply about the allotment.")
    _, patient = api.invite(patient_name="maya  LINDQVIST", study=True)
    patient.post("/chat/consent")
    patient.say("My tortoise is well.")
    patient.post("/chat/leave")
    patient.post("/chat/questionnaires", answers={"empathy": [3] * 10})
    assert all(raw_rows(database).values())
    return record["patient"]["id"]


@given(st.binary(max_size=200), st.integers(min_value=0))
def test_a_sealed_value_opens_only_unchanged_and_with_its_key(plain, place):
    key = Key(b"k" * 32)
    sealed = bytearray(key.seal(plain))
    assert key.open(bytes(sealed)) == plain
    assert key.seal(plain) != sealed
    with pytest.raises(DamagedRecordError):
        Key(b"j" * 32).open(bytes(sealed))
    sealed[place % len(sealed)] ^= 1
    with pytest.raises(DamagedRecordError):
        key.open(bytes(sealed))


@on_both_databases
def test_the_migrations_build_exactly_the_tables(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_migration_that_rebuilds_a_table_keeps_its_children(database, assessed, api):
    with _migration(database.engine) as connection:
        operations = Operations(MigrationContext.configure(connection))
        with operations.batch_alter_table("patients", recreate="always"):
            pass
    assert api.get(assessed)["version"] == 1


@on_both_databases
def test_nothing_of_a_patients_is_readable_at_rest_and_erasing_removes_it_all(api, database, patient_id, tmp_path):
    values = [value for rows in raw_rows(database).values() for row in rows for value in row]
    assert_unreadable(b" ".join(value if isinstance(value, bytes) else str(value).encode() for value in values))
    sealed_name = raw_rows(database)["patients"][0].name

    other = api.post("/patients", name="Someone Else")
    ok(api("DELETE", f"/patients/{patient_id}"))

    assert {name for name, rows in raw_rows(database).items() if rows} == OF_NO_PATIENT | {"patients"}
    assert api.get("/patients") == [other]
    assert api.get("/audit", patient_id=patient_id)[0]["action"] == "erased patient"
    assert not any(sealed_name in file.read_bytes() for file in tmp_path.iterdir())


@on_both_databases
def test_a_backup_restores_everything_into_either_database(request, location, database, patient_id, tmp_path):
    file = tmp_path / "monday.backup"
    backup.back_up(database, file)
    assert_unreadable(file.read_bytes())
    assert location.key_file.read_bytes().strip() not in file.read_bytes()

    (folder := tmp_path / "new").mkdir()
    url = None if location.file else request.getfixturevalue("new_postgres_database")()
    backup.restore(file, target := Location.of(folder, url, location.key_file))
    with Database(target) as restored, restored.read() as new, database.read() as old:
        for table in Row.metadata.sorted_tables:
            everything = table.select().order_by(*table.primary_key)
            assert new.execute(everything).all() == old.execute(everything).all()
    with pytest.raises(InputError, match="already holds records"):
        backup.restore(file, target)
    with pytest.raises(InputError, match="already exists"):
        backup.back_up(database, file)


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: b"notes" * 500, lambda data: data[: len(data) // 2]])
def test_a_spoilt_backup_restores_nothing(location, database, assessed, tmp_path, spoil):
    backup.back_up(database, file := tmp_path / "spoilt.backup")
    file.write_bytes(spoil(file.read_bytes()))
    (folder := tmp_path / "new").mkdir()
    with pytest.raises(InputError, match=r"spoilt\.backup"):
        backup.restore(file, Location.of(folder, None, location.key_file))
    assert list(folder.iterdir()) == []


@on_both_databases
@pytest.mark.parametrize(
    ("key", "message"), [(None, "cannot be read"), ("ab" * 32, "not the key"), ("", "not a Sound")]
)
def test_a_missing_or_wrong_key_is_an_error_that_damages_nothing(location, database, api, key, message):
    api.post("/patients", name="Maya Lindqvist")
    before, original = raw_rows(database), location.key_file.read_text()
    location.key_file.unlink()
    if key is not None:
        location.key_file.write_text(key)
    with pytest.raises(InputError, match=message):
        Database(location)
    assert location.key_file.exists() == (key is not None)
    location.key_file.write_text(original.upper().replace("\n", "\r\n"))
    with Database(location) as reopened:
        assert raw_rows(reopened) == before


def test_records_from_a_newer_version_are_refused(location, database):
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer Sounding"):
        Database(location)


@on_both_databases
def test_changes_made_at_once_are_all_kept(api, assessed):
    items = ["interest", "mood", "sleep", "energy", "appetite", "worth"]
    with ThreadPoolExecutor(len(items)) as pool:
        list(pool.map(lambda item: api.post(f"{assessed}/scores", item=item, score=1, reason="Asked."), items))
    record = api.get(assessed)
    assert record["version"] == 7
    assert [item["score"] for item in record["result"]["scales"][0]["items"][:6]] == [1] * 6


def test_the_files_are_private_and_a_password_is_never_shown(database, tmp_path):
    assert {file.stat().st_mode & 0o077 for file in tmp_path.iterdir()} == {0}
    assert "hunter2" not in str(Location.of(tmp_path, "postgres://ada:hunter2@localhost/clinic?password=hunter2"))
    with pytest.raises(UsageError, match="PostgreSQL"):
        Location.of(tmp_path, "mysql://localhost/clinic")
