"""A battlefield as it is stored, drawn and edited: terrain on a table or on a grid."""

from math import cos, dist, hypot, radians, sin, tau
from typing import Literal

from msgspec import Struct

from crusade_manager.battle.plane import Outline, edge_points, encloses, turned

Point = tuple[float, float]
"""Inches, or squares, from the top left corner. A square's middle is (x + 0.5, y + 0.5)."""

STOREY = 3.0
TALL = 1.5
"""How far a figure's eyes are above its feet. A wall lower than this is a barricade."""

FeatureKind = Literal[
    "soft", "hard", "wall", "building", "catwalk", "ladder", "door", "room", "pit",
    "hill", "water",
]  # fmt: skip
AREAS: tuple[FeatureKind, ...] = ("soft", "hard", "water", "hill")
"""The kinds whose cover the players may choose."""
SHAPED: tuple[FeatureKind, ...] = (*AREAS, "wall", "pit")
"""The kinds that may be round or freehand."""
Cover = Literal["", "soft", "hard"]
_USUAL_COVER: dict[FeatureKind, Cover] = {"soft": "soft", "hard": "hard", "water": "soft"}
WADING = 0.5
"""The height of water."""


class Feature(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One piece of terrain.

    "soft" and "hard" are areas of cover. A "wall" is solid to its height: a low one is a
    barricade. A "building" is hollow, with walls round it and a floor for each level. A "room" is
    the floor of a grid: a square in no room is solid, and a bulkhead runs between two rooms. A
    "door" has no width or no depth, and lies in the wall or the bulkhead that it opens.

    A building has windows, and a floor every `STOREY`; a `ruined` one has no roof. A "catwalk" is
    a floor at its height, a "ladder" joins the floors beside it up to its height, and a "pit" can
    be seen across but not walked on. A wall or an area of no height is one storey tall.

    A "hill" raises the ground, with all that stands on it, to its height. "water" is waded through.

    `x`, `y`, `width` and `depth` give a feature's box before it is turned by its `angle`. It fills
    that box unless it is `round` or has an `outline`. A grid has only upright rectangles, and no
    hills or water.

    On a grid, rooms with the same label are one room, of any shape, and a room's grade is that of
    its bulkheads. Two ladders with the same label are the ends of a hatch between levels, which
    are drawn side by side. A wall fills its squares, or is a partition if it has no thickness. A
    `ruined` door is a hole.
    """

    kind: FeatureKind
    x: float
    y: float
    width: float
    depth: float
    height: float = 0
    label: str = ""
    grade: str = ""
    """What it is made of, in its game's terms, such as "light", "hull" or "bunker"."""
    open: bool = False
    """Of a door."""
    ruined: bool = False
    secret: int | None = None
    """The only side that can see it."""
    angle: float = 0
    """Degrees clockwise, about its middle."""
    round: bool = False
    outline: Outline = ()
    """A freehand shape's corners, as parts (0 to 1) of its width and depth."""
    counts_as: Literal["", "none", "soft", "hard"] = ""
    """The cover that an area gives, if not the usual one for its kind."""

    @property
    def cover(self) -> Cover:
        """The cover that it gives as an area."""
        chosen = self.counts_as
        return "" if chosen == "none" else chosen or _USUAL_COVER.get(self.kind, "")

    @property
    def is_rectangle(self) -> bool:
        return not (self.round or self.outline)

    @property
    def is_upright(self) -> bool:
        """Whether it is exactly its box."""
        return not (self.angle or self.round or self.outline)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.depth

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.depth / 2

    @property
    def top(self) -> float:
        """Its height, which is one storey if none is given."""
        return self.height or STOREY

    @property
    def low(self) -> bool:
        """Whether a figure sees over it."""
        return self.top < TALL

    def placed(self, at: Point) -> Point:
        """Where a point of its upright box lies on the board."""
        return turned(at, self.middle, self.angle)

    def unturned(self, at: Point) -> Point:
        """Where a point of the board lies beside its upright box."""
        return turned(at, self.middle, -self.angle)

    def corners(self, sides: int = 48) -> Outline:
        """Its outline on the board. A round one is given so many `sides`."""
        parts = self.outline or ((0, 0), (1, 0), (1, 1), (0, 1))
        if self.round:
            angles = [tau * number / sides for number in range(sides)]
            parts = tuple([(0.5 + cos(angle) / 2, 0.5 + sin(angle) / 2) for angle in angles])
        (mid_x, mid_y), angle = self.middle, radians(self.angle)
        if not angle:
            return tuple([(self.x + x * self.width, self.y + y * self.depth) for x, y in parts])
        along, aside = cos(angle), sin(angle)
        a, b = self.width * along, self.width * aside
        c, d = -self.depth * aside, self.depth * along
        left, top = mid_x - (a + c) / 2, mid_y - (b + d) / 2
        return tuple([(left + x * a + y * c, top + x * b + y * d) for x, y in parts])

    def holds(self, at: Point, margin: float = 0) -> bool:
        """Whether a point is in it, or within `margin` of it."""
        x, y = self.unturned(at) if self.angle else at
        if not (
            self.x - margin <= x <= self.x + self.width + margin
            and self.y - margin <= y <= self.y + self.depth + margin
        ):
            return False
        if self.round:
            mid_x, mid_y = self.middle
            wide, deep = self.width / 2 + margin, self.depth / 2 + margin
            return hypot((x - mid_x) / wide, (y - mid_y) / deep) <= 1
        if not self.outline or encloses(corners := self.corners(), *at):
            return True
        return margin > 0 and dist(at, edge_points(corners, at)[0]) <= margin


class Grade(Struct, frozen=True):
    """A value of `Feature.grade` that a game knows, and the features that may have it."""

    value: str
    label: str
    on_table: tuple[FeatureKind, ...] = ()
    on_grid: tuple[FeatureKind, ...] = ()

    def suits(self, feature: Feature, grid: bool) -> bool:
        return feature.kind in (self.on_grid if grid else self.on_table)


class Photo(Struct, frozen=True, omit_defaults=True):
    """A picture of a real table, for tracing over. No battle has one."""

    digest: str
    """That of a JPEG among the library's blobs."""
    corners: tuple[Point, Point, Point, Point] = ((0, 0), (1, 0), (1, 1), (0, 1))
    """Where the table's corners are in it, clockwise from the top left, as parts of its size."""


class Board(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """An open table, measured in inches, or a grid of squares, with its terrain."""

    width: float
    depth: float
    grid: bool = False
    features: tuple[Feature, ...] = ()
    name: str = ""
    photo: Photo | None = None
