"""Lines and upright boxes: the arithmetic under sight and paths."""

from collections.abc import Iterable
from math import hypot

from crusade_manager.battle.board import Feature, Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def box_of(feature: Feature) -> Box:
    """A feature's box before it is turned. `footprints.bounds_of` allows for its angle."""
    return feature.x, feature.y, feature.x + feature.width, feature.y + feature.depth


def box_round(points: Iterable[Point]) -> Box:
    """The least box that holds some points."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def grown(box: Box, by: float) -> Box:
    """The box with a margin of `by` on every side."""
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def nearest_in(box: Box, at: Point, inset: float = 0) -> Point:
    """The point of a box that is nearest, keeping `inset` from its edges if it is big enough."""
    left, top, right, bottom = box
    across, down = min(inset, (right - left) / 2), min(inset, (bottom - top) / 2)
    x = min(max(at[0], left + across), right - across)
    return x, min(max(at[1], top + down), bottom - down)


def rounded(x: float, y: float) -> Point:
    """A point to the nearest hundredth."""
    return (x * 100.0 + 0.5) // 1.0 / 100.0, (y * 100.0 + 0.5) // 1.0 / 100.0


def off_line(at: Point, a: Point, b: Point) -> float:
    """The distance from a point to the segment between two others."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], at[0] - a[0], at[1] - a[1]
    along = x * dx + y * dy
    if along <= 0.0:
        return hypot(x, y)
    part = along / (dx * dx + dy * dy)
    return hypot(x - dx * part, y - dy * part) if part < 1.0 else hypot(x - dx, y - dy)


def clip(box: Box, x: float, y: float, dx: float, dy: float) -> tuple[float, float] | None:
    """The parts (0 to 1) of a segment at which it enters and leaves a box, if it meets it."""
    left, top, right, bottom = box
    if dx > 0.0:
        enter, leave = (left - x) / dx, (right - x) / dx
    elif dx < 0.0:
        enter, leave = (right - x) / dx, (left - x) / dx
    elif left <= x <= right:
        enter, leave = 0.0, 1.0
    else:
        return None
    if dy > 0.0:
        first, last = (top - y) / dy, (bottom - y) / dy
    elif dy < 0.0:
        first, last = (bottom - y) / dy, (top - y) / dy
    elif top <= y <= bottom:
        first, last = 0.0, 1.0
    else:
        return None
    if first > enter:
        enter = first
    if last < leave:
        leave = last
    if enter > leave or leave < 0.0 or enter > 1.0:
        return None
    return enter if enter > 0.0 else 0.0, leave if leave < 1.0 else 1.0


def pierced(wall: Box, doors: Iterable[Feature]) -> list[Box]:
    """What is left of a wall round the doors that lie in it."""
    parts = [wall]
    for door in doors:
        gap = door.x - 0.01, door.y - 0.01, door.x + door.width + 0.01, door.y + door.depth + 0.01
        if not overlap(wall, gap):
            continue
        for part in [part for part in parts if overlap(part, gap)]:
            left, top, right, bottom = part
            if door.width and wall[2] - wall[0] >= wall[3] - wall[1]:
                ends = (left, top, door.x, bottom), (door.right, top, right, bottom)
            elif door.depth and wall[2] - wall[0] <= wall[3] - wall[1]:
                ends = (left, top, right, door.y), (left, door.bottom, right, bottom)
            else:
                continue
            parts.remove(part)
            parts += [end for end in ends if end[0] <= end[2] and end[1] <= end[3]]
    return parts
