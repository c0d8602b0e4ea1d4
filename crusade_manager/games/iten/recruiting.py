"""The Leaders and followers of a random retinue, each armed to suit its profile."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, Unit, add_unit
from crusade_manager.core.recruiting import ListStart, Recruit
from crusade_manager.games.iten import restrictions
from crusade_manager.games.iten.catalogue import Armour, Creed, Gear, Power, TroopType, Weapon
from crusade_manager.games.iten.checks import unit_faults
from crusade_manager.games.iten.pricing import price_lines, profile_lines
from crusade_manager.games.iten.retinue import Retinue, retinue_of

_G = TypeVar("_G", bound=Gear)
_LEADERS_SHARE = 0.4
"""The most of a retinue's points that its Leader usually takes."""
_POINTS_FOR_A_SPECIALIST = 200
_RANK_AND_FILE = 8
"""How much likelier the rank and file are than another type."""
_ELITE = 20
"""The price of a profile from which its figures get the best gear."""


class _Choices(Struct, frozen=True):
    """What a troop type may have, each from the cheapest."""

    suits: list[Armour]
    weapons: list[Weapon]
    """Those that are never used up."""
    powers: list[Power]


def list_starts(catalogue: Catalogue, army: ArmyList, random: Random) -> list[ListStart]:
    """A start for each creed and each Leader. Strange Allies and vehicles are left to players."""
    retinue = retinue_of(catalogue, army)
    own = [troop for troop in catalogue.all(TroopType) if retinue.is_own(troop)]
    if not any(troop.may_lead for troop in own):
        raise Refusal('nobody may lead it. Tick "May lead" for one of its troop types')
    creeds = [(creed.id,) for creed in catalogue.all(Creed) if retinue.is_own(creed)]
    choices = creeds if retinue.faction.default_creed and creeds else [(), *creeds]
    starts = [
        start
        for options in choices
        for start in _starts(catalogue, replace(army, options=options), own, random)
    ]
    if not starts:
        raise Refusal("none of its Leaders can be armed. Add a weapon to its armoury")
    return starts


def _starts(
    catalogue: Catalogue, army: ArmyList, troops: list[TroopType], random: Random
) -> Iterator[ListStart]:
    """The starts under one creed. A patron who may not lead is there from the start too."""
    retinue = retinue_of(catalogue, army)
    armed = {
        troop: found
        for troop in troops
        if not restrictions.type_ban(retinue, troop)
        and (found := _recruits(retinue, troop, army.limit, random))
    }
    patrons = {creed.patron for creed in retinue.creeds} - {""}
    if not patrons <= {troop.id for troop in armed}:
        return
    for leader in (troop for troop in armed if troop.may_lead):
        others = [
            min(found, key=lambda recruit: (not recruit.weight, recruit.price)).unit
            for troop, found in armed.items()
            if troop.id in patrons and troop is not leader
        ]
        present = {leader.id, *patrons}
        followers = tuple(
            _as_follower(recruit, troop, troop.id in present, army.limit)
            for troop, found in armed.items()
            for recruit in found
        )
        has_rival = any(troop.may_lead and troop.id in patrons - {leader.id} for troop in armed)
        for chosen in armed[leader]:
            started = add_unit(army, replace(chosen.unit, leader=True))
            for unit in others:
                started = add_unit(started, unit)
            weight = chosen.weight if chosen.price <= _LEADERS_SHARE * army.limit else 0
            yield ListStart(
                army=started,
                recruits=followers,
                fewest=retinue.faction.least_figures - len(started.units),
                weight=0 if has_rival else weight,
            )


def _as_follower(recruit: Recruit, troop: TroopType, present: bool, limit: int) -> Recruit:
    """A recruit under a Leader. Only a large retinue has a second figure who could lead it."""
    if troop.most and present:
        recruit = replace(recruit, most=troop.most - 1)
    if troop.may_lead and limit < 2 * _POINTS_FOR_A_SPECIALIST:
        recruit = replace(recruit, weight=0)
    return recruit


def _recruits(retinue: Retinue, troop: TroopType, limit: int, random: Random) -> list[Recruit]:
    """A type in a few sensible kits, and then in a plain kit for each price that it can have."""
    choices = _choices(retinue, troop)
    kits: list[tuple[float, Unit]] = [
        (weight, _sensible(retinue, troop, choices, random, usual))
        for weight, usual in ((3, True), (0.5, False))
        if choices.weapons
    ]
    kits += ((0, unit) for unit in _plain(troop, choices))
    crewed = [weapon for weapon in choices.weapons if "crewed" in weapon.traits]
    if crewed and _shoots(troop) and not (troop.may_lead or troop.must_carry):
        gunner = replace(choices, weapons=crewed)
        kits.insert(2, (0.3, _sensible(retinue, troop, gunner, random, usual=False)))
    special = troop.may_lead or troop.psyker == "must" or bool(troop.usual_abilities)
    own = (each for each in retinue.catalogue.all(TroopType) if retinue.is_own(each))
    is_few = not troop.rank_and_file and any(each.rank_and_file for each in own)
    few = max(1, limit // _POINTS_FOR_A_SPECIALIST)
    found = []
    for weight, unit in kits:
        kit = retinue.kit_of(unit)
        if all(fault.note for fault in unit_faults(kit, troop.may_lead)):
            rare = special or any("crewed" in weapon.traits for weapon in kit.weapons)
            likelihood = 0.5 if rare else _RANK_AND_FILE if troop.rank_and_file else 1
            recruit = Recruit(
                unit=unit,
                price=sum(line.points for line in price_lines(kit)),
                weight=weight * likelihood,
                usual=few if rare else 2 * few if is_few else None,
                group=troop.id,
                most=troop.most,
            )
            found.append(recruit)
    return found


def _choices(retinue: Retinue, troop: TroopType) -> _Choices:
    catalogue, kit = retinue.catalogue, retinue.kit_of(Unit(type=troop.id))
    allowed = [gear for gear in catalogue.all(Gear) if not restrictions.gear_ban(kit, gear)]
    allowed.sort(key=lambda gear: gear.cost)
    suited = catalogue.among(troop.usual_powers, Power) or catalogue.all(Power)
    powers = () if restrictions.power_ban(kit) else suited
    return _Choices(
        [gear for gear in allowed if isinstance(gear, Armour) and gear.to_hit > kit.worn.to_hit],
        [gear for gear in allowed if isinstance(gear, Weapon) and gear.uses is None],
        [power for power in powers if power.effect not in ("none", "to-be-chosen")],
    )


def _plain(troop: TroopType, choices: _Choices) -> list[Unit]:
    """A type with one weapon, any armour and only what it must have: a unit for each price."""
    powers = tuple(power.id for power in choices.powers[:1] if troop.psyker == "must")
    units: dict[int, Unit] = {}
    suited = sorted(choices.weapons, key=lambda weapon: bool(weapon.range) != _shoots(troop))
    for suit, weapon in product((None, *choices.suits), suited):
        carried = [item for item in (suit, weapon) if item]
        gear = _with_required(troop, [item.id for item in carried])
        if len(gear) == len(carried) or not any(w.id in troop.must_carry for w in suited):
            cost = sum(item.cost for item in carried)
            units.setdefault(cost, Unit(type=troop.id, gear=gear, powers=powers))
    return list(units.values())


def _sensible(
    retinue: Retinue, troop: TroopType, choices: _Choices, random: Random, usual: bool
) -> Unit:
    """A type with gear as good as its profile. With `usual`, it keeps what it arrives with."""
    worth = sum(line.points for line in profile_lines(retinue.tariff, troop))
    rank = min(worth / _ELITE, 1)
    arrives = retinue.catalogue.among(troop.usual_gear, Gear)
    gear = [item for item in arrives if usual or not isinstance(item, Weapon)]
    if choices.suits and not any(isinstance(item, Armour) for item in gear):
        gear.insert(0, _near(choices.suits, rank, random))
    if not any(item in choices.weapons for item in gear):
        gear += _weapons(troop, choices.weapons, rank, random)
    wanted = {"no": 0, "may": random.randint(0, 2), "must": random.randint(1, 2)}[troop.psyker]
    powers = random.sample(choices.powers, min(wanted, len(choices.powers)))
    return Unit(
        type=troop.id,
        gear=_with_required(troop, [item.id for item in gear]),
        powers=tuple(power.id for power in powers),
        abilities=troop.usual_abilities,
    )


def _weapons(troop: TroopType, allowed: list[Weapon], rank: float, random: Random) -> list[Weapon]:
    """A main weapon for the better of FV and SV and, for a good figure, one for the other."""
    # Breaching tools are open to every retinue, and typical of none.
    allowed = [w for w in allowed if not (w.open_to_all and "breaching" in w.traits)] or allowed
    guns = [weapon for weapon in allowed if weapon.range and "crewed" not in weapon.traits]
    blades = [weapon for weapon in allowed if not weapon.range]
    required = [weapon for weapon in allowed if weapon.id in troop.must_carry]
    main = _near(required or (guns if _shoots(troop) else blades) or allowed, rank, random)
    spares = blades if main.range else [gun for gun in guns if "pistol" in gun.traits]
    if spares and random.random() < 2 * rank - 0.5:
        return [main, _near(spares, rank * 0.8, random)]
    return [main]


def _shoots(troop: TroopType) -> bool:
    return troop.sv >= troop.fv


def _near(items: Sequence[_G], rank: float, random: Random) -> _G:
    """One of the items, most often about `rank` of the way from the first to the last."""
    return items[min(int(random.triangular(0, 1, max(rank, 0)) * len(items)), len(items) - 1)]


def _with_required(troop: TroopType, gear: list[str]) -> tuple[str, ...]:
    """The gear, with the first item that the type must carry one of if it has none of them."""
    if set(gear).isdisjoint(troop.must_carry):
        return (*gear, *troop.must_carry[:1])
    return tuple(gear)
