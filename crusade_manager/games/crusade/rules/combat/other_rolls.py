"""The rolls that are not attacks: moving, falling, unjamming and rising again."""

from typing import Literal

from crusade_manager.core.dice import Source
from crusade_manager.core.situations import Modifier
from crusade_manager.games.crusade.designer.modifiers import added, applying
from crusade_manager.games.crusade.rules.combat.models import Blow, Harm, Model, apply_blow, suffer
from crusade_manager.games.crusade.rules.combat.rolls import RED, total_of
from crusade_manager.games.crusade.rules.pool import Pool
from crusade_manager.games.crusade.rules.profiles import Profile, WeaponProfile

MASONRY = Pool(red=2)
SHAMBLE = Pool(red=2, bonus=4)
INCHES_A_HIT = 4
"""The inches of a fall that make one hit."""
HIGHEST_JUMP = 3
Horror = Literal["dead", "languishing", "last-attack", "alive"]
HORROR: tuple[Horror, ...] = ("dead", "languishing", "last-attack", "alive")


def agility(profile: Profile) -> Pool:
    """The dice for a jump or a scrabble."""
    return Pool(*divmod(profile.move, 2))


def jump_needs(profile: Profile, up: int, dive: bool) -> tuple[Modifier, ...]:
    """What adds to the distance to give the roll that a jump needs."""
    return applying(
        "to the roll needed",
        ("Armour", profile.armour),
        ("Jumping up", 2 * up),
        ("Dive attack", 1 if dive else 0),
        ("Leap", -3 if "leap" in profile.abilities else 0),
        ("Trot", -2 if "trot" in profile.abilities else 0),
    )


def jumps_freely(profile: Profile, distance: int, up: int, dive: bool) -> bool:
    return (distance <= 1 and not up and not dive) or bool(profile.abilities & {"fly", "jump-pack"})


def jump(dice: Source, profile: Profile, distance: int, up: int = 0, dive: bool = False) -> bool:
    """Whether it gets across. If not, it falls."""
    if jumps_freely(profile, distance, up, dive):
        return True
    needed = distance + added(jump_needs(profile, up, dive))
    return total_of(dice, agility(profile), "Jump") >= needed


def scrabble(dice: Source, profile: Profile) -> bool:
    """Whether a model gets up a surface without a ladder."""
    if profile.abilities & {"fly", "jump-pack"}:
        return True
    if profile.abilities & {"climb", "trot"}:
        return "trot" not in profile.abilities
    return total_of(dice, agility(profile), "Scrabble") > profile.armour


def fall(dice: Source, model: Model, height: int, dive: bool = False) -> Harm:
    """What a fall does to a model. A failed dive stuns even where the fall does not."""
    if "fly" in model.profile.abilities:
        return Harm(model)
    harm = apply_blow(dice, height // INCHES_A_HIT, Blow(grazes=("stun",), area=True), model)
    if dive and not harm.grazed and not harm.model.out:
        return Harm(suffer(dice, harm.model, "stun"), harm.hits)
    return harm


def buried(dice: Source, model: Model) -> Harm:
    """What a building's collapse does to a model inside."""
    margin = total_of(dice, MASONRY, "The collapse") - model.profile.armour
    return apply_blow(dice, margin, Blow(grazes=("wound",), area=True), model)


def unjam(dice: Source, arm: WeaponProfile) -> bool:
    """Whether a jam clears, which takes nothing but blanks."""
    return total_of(dice, Pool(arm.dice.red, arm.dice.white), "Unjam") == 0


def shamble(dice: Source) -> int:
    """The inches that a shambling model may move."""
    return total_of(dice, SHAMBLE, "Shamble")


def horror(dice: Source) -> Horror:
    """What becomes of a Horror that has been killed."""
    return HORROR[dice.die(RED, "Horror")]
