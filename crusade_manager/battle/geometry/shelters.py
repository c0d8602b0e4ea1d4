"""The places in and beside terrain that are worth a bot's while to try."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from math import ceil, dist, hypot

from crusade_manager.battle.board import Feature, Point
from crusade_manager.battle.geometry.shapes import box_of, grown, rounded

_SPACING = 3
_INSET, _BESIDE = 0.8, 0.6


class Shelters:
    """All of a table's shelters, from left to right."""

    def __init__(self, features: Iterable[Feature]) -> None:
        places = sorted({rounded(x, y) for feature in features for x, y in _shelters_of(feature)})
        # Arrays keep a stretch of places side by side in memory, where it is quick to search.
        self._xs = array("d", [x for x, _ in places])
        self._ys = array("d", [y for _, y in places])

    def near(self, at: Point, within: float) -> list[Point]:
        """Those within a straight distance of a point."""
        (ax, ay), xs, ys, found = at, self._xs, self._ys, []
        for number in range(bisect_left(xs, ax - within), bisect_right(xs, ax + within)):
            if -within <= (down := ys[number] - ay) <= within:
                x = xs[number]
                if hypot(x - ax, down) <= within:
                    found.append((x, ys[number]))
        return found


def _shelters_of(feature: Feature) -> list[Point]:
    """Places just inside the edge of cover, a building or a hill, or just outside a wall's."""
    if not (feature.cover or feature.kind in ("building", "wall", "hill")):
        return []
    walled = feature.kind == "wall"
    margin = _BESIDE if walled else -min(_INSET, feature.width / 2, feature.depth / 2)
    if not feature.is_rectangle:
        return _round_the_edge(feature, margin)
    left, top, right, bottom = grown(box_of(feature), margin)
    places = [(x, y) for x in _along(left, right) for y in (top, bottom)]
    if bottom - top > 2:
        places += [(x, y) for y in _along(top, bottom) for x in (left, right)]
    return [feature.placed(at) for at in places] if feature.angle else places


def _round_the_edge(feature: Feature, margin: float) -> list[Point]:
    places: list[Point] = []
    mid_x, mid_y = middle = feature.middle
    for x, y in feature.corners(max(ceil(feature.width + feature.depth), 4)):
        part = 1 + margin / (dist((x, y), middle) or 1)
        at = mid_x + (x - mid_x) * part, mid_y + (y - mid_y) * part
        if not places or dist(at, places[-1]) >= _SPACING - 1:
            places.append(at)
    return places


def _along(low: float, high: float) -> list[float]:
    """Places along an edge, about `_SPACING` apart."""
    count = max(1, ceil((high - low) / _SPACING))
    return [low + (high - low) * (number + 0.5) / count for number in range(count)]
