"""The height of the ground on an open table.

A hill is a flat-topped part of the ground. Every other height is counted from the ground beneath,
so a figure on a hill has a height of 0.
"""

from collections.abc import Sequence
from itertools import pairwise

from crusade_manager.battle.board import Board, Point
from crusade_manager.battle.geometry.footprints import footprint_of


class Hills:
    """A table's hills. Where they overlap, the highest is the ground."""

    def __init__(self, board: Board) -> None:
        hills = sorted((f for f in board.features if f.kind == "hill"), key=lambda f: -f.top)
        self._hills = [(*footprint_of(f).bounds, footprint_of(f), f.top) for f in hills]

    def __bool__(self) -> bool:
        return bool(self._hills)

    def height_at(self, x: float, y: float) -> float:
        """How far the ground at a point is above the table."""
        for left, top, right, bottom, footprint, height in self._hills:
            if left <= x <= right and top <= y <= bottom and footprint.holds(x, y):
                return height
        return 0

    def climb(self, points: Sequence[Point]) -> float:
        """The inches that a path goes up. Going down takes nothing off."""
        total, level = 0.0, self.height_at(*points[0])
        for (x, y), (bx, by) in pairwise(points):
            spans = [
                (enter, leave, height)
                for left, top, right, bottom, footprint, height in self._hills
                if (x >= left or bx >= left) and (x <= right or bx <= right)
                if (y >= top or by >= top) and (y <= bottom or by <= bottom)
                for enter, leave in footprint.spans(x, y, bx - x, by - y)
            ]
            for part in sorted({part for span in spans for part in span[:2] if part < 1}):
                here = max([h for enter, leave, h in spans if enter <= part < leave], default=0)
                total, level = total + max(here - level, 0), here
        return total
