"""What stops a mover on an open table, grown by its radius so that the mover is a point."""

from functools import lru_cache
from math import acos, ceil, cos, hypot, pi

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.footprints import (
    Footprint,
    Polygon,
    TurnedRectangle,
    bounds_of,
    part_of,
    solid_parts,
)
from crusade_manager.battle.geometry.shapes import Box, box_of, grown
from crusade_manager.battle.geometry.structs import Mover
from crusade_manager.battle.plane import Outline, widened

SQUEEZE = 0.9
"""The part of its radius that a base keeps clear, so that it fits a door of its own width."""
CLEARANCE = 0.03
"""How far outside an obstacle a path turns."""
_ROUNDNESS = 0.12
"""How far the polygon that stands for a round obstacle may stick out beyond it."""
Corner = tuple[Point, float, float, float, float]
"""A place to turn, with the directions of the two edges that meet there, or 0 to suit any line."""


class Obstacles(Struct, frozen=True):
    """Upright boxes, already grown, and the other shapes, not yet grown."""

    boxes: tuple[Box, ...]
    shapes: tuple[Feature, ...]


def obstacles(board: Board, mover: Mover) -> Obstacles:
    doors = tuple(
        door
        for index, door in enumerate(board.features)
        if door.kind == "door"
        and (door.open or mover.door is not None)
        and index not in mover.barred
    )
    boxes: list[Box] = []
    shapes: list[Feature] = []
    for index, feature in enumerate(board.features):
        kind = feature.kind
        if kind == "door" and index not in mover.barred:
            continue
        if kind == "pit" or index in mover.barred or (mover.shuns and mover.keeps_out(feature)):
            parts = [box_of(feature)]
        elif _walled(feature, mover):
            parts = _solid_parts(feature, doors)
        else:
            continue
        if feature.is_upright:
            boxes += parts
        else:
            shapes += _shapes(feature, tuple(parts))
    reach = mover.radius * SQUEEZE
    return Obstacles(
        tuple([(a - reach, b - reach, c + reach, d + reach) for a, b, c, d in boxes]), tuple(shapes)
    )


def _walled(feature: Feature, mover: Mover) -> bool:
    if feature.kind == "building":
        return feature.grade == "bunker" or not mover.breaks_in
    return feature.kind == "wall" and feature.top > mover.step


@lru_cache(maxsize=256)
def _solid_parts(feature: Feature, doors: tuple[Feature, ...]) -> list[Box]:
    """The solid parts of a wall or a building. They are kept, since every mover asks for them."""
    if feature.kind == "wall":
        return solid_parts(feature, doors if feature.is_rectangle else ())
    left, top, right, bottom = grown(bounds_of(feature), 0.2)
    near = [
        d for d in doors if left < d.x + d.width / 2 < right and top < d.y + d.depth / 2 < bottom
    ]
    return solid_parts(feature, [door for door in near if feature.holds(door.middle, 0.1)])


@lru_cache(maxsize=256)
def _shapes(feature: Feature, parts: tuple[Box, ...]) -> list[Feature]:
    return [part_of(feature, part) for part in parts] if feature.is_rectangle else [feature]


def box_corners(box: Box) -> list[Corner]:
    """The places to turn round a grown box."""
    left, top, right, bottom = grown(box, CLEARANCE)
    return [
        ((left, top), 1.0, 0.0, 0.0, 1.0), ((right, top), -1.0, 0.0, 0.0, 1.0),
        ((left, bottom), 1.0, 0.0, 0.0, -1.0), ((right, bottom), -1.0, 0.0, 0.0, -1.0),
    ]  # fmt: skip


@lru_cache(maxsize=512)
def grown_shape(shape: Feature, by: float) -> Footprint:
    """A shape with a margin all round."""
    return TurnedRectangle(shape, by) if shape.is_rectangle else Polygon(rim_of(shape, by))


def rim_of(shape: Feature, by: float) -> Outline:
    """The outline of a shape with a margin all round, running clockwise."""
    if shape.is_rectangle:
        width, depth = shape.width + 2 * by, shape.depth + 2 * by
        return replace(shape, x=shape.x - by, y=shape.y - by, width=width, depth=depth).corners()
    return widened(_circumscribed(shape) if shape.round else shape.corners(), by)


@lru_cache(maxsize=512)
def shape_corners(shape: Feature, reach: float) -> list[Corner]:
    """The places to turn round a shape that is grown by `reach`: its outer corners."""
    outline = rim_of(shape, reach + CLEARANCE)
    corners = []
    for number, (x, y) in enumerate(outline):
        (ax, ay), (bx, by) = outline[number - 1], outline[(number + 1) % len(outline)]
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        if bx * ay > by * ax:
            back, on = hypot(ax, ay), hypot(bx, by)
            corners.append(((x, y), ax / back, ay / back, bx / on, by / on))
    return corners


def _circumscribed(oval: Feature) -> Outline:
    radius = max(oval.width, oval.depth) / 2
    sides = max(ceil(pi / acos(radius / (radius + _ROUNDNESS))), 8)
    width, depth = (length / cos(pi / sides) for length in (oval.width, oval.depth))
    x, y = oval.middle
    return replace(oval, x=x - width / 2, y=y - depth / 2, width=width, depth=depth).corners(sides)
