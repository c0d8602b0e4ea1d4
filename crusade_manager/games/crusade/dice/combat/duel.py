"""Two profiles against each other: one shot, one melee, and a melee to the end."""

from fractions import Fraction
from functools import lru_cache

from crusade_manager.core.dice import Source, odds_of
from crusade_manager.core.duels import Duel, Ending, ending, fight
from crusade_manager.games.crusade.dice.combat.melee import clash, fighters
from crusade_manager.games.crusade.dice.combat.models import Model
from crusade_manager.games.crusade.dice.combat.shooting import (
    Target,
    attack_dice,
    defence_dice,
    shoot,
)
from crusade_manager.games.crusade.dice.profiles import Profile, WeaponProfile

POLICY = (
    "They attack in turn, once each. A model that is knocked down gets up before it attacks."
    " Nobody parries, snap fires or latches on, and no weapon fails."
)
_DICE = "Each cell has my dice and theirs: each die above the other's highest is a hit."
NEEDS_HELP = _DICE, _DICE
_State = tuple[bool, int, int, bool]
"""Whether the first attacks, the attacker's and defender's hits, and if the defender is down."""


@lru_cache(maxsize=512)
def duel(first: Profile, second: Profile) -> Duel:
    """The odds of a melee to the end, in which `first` attacks first."""

    def one_attack(dice: Source, state: _State) -> _State | Ending:
        firsts_turn, attacker_hits, defender_hits, down = state
        attacker = Model(first if firsts_turn else second, attacker_hits)
        defender = Model(second if firsts_turn else first, defender_hits, down)
        fought = clash(dice, *fighters(attacker, defender))
        attacker, defender = attacker.after(fought.on_attacker), defender.after(fought.on_defender)
        fallen = (attacker.killed, defender.killed)
        over = ending(*(fallen if firsts_turn else fallen[::-1]))
        return over or (not firsts_turn, defender.taken, attacker.taken, attacker.down)

    return fight(one_attack, (True, 0, 0, False))


def shot_chances(mine: Profile, arm: WeaponProfile, theirs: Profile) -> tuple[Fraction, Fraction]:
    """The chances of a hit and of a kill."""
    hits = odds_of(lambda dice: shoot(dice, Model(mine), arm, Target(Model(theirs))).harm.hits)
    return _at_least(1, hits), _at_least(theirs.hits, hits)


def melee_chance(mine: Profile, theirs: Profile) -> Fraction:
    """The chance that one melee attack takes the defender out."""
    sides = fighters(Model(mine), Model(theirs))
    return _at_least(theirs.hits, odds_of(lambda dice: clash(dice, *sides).on_defender.hits))


def shot_needs(mine: Profile, arm: WeaponProfile, theirs: Profile, kills: bool) -> str:
    """The dice of both sides of a shot and, if it `kills` only with several hits, how many."""
    shooter, aim = Model(mine), Target(Model(theirs))
    attack, defence = attack_dice(shooter, arm, aim.model), defence_dice(shooter, arm, aim)
    hits = f", {theirs.hits} hits" if kills and theirs.hits > 1 else ""
    return f"{attack.dice}D6 v {defence.dice}D6{hits}"


def melee_needs(mine: Profile, theirs: Profile) -> str:
    """The dice of both sides of one melee attack."""
    attacker, defender = fighters(Model(mine), Model(theirs))
    return f"{attacker.handful.dice}D6 v {defender.handful.dice}D6"


def _at_least(least: int, hits: dict[int, Fraction]) -> Fraction:
    return sum((chance for n, chance in hits.items() if n >= least), Fraction(0))
