"""Shots at models and at buildings, and weapons that turn on their bearers."""

from typing import Literal

from msgspec import Struct

from crusade_manager.core.dice import Source
from crusade_manager.core.situations import Modifier
from crusade_manager.core.words import points, signed
from crusade_manager.games.crusade.designer.modifiers import added, applying
from crusade_manager.games.crusade.designer.sight import Sight, in_cover, range_steps
from crusade_manager.games.crusade.rules.combat.models import Blow, Harm, Model, apply_blow
from crusade_manager.games.crusade.rules.combat.rolls import (
    EITHER,
    FAIL_MAXES,
    OWN,
    Roller,
    contested,
    total_of,
)
from crusade_manager.games.crusade.rules.profiles import WeaponProfile

Structure = Literal["building", "armoured-building", "barricade", "catwalk"]
STRUCTURES: dict[Structure, tuple[int, int]] = {
    "building": (1, 10),
    "armoured-building": (2, 10),
    "barricade": (2, 1),
    "catwalk": (3, 1),
}
"""The armour and the hits of each, or of one sector."""
_ROLL = "to the roll"


class Target(Struct, frozen=True):
    """One target of a shot."""

    model: Model
    sight: Sight = Sight()
    outer: bool = False
    """Under a blast, but not at its centre."""
    obstacle: bool = False
    """A knockback would drive it into something."""
    vehicle: bool = False
    split: int = 0
    """The points of the roll that split fire gives to other targets."""


class WeaponRoll(Struct, frozen=True):
    """A weapon's roll, which may hit several targets. Both numbers include its bonus."""

    total: int
    highest: int
    failed: bool


def may_reroll(shooter: Model, arm: WeaponProfile) -> bool:
    own = not arm.effects.isdisjoint(("reroll", "reroll-opponent"))
    return own or "targeter" in shooter.profile.abilities


def jinks(arm: WeaponProfile, target: Model) -> bool:
    """Whether a target may have the shooter reroll a die."""
    free = not target.stunned and "no-opponent-reroll" not in arm.effects
    return free and "jink" in target.profile.abilities and "minus-reroll" not in arm.effects


def fire(
    dice: Source, arm: WeaponProfile, *, reroll: bool, jink: bool = False, outer: bool = True
) -> WeaponRoll:
    """Roll the weapon. Without `outer`, no target needs `highest`, and the odds are faster."""
    maxes = 0 if arm.fail == "none" else FAIL_MAXES
    highest = outer and "blast" in arm.effects
    ours = Roller("Attack", arm.dice, OWN if reroll else 0, maxes, highest)
    rolled = contested(dice, ours, Roller("Target", rerolls=EITHER if jink else 0))
    return WeaponRoll(rolled.margin, rolled.highest + arm.dice.bonus, rolled.maxed[0])


def roll_modifiers(shooter: Model, arm: WeaponProfile, aim: Target) -> tuple[Modifier, ...]:
    """What is added to a shot's roll or taken from it, each with its reason."""
    return applying(
        _ROLL,
        ("Range", -range_steps(aim.sight, arm.effects, shooter.profile.abilities)),
        ("Armour Piercing", _pierces(arm, aim.model.profile.armour)),
        ("Penetrating", 1 if aim.vehicle and "penetrating" in arm.effects else 0),
        ("Target is latched on to", 1 if aim.model.latched else 0),
        ("Shooter is latched on to", -1 if shooter.latched else 0),
        ("Split fire", -aim.split),
    )


def armour_modifiers(arm: WeaponProfile, aim: Target) -> tuple[Modifier, ...]:
    """What is added to the target's armour or taken from it, each with its reason."""
    profile, sight = aim.model.profile, aim.sight
    if "ignores-armour" in arm.effects:
        return applying("to armour", ("Ignores armour", -profile.armour))
    small = profile.size == "small" and sight.cover is None
    if small:
        sight = Sight(sight.range, "front", sight.still)
    tall = profile.size == "big" or "tall" in profile.abilities
    covered = sight.range >= 1 and in_cover(sight, arm.effects, tall)
    return applying("to armour", ("Small" if small else "Cover", 1 if covered else 0))


def least_to_damage(shooter: Model, arm: WeaponProfile, aim: Target) -> int:
    """What the dice of a shot must show to do one hit. It may be below 0."""
    armour = aim.model.profile.armour + added(armour_modifiers(arm, aim))
    return armour - added(roll_modifiers(shooter, arm, aim)) - arm.dice.bonus + 1


def _pierces(arm: WeaponProfile, armour: int) -> bool:
    return armour > 0 and "armour-piercing" in arm.effects and "ignores-armour" not in arm.effects


def hit(dice: Source, rolled: WeaponRoll, shooter: Model, arm: WeaponProfile, aim: Target) -> Harm:
    """Apply a roll to one target."""
    profile = aim.model.profile
    roll = rolled.highest if aim.outer and "blast" in arm.effects else rolled.total
    to_roll, to_armour = roll_modifiers(shooter, arm, aim), armour_modifiers(arm, aim)
    roll += added(to_roll)
    armour = profile.armour + added(to_armour)
    if arm.dice.bonus:
        dice.explain("{}: {} to the roll.", arm.name, signed(arm.dice.bonus))
    for modifier in (*to_roll, *to_armour):
        dice.explain("{}.", modifier)
    dice.explain("That is {} against armour {}.", points(roll), armour)
    blow = Blow(
        grazes=(arm.graze,),
        effects=arm.effects | (shooter.profile.abilities & {"poison"}),
        kind="shot",
        area=_covers_area(arm),
        obstacle=aim.obstacle,
    )
    return apply_blow(dice, roll - armour, blow, aim.model, roll > _pierces(arm, profile.armour))


def _covers_area(arm: WeaponProfile) -> bool:
    return arm.template != "none" or "blast" in arm.effects


def shoot(
    dice: Source, shooter: Model, arm: WeaponProfile, aim: Target, snap: bool = False
) -> tuple[Harm, bool]:
    """One shot at one model: its harm, and whether the weapon failed."""
    reroll = may_reroll(shooter, arm) and not snap
    rolled = fire(dice, arm, reroll=reroll, jink=jinks(arm, aim.model), outer=aim.outer)
    return hit(dice, rolled, shooter, arm, aim), rolled.failed


def backfire(dice: Source, bearer: Model, arm: WeaponProfile) -> Harm:
    """The dice of a weapon that explodes or malfunctions, against a model's armour."""
    roll = total_of(dice, arm.dice, "The failed weapon")
    return hit(dice, WeaponRoll(roll, roll, False), bearer, arm, Target(bearer, Sight(0)))


def structure_modifiers(
    shooter: Model, arm: WeaponProfile, structure: Structure, sight: Sight, forcing: bool = False
) -> tuple[Modifier, ...]:
    """What adds to a roll against a structure. Each point above its armour is a hit."""
    armour, hits = STRUCTURES[structure]
    building = hits > 1
    spreads = _covers_area(arm) or "line" in arm.effects
    return applying(
        _ROLL,
        ("Range", -range_steps(sight, arm.effects, shooter.profile.abilities)),
        ("Armour Piercing", _pierces(arm, armour)),
        ("Ignores armour", armour if "ignores-armour" in arm.effects else 0),
        ("Penetrating", 1 if building and "penetrating" in arm.effects else 0),
        ("Area or line effect", 1 if building and spreads and not forcing else 0),
    )
