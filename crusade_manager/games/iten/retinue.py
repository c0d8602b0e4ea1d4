"""A list with its ids looked up: the retinue's page and creed, and what each unit has.

`Retinue` and `Kit` are interned and compare by identity, so that whatever is worked out from one
can be cached and an edit reprices only the figure that changed.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.careers import Steps, raised
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.fields import Value, fields_of
from crusade_manager.core.item_names import as_named
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.games.iten.catalogue import (
    CLOTHING,
    Ability,
    Armour,
    Creed,
    Equipment,
    Faction,
    Gear,
    HouseRule,
    Power,
    Switch,
    Tariff,
    TroopType,
    Vehicle,
    Weapon,
)

KITS_CACHED = 2048
_DESIGN_KEYS = ("chassis", "fast", "armour", "hard_points", "crew", "passengers")
DESIGN_FIELDS = tuple(field for field in fields_of(Vehicle) if field.key in _DESIGN_KEYS)
"""What a custom vehicle sets for itself."""


class Retinue(Struct, frozen=True, eq=False):
    """All that a figure's price, profile and restrictions take from its list."""

    catalogue: Catalogue
    faction: Faction
    creeds: tuple[Creed, ...]
    """One at most in a legal list."""
    switches: frozenset[Switch]
    tariff: Tariff

    def is_own(self, entry: TroopType | Creed) -> bool:
        """Whether an entry is on this retinue's page, or open to all."""
        return entry.faction in ("", self.faction.id)

    def kit_of(self, unit: Unit) -> "Kit":
        """A unit's type, gear, powers and abilities, looked up, with what its career adds."""
        design, career = tuple(unit.profile.items()), unit.career
        abilities = (*unit.abilities, *(a for a in career.abilities if a not in unit.abilities))
        names = tuple(unit.item_names.items())
        return _kit(self, unit.type, unit.gear, unit.powers, abilities, design, career.steps, names)

    def members_of(self, army: ArmyList) -> "list[Member]":
        """Each of a list's units with its kit."""
        return [(unit, self.kit_of(unit)) for unit in army.units]

    def with_included(self, ids: Iterable[str]) -> list[Ability]:
        """These abilities and those that they include, each once."""
        found: dict[str, Ability] = {}
        for ability_id in ids:
            while ability_id and ability_id not in found:
                found[ability_id] = self.catalogue.get(ability_id, Ability)
                ability_id = found[ability_id].includes
        return list(found.values())


class Kit(Struct, frozen=True, eq=False):
    """A unit's type and everything that it has been given."""

    retinue: Retinue
    type: TroopType | Vehicle
    gear: tuple[Gear, ...]
    suits: tuple[Armour, ...]
    worn: Armour
    """The best of its suits, or plain clothing."""
    weapons: tuple[Weapon, ...]
    equipment: tuple[Equipment, ...]
    powers: tuple[Power, ...]
    abilities: tuple[Ability, ...]
    """Those that the list names, with any repeats."""
    item_names: dict[str, str]

    def named(self, *entries: Entry) -> list[Entry]:
        """The entries as they are shown, each with the player's name for it beside its own."""
        return [as_named(entry, self.item_names) for entry in entries]

    @property
    def ally(self) -> bool:
        """Whether it has been made a Strange Ally."""
        return any(ability.effect == "strange-ally" for ability in self.abilities)

    @property
    def foreign(self) -> bool:
        """Whether its type is from another retinue's page."""
        return isinstance(self.type, TroopType) and not self.retinue.is_own(self.type)

    @property
    def home(self) -> Faction:
        """The retinue whose page its type is on, which for a Strange Ally is not the list's."""
        if isinstance(self.type, TroopType) and self.type.faction:
            return self.retinue.catalogue.get(self.type.faction, Faction)
        return self.retinue.faction

    @property
    def may_lead(self) -> bool:
        return isinstance(self.type, TroopType) and self.type.may_lead and not self.foreign

    def armour_bonus(self, ability: Ability) -> int:
        """What an ability adds to its armour. Some suits hide Bionics."""
        return 0 if ability.effect == "bionics" and self.worn.hides_bionics else ability.armour


Member = tuple[Unit, Kit]


def tariff_of(catalogue: Catalogue) -> Tariff:
    """The price table in force, which is the catalogue's last."""
    return catalogue.all(Tariff)[-1]


def retinue_of(catalogue: Catalogue, army: ArmyList) -> Retinue:
    """A list's faction, creeds and house rules, looked up."""
    return _retinue(catalogue, army.faction, army.options)


@lru_cache(maxsize=64)
def _retinue(catalogue: Catalogue, faction_id: str, options: tuple[str, ...]) -> Retinue:
    faction = catalogue.get(faction_id, Faction)
    creeds = catalogue.among(dict.fromkeys(options), Creed)
    if faction.default_creed and not any(c.faction in ("", faction_id) for c in creeds):
        creeds.append(catalogue.get(faction.default_creed, Creed))
    switches = frozenset(rule.switch for rule in catalogue.among(options, HouseRule))
    return Retinue(catalogue, faction, tuple(creeds), switches, tariff_of(catalogue))


@lru_cache(maxsize=KITS_CACHED)
def _kit(
    retinue: Retinue,
    type_id: str,
    gear: tuple[str, ...],
    powers: tuple[str, ...],
    abilities: tuple[str, ...],
    design: tuple[tuple[str, Value], ...],
    steps: Steps,
    item_names: tuple[tuple[str, str], ...],
) -> Kit:
    catalogue = retinue.catalogue
    entry = catalogue[type_id]
    unit_type = entry if isinstance(entry, Vehicle) else catalogue.get(type_id, TroopType)
    if isinstance(unit_type, Vehicle) and unit_type.custom:
        unit_type = replace(unit_type, **{key: n for key, n in design if key in _DESIGN_KEYS})
    for stat, better in steps:
        unit_type = raised(unit_type, stat, -better if stat == "grit" else better)
    suits = catalogue.among(gear, Armour)
    clothing = catalogue.get(retinue.tariff.unarmoured or CLOTHING, Armour)
    return Kit(
        retinue,
        unit_type,
        tuple(catalogue.among(gear, Gear)),
        tuple(suits),
        max(suits, key=lambda suit: suit.to_hit, default=clothing),
        tuple(catalogue.among(gear, Weapon)),
        tuple(catalogue.among(gear, Equipment)),
        tuple(catalogue.among(powers, Power)),
        tuple(catalogue.among(abilities, Ability)),
        dict(item_names),
    )


def leader_of(members: list[Member]) -> Unit | None:
    """The figure that is marked as leading, or else the first that may.

    A group is given only if it is marked or no single figure may lead, and is then a problem.
    """
    marked = (unit for unit, kit in members if unit.leader and isinstance(kit.type, TroopType))
    able = (unit for unit, kit in members if kit.may_lead)
    return next(marked, None) or min(able, key=lambda unit: unit.count > 1, default=None)
