"""Seasons between six copies of one sample, over eight rounds, with bots running every side.

It measures whether our Veterans and Conquest terms let an early winner run away, grind sides down
or starve figures of advances, and what a season costs beside its battles alone.

Run it with: python tests/benchmarks/seasons.py [SEASONS [GAME [RULES [SAMPLE]]]]
Exits with 1 if In the Emperor's Name misses a target. The other games have none.
"""

import sys
from collections import Counter
from time import process_time

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.battles.workers import WorkerPool
from crusade_manager.app.campaigns.league.bot_games import fight_unrecorded
from crusade_manager.app.campaigns.league.bot_season import PortableLeague, play_season
from crusade_manager.app.lists.files import samples
from crusade_manager.battle.forecast import run_seed, share
from crusade_manager.games import CAMPAIGNS, built_in_editions
from crusade_manager.league import maps, rosters
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.fold import apply
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.state import League

SIDES, ROUNDS, SEED = 6, 8, 1
SEASONS = {"iten": 100, "rules-crusade": 30, "dice-crusade": 30}
SAMPLES = {"iten": "The Quiet Hand"}
MOST_RUNAWAY, LEAST_ABLE, LEAST_ADVANCED, MOST_COST = 0.6, 0.95, 0.5, 1.3


class Seasons(Struct, frozen=True):
    league: PortableLeague

    def result(self, number):
        """One season's counts. Under Conquest, each has a map of its own."""
        context, counts = self.league.context(), Counter()
        league = context.league
        if league.on_map:
            apply(league, maps.new_map(context, number))
        founders = [(side, figure.key) for side in league.active for figure in side.figures]

        def timed_fight(setup):
            start = process_time()
            result = fight_unrecorded(setup)
            counts["battle time"] += process_time() - start
            return result

        start = process_time()
        for _ in play_season(context, run_seed(SEED, number), timed_fight):
            pass
        counts["season time"] = process_time() - start
        first, last = {}, {}
        for game in league.played:
            sides = [result.side for result in game.result.sides]
            if game.round == 1:
                first |= {side: game.result.result_for(side) for side in sides}
            elif game.round > ROUNDS - 2 and {first[side] for side in sides} == {"win", "loss"}:
                counts[first.get(game.result.winner)] += 1
            last |= {r.side: len(r.fought) + len(r.muster.hired) for r in game.result.sides}
        alive = [side.living[key] for side, key in founders if key in side.living]
        counts.update(
            sides=len(last),
            able=sum(figures >= 4 for figures in last.values()),
            alive=len(alive),
            advanced=sum(figure.advances > 0 for figure in alive),
        )
        return counts


def founded(game, rules, name):
    kind, edition = CAMPAIGNS[game](), built_in_editions()[game]
    armies = samples(built_in_editions(), game, extra=True)
    army = next(army for army in armies if name in ("", army.name))
    terms = kind.first_fact(edition, 200, SEED)
    league = apply(League(), replace(terms, rounds=ROUNDS, growth_terms=RULE_SETS[rules].terms))
    context = LeagueContext(league, kind.options, edition)
    for number in range(SIDES):
        apply(league, rosters.join_fact(context, replace(army, name=f"Side {number + 1}")))
    return army.name, PortableLeague.of(context)


def measure(pool, seasons, game, rules, sample):
    name, league = founded(game, rules, sample or SAMPLES.get(game, ""))
    counts = sum(pool.results((Seasons(league), n) for n in range(seasons)), Counter())
    runaway = share(counts["win"], counts["win"] + counts["loss"])
    able, advanced = counts["able"] / counts["sides"], counts["advanced"] / counts["alive"]
    cost = counts["season time"] / counts["battle time"]
    print(
        f"{game}, {rules}, {seasons} seasons of {name}: round 1's winners won {runaway.value:.1%} "
        f"({runaway.low:.0%}-{runaway.high:.0%}) of {counts['win'] + counts['loss']} late games; "
        f"{able:.1%} of sides had four figures; {advanced:.1%} of living founders had an advance; "
        f"a season took {counts['season time'] / seasons:.2f} s, {cost:.2f} times its battles.",
        flush=True,
    )
    balanced = runaway.value <= MOST_RUNAWAY and able >= LEAST_ABLE and advanced >= LEAST_ADVANCED
    return game != "iten" or (balanced and cost <= MOST_COST)


def main(seasons=0, game="", rules="", sample=""):
    with WorkerPool() as pool:
        met = [
            measure(pool, int(seasons) or SEASONS[each], each, terms, sample)
            for each in ([game] if game else SEASONS)
            for terms in ([rules] if rules else ["veterans", "conquest"])
        ]
    print(f"Targets: {'met' if all(met) else 'MISSED'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
