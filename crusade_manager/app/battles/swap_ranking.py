"""Which sets of swaps are worth the cost of battles.

Most swaps make a list worse, and it takes dozens of battles to find that out about each. So the
exact odds against the opponent's figures pick the candidates. They know nothing of range, speed or
powers, so each candidate weighs them differently, and only battles decide what is offered.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from math import log
from operator import mul
from typing import Any

from msgspec import Struct

from crusade_manager.app.battles.swap_limits import NO_LIMITS, SwapLimits
from crusade_manager.app.battles.swaps import Swap, single_swaps, swapped
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.core.editions import Edition
from crusade_manager.core.errors import Refusal
from crusade_manager.core.interrupts import CHECKPOINT
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.situations import Figure, Measure

_LOOKED_AT = 25
"""Single swaps, for each candidate that is wanted."""
_SIZES = (2, 3, 4, 1, 3, 2, 4, 5)
"""The most swaps in each candidate, in turn."""
_LEAST_RISK = 0.05
_Chances = tuple[float, ...]
"""One for each kind of attack."""
_FigureOdds = list[tuple[int, _Chances, _Chances]]
"""For each figure: how many, its chances on an average enemy, and an average enemy's on it."""


class _Option(Struct, frozen=True):
    swap: Swap
    cost: int
    figures: _FigureOdds


class ListOdds:
    """The exact odds between any list's figures and those of its opponents."""

    def __init__(self, edition: Edition, opponents: Sequence[ArmyList]) -> None:
        self._edition, self._rules = edition, edition.game.combat()
        self.measures = [measure for measure in self._rules.measures if measure.id != "duel"]
        self._enemies = [figure for army in opponents for figure in self._figures(army)]
        self._of_one = cache(self._against_enemies)

    def of(self, army: ArmyList) -> _FigureOdds:
        return [(figure.count, *self._of_one(figure.profile)) for figure in self._figures(army)]

    def by_unit(self, army: ArmyList) -> dict[int, tuple[str, _Chances, _Chances]]:
        """The name and the chances of each unit whose figures are all alike, by its key."""
        figures = self._figures(army)
        kinds = Counter(figure.unit for figure in figures)
        return {f.unit: (f.name, *self._of_one(f.profile)) for f in figures if kinds[f.unit] == 1}

    def _figures(self, army: ArmyList) -> tuple[Figure, ...]:
        return self._rules.figures(self._edition.catalogue_for(army), army)

    def _against_enemies(self, profile: Any) -> tuple[_Chances, _Chances]:
        enemies = self._enemies
        count = max(sum(enemy.count for enemy in enemies), 1)
        deals = (
            sum(e.count * _chance(m, profile, e.profile) for e in enemies) for m in self.measures
        )
        takes = (
            sum(e.count * _chance(m, e.profile, profile) for e in enemies) for m in self.measures
        )
        return tuple(n / count for n in deals), tuple(n / count for n in takes)


def ranked_swaps(
    edition: Edition,
    army: ArmyList,
    odds: ListOdds,
    wanted: int,
    random: BotRandom,
    limits: SwapLimits = NO_LIMITS,
) -> list[tuple[Swap, ...]]:
    """Up to `wanted` different sets of swaps, each of which gives a legal list within `limits`."""
    total = edition.price(army).total
    options = []
    for swap in single_swaps(edition, army, random, limits)[: wanted * _LOOKED_AT]:
        CHECKPOINT.get()()
        priced = edition.price(changed := swapped(army, [swap]))
        if changed.units and all(problem.code == "over-limit" for problem in priced.problems):
            options.append(_Option(swap, priced.total - total, odds.of(changed)))
    own = odds.of(army)
    found: dict[tuple[str, ...], tuple[Swap, ...]] = {}
    for number in range(4 * wanted):
        CHECKPOINT.get()()
        if len(found) == wanted:
            break
        valued = list(_valuations(options, own, len(odds.measures), total, random))
        for swaps in _best_sets(valued, army.limit - total, _SIZES[number % len(_SIZES)])[:12]:
            words, changed = tuple(swap.words for swap in swaps), swapped(army, swaps)
            allowed = changed.units and not limits.objection(army, changed)
            if words not in found and allowed and edition.price(changed).legal:
                found[words] = swaps
                break
    return list(found.values())


def _chance(measure: Measure, attacker: Any, target: Any) -> float:
    with suppress(Refusal):
        return float(measure.chance(attacker, target) or 0)
    return 0


def _strength(figures: _FigureOdds, weights: Sequence[float]) -> float:
    """The logarithm of a list's firepower times its staying power: Lanchester's square law."""
    fire = sum(count * sum(map(mul, deals, weights)) for count, deals, _ in figures)
    staying = sum(n / (sum(map(mul, takes, weights)) + _LEAST_RISK) for n, _, takes in figures)
    return log(max(fire * staying, 1e-9))


def _valuations(
    options: Sequence[_Option], own: _FigureOdds, kinds: int, total: int, random: BotRandom
) -> Iterator[tuple[float, _Option]]:
    """A random sample of the options, each with one guess at its value.

    What the odds cannot see is worth part of its price.
    """
    shares = [random.random() ** 2 + 0.05 for _ in range(kinds)]
    weights = [share / sum(shares) for share in shares]
    base = _strength(own, weights)
    for option in options:
        if random.random() < 0.7:
            change = _strength(option.figures, weights) - base
            if abs(change) < 1e-9:
                most = 2 if option.cost < 0 else 1
                change = option.cost / max(total, 1) * random.between(0, most)
            yield change * random.between(0.75, 1.25), option


def _best_sets(
    valued: Sequence[tuple[float, _Option]], spare: int, most: int
) -> list[tuple[Swap, ...]]:
    """The sets of swaps that fit the spare points, the best first.

    It is a knapsack, with at most one swap for each unit.
    """
    groups: dict[int, list[tuple[float, _Option]]] = {}
    for value, option in sorted(valued, key=lambda pair: (pair[1].cost, -pair[0])):
        group = groups.setdefault(option.swap.changed.key if option.swap.changed else 0, [])
        if not group or value > group[-1][0]:
            group.append((value, option))
    best: dict[tuple[int, int], tuple[float, tuple[Swap, ...]]] = {(0, 0): (0, ())}
    for group in groups.values():
        for (count, cost), (worth, swaps) in list(best.items()):
            for value, option in group if count < most else ():
                key = count + 1, cost + option.cost
                if key not in best or worth + value > best[key][0]:
                    best[key] = worth + value, (*swaps, option.swap)
    fitting = [entry for (count, cost), entry in best.items() if count and cost <= spare]
    return [swaps for _, swaps in sorted(fitting, key=lambda entry: -entry[0])]
