"""A map from a seed, on which every side has an equal start."""

from collections.abc import Sequence
from math import cos, sin, tau
from random import Random

from crusade_manager.league.map_facts import Boon, Map, Territory


def generate(seed: int, sides: int, scenarios: Sequence[str]) -> tuple[Map, list[tuple[int, ...]]]:
    """A map for this many sides, and the territories that each starts with, its home first.

    Its territories suggest scenarios from among these ids.
    """
    random, territories = Random(seed), []
    boons: list[Boon] = ["income", "survival", "recruit", "experience", "muster", "scenario"]
    dealt = random.sample(boons, 2)
    for seat in range(sides):
        home, left, right = (3 * seat + n for n in (1, 2, 3))
        before, after = (3 * seat - 1) % (3 * sides) + 1, (3 * seat + 4) % (3 * sides) + 1
        places: list[tuple[int, float, float, tuple[int, ...], Boon]] = [
            (home, 0, 0.45, (left, right), ""),
            (left, -0.25, 0.3, (home, right, before), dealt[0]),
            (right, 0.25, 0.3, (home, left, after), dealt[1]),
        ]
        for number, turn, radius, borders, boon in places:
            angle = tau * (seat + turn) / sides
            territories.append(
                Territory(
                    id=number,
                    name=f"Territory {number}",
                    x=round(0.5 + radius * cos(angle), 3),
                    y=round(0.5 + radius * sin(angle), 3),
                    borders=borders,
                    boon=boon,
                    scenario=random.choice(scenarios),
                )
            )
    seats: list[tuple[int, ...]] = [(3 * n + 1, 3 * n + 2, 3 * n + 3) for n in range(sides)]
    return Map(territories=tuple(territories), seed=seed), seats
