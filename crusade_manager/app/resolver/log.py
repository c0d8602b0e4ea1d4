"""The log of resolved attacks, kept in the library for each game as text."""

import msgspec
from msgspec import Struct

from crusade_manager.app.workspace import Workspace

LONGEST = 100


class Logged(Struct, frozen=True):
    title: str
    circumstances: tuple[str, ...]
    steps: tuple[str, ...]
    sentence: str

    def __str__(self) -> str:
        return "\n".join((self.title, *self.circumstances, *self.steps, self.sentence))


class _Stored(Struct, frozen=True, kw_only=True):
    format: int = 1
    entries: tuple[Logged, ...] = ()
    """The latest first."""


def read_log(workspace: Workspace, game: str) -> tuple[Logged, ...]:
    stored: dict[str, object] = workspace.setting(f"resolver-log:{game}", {})
    try:
        return msgspec.convert(stored, _Stored).entries
    except msgspec.ValidationError:
        return ()


def write_log(workspace: Workspace, game: str, entries: tuple[Logged, ...]) -> None:
    workspace.set_setting(f"resolver-log:{game}", _Stored(entries=entries))
