"""What `Ground` takes and returns. A feature is named by its index in `Ground.features`."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, hypot, inf

from msgspec import Struct

from crusade_manager.battle.board import Feature, FeatureKind, Point
from crusade_manager.battle.geometry.shapes import off_line

Disc = tuple[float, float, float]
"""A base: x, y and radius. On a grid it fills the square that holds its middle."""

Discs = Sequence[Disc]

SLACK = 0.02
"""Points are rounded to a hundredth, so lengths are compared with this much to spare."""


class AreaStoodIn(Struct, frozen=True, gc=False):
    """An area of cover, or a building, that one end of a line of sight stands in."""

    index: int
    feature: Feature
    along: float
    """How much of the line of sight lies in the area. None of it does in water."""


class PartialCover(Struct, frozen=True, gc=False):
    """A low wall, a catwalk's railing or (on a grid) a doorway that hides part of the target."""

    index: int
    feature: Feature
    gap: float
    """From it to the middle of the target's base, along the line."""


class Sight(Struct, frozen=True, gc=False):
    """A line of sight that nothing solid blocks. Whether cover blocks it is the game's rule."""

    half: bool = False
    """A corner, a low wall, a roof's edge or a blocker hides about half of the target."""
    start: tuple[AreaStoodIn, ...] = ()
    end: tuple[AreaStoodIn, ...] = ()
    """An area that holds both figures is in both `start` and `end`."""
    between: tuple[int, ...] = ()
    """Areas of cover that the line passes through (not over), with neither figure in them."""
    front: tuple[PartialCover, ...] = ()
    squares: tuple[Point, ...] = ()
    """On a grid, the squares crossed, in order and without the two ends."""


class Mover(Struct, frozen=True, kw_only=True, cache_hash=True):
    """How a piece moves in its game. Make a few and keep them: maps are cached for each."""

    radius: float = 0.5
    step: float = 1.25
    """The highest wall that it crosses."""
    flies: bool = False
    """On a table, it goes straight over everything and pays no toll. On a grid, over pits, low
    walls and cover."""
    soft: float = 0
    hard: float = 0
    wall: float = 0
    building: float = 0
    water: float = 0
    """These five are tolls, added to the cost of a path that touches such a feature. Water
    costs the more of its own toll and that of its cover."""
    each: bool = False
    """It pays for each feature (on a grid, each square entered), and not just the worst once."""
    door: float | None = 0
    """The cost of opening a door on the way, or None if a shut door stops it."""
    ladder: float | None = 0
    """The cost of a ladder on top of its height, or None if it cannot climb. On a grid, the whole
    cost of a hatch between levels."""
    diagonals: bool = True
    """On a grid. A diagonal step costs 1, and needs one of the two ways round to be open."""
    breaks_in: bool = False
    """It passes through the walls of any building whose grade is not "bunker"."""
    shuns: tuple[FeatureKind, ...] = ()
    barred: tuple[int, ...] = ()
    """Kinds of feature, and single features, that it cannot enter."""

    def toll(self, feature: Feature) -> float:
        """What it pays for touching a feature."""
        kind = feature.kind
        if kind == "wall":
            return self.wall
        if kind == "building":
            return self.building
        cover = feature.cover
        toll = self.soft if cover == "soft" else self.hard if cover else 0
        return max(toll, self.water) if kind == "water" else toll

    def keeps_out(self, feature: Feature) -> bool:
        """Whether it shuns a feature. "soft" and "hard" go by the cover that an area gives."""
        kind = feature.kind
        return feature.cover in self.shuns or (kind in self.shuns and kind not in ("soft", "hard"))


WALKER = Mover()


class MoveQuery(Struct, frozen=True, gc=False):
    """A move to find the way for: from where to where, by whom, and among which other bases."""

    start: Point
    goal: Point
    mover: Mover = WALKER
    limit: float = inf
    """The most that it may cost."""
    taken: Discs = ()
    """The bases where it cannot end."""
    avoid: Discs = ()
    """The bases that it cannot pass through either."""
    height: float = 0
    to_height: float = 0


class Route(Struct, frozen=True, gc=False):
    """The way that a move goes, and what it costs."""

    points: tuple[Point, ...]
    """From the start to the end: each turn on a table, each square on a grid."""
    heights: tuple[float, ...]
    """The height at each point."""
    length: float
    cost: float
    """The length, and the mover's tolls, doors and ladders, and its climb up any hills."""
    crosses: tuple[int, ...] = ()
    """The areas, buildings, low walls, doors and ladders that it touches, its ends included. It is
    for the game to open the shut doors among them."""

    @property
    def end(self) -> Point:
        return self.points[-1]

    @property
    def height(self) -> float:
        return self.heights[-1]

    def passes(self, at: Point) -> float:
        """How near it comes to a point, as for a zone of control."""
        legs = pairwise(self.points)
        return min((off_line(at, a, b) for a, b in legs), default=dist(at, self.end))

    def after(self, length: float) -> tuple[Point, float]:
        """The point and the height so far along. Half-way up a ladder counts as not yet on it."""
        points, heights = self.points, self.heights
        for number in range(1, len(points)):
            a, b, low, high = (
                points[number - 1],
                points[number],
                heights[number - 1],
                heights[number],
            )
            leg = hypot(dist(a, b), high - low)
            if length < leg:
                part = length / leg if low == high else 0
                return (a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part), low
            length -= leg
        return points[-1], heights[-1]
