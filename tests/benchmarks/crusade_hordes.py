"""Hordes of one design against the Crusade samples, to find what the price formula sells cheap.

Run: python tests/benchmarks/crusade_hordes.py [BATTLES] [FIRST_SEED]

A horde is as many of one Custom Model as 200 points buy. It meets each starter sample in turn, from
both seats, and the script fails if it wins over 65% of the decided battles.
"""

import sys
from collections import Counter

from crusade_battles import battle, starters
from msgspec.structs import replace

from crusade_manager.battle.sides import frozen_side
from crusade_manager.core.lists import Unit
from crusade_manager.games import built_in_editions

LIMIT, FAIR = 200, (0.35, 0.65)
CUSTOM = "custom-model"


def design(*gear, abilities=(), **profile):
    values = (f"{key} {value}" for key, value in profile.items())
    name = ", ".join([*(gear or ["unarmed"]), *values, *abilities])
    return Unit(key=1, name=name, type=CUSTOM, gear=gear, abilities=abilities, profile=profile)


DESIGNS = {
    "rules-crusade": (
        design(),
        design(melee="2R"),
        design(melee="3R"),
        design(melee="5R"),
        design(melee="3R", move=12),
        design(melee="8R", move=12),
        design(melee="3R", abilities=("mindless",)),
        design(melee="3R", armour=2),
        design(melee="3R", hits=3),
        design(melee="5R", armour=3, hits=3),
        design("ripsaw"),
        design("slug-pistol"),
        design("scattergun"),
        design("levy-rifle"),
        design("levy-rifle", armour=3, hits=2),
    ),
    "dice-crusade": (
        design(),
        design(melee=4),
        design(melee=6),
        design(melee=10),
        design(melee=6, move=12),
        design(melee=4, abilities=("feral",)),
        design(melee=4, defence=3),
        design(melee=4, hits=5),
        design(melee=6, defence=5),
        design(melee=10, defence=8),
        design("ripsaw"),
        design("slug-pistol"),
        design("scattergun"),
        design("levy-rifle"),
        design("levy-rifle", defence=5),
    ),
}


def horde(edition, unit, limit=LIMIT):
    """A list of as many of one design as a limit buys."""
    army = replace(starters(edition.game.id)[0], faction="free-company", units=(unit,))
    return replace(army, units=(replace(unit, count=limit // edition.price(army).total),))


def main(battles=100, first=3_000_000):
    fair = True
    for game, designs in DESIGNS.items():
        edition = built_in_editions()[game]
        enemies = [frozen_side(edition, army) for army in starters(game)]
        for unit in designs:
            army, wins = horde(edition, unit), Counter()
            ours = frozen_side(edition, army)
            for seed in range(first, first + battles):
                sides, seat = [ours, enemies[seed % len(enemies)]], seed % 2
                winner = battle(game, sides[::-1] if seat else sides, seed).winner
                if winner is not None:
                    wins[winner == seat] += 1
            share = wins[True] / wins.total()
            fair &= share <= FAIR[1]
            name = f"{army.units[0].count} {unit.name} ({edition.price(army).total})"
            print(f"{game}, {name}: {share:.0%} of {wins.total()}", flush=True)
    return 0 if fair else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
