"""Lines and upright boxes: the arithmetic under sight and paths."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import floor, hypot
from operator import or_
from typing import Generic, TypeVar

from crusade_manager.battle.board import Feature, Point

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
T = TypeVar("T")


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
    return (x * 100 + 0.5) // 1 / 100, (y * 100 + 0.5) // 1 / 100


def off_line(at: Point, a: Point, b: Point) -> float:
    """The distance from a point to the segment between two others."""
    dx, dy, x, y = b[0] - a[0], b[1] - a[1], at[0] - a[0], at[1] - a[1]
    along = x * dx + y * dy
    if along <= 0:
        return hypot(x, y)
    part = along / (dx * dx + dy * dy)
    return hypot(x - dx * part, y - dy * part) if part < 1 else hypot(x - dx, y - dy)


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


class BoxIndex(Generic[T]):
    """Finds the things whose boxes a segment comes near, without looking at most of the others.

    For each whole inch it keeps, as the bits of a number, the boxes that begin before it and those
    that end after it. Four look-ups then give the boxes within a segment's bounds. Things always
    come back in the order in which they were given.
    """

    def __init__(
        self, things: Sequence[tuple[Box, T]], width: float, depth: float, margin: float = 1e-9
    ) -> None:
        self._last = last = int(max(width, depth)) + 1
        across = [(box[0] - margin, box[2] + margin) for box, _ in things]
        down = [(box[1] - margin, box[3] + margin) for box, _ in things]
        self._spans = (*_spans(across, last), *_spans(down, last))
        self._shapes = [
            ((a + c) / 2, (b + d) / 2, (c - a) / 2 + margin, (d - b) / 2 + margin, thing)
            for (a, b, c, d), thing in things
        ]
        self._all = (1 << len(things)) - 1
        self._sets: dict[int, list[tuple[float, float, float, float, T]]] = {0: []}
        self._things: dict[int, list[T]] = {0: []}

    def at(self, x: float, y: float) -> list[T]:
        """The things whose boxes hold a point, and perhaps a few within an inch of it."""
        lefts, rights, tops, bottoms = self._spans
        across, down, last = floor(x), floor(y), self._last
        if 0 <= across <= last and 0 <= down <= last:
            bits = lefts[across] & rights[across] & tops[down] & bottoms[down]
        else:
            bits = self._all
        things = self._things.get(bits)
        if things is None:
            things = self._things[bits] = [shape[4] for shape in self._shapes_in(bits)]
        return things

    def _shapes_in(self, bits: int) -> list[tuple[float, float, float, float, T]]:
        shapes, every = [], self._shapes
        while bits:
            highest = bits.bit_length() - 1
            shapes.append(every[highest])
            bits ^= 1 << highest
        shapes.reverse()
        return shapes

    def within(
        self, ax: float, ay: float, bx: float, by: float
    ) -> list[tuple[float, float, float, float, T]]:
        """The things within a segment's bounds, and perhaps a few within an inch of them.

        Each comes after its box's middle, and half its width and depth.
        """
        if ax > bx:
            ax, bx = bx, ax
        if ay > by:
            ay, by = by, ay
        lefts, rights, tops, bottoms = self._spans
        right, bottom, last = floor(bx), floor(by), self._last
        if ax < 0.0 or ay < 0.0 or right > last or bottom > last:
            bits = self._all
        else:
            bits = lefts[right] & rights[floor(ax)] & tops[bottom] & bottoms[floor(ay)]
        shapes = self._sets.get(bits)
        if shapes is None:
            shapes = self._sets[bits] = self._shapes_in(bits)
        return shapes


def _spans(spans: list[tuple[float, float]], last: int) -> tuple[list[int], list[int]]:
    """For each inch, the bits of the spans that have begun by it, and of those not yet ended."""
    begun, ended = [0] * (last + 1), [0] * (last + 1)
    for index, (low, high) in enumerate(spans):
        begun[0 if low < 0 else last if low > last else int(low)] |= 1 << index
        ended[0 if high < 0 else last if high > last else int(high)] |= 1 << index
    return list(accumulate(begun, or_)), list(accumulate(reversed(ended), or_))[::-1]
