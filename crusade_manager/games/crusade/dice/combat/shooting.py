"""Shots at models and at buildings, and weapons that fail."""

from collections.abc import Sequence

from msgspec import Struct

from crusade_manager.core.dice import D6, FACES, Contest, Reroll, Side, Source
from crusade_manager.games.crusade.designer.sight import Sight, in_cover, range_steps
from crusade_manager.games.crusade.dice.catalogue import Fail
from crusade_manager.games.crusade.dice.combat import contest
from crusade_manager.games.crusade.dice.combat.models import (
    DiceCount,
    Harm,
    Model,
    defence,
    handful,
    harm_to,
)
from crusade_manager.games.crusade.dice.profiles import WeaponProfile


class Target(Struct, frozen=True):
    """One target of a shot."""

    model: Model
    sight: Sight = Sight()
    outer: bool = False
    """Under a blast, but not at its centre."""


class ShotOutcome(Struct, frozen=True):
    """What a shot did to one target, and to the weapon."""

    harm: Harm
    tie: bool
    fail: Fail


def attack_dice(shooter: Model, arm: WeaponProfile, target: Model) -> DiceCount:
    spreads = arm.template != "none" or bool(arm.effects & {"burn", "blast"})
    swarm = ("Against a swarm", spreads and "swarm" in target.profile.abilities)
    return handful(arm.dice, shooter, "to the attack dice", swarm, frenzied=False)


def defence_dice(shooter: Model, arm: WeaponProfile, aim: Target) -> DiceCount:
    return defence(
        aim.model,
        ("Cover", in_cover(aim.sight, arm.effects, aim.model.profile.size == "big")),
        ("Range", range_steps(aim.sight, arm.effects, shooter.profile.abilities)),
    )


def rerolls(arm: WeaponProfile, aimed: bool) -> tuple[Reroll, ...]:
    """The weapon's reroll, and then the one for aiming."""
    either = "reroll-opponent" in arm.effects
    own = (contest.reroll(0, either),) if either or "reroll" in arm.effects else ()
    return (*own, contest.reroll(0)) if aimed else own


def _attack_side(arm: WeaponProfile, dice: int) -> Side:
    return (
        Side("Attack", dice, 1, picks=True) if "plus-one" in arm.effects else Side("Attack", dice)
    )


def shoot(
    dice: Source, shooter: Model, arm: WeaponProfile, aim: Target, aimed: bool = False
) -> ShotOutcome:
    """One shot at one model. An overheat or explosion is left for `backfire`."""
    attack = attack_dice(shooter, arm, aim.model).dice
    sides = (
        _attack_side(arm, attack),
        Side("Defence", defence_dice(shooter, arm, aim).dice),
    )
    reading = contest.comparing(
        hits_back=False, alike=contest.alike_that_matter(arm), outer=aim.outer and attack > 1
    )
    return _shot(dice, dice.contest(Contest(sides, rerolls(arm, aimed)), reading), arm, aim.model)


def shoot_many(
    dice: Source, shooter: Model, arm: WeaponProfile, aims: Sequence[Target], aimed: bool = False
) -> tuple[ShotOutcome, ...]:
    """One roll of a blast or a line against each target's own defence. The first is aimed at."""
    first = aims[0].model
    side = _attack_side(arm, attack_dice(shooter, arm, first).dice)
    own = (contest.reroll(0),) * len(rerolls(arm, aimed))
    attack, _ = dice.hands(Contest((side, Side("Defence", 0)), own))
    shots = []
    for aim in aims:
        pool = D6 * defence_dice(shooter, arm, aim).dice
        faces = dice.by("defender").roll(pool, f"Defence of {aim.model.profile.name}", FACES)
        reading = contest.comparing(hits_back=False, alike=3, outer=aim.outer and len(attack) > 1)
        shots.append(_shot(dice, reading.of(attack, faces), arm, aim.model))
    return tuple(shots)


def _shot(
    dice: Source, compared: contest.Comparison, arm: WeaponProfile, target: Model
) -> ShotOutcome:
    if compared.tie:
        verdict = "wins" if compared.hits else "does not win"
        dice.explain("The highest dice tie. On the dice below them, the attack {}.", verdict)
    harm = harm_to(target, compared.hits, compared.tie, arm.effects)
    return ShotOutcome(harm, compared.tie, contest.fail_of(arm, compared.alike))


def unaimed_attack(
    dice: Source, purpose: str, attack: int, target: Model, effects: frozenset[str] = frozenset()
) -> Harm:
    """An attack that nobody aims, such as a fall or falling masonry."""
    sides = (Side(purpose, attack), Side("Defence", defence(target).dice))
    compared = dice.contest(Contest(sides), contest.comparing(hits_back=False))
    return harm_to(target, compared.hits, compared.tie, effects)


def backfire(dice: Source, bearer: Model, arm: WeaponProfile) -> Harm:
    """What a weapon that overheats or explodes does to its bearer, with its own dice."""
    return unaimed_attack(dice, "The failed weapon", max(arm.dice, 1), bearer, arm.effects)
