"""The rolls that are not attacks: commanding, moving, unjamming and collapsing buildings."""

from functools import cache
from typing import Literal

from msgspec import Struct

from crusade_manager.core.dice import D6, SUM, Die, Reading, Source, at_least
from crusade_manager.games.crusade.dice.combat.models import DiceCount, Harm, Model, handful
from crusade_manager.games.crusade.dice.combat.shooting import unaimed_attack
from crusade_manager.games.crusade.dice.profiles import Profile, WeaponProfile

Building = Literal["shack", "hab-block", "industrial", "bunker", "catwalk"]
BUILDING_DICE: dict[Building, int] = {
    "shack": 2,
    "hab-block": 3,
    "industrial": 4,
    "bunker": 5,
    "catwalk": 2,
}
COMMAND_FROM = 5
INCHES_A_DIE = 2
"""The inches of a fall that make one attack die."""


class Leap(Struct, frozen=True):
    """How a jump or a climb went."""

    made: bool
    harm: Harm = Harm()


@cache
def _alike(enough: int) -> Reading[tuple[int, tuple[int, ...]]]:
    """The most dice alike, up to `enough`, and the faces. After that only a 1 is remembered."""

    def add(so_far: tuple[int, tuple[int, ...]], _: Die, face: int) -> tuple[int, tuple[int, ...]]:
        faces = (*so_far[1], face)
        most = max(so_far[0], faces.count(face))
        if most >= enough:
            return enough, (1,) if 1 in faces else ()
        return most, tuple(sorted(faces))

    return Reading("dice that are alike", (0, ()), add)


def command_points(dice: Source, cmd: int) -> int:
    return dice.roll(D6 * cmd, "Command dice", at_least(COMMAND_FROM))


def shamble(dice: Source) -> int:
    """The inches that a shambling model may move."""
    return dice.roll(D6 * 2, "Shamble", SUM)


def unjam(dice: Source, arm: WeaponProfile, bearer: Model | None = None) -> bool:
    """Whether a jam clears, which takes no two dice alike. A hurt `bearer` rolls fewer."""
    count = handful(arm.dice, bearer, "to the dice", frenzied=False).dice if bearer else arm.dice
    return dice.roll(D6 * count, "Unjam", _alike(2))[0] < 2


def leap_dice(model: Model, inches: int, jumping: bool) -> DiceCount:
    """The dice of a jump or a climb: one an inch. More dice are more likely to fail."""
    abilities = model.profile.abilities
    changes = (
        ("Heavy", "heavy" in abilities),
        ("Swift", -1 if "swift" in abilities else 0),
        ("Trot", -2 if jumping and "trot" in abilities else 0),
    )
    return handful(inches, model, "to the dice", *changes, frenzied=False)


def jump(dice: Source, model: Model, inches: int, height: int, hurt: bool = True) -> Leap:
    """A jump across `inches`, over a drop of `height`. Without `hurt`, injuries take no dice."""
    if "fly" in model.profile.abilities:
        return Leap(True)
    tried = _leap(dice, model if hurt else Model(model.profile), inches, jumping=True)
    if tried.made:
        return tried
    return Leap(False, Harm(dice.step(fall, model, height).hits, tried.harm.knocked_down))


def climb(dice: Source, model: Model, inches: int, hurt: bool = True) -> Leap:
    """A climb without a ladder. Trot rules it out, even with Climb."""
    abilities = model.profile.abilities
    if abilities & {"fly", "climb", "trot"}:
        return Leap("fly" in abilities or "trot" not in abilities)
    return _leap(dice, model if hurt else Model(model.profile), inches, jumping=False)


def _leap(dice: Source, model: Model, inches: int, jumping: bool) -> Leap:
    pool = D6 * leap_dice(model, inches, jumping).dice
    most, faces = dice.roll(pool, "Jump" if jumping else "Climb", _alike(2))
    return Leap(most < 2, Harm(0, 1 in faces and "heavy" not in model.profile.abilities))


def fall(dice: Source, model: Model, height: int) -> Harm:
    if height < INCHES_A_DIE or "fly" in model.profile.abilities:
        return Harm()
    return unaimed_attack(dice, "The fall", height // INCHES_A_DIE, model)


def check_collapse(dice: Source, hits: int) -> Literal["stands", "cracks", "collapses"]:
    """The fate of a building that has been hit, with `hits` on it. A crack is one hit more."""
    most, _ = dice.roll(D6 * hits, "Collapse check", _alike(3))
    return "collapses" if most == 3 else "cracks" if most == 2 else "stands"


def structure(building: Building) -> Model:
    """A building as a target. It keeps all its dice, and only a collapse destroys it."""
    walls = Profile(
        name=building.replace("-", " "),
        defence=BUILDING_DICE[building],
        hits=10**6,
        size="big",
        unarmed=WeaponProfile(name="Walls", dice=0),
        abilities=frozenset({"tough", "heavy"}),
    )
    return Model(walls)
