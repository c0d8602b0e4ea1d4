"""A troop type or a weapon made from a name that the catalogue lacks.

`new_type` and `new_weapon` give an entry that the player may still change before `store` keeps it.
"""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from crusade_manager.app.naming import tidy_name
from crusade_manager.app.rules import entries, packs
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.catalogue import Catalogue, Entry, Kind
from crusade_manager.core.errors import Refusal
from crusade_manager.core.packs import read_entry


def weapon_kind(catalogue: Catalogue) -> Kind | None:
    """The kind of a game's weapons, or None if a list cannot give a weapon to any figure."""
    return next((k for k in catalogue.kinds if k.key == "weapon" and k.slot == "gear"), None)


def new_type(catalogue: Catalogue, name: str, faction: str, like: str = "") -> Entry:
    """A troop type of a faction, with the values of the entry whose id is `like`, or the usual."""
    kind = catalogue.kind_of(catalogue[like]) if like else catalogue.kind_for("type")
    return _named(catalogue, kind, name, faction, like)


def new_weapon(catalogue: Catalogue, name: str, faction: str, like: str = "") -> Entry:
    """A weapon that a faction may carry, at its suggested price. `like` is as in `new_type`."""
    kind = weapon_kind(catalogue)
    if kind is None:
        raise Refusal("in this game a weapon is part of a model: add it on the Rules screen")
    return _named(catalogue, kind, name, faction, like)


def resembling(catalogue: Catalogue, entry: Entry, like: str) -> Entry:
    """A new entry with the values of the one whose id is `like`, at its suggested price."""
    if not like:
        return entry
    faction = next(iter(entries.factions_named(catalogue, entry)), "")
    values = _borrowed(catalogue, catalogue[like], faction)
    return entries.at_suggested_cost(catalogue, replace(entry, **values))


def store(
    workspace: Workspace,
    game: str,
    entry: Entry,
    needed: Iterable[Entry] = (),
    also: packs.Also | None = None,
) -> None:
    """Store a new entry as one step, in its faction's pack if the faction is the player's."""
    owners = packs.owners(workspace, game)
    factions = entries.factions_named(workspace.editions[game].catalogue, entry)
    home = next((owners[faction] for faction in factions if faction in owners), "")
    packs.save_entry(workspace, game, entry, f"Make {entry.name}", home, needed=needed, also=also)


def _named(catalogue: Catalogue, kind: Kind, name: str, faction: str, like: str) -> Entry:
    entry = entries.new_entry(catalogue, kind, faction)
    values = asdict(entry) | {"name": tidy_name(name, kind.label.lower())}
    if like:
        values |= _borrowed(catalogue, catalogue[like], faction)
    return entries.at_suggested_cost(catalogue, replace(read_entry(kind, values), estimate=()))


def _borrowed(catalogue: Catalogue, model: Entry, faction: str) -> dict[str, object]:
    """The values that a new entry takes from another. Gear and creeds stay with their faction."""
    homes = entries.factions_named(catalogue, model)
    slots = ("faction",) if faction in homes or not homes else ("faction", "gear", "options")
    left = {kind.key for kind in catalogue.kinds if kind.slot in slots}
    return {
        field.key: getattr(model, field.key)
        for field in entries.form_fields(type(model))
        if field.key not in entries.WORDING and left.isdisjoint(field.about.refers)
    }
