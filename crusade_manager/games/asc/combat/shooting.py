"""One ranged attack on one target."""

from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.dice import D12, Reading, Source, at_least
from crusade_manager.games.asc.entries import Effect, Object, Supply, Weapon
from crusade_manager.games.asc.hit_roll import SIDES, HitRoll
from crusade_manager.games.asc.profiles import Profile

Stance = Literal["exposed", "cover", "prone"]
Sort = Literal["model", "unmanoeuvrable", "door", "cyst", "objective"]

PORTAL_PASSES = 5
SHIELD_BONUS = 1
BEAMER_NEEDS: dict[Sort, int] = {
    "model": 7,
    "unmanoeuvrable": 5,
    "door": 4,
    "cyst": 4,
    "objective": 3,
}


class Shot(Struct, frozen=True):
    """A weapon fired in one way, snap or aimed. Any other roll against armour is one too."""

    roll: HitRoll
    effect: Effect = "none"
    area: bool = False
    supply: Supply = "unlimited"
    ammo: int = 0
    fate: int = 0
    """The firer's Fate points."""
    fate_to_kill: bool = False
    """The policy: the firer spends one on a miss."""


class Target(Struct, frozen=True):
    """A model or an object, as it stands towards one attack."""

    exposed: int
    in_cover: int
    stance: Stance = "exposed"
    sort: Sort = "model"
    armoured: bool = False
    """In power or Terminator armour."""
    shielded: bool = False
    """It has a storm shield or boneswords, and the firer is within its fire arc."""
    fate: int = 0
    name: str = ""


class ShotResult(Struct, frozen=True, kw_only=True):
    """What came of a shot."""

    killed: bool = False
    out_of_ammo: bool = False
    stopped: bool = False
    """By a portal."""
    firer_fate: int = 0
    target_fate: int = 0
    """The Fate points that each spent."""


def shot_of(weapon: Weapon, aimed: bool, fate: int = 0) -> Shot | None:
    """A weapon's shot, or None if it cannot be fired in that way or harms nobody."""
    roll = weapon.aimed if aimed else weapon.snap
    if roll is None or weapon.effect == "blind":
        return None
    return Shot(roll, weapon.effect, weapon.area, weapon.supply, weapon.ammo, fate)


def target_of(profile: Profile, stance: Stance = "exposed", faces_firer: bool = True) -> Target:
    """A model as a target. Against a grenade or a bomb, `faces_firer` is False: no shield helps."""
    return Target(
        profile.exposed,
        profile.in_cover,
        stance,
        "unmanoeuvrable" if profile.unmanoeuvrable else "model",
        armoured=profile.suit != "none",
        shielded=faces_firer and "shield" in profile.traits,
        fate=profile.fate,
        name=profile.name,
    )


def object_target(target: Object) -> Target:
    return Target(target.armour, target.armour, sort=target.sort, name=target.name)


def is_sheltered(shot: Shot, target: Target) -> bool:
    """Whether the target uses its in-cover armour."""
    if shot.effect == "flamer":
        return False
    return target.stance == "prone" or (target.stance == "cover" and not shot.area)


def score_needed(shot: Shot, target: Target) -> int:
    """What a die and its modifier must come to."""
    if shot.effect == "beamer":
        return BEAMER_NEEDS[target.sort]
    armour = target.in_cover if is_sheltered(shot, target) else target.exposed
    return armour + SHIELD_BONUS if target.shielded else armour


def roll_against(shot: Shot, target: Target) -> HitRoll:
    """The shot's roll against this target: hellfire loses its modifier against armour."""
    return HitRoll(shot.roll.dice) if shot.effect == "hellfire" and target.armoured else shot.roll


def face_needed(shot: Shot, target: Target) -> int:
    """The lowest face that kills. It may be beyond either end of the die."""
    return score_needed(shot, target) - roll_against(shot, target).modifier


@cache
def _hit_and_empty(face: int, ammo: int) -> Reading[tuple[bool, bool]]:
    label = f"any die of {face} or more" + (f", and any of {ammo} or less" if ammo else "")
    return Reading(
        label, (False, False), lambda was, _, die: (was[0] or die >= face, was[1] or die <= ammo)
    )


def roll_to_hit(dice: Source, shot: Shot, target: Target) -> ShotResult:
    """Roll a shot's dice, and offer any Fate points. Ammo is read from the dice as they fell."""
    face = face_needed(shot, target)
    reading = _hit_and_empty(face, shot.ammo if shot.supply == "limited" else 0)
    purpose = f"To hit {target.name}".strip()
    hit, empty = dice.roll(D12 * shot.roll.dice, purpose, reading)
    if dice.narrating:
        score = max(dice.shown) + roll_against(shot, target).modifier
        verdict = "a hit" if hit else "a miss"
        dice.explain("Scores {} against {}: {}.", score, score_needed(shot, target), verdict)
    forced = saved = False
    if hit and target.fate and face > 1:
        prompt = (
            f"Does {dice.name_of('defender', 'the target')} spend a Fate point to make it miss?"
        )
        saved = dice.by("defender").confirm(prompt, policy=True)
    elif not hit and shot.fate and face <= SIDES:
        forced = dice.confirm("Spend a Fate point to make it hit?", policy=shot.fate_to_kill)
    if saved or forced:
        dice.say("A Fate point makes it {}.", "miss" if saved else "hit")
    return ShotResult(
        killed=forced or (hit and not saved),
        out_of_ammo=empty or shot.supply == "single-shot",
        firer_fate=int(forced),
        target_fate=int(saved),
    )


def fire_at_nothing(dice: Source, shot: Shot) -> bool:
    """Whether a shot that cannot hit, as at a holo image, empties its weapon."""
    if shot.supply != "limited":
        return shot.supply == "single-shot"
    return dice.roll(D12 * shot.roll.dice, "Ammo", _hit_and_empty(SIDES + 1, shot.ammo))[1]


def portals_passed(dice: Source, portals: int) -> int:
    """How many of the portals on its way a shot gets through before one stops it."""
    for passed in range(portals):
        if not dice.roll((D12,), f"Through a portal, on {PORTAL_PASSES}+", at_least(PORTAL_PASSES)):
            dice.say("The portal stops it.")
            return passed
    return portals


def fire(dice: Source, shot: Shot, target: Target, portals: int = 0) -> ShotResult:
    """Resolve one shot, after rolling for so many `portals` in its way."""
    if portals and dice.step(portals_passed, portals) < portals:
        return ShotResult(stopped=True, out_of_ammo=shot.supply == "single-shot")
    return roll_to_hit(dice, shot, target)


def keep_firing(dice: Source, shot: Shot, target: Target, portals: int, shots: int) -> ShotResult:
    """Fire up to `shots` times, until the target is dead or the weapon is empty."""
    fired = dice.step(fire, shot, target, portals)
    if shots == 1 or fired.killed or fired.out_of_ammo:
        return fired
    weakened = replace(target, fate=target.fate - fired.target_fate)
    rest = dice.step(keep_firing, shot, weakened, portals, shots - 1)
    spent = fired.target_fate + rest.target_fate
    return replace(rest, stopped=fired.stopped or rest.stopped, target_fate=spent)
