"""Rolling shots and blows, singly and several at a time."""

from collections.abc import Sequence
from functools import partial

from crusade_manager.core.dice import D6, Die, Source
from crusade_manager.games.iten.combat.grit import HARMS, Harm, grit_roll, reaching
from crusade_manager.games.iten.combat.strikes import HitRoll, Save, Strike, total
from crusade_manager.games.iten.profiles import Profile

BLAST_RADIUS = 3
_ON_TARGET = 1
SCATTER = Die("scatter die", (_ON_TARGET, _ON_TARGET, 2, 2, 2, 2), labels=("Hit", "Arrow"))


def narrate_hit(dice: Source, hit_roll: HitRoll, hit: bool) -> None:
    """Put the roll to hit that was just made into words."""
    if not dice.narrating:
        return
    face, bonus = dice.shown[0], total(hit_roll.bonuses)
    armour = hit_roll.armour + total(hit_roll.protection)
    if face == 1:
        dice.explain("A 1 always misses.")
    else:
        score = f"{face} {'−' if bonus < 0 else '+'} {abs(bonus)} = {face + bonus}"
        dice.explain("{} against armour {}: {}.", score, armour, "a hit" if hit else "a miss")


def wound(dice: Source, save: Save) -> Harm:
    """What one hit does."""
    return grit_roll(dice.by("defender"), save.grit, save.modifier, save.reroll)


def resolve(dice: Source, strike: Strike, purpose: str = "To hit") -> Harm:
    """Roll to hit, then Grit, and return the harm. Of several sure hits the worst counts."""
    if not strike.sure_hits:
        hit = dice.roll((D6,), purpose, reaching(strike.hit_roll.needed))
        narrate_hit(dice, strike.hit_roll, hit)
        return wound(dice, strike.save) if hit else "miss"
    worst: Harm = "unharmed"
    for _ in range(strike.sure_hits):
        if worst != "out":
            worst = max(worst, wound(dice, strike.save), key=HARMS.index)
    return worst


def felled(harm: str) -> bool:
    """Whether it earns the second attack of Gun Kata or Combat Master."""
    return harm in ("knocked-down", "out")


def backfire(dice: Source, shooter: Profile) -> Harm:
    """The harm to a shooter whose Desperate Shot has rolled a 1."""
    dice.say("The gun explodes in the shooter's hands.")
    return grit_roll(dice, shooter.grit, shooter.grit_bonus)


def desperate_shot(dice: Source, strike: Strike, shooter: Profile) -> tuple[Harm, Harm]:
    """The harm to the target and to the shooter, for whom "miss" is that the gun held."""
    face = dice.die(D6, "To hit")
    narrate_hit(dice, strike.hit_roll, face >= strike.hit_roll.needed)
    if face == 1:
        return "miss", backfire(dice, shooter)
    return wound(dice, strike.save) if face >= strike.hit_roll.needed else "miss", "miss"


def exchange(dice: Source, first: Strike | None, second: Strike | None) -> tuple[Harm, Harm]:
    """The harm done by each of two simultaneous blows. None is a figure that cannot strike."""
    dealt = dice.step(resolve, first, "Attacker to hit") if first else "miss"
    return dealt, dice.step(resolve, second, "Defender to hit") if second else "miss"


def volley(dice: Source, strikes: Sequence[Strike], chain: bool = False) -> tuple[Harm, ...]:
    """The harms to several targets, sorted, which keeps the odds of a crowd quick.

    A `chain` of flame stops at its first miss.
    """
    none_yet: tuple[Harm, ...] = ()
    return dice.stages(none_yet, *(partial(_next_target, strike, chain) for strike in strikes))


def _next_target(
    strike: Strike, chain: bool, dice: Source, harms: tuple[Harm, ...]
) -> tuple[Harm, ...]:
    harm: Harm = "miss"
    if not (chain and "miss" in harms):
        dice.say("Target {}.", len(harms) + 1)
        harm = resolve(dice, strike)
    return tuple(sorted((*harms, harm)))


def scatter(dice: Source) -> int:
    """How many inches a grenade lands from where it was aimed."""
    if dice.die(SCATTER, "Scatter die") == _ON_TARGET:
        return 0
    return dice.die(D6, "Inches of scatter")
