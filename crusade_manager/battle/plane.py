"""Points and polygons, knowing nothing of terrain. The y axis runs down the page."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import atan2, cos, dist, pi, radians, sin, tan

Point = tuple[float, float]
Outline = tuple[Point, ...]
"""The corners of a polygon, in order. The last is joined to the first."""


def turned(at: Point, pivot: Point, degrees: float) -> Point:
    """A point turned clockwise about another."""
    if not degrees:
        return at
    x, y, angle = at[0] - pivot[0], at[1] - pivot[1], radians(degrees)
    along, aside = cos(angle), sin(angle)
    return pivot[0] + x * along - y * aside, pivot[1] + x * aside + y * along


def edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def area(outline: Sequence[Point]) -> float:
    """A polygon's area, which is negative if its corners run anticlockwise."""
    return sum(ax * by - ay * bx for (ax, ay), (bx, by) in edges(outline)) / 2


def encloses(outline: Sequence[Point], x: float, y: float) -> bool:
    """Whether a polygon winds round a point."""
    winding = 0
    ax, ay = outline[-1]
    for bx, by in outline:
        if (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay):
            winding += 1 if by > y else -1
        ax, ay = bx, by
    return winding != 0


def nearest_on(a: Point, b: Point, at: Point) -> Point:
    """The point of a segment that is nearest to `at`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = ((at[0] - a[0]) * dx + (at[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    part = 0 if along < 0 else 1 if along > 1 else along
    return a[0] + dx * part, a[1] + dy * part


def edge_points(outline: Sequence[Point], at: Point) -> list[Point]:
    """The point of each edge that is nearest to `at`, the nearest of them first."""
    return sorted((nearest_on(a, b, at) for a, b in edges(outline)), key=lambda p: dist(p, at))


def widened(outline: Outline, by: float) -> Outline:
    """A polygon with a margin all round, running clockwise. A sharp corner is cut off square.

    It loops back at each inner corner, so that it winds round all that it should.
    """
    sides = [(a, b) for a, b in edges(outline if area(outline) >= 0 else outline[::-1]) if a != b]
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in sides]
    points: list[Point] = []
    for number, ((x, y), _) in enumerate(sides):
        before, after = headings[number - 1], headings[number]
        turn = (after - before + pi) % (2 * pi) - pi
        mitred = -1e-9 <= turn < 1.6
        on = by * tan(turn / 2 if mitred else max(turn, 0) / 4)
        along, down = cos(before), sin(before)
        points.append((x + by * down + on * along, y - by * along + on * down))
        if not mitred:
            if turn < 0:
                points.append((x, y))
            along, down = cos(after), sin(after)
            points.append((x + by * down - on * along, y - by * along - on * down))
    return tuple(points)


def simplified(outline: Sequence[Point], within: float, most: int) -> Outline:
    """A polygon without the corners that stray least from the line between their neighbours.

    Those that stray by no more than `within` go, and then others until `most` are left.
    """
    points = list(outline)

    def stray(number: int) -> float:
        at = points[number]
        return dist(at, nearest_on(points[number - 1], points[(number + 1) % len(points)], at))

    strays = [stray(number) for number in range(len(points))]
    while len(points) > 3 and (len(points) > most or min(strays) <= within):
        least = strays.index(min(strays))
        del points[least], strays[least]
        for number in (least - 1, least % len(points)):
            strays[number] = stray(number)
    return tuple(points)


def untangled(outline: Outline) -> Outline:
    """A polygon that does not cross itself. Of the two loops at a crossing, the larger is kept."""
    for (first, one), (second, other) in combinations(enumerate(edges(outline)), 2):
        if 1 < second - first < len(outline) - 1 and (at := _crossing(*one, *other)):
            inner = (at, *outline[first + 1 : second + 1])
            outer = (*outline[: first + 1], at, *outline[second + 1 :])
            return untangled(max(inner, outer, key=lambda loop: abs(area(loop))))
    return outline


def _crossing(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    """Where the segment from `a` to `b` meets that from `c` to `d`."""
    dx, dy, ex, ey = b[0] - a[0], b[1] - a[1], d[0] - c[0], d[1] - c[1]
    if not (across := dx * ey - dy * ex):
        return None
    x, y = c[0] - a[0], c[1] - a[1]
    part, other = (x * ey - y * ex) / across, (x * dy - y * dx) / across
    return (a[0] + dx * part, a[1] + dy * part) if 0 <= part <= 1 and 0 <= other <= 1 else None
