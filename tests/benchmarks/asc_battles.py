"""Advanced Space Crusade: whole assaults between bots, and the standard bot's strength.

Run: python tests/benchmarks/asc_battles.py [ASSAULTS]

Each assault is of the 600-point Marine sample against the 400-point Tyranid one. The first in a
process also works out the odds that later ones reuse.
"""

import sys
from collections import Counter
from statistics import mean
from time import process_time

import baseline_skirmish

from crusade_manager.app.list_files import samples
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import RANDOM, STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.games import built_in_editions
from crusade_manager.games.asc.assault import battles, founding
from crusade_manager.games.asc.assault.bots import bot_steps
from crusade_manager.games.asc.assault.boxes import MARINES, TYRANIDS
from crusade_manager.games.asc.assault.facts import FOLD, apply
from crusade_manager.games.asc.assault.victory import verdict_of
from crusade_manager.games.asc.battle import RULES
from crusade_manager.games.asc.battle.assaults import outcome_of, setup_of

MOST_SECONDS, LEAST_WINS = 8, 0.9
FORCES = (("space-marines", 600), ("tyranids", 400))


def sample_sides():
    editions = built_in_editions()
    armies = {(army.faction, army.limit): army for army in samples(editions, "asc")}
    return tuple(frozen_side(editions["asc"], armies[force]) for force in FORCES)


def assault(sides, seed):
    """Its last state."""
    edition = built_in_editions()["asc"]
    state = apply(FOLD.start(), founding.found(edition, 600, seed))
    for side in sides:
        apply(state, founding.join(state, edition, side.army))

    def battle(now):
        setup = setup_of(battles.engagement_of(now), *sides)
        return outcome_of(fight(RULES.engine(setup), setup.seed, (STANDARD, STANDARD)))

    for step in list(bot_steps(state.copy(), (MARINES, TYRANIDS), battle)):
        apply(state, step)
    return state


def timed(work, *args):
    start = process_time()
    return work(*args), process_time() - start


def assaults(sides, count):
    states, times, baseline = [], [], []
    for seed in range(count):
        state, seconds = timed(assault, sides, seed)
        states.append(state)
        times.append(seconds)
        baseline.append(timed(baseline_skirmish.battle, seed)[1])
    wins = Counter(verdict_of(state).winner for state in states)
    fought = [battle for state in states for battle in state.fought]
    print(f"{count} assaults: the Marines win {wins[MARINES]}, the Tyranids {wins[TYRANIDS]}")
    print(
        f"  {len(fought) / count:.1f} battles and {mean(s.clock.turn for s in states):.1f} turns each"
    )
    print(f"  endings: {dict(Counter(battle.ending for battle in fought))}")
    print(
        f"  a battle kills {mean(b.marines_lost for b in fought):.1f} Marines"
        f" and {mean(b.tyranids_lost for b in fought):.1f} Tyranids"
    )
    print(
        f"  {mean(times):.2f} s each ({mean(times) / mean(baseline):.0f} baselines),"
        f" the first {times[0]:.2f} s, the longest {max(times):.2f} s"
    )
    return max(times) < MOST_SECONDS and wins[MARINES] > 0 < wins[TYRANIDS]


def battle(sides, seed, seats):
    scenario = RULES.scenarios[seed % len(RULES.scenarios)].id
    setup = Setup(game="asc", scenario=scenario, sides=sides, seed=seed)
    return fight(RULES.engine(setup), seed, seats)


def strength(sides, count):
    met = True
    for seats in ((STANDARD, RANDOM), (RANDOM, STANDARD), (STANDARD, STANDARD)):
        results = [timed(battle, sides, seed, seats) for seed in range(count)]
        wins = Counter(result.winner for result, _ in results)
        print(
            f"{seats[0]} Marines against {seats[1]} Tyranids: {wins[0]} to {wins[1]},"
            f" {mean(seconds for _, seconds in results) * 1000:.0f} ms a battle"
        )
        met &= RANDOM not in seats or wins[seats.index(STANDARD)] >= LEAST_WINS * count
    return met


def main(count=100):
    sides = sample_sides()
    return 0 if all([assaults(sides, count), strength(sides, count)]) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
