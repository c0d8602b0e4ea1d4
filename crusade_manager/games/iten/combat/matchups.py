"""Figures set against each other: duels, and the numbers of a match-up grid."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.dice import Source, odds_of
from crusade_manager.core.duels import Duel, Ending, ending, fight
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.situations import CellAttack, Figure, Measure
from crusade_manager.games.iten.catalogue import Faction, TroopType, Vehicle
from crusade_manager.games.iten.combat.attacks import exchange, resolve
from crusade_manager.games.iten.combat.grit import stands_up
from crusade_manager.games.iten.combat.situations.wording import face
from crusade_manager.games.iten.combat.stock import stock_unit
from crusade_manager.games.iten.combat.strikes import (
    IN_THE_OPEN,
    Circumstances,
    HitRoll,
    Strike,
    blow,
    shot,
    shot_roll,
)
from crusade_manager.games.iten.combat.vehicles import Damage, damage
from crusade_manager.games.iten.profiles import (
    Attack,
    Profile,
    UnitProfile,
    VehicleProfile,
    is_melee_weapon,
    profile_of,
    profiles_of,
)

DUEL_POLICY = (
    "Both start on their feet, in contact, and strike at the same time with the weapon that is"
    " likeliest to take the other out. Every turn, a knocked-down figure first tries to"
    " stand. Nobody shoots, uses a power, tests for Terror or breaks off, and vehicles do not duel."
)
_NO_FIGHT = Duel(Fraction(0), Fraction(0), Fraction(0), Fraction(1))


def figures(catalogue: Catalogue, army: ArmyList) -> tuple[Figure, ...]:
    """A list's units as the Resolver offers them."""
    profiles = profiles_of(catalogue, army)
    crews = [profile for profile in profiles if isinstance(profile, Profile) and profile.crew]
    noses = sum(profile.count for profile in profiles if "nose-for-trouble" in profile.effects)
    return tuple(_figure(_with_nose(_crewed(profile, crews), noses)) for profile in profiles)


def _with_nose(profile: UnitProfile, noses: int) -> UnitProfile:
    """A figure as it would roll for initiative, given how many in its list have Nose for Trouble.

    Only another figure's counts.
    """
    own = 1 if "nose-for-trouble" in profile.effects else 0
    if isinstance(profile, Profile) and noses > own:
        return replace(profile, effects=profile.effects | {"nose-for-trouble"})
    return replace(profile, effects=profile.effects - {"nose-for-trouble"})


def _crewed(profile: UnitProfile, crews: list[Profile]) -> UnitProfile:
    """A vehicle's guns with the SV of its best gunner."""
    if isinstance(profile, Profile):
        return profile
    sv = max((crew.sv for crew in crews if crew.aboard == profile.key), default=0)
    return replace(profile, attacks=tuple(replace(a, to_hit=a.bonus + sv) for a in profile.attacks))


def _figure(profile: UnitProfile) -> Figure:
    type_name = "" if profile.name == profile.type_name else profile.type_name
    detail = ": ".join(filter(None, (type_name, profile.summary)))
    return Figure(profile.name, profile, detail, profile.count, profile.key)


def types(catalogue: Catalogue) -> tuple[Figure, ...]:
    """Each type with its usual gear, abilities and powers."""
    anywhere = catalogue.all(Faction)[0].id

    def stock(faction: str, unit: Unit) -> Figure:
        army = ArmyList(game="iten", name="", faction=faction or anywhere, limit=0)
        return _figure(_with_nose(profile_of(catalogue, army, unit), 0))

    found = [stock(t.faction, stock_unit(catalogue, t)) for t in catalogue.all(TroopType)]
    return (*found, *(stock("", Unit(type=vehicle.id)) for vehicle in catalogue.all(Vehicle)))


def gunner(unit: UnitProfile, gun: Attack) -> Profile:
    """Whoever fires `gun`: the figure itself, or a vehicle's gunner."""
    return unit if isinstance(unit, Profile) else Profile(sv=gun.to_hit - gun.bonus)


@lru_cache(maxsize=4096)
def chance_out(strike: Strike) -> Fraction:
    """The chance that a strike takes its target out."""
    return odds_of(resolve, strike).get("out", Fraction(0))


def best_blow(attacker: Profile, target: Profile, down: bool = False) -> Strike:
    """The blow that is likeliest to take the target out, and then to hit it."""
    how = Circumstances(down=down)
    return blow(attacker, _best_weapon(attacker, target, how), target, how)


def _best_weapon(attacker: Profile, target: Profile, how: Circumstances = IN_THE_OPEN) -> Attack:
    def merit(weapon: Attack) -> tuple[Fraction, int]:
        strike = blow(attacker, weapon, target, how)
        return chance_out(strike), -strike.hit_roll.needed

    return max(
        list(filter(is_melee_weapon, attacker.attacks)) or [attacker.melee_attack], key=merit
    )


def duel(first: UnitProfile, second: UnitProfile) -> Duel:
    """The odds of a fight to the finish between two figures, under `DUEL_POLICY`."""
    if not (isinstance(first, Profile) and isinstance(second, Profile)):
        return _NO_FIGHT
    on_second = {down: best_blow(first, second, down) for down in (False, True)}
    on_first = {down: best_blow(second, first, down) for down in (False, True)}

    def one_turn(dice: Source, lying: tuple[bool, bool]) -> tuple[bool, bool] | Ending:
        first_down = lying[0] and not stands_up(dice, first)
        second_down = lying[1] and not stands_up(dice, second)
        to_second, to_first = exchange(
            dice,
            None if first_down else on_second[second_down],
            None if second_down else on_first[first_down],
        )
        return ending(to_first == "out", to_second == "out") or (
            first_down or to_first == "knocked-down",
            second_down or to_second == "knocked-down",
        )

    return fight(one_turn, (False, False))


def _best_gun(mine: UnitProfile, theirs: UnitProfile) -> Attack | None:
    """The gun that is likeliest to take the target out, and then to hit it."""
    guns = [attack for attack in mine.attacks if attack.range]
    return max(
        guns, key=lambda g: (_chance_shot(gunner(mine, g), g, theirs), g.to_hit), default=None
    )


def _shooting(mine: UnitProfile, theirs: UnitProfile) -> Fraction | None:
    gun = _best_gun(mine, theirs)
    return _chance_shot(gunner(mine, gun), gun, theirs) if gun else None


def _shot_needs(mine: UnitProfile, theirs: UnitProfile) -> str:
    gun = _best_gun(mine, theirs)
    if gun and isinstance(theirs, Profile):
        return _rolls(shot(gunner(mine, gun), gun, theirs))
    return _face(shot_roll(gunner(mine, gun), gun, theirs)) if gun else ""


def _shot_attack(mine: UnitProfile, theirs: UnitProfile) -> CellAttack:
    gun = _best_gun(mine, theirs)
    return CellAttack(
        "shoot" if isinstance(theirs, Profile) else "vehicle", gun.name if gun else ""
    )


def _blow_attack(mine: Profile, theirs: Profile) -> CellAttack:
    return CellAttack("melee", _best_weapon(mine, theirs).name)


def _blow_needs(mine: Profile, theirs: Profile) -> str:
    return _rolls(best_blow(mine, theirs))


def _rolls(strike: Strike) -> str:
    """The roll to hit, and then the faces of the Grit roll that take the target out."""
    if strike.hit_roll.needed > 6:
        return _face(strike.hit_roll)
    highest = min(strike.save.grit - strike.save.modifier - 1, 6)
    fatal = "none" if highest < 1 else "1" if highest == 1 else f"1–{highest}"
    return f"{_face(strike.hit_roll)} / {fatal}"


def _face(hit_roll: HitRoll) -> str:
    return "No hit" if hit_roll.needed > 6 else face(hit_roll.needed)


def _chance_shot(shooter: Profile, gun: Attack, target: UnitProfile) -> Fraction:
    if isinstance(target, Profile):
        return chance_out(shot(shooter, gun, target))
    odds = odds_of(damage, shot_roll(shooter, gun, target))
    stops: tuple[Damage, ...] = ("engine", "fire", "explodes")
    return sum((odds.get(result, Fraction()) for result in stops), Fraction())


def _striking(mine: UnitProfile, theirs: UnitProfile) -> Fraction | None:
    if isinstance(mine, Profile) and isinstance(theirs, Profile):
        return chance_out(best_blow(mine, theirs))
    return None


def _duelling(mine: UnitProfile, theirs: UnitProfile) -> Fraction | None:
    if isinstance(mine, VehicleProfile) or isinstance(theirs, VehicleProfile):
        return None
    return duel(mine, theirs).first_wins


_TO_HIT = "Each cell has the roll to hit, then the Grit rolls that take a figure out."
MEASURES = (
    Measure(
        "shoot",
        "One shot",
        "The chance that one shot of my best gun takes out a figure, or immobilises or wrecks a"
        " vehicle, that stands still in the open and in range. A grenade is taken to land on it,"
        " and a flamethrower counts its first target. A weapon with no range, such as a Burna,"
        " is for melee only.",
        _shooting,
        _shot_needs,
        _TO_HIT,
        _shot_attack,
    ),
    Measure(
        "melee",
        "One blow",
        "The chance that one blow of my best weapon takes it out.",
        _striking,
        _blow_needs,
        _TO_HIT,
        _blow_attack,
    ),
    Measure("duel", "Duel", f"The chance that mine alone is left. {DUEL_POLICY}", _duelling),
)
