"""Opening the SQLite file safely, and transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, StaticPool, create_engine, insert, select
from sqlalchemy.exc import DBAPIError

from crusade_manager.core.errors import Refusal
from crusade_manager.library import backups, tables

_CAUSES = {
    "SQLITE_FULL": "the disk is full. Free some space and try again",
    "SQLITE_READONLY": "the library or its folder is read-only",
    "SQLITE_CANTOPEN": "the library cannot be opened. Check that its folder can be written to",
    "SQLITE_BUSY": "another program is keeping the library busy. Try again",
    "SQLITE_IOERR": "the disk could not be read or written. It may be full or unplugged",
}


class Unusable(Refusal):
    """The file is damaged, is no library, or comes from a newer version. It was left untouched."""


class Unreachable(Refusal):
    """The disk is full, read-only, busy or gone. The same write may succeed later."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or the file into a refusal."""
    try:
        yield
    except OSError as error:
        raise Unreachable(error.strerror or str(error), str(path)) from error
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        if code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise Unusable("it is damaged, or is not a library", str(path)) from error
        if code in _CAUSES:
            raise Unreachable(_CAUSES[code], str(path)) from error
        raise Refusal(str(cause), str(path)) from error


class Database:
    """One connection to a library whose schema is up to date. For use on one thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)
        try:
            with explained(self.path):
                path.parent.mkdir(parents=True, exist_ok=True)
                self._connection = self._engine.connect()
                self._bring_up_to_date()
        except Refusal:
            self._engine.dispose()
            raise

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with explained(self.path), self._connection.begin():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, with other writers kept out from the start."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _connect(self) -> sqlite3.Connection:
        # Without the driver's implicit transactions, DDL is rolled back like anything else.
        # The default rollback journal keeps the library in one file, which is safe to copy.
        connection = sqlite3.connect(self.path, isolation_level=None, timeout=10)
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _bring_up_to_date(self) -> None:
        with self.reading() as connection:
            revision = self._revision(connection)
        if revision is None:
            with self.writing() as connection:
                if self._revision(connection) is None:
                    tables.metadata.create_all(connection, checkfirst=False)
                    tables.version.create(connection)
                    connection.execute(insert(tables.version).values(version_num=tables.REVISION))
        elif revision != tables.REVISION:
            from crusade_manager.library import migrations

            if revision not in migrations.revisions():
                raise Unusable("it comes from a newer version of Crusade Manager", str(self.path))
            backups.back_up(self.path, "before-upgrade")
            with self.writing() as connection:
                migrations.upgrade(connection)

    def _revision(self, connection: Connection) -> str | None:
        """The schema's id, or None for an empty file."""
        names = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
        if not names:
            return None
        if not {tables.version.name, tables.documents.name} <= names:
            raise Unusable("it is not a Crusade Manager library", str(self.path))
        return str(connection.scalar(select(tables.version.c.version_num)))
