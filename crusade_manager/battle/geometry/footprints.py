"""The ground that a feature covers, whatever its shape and angle."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from math import cos, dist, hypot, radians, sin, sqrt

from msgspec.structs import replace

from crusade_manager.battle.board import Feature, Point
from crusade_manager.battle.geometry.shapes import (
    Box,
    box_of,
    box_round,
    clip,
    grown,
    nearest_in,
    overlap,
    pierced,
)
from crusade_manager.battle.plane import Outline, edge_points, edges, encloses, turned

Span = tuple[float, float]
"""The parts (0 to 1) of a segment at which it enters and leaves something."""


class Footprint(ABC):
    """A shape that segments are tested against. A segment is its start and its two lengths."""

    __slots__ = ("bounds",)
    bounds: Box

    @abstractmethod
    def holds(self, x: float, y: float) -> bool: ...

    @abstractmethod
    def clip(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        """Where a segment first enters it and last leaves it, if it meets it."""

    def spans(self, x: float, y: float, dx: float, dy: float) -> Sequence[Span]:
        """Each stretch of a segment that lies in it, in order."""
        span = self.clip(x, y, dx, dy)
        return (span,) if span else ()


class Rectangle(Footprint):
    """An upright box."""

    __slots__ = ()

    def __init__(self, box: Box) -> None:
        self.bounds = box

    def holds(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.bounds
        return left <= x <= right and top <= y <= bottom

    def clip(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        return clip(self.bounds, x, y, dx, dy)


class TurnedRectangle(Footprint):
    """A box that is turned about its middle, with a `margin` all round."""

    __slots__ = ("_box", "_frame")

    def __init__(self, feature: Feature, margin: float = 1e-6) -> None:
        (x, y), angle = feature.middle, radians(feature.angle)
        along, aside = cos(angle), sin(angle)
        wide, deep = feature.width / 2 + margin, feature.depth / 2 + margin
        self._frame, self._box = (x, y, along, aside), (-wide, -deep, wide, deep)
        across = abs(wide * along) + abs(deep * aside)
        down = abs(wide * aside) + abs(deep * along)
        self.bounds = x - across, y - down, x + across, y + down

    def holds(self, x: float, y: float) -> bool:
        mid_x, mid_y, along, aside = self._frame
        left, top, right, bottom = self._box
        x, y = x - mid_x, y - mid_y
        return left <= x * along + y * aside <= right and top <= y * along - x * aside <= bottom

    def clip(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        mid_x, mid_y, along, aside = self._frame
        x, y = x - mid_x, y - mid_y
        x, y = x * along + y * aside, y * along - x * aside
        return clip(self._box, x, y, dx * along + dy * aside, dy * along - dx * aside)


class Oval(Footprint):
    """An ellipse. Points are mapped so that it becomes a circle of radius 1 about (0, 0)."""

    __slots__ = ("_frame",)

    def __init__(self, feature: Feature) -> None:
        (x, y), angle = feature.middle, radians(feature.angle)
        along, aside, wide, deep = cos(angle), sin(angle), feature.width / 2, feature.depth / 2
        self._frame = x, y, along / wide, aside / wide, -aside / deep, along / deep
        across, down = hypot(wide * along, deep * aside), hypot(wide * aside, deep * along)
        self.bounds = x - across, y - down, x + across, y + down

    def holds(self, x: float, y: float) -> bool:
        mid_x, mid_y, a, b, c, d = self._frame
        x, y = x - mid_x, y - mid_y
        return hypot(x * a + y * b, x * c + y * d) <= 1

    def clip(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        mid_x, mid_y, a, b, c, d = self._frame
        x, y = x - mid_x, y - mid_y
        x, y, dx, dy = x * a + y * b, x * c + y * d, dx * a + dy * b, dx * c + dy * d
        square, toward, outside = dx * dx + dy * dy, -x * dx - y * dy, x * x + y * y - 1.0
        room = toward * toward - square * outside
        if room < 0.0:
            return None
        if not square:
            return None if outside > 0 else (0.0, 1.0)
        root = sqrt(room)
        enter, leave = (toward - root) / square, (toward + root) / square
        if leave < 0.0 or enter > 1.0:
            return None
        return enter if enter > 0.0 else 0.0, leave if leave < 1.0 else 1.0


class Polygon(Footprint):
    """All that an outline winds round. It may have bays."""

    __slots__ = ("_circle", "outline")

    def __init__(self, outline: Outline) -> None:
        self.outline, self.bounds = outline, box_round(outline)
        left, top, right, bottom = self.bounds
        middle = (left + right) / 2, (top + bottom) / 2
        self._circle = *middle, max(map(dist, outline, repeat(middle)))

    def holds(self, x: float, y: float) -> bool:
        mid_x, mid_y, radius = self._circle
        return hypot(x - mid_x, y - mid_y) <= radius and encloses(self.outline, x, y)

    def clip(self, x: float, y: float, dx: float, dy: float) -> Span | None:
        spans = self.spans(x, y, dx, dy)
        return (spans[0][0], spans[-1][1]) if spans else None

    def spans(self, x: float, y: float, dx: float, dy: float) -> Sequence[Span]:
        square, offset = dx * dx + dy * dy, x * dy - y * dx
        if not square:
            return ((0.0, 1.0),) if self.holds(x, y) else ()
        mid_x, mid_y, radius = self._circle
        if abs(mid_x * dy - mid_y * dx - offset) > radius * sqrt(square):
            return ()
        ax, ay = self.outline[-1]
        was, crossings = ax * dy - ay * dx > offset, []
        for bx, by in self.outline:
            if (bx * dy - by * dx > offset) is not was:
                was, ex, ey = not was, bx - ax, by - ay
                part = ((ax - x) * ey - (ay - y) * ex) / (dx * ey - dy * ex or 1e-12)
                crossings.append((part, 1 if was else -1))
            ax, ay = bx, by
        if not crossings:
            return ()
        if len(crossings) == 2:
            (enter, _), (leave, _) = crossings
            if enter > leave:
                enter, leave = leave, enter
            if leave < 0.0 or enter > 1.0:
                return ()
            return ((enter if enter > 0.0 else 0.0, leave if leave < 1.0 else 1.0),)
        crossings.sort()
        spans, winding, enter = [], 0, 0.0
        for part, way in crossings:
            if not winding:
                enter = part
            winding += way
            if not winding and part >= 0 and enter <= 1:
                spans.append((enter if enter > 0 else 0.0, part if part < 1 else 1.0))
        return spans


@lru_cache(maxsize=1024)
def footprint_of(feature: Feature) -> Footprint:
    if feature.outline:
        return Polygon(feature.corners())
    if feature.round:
        return Oval(feature)
    return TurnedRectangle(feature) if feature.angle else Rectangle(box_of(feature))


def bounds_of(feature: Feature) -> Box:
    """The least upright box that holds a feature."""
    return footprint_of(feature).bounds


def spans_in(feature: Feature, a: Point, b: Point) -> Sequence[Span]:
    """Each stretch of the segment between two points that lies in a feature."""
    return footprint_of(feature).spans(*a, b[0] - a[0], b[1] - a[1])


def nearest_point(feature: Feature, at: Point, inset: float = 0) -> Point:
    """The point of a feature that is nearest, keeping `inset` from its edge if there is room."""
    if feature.is_rectangle:
        return feature.placed(nearest_in(box_of(feature), feature.unturned(at), inset))
    edge = edge_points(feature.corners(), at)[0]
    away, within = dist(at, edge), feature.holds(at)
    if within and away >= inset:
        return at
    toward, sign = (at, 1 if within else -1) if away > 1e-6 else (feature.middle, 1)
    part = sign * inset / (dist(toward, edge) or 1)
    inner = edge[0] + (toward[0] - edge[0]) * part, edge[1] + (toward[1] - edge[1]) * part
    return inner if feature.holds(inner) else edge


def meeting_point(a: Feature, b: Feature, margin: float) -> Point | None:
    """A point amid the ground that two features share, or where they come within a margin."""
    one, other = bounds_of(a), bounds_of(b)
    if not overlap(grown(one, margin), other):
        return None
    if a.is_upright and b.is_upright:
        x = (max(one[0], other[0]) + min(one[2], other[2])) / 2
        return x, (max(one[1], other[1]) + min(one[3], other[3])) / 2
    shared = []
    for own, across in ((a, b), (b, a)):
        for p, q in edges(own.corners()):
            parts = [part for span in spans_in(across, p, q) for part in span]
            shared += [(p[0] + (q[0] - p[0]) * n, p[1] + (q[1] - p[1]) * n) for n in parts]
            if across.holds(p, margin):
                shared.append(p)
    if not shared:
        return None
    middle = sum(x for x, _ in shared) / len(shared), sum(y for _, y in shared) / len(shared)
    return middle if a.holds(middle, margin) and b.holds(middle, margin) else shared[0]


def solid_parts(feature: Feature, doors: Iterable[Feature]) -> list[Box]:
    """What is left of a rectangular wall, or of a building's four sides, round some doors.

    The boxes are as they would lie if the feature were upright.
    """
    left, top, right, bottom = box = box_of(feature)
    a, b, c, d = grown(bounds_of(feature), 0.02)
    near = [
        _lined_up(door, feature)
        for door in doors
        if door.x - door.depth <= c and door.y - door.width <= d
        if a <= door.x + door.width + door.depth and b <= door.y + door.depth + door.width
    ]
    if feature.kind != "building":
        return pierced(box, near) if near else [box]
    sides = (
        (left, top, right, top), (left, bottom, right, bottom),
        (left, top, left, bottom), (right, top, right, bottom),
    )  # fmt: skip
    return [part for side in sides for part in pierced(side, near)]


def wall_parts(wall: Feature, doors: Iterable[Feature]) -> list[Feature]:
    """What is left of a wall round some doors. Only a rectangular one can have a door."""
    if not wall.is_rectangle:
        return [wall]
    parts = solid_parts(wall, doors)
    return [wall] if parts == [box_of(wall)] else [part_of(wall, box) for box in parts]


def part_of(feature: Feature, box: Box) -> Feature:
    """The feature fitted to a box that is given as if the feature were upright."""
    left, top, right, bottom = box
    width, depth = right - left, bottom - top
    if feature.angle:
        x, y = feature.placed((left + width / 2, top + depth / 2))
        left, top = x - width / 2, y - depth / 2
    return replace(feature, x=left, y=top, width=width, depth=depth)


def swung(feature: Feature, pivot: Point, degrees: float) -> Feature:
    """The feature turned clockwise about a point."""
    x, y = turned(feature.middle, pivot, degrees)
    x, y = round(x - feature.width / 2, 4), round(y - feature.depth / 2, 4)
    return replace(feature, x=x, y=y, angle=round(feature.angle + degrees, 4) % 360)


def _lined_up(door: Feature, wall: Feature) -> Feature:
    """A door as it would lie if its wall were upright, squared up with that wall."""
    if not (door.angle or wall.angle):
        return door
    (x, y), width, depth = wall.unturned(door.middle), door.width, door.depth
    if round((door.angle - wall.angle) / 90) % 2:
        width, depth = depth, width
    return Feature("door", x - width / 2, y - depth / 2, width, depth)
