"""Why a retinue may not have a troop type, or a unit an item. Both builder and checks ask."""

from functools import lru_cache

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.words import listed
from crusade_manager.games.iten.catalogue import (
    Ability,
    Equipment,
    Faction,
    Gear,
    TroopType,
    Vehicle,
    Weapon,
)
from crusade_manager.games.iten.retinue import Kit, Retinue


class Ban(Struct, frozen=True):
    """A restriction that applies: its problem code, and the reason as a sentence."""

    code: str
    reason: str


class _Armoury(Struct, frozen=True):
    """The gear that one retinue's page allows."""

    faction: Faction
    shared: frozenset[str]
    """The gear that any of its figures may carry."""
    kept: dict[str, list[str]]
    """The gear that is kept for certain types, with their names."""


@lru_cache(maxsize=64)
def _armoury(catalogue: Catalogue, faction_id: str) -> _Armoury:
    faction = catalogue.get(faction_id, Faction)
    added = (g.id for g in catalogue.all(Gear) if g.open_to_all or faction_id in g.factions)
    kept: dict[str, list[str]] = {}
    for troop in catalogue.all(TroopType):
        if troop.faction == faction_id:
            for gear in (*troop.extras, *troop.must_carry):
                kept.setdefault(gear, []).append(troop.name)
    return _Armoury(faction, frozenset((*faction.gear, *added)), kept)


def type_ban(retinue: Retinue, troop: TroopType) -> Ban | None:
    """What keeps this type out of the retinue, even as a Strange Ally."""
    creeds = {creed.id: creed for creed in retinue.creeds}
    if troop.may_lead and not retinue.is_own(troop):
        return Ban("ally-is-leader", "A Leader of another retinue cannot be a Strange Ally.")
    if troop.needs and troop.needs not in creeds:
        name = retinue.catalogue[troop.needs].name
        return Ban("needs-creed", f"Only in a retinue that follows {name}.")
    for creed in creeds.values():
        if creed.id in troop.barred_by or (creed.bars_powers and troop.psyker == "must"):
            return Ban("barred-by-creed", f"Not in a {creed.name} retinue.")
    return None


def gear_ban(kit: Kit, gear: Gear) -> Ban | None:
    """What keeps this unit from carrying an item, whatever else it carries."""
    retinue, bearer = kit.retinue, kit.type
    if isinstance(bearer, Vehicle):
        armoury = _armoury(retinue.catalogue, retinue.faction.id)
        return _mount_ban(bearer, gear) or _armoury_ban(retinue, armoury, gear)
    armoury = _armoury(retinue.catalogue, bearer.faction or retinue.faction.id)
    if isinstance(gear, Equipment) and gear.for_vehicles:
        return Ban("vehicle-only", "For vehicles only.")
    if isinstance(gear, Weapon):
        if bearer.weapons == "no-ranged" and gear.range:
            return Ban("no-ranged-weapons", "This troop type carries nothing with a range.")
        if bearer.weapons == "improvised" and "improvised" not in gear.traits:
            return Ban("improvised-only", "This troop type uses improvised weapons only.")
    if gear.id in armoury.shared or gear.id in bearer.extras or gear.id in bearer.must_carry:
        return None
    if gear.id in armoury.kept:
        return Ban("restricted-gear", f"{listed(dict.fromkeys(armoury.kept[gear.id]), 'or')} only.")
    return _armoury_ban(retinue, armoury, gear)


def _armoury_ban(retinue: Retinue, armoury: _Armoury, gear: Gear) -> Ban | None:
    if gear.id in armoury.shared or gear.id in armoury.kept or "open-armoury" in retinue.switches:
        return None
    return Ban("off-page", f"The {armoury.faction.name} armoury does not have it.")


def fits_hard_point(gear: Gear) -> bool:
    """Whether an item is a heavy gun that a vehicle can mount."""
    return (
        isinstance(gear, Weapon)
        and gear.range > 0
        and gear.weight in ("heavy", "very-heavy")
        and "pistol" not in gear.traits
    )


def _mount_ban(vehicle: Vehicle, gear: Gear) -> Ban | None:
    if isinstance(gear, Equipment) and gear.for_vehicles:
        return None
    if not isinstance(gear, Weapon):
        return NOT_FOR_VEHICLES
    if not fits_hard_point(gear):
        return Ban("not-mountable", "Hard points take heavy guns only.")
    if not vehicle.hard_points:
        return Ban("too-many-weapons", "This vehicle has no hard point.")
    return None


NOT_FOR_VEHICLES = Ban("not-for-vehicles", "Not for a vehicle.")


def power_ban(kit: Kit) -> Ban | None:
    """What keeps this unit from having psyker powers."""
    if isinstance(kit.type, Vehicle):
        return NOT_FOR_VEHICLES
    if kit.type.psyker == "no":
        return Ban("not-a-psyker", "This troop type has no psyker powers.")
    for creed in kit.retinue.creeds:
        if creed.bars_powers:
            return Ban("powers-barred", f"A {creed.name} retinue has no psyker powers.")
    return None


def ability_ban(kit: Kit, ability: Ability, leads: bool) -> Ban | None:
    """What keeps this unit from having an ability."""
    if isinstance(kit.type, Vehicle):
        return NOT_FOR_VEHICLES
    if ability.not_leader and leads:
        return Ban("not-for-leader", "Not for the figure that leads.")
    if ability.effect == "strange-ally" and not kit.foreign:
        return Ban("ally-not-strange", "Only for a troop type from another retinue.")
    return None
