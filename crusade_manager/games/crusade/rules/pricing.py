"""Rules Crusade's part of the price formula."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer.attack_prices import AttackWorth
from crusade_manager.games.crusade.designer.overlaps import Overlaps, Parts
from crusade_manager.games.crusade.designer.pricing import Tariff
from crusade_manager.games.crusade.rules.catalogue import Formula, Troop, Weapon
from crusade_manager.games.crusade.rules.pool import RED_FACES, WHITE_FACES, Pool
from crusade_manager.games.crusade.rules.profiles import SHAMBLE_MOVE, dice_of, mean

_GRAZES = ("stun", "wound", "ko", "kill")
"""Mildest first."""
_OVERLAPS = Overlaps(
    includes={
        "big": ("heavy", "tall"),
        "fly": ("jump-pack",),
        "ignore-stun": ("ignore-knockback-stun",),
        "jump-pack": ("climb", "leap", "slip-thru"),
        "mindless": ("feral",),
        "undead": ("frenzy",),
        "artillery": ("reload",),
        "barrage": ("ignore-front-cover",),
        "burn": ("ignore-front-cover", "scope"),
        "ignores-armour": ("armour-piercing", "ignore-front-cover", "scope"),
        "no-opponent-reroll": ("minus-reroll",),
        "penetrating": ("pass-parry",),
        "reroll-opponent": ("reroll",),
    },
    worse=frozenset({"artillery", "big", "mindless"}),
    whole_melee=frozenset(
        {"knockback", "minus-reroll", "no-opponent-reroll", "pass-parry", "penetrating", "poison"}
        | {"reroll", "reroll-opponent", "scythe", *_GRAZES[1:]}
    ),
    in_melee={"poison": "poison", "throw": "knockback"},
    in_shots={"poison": "poison", "targeter": "reroll"},
)


def fail_chance(dice: int) -> float:
    """The chance that two or more dice show their highest face, which is one side in six."""
    return 1 - (5 / 6) ** dice - dice / 6 * (5 / 6) ** (dice - 1)


def _body(rates: Formula, troop: Troop) -> Iterator[tuple[str, float]]:
    yield f"Armour {troop.armour}", rates.armour * troop.armour * (troop.armour + 1) / 2
    each = rates.hit + rates.armoured_hit * troop.armour
    yield counted(troop.hits, "hit"), each * (troop.hits - 1) if troop.hits else rates.frail


@lru_cache(maxsize=1024)
def _strength(pool: Pool) -> float:
    """The average roll, where a penalty takes no roll below 0."""
    if pool.bonus >= 0:
        return mean(pool)
    return sum(max(n + pool.bonus, 0) * p for n, p in _totals(pool.red, pool.white).items())


@lru_cache(maxsize=1024)
def _totals(red: int, white: int) -> dict[int, float]:
    """The chance of each total of some dice."""
    if not red + white:
        return {0: 1}
    others = _totals(red - 1, white) if red else _totals(0, white - 1)
    totals: defaultdict[int, float] = defaultdict(float)
    for total, chance in others.items():
        for face in RED_FACES if red else WHITE_FACES:
            totals[total + face] += chance / 6
    return totals


def _pools(rates: Formula, weapon: Weapon, bearer: Troop | None) -> Iterator[AttackWorth]:
    whole = dice_of(weapon.dice)
    harm = {"none": 0, "explode": rates.loss, "break": rates.loss}.get(weapon.fail, rates.mishap)
    for dice in range(whole.dice + 1):
        red = min(dice, whole.red)
        pool = Pool(red, dice - red, whole.bonus)
        most = pool.red * max(RED_FACES) + pool.white * max(WHITE_FACES) + pool.bonus
        harmless = weapon.fail == "malfunction" and bearer and most <= bearer.armour
        yield AttackWorth(_strength(pool), 0 if harmless else harm * fail_chance(dice), dice)


def _grazes(rates: Formula, attack: Weapon | Troop) -> Parts:
    """A part for each graze result up to the attack's own. Bare hands stun for nothing."""
    parts = {"stun": rates.stun if isinstance(attack, Weapon) else 0}
    reached = rates.stun
    for graze in _GRAZES[1 : _GRAZES.index(attack.graze) + 1]:
        parts[graze] = max(getattr(rates, graze) - reached, 0)
        reached += parts[graze]
    return parts


TARIFF = Tariff(
    troop=Troop,
    weapon=Weapon,
    formula=Formula,
    overlaps=_OVERLAPS,
    body=_body,
    steps=lambda troop: troop.armour + max(troop.hits - 1, 0),
    pools=_pools,
    results=_grazes,
    unarmed=lambda troop: _strength(dice_of(troop.melee)),
    usual_melee=mean(Pool(white=2)),
    melee_uses=("melee", "pistol"),
    shamble=SHAMBLE_MOVE,
    idle=lambda loadout: () if loadout.gear else ["stupid"],
)
