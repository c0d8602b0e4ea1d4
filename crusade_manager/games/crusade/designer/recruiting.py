"""The models of a random force: a faction's types, mostly with their usual gear."""

from collections.abc import Iterator
from random import Random
from statistics import median

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.recruiting import ListStart, Recruit
from crusade_manager.games.crusade.designer import checks
from crusade_manager.games.crusade.designer.entries import BaseTroop, BaseWeapon, Faction
from crusade_manager.games.crusade.designer.models import AnyDesign, model_of

_POINTS_FOR_A_SPECIALIST = 200
_LEADERS_SHARE = 0.4
"""The most of a force's points that its leader usually takes."""
_HIRED_TYPES = 6
"""How many types a faction that hires anyone draws on for one force."""


def list_starts(
    design: AnyDesign, catalogue: Catalogue, army: ArmyList, random: Random
) -> list[ListStart]:
    """A start with the faction's first type, if it is dear enough to lead, and one with no model.

    A type that can use no weapon is left out, unless the faction has no other.
    """
    faction = catalogue.get(army.faction, Faction)
    allowed = [t for t in catalogue.all(BaseTroop) if not checks.troop_problem(faction, t)]
    troops = [troop for troop in allowed if faction.id in troop.factions]
    if faction.open:
        troops += (troop for troop in allowed if troop.factions and troop not in troops)
    kits = [_armed(design, catalogue, faction, troop, random) for troop in troops or allowed]
    if not any(kits):
        bare = (Unit(type=troop.id, gear=troop.gear) for troop in troops or allowed)
        kits = [list(_legal(design, catalogue, faction, [unit])) for unit in bare]
    kits = [found for found in kits if found]
    if not kits:
        return []
    favoured = kits
    if faction.open and len(kits) > _HIRED_TYPES:
        favoured = random.sample(kits, _HIRED_TYPES)
    middle = median(found[0].price for found in favoured)
    leader = max(favoured, key=lambda found: found[0].price)[0] if faction.open else kits[0][0]
    recruits = []
    for found in kits:
        usual, *others = found
        leads = usual is leader and leader.price > middle
        rare = leads or usual.price > 1.5 * middle or catalogue.get(usual.unit.type, BaseTroop).psy
        most = max(1, army.limit // _POINTS_FOR_A_SPECIALIST) if rare else None
        recruits += [replace(usual, weight=1 if found in favoured else 0, usual=most), *others]
    starts = [ListStart(army=army, recruits=tuple(recruits), fewest=1)]
    if middle < leader.price <= _LEADERS_SHARE * army.limit:
        led = ListStart(army=add_unit(army, leader.unit), recruits=tuple(recruits))
        return [led, replace(starts[0], weight=0)]
    return starts


def _armed(
    design: AnyDesign, catalogue: Catalogue, faction: Faction, troop: BaseTroop, random: Random
) -> list[Recruit]:
    """A type with its usual weapons or a plain one, and then with one weapon of each price."""
    loadout = model_of(design, catalogue, faction.id, Unit(type=troop.id, gear=troop.gear)).loadout
    weapons = [
        weapon
        for weapon in catalogue.all(BaseWeapon)
        if weapon.use != "grenade" and not checks.gear_problem(faction, loadout, weapon)
    ]
    if faction.open and troop.factions:  # A hireling keeps to the weapons of its own people.
        weapons = [w for w in weapons if not w.factions or set(w.factions) & set(troop.factions)]
    equipment = tuple(item.id for item in loadout.equipment)
    singles = (Unit(type=troop.id, gear=(weapon.id, *equipment)) for weapon in weapons)
    by_price = {r.price: r for r in _legal(design, catalogue, faction, list(singles))}
    others = [by_price[price] for price in sorted(by_price)]
    arrives = [Unit(type=troop.id, gear=troop.gear)] if loadout.weapons else []
    usual = list(_legal(design, catalogue, faction, arrives))
    if others and not usual:
        usual = [random.choice(others[: (len(others) + 1) // 2])]
    return [*usual, *others]


def _legal(
    design: AnyDesign, catalogue: Catalogue, faction: Faction, units: list[Unit]
) -> Iterator[Recruit]:
    for unit in units:
        model = model_of(design, catalogue, faction.id, unit)
        if all(finding.note for finding in model.findings):
            yield Recruit(unit=unit, price=model.price, weight=0)
