"""True line of sight on an open table: from eye to eye, past shapes that have heights."""

from functools import lru_cache
from math import hypot

from crusade_manager.battle.board import AREAS, STOREY, TALL, Board, Feature, Point
from crusade_manager.battle.geometry.box_index import BoxIndex
from crusade_manager.battle.geometry.footprints import (
    Footprint,
    footprint_of,
    solid_parts,
    wall_parts,
)
from crusade_manager.battle.geometry.ground import Ground
from crusade_manager.battle.geometry.hills import Hills
from crusade_manager.battle.geometry.shapes import Box, box_of, clip, grown
from crusade_manager.battle.geometry.structs import AreaStoodIn, Discs, PartialCover, Sight

_FLANK = 0.35
"""A figure is half seen when the line to a point this far to its side is blocked."""
_BLOCKER_HEIGHT = 2.5
_COVER, _BUILDING, _WATER, _WALL, _HILL, _CATWALK = range(6)
"""How a part acts on a line of sight. A figure can stand in the first three."""
_SORTS = {"building": _BUILDING, "hill": _HILL, "catwalk": _CATWALK}
_SOLID = (_WALL, _BUILDING)
_CLEAR = Sight()
_Part = tuple[Box, Footprint | None, int, float, float, int, Feature]
"""A feature, or the part of a wall between two doors: its bounds, its footprint unless that is the
same, its sort, its own height, the height of its top above the table, its index and itself."""


class TableSight(Ground):
    """The part of an open table's geometry that answers `sight`."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.hills = hills = Hills(board)
        self._height_at = lru_cache(maxsize=1024)(hills.height_at) if hills else None
        doors = [feature for feature in board.features if feature.kind == "door" and feature.open]
        parts: list[_Part] = []
        for index, feature in enumerate(board.features):
            kind, top = feature.kind, float(feature.top)
            if kind in ("door", "ladder", "pit"):
                continue
            base = hills.height_at(*feature.middle) if self._height_at and kind != "hill" else 0.0
            if kind == "wall":
                rest = _WALL, top, base + top, index, feature
                if feature.is_upright:
                    parts += [(grown(p, 1e-6), None, *rest) for p in solid_parts(feature, doors)]
                else:
                    parts += [(*_shape_of(part), *rest) for part in wall_parts(feature, doors)]
            elif kind in _SORTS:
                parts.append((*_shape_of(feature), _SORTS[kind], top, base + top, index, feature))
            if kind in AREAS and feature.cover:
                if kind == "hill":
                    base, top = top, STOREY
                sort = _WATER if kind == "water" else _COVER
                parts.append((*_shape_of(feature), sort, top, base + top, index, feature))
        flanked = [(grown(p[0], _FLANK) if p[2] in _SOLID else p[0], p) for p in parts]
        self._parts = BoxIndex(flanked, board.width, board.depth)

    def sight(
        self,
        a: Point,
        b: Point,
        a_height: float = 0,
        b_height: float = 0,
        blockers: Discs = (),
        past_cover: bool = True,
    ) -> Sight | None:
        """As `Ground.sight`. Unless it may go `past_cover`, any area between blocks it."""
        ax, ay = a
        bx, by = b
        dx, dy = bx - ax, by - ay
        length = hypot(dx, dy) or 1e-9
        a_feet, b_feet, height_at = a_height, b_height, self._height_at
        if height_at:
            a_feet, b_feet = a_height + height_at(ax, ay), b_height + height_at(bx, by)
        eye, rise = a_feet + TALL, b_feet - a_feet
        half = False
        start: tuple[AreaStoodIn, ...] = ()
        end: tuple[AreaStoodIn, ...] = ()
        between: tuple[int, ...] = ()
        front: tuple[PartialCover, ...] = ()
        grazed: tuple[_Part, ...] = ()
        across, down, offset = abs(dx), abs(dy), ax * dy - ay * dx
        for x, y, half_width, half_depth, part in self._parts.within(ax, ay, bx, by):
            if abs(x * dy - y * dx - offset) > half_width * down + half_depth * across:
                continue
            box, shape, sort, top, crest, index, feature = part
            span = clip(box, ax, ay, dx, dy) if shape is None else shape.clip(ax, ay, dx, dy)
            if span is None:
                if sort in _SOLID and crest > b_feet + TALL:
                    grazed += (part,)
                continue
            enter, leave = span
            if sort < _WALL:
                a_in, b_in = enter == 0.0 and a_height < top, leave == 1.0 and b_height < top
                if a_in or b_in:
                    if sort == _BUILDING and enter == 0 and leave == 1 and a_height != b_height:
                        return None
                    along = 0.0 if sort == _WATER else (leave - enter) * length
                    if along and feature.outline and shape:
                        along = length * sum([q - p for p, q in shape.spans(ax, ay, dx, dy)])
                    stood_in = (AreaStoodIn(index, feature, along),)
                    if a_in:
                        start += stood_in
                    if b_in:
                        end += stood_in
                    continue
                if sort == _WATER:
                    continue
            elif sort == _CATWALK:
                if leave == 1 and b_height == top and not (enter == 0 and a_height == top):
                    front += (PartialCover(index, feature, (1 - enter) * length),)
                continue
            elif sort == _HILL and (enter == 0.0 or leave == 1.0):
                continue
            lowest = eye + rise * (enter if rise > 0 else leave) if rise else eye
            if sort == _COVER:
                if lowest < crest or (top < TALL and max(a_feet, b_feet) <= crest - top):
                    if not past_cover:
                        return None
                    between += (index,)
                continue
            if lowest <= crest:
                return None
            fall = rise - TALL / 2
            if eye + fall * (enter if fall > 0 else leave) < crest:
                half = True
            if sort == _WALL and b_feet < crest and eye + (rise - TALL) * leave < crest:
                front += (PartialCover(index, feature, (1 - leave) * length),)
        for x, y, radius in blockers:
            aside = abs((x - ax) * dy - (y - ay) * dx) / length
            if aside < radius + _FLANK:
                on = ((x - ax) * dx + (y - ay) * dy) / (length * length)
                if (
                    0 < on < 1
                    and eye + rise * on < _BLOCKER_HEIGHT + (height_at(x, y) if height_at else 0)
                    and radius < min(hypot(x - ax, y - ay), hypot(x - bx, y - by))
                ):
                    if aside < radius:
                        return None
                    half = half or aside < radius + _FLANK * on
        for part in grazed:
            half = half or _hides_flank(part[0], part[1], a, dx, dy, length)
        if half or start or end or between or front:
            return Sight(half, start, end, between, front)
        return _CLEAR


def _shape_of(feature: Feature) -> tuple[Box, Footprint | None]:
    if feature.is_upright:
        return box_of(feature), None
    footprint = footprint_of(feature)
    return footprint.bounds, footprint


def _hides_flank(
    box: Box, shape: Footprint | None, a: Point, dx: float, dy: float, length: float
) -> bool:
    """Whether something that a line just misses hides the side of the figure at its end."""
    ax, ay = a
    side = _FLANK / length
    if shape:
        aside_x, aside_y = dy * side, dx * side
        left = shape.clip(ax, ay, dx + aside_x, dy - aside_y)
        return bool(left or shape.clip(ax, ay, dx - aside_x, dy + aside_y))
    if (box[0] + box[2] - 2 * ax) * dy < (box[1] + box[3] - 2 * ay) * dx:
        side = -side
    return clip(box, ax, ay, dx + dy * side, dy - dx * side) is not None
