"""Copying units out of one list, and pasting them into another.

What is copied is a list of its own, so that it travels as a list file, with its home-made entries.
"""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER
from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, with_riders_checked
from crusade_manager.core.packs import read_entries, write_entries
from crusade_manager.core.row_edits import insert_units


class Pasted(Struct, frozen=True):
    """A list with units pasted into it."""

    army: ArmyList
    differing: tuple[str, ...]
    """The names of the entries that had other values where the units came from."""


def with_riders(army: ArmyList, keys: Collection[int]) -> list[int]:
    """These keys and those of their crews and passengers, in the list's order."""
    return [unit.key for unit in army.every_unit if unit.key in keys or unit.aboard in keys]


def copied(army: ArmyList, keys: Collection[int]) -> ArmyList:
    """Some of a list's units as a list of their own, without what a league has given them."""
    units = tuple(replace(u, career=NO_CAREER) for u in army.every_unit if u.key in keys)
    return with_riders_checked(replace(army, notes="", units=units, bench=()))


def paste(editions: Editions, army: ArmyList, copy: ArmyList, after: Collection[int]) -> Pasted:
    """Add the units of `copy` after the rows `after`. Refuses those of another game.

    The list takes the entries that it lacks and keeps its own, so none of its units changes. A
    name that it has already is dropped, and so is a second Leader's mark.
    """
    if copy.game != army.game:
        theirs, ours = (editions.games[each.game].name for each in (copy, army))
        raise Refusal(f"those figures are for {theirs}, and cannot join a list for {ours}")
    edition = editions[army.game]
    here, there = edition.catalogue_for(army), edition.catalogue_for(copy)
    needed = there.closure(i for unit in copy.units for i in edition.unit_ids(there, unit))
    differing = [entry for entry in needed if entry.id in here and here[entry.id] != entry]
    for entry in differing:
        if type(here[entry.id]) is not type(entry):
            clash = f'{entry.name} and this list\'s {here[entry.id].name} share the id "{entry.id}"'
            raise Refusal(f"those figures cannot be pasted: {clash}")
    if lacking := [entry for entry in needed if entry.id not in here]:
        own = read_entries(edition.rules.kinds, army.carried)
        army = replace(army, carried=write_entries(edition.rules.kinds, [*own, *lacking]))
    taken = {name for unit in army.every_unit for name in (unit.name, *unit.members) if name}
    has_leader = any(unit.leader for unit in army.units)
    units = [
        replace(
            unit,
            name="" if unit.name in taken else unit.name,
            members=() if taken.intersection(unit.members) else unit.members,
            leader=unit.leader and not has_leader,
        )
        for unit in copy.units
    ]
    return Pasted(insert_units(army, units, after), tuple(entry.name for entry in differing))
