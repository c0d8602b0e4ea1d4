"""Telling that a pack's file is another version of packs that the player has."""

import re

from msgspec import Struct

from crusade_manager.app.rules import packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.exchange.own_files.pack_file import PackFile


class PackUpdate(Struct, frozen=True, kw_only=True):
    """How a file differs from the versions that the library has. Entries are given by name."""

    older: dict[str, str]
    """The name of each of those packs, by its id."""
    added: list[str]
    changed: list[str]
    dropped: list[str]


def update_from(workspace: Workspace, file: PackFile) -> PackUpdate | None:
    """What a file would change by replacing its other versions, or None if there is none."""
    own, catalogue = packs.packs(workspace, file.game), workspace.editions[file.game].catalogue
    held = {i: {e.id: e.name for e in packs.entries_of(pack)} for i, pack in own.items()}
    older = {i: p.name for i, p in own.items() if _is_version(workspace, file, p.name, {*held[i]})}
    if not older or packs.held_already(workspace, file):
        return None
    ids = {entry.id for entry in file.entries}
    dropped = {key: name for i in older for key, name in held[i].items() if key not in ids}
    return PackUpdate(
        older=older,
        added=[entry.name for entry in file.entries if entry.id not in catalogue],
        changed=packs.overridden_by(workspace, file),
        dropped=list(dropped.values()),
    )


def _is_version(workspace: Workspace, file: PackFile, name: str, ids: set[str]) -> bool:
    """Whether a pack with this name and these ids is another version of a file's.

    Everyone's first pack has the same name, and anyone may correct the same built-in entry, so
    neither says so alone.
    """
    built_in = workspace.editions[file.game].built_in
    shared = ids & {entry.id for entry in file.entries}
    if _stem(name) == _stem(file.name):
        return bool(shared) or _stem(name) != _stem(packs.FIRST_NAME)
    return 2 * sum(i not in built_in for i in shared) > sum(i not in built_in for i in ids)


def _stem(name: str) -> str:
    return re.sub(r"(?: \(\d+\))+$", "", name.strip()).casefold()
