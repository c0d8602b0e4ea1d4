"""How each sample retinue fares against every other, with standard bots in straight fights.

python tests/benchmarks/iten_retinues.py [--battles N] [--first-seed N] [--only NAME ...]

It prints the manual's table, and fails if an extra retinue wins under 35% or over 65% of its
decided battles. Tune on other seeds than the table's, which start at 1,000,000.
"""

import argparse
import sys
from collections import Counter, defaultdict
from itertools import combinations, count

from crusade_manager.app.lists.files import samples
from crusade_manager.battle.runner import fight
from crusade_manager.battle.setup import STANDARD, Setup
from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.loading import collect_seldom
from crusade_manager.core.names import matches_search
from crusade_manager.games import built_in_editions
from crusade_manager.games.iten.battle import RULES

LEAST, MOST = 0.35, 0.65
EDITION = built_in_editions()["iten"]
ARMIES = samples(built_in_editions(), "iten", extra=True)


def faction(army):
    return EDITION.catalogue[army.faction]


def tournament(wanted, battles, first_seed):
    """Each sample's wins over each other, by name. A table is used twice, with seats swapped."""
    wins = defaultdict(Counter)
    for pair, start in zip(combinations(ARMIES, 2), count(first_seed, battles), strict=False):
        sides = tuple(frozen_side(EDITION, army) for army in pair)
        for number in range(battles if any(army in wanted for army in pair) else 0):
            seed, seated = start + number // 2, sides[::-1] if number % 2 else sides
            setup = Setup(
                game="iten", scenario="straight-fight", sides=seated, seed=seed, shaped=True
            )
            winner = fight(RULES.engine(setup), seed, (STANDARD, STANDARD)).winner
            if winner is not None:
                wins[seated[winner].name][seated[1 - winner].name] += 1
    return wins


def report(army, wins):
    """Print a sample's row of the table, and return its share of its decided battles."""
    own = wins[army.name]
    others = [other.name for other in ARMIES if other is not army]
    lost = sum(wins[other][army.name] for other in others)
    share = own.total() / (own.total() + lost)
    worst, *_, best = sorted(others, key=lambda other: own[other] - wins[other][army.name])
    pairings = (f"{other}, {own[other]}–{wins[other][army.name]}" for other in (best, worst))
    cells = (army.name, faction(army).name, own.total(), lost, f"{share:.0%}", *pairings)
    print(f"| {' | '.join(map(str, cells))} |")
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=20, help="for each pairing")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--only", nargs="+", default=[""], help="parts of retinues' names")
    options = parser.parse_args()
    wanted = [a for a in ARMIES if any(matches_search(n, [faction(a).name]) for n in options.only)]
    wins = tournament(wanted, options.battles, options.first_seed)
    print("| sample | retinue | won | lost | share | best against | worst against |")
    print("|---|---|---|---|---|---|---|")
    met = [LEAST <= report(army, wins) <= MOST or not faction(army).is_extra for army in wanted]
    return 0 if all(met) else 1


if __name__ == "__main__":
    collect_seldom()  # As a forecast's workers do.
    sys.exit(main())
