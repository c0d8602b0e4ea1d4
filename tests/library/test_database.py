import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from crusade_manager.core.errors import Refusal
from crusade_manager.library import backups, migrations, tables
from crusade_manager.library.database import Unusable
from crusade_manager.library.store import Append, Conflict, Document, Store, Swap, digest_of

NOTE = Document("a", "note", '{"text": "Борис\'); DROP TABLE documents; --"}')


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def store(library_path):
    with closing(Store(library_path)) as opened:
        yield opened


def test_the_migrations_build_the_schema_that_a_new_library_has():
    engine = create_engine("sqlite://")
    with engine.begin() as connection:
        migrations.upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    engine.dispose()
    assert migrations.revisions()[0] == tables.REVISION


@pytest.mark.parametrize("fails", [False, True])
def test_an_older_library_is_backed_up_and_upgraded_all_or_nothing(store, monkeypatch, fails):
    store.write([Swap("a", None, NOTE)])

    def upgrade(connection):
        connection.exec_driver_sql("CREATE TABLE later (x)")
        if fails:
            connection.exec_driver_sql("SELECT nothing FROM nowhere")

    monkeypatch.setattr(tables, "REVISION", "next")
    monkeypatch.setattr(migrations, "upgrade", upgrade)
    if fails:
        with pytest.raises(Refusal):
            Store(store.path)
    else:
        Store(store.path).close()
    assert bool(sql(store.path, "SELECT 1 FROM sqlite_master WHERE name = 'later'")) != fails
    (backup,) = (b for b in backups.backups_of(store.path) if b.reason == "before-upgrade")
    assert sql(backup.path, "SELECT body FROM documents") == [(NOTE.body,)]


@pytest.mark.parametrize("fault", ["newer version", "damaged", "not a Crusade Manager library"])
def test_a_file_that_cannot_be_used_is_left_untouched(library_path, fault):
    Store(library_path).close()
    if fault == "damaged":
        library_path.write_bytes(b"junk" * 500)
    elif fault == "newer version":
        sql(library_path, "UPDATE alembic_version SET version_num = '9999'")
    else:
        sql(library_path, "DROP TABLE alembic_version")
    before = library_path.read_bytes()
    with pytest.raises(Unusable, match=fault):
        Store(library_path)
    assert library_path.read_bytes() == before


def test_a_folder_in_the_place_of_the_library_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot be opened"):
        Store(tmp_path)


def test_a_write_with_a_conflict_stores_nothing(store):
    store.write([Swap("a", None, NOTE)], [Append("a", 0, ["1", "2"])])
    with pytest.raises(Conflict):
        store.write([Swap("b", None, NOTE)], [Append("a", 1, ["3"])], [b"photo"])
    assert [document.id for document in store.documents("note")] == ["a"]
    assert store.journal("a") == ["1", "2"]
    assert store.journal("a", 1) == ["2"]
    assert store.blob(digest_of(b"photo")) == b""


def test_a_journal_goes_with_its_document(store):
    store.write([Swap("a", None, NOTE)], [Append("a", 0, ["1"])])
    store.write([Swap("a", NOTE, None)])
    assert store.journal("a") == []


def test_daily_backups_are_thinned_over_time(library_path):
    Store(library_path).close()
    start = datetime(2030, 1, 1, 12)
    for day in range(120):
        backups.back_up_daily(library_path, start + timedelta(days=day))
    backups.back_up_daily(library_path, start + timedelta(days=119, hours=3))
    days = [(backup.made - start).days for backup in backups.backups_of(library_path)]
    assert days[:8] == list(range(119, 111, -1))
    assert len(days) < 20
    assert min(days) < 31
