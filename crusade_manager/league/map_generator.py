"""A map from a seed, on which every side has a fair start.

A start is fair when all of these hold for every side:

- It has a home and three territories that border it, with the same two boons as any other side.
- It borders a territory that it could take from each of two rivals, or from its only one.
- It borders an unowned territory, and every unowned territory borders two sides or more.
- Its nearest rival's home is two or three borders from its own.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import sqrt
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from crusade_manager.core.grounds import GROUNDS, Ground
from crusade_manager.league import map_mesh
from crusade_manager.league.map_facts import Boon, Map, Territory
from crusade_manager.league.map_mesh import Point, squared_distance
from crusade_manager.league.place_names import place_name

T = TypeVar("T")
_SHARE = 4
_DEALT_BOONS: tuple[Boon, ...] = ("income", "survival", "recruit", "experience", "muster")
"""A favoured scenario is never dealt, since it would set the scenario of every attack."""
_SHORE = 0.72
"""The least distance from a territory to the map's edge, in spacings."""
_TRIES = 3
"""How often the land is laid out on one lattice before a finer one is tried."""
_NOBODY = -1


def generate(seed: int, sides: int, scenarios: Sequence[str]) -> tuple[Map, list[tuple[int, ...]]]:
    """A map for this many sides, and the territories that each starts with, its home first.

    Its territories suggest scenarios from among these ids: about half of them the first.
    """
    random = Random(f"map {seed}")
    blank, places, land = _lay_out(random, seed, sides)
    in_order = sorted(land.owners, key=lambda place: places[place][::-1])
    ids = {place: number for number, place in enumerate(in_order, 1)}
    boons, grounds = _boons(random, land), _grounds(random, land)
    suggested = _scenarios(random, boons, scenarios)
    names: list[str] = []
    for place in in_order:
        names.append(place_name(random, grounds[place], names))
    territories = (
        Territory(
            id=ids[place],
            name=name,
            x=places[place][0],
            y=places[place][1],
            borders=tuple(sorted(ids[other] for other in land.beside[place] if other in ids)),
            boon=boons[place],
            ground=grounds[place],
            scenario=suggested[place],
        )
        for place, name in zip(in_order, names, strict=True)
    )
    shares = [tuple(ids[place] for place in share) for share in _shuffled(random, land.shares)]
    return replace(blank, territories=tuple(territories)), shares


def _shuffled(random: Random, items: Iterable[T]) -> list[T]:
    """The items in a random order. Python does not promise to keep that of `Random.shuffle`."""
    return sorted(items, key=lambda _: random.random())


class _Land:
    """The places that have been made land so far. A place is an index of the lattice."""

    def __init__(self, beside: list[set[int]], order: list[int]) -> None:
        """Only the places in `order` may be land, and the earlier are preferred."""
        self.beside = beside
        self.rank = {place: rank for rank, place in enumerate(order)}
        self.owners: dict[int, int] = {}
        self.shares: list[tuple[int, ...]] = []
        self.homes: set[int] = set()

    def free(self, places: Iterable[int]) -> list[int]:
        found = (place for place in places if place in self.rank and place not in self.owners)
        return sorted(found, key=self.rank.__getitem__)

    def around(self, places: Iterable[int]) -> set[int]:
        return {other for place in places for other in self.beside[place]}

    def holders(self, places: Iterable[int]) -> set[int]:
        """The sides that own any of these places, and `_NOBODY` if one is unowned land."""
        return {self.owners[place] for place in places if place in self.owners}

    def add_side(self) -> bool:
        """Give one more side its start beside the others, if there is room."""
        too_near = self.around(self.homes)
        in_reach = self.around(self.around(too_near)) if self.homes else self.rank
        for home in self.free(place for place in in_reach if place not in too_near):
            for others in combinations(self.free(self.beside[home]), _SHARE - 1):
                if self._settle((home, *others)):
                    return True
        return False

    def _settle(self, share: tuple[int, ...]) -> bool:
        seat, edge = len(self.shares), self.around(share) - {*share}
        if len(self._rivals(share, edge)) < min(seat, 2):
            return False
        if seat and _NOBODY not in self.holders(edge):
            between = [p for p in self.free(edge) if self.holders(self.beside[p]) - {_NOBODY}]
            if not between:
                return False
            self.owners[between[0]] = _NOBODY
        self.owners.update(dict.fromkeys(share, seat))
        self.shares.append(share)
        self.homes.add(share[0])
        return True

    def _rivals(self, share: tuple[int, ...], edge: set[int]) -> set[int]:
        """The sides that a share could attack, and that could attack it."""
        return self.holders(edge - self.homes) & self.holders(self.around(share[1:])) - {_NOBODY}

    def add_unowned(self, least: int) -> bool:
        """Make more places between the sides into land, until this many are unowned."""
        between = (
            p for p in self.free(self.rank) if len(self.holders(self.beside[p]) - {_NOBODY}) > 1
        )
        for _ in range(least - [*self.owners.values()].count(_NOBODY)):
            if (place := next(between, None)) is None:
                return False
            self.owners[place] = _NOBODY
        return True


def _lay_out(random: Random, seed: int, sides: int) -> tuple[Map, list[Point], _Land]:
    """A map without territories, the places of its lattice, and a fair choice of them as land."""
    finer = 0
    while True:
        height = sqrt((5.2 * sides + 7) / 1.73) + 2 * _SHORE - 0.2 + 0.15 * finer
        blank = Map(territories=(), seed=seed, spacing=round(1 / height, 4))
        places = map_mesh.lattice(blank)
        points = [map_mesh.in_spacings(blank, place) for place in places]
        beside = map_mesh.touching(map_mesh.triangles(points), len(points))
        for _ in range(_TRIES):
            land = _Land(beside, _inland_first(random, points, map_mesh.in_spacings(blank, (1, 1))))
            if all(land.add_side() for _ in range(sides)) and land.add_unowned(sides // 2 + 1):
                return blank, places, land
        finer += 1


def _inland_first(random: Random, points: list[Point], size: Point) -> list[int]:
    """The places that may be land, from the middle outwards, but for those in a few bays."""
    width, height = size
    bays = [(random.random() * width, edge) for edge in (0, height)]
    bays += [(edge, random.random() * height) for edge in (0, width)]
    depths = [random.random() * height * height / 5 for _ in bays]

    def wetness(place: int) -> float:
        x, y = points[place]
        flooded = sum(
            max(0, 1 - squared_distance(bay, (x, y)) / (depth + 0.1))
            for bay, depth in zip(bays, depths, strict=True)
        )
        return squared_distance((x / width, y / height), (0.5, 0.5)) + flooded / 3

    inside = (
        place for place, (x, y) in enumerate(points) if min(x, y, width - x, height - y) >= _SHORE
    )
    return sorted(inside, key=wetness)


def _boons(random: Random, land: _Land) -> dict[int, Boon]:
    """Two boons for every side. The unowned places take turns at the others."""
    first, second, *others = _shuffled(random, _DEALT_BOONS)
    prizes: list[Boon] = _shuffled(random, [*others, "scenario"])
    unowned = [place for place, owner in land.owners.items() if owner == _NOBODY]
    boons = {place: prizes[turn % len(prizes)] for turn, place in enumerate(unowned)}
    for home, *rest in land.shares:
        # The boons lie where the most can attack them, so that no side has them out of reach.
        rest.sort(key=lambda place: -len(land.holders(land.beside[place]) - {_NOBODY}))
        boons |= {home: "", rest[2]: ""}
        boons.update(zip(_shuffled(random, rest[:2]), (first, second), strict=True))
    return boons


def _grounds(random: Random, land: _Land) -> dict[int, Ground]:
    """A ground for each place, with about as many of each kind."""
    kinds = _shuffled(random, GROUNDS)
    places = _shuffled(random, land.owners)
    return {place: kinds[turn % len(kinds)] for turn, place in enumerate(places)}


def _scenarios(random: Random, boons: dict[int, Boon], scenarios: Sequence[str]) -> dict[int, str]:
    """The usual scenario for every second place, and the others in turn. A boon favours another."""
    usual, *others = scenarios or [""]
    others, found = _shuffled(random, others) or [usual], {}
    for turn, place in enumerate(_shuffled(random, boons)):
        plain = turn % 2 == 0 and boons[place] != "scenario"
        found[place] = usual if plain else others[turn // 2 % len(others)]
    return found
