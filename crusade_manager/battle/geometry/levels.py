"""Upper floors, roofs and catwalks, and the ladders between them."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import combinations
from math import dist, hypot, inf

from crusade_manager.battle.board import STOREY, TALL, Board, Feature, Point
from crusade_manager.battle.geometry.footprints import (
    Footprint,
    footprint_of,
    meeting_point,
    nearest_point,
    part_of,
)
from crusade_manager.battle.geometry.shapes import box_of, grown, rounded

Spot = tuple[Point, float]
"""A point and a height."""
Walk = Callable[[Point, Point, float], tuple[Point, ...] | None]
"""Finds a path on the ground between two points, within a length."""


def floors(feature: Feature) -> list[float]:
    """The heights above the ground at which a feature can be stood on."""
    top = feature.top
    if feature.kind == "building":
        inner = [STOREY * n for n in range(1, int((top - TALL) // STOREY) + 1)]
        return inner if feature.ruined else [*inner, top]
    broad = feature.kind == "wall" and not feature.low and min(feature.width, feature.depth) >= 1
    return [top] if broad or feature.kind == "catwalk" else []


class Levels:
    """A table's floors above the ground, and the ways between them."""

    def __init__(self, board: Board) -> None:
        self._floors: dict[float, list[Feature]] = {}
        for feature in board.features:
            for height in floors(feature):
                self._floors.setdefault(height, []).append(feature)
        self._spots: list[Spot] = []
        self._climbs: dict[Spot, list[tuple[Spot, int]]] = {}
        for index, feature in enumerate(board.features):
            if feature.kind == "ladder":
                self._add_ladder(index, feature)
        self._underfoot: dict[float, list[Footprint]] = {}
        for height, features in self._floors.items():
            wider = (part_of(feature, grown(box_of(feature), 0.02)) for feature in features)
            self._underfoot[height] = [footprint_of(feature) for feature in wider]
            for a, b in combinations(features, 2):
                if joint := meeting_point(a, b, 0.01):
                    self._spots.append((joint, height))

    def _add_ladder(self, index: int, ladder: Feature) -> None:
        foot = ladder.middle
        # A figure's place is rounded, and it must be able to stand exactly at a ladder's end.
        landings: list[Spot] = [(rounded(*foot) if ladder.angle else foot, 0)]
        for height, features in self._floors.items():
            if height <= ladder.top:
                for floor in features:
                    if meeting_point(ladder, floor, 0.3):
                        at = nearest_point(floor, foot, 0.5)
                        landings.append((at if floor.is_upright else rounded(*at), height))
        self._spots += landings
        for landing in landings:
            others = [(other, index) for other in landings if other[1] != landing[1]]
            self._climbs.setdefault(landing, []).extend(others)

    def above(self, at: Point) -> list[float]:
        """The heights of the floors over a point, lowest first."""
        return sorted(height for height in self._floors if self.holds(at, height))

    def holds(self, at: Point, height: float) -> bool:
        """Whether there is a floor at this point and height."""
        return any(floor.holds(at) for floor in self._floors.get(height, ()))

    def find(
        self, start: Spot, goal: Spot, limit: float, walk: Walk, ladder_cost: float | None
    ) -> tuple[list[Spot], list[int]] | None:
        """The shortest way between two spots, and the ladders that it uses."""

        def to_goal(spot: Spot) -> float:
            return hypot(dist(spot[0], goal[0]), spot[1] - goal[1])

        queue: list[tuple[float, float, list[Spot], list[int]]] = [(0, 0, [start], [])]
        done = set()
        while queue:
            guess, cost, way, ladders = heappop(queue)
            at, height = here = way[-1]
            if guess > limit:
                break
            if here == goal:
                return way, ladders
            if here in done:
                continue
            done.add(here)
            for there in (goal, *self._spots):
                spare = limit - cost - to_goal(there)
                if there[1] != height or there in done or dist(at, there[0]) > spare:
                    continue
                points = self._across(at, there[0], height) if height else walk(at, there[0], spare)
                if points:
                    total = cost + sum(map(dist, points, points[1:]))
                    longer = way + [(point, height) for point in points[1:]]
                    heappush(queue, (total + to_goal(there), total, longer, ladders))
            for there, index in self._climbs.get(here, ()):
                climb = hypot(dist(at, there[0]), there[1] - height)
                total = cost + climb + (inf if ladder_cost is None else ladder_cost)
                if total < inf:
                    guess = total + to_goal(there)
                    heappush(queue, (guess, total, [*way, there], [*ladders, index]))
        return None

    def _across(self, a: Point, b: Point, height: float) -> tuple[Point, ...] | None:
        """The straight leg, if there is floor under all of it."""
        leg = *a, b[0] - a[0], b[1] - a[1]
        spans = (span for floor in self._underfoot.get(height, ()) for span in floor.spans(*leg))
        covered = 0.0
        for enter, leave in sorted(spans):
            if enter <= covered:
                covered = max(covered, leave)
        return (a, b) if covered == 1 else None
