"""The open library: the one path by which anything is written, undone and announced."""

import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app import editions
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.library.faults import Moved, Unreachable, Unusable
from crusade_manager.library.kinds import CAMPAIGN, pictures_named_by
from crusade_manager.library.retrying_store import RetryingStore
from crusade_manager.library.rows import digest_of
from crusade_manager.library.store import (
    Append,
    Conflict,
    Document,
    NameTaken,
    Swap,
    photos_given_up,
)
from crusade_manager.library.upkeep import Upkeep

# The window and the commands reach these through here, as they may not import the library.
__all__ = ["Append", "Document", "Moved", "Unreachable", "Unusable", "digest_of"]

_T = TypeVar("_T")
_SETTING = "setting"
_UNDO_STEPS = 500


class Change(Struct, frozen=True):
    """What has just been written. With no kinds, anything may have changed."""

    kinds: frozenset[str] = frozenset()
    ids: frozenset[str] = frozenset()

    @property
    def only_id(self) -> str:
        """The id of the document that was written, or "" unless there was just one."""
        return min(self.ids) if len(self.ids) == 1 else ""

    def touches(self, *kinds: str) -> bool:
        return not self.kinds or not self.kinds.isdisjoint(kinds)


class _Step(Struct, frozen=True):
    label: str
    swaps: tuple[Swap, ...]
    merge: str = ""
    photos: tuple[bytes, ...] = ()
    """Those that the step took out of the library, for when it is reversed."""
    journals: tuple[Append, ...] = ()
    """Those of the campaigns that the step removed, for when it is reversed."""


def new_id() -> str:
    return uuid.uuid4().hex


class Workspace:
    """The open library: its documents, its undo history, and whoever listens for changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._store = RetryingStore(path)
        self._kinds: dict[str, dict[str, Document]] = {}
        self.unfinished: dict[tuple[str, ...], object] = {}
        """Work that was left before it could be stored, by what it is. It lasts until closing."""
        self._editions: Editions | None = None
        self._listeners: list[Callable[[Change], None]] = []
        self.last_change = Change()
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._outside = self._store.outside_changes()

    def close(self) -> None:
        self._listeners.clear()
        self._store.close()

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """Have `listener` told of every change from now on."""
        self._listeners.append(listener)

    def hold_writes(self) -> None:
        """From now on, keep a change that cannot be stored at once in memory until it can.

        It is for a window, which must show `fault`, run `upkeep` on another thread, and `retry`.
        """
        self._store.hold_writes()

    @property
    def unsaved(self) -> bool:
        """Whether some changes are only in memory."""
        return self._store.is_holding

    @property
    def fault(self) -> Refusal | None:
        """Why nothing can be stored just now."""
        return self._store.fault

    @property
    def upkeep(self) -> Upkeep:
        return self._store.upkeep

    def retry(self, check_now: bool = False) -> None:
        """Store the unsaved changes. They wait for the day's check, unless it is made now."""
        with self._watching():
            if check_now:
                self._store.check_and_flush()
            else:
                self._store.flush()

    def copy_to(self, target: Path) -> None:
        """Write a new library with everything in this one, the unsaved changes included."""
        self._store.copy_to(target)

    def switch_to(self, staged: Path | None, keep_unsaved: bool = False) -> None:
        """Go on with the file now at the library's path, or first put `staged` there.

        With `keep_unsaved`, the unsaved changes are made again in it. Raises Conflict, once all
        else is done, if some of them no longer fit.
        """
        self._store.switch_to(staged, keep_unsaved)
        self._done.clear()
        self._undone.clear()
        try:
            self._store.flush()
        finally:
            self._reload()

    @property
    def editions(self) -> Editions:
        """The games with this player's packs. It is a new object after any pack has changed."""
        if self._editions is None:
            self._editions = editions.with_packs(self.documents(editions.PACK))
        return self._editions

    def documents(self, kind: str, binned: bool = False) -> list[Document]:
        """The documents of one kind, in the bin or out of it, the latest to be changed first."""
        found = (d for d in self._loaded(kind).values() if d.binned == binned)
        return sorted(found, key=lambda document: (-document.updated, document.id))

    def document(self, kind: str, document_id: str) -> Document | None:
        return self._loaded(kind).get(document_id)

    def existing(self, kind: str, document_id: str) -> Document:
        """The document with this id. Refuses one that has gone, calling it by its kind."""
        document = self.document(kind, document_id)
        if document is None:
            raise Refusal(f"that {kind} is no longer in the library")
        return document

    def journal(self, document_id: str, start: int = 0) -> list[str]:
        """A document's journal as stored lines, leaving out the first `start`."""
        return self._store.journal(document_id, start)

    def blob(self, digest: str) -> bytes:
        """A photo's bytes, or none if the library does not have it."""
        return self._store.blob(digest)

    def commit(
        self,
        label: str,
        written: Iterable[Document] = (),
        removed: Iterable[Document] = (),
        blobs: Iterable[bytes] = (),
        merge: str = "",
    ) -> None:
        """Store one named step that can be undone.

        Steps in a row with the same `merge` key, such as the letters of a name, undo as one.
        """
        swaps = self._swaps(written, removed)
        if not swaps:
            return
        with self._watching():
            step = replace(self._written(label, swaps, blobs), merge=merge)
        last = self._done[-1] if self._done and not self._undone else None
        if last and merge and last.merge == merge and _follows(last, step):
            joined = zip(self._done.pop().swaps, step.swaps, strict=True)
            whole = tuple(b._replace(before=a.before) for a, b in joined)
            step = replace(step, swaps=whole, photos=last.photos + step.photos)
        self._done = [*self._done[-_UNDO_STEPS:], step]
        self._undone.clear()
        self._announce(step.swaps)

    def record(
        self,
        kind: str,
        appends: Sequence[Append] = (),
        written: Iterable[Document] = (),
        removed: Iterable[Document] = (),
        blobs: Iterable[bytes] = (),
    ) -> None:
        """Store what stays off the undo stack: a journal keeps its own history.

        `kind` is the kind of the journals' documents. Removing a document removes its journal,
        so one that is both removed and written starts a new journal.
        """
        with self._watching():
            swaps = self._store.write(self._swaps(written, removed), appends, blobs)
        self._announce(swaps, Change(frozenset([kind]), frozenset(a.id for a in appends)))

    def set_binned(self, label: str, documents: Iterable[Document], binned: bool) -> None:
        self.commit(label, [replace(document, binned=binned) for document in documents])

    def setting(self, key: str, default: _T) -> _T:
        """A stored preference, or `default` if there is none of its type."""
        document = self.document(_SETTING, f"{_SETTING}:{key}")
        try:
            value: Any = msgspec.json.decode(document.body) if document else None
        except msgspec.DecodeError:
            return default
        return value if isinstance(value, type(default)) else default

    def set_setting(self, key: str, value: object) -> None:
        """Store a preference: anything that JSON can hold."""
        body = msgspec.json.encode(value).decode()
        self.record(_SETTING, written=[Document(f"{_SETTING}:{key}", _SETTING, body)])

    @property
    def undo_label(self) -> str:
        return self._done[-1].label if self._done else ""

    @property
    def redo_label(self) -> str:
        return self._undone[-1].label if self._undone else ""

    def undo_labels(self, *kinds: str) -> tuple[str, str]:
        """What Undo and Redo would do. Given kinds, a step that changes none of them is ""."""

        def label(steps: list[_Step]) -> str:
            changed = (swap.before or swap.after for step in steps[-1:] for swap in step.swaps)
            wanted = any(d and (not kinds or d.kind in kinds) for d in changed)
            return steps[-1].label if wanted else ""

        return label(self._done), label(self._undone)

    def undo_labels_of(self, ids: Collection[str]) -> tuple[str, str]:
        """What `undo` and `redo` would do if they were given these ids."""
        undo, redo = _latest(self._done, ids), _latest(self._undone, ids)
        return undo.label if undo else "", redo.label if redo else ""

    def undo(self, ids: Collection[str] = ()) -> None:
        """Take back the last step or, given some documents' ids, the last that changed one."""
        self._reverse(self._done, self._undone, ids)

    def redo(self, ids: Collection[str] = ()) -> None:
        self._reverse(self._undone, self._done, ids)

    def catch_up(self) -> None:
        """Take in whatever another window or the command line has written."""
        if not self.unsaved and not self.fault and self._store.outside_changes() != self._outside:
            self._reload()

    def _reload(self) -> None:
        self._outside = self._store.outside_changes()
        self._kinds.clear()
        self._editions = None
        self._tell(Change())

    def _reverse(self, source: list[_Step], target: list[_Step], ids: Collection[str]) -> None:
        step = _latest(source, ids)
        if step is None:
            return
        place = next(place for place, each in enumerate(source) if each is step)
        try:
            swaps = [Swap(swap.id, swap.after, swap.before) for swap in step.swaps]
            reversal = self._written(step.label, swaps, step.photos, step.journals)
        except NameTaken as taken:
            del source[place]
            self.catch_up()
            raise Refusal(f"“{step.label}” cannot be reversed: {taken}") from None
        except Conflict:
            del source[place]
            self.catch_up()
            raise Refusal(f"“{step.label}” cannot be reversed: it was changed elsewhere") from None
        del source[place]
        target.append(reversal)
        self._announce(reversal.swaps)

    def _written(
        self, label: str, swaps: list[Swap], blobs: Iterable[bytes], appends: Iterable[Append] = ()
    ) -> _Step:
        removed = (s.id for s in swaps if s.before and s.before.kind == CAMPAIGN and not s.after)
        journals = tuple(Append(each, 0, self.journal(each)) for each in removed)
        pictures = pictures_named_by(line for journal in journals for line in journal.bodies)
        photos = tuple(filter(None, map(self.blob, (*photos_given_up(swaps), *pictures))))
        written = tuple(self._store.write(swaps, appends, blobs))
        return _Step(label, written, photos=photos, journals=journals)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except Conflict:
            self.catch_up()
            raise

    def _loaded(self, kind: str) -> dict[str, Document]:
        if kind not in self._kinds:
            self._kinds[kind] = {document.id: document for document in self._store.documents(kind)}
        return self._kinds[kind]

    def _swaps(self, written: Iterable[Document], removed: Iterable[Document]) -> list[Swap]:
        swaps = [Swap(d.id, self.document(d.kind, d.id), None) for d in removed]
        gone = {swap.id for swap in swaps}
        for after in written:
            before = None if after.id in gone else self.document(after.kind, after.id)
            if before is None or (before.body, before.binned) != (after.body, after.binned):
                swaps.append(Swap(after.id, before, after))
        return swaps

    def _announce(self, swaps: Iterable[Swap], also: Change | None = None) -> None:
        kinds, ids = (set(also.kinds), set(also.ids)) if also else (set(), set())
        for swap in swaps:
            if swap.before:
                self._loaded(swap.before.kind).pop(swap.id, None)
            if swap.after:
                self._loaded(swap.after.kind)[swap.id] = swap.after
            kinds.update(document.kind for document in (swap.before, swap.after) if document)
            ids.add(swap.id)
        if editions.PACK in kinds:
            self._editions = None
        self._tell(Change(frozenset(kinds), frozenset(ids)))

    def _tell(self, change: Change) -> None:
        self.last_change = change
        for listener in tuple(self._listeners):
            listener(change)


def _latest(steps: list[_Step], ids: Collection[str]) -> _Step | None:
    """The last step that changed one of `ids`, or the very last if none are given.

    None if a later step builds on another document that it changed.
    """
    later: set[str] = set()
    for step in reversed(steps):
        changed = {swap.id for swap in step.swaps}
        if not ids or not changed.isdisjoint(ids):
            return step if changed.isdisjoint(later) else None
        later |= changed
    return None


def _follows(first: _Step, second: _Step) -> bool:
    return [swap.after for swap in first.swaps] == [swap.before for swap in second.swaps]
