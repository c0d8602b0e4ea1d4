"""Two profiles against each other: one shot, one melee, and a melee to the end."""

from fractions import Fraction
from functools import cache, lru_cache

from crusade_manager.core.dice import Source, odds_of
from crusade_manager.core.duels import Duel, Ending, ending, fight
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.rules.combat.melee import Fighter, clash, fighters
from crusade_manager.games.crusade.rules.combat.models import Model
from crusade_manager.games.crusade.rules.combat.shooting import Target, least_to_damage, shoot
from crusade_manager.games.crusade.rules.pool import Pool
from crusade_manager.games.crusade.rules.profiles import Profile, WeaponProfile

POLICY = (
    "They attack in turn, and a stunned model spends its turn getting up. One that is knocked out"
    " or killed has lost. Nobody parries or snap fires, and no weapon fails."
)
NEEDS_HELP = (
    "Each cell has the total that the weapon's dice must show. To take out, it is that of a kill.",
    "Each cell has my dice and theirs: the difference is the hits on the loser.",
)
_UNFAILING = FightConditions(never_fails=True)
_Hurts = tuple[int, bool, bool]
"""Hits lost, stunned, wounded."""
_State = tuple[bool, _Hurts, _Hurts]
"""Whether it is the first's turn, then the hurts of the one whose turn it is, and the other's."""


@lru_cache(maxsize=512)
def duel(first: Profile, second: Profile) -> Duel:
    """The odds of a melee to the end, in which `first` attacks first."""

    @cache
    def sides(state: _State) -> tuple[Fighter, Fighter]:
        ours, theirs = (first, second) if state[0] else (second, first)
        return fighters(Model(ours, *state[1]), Model(theirs, *state[2]), _UNFAILING)

    def one_turn(dice: Source, state: _State) -> _State | Ending:
        firsts_turn, (lost, stunned, wounded), waiting = state
        if stunned:
            return not firsts_turn, waiting, (lost, False, wounded)
        fought = clash(dice, *sides(state))
        attacker, defender = fought.on_attacker.model, fought.on_defender.model
        fallen = (bool(attacker.out), bool(defender.out))
        over = ending(*(fallen if firsts_turn else fallen[::-1]))
        return over or (not firsts_turn, _hurts(defender), _hurts(attacker))

    return fight(one_turn, (True, _hurts(Model(first)), _hurts(Model(second))))


def _hurts(model: Model) -> _Hurts:
    return model.lost, model.stunned, model.wounded


def shot_chances(mine: Profile, arm: WeaponProfile, theirs: Profile) -> tuple[Fraction, Fraction]:
    """The chances of changing the target at all, and of taking it out."""
    target = Model(theirs)
    after = odds_of(lambda dice: shoot(dice, Model(mine), arm, Target(target))[0].model)
    return 1 - after.get(target, Fraction(0)), _taken_out(after)


def melee_chance(mine: Profile, theirs: Profile) -> Fraction:
    """The chance that one melee attack takes the defender out."""
    sides = fighters(Model(mine), Model(theirs), _UNFAILING)
    return _taken_out(odds_of(lambda dice: clash(dice, *sides).on_defender.model))


def shot_needs(mine: Profile, arm: WeaponProfile, theirs: Profile, kills: bool) -> str:
    """The roll that damages the target or that `kills` it: "3+ on 1R+2W"."""
    least = least_to_damage(Model(mine), arm, Target(Model(theirs))) + (theirs.hits if kills else 0)
    return f"{max(least, 0)}+ on {Pool(arm.dice.red, arm.dice.white)}"


def melee_needs(mine: Profile, theirs: Profile) -> str:
    """The dice of both sides of one melee attack."""
    attacker, defender = fighters(Model(mine), Model(theirs), _UNFAILING)
    return f"{attacker.roller.pool} v {defender.roller.pool}"


def _taken_out(after: dict[Model, Fraction]) -> Fraction:
    return sum((chance for model, chance in after.items() if model.out), Fraction(0))
