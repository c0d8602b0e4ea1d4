"""Every restriction on a retinue, as problems and notes."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from crusade_manager.core.catalogue import Entry
from crusade_manager.core.lists import Unit
from crusade_manager.core.prices import Problem
from crusade_manager.core.words import counted, listed
from crusade_manager.games.iten import restrictions
from crusade_manager.games.iten.catalogue import TroopType, Vehicle
from crusade_manager.games.iten.restrictions import Ban
from crusade_manager.games.iten.retinue import KITS_CACHED, Kit, Member, Retinue


def findings(retinue: Retinue, members: list[Member], leader: Unit | None) -> tuple[Problem, ...]:
    """What is wrong with the list as a whole, and then with each unit."""
    found = [
        *_size(retinue, members),
        *_leadership(retinue, members, leader),
        *_creeds(retinue, members),
        *_numbers(members),
    ]
    for unit, kit in members:
        for fault in unit_faults(kit, unit is leader):
            found.append(_about(unit, kit, fault.code, fault.message, fault.note))
    return (*found, *_transport(members))


def _about(unit: Unit, kit: Kit, code: str, message: str, note: bool = False) -> Problem:
    """A problem with one unit, whose name opens the message."""
    return Problem(code, f"{unit.name or kit.type.name}: {message}", unit.key, note)


def _size(retinue: Retinue, members: list[Member]) -> Iterator[Problem]:
    figures = sum(unit.count for unit, kit in members if isinstance(kit.type, TroopType))
    least = retinue.faction.least_figures
    if figures < least:
        message = f"A retinue needs at least {counted(least, 'figure')}; this has {figures}."
        yield Problem("too-few-figures", message)


def _leadership(retinue: Retinue, members: list[Member], leader: Unit | None) -> Iterator[Problem]:
    if leader is None:
        types = retinue.catalogue.all(TroopType)
        names = [t.name for t in types if t.may_lead and retinue.is_own(t)]
        hint = f": add one {listed(names, 'or')}" if names else ""
        yield Problem("no-leader", f"Nobody here may lead{hint}.")
    for unit, kit in members:
        if not unit.leader and unit is not leader:
            continue
        if not kit.may_lead:
            yield _about(unit, kit, "cannot-lead", "this type may not lead the retinue.")
        if leader and unit is not leader:
            yield _about(unit, kit, "too-many-leaders", "only one figure leads a retinue.")
        elif unit.count > 1:
            yield _about(unit, kit, "too-many-leaders", "split one from the group to lead.")


def _creeds(retinue: Retinue, members: list[Member]) -> Iterator[Problem]:
    faction = retinue.faction
    own = [creed for creed in retinue.creeds if retinue.is_own(creed)]
    if len(own) > 1:
        yield Problem("too-many-creeds", f"Choose one of {listed(c.name for c in own)}.")
    for creed in retinue.creeds:
        if creed not in own:
            yield Problem("wrong-creed", f"{creed.name} is not open to the {faction.name}.")
        elif creed.patron and all(unit.type != creed.patron for unit, _ in members):
            patron = retinue.catalogue[creed.patron].name
            yield Problem("no-patron", f"There is no {patron} to choose {creed.name}.")


def _numbers(members: list[Member]) -> Iterator[Problem]:
    """Types and Strange Allies of which there are too many."""
    seen: Counter[str] = Counter()
    allies = 0
    for unit, kit in members:
        if isinstance(kit.type, TroopType) and kit.type.most:
            seen[unit.type] += unit.count
            if seen[unit.type] > kit.type.most:
                message = f"a retinue has at most {kit.type.most} of this type."
                yield _about(unit, kit, "too-many-of-type", message)
        if kit.foreign and kit.ally:
            allies += unit.count
            if allies > 1:
                message = "a retinue has one Strange Ally at most."
                yield _about(unit, kit, "too-many-allies", message)


@lru_cache(maxsize=KITS_CACHED)
def unit_faults(kit: Kit, leads: bool) -> tuple[Problem, ...]:
    """What is wrong with a unit by itself. The messages lack its name."""
    bans: list[tuple[Entry, Ban | None]] = [
        (gear, restrictions.gear_ban(kit, gear)) for gear in kit.gear
    ]
    bans += ((power, restrictions.power_ban(kit)) for power in kit.powers)
    bans += ((ability, restrictions.ability_ban(kit, ability, leads)) for ability in kit.abilities)
    found = [
        Problem(ban.code, f"may not have {entry.name}. {ban.reason}") for entry, ban in bans if ban
    ]
    if isinstance(kit.type, Vehicle):
        found += _vehicle_faults(kit, kit.type)
    else:
        found = [*_type_faults(kit, kit.type), *found, *_load_faults(kit, kit.type)]
    return tuple(dict.fromkeys(found))


def _type_faults(kit: Kit, troop: TroopType) -> Iterator[Problem]:
    if ban := restrictions.type_ban(kit.retinue, troop):
        yield Problem(ban.code, ban.reason[0].lower() + ban.reason[1:])
    if kit.foreign and not kit.ally:
        home = kit.retinue.catalogue[troop.faction].name
        yield Problem("wrong-faction", f"is from another retinue ({home}), and may not join.")
    elif kit.foreign:
        yield Problem("strange-ally", "the other players must agree to a Strange Ally.", note=True)
    if troop.psyker == "must" and not kit.powers:
        yield Problem("needs-power", "needs at least one psyker power.")


def _load_faults(kit: Kit, troop: TroopType) -> Iterator[Problem]:
    """What is wrong with a figure's gear, powers and abilities taken together."""
    if troop.must_carry and not any(gear.id in troop.must_carry for gear in kit.gear):
        names = (kit.retinue.catalogue[gear].name for gear in troop.must_carry)
        yield Problem("missing-weapon", f"must carry one {listed(names, 'or')}.")
    if len(kit.suits) > 1:
        yield Problem("too-much-armour", "wears one suit of armour at most.")
    if sum("grenade" in w.traits or "thrown" in w.traits for w in kit.weapons) > 1:
        yield Problem("too-many-grenades", "carries one grenade at most.")
    chosen = [power for power in kit.powers if power.effect != "to-be-chosen"]
    if waiting := len(kit.powers) - len(chosen):
        message = f"{counted(waiting, 'psyker power')} still to be chosen."
        yield Problem("power-to-be-chosen", message, note=True)
    for code, entries in (("duplicate-power", chosen), ("duplicate-ability", kit.abilities)):
        for entry, count in Counter(entries).items():
            if count > 1:
                yield Problem(code, f"has {entry.name} more than once.")


def _vehicle_faults(kit: Kit, vehicle: Vehicle) -> Iterator[Problem]:
    mounted = sum(map(restrictions.fits_hard_point, kit.weapons))
    if 0 < vehicle.hard_points < mounted:
        message = (
            f"has {counted(mounted, 'weapon')} on {counted(vehicle.hard_points, 'hard point')}."
        )
        yield Problem("too-many-weapons", message)


def _transport(members: list[Member]) -> Iterator[Problem]:
    """Who is aboard what, and whether each vehicle has a crew."""
    vehicles = {u.key: (u, k, k.type) for u, k in members if isinstance(k.type, Vehicle)}
    places: Counter[int] = Counter()
    crews: Counter[int] = Counter()
    for unit, kit in members:
        if not unit.aboard:
            continue
        if unit.key in vehicles or unit.aboard not in vehicles:
            yield _about(unit, kit, "not-a-carrier", "only figures ride, and only in vehicles.")
            continue
        if kit.worn.bulk == "cannot-ride":
            yield _about(unit, kit, "cannot-ride", f"no vehicle carries {kit.worn.name}.")
        bulky = kit.worn.bulk == "two-places" and not vehicles[unit.aboard][2].roomy
        places[unit.aboard] += unit.count * (2 if bulky else 1)
        crews[unit.aboard] += unit.count if unit.crew else 0
    spare = sum(
        u.count for u, k in members if u.key not in vehicles and k.worn.bulk != "cannot-ride"
    )
    for unit, kit, vehicle in vehicles.values():
        needed = vehicle.crew * unit.count
        room = needed + vehicle.passengers * unit.count
        if places[unit.key] > room:
            message = f"has {counted(room, 'place')}, and those aboard take {places[unit.key]}."
            yield _about(unit, kit, "over-capacity", message)
        spare -= needed
        if spare < 0:
            yield _about(unit, kit, "too-few-crew", "there are too few figures to crew it.")
        elif crews[unit.key] < needed:
            message = f"needs {needed} crew, and has {crews[unit.key]} so far."
            yield _about(unit, kit, "no-crew", message, note=True)
