"""A store that can keep in memory what the disk will not take, until it will."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from crusade_manager.library.database import Unreachable
from crusade_manager.library.store import Append, Conflict, Store, Swap, digest_of


class _Write(NamedTuple):
    swaps: list[Swap]
    appends: list[Append]
    data: list[bytes]


class PatientStore(Store):
    """Journals and blobs read as if the held writes were stored. Documents are the caller's to
    remember.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.holds = False
        self.fault = ""
        """Why writes are being held."""
        self._held: list[_Write] = []

    def write(
        self, swaps: Iterable[Swap] = (), appends: Iterable[Append] = (), data: Iterable[bytes] = ()
    ) -> list[Swap]:
        this = _Write(list(swaps), list(appends), list(data))
        self.flush()
        if not self._held:
            try:
                return super().write(*this)
            except Unreachable as fault:
                if not self.holds:
                    raise
                self.fault = str(fault)
        self._held.append(this)
        now = time.time()
        return [s._replace(after=s.after and replace(s.after, updated=now)) for s in this.swaps]

    def flush(self) -> None:
        """Store what is held. Raises Conflict, once the rest is stored, if some could not be."""
        conflict = None
        while self._held:
            try:
                super().write(*self._held[0])
            except Unreachable as fault:
                self.fault = str(fault)
                return
            except Conflict as found:
                conflict = found
            del self._held[0]
        self.fault = ""
        if conflict:
            raise conflict

    def journal(self, document: str, start: int = 0) -> list[str]:
        held = [a for write in self._held for a in write.appends if a.id == document]
        if not held:
            return super().journal(document, start)
        stored = super().journal(document)[: held[0].length]
        return [*stored, *(body for append in held for body in append.bodies)][start:]

    def blob(self, digest: str) -> bytes:
        held = (blob for write in self._held for blob in write.data if digest_of(blob) == digest)
        return next(held, b"") or super().blob(digest)
