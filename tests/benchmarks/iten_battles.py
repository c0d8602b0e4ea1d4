"""In the Emperor's Name battles: their speed beside the baseline skirmish, and their balance.

python tests/benchmarks/iten_battles.py [speed|balance|points|scenarios] [--runs N]
"""

import argparse
import sys
import time
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random

from msgspec.structs import replace

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import RANDOM, STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.lists import add_unit
from crusade_manager.core.loading import collect_seldom
from crusade_manager.core.random_lists import random_list
from crusade_manager.games import built_in_editions
from crusade_manager.games.iten.battle import RULES

sys.path.insert(0, str(Path(__file__).parent))
import baseline_skirmish

EDITIONS = built_in_editions()
EDITION = EDITIONS["iten"]
RULEBOOK_RETINUES = ("servants-of-the-emperor", "enemies-of-man")
ARMIES = [army for army in samples(EDITIONS, "iten") if army.faction in RULEBOOK_RETINUES]
SIDES = [frozen_side(EDITION, army) for army in ARMIES]
PAIRS = list(permutations(SIDES, 2))
BOTS = (STANDARD, STANDARD)


def battle(sides, seed, seats=BOTS, scenario="straight-fight"):
    """With its own table, laid out from the seed."""
    setup = Setup(game="iten", scenario=scenario, sides=tuple(sides), seed=seed, shaped=True)
    return fight(RULES.engine(setup), seed, seats)


def enlarged(army, leaders=True):
    """With more of its own units, taken in turn, as near to 60% dearer as may be.

    With `leaders`, that includes a second figure of the Leader's type, which does not lead.
    """
    limit = EDITION.price(army).total * 1.6
    units = [replace(u, count=1, aboard=0, crew=False, leader=False) for u in army.units]
    for unit in units[0 if leaders else 1 :] * 5:
        larger = add_unit(army, unit)
        if EDITION.price(larger).total <= limit and EDITION.price(larger).units[-1].figures:
            army = larger
    return frozen_side(EDITION, army)


def speed(runs):
    """Each pairing of the 200-point samples on shaped tables, interleaved with the baseline."""
    ours = theirs = 0.0
    turns = 0
    for seed in range(runs):
        start = time.process_time()
        turns += battle(PAIRS[seed % len(PAIRS)], seed).turns
        middle = time.process_time()
        for number in range(3):
            baseline_skirmish.battle(3 * seed + number)
        ours, theirs = ours + middle - start, theirs + (time.process_time() - middle) / 3
    print(
        f"A straight fight: {ours / runs * 1000:.1f} ms of CPU, {turns / runs:.1f} turns. "
        f"The baseline: {theirs / runs * 1000:.2f} ms. Ratio {ours / theirs:.1f} (target: 12)."
    )
    return ours / theirs <= 12


def tally(label, wins, low=0.0, high=1.0, least_decided=0.0):
    runs, decided = wins.total(), wins[True] + wins[False]
    share = wins[True] / decided
    print(f"{label}: {share:.1%} of the decided; {decided / runs:.1%} of {runs} decided.")
    return low <= share <= high and decided / runs >= least_decided


def won(result, side):
    return None if result.winner is None else result.winner == side


def balance(runs):
    equal, clever, larger = Counter(), Counter(), Counter()
    each = [Counter() for _ in ARMIES]
    big = [enlarged(army) for army in ARMIES]
    mob = [enlarged(army, leaders=False) for army in ARMIES]
    for seed in range(runs):
        side = SIDES[seed % len(SIDES)]
        equal[won(battle((side, side), seed), 0)] += 1
    for seed in range(runs * 3 // 5):
        number, seat = seed // 2 % len(SIDES), seed % 2
        order = slice(None, None, -1 if seat else 1)
        side = SIDES[number]
        if seed < runs // 10:
            clever[won(battle((side, side), seed, (STANDARD, RANDOM)[order]), seat)] += 1
        each[number][won(battle((mob[number], side)[order], seed), seat)] += 1
        larger[won(battle((big[number], side)[order], seed), seat)] += 1
    padded = sum(each, Counter())
    return all((
        tally("The first of two equal retinues (45-55%)", equal, 0.45, 0.55, 0.7),
        tally("The standard bot against the random one (90%)", clever, 0.9),
        tally("Up to 60% more points, with a second of the Leader's type", larger),
        tally("Up to 60% more points, on followers alone", padded),
        *(tally(f"    {army.name}", wins) for army, wins in zip(ARMIES, each, strict=True)),
    ))  # fmt: skip


def points(runs):
    wins, spent = Counter(), Counter()
    for seed in range(runs):
        random, seat = Random(seed), seed % 2
        armies = [
            random_list(EDITION, random.choice(ARMIES).faction, limit, seed + limit * runs)
            for limit in (320, 200)
        ]
        spent.update({army.limit: EDITION.price(army).total for army in armies})
        sides = [frozen_side(EDITION, army) for army in armies]
        wins[won(battle(sides[::-1] if seat else sides, seed), seat)] += 1
    label = f"Random retinues of {spent[320] / runs:.0f} against {spent[200] / runs:.0f} points"
    return tally(label, wins)


def scenarios(runs):
    for scenario in RULES.scenarios:
        count, ends, turns = scenario.sides[0], Counter(), 0
        start = time.process_time()
        for seed in range(runs):
            sides = [SIDES[(seed + n) % len(SIDES)] for n in range(count)]
            result = battle(sides, seed, (STANDARD,) * count, scenario.id)
            turns += result.turns
            ends["decided"] += result.winner is not None
            ends["objective met"] += any(
                goals.get("objective") or goals.get("reached") for goals in result.details["goals"]
            )
            for seat in range(count):
                ends[f"won from seat {seat + 1}"] += result.winner == seat
            if result.details["defender"] is not None:
                ends["won by the defender"] += result.winner == result.details["defender"]
        shares = ", ".join(f"{n / runs:.0%} {end}" for end, n in ends.items())
        cost = (time.process_time() - start) / runs * 1000
        print(f"{scenario.name}: {shares}; {turns / runs:.1f} turns, {cost:.0f} ms.")
    return True


def main():
    parts = {
        "speed": (speed, 240),
        "balance": (balance, 2000),
        "points": (points, 1000),
        "scenarios": (scenarios, 40),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--runs", type=int)
    options = parser.parse_args()
    chosen = [parts[options.part]] if options.part else parts.values()
    met = [measure(options.runs or runs) for measure, runs in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    collect_seldom()  # As a forecast's workers do.
    sys.exit(main())
