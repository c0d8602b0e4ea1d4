"""The shapes of a map's territories and its coast.

Each triangle of the mesh has one corner of the drawing inside it, and each of its sides is crossed
by one wandering line. So two territories share an edge exactly when the mesh says that they touch.
"""

from functools import lru_cache
from itertools import pairwise
from math import cos, dist, sin, sqrt, tau
from random import Random

from msgspec import Struct

from crusade_manager.league import map_mesh
from crusade_manager.league.map_facts import USUAL_ASPECT, Map
from crusade_manager.league.map_mesh import Point

Line = tuple[Point, ...]
TOKEN = 0.15
"""The radius of a territory's token on the players' own picture."""


class Outlines(Struct, frozen=True, kw_only=True):
    """A map's geometry, in units of about one territory across. Territories are named by id."""

    width: float
    height: float
    shapes: dict[int, Line]
    middles: dict[int, Point]
    edges: dict[tuple[int, int], Line] = {}
    """The line between each two territories that touch, the lower id first."""
    coasts: tuple[Line, ...] = ()
    """A loop round each island and each lake."""

    def territory_at(self, at: Point) -> int:
        """The id of the territory that covers a point, or whose token is near it, or 0."""
        if not self.coasts:
            away, key = min(((dist(at, p), key) for key, p in self.middles.items()), default=(0, 0))
            return key if away < 3 * TOKEN else 0
        return next((key for key, shape in self.shapes.items() if _covers(shape, at)), 0)


def _covers(shape: Line, at: Point) -> bool:
    x, y = at
    crossings = sum(
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in pairwise((*shape, *shape[:1]))
    )
    return crossings % 2 == 1


def ring(middle: Point, radius: float, corners: int = 24) -> Line:
    turns = (tau * corner / corners for corner in range(corners))
    return tuple((middle[0] + radius * sin(t), middle[1] - radius * cos(t)) for t in turns)


@lru_cache(maxsize=8)
def outlines_of(drawn: Map) -> Outlines:
    """The land round a map's territories or, on the players' own picture, a token for each."""
    return _tokens(drawn) if drawn.picture else _land(drawn)


def size_of(drawn: Map) -> Point:
    """The whole map's width and height, in the units of its outlines. Its shape keeps its area."""
    height = sqrt(USUAL_ASPECT / drawn.aspect) / drawn.spacing
    return height * drawn.aspect, height


def _tokens(drawn: Map) -> Outlines:
    width, height = size_of(drawn)
    middles = {each.id: (each.x * width, each.y * height) for each in drawn.territories}
    shapes = {key: ring(middle, TOKEN) for key, middle in middles.items()}
    return Outlines(width=width, height=height, shapes=shapes, middles=middles)


def _land(drawn: Map) -> Outlines:
    ids, points = [each.id for each in drawn.territories], map_mesh.sites(drawn)
    corners: dict[tuple[int, int], Point] = {}
    following: dict[tuple[int, int], int] = {}
    for a, b, c in map_mesh.triangles(points):
        corner = _corner([(points[site], site >= len(ids)) for site in (a, b, c)])
        for one, other, third in (a, b, c), (b, c, a), (c, a, b):
            corners[one, other], following[one, other] = corner, third

    lines: dict[tuple[int, int], Line] = {}
    for one, other in corners:
        if one < other and one < len(ids):
            line = _wandering(corners[other, one], corners[one, other], other >= len(ids))
            lines[one, other], lines[other, one] = line, line[::-1]

    shapes, first_beside = {}, dict(corners.keys())
    for site, key in enumerate(ids):
        around = [first_beside[site]] if site in first_beside else []
        while around and following[site, around[-1]] != around[0]:
            around.append(following[site, around[-1]])
        shape = tuple(point for other in around for point in lines[site, other][1:])
        shapes[key] = shape or ring(points[site], TOKEN)

    shore = {line[0]: line for (one, other), line in lines.items() if one < len(ids) <= other}
    left, top, width, height = _frame([point for shape in shapes.values() for point in shape])

    def framed(line: Line) -> Line:
        return tuple((x - left, y - top) for x, y in line)

    return Outlines(
        width=width,
        height=height,
        shapes={key: framed(shape) for key, shape in shapes.items()},
        middles={key: _middle(framed(shape)) for key, shape in shapes.items()},
        edges={
            (ids[one], ids[other]): framed(line)
            for (one, other), line in lines.items()
            if max(one, other) < len(ids) and ids[one] < ids[other]
        },
        coasts=tuple(map(framed, _loops(shore))),
    )


def _frame(land: list[Point]) -> tuple[float, float, float, float]:
    """The left, top, width and height of a frame with the land in its middle and sea all round."""
    xs, ys = zip(*land or [(0, 0), (4, 3)], strict=True)
    width, height = max(xs) - min(xs) + 0.5, max(ys) - min(ys) + 0.5
    width, height = max(width, height * 1.35), max(height, width / 1.7)
    return (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2, width, height


def _random_at(*points: Point) -> Random:
    """Random numbers that depend on these points alone, so that an edit changes little."""
    return Random(sum(round(x * 7919) * 104_729 + round(y * 7919) for x, y in points))


def _corner(sites: list[tuple[Point, bool]]) -> Point:
    """A point near the middle of three sites, each with whether it is sea. Headlands reach out."""
    random = _random_at(*(point for point, _ in sites))
    pulls = [(point, random.uniform(0.7, 2.6 if sea else 1.5)) for point, sea in sorted(sites)]
    total = sum(pull for _, pull in pulls)
    x, y = (sum(point[axis] * pull for point, pull in pulls) / total for axis in (0, 1))
    return x, y


def _wandering(start: Point, end: Point, is_coast: bool) -> Line:
    """A line whose middle is pushed aside, and then the middle of each half, and so on."""
    random, line = _random_at(start, end), [start, end]
    for reach in (0.2, 0.32, 0.32, 0.22) if is_coast else (0.13, 0.22, 0.2):
        finer = [start]
        for (x0, y0), (x1, y1) in pairwise(line):
            push = random.uniform(-reach, reach)
            finer += [
                ((x0 + x1) / 2 + push * (y1 - y0), (y0 + y1) / 2 - push * (x1 - x0)),
                (x1, y1),
            ]
        line = finer
    return tuple(line)


def _middle(shape: Line) -> Point:
    """A shape's centre of gravity."""
    area = x = y = 0.0
    for (x0, y0), (x1, y1) in pairwise((*shape, shape[0])):
        cross = x0 * y1 - x1 * y0
        area, x, y = area + cross, x + (x0 + x1) * cross, y + (y0 + y1) * cross
    return (x / (3 * area), y / (3 * area)) if area else shape[0]


def _loops(lines: dict[Point, Line]) -> tuple[Line, ...]:
    """Lines, each given by its start, joined end to start."""
    loops = []
    while lines:
        loop = [*lines.popitem()[1]]
        while loop[-1] in lines:
            loop += lines.pop(loop[-1])[1:]
        loops.append(tuple(loop))
    return tuple(loops)
