"""Rules Crusade and Dice Crusade battles: their speed, and the standard bot's strength.

Run: python tests/benchmarks/crusade_battles.py [BATTLES]

Each timed battle has ten models a side and a new shaped table, and makes its own engine. The first
battles in a process also work out the odds that later ones reuse, so they are timed apart.
"""

import sys
from itertools import cycle, islice, permutations
from time import process_time

import baseline_skirmish
from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import RANDOM, STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.loading import collect_seldom
from crusade_manager.games import battle_rules, built_in_editions

GAMES = ("rules-crusade", "dice-crusade")
MOST_COST, LEAST_WINS, MODELS = 20, 0.9, 10


def starters(game):
    """The sample of each starter faction."""
    return [a for a in samples(built_in_editions(), game) if a.faction != "free-company"]


def battle(game, sides, seed, seats=(STANDARD, STANDARD)):
    setup = Setup(game=game, scenario="straight-fight", sides=tuple(sides), seed=seed, shaped=True)
    return fight(battle_rules(game).engine(setup), seed, seats)


def ten_of(army):
    """Ten of its models, taking each unit in turn."""
    keys = [unit.key for unit in islice(cycle(army.units), MODELS)]
    units = tuple(replace(u, count=keys.count(u.key)) for u in army.units if u.key in keys)
    return replace(army, units=units)


def pairings(game, armies):
    edition = built_in_editions()[game]
    return list(permutations([frozen_side(edition, army) for army in armies], 2))


def cost(game, pairs, seeds):
    """The CPU time of a battle, and of one of the baseline's, run turn about."""
    ours = theirs = 0
    for seed in seeds:
        start = process_time()
        battle(game, pairs[seed % len(pairs)], seed)
        middle = process_time()
        baseline_skirmish.battle(seed)
        ours, theirs = ours + middle - start, theirs + process_time() - middle
    return ours / len(seeds), theirs / len(seeds)


def main(battles=200):
    met = True
    for game in GAMES:
        pairs = pairings(game, map(ten_of, starters(game)))
        for label, first in (("first", 0), ("next", battles)):
            ours, theirs = cost(game, pairs, range(first, first + battles))
            print(f"{game}, {label} {battles}: {ours * 1000:.1f} ms, {ours / theirs:.1f} baselines")
        met &= ours / theirs <= MOST_COST
        pairs = pairings(game, starters(game))
        for seat, seats in enumerate(((STANDARD, RANDOM), (RANDOM, STANDARD))):
            seeds = range(seat * battles, seat * battles + battles // 2)
            winners = [battle(game, pairs[n % len(pairs)], n, seats).winner for n in seeds]
            decided = len(winners) - winners.count(None)
            print(
                f"{game}, seat {seat + 1}: the standard bot wins {winners.count(seat)} of {decided}"
            )
            met &= winners.count(seat) >= LEAST_WINS * decided
    return 0 if met else 1


if __name__ == "__main__":
    collect_seldom()  # As a forecast's workers do.
    sys.exit(main(*map(int, sys.argv[1:])))
