"""A list: a small document of choices, which holds no price. Every edit returns a new one."""

from collections.abc import Collection, Iterator
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from crusade_manager.core.careers import NO_CAREER, Career
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Value
from crusade_manager.core.packs import Tables

UnitSlot = Literal["gear", "powers", "abilities"]
UNIT_SLOTS: tuple[UnitSlot, ...] = ("gear", "powers", "abilities")
MAX_UNITS = 1_000
MAX_COUNT = 999
MAX_FIGURES = 2_000
"""A list with more is still read, stored and priced, but is not printed or played."""
MAX_ITEMS = 100
MAX_MEMBERS = 100
"""How many of one unit's figures can be given names."""
MAX_LIMIT = 100_000


class Unit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A figure, a group of like figures, a squad or a vehicle. Entries are named by id."""

    key: int = 0
    """Tells it from the list's other units, wherever it is moved. Not written to files."""
    type: str
    name: str = ""
    count: int = 1
    members: tuple[str, ...] = ()
    """The names of its figures, in order, with "" for one that has none. Read it with `member`."""
    leader: bool = False
    gear: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    profile: dict[str, Value] = field(default_factory=dict)
    """Values set on this unit alone, for the fields that its game's `profile_fields` gives."""
    item_names: dict[str, str] = field(default_factory=dict)
    """The player's own names for its items, by their ids. They change no rule and no price."""
    aboard: int = 0
    """The key of the unit that carries it."""
    crew: bool = False
    notes: str = ""
    miniature: str = ""
    """The id of the miniature in the player's collection that stands for it."""
    career: Career = NO_CAREER
    """Its advances and scars, in a list that a league has made. The builder never changes it."""

    @property
    def kit(self) -> "Unit":
        """Its type, profile and all that it has chosen, without its names, count or career."""
        return Unit(
            type=self.type,
            gear=self.gear,
            powers=self.powers,
            abilities=self.abilities,
            profile=self.profile,
        )

    @property
    def item_ids(self) -> tuple[str, ...]:
        """The ids of its gear, then its powers, then its abilities."""
        return (*self.gear, *self.powers, *self.abilities)

    def member(self, number: int) -> str:
        """The player's name for one of its figures, counting from 0, or ""."""
        return self.members[number].strip() if number < len(self.members) else ""

    def named_members(self) -> list[str]:
        """The names that have been given to the figures of a group, without the blanks."""
        return [
            name
            for number in range(len(self.members[: self.count]))
            if (name := self.member(number))
        ]

    def slot(self, slot: UnitSlot) -> tuple[str, ...]:
        """The ids of its gear, its powers or its abilities."""
        ids: tuple[str, ...] = getattr(self, slot)
        return ids


class ArmyList(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A retinue or a force."""

    game: str
    name: str
    faction: str
    limit: int
    options: tuple[str, ...] = ()
    notes: str = ""
    units: tuple[Unit, ...] = ()
    bench: tuple[Unit, ...] = ()
    """Units that are kept with the list and count for nothing: see `core/bench.py`."""
    carried: Tables = field(default_factory=dict)
    """Entries of the list's own, which add to or override the catalogue's."""

    @property
    def every_unit(self) -> tuple[Unit, ...]:
        """The units that count, and then those on the bench."""
        return self.units + self.bench

    def is_benched(self, key: int) -> bool:
        return any(unit.key == key for unit in self.bench)

    def without_bench(self) -> "ArmyList":
        """The list as a battle or a campaign stores it."""
        return replace(self, bench=())

    def without_notes(self) -> "ArmyList":
        """The list without its own notes, or those of the units that count."""
        return replace(self, notes="", units=tuple(replace(u, notes="") for u in self.units))

    def unit(self, key: int) -> Unit:
        return self.every_unit[self.position(key)]

    def position(self, key: int) -> int:
        """The index in `every_unit` of the unit with this key."""
        for position, unit in enumerate(self.every_unit):
            if unit.key == key:
                return position
        raise Refusal("that figure is no longer in the list")

    def next_key(self) -> int:
        return max((unit.key for unit in self.every_unit), default=0) + 1

    def named_ids(self) -> Iterator[str]:
        """The id of each entry that the list names."""
        yield self.faction
        yield from self.options
        for unit in self.every_unit:
            yield from (unit.type, *unit.item_ids)
            yield from unit.career.abilities


def check_units(count: int, refusal: type[Refusal] = Refusal) -> None:
    """Refuse more units than a list may hold."""
    if count > MAX_UNITS:
        raise refusal(f"a list holds at most {MAX_UNITS:,} units")


def add_unit(army: ArmyList, unit: Unit) -> ArmyList:
    """Add `unit` at the end, under the key `army.next_key()`."""
    check_units(len(army.every_unit) + 1)
    return replace(army, units=(*army.units, replace(unit, key=army.next_key())))


def change_unit(army: ArmyList, key: int, **changes: Any) -> ArmyList:
    """Set some of one unit's attributes."""
    units = list(army.every_unit)
    units[army.position(key)] = replace(army.unit(key), **changes)
    fielded = len(army.units)
    return replace(army, units=tuple(units[:fielded]), bench=tuple(units[fielded:]))


def with_riders_checked(army: ArmyList) -> ArmyList:
    """The list with each rider on foot whose carrier is gone, or on the bench's other side."""

    def checked(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        carriers = {0, *(unit.key for unit in units)}
        return tuple(u if u.aboard in carriers else replace(u, aboard=0, crew=False) for u in units)

    return replace(army, units=checked(army.units), bench=checked(army.bench))


def remove_unit(army: ArmyList, key: int) -> ArmyList:
    return remove_units(army, {key})


def remove_units(army: ArmyList, keys: Collection[int]) -> ArmyList:
    """Remove units. Whoever they carried is left on foot."""
    units = tuple(unit for unit in army.units if unit.key not in keys)
    bench = tuple(unit for unit in army.bench if unit.key not in keys)
    return with_riders_checked(replace(army, units=units, bench=bench))


def split_unit(army: ArmyList, key: int, models: int = 1) -> ArmyList:
    """Take the last one out of a group, with its names, and put it after the group.

    `models` is how many models one has, as a squad has five.
    """
    group = army.unit(key)
    if group.count < 2:
        return army
    staying = (group.count - 1) * models
    one = replace(group, key=army.next_key(), count=1, leader=False, career=NO_CAREER)
    if models == 1:
        one = replace(one, name=group.member(staying), members=())
    else:
        one = replace(one, name="", members=group.members[staying : staying + models])
    rest = replace(group, count=group.count - 1, members=group.members[:staying])
    check_units(len(army.every_unit) + 1)

    def parted(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(part for u in units for part in ((rest, one) if u.key == key else (u,)))

    return replace(army, units=parted(army.units), bench=parted(army.bench))


def set_leader(army: ArmyList, key: int, leads: bool) -> ArmyList:
    """Mark one unit as the leader, in place of any other, or unmark it."""
    if not leads:
        return change_unit(army, key, leader=False)
    return replace(army, units=tuple(replace(u, leader=u.key == key) for u in army.units))


def renumbered(army: ArmyList) -> ArmyList:
    """The list with keys 1, 2, 3..., as it has them when read from a file."""
    keys = {unit.key: number for number, unit in enumerate(army.every_unit, 1)}

    def numbered(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(replace(u, key=keys[u.key], aboard=keys.get(u.aboard, 0)) for u in units)

    return replace(army, units=numbered(army.units), bench=numbered(army.bench))
