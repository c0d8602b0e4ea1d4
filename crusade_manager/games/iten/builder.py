"""A retinue as the builder sees it: priced, with what can be added and ticked."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from crusade_manager.core import troop_grid
from crusade_manager.core.catalogue import Catalogue, Entry
from crusade_manager.core.fields import Field
from crusade_manager.core.game import ListRules
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.options import EntryOption, ListForm, Offer, OptionGroup, UnitForm
from crusade_manager.core.troop_grid import Column, TroopGrid
from crusade_manager.games.iten import recruiting, restrictions
from crusade_manager.games.iten.catalogue import (
    Ability,
    Armour,
    Creed,
    Equipment,
    Gear,
    HouseRule,
    Power,
    TroopType,
    Vehicle,
    Weapon,
)
from crusade_manager.games.iten.kinds import KINDS, describe_type, describe_vehicle
from crusade_manager.games.iten.priced_list import price
from crusade_manager.games.iten.pricing import ability_cost, gear_lines, power_cost, price_lines
from crusade_manager.games.iten.profiles import BASE_MOVE
from crusade_manager.games.iten.restrictions import Ban
from crusade_manager.games.iten.retinue import DESIGN_FIELDS, Kit, Retinue, leader_of, retinue_of
from crusade_manager.games.iten.sheets import LAYOUTS

FIRST_GAME_LIMIT = 200
TROOP_GRID = TroopGrid(
    (
        troop_grid.NAME,
        Column("grit", "Grit", "stat", ("G", "Grt"), shown="{}+"),
        Column("fv", "FV", "stat", ("Fight", "Fighting", "Fighting Value", "F"), shown="{:+d}"),
        Column("sv", "SV", "stat", ("Shoot", "Shooting", "Shooting Value"), shown="{:+d}"),
        Column("speed", "Speed", "stat", ("Spd", "Sp"), shown="{:+d}", total=("Move", BASE_MOVE)),
        Column("may_lead", "Leader", "leader", ("May lead", "Leads", "HQ")),
        Column("psyker", "Psyker", "value", ("Psyker powers",)),
        Column("usual_gear", "Usual gear", "gear", (*troop_grid.GEAR_TITLES, "Armour")),
        Column("abilities", "Comes with", "abilities", ("Free abilities",)),
        Column("usual_abilities", "Buys", "abilities", troop_grid.ABILITY_TITLES),
        troop_grid.NOTES,
    ),
    usual_armoury="servants-of-the-emperor",
)


def new_list(_: Catalogue, name: str, faction: str) -> ArmyList:
    return ArmyList(game="iten", name=name, faction=faction, limit=FIRST_GAME_LIMIT)


def offers(catalogue: Catalogue, army: ArmyList) -> tuple[Offer, ...]:
    """The troop types and vehicles that can be added to a list, with Strange Allies last."""
    return _offers(retinue_of(catalogue, army))


@lru_cache(maxsize=64)
def _offers(retinue: Retinue) -> tuple[Offer, ...]:
    catalogue = retinue.catalogue
    ally = next((a.id for a in catalogue.all(Ability) if a.effect == "strange-ally"), None)
    own, allies = [], []
    for troop in catalogue.all(TroopType):
        foreign = not retinue.is_own(troop)
        abilities = (*troop.usual_abilities, ally) if foreign and ally else troop.usual_abilities
        unit = Unit(type=troop.id, gear=troop.usual_gear, abilities=abilities)
        detail, ban = describe_type(catalogue, troop), restrictions.type_ban(retinue, troop)
        if foreign:
            section = f"Strange Allies: {catalogue[troop.faction].name}"
            allies.append(_offer(retinue, unit, section, detail, ban))
        else:
            own.append(_offer(retinue, unit, retinue.faction.name, detail, ban))
    vehicles = (
        _offer(retinue, Unit(type=vehicle.id), "Vehicles", describe_vehicle(catalogue, vehicle))
        for vehicle in catalogue.all(Vehicle)
    )
    return (*own, *vehicles, *sorted(allies, key=lambda offer: offer.section))


def _offer(
    retinue: Retinue, unit: Unit, section: str, detail: str, ban: Ban | None = None
) -> Offer:
    kit = retinue.kit_of(unit)
    lines = price_lines(kit)
    return Offer(
        unit=unit,
        name=kit.type.name,
        aliases=kit.type.aliases,
        section=section,
        price=sum(line.points for line in lines),
        detail=detail,
        estimate=any(line.estimate for line in lines),
        barred=ban.reason if ban else "",
    )


def list_form(catalogue: Catalogue, army: ArmyList) -> ListForm:
    """The options of the list as a whole: its creed, house rules and usual limits."""
    retinue = retinue_of(catalogue, army)
    faction = retinue.faction
    not_open = Ban("wrong-creed", f"Not open to the {faction.name}.")
    creeds = tuple(
        _option(creed, creed.cost or None, int(creed in retinue.creeds), None if own else not_open)
        for creed in catalogue.all(Creed)
        if (own := retinue.is_own(creed)) or creed.id in army.options
    )
    rules = tuple(_option(r, None, int(r.id in army.options)) for r in catalogue.all(HouseRule))
    title, blank = ("God", "No single god") if faction.chaos else ("Creed", "None")
    blank = "" if faction.default_creed else blank
    groups = (
        OptionGroup(title=title, slot="options", pick="one", options=creeds, blank=blank),
        OptionGroup(title="House rules", slot="options", pick="any", options=rules),
    )
    limits = ((FIRST_GAME_LIMIT, "First games"), (300, "Hulk defender against one boarder"))
    return ListForm(groups=tuple(group for group in groups if group.options), limits=limits)


def _option(
    entry: Entry, cost: int | None, count: int, ban: Ban | None = None, detail: str = ""
) -> EntryOption:
    return EntryOption(
        id=entry.id,
        name=entry.name,
        price=cost,
        detail=detail or entry.reminder,
        estimate=bool(entry.estimate),
        barred=ban.reason if ban else "",
        count=count,
    )


def unit_form(catalogue: Catalogue, army: ArmyList, unit: Unit) -> UnitForm:
    """The options of one unit: its gear, powers, abilities and transport."""
    retinue = retinue_of(catalogue, army)
    members = retinue.members_of(army)
    kit = retinue.kit_of(unit)
    leader = leader_of(members)
    leads = leader is not None and leader.key == unit.key
    figure = isinstance(kit.type, TroopType)
    return UnitForm(
        groups=_groups(kit, leads),
        profile={field.key: getattr(kit.type, field.key) for field in profile_fields(kit.type)},
        leads=leads or unit.leader if kit.may_lead or unit.leader else None,
        carriers=tuple(
            (other.key, other.name or its.type.name)
            for other, its in members
            if (figure and isinstance(its.type, Vehicle))
            or (unit.aboard and other.key == unit.aboard)
        ),
    )


@lru_cache(maxsize=16)
def _gear_details(catalogue: Catalogue) -> list[tuple[Gear, str]]:
    """All gear by name, with armour from the lightest, each with its line of detail."""
    details = []
    for gear in catalogue.all(Gear):
        describe = catalogue.kind_of(gear).describe
        details.append((gear, describe(catalogue, gear) if describe else gear.reminder))
    return sorted(
        details, key=lambda d: (d[0].to_hit if isinstance(d[0], Armour) else 0, d[0].name)
    )


def _suits_vehicle(gear: Gear) -> bool:
    return gear.for_vehicles if isinstance(gear, Equipment) else restrictions.fits_hard_point(gear)


def _groups(kit: Kit, leads: bool) -> tuple[OptionGroup, ...]:
    """A unit's groups of options. A vehicle is shown only what fits it, or what it has."""
    catalogue, troop = kit.retinue.catalogue, kit.type
    figure = isinstance(troop, TroopType)
    counts = Counter(entry.id for entry in (*kit.gear, *kit.powers, *kit.abilities))
    if isinstance(troop, TroopType):
        counts.update(i for i in (kit.worn.id, *troop.abilities) if i not in counts)
    shown = [
        (gear, _option(gear, gear.cost, counts[gear.id], restrictions.gear_ban(kit, gear), detail))
        for gear, detail in _gear_details(catalogue)
        if figure or counts[gear.id] or _suits_vehicle(gear)
    ]
    suits = tuple(option for gear, option in shown if isinstance(gear, Armour))
    guns = tuple(option for gear, option in shown if isinstance(gear, Weapon) and gear.range)
    melee = tuple(option for gear, option in shown if isinstance(gear, Weapon) and not gear.range)
    equipment = tuple(option for gear, option in shown if isinstance(gear, Equipment))
    cost, ban = power_cost(kit), restrictions.power_ban(kit)
    powers = [
        _option(power, cost, counts[power.id], ban)
        for power in catalogue.all(Power)
        if counts[power.id] or (figure and power.effect != "to-be-chosen")
    ]
    abilities = [
        _option(a, ability_cost(kit, a), counts[a.id], restrictions.ability_ban(kit, a, leads))
        for a in catalogue.all(Ability)
        if figure or counts[a.id]
    ]
    ranged = "Ranged weapons" if figure else "Mounted weapons"
    groups = (
        OptionGroup(title="Armour", slot="gear", pick="one" if figure else "any", options=suits),
        OptionGroup(title=ranged, slot="gear", pick="many", options=guns),
        OptionGroup(title="Close combat weapons", slot="gear", pick="many", options=melee),
        OptionGroup(title="Equipment", slot="gear", pick="any", options=equipment),
        OptionGroup(title="Psyker powers", slot="powers", pick="any", options=(*powers,)),
        OptionGroup(title="Special abilities", slot="abilities", pick="any", options=(*abilities,)),
    )
    return tuple(group for group in groups if group.options)


def profile_fields(entry: Entry) -> tuple[Field, ...]:
    """The values that a unit sets for itself, as only a custom vehicle does."""
    return DESIGN_FIELDS if isinstance(entry, Vehicle) and entry.custom else ()


def needed_powers(catalogue: Catalogue, unit: Unit) -> tuple[str, ...]:
    """For a psyker who must have a power and has none: its usual ones, or else every one."""
    troop = catalogue[unit.type]
    if unit.powers or not isinstance(troop, TroopType) or troop.psyker != "must":
        return ()
    powers = (power for power in catalogue.all(Power) if power.effect != "to-be-chosen")
    ranked = sorted(powers, key=lambda power: power.effect != "warpfire")
    return troop.usual_powers or tuple(power.id for power in ranked)


def fitted(catalogue: Catalogue, unit: Unit) -> Unit:
    """A custom vehicle with a hard point for each of its heavy guns. Other units are unchanged."""
    vehicle = catalogue[unit.type]
    guns = sum(map(restrictions.fits_hard_point, catalogue.among(unit.gear, Gear)))
    if not (isinstance(vehicle, Vehicle) and vehicle.custom) or guns <= vehicle.hard_points:
        return unit
    return replace(unit, profile={"hard_points": guns} | unit.profile)


def factions_of(entry: Entry) -> tuple[str, ...]:
    """The retinues that an entry belongs to, or none if it is open to all."""
    return (entry.faction,) if isinstance(entry, TroopType) and entry.faction else ()


def _corrected(catalogue: Catalogue, army: ArmyList) -> str:
    """Why a list that was stored without its price may cost more, if it may."""
    for unit in army.units:
        gear = catalogue.among(unit.gear, Gear)
        if len(gear_lines(gear)) < len(gear):
            return "Improvised weapons, and other gear that takes points off, do so once a figure."
    return ""


RULES = ListRules(
    kinds=KINDS,
    noun="retinue",
    new_list=new_list,
    price=price,
    offers=offers,
    list_form=list_form,
    unit_form=unit_form,
    profile_fields=profile_fields,
    factions_of=factions_of,
    list_starts=recruiting.list_starts,
    troop_grid=TROOP_GRID,
    layouts=LAYOUTS,
    needed_powers=needed_powers,
    fitted=fitted,
    corrected=_corrected,
)
