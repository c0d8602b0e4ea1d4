"""Shortest paths at ground level on an open table.

Each obstacle is grown by the base's radius, so that the mover is a point, and a shortest path turns
only at corners. The search heads for the goal and looks at an obstacle's corners only once that
obstacle has got in its way, so most of the table is never examined. The price is that a path
round several obstacles can be a few tenths of a percent longer than the best.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import dist, hypot

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.box_index import BoxIndex
from crusade_manager.battle.geometry.footprints import Footprint
from crusade_manager.battle.geometry.obstacles import (
    CLEARANCE,
    SQUEEZE,
    Corner,
    Obstacles,
    box_corners,
    grown_shape,
    rim_of,
    shape_corners,
)
from crusade_manager.battle.geometry.shapes import Box, clip, grown, off_line
from crusade_manager.battle.geometry.structs import Disc, Discs
from crusade_manager.battle.plane import edge_points

_GRAZE = 2 * CLEARANCE
_Obstacle = tuple[Box, Footprint | None, int]
"""Its bounds, its shape unless that is the same, and its number."""
_UsefulCorners = tuple[Sequence[Corner], list[tuple[Corner, float]], set[Point]]
"""An obstacle's corners, those within the limit, and the turns that they were tried from."""


class Paths:
    """Finds paths round a set of obstacles, for a base of one size."""

    def __init__(self, obstacles: Obstacles, width: float, depth: float, radius: float) -> None:
        self._reach = reach = radius * SQUEEZE
        self._all: list[_Obstacle] = [(box, None, n) for n, box in enumerate(obstacles.boxes)]
        self._shapes = dict(enumerate(obstacles.shapes, len(self._all)))
        for number, shape in self._shapes.items():
            footprint = grown_shape(shape, reach)
            self._all.append((footprint.bounds, footprint, number))
        self._index = BoxIndex([(each[0], each) for each in self._all], width, depth)
        self._bounds = (reach, reach, width - reach, depth - reach)
        self._corners: dict[int, tuple[Corner, ...]] = {}
        self._legs: dict[tuple[Point, Point], int] = {}
        self._clear_start: Point | None = None
        """Where the last walk began, if that was clear. The next usually begins there too."""
        self._rings: dict[Disc, list[Corner]] = {}

    def blocked(self, at: Point) -> _Obstacle | None:
        """The obstacle that a base here would overlap."""
        x, y = at
        for _, _, _, _, obstacle in self._index.at(x, y):
            (left, top, right, bottom), shape, _ = obstacle
            if left <= x <= right and top <= y <= bottom and (shape is None or shape.holds(x, y)):
                return obstacle
        return None

    def clear(self, at: Point) -> bool:
        """Whether a base here is on the table, and overlaps no obstacle."""
        left, top, right, bottom = self._bounds
        return left <= at[0] <= right and top <= at[1] <= bottom and not self.blocked(at)

    def nudged(self, at: Point) -> Point:
        """The point itself, or if a base there overlaps an obstacle, the nearest way out."""
        for _ in range(3):
            if not (obstacle := self.blocked(at)):
                break
            (x, y), (box, shape, number) = at, obstacle
            if shape:
                rim = rim_of(self._shapes[number], self._reach + CLEARANCE)
                at = next((way for way in edge_points(rim, at) if not shape.holds(*way)), at)
            else:
                left, top, right, bottom = grown(box, CLEARANCE)
                ways = ((left, y), (right, y), (x, top), (x, bottom))
                at = min(ways, key=lambda way: dist(way, (x, y)))
        return at

    def walk(
        self, avoid: Discs, haste: float, start: Point, goal: Point, limit: float
    ) -> tuple[Point, ...] | None:
        """`find`, first stepping out of any obstacle that the base overlaps."""
        if start is self._clear_start or not self.blocked(start):
            self._clear_start = start
            return self.find(start, goal, limit, avoid, haste)
        points = self.find(self.nudged(start), goal, limit, avoid, haste)
        return points and (start, *points)

    def find(
        self, start: Point, goal: Point, limit: float, avoid: Discs, haste: float = 1.0
    ) -> tuple[Point, ...] | None:
        """The turns of the shortest path, with its ends, if there is one within the limit.

        With a `haste` above 1 it is found sooner, and may be up to that many times as long.
        """
        reach, discs = self._reach, []
        for x, y, radius in avoid:
            away, radius = dist(start, (x, y)), radius + reach
            if away + dist((x, y), goal) < limit + 2.0 * radius:
                discs.append((x, y, away - 0.01 if away - 0.01 < radius else radius))
        in_the_way = self._in_the_way(start, goal, discs, False)
        if in_the_way is None:
            return start, goal
        lengths = {start: 0.0}
        useful_of: dict[int, _UsefulCorners] = {}
        queue: list[tuple[float, float, tuple[Point, ...], Point]] = [(0.0, 0.0, (start,), goal)]
        while queue:
            _, length, way, at = heappop(queue)
            if at != goal and at in lengths:
                continue
            source = way[-1]
            corners = in_the_way or self._in_the_way(
                source, at, discs, source != start and at != goal
            )
            in_the_way = None
            if corners is None:
                if at == goal:
                    return (*way, goal)
                lengths[at] = length
                heappush(queue, (length + haste * dist(at, goal), length, (*way, at), goal))
                continue
            if (useful := useful_of.get(id(corners))) is None:
                near = [
                    (corner, left)
                    for corner in corners
                    if (left := dist(corner[0], goal)) + dist(start, corner[0]) <= limit
                ]
                useful = useful_of[id(corners)] = corners, near, set()
            _, near, sources = useful
            # An obstacle that is first met from here may be better rounded from the turn before.
            for stem in (way, way[:-1]) if haste == 1.0 and len(way) > 1 else (way,):
                x, y = source = stem[-1]
                if source in sources:
                    continue
                sources.add(source)
                so_far = lengths[source]
                for (corner, back_x, back_y, on_x, on_y), left in near:
                    corner_x, corner_y = corner
                    dx, dy = corner_x - x, corner_y - y
                    back, on = dx * back_y - dy * back_x, dx * on_y - dy * on_x
                    # A line that runs on into the obstacle is no part of a shortest path.
                    if back * on < 0.0 and abs(back) > _GRAZE and abs(on) > _GRAZE:
                        continue
                    length = so_far + hypot(dx, dy)
                    if length + left <= limit and corner not in lengths:
                        heappush(queue, (length + haste * left, length, stem, corner))
        return None

    def _in_the_way(self, a: Point, b: Point, discs: Discs, keep: bool) -> Sequence[Corner] | None:
        """The corners of the first thing on a leg, or None if it is clear."""
        first = self._legs.get((a, b)) if keep else None
        if first is None:
            (x, y), (bx, by) = a, b
            dx, dy = bx - x, by - y
            across, down, offset = abs(dx), abs(dy), x * dy - y * dx
            first, soonest = -1, 2.0
            for mid_x, mid_y, wide, deep, obstacle in self._index.within(x, y, bx, by):
                if abs(mid_x * dy - mid_y * dx - offset) > wide * down + deep * across:
                    continue
                box, shape, index = obstacle
                span = clip(box, x, y, dx, dy) if shape is None else shape.clip(x, y, dx, dy)
                if span and span[0] < soonest:
                    first, soonest = index, span[0]
            if keep:
                self._legs[a, b] = first
        if first >= 0:
            return self._corners.get(first) or self._corners_round(first)
        if discs:
            ax, ay = a
            dx, dy = b[0] - ax, b[1] - ay
            length = hypot(dx, dy)
            for x, y, radius in discs:
                beside = abs((x - ax) * dy - (y - ay) * dx) <= radius * length
                if beside and off_line((x, y), a, b) < radius:
                    return self._rings.get((x, y, radius)) or self._ring(x, y, radius)
        return None

    def _ring(self, x: float, y: float, radius: float) -> list[Corner]:
        """The free corners of an octagon round a base."""
        far, near = radius * 1.1, radius * 0.46
        ring = [(x + i * far, y + j * near) for i in (-1, 1) for j in (-1, 1)]
        ring += [(x + i * near, y + j * far) for i in (-1, 1) for j in (-1, 1)]
        if len(self._rings) > 256:
            self._rings.clear()
        free = self._rings[x, y, radius] = [
            (at, 0.0, 0.0, 0.0, 0.0) for at in ring if self.clear(at)
        ]
        return free

    def _corners_round(self, first: int) -> tuple[Corner, ...]:
        """The free corners of an obstacle and of all that may be joined to it."""
        joined = [first]
        corners: dict[Point, Corner] = {}
        for index in joined:
            box, shape, _ = self._all[index]
            own = shape_corners(self._shapes[index], self._reach) if shape else box_corners(box)
            corners |= {corner[0]: corner for corner in own}
            left, top, right, bottom = around = grown(box, CLEARANCE)
            for _, _, _, _, ((a, b, c, d), _, other) in self._index.within(*around):
                if left < c and a < right and top < d and b < bottom and other not in joined:
                    joined.append(other)
        free = tuple([corner for at, corner in corners.items() if self.clear(at)])
        self._corners |= dict.fromkeys(joined, free)
        return free
