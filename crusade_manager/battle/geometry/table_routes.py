"""The routes of one mover on an open table, and what they cost."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import dist, hypot

from crusade_manager.battle.board import Feature, Point
from crusade_manager.battle.geometry.crossings import Crossings
from crusade_manager.battle.geometry.hills import Hills
from crusade_manager.battle.geometry.levels import Levels
from crusade_manager.battle.geometry.structs import Discs, Mover, Route
from crusade_manager.battle.geometry.table_paths import Paths

ROUGH = 1.4
"""The haste of a route that only shows the way. It may be a little long, and has no tolls."""


class _Tolls(dict[int, float]):
    """What a mover pays for each feature, by its index. Each is worked out when first met."""

    def __init__(self, mover: Mover, features: Sequence[Feature]) -> None:
        self._mover, self._features = mover, features

    def __missing__(self, index: int) -> float:
        return self.setdefault(index, self._mover.toll(self._features[index]))


class Routes:
    """Finds and prices the shortest routes of one mover.

    It must not refer to its table: in such a cycle, every table waits for the garbage collector.
    """

    def __init__(
        self,
        mover: Mover,
        paths: Paths,
        crossings: Crossings,
        hills: Hills,
        levels: Callable[[], Levels],
    ) -> None:
        self.paths = paths
        self._mover, self._crossings, self._hills, self._levels = mover, crossings, hills, levels
        self._pays_at_ends = not mover.flies and bool(mover.soft or mover.hard or mover.building)
        self._toll_of = _Tolls(mover, crossings.features).__getitem__

    def toll_at(self, at: Point, height: float) -> float:
        """What any move along the ground pays for starting or ending here."""
        if self._pays_at_ends and not height and (covers := self._crossings.cover_at(at)):
            return max(map(self._toll_of, covers))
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
        mover, crossings = self._mover, self._crossings
        if mover.flies:
            length = hypot(dist(start, goal), to_height - height)
            ends = (*crossings.cover_at(start, height), *crossings.cover_at(goal, to_height))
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
        if haste == ROUGH or not (met := crossings.along(points, heights)):
            return Route(points, heights, length, cost, ladders)
        tolls = map(self._toll_of, met)
        cost += sum(tolls) if mover.each else max(tolls)
        if self._hills and "hill" in [crossings.features[index].kind for index in met]:
            cost += self._hills.climb([p for p, h in zip(points, heights, strict=True) if not h])
        if mover.door:
            features = (crossings.features[index] for index in met)
            cost += mover.door * sum(f.kind == "door" and not f.open for f in features)
        return Route(points, heights, length, cost, met + ladders)
