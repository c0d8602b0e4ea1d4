"""The player's own packs. Nothing is stored that would leave a pack referring to nothing."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app import document_json
from crusade_manager.app.editions import PACK, Pack, edition_of
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.miniatures.photos import is_picture
from crusade_manager.app.rules.entries import factions_named
from crusade_manager.app.workspace import Document, Workspace, new_id
from crusade_manager.core.catalogue import Entry, Kind, references
from crusade_manager.core.editions import Edition, find_game
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.packs import read_entries, write_entries
from crusade_manager.core.words import first_few, listed
from crusade_manager.exchange.files import read_toml, write_bytes
from crusade_manager.exchange.formats import READABLE
from crusade_manager.exchange.own_files.pack_file import (
    PackFile,
    is_pack,
    pack_from_table,
    pack_to_toml,
)
from crusade_manager.games import GAMES

FIRST_NAME = "My rules"
_NAMED = 6

Also = Callable[[Edition], Iterable[Document]]
"""Gives other documents to store in the same step, from the edition as it is about to be."""


def packs(workspace: Workspace, game: str = "", binned: bool = False) -> dict[str, Pack]:
    """One game's packs, or all, by id. Where two have the same entry, the later wins."""
    found = [(d.id, _decoded(d.body)) for d in workspace.documents(PACK, binned)]
    found.sort(key=lambda pair: pair[1].order)
    return {pack_id: pack for pack_id, pack in found if game in ("", pack.game)}


@lru_cache(maxsize=64)
def _decoded(body: str) -> Pack:
    return document_json.decode(body, Pack)


def open_pack(workspace: Workspace, pack_id: str) -> Pack:
    return _decoded(workspace.existing(PACK, pack_id).body)


def entries_of(pack: Pack) -> list[Entry]:
    return read_entries(find_game(GAMES, pack.game).lists().kinds, pack.entries)


def owners(workspace: Workspace, game: str) -> dict[str, str]:
    """The id of the pack that each of the player's entries comes from, by the entry's id."""
    return {
        table["id"]: pack_id
        for pack_id, pack in packs(workspace, game).items()
        for tables in pack.entries.values()
        for table in tables
    }


def is_single(edition: Edition, kind: Kind) -> bool:
    """Whether a game has just one entry of this kind, which is edited and never added to.

    A second table of prices would reprice every saved list without any of their entries having
    changed.
    """
    return kind.always and len(edition.built_in.all(kind.record)) == 1


def add_pack(workspace: Workspace, game: str) -> str:
    """Store an empty pack, and return its id."""
    pack_id, pack = _new_pack(workspace, game, FIRST_NAME)
    _store(workspace, "New pack", game, {pack_id: pack})
    return pack_id


def add_filled_pack(
    workspace: Workspace,
    label: str,
    game: str,
    name: str,
    entries: Iterable[Entry],
    replaced: Collection[str] = (),
    also: Also | None = None,
) -> str:
    """Store a pack of these entries, and return its id. The `replaced` packs go to the bin."""
    pack_id, pack = _new_pack(workspace, game, name, replaced)
    changed = {**dict.fromkeys(replaced), pack_id: _with_entries(pack, entries)}
    _store(workspace, label, game, changed, also=also)
    return pack_id


def rename_pack(workspace: Workspace, pack_id: str, name: str) -> None:
    if name.strip():
        pack = replace(open_pack(workspace, pack_id), name=name)
        _store(workspace, "Rename a pack", pack.game, {pack_id: pack}, f"{pack_id} name")


def bin_pack(workspace: Workspace, pack_id: str) -> None:
    pack = open_pack(workspace, pack_id)
    _store(workspace, f"Move {pack.name} to the bin", pack.game, {pack_id: None})


def restore_pack(workspace: Workspace, pack_id: str) -> None:
    pack = open_pack(workspace, pack_id)
    _store(workspace, f"Restore {pack.name}", pack.game, {pack_id: pack})


def discard_pack(workspace: Workspace, pack_id: str) -> None:
    """Take a pack out of the bin for good."""
    document = workspace.existing(PACK, pack_id)
    if not document.binned:
        raise Refusal("only a pack in the bin can be deleted")
    workspace.commit(f"Delete {_decoded(document.body).name}", removed=[document])


def save_entry(
    workspace: Workspace,
    game: str,
    entry: Entry,
    label: str,
    home: str = "",
    merge: str = "",
    needed: Iterable[Entry] = (),
    also: Also | None = None,
) -> None:
    """Store an entry in the pack that has it, or else in `home`, the latest pack or a new one.

    A change to one of the game's own entries stays out of the pack of an army that it does not
    name. One that is just as the game ships it is taken out of the pack instead. `needed` are new
    entries that it refers to.
    """
    own, built_in = packs(workspace, game), workspace.editions[game].built_in
    pack_id = owners(workspace, game).get(entry.id) or (home if home in own else "")
    if not pack_id:
        barred = _of_other_armies(workspace, game, entry) if entry.id in built_in else set()
        pack_id = next((key for key in reversed(own) if key not in barred), "")
    pack_id, pack = (pack_id, own[pack_id]) if pack_id else _new_pack(workspace, game, FIRST_NAME)
    if entry.id in built_in and built_in[entry.id] == entry:
        changed = _without(own, entry.id)
    else:
        changed = {pack_id: _with_entries(pack, [*entries_of(pack), *needed, entry])}
    _store(workspace, label, game, changed, merge and f"{entry.id} {merge}", also)


def _of_other_armies(workspace: Workspace, game: str, entry: Entry) -> set[str]:
    """The ids of the packs that hold a faction of the player's, and none that `entry` names."""
    edition, homes = workspace.editions[game], owners(workspace, game)
    armies = {faction.id for faction in edition.catalogue.in_slot("faction")} & homes.keys()
    armies = {army for army in armies if army not in edition.built_in}
    named = armies & {*factions_named(edition.catalogue, entry)}
    return {homes[army] for army in armies} - {homes[army] for army in named}


def remove_entry(workspace: Workspace, game: str, entry_id: str) -> None:
    """Delete a home-made entry, or put one of the game's own back as it ships."""
    edition = workspace.editions[game]
    verb = "Put back" if entry_id in edition.built_in else "Delete"
    label = f"{verb} {edition.catalogue[entry_id].name}"
    _store(workspace, label, game, _without(packs(workspace, game), entry_id))


def move_entry(workspace: Workspace, entry_id: str, pack_id: str) -> None:
    pack = open_pack(workspace, pack_id)
    entry = workspace.editions[pack.game].catalogue[entry_id]
    changed = _without(packs(workspace, pack.game), entry_id)
    changed[pack_id] = _with_entries(pack, [*entries_of(pack), entry])
    _store(workspace, f"Move {entry.name} to {pack.name}", pack.game, changed)


def export_pack(workspace: Workspace, pack_id: str, path: Path) -> None:
    """Write a pack to a file, with what it needs from the player's other packs."""
    pack = open_pack(workspace, pack_id)
    others = [other for other in packs(workspace, pack.game).values() if other != pack]
    edition = edition_of(GAMES[pack.game], [*others, pack])
    own = {entry.id for entry in entries_of(pack)}
    needed = [
        e for e in edition.catalogue.closure(own) if e.id in own or e.id not in edition.built_in
    ]
    write_bytes(path, pack_to_toml(edition, pack.name, needed).encode())


def is_pack_file(path: Path) -> bool:
    """Whether a file holds a pack. One saved as "House v1.2", with no extension, may."""
    suffix = path.suffix.lower()
    if suffix != ".toml" and (suffix in READABLE or is_picture(path) or not path.is_file()):
        return False
    try:
        return is_pack(read_toml(path))
    except Refusal:
        return False


def read_pack(workspace: Workspace, path: Path) -> PackFile:
    """The pack in a file. Refuses one that could not be imported."""
    table = read_toml(path)
    with at(path):
        file = pack_from_table(table, workspace.editions)
        edition = workspace.editions[file.game]
        for entry in file.entries:
            kind = edition.catalogue.kind_of(entry)
            if is_single(edition, kind) and entry.id not in edition.built_in:
                only = edition.built_in.all(kind.record)[0].id
                cause = f'a game has one {kind.label.lower()}: give it the id "{only}"'
                raise Refusal(cause, f'{kind.key} "{entry.name}"')
    return file


def import_pack(
    workspace: Workspace, path: Path, replaced: Collection[str] = ()
) -> tuple[str, list[str]]:
    """Add the pack in a file. Gives its id, and the names of the entries that it overrides.

    The `replaced` packs go to the bin. A pack that the library has already is not added again.
    """
    file = read_pack(workspace, path)
    if same := held_already(workspace, file):
        return same, []
    changed = overridden_by(workspace, file)
    label = f"{'Update' if replaced else 'Import'} {file.name}"
    with at(path):
        pack_id = add_filled_pack(workspace, label, file.game, file.name, file.entries, replaced)
    return pack_id, changed


def overridden_by(workspace: Workspace, file: PackFile) -> list[str]:
    """The names of the entries that a pack's file would change."""
    now = workspace.editions[file.game].catalogue
    return [now[e.id].name for e in file.entries if e.id in now and now[e.id] != e]


def held_already(workspace: Workspace, file: PackFile) -> str:
    """The id of a pack that has just a file's entries, all of them in force, or else ""."""
    own = () if overridden_by(workspace, file) else packs(workspace, file.game).items()
    return next((i for i, pack in own if set(entries_of(pack)) == set(file.entries)), "")


def _new_pack(
    workspace: Workspace, game: str, name: str, replaced: Collection[str] = ()
) -> tuple[str, Pack]:
    taken = {pack.name for i, pack in packs(workspace, game).items() if i not in replaced}
    names = (name if n == 1 else f"{name} ({n})" for n in range(1, len(taken) + 2))
    every = (*packs(workspace).values(), *packs(workspace, binned=True).values())
    order = max((pack.order for pack in every), default=0) + 1
    return new_id(), Pack(game=game, name=next(n for n in names if n not in taken), order=order)


def _with_entries(pack: Pack, entries: Iterable[Entry]) -> Pack:
    latest = {entry.id: entry for entry in entries}
    return replace(pack, entries=write_entries(GAMES[pack.game].lists().kinds, latest.values()))


def _without(own: Mapping[str, Pack], entry_id: str) -> dict[str, Pack | None]:
    """Each pack that has the entry, as it would be without it."""
    return {
        pack_id: _with_entries(pack, (entry for entry in entries_of(pack) if entry.id != entry_id))
        for pack_id, pack in own.items()
        if any(entry.id == entry_id for entry in entries_of(pack))
    }


def _store(
    workspace: Workspace,
    label: str,
    game: str,
    changed: Mapping[str, Pack | None],
    merge: str = "",
    also: Also | None = None,
) -> None:
    """Commit packs as one step. None moves a pack to the bin."""
    after = [pack for pack in {**packs(workspace, game), **changed}.values() if pack]
    _check_references(workspace, game, after)
    before = workspace.editions[game]
    edition = edition_of(GAMES[game], sorted(after, key=lambda pack: pack.order))
    documents = [
        Document(pack_id, PACK, document_json.encode(pack))
        if pack
        else replace(workspace.existing(PACK, pack_id), binned=True)
        for pack_id, pack in changed.items()
    ]
    if any(entry.id not in edition.catalogue for entry in before.catalogue):
        documents += miniatures.with_present_entries(workspace, before)
    if also:
        documents += also(edition)
    workspace.commit(label, documents, merge=merge)


def _check_references(workspace: Workspace, game: str, after: list[Pack]) -> None:
    """Refuse if an entry of the packs `after` a change would refer to one that is gone."""
    edition = workspace.editions[game]
    entries = [(pack, entry) for pack in after for entry in entries_of(pack)]
    kept = {entry.id for _, entry in entries}
    needs = [
        (pack, entry, field, target)
        for pack, entry in entries
        for field, target in references(entry)
        if target not in kept and target not in edition.built_in
    ]
    if not needs:
        return
    target = needs[0][3]
    users = [
        f"{entry.name} ({field.about.label}, in {pack.name})"
        for pack, entry, field, needed in needs
        if needed == target
    ]
    users = first_few([*dict.fromkeys(users)], _NAMED)
    if target in edition.catalogue:
        raise Refusal(f"{edition.catalogue[target].name} is needed by {listed(users)}")
    for pack in packs(workspace, game, binned=True).values():
        for entry in entries_of(pack):
            if entry.id == target:
                raise Refusal(f"restore {pack.name} first: {users[0]} needs its {entry.name}")
    raise Refusal(f"{users[0]} needs an entry that has been deleted")
