"""The kinds of catalogue entry, each with its one-line description and its suggested price."""

from crusade_manager.core.catalogue import Catalogue, Kind
from crusade_manager.core.words import counted, points, signed
from crusade_manager.games.iten.catalogue import (
    Ability,
    Armour,
    Creed,
    Equipment,
    Faction,
    HouseRule,
    Power,
    Tariff,
    TroopType,
    Vehicle,
    Weapon,
)
from crusade_manager.games.iten.pricing import design_lines, fair_weapon_cost
from crusade_manager.games.iten.profiles import vehicle_move
from crusade_manager.games.iten.retinue import tariff_of
from crusade_manager.games.iten.retinue_rules import rule_name


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def describe_faction(catalogue: Catalogue, faction: Faction) -> str:
    types = sum(troop.faction == faction.id for troop in catalogue.all(TroopType))
    rule = "" if faction.rule == "none" else rule_name(faction.rule)
    return _joined(
        counted(types, "troop type"), f"fields at least {faction.least_figures} figures", rule
    )


def describe_type(_: Catalogue, troop: TroopType) -> str:
    values = (f"FV {signed(troop.fv)}", f"SV {signed(troop.sv)}", f"Speed {signed(troop.speed)}")
    return _joined(f"Grit {troop.grit}+", *values, "may lead" if troop.may_lead else "")


def describe_vehicle(_: Catalogue, vehicle: Vehicle) -> str:
    if vehicle.custom:
        return "Your own design"
    return _joined(
        f'Move {vehicle_move(vehicle)}"',
        f"Armour {vehicle.armour}+",
        f"{vehicle.crew} crew",
        counted(vehicle.passengers, "passenger") if vehicle.passengers else "",
        counted(vehicle.hard_points, "hard point") if vehicle.hard_points else "",
        "Skimmer" if vehicle.chassis == "skimmer" else "",
    )


def describe_armour(_: Catalogue, suit: Armour) -> str:
    weight = "" if suit.weight == "none" else suit.weight.replace("-", " ")
    return _joined(f"Armour {suit.to_hit}+", weight)


def describe_weapon(_: Catalogue, weapon: Weapon) -> str:
    return _joined(
        f"{signed(weapon.bonus)} to hit",
        f'range {weapon.range}"' if weapon.range else "",
        f"Grit {signed(-weapon.grit_penalty)}" if weapon.grit_penalty else "",
        "needs a crew" if "crewed" in weapon.traits else "",
        counted(weapon.uses, "use") if weapon.uses else "",
    )


def describe_power(_: Catalogue, power: Power) -> str:
    reaches = {
        "range": f'Range {power.inches}"',
        "radius": f'{power.inches}" radius',
        "sight": "Line of sight",
    }
    return _joined(
        reaches.get(power.reach, power.reach.capitalize()),
        f"lasts {counted(power.turns, 'turn')}" if power.turns else "instant",
        "resisted by a Grit roll" if power.resisted else "",
    )


def _bonuses(source: Ability | Creed) -> list[str]:
    values = (("FV", source.fv), ("SV", source.sv), ("Speed", source.speed))
    return [f"{label} {signed(amount)}" for label, amount in values if amount]


def describe_ability(catalogue: Catalogue, ability: Ability) -> str:
    tough = f"{ability.tough_cost} for a figure of Grit {ability.tough_grit}+ or better"
    return _joined(
        f"{points(ability.cost)} points",
        "" if ability.tough_cost is None else tough,
        f"also pays for {catalogue[ability.includes].name}" if ability.includes else "",
        *_bonuses(ability),
        f"armour {signed(ability.armour)}" if ability.armour else "",
    )


def describe_creed(_: Catalogue, creed: Creed) -> str:
    return _joined(
        f"{points(creed.cost)} points" if creed.cost else "Free",
        *_bonuses(creed),
        f"Grit rolls {signed(creed.grit_bonus)}" if creed.grit_bonus else "",
    )


def describe_tariff(_: Catalogue, tariff: Tariff) -> str:
    return _joined(*(f"Grit {grit}+ costs {tariff.grit_cost(grit)}" for grit in range(2, 7)))


def fair_vehicle_cost(catalogue: Catalogue, vehicle: Vehicle) -> int:
    return sum(line.points for line in design_lines(tariff_of(catalogue), vehicle))


KINDS = (
    Kind("faction", "Retinue", "Retinues", Faction, "faction", describe=describe_faction),
    Kind("type", "Troop type", "Troop types", TroopType, "type", describe=describe_type),
    Kind(
        "weapon",
        "Weapon",
        "Weapons",
        Weapon,
        "gear",
        suggest_cost=lambda _, weapon: fair_weapon_cost(weapon),
        describe=describe_weapon,
    ),
    Kind(
        "armour",
        "Armour",
        "Armour",
        Armour,
        "gear",
        suggest_cost=lambda _, suit: int(suit.to_hit),
        describe=describe_armour,
    ),
    Kind("equipment", "Equipment", "Equipment", Equipment, "gear"),
    Kind("power", "Psyker power", "Psyker powers", Power, "powers", describe=describe_power),
    Kind(
        "ability",
        "Special ability",
        "Special abilities",
        Ability,
        "abilities",
        describe=describe_ability,
    ),
    Kind(
        "vehicle",
        "Vehicle",
        "Vehicles",
        Vehicle,
        "type",
        suggest_cost=fair_vehicle_cost,
        describe=describe_vehicle,
    ),
    Kind("creed", "Creed or god", "Creeds and gods", Creed, "options", describe=describe_creed),
    Kind("house-rule", "House rule", "House rules", HouseRule, "options"),
    Kind("tariff", "Price table", "Price tables", Tariff, always=True, describe=describe_tariff),
)
