"""Giving one feature its shape: a rectangle, round, or drawn freehand."""

from collections.abc import Sequence
from math import dist
from typing import Literal

from msgspec.structs import replace

from crusade_manager.battle.board import AREAS, SHAPED, Board, Feature, Point
from crusade_manager.battle.geometry.footprints import part_of
from crusade_manager.battle.geometry.shapes import box_round, nearest_in
from crusade_manager.battle.plane import Outline, area, edges, simplified, untangled
from crusade_manager.core.errors import Refusal

Shape = Literal["rectangle", "round", "freehand"]
SHAPES: dict[Shape, str] = {"rectangle": "Rectangle", "round": "Round", "freehand": "Freehand"}
MAX_CORNERS = 40
_WOBBLE = 0.12
"""How far, in inches, a traced outline may be straightened."""
_LEAST_AREA = 0.25
_THINNEST_AREA, _THINNEST_WALL = 0.4, 0.15
"""The least mean thickness of what is traced, in inches."""
_STRAY_LOOP = 0.15
"""A loop that is a smaller share of an outline than this is a slip of the hand, and is dropped."""
_FIRST_CORNERS = 8


def check_shape(feature: Feature, grid: bool) -> None:
    """Refuse a shape, an angle or a cover that this feature cannot have."""
    kind, outline = feature.kind, feature.outline
    if grid and (not feature.is_upright or feature.counts_as or kind in ("hill", "water")):
        raise Refusal("on squares, terrain is upright rectangles, with no hills or water")
    if feature.counts_as and kind not in AREAS:
        raise Refusal("only an area can be given a kind of cover")
    if not 0 <= feature.angle < 360:
        raise Refusal("an angle is from 0 up to 360 degrees")
    if feature.is_rectangle:
        return
    if kind not in SHAPED or min(feature.width, feature.depth) < 0.01:
        raise Refusal("only an area, a pit or a wall with some thickness can be round or freehand")
    within = all(0 <= part <= 1 for corner in outline for part in corner)
    if outline and (feature.round or not within or len(outline) > MAX_CORNERS or not area(outline)):
        raise Refusal(f"a freehand outline has 3 to {MAX_CORNERS} corners, within its own size")


def shape_of(feature: Feature) -> Shape:
    return "freehand" if feature.outline else "round" if feature.round else "rectangle"


def with_shape(feature: Feature, shape: Shape) -> Feature:
    """The feature in another shape of the same size. A freehand one starts as an octagon."""
    if shape == shape_of(feature):
        return feature
    octagon = Feature("soft", 0, 0, 1, 1, round=True).corners(_FIRST_CORNERS)
    outline = _in_parts(octagon) if shape == "freehand" else ()
    return replace(feature, round=shape == "round", outline=outline)


def traced(board: Board, stencil: Feature, points: Sequence[Point]) -> Feature:
    """The stencil, filling a line drawn round it. Refuses a sliver or a figure of eight."""
    on_board = [nearest_in((0, 0, board.width, board.depth), point) for point in points]
    drawn = simplified(on_board, _WOBBLE, MAX_CORNERS)
    kept = untangled(drawn)
    room, edge = abs(area(kept)), sum(dist(*ends) for ends in edges(kept))
    # The loops of a figure of eight run opposite ways round, so their areas cancel out.
    if room >= _LEAST_AREA and abs(area(drawn)) < room * (1 - _STRAY_LOOP):
        raise Refusal("that outline crosses itself. Draw each loop on its own")
    if 2 * room < edge * (_THINNEST_AREA if stencil.kind in AREAS else _THINNEST_WALL):
        raise Refusal("that outline has no room inside it. Go round the edge, or choose a shape")
    return _filling(replace(stencil, round=False), drawn)


def with_corner(feature: Feature, number: int, at: Point) -> Feature:
    """A freehand feature with one of its corners moved."""
    corners = list(replace(feature, angle=0).corners())
    corners[number] = feature.unturned(at)
    if untangled(tuple(corners)) != tuple(corners):
        return feature
    return _filling(feature, tuple(corners))


def _filling(feature: Feature, outline: Outline) -> Feature:
    """The feature with an outline that is given as if the feature were upright."""
    if len(outline) < 3 or abs(area(outline := untangled(outline))) < _LEAST_AREA:
        raise Refusal("that outline has no room inside it")
    left, top, right, bottom = (round(edge, 2) for edge in box_round(outline))
    fitted = part_of(feature, (left, top, right, bottom))
    width, depth = round(fitted.width, 2), round(fitted.depth, 2)
    return replace(fitted, width=width, depth=depth, outline=_in_parts(outline))


def _in_parts(outline: Outline) -> Outline:
    """An outline's corners as parts of its own width and depth."""
    left, top, right, bottom = box_round(outline)
    parts = (((x - left) / (right - left), (y - top) / (bottom - top)) for x, y in outline)
    return tuple([(round(x, 4), round(y, 4)) for x, y in parts])
