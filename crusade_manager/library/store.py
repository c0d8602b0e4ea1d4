"""What the library holds: JSON documents, a journal for each that needs one, and photos."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    cast,
    delete,
    func,
    insert,
    select,
    update,
)

from crusade_manager.core.errors import Refusal
from crusade_manager.library import kinds
from crusade_manager.library.database import Database
from crusade_manager.library.faults import Damaged
from crusade_manager.library.rows import checksum_of, columns_of, digest_of, text_of
from crusade_manager.library.tables import blobs, documents, journal

_CHANGED_ELSEWHERE = (
    "This was changed in another window or from the command line. "
    "That change is kept; make yours again"
)


class Document(Struct, frozen=True):
    """One stored thing, such as a list, a miniature or a part of a battle."""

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
    """A write was refused because another program changed the same thing first."""

    def __init__(self, cause: str = _CHANGED_ELSEWHERE) -> None:
        super().__init__(cause)


class NameTaken(Conflict):
    """A write was refused because it would give two campaigns one name."""

    def __init__(self, name: str) -> None:
        super().__init__(f'there is already a campaign called "{name}"')


class Store:
    """A library's contents. Whatever is read is checked, and raises Damaged if it has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path)

    def close(self) -> None:
        self._database.close()

    def documents(self, kind: str) -> list[Document]:
        with self._database.reading() as connection:
            return self._documents(connection, documents.c.kind == kind)

    def journal(self, document: str, start: int = 0) -> list[str]:
        """A journal's entries in order, leaving out the first `start`."""
        query = select(cast(journal.c.body, LargeBinary), journal.c.checksum)
        query = query.where(journal.c.document == document, journal.c.number >= start)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(journal.c.number)).all()
            return [text_of(self.path, *row) for row in rows]

    def blob(self, digest: str) -> bytes:
        """A photo. It is empty if the library does not have it."""
        query = select(cast(blobs.c.data, LargeBinary)).where(blobs.c.digest == digest)
        with self._database.reading() as connection:
            data = connection.scalar(query)
            if data is not None and digest_of(data) != digest:
                raise Damaged(self.path)
            return data or b""

    def outside_changes(self) -> int:
        """A number that differs after another program has written to the library."""
        with self._database.reading() as connection:
            return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())

    def write(
        self, swaps: Iterable[Swap] = (), appends: Iterable[Append] = (), data: Iterable[bytes] = ()
    ) -> list[Swap]:
        """Write all or nothing, and return the swaps with their times.

        Raises Conflict if anything is no longer as it was read. A photo goes when the last
        miniature, board or campaign that names it does.
        """
        with self._database.writing() as connection:
            written = [self._swap(connection, swap) for swap in swaps]
            for entries in appends:
                _append(connection, entries)
            for blob in data:
                row = {"digest": digest_of(blob), "data": blob}
                connection.execute(insert(blobs).prefix_with("OR IGNORE"), row)
            for swap in written:
                self._refuse_namesake(connection, swap)
            if photos_given_up(written) or any(map(_removes_campaign, written)):
                self._remove_unnamed_photos(connection)
        return written

    def _documents(self, connection: Connection, *where: ColumnElement[bool]) -> list[Document]:
        c = documents.c
        text = (cast(c.body, LargeBinary), c.checksum, c.packed)
        rows = connection.execute(select(c.id, c.kind, c.binned, c.saved, *text).where(*where))
        return [
            Document(key, kind, text_of(self.path, body, checksum, packed), binned, saved)
            for key, kind, binned, saved, body, checksum, packed in rows.all()
        ]

    def _swap(self, connection: Connection, swap: Swap) -> Swap:
        this = documents.c.id == swap.id
        stored = next(iter(self._documents(connection, this)), None)
        if _compared(stored) != _compared(swap.before):
            raise Conflict
        if swap.after is None:
            connection.execute(delete(documents).where(this))
            return swap
        after = replace(swap.after, id=swap.id, updated=time.time())
        row = {"id": after.id, "kind": after.kind, "binned": after.binned, "saved": after.updated}
        text = columns_of(after.body, compress=after.kind.startswith(kinds.BATTLE_PART))
        statement = update(documents).where(this) if stored else insert(documents)
        connection.execute(statement, {**row, **text})
        return swap._replace(after=after)

    def _refuse_namesake(self, connection: Connection, swap: Swap) -> None:
        name = _campaign_name(swap.after)
        if name and not kinds.same_name(name, _campaign_name(swap.before)):
            others = (documents.c.kind == kinds.CAMPAIGN, documents.c.id != swap.id)
            for other in self._documents(connection, *others):
                if kinds.same_name(name, _campaign_name(other)):
                    raise NameTaken(name)

    def _remove_unnamed_photos(self, connection: Connection) -> None:
        named = _photos(self._documents(connection, documents.c.kind.in_(kinds.WITH_PHOTOS)))
        for digest in set(connection.scalars(select(blobs.c.digest))) - named:
            in_journal = select(journal.c.document).where(journal.c.body.contains(digest))
            connection.execute(delete(blobs).where(blobs.c.digest == digest, ~in_journal.exists()))


def photos_given_up(swaps: Sequence[Swap]) -> set[str]:
    """The digests of the photos that these documents named before, and do not name after."""
    return _photos(swap.before for swap in swaps) - _photos(swap.after for swap in swaps)


def _photos(held: Iterable[Document | None]) -> set[str]:
    bodies = (each.body for each in held if each and each.kind in kinds.WITH_PHOTOS)
    return {digest for body in bodies for digest in kinds.photos_named_by(body)}


def _removes_campaign(swap: Swap) -> bool:
    return swap.after is None and swap.before is not None and swap.before.kind == kinds.CAMPAIGN


def _campaign_name(document: Document | None) -> str:
    """The name that a document keeps other campaigns from having, or ""."""
    if document and document.kind == kinds.CAMPAIGN and not document.binned:
        return kinds.campaign_name(document.body)
    return ""


def _compared(document: Document | None) -> tuple[str, bool] | None:
    return (document.body, document.binned) if document else None


def _append(connection: Connection, entries: Append) -> None:
    length = select(func.count()).where(journal.c.document == entries.id)
    exists = select(documents.c.id).where(documents.c.id == entries.id)
    if connection.scalar(length) != entries.length or not connection.scalar(exists):
        raise Conflict
    rows = [
        {"document": entries.id, "number": number, "body": body, "checksum": checksum_of(body)}
        for number, body in enumerate(entries.bodies, entries.length)
    ]
    if rows:
        connection.execute(insert(journal), rows)
