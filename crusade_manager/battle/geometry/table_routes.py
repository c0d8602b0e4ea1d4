"""The routes of one mover on an open table, and what they cost."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from math import dist, hypot

from crusade_manager.battle.board import AREAS, Board, Point
from crusade_manager.battle.geometry.box_index import BoxIndex
from crusade_manager.battle.geometry.footprints import footprint_of
from crusade_manager.battle.geometry.levels import Levels
from crusade_manager.battle.geometry.structs import Discs, Mover, Route
from crusade_manager.battle.geometry.table_paths import Paths
from crusade_manager.battle.geometry.table_sight import TableSight

ROUGH = 1.4
"""The haste of a route that only shows the way. It may be a little long, and has no tolls."""
_CROSSED = (*AREAS, "building", "door")


class Crossings:
    """Finds the areas, buildings, low walls and doors along a path."""

    def __init__(self, board: Board) -> None:
        crossed = []
        for index, feature in enumerate(board.features):
            if feature.kind in _CROSSED or (feature.kind == "wall" and feature.low):
                footprint = footprint_of(feature)
                crossed.append((footprint.bounds, (index, footprint.clip, feature.top)))
        self._index = BoxIndex(crossed, board.width, board.depth)

    def along(self, points: Sequence[Point], heights: Sequence[float]) -> tuple[int, ...]:
        met: tuple[int, ...] = ()
        for number in range(1, len(points)):
            (x, y), (bx, by), height = points[number - 1], points[number], heights[number]
            if height == heights[number - 1]:
                for _, _, _, _, (index, clip, top) in self._index.within(x, y, bx, by):
                    if height < top and index not in met and clip(x, y, bx - x, by - y):
                        met += (index,)
        return met


class Routes:
    """Finds and prices the shortest routes of one mover."""

    def __init__(
        self,
        table: TableSight,
        mover: Mover,
        paths: Paths,
        crossings: Crossings,
        levels: Callable[[], Levels],
    ) -> None:
        self.paths = paths
        self._table, self._mover, self._crossings, self._levels = table, mover, crossings, levels
        self._pays_at_ends = not mover.flies and bool(mover.soft or mover.hard or mover.building)
        self.toll_of = lru_cache(maxsize=None)(lambda index: mover.toll(table.features[index]))

    def toll_at(self, at: Point, height: float) -> float:
        """What any move along the ground pays for starting or ending here."""
        if self._pays_at_ends and not height and (covers := self._table.cover_at(at)):
            return max(map(self.toll_of, covers))
        return 0.0

    def shortest(
        self,
        start: Point,
        height: float,
        goal: Point,
        to_height: float,
        limit: float,
        avoid: Discs,
        haste: float = 1.0,
    ) -> Route | None:
        """The shortest route within a length."""
        mover, table = self._mover, self._table
        if mover.flies:
            length = hypot(dist(start, goal), to_height - height)
            ends = (*table.cover_at(start, height), *table.cover_at(goal, to_height))
            crosses = tuple(dict.fromkeys(ends))
            return Route((start, goal), (height, to_height), length, length, crosses)
        ladders: tuple[int, ...] = ()
        if height or to_height:
            walk = partial(self.paths.walk, avoid, haste)
            found = self._levels().find(
                (start, height), (goal, to_height), limit, walk, mover.ladder
            )
            if found is None:
                return None
            spots, ladders = found[0], tuple(found[1])
            points, heights = tuple(s[0] for s in spots), tuple(s[1] for s in spots)
            length = sum(hypot(dist(a, b), up - low) for (a, low), (b, up) in pairwise(spots))
            cost = length + len(ladders) * (mover.ladder or 0)
        elif walked := self.paths.walk(avoid, haste, start, goal, limit):
            points, heights = walked, (0,) * len(walked)
            length = dist(start, goal) if len(points) == 2 else sum(map(dist, points, points[1:]))
            cost = length
        else:
            return None
        if haste == ROUGH or not (met := self._crossings.along(points, heights)):
            return Route(points, heights, length, cost, ladders)
        tolls = map(self.toll_of, met)
        cost += sum(tolls) if mover.each else max(tolls)
        if table.hills and "hill" in [table.features[index].kind for index in met]:
            cost += table.hills.climb([p for p, h in zip(points, heights, strict=True) if not h])
        if mover.door:
            features = (table.features[index] for index in met)
            cost += mover.door * sum(f.kind == "door" and not f.open for f in features)
        return Route(points, heights, length, cost, met + ladders)
