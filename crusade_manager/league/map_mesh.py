"""Which of a map's places touch, worked out from where they stand.

A map is an uneven lattice of points, made from its seed. Those that no territory stands on are sea.
All the points are joined into triangles, and two places touch if a triangle has them both. Only
arithmetic and `Random.random` are used, which give the same numbers on any machine.
"""

from collections.abc import Iterable, Sequence
from random import Random

from crusade_manager.league.map_facts import Map

Point = tuple[float, float]
Triangle = tuple[int, int, int]
_JITTER = 0.24
"""The furthest that a point strays from the even lattice, in spacings."""
_CLEARANCE = 0.48
"""A territory turns the sea this near it to land. No two points of the lattice are as near."""
_REACH = 2.2
"""No point that is further than this from every territory can shape the coast."""
_ROW = 0.866


def squared_distance(one: Point, other: Point) -> float:
    across, down = one[0] - other[0], one[1] - other[1]
    return across * across + down * down


def in_spacings(drawn: Map, at: Point) -> Point:
    """A place on the map, in units that are the same across and down."""
    return at[0] * drawn.aspect / drawn.spacing, at[1] / drawn.spacing


def lattice(drawn: Map) -> list[Point]:
    """The places where a territory or sea can stand, on the map and a little beyond its edges."""
    random = Random(drawn.seed)
    width, height = in_spacings(drawn, (1, 1))
    half = (random.random() - 0.5) * 0.5
    cos, sin = (1 - half * half) / (1 + half * half), 2 * half / (1 + half * half)
    shift, most, found = random.random(), int(max(width, height) * 0.85) + 4, []
    for row in range(-most, most + 1):
        for column in range(-most, most + 1):
            across, down = column + row % 2 / 2 + shift, (row + shift) * _ROW
            x, y = across * cos - down * sin, across * sin + down * cos
            if abs(x) < width / 2 + 1.6 and abs(y) < height / 2 + 1.6:
                stray = 1.0, 1.0
                while not 0.3 < squared_distance(stray, (0, 0)) < 1:
                    stray = 2 * random.random() - 1, 2 * random.random() - 1
                x, y = x + stray[0] * _JITTER, y + stray[1] * _JITTER
                found.append((round(x / width + 0.5, 4), round(y / height + 0.5, 4)))
    return found


def sites(drawn: Map) -> list[Point]:
    """The territories' places in their order, and then the sea's, in spacings."""
    land = [in_spacings(drawn, (territory.x, territory.y)) for territory in drawn.territories]
    sea = []
    for at in lattice(drawn):
        point = in_spacings(drawn, at)
        nearest = min((squared_distance(point, each) for each in land), default=0)
        if _CLEARANCE * _CLEARANCE < nearest < _REACH * _REACH:
            sea.append(point)
    return land + sea


def triangles(points: Sequence[Point]) -> list[Triangle]:
    """The Delaunay triangles of some points, by index. All of them turn the same way.

    A point that repeats an earlier one is in none.
    """
    count = len(points)
    every = [*points, (-1000.0, -1000.0), (2000.0, -1000.0), (0.0, 2000.0)]

    def with_circle(a: int, b: int, c: int) -> tuple[float, float, float, Triangle]:
        x, y = every[a]
        bx, by, cx, cy = every[b][0] - x, every[b][1] - y, every[c][0] - x, every[c][1] - y
        area = 2 * (bx * cy - by * cx) or 1e-12
        to_b, to_c = bx * bx + by * by, cx * cx + cy * cy
        across, down = (cy * to_b - by * to_c) / area, (bx * to_c - cx * to_b) / area
        return x + across, y + down, across * across + down * down, (a, b, c)

    first = {point: index for index, point in reversed([*enumerate(points)])}
    unsettled, settled = [with_circle(count, count + 1, count + 2)], []
    for (x, y), index in sorted(first.items()):
        kept, edges = [], []
        for circle in unsettled:
            across, down = x - circle[0], y - circle[1]
            if across > 0 and across * across > circle[2]:
                settled.append(circle)
            elif across * across + down * down < circle[2]:
                a, b, c = circle[3]
                edges += [(a, b), (b, c), (c, a)]
            else:
                kept.append(circle)
        unsettled = kept + [with_circle(a, b, index) for a, b in edges if (b, a) not in edges]
    return [each[3] for each in settled + unsettled if max(each[3]) < count]


def touching(mesh: Iterable[Triangle], count: int) -> list[set[int]]:
    """For each of the first `count` points, the others among them that it touches."""
    found: list[set[int]] = [set() for _ in range(count)]
    for a, b, c in mesh:
        for one, other in (a, b), (b, c), (c, a):
            if one < count and other < count:
                found[one].add(other)
                found[other].add(one)
    return found


def shared_edges(drawn: Map) -> dict[int, set[int]]:
    """The ids of the territories that each one touches in the drawing, by its id."""
    ids = [territory.id for territory in drawn.territories]
    found = touching(triangles(sites(drawn)), len(ids))
    return {ids[index]: {ids[other] for other in others} for index, others in enumerate(found)}
