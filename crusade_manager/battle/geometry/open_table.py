"""An open table, measured in inches."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import atan2, cos, dist, hypot, inf, pi, sin

from msgspec.structs import replace

from crusade_manager.battle.board import AREAS, Board, Feature, FeatureKind, Point
from crusade_manager.battle.geometry.footprints import footprint_of
from crusade_manager.battle.geometry.ground import Ground
from crusade_manager.battle.geometry.hills import Hills
from crusade_manager.battle.geometry.levels import Levels
from crusade_manager.battle.geometry.obstacles import obstacles
from crusade_manager.battle.geometry.shapes import BoxIndex, rounded
from crusade_manager.battle.geometry.shelters import shelters_of
from crusade_manager.battle.geometry.structs import (
    SLACK,
    WALKER,
    Disc,
    Discs,
    MoveQuery,
    Mover,
    Route,
    Sight,
)
from crusade_manager.battle.geometry.table_paths import Paths
from crusade_manager.battle.geometry.table_sight import TableSight

CONTACT = 0.1
"""Bases with no more than this between them are in contact."""

_CROSSED = (*AREAS, "building", "door")
_cached_paths = lru_cache(maxsize=32)(Paths)


class OpenTable(Ground):
    """The geometry of an open table, with its doors as they stand."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._hills = Hills(board)
        self._sight = TableSight(board, self._hills)
        crossed = [
            (footprint_of(feature).bounds, (index, footprint_of(feature).clip, feature.top))
            for index, feature in enumerate(board.features)
            if feature.kind in _CROSSED or (feature.kind == "wall" and feature.low)
        ]
        self._crossed = BoxIndex(crossed, board.width, board.depth).within
        self._paths: dict[Mover, Paths] = {}
        self._searched: tuple[object, Route | None] = None, None
        self._latest: tuple[object, Route | None] = None, None
        """The last straight route found. It suits any limit, and is often checked next."""

    def snap(self, at: Point) -> Point:
        return rounded(*at)

    def gap(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> float:
        across = dist(a, b) - radii
        if across < 0:
            across = 0
        return hypot(across, rise) if rise else across

    def touching(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> bool:
        if dist(a, b) > radii + CONTACT or abs(rise) > 1:
            return False
        sight = self.sight(a, b)
        return sight is not None and not any(
            within.feature.kind == "building" and not self._through_door(a, b)
            for within in (*sight.start, *sight.end)
            if within.feature.holds(a) != within.feature.holds(b)
        )

    def _through_door(self, a: Point, b: Point) -> bool:
        met = self._features_along((a, b), (0, 0))
        return any(self.features[index].kind == "door" for index in met)

    def cover_at(self, at: Point, height: float = 0) -> tuple[int, ...]:
        return self._sight.cover_at(at, height)

    def surfaces(self, at: Point) -> tuple[float, ...]:
        solid = any(feature.holds(at) for feature in self._unfloored)
        return (*(() if solid or not self.inside(at) else (0,)), *self._levels.above(at))

    def sight(
        self, a: Point, b: Point, a_height: float = 0, b_height: float = 0, blockers: Discs = ()
    ) -> Sight | None:
        return self._sight.sight(a, b, a_height, b_height, blockers)

    def free(self, at: Point, mover: Mover = WALKER, taken: Discs = (), height: float = 0) -> bool:
        ax, ay = at
        reach = mover.radius - SLACK
        for x, y, radius in taken:
            apart = radius + reach
            if -apart < x - ax < apart and hypot(x - ax, y - ay) < apart:
                return False
        return self._levels.holds(at, height) if height else self._paths_of(mover).clear(at)

    def places_near(
        self, at: Point, within: float, mover: Mover = WALKER, taken: Discs = (), height: float = 0
    ) -> Iterator[Point]:
        step = mover.radius * 2 + 2 * CONTACT
        for ring in range(int(within / step) + 1):
            count = 6 * ring or 1
            for number in range(count):
                angle = 2 * pi * number / count
                place = rounded(at[0] + ring * step * cos(angle), at[1] + ring * step * sin(angle))
                if self.free(place, mover, taken, height):
                    yield place

    def places_touching(
        self, base: Disc, coming_from: Point, mover: Mover, taken: Discs, height: float
    ) -> Iterator[Point]:
        x, y, radius = base
        radii = radius + mover.radius
        facing = atan2(coming_from[1] - y, coming_from[0] - x)
        for turn in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6):
            angle = facing + turn * pi / 6
            place = rounded(x + (radii + SLACK) * cos(angle), y + (radii + SLACK) * sin(angle))
            if self.free(place, mover, taken, height) and (
                height or self.touching(place, (x, y), radii)
            ):
                yield place

    def route(self, move: MoveQuery) -> Route | None:
        start, goal, mover, limit = move.start, move.goal, move.mover, move.limit + SLACK
        straight, others = dist(start, goal), (*move.taken, *move.avoid)
        if straight > limit or not self.free(goal, mover, others, move.to_height):
            return None
        found_for, known = self._latest
        if known and known.cost <= limit and found_for == _search_key(move):
            return known
        spare = self._max_length(move)
        if straight > spare:
            return None
        route = self._search(move, spare)
        if route is None or route.cost <= limit:
            return route
        tolled = [self.features[index] for index in route.crosses]
        tolled = [feature for feature in tolled if mover.toll(feature)]
        if any(feature.holds(start) or feature.holds(goal) for feature in tolled):
            return None
        shuns: tuple[FeatureKind, ...] = ("hard", "soft", *mover.shuns)
        if mover.water:
            shuns += ("water",)
        hills = self._hills
        level = hills and not (hills.height_at(*start) or hills.height_at(*goal))
        if level and hills.climb(route.points):
            shuns += ("hill",)
        if not (tolled or "hill" in shuns):
            return None
        avoiding_cover = replace(mover, shuns=shuns, step=0)
        paths = self._paths_of(avoiding_cover)
        if paths.blocked(start) or paths.blocked(goal):
            return None
        route = self._shortest(replace(move, mover=avoiding_cover), limit)
        return route if route and route.cost <= limit else None

    def _search(self, move: MoveQuery, length: float) -> Route | None:
        """The route that `_shortest` finds.

        The latest answer is kept, since a bot's move is checked as soon as it is chosen.
        """
        asked = length, _search_key(move)
        if self._searched[0] != asked:
            self._searched = asked, self._shortest(move, length)
        return self._searched[1]

    def _max_length(self, move: MoveQuery) -> float:
        """How long a path may be, after the toll for its ends."""
        leaving = self._toll_at(move.start, move.height, move.mover)
        arriving = self._toll_at(move.goal, move.to_height, move.mover)
        return move.limit + SLACK - max(leaving, arriving)

    def _toll_at(self, at: Point, height: float, mover: Mover) -> float:
        """What any move along the ground pays for starting or ending here."""
        toll = 0.0
        if not (height or mover.flies) and (mover.soft or mover.hard or mover.building):
            for index in self._sight.cover_at(at, 0):
                toll = max(toll, mover.toll(self.features[index]))
        return toll

    def toward(self, move: MoveQuery, short: float = 0) -> Route | None:
        start, goal, mover, allowance = move.start, move.goal, move.mover, move.limit
        height, to_height, taken = move.height, move.to_height, (*move.taken, *move.avoid)
        aim = goal if to_height else self._paths_of(mover).nudged(goal)
        way = self._shortest(replace(move, goal=aim, avoid=()), inf, rough=True)
        if way is None or mover.flies:
            length = dist(start, goal)
            way = Route((start, goal), (height, height), length, length)
        far = min(allowance - self._toll_at(start, height, mover), way.length - short)
        wide = mover.radius * 2 + CONTACT
        while far > 0.2:
            (x, y), level = way.after(far)
            back = 1 if far > 1.5 else 0.5
            if mover.flies:
                level = to_height if to_height in self.surfaces((x, y)) else 0
            places = [rounded(x, y)]
            if not self.free(places[0], mover, taken, level):
                away = dist(start, (x, y)) or 1
                dx, dy = (x - start[0]) / away, (y - start[1]) / away
                x, y = x - dx * 0.25, y - dy * 0.25
                sides = [rounded(x + dy * side, y - dx * side) for side in (wide, -wide)]
                places = [place for place in sides if self.free(place, mover, taken, level)]
            for place in places:
                # Asked as `route` asks it, since a search's answer can depend on its limit.
                step = replace(move, goal=place, to_height=level)
                route = self._search(step, max(self._max_length(step), dist(start, place)))
                if route and route.length > 0.1 and route.cost <= allowance + SLACK:
                    return route
                if route and len(route.points) == 2 and not route.height:
                    affordable = self._affordable(route, mover, allowance)
                    back = far - affordable if affordable < far - 0.05 else back
            far -= back
        if len(way.points) > 2 and way.heights[1] != height:
            # It stands at a ladder, whose other end the steps back may have passed over.
            return self.route(replace(move, goal=way.points[1], to_height=way.heights[1]))
        return None

    def _affordable(self, straight: Route, mover: Mover, allowance: float) -> float:
        """How far a move may go along a line: short of a toll, or on with the toll paid."""
        (x, y), (bx, by) = straight.points
        far = allowance
        for index in straight.crosses:
            feature = self.features[index]
            toll = mover.toll(feature)
            if feature.kind == "hill":
                toll += max(feature.top - self._hills.height_at(x, y), 0)
            if toll and (span := footprint_of(feature).clip(x, y, bx - x, by - y)):
                far = min(far, max(span[0] * straight.length - 0.1, allowance - toll))
        return far

    def shelters(self, at: Point, within: float) -> list[Point]:
        places = self._shelters
        first = bisect_left(places, (at[0] - within,))
        last = bisect_left(places, (at[0] + within, inf))
        return [place for place in places[first:last] if dist(place, at) <= within]

    @cached_property
    def _shelters(self) -> list[Point]:
        return sorted({rounded(*at) for feature in self.features for at in shelters_of(feature)})

    @cached_property
    def _unfloored(self) -> list[Feature]:
        """The pits and tall walls, where there is no ground to stand on."""
        return [f for f in self.features if f.kind == "pit" or (f.kind == "wall" and not f.low)]

    @cached_property
    def _levels(self) -> Levels:
        return Levels(self.board)

    def _paths_of(self, mover: Mover) -> Paths:
        """The path finder for a mover. Movers that differ only in their tolls share one."""
        paths = self._paths.get(mover)
        if paths is None:
            board = self.board
            untolled = replace(mover, soft=0, hard=0, wall=0, building=0, water=0)
            untolled = replace(untolled, each=False, flies=False)
            paths = self._paths.get(untolled) or _cached_paths(
                obstacles(board, mover), board.width, board.depth, mover.radius
            )
            self._paths[mover] = self._paths[untolled] = paths
        return paths

    def _shortest(self, move: MoveQuery, limit: float, rough: bool = False) -> Route | None:
        """The shortest route within a length.

        A `rough` one only shows the way: it may be a little long, and has no tolls.
        """
        start, goal, mover, avoid = move.start, move.goal, move.mover, move.avoid
        height, to_height = move.height, move.to_height
        if mover.flies:
            length = hypot(dist(start, goal), to_height - height)
            ends = (*self.cover_at(start, height), *self.cover_at(goal, to_height))
            crosses = tuple(dict.fromkeys(ends))
            return Route((start, goal), (height, to_height), length, length, crosses)
        paths = self._paths_of(mover)

        haste = 1.4 if rough else 1
        ladders: list[int] = []
        if height or to_height:
            walk = partial(paths.walk, avoid, haste)
            found = self._levels.find((start, height), (goal, to_height), limit, walk, mover.ladder)
            if found is None:
                return None
            spots, ladders = found
            points, heights = tuple(s[0] for s in spots), tuple(s[1] for s in spots)
            length = sum(hypot(dist(a, b), up - low) for (a, low), (b, up) in pairwise(spots))
        elif walked := paths.walk(avoid, haste, start, goal, limit):
            points, heights = walked, (0,) * len(walked)
            length = dist(start, goal) if len(points) == 2 else sum(map(dist, points, points[1:]))
        else:
            return None
        met = [] if rough else self._features_along(points, heights)
        cost = length + len(ladders) * (mover.ladder or 0)
        if met:
            features = [self.features[index] for index in met]
            tolls = map(mover.toll, features)
            cost += sum(tolls) if mover.each else max(tolls)
            if self._hills and "hill" in [feature.kind for feature in features]:
                cost += self._hills.climb(
                    [p for p, h in zip(points, heights, strict=True) if not h]
                )
            if mover.door:
                cost += mover.door * sum(f.kind == "door" and not f.open for f in features)
        route = Route(points, heights, length, cost, (*met, *ladders))
        if len(points) == 2 and not (rough or height or to_height):
            self._latest = _search_key(move), route
        return route

    def _features_along(self, points: Sequence[Point], heights: Sequence[float]) -> list[int]:
        """The areas, buildings, low walls and doors along a path."""
        met: list[int] = []
        for number in range(1, len(points)):
            (x, y), (bx, by), height = points[number - 1], points[number], heights[number]
            if height == heights[number - 1]:
                for _, _, _, _, (index, clip, top) in self._crossed(x, y, bx, by):
                    if height < top and index not in met and clip(x, y, bx - x, by - y):
                        met.append(index)
        return met


def _search_key(move: MoveQuery) -> tuple[object, ...]:
    """The parts of a move that its shortest way depends on."""
    return move.start, move.goal, move.mover, move.height, move.to_height, *move.avoid
