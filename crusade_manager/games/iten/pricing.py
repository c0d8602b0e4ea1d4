"""What a figure or a vehicle costs, item by item."""

from collections.abc import Iterable
from functools import lru_cache

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.lists import Unit
from crusade_manager.core.prices import PriceLine
from crusade_manager.games.iten.catalogue import Ability, Gear, Tariff, TroopType, Vehicle, Weapon
from crusade_manager.games.iten.retinue import KITS_CACHED, Kit, Member, Retinue

USUAL_POWER_COST = 10
_RANGE_BANDS = (12, 18, 24)


@lru_cache(maxsize=KITS_CACHED)
def price_lines(kit: Kit) -> tuple[PriceLine, ...]:
    """The price of one, without any creed that it pays for."""
    tariff = kit.retinue.tariff
    if isinstance(kit.type, Vehicle):
        lines = design_lines(tariff, kit.type) if kit.type.custom else [_listed_line(kit.type)]
        lines += gear_lines(kit.gear)
    else:
        carried = (*(kit.suits or [kit.worn]), *kit.weapons, *kit.equipment)
        lines = [*profile_lines(tariff, kit.type), *gear_lines(carried)]
    lines += (PriceLine(power.name, power_cost(kit), entry=power.id) for power in kit.powers)
    lines += (_line(ability, ability_cost(kit, ability)) for ability in kit.abilities)
    shortfall = tariff.least_cost - sum(line.points for line in lines)
    if shortfall > 0 and isinstance(kit.type, TroopType):
        lines.append(PriceLine(f"To reach the minimum price of {tariff.least_cost}", shortfall))
    return tuple(lines)


def _line(entry: Entry, points: int) -> PriceLine:
    return PriceLine(entry.name, points, entry.is_estimate("cost"), entry.id)


def _listed_line(entry: Gear | Vehicle) -> PriceLine:
    return _line(entry, entry.cost)


def gear_lines(carried: Iterable[Gear]) -> list[PriceLine]:
    """The price of each item. One that takes points off does so once, however many there are.

    So do all improvised weapons together, since a figure fights with only one.
    """
    lines = []
    refunds: dict[str | None, Gear] = {}
    for gear in carried:
        if gear.cost >= 0:
            lines.append(_listed_line(gear))
        else:
            kind = None if isinstance(gear, Weapon) and "improvised" in gear.traits else gear.id
            refunds[kind] = min(refunds.get(kind, gear), gear, key=lambda item: item.cost)
    return [*lines, *map(_listed_line, refunds.values())]


def profile_lines(tariff: Tariff, troop: TroopType) -> list[PriceLine]:
    """The price of a troop type's Grit, FV, SV and Speed."""
    return [
        PriceLine("Grit", tariff.grit_cost(troop.grit), troop.is_estimate("grit")),
        PriceLine("FV", troop.fv, troop.is_estimate("fv")),
        PriceLine("SV", troop.sv, troop.is_estimate("sv")),
        PriceLine("Speed", troop.speed, troop.is_estimate("speed")),
    ]


def power_cost(kit: Kit) -> int:
    """What each power costs this figure."""
    for creed in kit.retinue.creeds:
        if creed.patron == kit.type.id and creed.power_cost is not None:
            return creed.power_cost
    return kit.type.power_cost if isinstance(kit.type, TroopType) else USUAL_POWER_COST


def ability_cost(kit: Kit, ability: Ability) -> int:
    """What an ability costs this figure, with any that it includes and the figure lacks."""
    troop = kit.type
    if isinstance(troop, Vehicle):
        return ability.cost
    free = {own.id for own in kit.retinue.with_included(troop.abilities)}
    paid = free | ({other.id for other in kit.abilities} - {ability.id})
    total = 0
    for part in kit.retinue.with_included([ability.id]):
        if part.id not in paid:
            tough_cost = part.tough_cost if troop.grit <= part.tough_grit else None
            total += part.cost if tough_cost is None else tough_cost
            total += part.fv + part.sv + part.speed + kit.armour_bonus(part)
    return total


def creed_lines(
    retinue: Retinue, members: list[Member], leader: Unit | None
) -> dict[int, list[PriceLine]]:
    """The price of each creed, by the key of the figure that pays it; 0 for the list itself."""
    lines: dict[int, list[PriceLine]] = {}
    for creed in retinue.creeds:
        if creed.cost:
            patrons = [unit for unit, _ in members if unit.type == creed.patron]
            payer = leader if leader in patrons else next(iter(patrons), None)
            key = payer.key if payer and payer.count == 1 else 0
            lines.setdefault(key, []).append(_line(creed, creed.cost))
    return lines


def design_lines(tariff: Tariff, vehicle: Vehicle) -> list[PriceLine]:
    """A vehicle's price by the formula. The driver's place is free."""
    ground = ("Fast ground vehicle", tariff.fast_ground) if vehicle.fast else None
    bases = {
        "ground": ground or ("Ground vehicle", tariff.ground),
        "skimmer": ("Skimmer", tariff.skimmer),
        "bike": ("Bike", tariff.bike),
    }
    return [
        PriceLine(*bases[vehicle.chassis]),
        PriceLine("Armour", vehicle.armour),
        PriceLine("Hard points", vehicle.hard_points),
        PriceLine("Places", vehicle.crew + vehicle.passengers - 1),
    ]


def fair_weapon_cost(weapon: Weapon) -> int:
    """A weapon's price by the pattern that most of the listed prices follow."""
    return weapon.bonus + sum(weapon.range > band for band in _RANGE_BANDS) + weapon.grit_penalty
