"""Damaging vehicles, ramming, and getting out of them."""

from typing import Literal

from crusade_manager.core.dice import D6, Source
from crusade_manager.games.iten.combat.attacks import backfire, narrate_hit
from crusade_manager.games.iten.combat.grit import Harm, Hazard
from crusade_manager.games.iten.combat.strikes import HitRoll, hit_roll_of
from crusade_manager.games.iten.profiles import Profile, VehicleProfile

_Fault = Literal["steering", "gearbox", "brakes", "engine"]
Damage = Literal["miss", "armour", "crew", "weapon", _Fault, "fire", "explodes"]
DAMAGE_TABLE: tuple[Damage, ...] = (
    *("armour", "armour", "crew", "crew", "weapon", "weapon"),
    *("steering", "gearbox", "brakes", "engine", "fire", "explodes"),
)
"""By score, from 1. Anything higher counts as the last."""
SAFE_SPEED = 9


def damage(dice: Source, hit_roll: HitRoll, purpose: str = "To hit") -> Damage:
    """The roll to hit a vehicle, and then the damage die plus the margin of the hit."""
    return _damage_from(dice, hit_roll, dice.die(D6, purpose))


def desperate_damage(dice: Source, hit_roll: HitRoll, shooter: Profile) -> tuple[Damage, Harm]:
    """The damage that a Desperate Shot does to a vehicle, and the harm to the shooter."""
    face = dice.die(D6, "To hit")
    return _damage_from(dice, hit_roll, face), backfire(dice, shooter) if face == 1 else "miss"


def _damage_from(dice: Source, hit_roll: HitRoll, face: int) -> Damage:
    narrate_hit(dice, hit_roll, face >= hit_roll.needed)
    if face < hit_roll.needed:
        return "miss"
    excess = face - hit_roll.shortfall
    score = dice.die(D6, "Damage") + excess
    if excess:
        dice.explain(
            "Adding the {} by which the hit beat the armour, the score is {}.", excess, score
        )
    return DAMAGE_TABLE[min(score, len(DAMAGE_TABLE)) - 1]


def ram_roll(rammer: VehicleProfile, inches: int, target: VehicleProfile) -> HitRoll:
    """The attack of a vehicle that has moved `inches`. Into a wall, it is its own `target`."""
    if "ram" in rammer.effects:
        speed = (f'{inches}" with a ram', inches // 3 * 2)
    else:
        speed = (f'{inches}" moved', inches // 2)
    return hit_roll_of([speed], target.armour)


def rebound_roll(rammer: VehicleProfile) -> HitRoll:
    """The attack that a rammed vehicle makes in return."""
    return hit_roll_of([("Being rammed", 2)], rammer.armour)


def collision(
    dice: Source, rammer: VehicleProfile, inches: int, target: VehicleProfile
) -> tuple[Damage, Damage]:
    """The damage to the target and to the rammer. Both then stop."""
    dealt = dice.step(damage, ram_roll(rammer, inches, target), "Rammer to hit")
    return dealt, dice.by("defender").step(damage, rebound_roll(rammer), "Rammed vehicle to hit")


def bailing_out(inches: int, skimmer: bool) -> Hazard:
    """The hazard of leaving a vehicle that is moving `inches`."""
    fall: Harm = "out" if skimmer or inches > SAFE_SPEED else "knocked-down"
    return Hazard("Grit roll to bail out", fall if inches else "unharmed")
