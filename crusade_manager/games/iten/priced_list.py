"""A whole retinue priced: each unit with its price, stats and weapons, and every problem."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.prices import PricedList, PricedUnit, PriceLine, Stat, TextGrid
from crusade_manager.core.words import signed, times
from crusade_manager.games.iten.catalogue import TroopType, Vehicle
from crusade_manager.games.iten.checks import findings
from crusade_manager.games.iten.combat.strikes import WARPFIRE
from crusade_manager.games.iten.pricing import creed_lines, price_lines
from crusade_manager.games.iten.profiles import Profile, VehicleProfile, kit_profile, profiles_of
from crusade_manager.games.iten.retinue import KITS_CACHED, Kit, leader_of, retinue_of


class PricedMember(Struct, frozen=True):
    """One of the list's units, in each form that a sheet or a battle draws on."""

    unit: Unit
    kit: Kit
    profile: Profile | VehicleProfile
    priced: PricedUnit


def price(catalogue: Catalogue, army: ArmyList) -> PricedList:
    """A list with every unit priced and every restriction checked."""
    retinue = retinue_of(catalogue, army)
    members = retinue.members_of(army)
    leader = leader_of(members)
    creeds = creed_lines(retinue, members, leader)
    names = {unit.key: unit.name or kit.type.name for unit, kit in members}
    lines = tuple(creeds.pop(0, ()))
    units = tuple(
        _priced(unit, kit, creeds.get(unit.key, ()), unit is leader, names) for unit, kit in members
    )
    found = findings(retinue, members, leader)
    return PricedList(limit=army.limit, units=units, lines=lines, findings=found)


def priced_members(catalogue: Catalogue, army: ArmyList, priced: PricedList) -> list[PricedMember]:
    """Each of a priced list's units with its kit, its profile and its price."""
    kits = retinue_of(catalogue, army).members_of(army)
    forms = zip(kits, profiles_of(catalogue, army), priced.units, strict=True)
    return [PricedMember(unit, kit, profile, cost) for (unit, kit), profile, cost in forms]


def _priced(
    unit: Unit, kit: Kit, creeds: Iterable[PriceLine], leads: bool, names: dict[int, str]
) -> PricedUnit:
    profile = kit_profile(kit)
    return PricedUnit(
        key=unit.key,
        name=unit.name or kit.type.name,
        type_name=kit.type.name,
        count=unit.count,
        lines=(*price_lines(kit), *creeds),
        figures=int(isinstance(kit.type, TroopType)),
        leads=leads and unit.count == 1,
        summary=profile.summary,
        badges=_badges(unit, kit, leads, names),
        stats=shown_stats(profile),
        grids=(*_attack_grids(kit), *_rule_grids(kit)),
    )


def shown_stats(profile: Profile | VehicleProfile) -> tuple[Stat, ...]:
    """A profile's stats, with a figure's Move in inches after its Speed."""
    if isinstance(profile, VehicleProfile):
        return profile.stats
    return (*profile.stats[:-1], Stat("Move", f'{profile.move}"'), profile.stats[-1])


def _badges(unit: Unit, kit: Kit, leads: bool, names: dict[int, str]) -> tuple[str, ...]:
    badges = ["Leader"] if leads and unit.count == 1 else []
    if kit.ally:
        badges.append("Strange Ally")
    if unit.aboard and unit.aboard in names:
        badges.append(f"{'Crew of' if unit.crew else 'Aboard'} {names[unit.aboard]}")
    return tuple(badges)


@lru_cache(maxsize=KITS_CACHED)
def _rule_grids(kit: Kit) -> tuple[TextGrid, ...]:
    """The rules of a unit's abilities, powers and gear, and of its retinue."""
    rows = tuple(dict.fromkeys(reminder.definition for reminder in kit_profile(kit).reminders))
    return (TextGrid(("Special rule", "Does"), rows),) if rows else ()


@lru_cache(maxsize=KITS_CACHED)
def _attack_grids(kit: Kit) -> tuple[TextGrid, ...]:
    gunner = "SV " if isinstance(kit.type, Vehicle) else ""
    profile = kit_profile(kit)
    rows = tuple(
        (
            times(attack.count, attack.name) + (" (estimate)" if attack.estimate else ""),
            gunner + signed(attack.to_hit),
            f'{attack.range}"' if attack.range else "Melee",
            signed(-attack.grit_penalty) if attack.grit_penalty else "–",
        )
        for attack in profile.attacks
    )
    if isinstance(profile, Profile):
        to_hit = signed(profile.sv + WARPFIRE.bonus)
        rows += tuple(
            (p.name, to_hit, "Sight", "–") for p in profile.powers if p.effect == "warpfire"
        )
    return (TextGrid(("Weapon", "To hit", "Range", "Grit roll"), rows),) if rows else ()
