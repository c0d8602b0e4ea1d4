"""Dice Crusade's part of the price formula."""

from collections.abc import Iterator
from functools import cache
from math import comb, factorial, perm

from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer.attack_prices import AttackWorth
from crusade_manager.games.crusade.designer.overlaps import Overlaps
from crusade_manager.games.crusade.designer.pricing import Tariff
from crusade_manager.games.crusade.dice.catalogue import Formula, Troop, Weapon
from crusade_manager.games.crusade.dice.profiles import SHAMBLE_MOVE

_USUAL_DICE = 2
_OVERLAPS = Overlaps(
    includes={
        "big": ("heavy",),
        "fly": ("climb", "slip-thru", "swift"),
        "heavy": ("slow",),
        "tough": ("frenzy",),
        "artillery": ("reload",),
        "barrage": ("ignore-front-cover",),
        "blast": ("knockdown",),
        "burn": ("ignore-front-cover", "scope"),
        "reload": ("load",),
        "reroll-opponent": ("reroll",),
    },
    worse=frozenset({"artillery", "big", "blast", "reload"}),
    whole_melee=frozenset(
        {"knockdown", "lunge", "no-opponent-reroll", "penetrate", "plus-one", "reroll"}
        | {"reroll-opponent", "scythe", "spiky"}
    ),
)


@cache
def fail_chances(dice: int) -> tuple[float, float]:
    """The chances that the most dice alike are exactly two, and that they are three or more."""
    doubles = sum(
        comb(6, pairs) * comb(6 - pairs, dice - 2 * pairs) * factorial(dice) // 2**pairs
        for pairs in range(1, min(dice // 2, 6) + 1)
    )
    rolls = 6**dice
    return doubles / rolls, (rolls - doubles - perm(6, dice)) / rolls


def _hits(troop: Troop) -> int:
    return troop.hits or troop.defence


def _body(rates: Formula, troop: Troop) -> Iterator[tuple[str, float]]:
    over = troop.defence - _USUAL_DICE
    rises = sum(range(over))
    yield f"Defence {troop.defence}", over * rates.defence + rises * rates.defence_growth
    yield counted(_hits(troop), "hit"), (_hits(troop) - _USUAL_DICE) * rates.hit
    yield f"CMD {troop.cmd}", troop.cmd * rates.cmd


def _pools(rates: Formula, weapon: Weapon, bearer: Troop | None) -> Iterator[AttackWorth]:
    harm = {"none": 0, "jam": rates.jam, "overheat": rates.overheat, "explode": rates.explode}
    worse = weapon.fail if weapon.triple == "none" else weapon.triple
    rolled = weapon.dice if weapon.use == "melee" else max(weapon.dice, 1)  # No pool is empty.
    for dice in range(rolled + 1):
        double, triple = fail_chances(dice)
        yield AttackWorth(dice, double * harm[weapon.fail] + triple * harm[worse], dice)


TARIFF = Tariff(
    troop=Troop,
    weapon=Weapon,
    formula=Formula,
    overlaps=_OVERLAPS,
    body=_body,
    steps=lambda troop: troop.defence + _hits(troop) - 2 * _USUAL_DICE,
    pools=_pools,
    results=lambda rates, attack: {},
    unarmed=lambda troop: troop.melee,
    usual_melee=_USUAL_DICE,
    melee_uses=("melee",),
    shamble=SHAMBLE_MOVE,
    idle=lambda loadout: () if any(item.hands for item in loadout.gear) else ["animal"],
)
