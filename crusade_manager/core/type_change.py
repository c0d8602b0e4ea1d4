"""Giving a unit another type, with the gear that it has."""

from msgspec.structs import replace

from crusade_manager.core.bench import recall_units
from crusade_manager.core.editions import Edition
from crusade_manager.core.lists import ArmyList, Unit, change_unit


def change_type(edition: Edition, army: ArmyList, key: int, like: Unit) -> ArmyList:
    """The list with one unit made into the type of `like`, which is an offer's unit.

    Its gear and powers stay, allowed or not. Abilities that its old type came with give way to
    the new type's. Values of its own stay if the new type has them too.
    """
    unit, catalogue = army.unit(key), edition.catalogue_for(army)
    if unit.type == like.type:
        return army
    offered = (offer.unit for offer in edition.rules.offers(catalogue, army))
    came_with = next((old.abilities for old in offered if old.type == unit.type), ())
    own = (ability for ability in unit.abilities if ability not in (*came_with, *like.abilities))
    fields = {field.key for field in edition.rules.profile_fields(catalogue[like.type])}
    profile = {name: value for name, value in unit.profile.items() if name in fields}
    army = change_unit(
        army, key, type=like.type, abilities=(*own, *like.abilities), profile=profile
    )
    if _is_vehicle(edition, army, like):
        return change_unit(army, key, aboard=0, crew=False, leader=False)
    for rider in army.every_unit:
        if rider.aboard == key:
            army = change_unit(army, rider.key, aboard=0, crew=False)
    return army


def _is_vehicle(edition: Edition, army: ArmyList, unit: Unit) -> bool:
    return not edition.price(replace(army, units=(unit,))).units[0].figures


def what_no_longer_fits(edition: Edition, before: ArmyList, after: ArmyList, key: int) -> list[str]:
    """A line for each problem that a unit has as its new type, and for each thing that it lost."""
    was, now = before.unit(key), after.unit(key)
    problems = edition.price(recall_units(after, {key})).problems
    lines = [problem.message for problem in problems if problem.unit == key]
    if now.profile != was.profile:
        lines.append("Its own profile gives way to the new type's.")
    if was.aboard and not now.aboard:
        lines.append("It is no longer aboard.")
    if any(u.aboard == key and not after.unit(u.key).aboard for u in before.every_unit):
        lines.append("Those aboard it are left on foot.")
    return lines
