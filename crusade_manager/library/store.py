"""What the library holds: JSON documents, a journal for each that needs one, and photos."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select, update

from crusade_manager.core.errors import Refusal
from crusade_manager.library import backups
from crusade_manager.library.database import Database, explained
from crusade_manager.library.tables import blobs, documents, journal


class Document(Struct, frozen=True):
    id: str
    kind: str
    body: str
    """JSON, with its own `format` number."""
    binned: bool = False
    updated: float = 0
    """When it was last written, in seconds since 1970."""


class Swap(NamedTuple):
    """One document as it was read and as it is to be. None means that it does not exist."""

    id: str
    before: Document | None
    after: Document | None


class Append(NamedTuple):
    """Entries for the end of a document's journal, which was read with `length` entries."""

    id: str
    length: int
    bodies: Sequence[str]


class Conflict(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This was changed in another window or from the command line. "
            "That change is kept; make yours again"
        )


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path)
        self._backed_up: date | None = None

    def close(self) -> None:
        self._database.close()

    def documents(self, kind: str) -> list[Document]:
        with self._database.reading() as connection:
            rows = connection.execute(select(documents).where(documents.c.kind == kind))
            return [Document(*row) for row in rows]

    def journal(self, document: str, start: int = 0) -> list[str]:
        """A journal's entries in order, leaving out the first `start`."""
        query = select(journal.c.body).where(journal.c.document == document)
        query = query.where(journal.c.number >= start).order_by(journal.c.number)
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def blob(self, digest: str) -> bytes:
        """Empty if the library does not have it."""
        with self._database.reading() as connection:
            return connection.scalar(select(blobs.c.data).where(blobs.c.digest == digest)) or b""

    def outside_changes(self) -> int:
        """A number that differs after another program has written to the library."""
        with self._database.reading() as connection:
            return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())

    def write(
        self, swaps: Iterable[Swap] = (), appends: Iterable[Append] = (), data: Iterable[bytes] = ()
    ) -> list[Swap]:
        """Write all or nothing, and return the swaps with their times.

        Raises Conflict if anything is no longer as it was read.
        """
        with self._database.writing() as connection:
            written = [_swap(connection, swap) for swap in swaps]
            for entries in appends:
                _append(connection, entries)
            for blob in data:
                row = {"digest": digest_of(blob), "data": blob}
                connection.execute(insert(blobs).prefix_with("OR IGNORE"), row)
        self._back_up()
        return written

    def _back_up(self) -> None:
        now = datetime.now()
        if self._backed_up != now.date():
            # The change itself is stored, so a failed backup is only tried again with the next.
            with suppress(Refusal), explained(self.path):
                backups.back_up_daily(self.path, now)
                self._backed_up = now.date()


def digest_of(blob: bytes) -> str:
    """The name under which a photo is stored."""
    return hashlib.sha256(blob).hexdigest()


def _swap(connection: Connection, swap: Swap) -> Swap:
    this = documents.c.id == swap.id
    row = connection.execute(select(documents.c.body, documents.c.binned).where(this)).first()
    if (row and tuple(row)) != (swap.before and (swap.before.body, swap.before.binned)):
        raise Conflict
    if swap.after is None:
        connection.execute(delete(documents).where(this))
        return swap
    after = Document(swap.id, swap.after.kind, swap.after.body, swap.after.binned, time.time())
    values = {name: getattr(after, name) for name in after.__struct_fields__}
    connection.execute(update(documents).where(this) if row else insert(documents), values)
    return swap._replace(after=after)


def _append(connection: Connection, entries: Append) -> None:
    length = select(func.count()).where(journal.c.document == entries.id)
    exists = select(documents.c.id).where(documents.c.id == entries.id)
    if connection.scalar(length) != entries.length or not connection.scalar(exists):
        raise Conflict
    numbered = enumerate(entries.bodies, entries.length)
    rows = [{"document": entries.id, "number": n, "body": body} for n, body in numbered]
    if rows:
        connection.execute(insert(journal), rows)
