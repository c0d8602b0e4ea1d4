"""The pieces of terrain from which a random table is laid out."""

from collections.abc import Callable
from math import cos, sin, tau

from msgspec.structs import replace

from crusade_manager.battle.board import STOREY, WADING, Feature
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry.shapes import box_round

Terrain = list[Feature]
"""Features laid out from (0, 0), which are placed together."""


def building(random: BotRandom, levels: bool) -> Terrain:
    label, grade, width, depth = random.pick((
        ("Shack", "shack", 5, 4), ("Hab block", "hab block", 7, 5), ("Chapel", "hab block", 8, 5),
        ("Workshop", "industrial", 6, 6), ("Store", "industrial", 6, 5),
    ))  # fmt: skip
    tall = levels and grade != "shack"
    height = STOREY * (2 if tall else 1)
    ruined = random.below(3) == 0
    terrain = [
        Feature("building", 0, 0, width, depth, height, label, grade, ruined=ruined),
        Feature("door", 1 + random.below(width - 3), depth, 2, 0, open=True),
        Feature("door", width, 1 + random.below(depth - 3), 0, 2, open=True),
    ]
    if tall:
        terrain.append(Feature("ladder", 0.5, 0.5, 1, 1, height))
    return terrain


def gantry(random: BotRandom) -> Terrain:
    """A workshop whose roof is joined to a tank by a catwalk."""
    span = 4 + random.below(2)
    return [
        Feature("building", 0, 0, 5, 5, STOREY, "Pump house", "industrial"),
        Feature("door", 1.5, 5, 2, 0, open=True),
        Feature("door", 1.5, 0, 2, 0, open=True),
        Feature("wall", 5 + span, 1, 3, 3, STOREY, "Tank"),
        Feature("catwalk", 5, 1.75, span, 1.5, STOREY),
        Feature("ladder", 6 + span, 4, 1, 1, STOREY),
    ]


def _wood(random: BotRandom) -> Terrain:
    label = random.pick(("Wood", "Scrub", "Thicket"))
    return [Feature("soft", 0, 0, 4 + random.below(4), 3 + random.below(3), 3, label)]


def _rubble(random: BotRandom) -> Terrain:
    return [Feature("hard", 0, 0, 3 + random.below(3), 3, 2, "Rubble", ruined=True)]


def _crates(random: BotRandom) -> Terrain:
    return [Feature("hard", 0, 0, 2 + random.below(2), 2, 2, "Crates")]


def _container(random: BotRandom) -> Terrain:
    return [Feature("wall", 0, 0, 4 + random.below(2), 2, 2.5, "Container")]


def _barricade(random: BotRandom) -> Terrain:
    return [Feature("wall", 0, 0, 3 + random.below(3), 0.5, 1, "Barricade")]


def _ruined_corner(random: BotRandom) -> Terrain:
    long, short = 4 + random.below(2), 2.5 + random.below(2)
    return [
        Feature("wall", 0, 0, long, 0.5, STOREY, "Ruined wall", ruined=True),
        Feature("wall", 0, 0.5, 0.5, short, 1, "Ruined wall", ruined=True),
    ]


def _hill(random: BotRandom) -> Terrain:
    """A bare hill, one with a higher top, or one with a copse on it."""
    width, depth, sort = 7 + random.below(3), 5 + random.below(2), random.below(3)
    hill = _natural(Feature("hill", 0, 0, width, depth, 2, "Hill"), random)
    x, y = hill.middle
    if sort == 1:
        return [hill, Feature("hill", x - 2, y - 1.5, 4, 3, 3, "Hilltop", round=True)]
    if sort == 2:
        return [hill, Feature("soft", x - 1.5, y - 1.5, 3, 3, 3, "Copse", round=True)]
    return [hill]


def _pool(random: BotRandom) -> Terrain:
    label, width, depth = random.pick((("Pond", 5, 4), ("Pool", 4, 3), ("Marsh", 7, 4)))
    return [_natural(Feature("water", 0, 0, width, depth, WADING, label), random)]


def _shaped_wood(random: BotRandom) -> Terrain:
    """A wood with a natural edge. A thicket is dense enough to be hard cover."""
    wood = _natural(_wood(random)[0], random, 0.5)
    return [replace(wood, counts_as="hard") if wood.label == "Thicket" else wood]


def _shaped_rubble(random: BotRandom) -> Terrain:
    return [_natural(_rubble(random)[0], random, 0.5)]


def _container_or_silo(random: BotRandom) -> Terrain:
    silo = Feature("wall", 0, 0, 3, 3, STOREY, "Silo", round=True)
    return _container(random) if random.below(3) else [silo]


def _natural(area: Feature, random: BotRandom, wider: float = 0) -> Feature:
    """The area, made round or given an uneven outline, and `wider` each way."""
    area = replace(area, width=area.width + wider, depth=area.depth + wider)
    if not random.below(3):
        return replace(area, round=True)
    rays = [(tau * number / 10, random.between(0.78, 1)) for number in range(10)]
    points = [(far * cos(angle), far * sin(angle)) for angle, far in rays]
    left, top, right, bottom = box_round(points)
    parts = (((x - left) / (right - left), (y - top) / (bottom - top)) for x, y in points)
    return replace(area, outline=tuple([(round(x, 2), round(y, 2)) for x, y in parts]))


UPRIGHT: tuple[Callable[[BotRandom], Terrain], ...] = (
    _wood, _ruined_corner, _rubble, _container, _barricade, _crates,
)  # fmt: skip
SHAPED: tuple[Callable[[BotRandom], Terrain], ...] = (
    _hill, _pool,
    _shaped_wood, _ruined_corner, _shaped_rubble, _container_or_silo, _barricade, _crates,
)  # fmt: skip
