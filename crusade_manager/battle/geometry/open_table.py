"""An open table, measured in inches."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import atan2, cos, dist, hypot, inf, pi, sin

from msgspec.structs import replace

from crusade_manager.battle.board import Board, FeatureKind, Point
from crusade_manager.battle.geometry.crossings import Crossings
from crusade_manager.battle.geometry.footprints import footprint_of
from crusade_manager.battle.geometry.levels import Levels
from crusade_manager.battle.geometry.obstacles import obstacles
from crusade_manager.battle.geometry.shapes import rounded
from crusade_manager.battle.geometry.shelters import Shelters
from crusade_manager.battle.geometry.structs import (
    SLACK,
    WALKER,
    Disc,
    Discs,
    MoveQuery,
    Mover,
    Route,
)
from crusade_manager.battle.geometry.table_paths import Paths
from crusade_manager.battle.geometry.table_routes import ROUGH, Routes
from crusade_manager.battle.geometry.table_sight import TableSight

CONTACT = 0.1
"""Bases with no more than this between them are in contact."""

_cached_paths = lru_cache(maxsize=32)(Paths)


class OpenTable(TableSight):
    """The geometry of an open table, with its doors as they stand."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._crossings = Crossings(board)
        self._routes: dict[Mover, Routes] = {}
        self._levels = lru_cache(maxsize=None)(partial(Levels, board))
        self._shelters: Shelters | None = None
        self._unfloored = [
            f for f in board.features if f.kind == "pit" or (f.kind == "wall" and not f.low)
        ]

    def snap(self, at: Point) -> Point:
        return rounded(at[0], at[1])

    def gap(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> float:
        across = dist(a, b) - radii
        if across < 0:
            across = 0
        return hypot(across, rise) if rise else across

    def touching(self, a: Point, b: Point, radii: float = 1, rise: float = 0) -> bool:
        if dist(a, b) > radii + CONTACT or abs(rise) > 1:
            return False
        sight = self.sight(a, b)
        if sight is None:
            return False
        for within in (*sight.start, *sight.end):
            feature = within.feature
            if feature.kind == "building" and feature.holds(a) != feature.holds(b):
                return self._through_door(a, b)
        return True

    def _through_door(self, a: Point, b: Point) -> bool:
        met = self._crossings.along((a, b), (0, 0))
        return any(self.features[index].kind == "door" for index in met)

    def cover_at(self, at: Point, height: float = 0.0) -> tuple[int, ...]:
        return self._crossings.cover_at(at, height)

    def surfaces(self, at: Point) -> tuple[float, ...]:
        solid = any(feature.holds(at) for feature in self._unfloored)
        return (*(() if solid or not self.inside(at) else (0,)), *self._levels().above(at))

    def free(self, at: Point, mover: Mover = WALKER, taken: Discs = (), height: float = 0) -> bool:
        ax, ay = at
        reach = mover.radius - SLACK
        for x, y, radius in taken:
            if hypot(x - ax, y - ay) < radius + reach:
                return False
        if height:
            return self._levels().holds(at, height)
        return (self._routes.get(mover) or self._routes_of(mover)).paths.clear(at)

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
        height, to_height, avoid = move.height, move.to_height, move.avoid
        straight = dist(start, goal)
        if straight > limit or not self.free(goal, mover, (*move.taken, *avoid), to_height):
            return None
        routes = self._routes_of(mover)
        spare = limit - max(routes.toll_at(start, height), routes.toll_at(goal, to_height))
        if straight > spare:
            return None
        route = routes.shortest(start, height, goal, to_height, spare, avoid)
        if route is None or route.cost <= limit:
            return route
        return self._way_round(move, route)

    def _way_round(self, move: MoveQuery, route: Route) -> Route | None:
        """The way round the cover and hills that make the shortest route cost too much."""
        start, goal, mover, limit = move.start, move.goal, move.mover, move.limit + SLACK
        tolled = [self.features[index] for index in route.crosses]
        tolled = [feature for feature in tolled if mover.toll(feature)]
        if any(feature.holds(start) or feature.holds(goal) for feature in tolled):
            return None
        shuns: tuple[FeatureKind, ...] = ("hard", "soft", *mover.shuns)
        if mover.water:
            shuns += ("water",)
        hills = self.hills
        level = hills and not (hills.height_at(*start) or hills.height_at(*goal))
        if level and hills.climb(route.points):
            shuns += ("hill",)
        if not (tolled or "hill" in shuns):
            return None
        routes = self._routes_of(replace(mover, shuns=shuns, step=0))
        if routes.paths.blocked(start) or routes.paths.blocked(goal):
            return None
        found = routes.shortest(start, move.height, goal, move.to_height, limit, move.avoid)
        return found if found and found.cost <= limit else None

    def toward(self, move: MoveQuery, short: float = 0) -> Route | None:
        start, goal, mover, allowance = move.start, move.goal, move.mover, move.limit
        height, to_height, taken = move.height, move.to_height, (*move.taken, *move.avoid)
        routes = self._routes_of(mover)
        aim = goal if to_height else routes.paths.nudged(goal)
        way = routes.shortest(start, height, aim, to_height, inf, (), ROUGH)
        if way is None or mover.flies:
            length = dist(start, goal)
            way = Route((start, goal), (height, height), length, length)
        leaving = routes.toll_at(start, height)
        far = min(allowance - leaving, way.length - short)
        wide = mover.radius * 2 + CONTACT
        while far > 0.2:
            (x, y), level = way.after(far)
            back = 1 if far > 1.5 else 0.5
            if mover.flies:
                level = to_height if to_height and to_height in self.surfaces((x, y)) else 0
            places = [rounded(x, y)]
            if not self.free(places[0], mover, taken, level):
                away = dist(start, (x, y)) or 1
                dx, dy = (x - start[0]) / away, (y - start[1]) / away
                x, y = x - dx * 0.25, y - dy * 0.25
                sides = [rounded(x + dy * side, y - dx * side) for side in (wide, -wide)]
                places = [place for place in sides if self.free(place, mover, taken, level)]
            for place in places:
                # Asked as `route` asks it, since a search's answer can depend on its limit.
                spare = allowance + SLACK - max(leaving, routes.toll_at(place, level))
                most = max(spare, dist(start, place))
                route = routes.shortest(start, height, place, level, most, move.avoid)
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
                toll += max(feature.top - self.hills.height_at(x, y), 0)
            if toll and (span := footprint_of(feature).clip(x, y, bx - x, by - y)):
                far = min(far, max(span[0] * straight.length - 0.1, allowance - toll))
        return far

    def shelters(self, at: Point, within: float) -> list[Point]:
        if self._shelters is None:
            self._shelters = Shelters(self.features)
        return self._shelters.near(at, within)

    def _routes_of(self, mover: Mover) -> Routes:
        """The route finder for a mover. Movers with the same obstacles share their paths."""
        routes = self._routes.get(mover)
        if routes is None:
            board = self.board
            paths = _cached_paths(obstacles(board, mover), board.width, board.depth, mover.radius)
            routes = Routes(mover, paths, self._crossings, self.hills, self._levels)
            self._routes[mover] = routes
        return routes
