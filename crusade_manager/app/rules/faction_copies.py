"""A faction copied whole, so that the player can change it and leave the original alone."""

from collections.abc import Mapping

from msgspec.structs import replace

from crusade_manager.app.rules import entries, packs
from crusade_manager.app.rules.armouries import armoury_of, with_armoury
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Catalogue, Entry, copied_id, references


def copy_faction(catalogue: Catalogue, faction: Entry) -> list[Entry]:
    """A copy of a faction under a new name, and then of its troop types and creeds under theirs.

    Gear is shared, and all that the original may carry is in the copy's armoury.
    """
    members = [
        entry
        for entry in catalogue
        if catalogue.kind_of(entry).slot != "gear"
        and faction.id in entries.factions_named(catalogue, entry)
    ]
    needed = catalogue.closure(entry.id for entry in members)
    members += (entry for entry in needed if catalogue.kind_of(entry).part_of_type)
    head = with_armoury(entries.copy_entry(catalogue, faction), armoury_of(catalogue, faction))
    copies = {entry.id: _namesake(catalogue, entry) for entry in members}
    ids = {old: new.id for old, new in ({faction.id: head} | copies).items()}
    # A type that several factions share is the copy's alone.
    ids |= {other.id: "" for other in catalogue.in_slot("faction") if other.id != faction.id}
    return [relinked(entry, ids) for entry in (head, *copies.values())]


def _namesake(catalogue: Catalogue, entry: Entry) -> Entry:
    copy = entries.copy_entry(catalogue, entry)
    return replace(copy, id=copied_id(copy.id, entry.id), name=entry.name)


def store_copy(workspace: Workspace, game: str, faction: Entry) -> Entry:
    """Store a copy of a faction as a pack of its own, and return the copy."""
    copies = copy_faction(workspace.editions[game].catalogue, faction)
    packs.add_filled_pack(workspace, f"Copy {faction.name}", game, copies[0].name, copies)
    return copies[0]


def relinked(entry: Entry, ids: Mapping[str, str]) -> Entry:
    """The entry with its references changed as `ids` says. One that becomes "" is dropped."""
    changes: dict[str, object] = {}
    for field, _ in references(entry):
        value = getattr(entry, field.key)
        if isinstance(value, tuple):
            changes[field.key] = tuple(filter(None, (ids.get(i, i) for i in value)))
        else:
            changes[field.key] = ids.get(value, value)
    return replace(entry, **changes)
