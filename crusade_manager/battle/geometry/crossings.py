"""The terrain that a figure on an open table stands in, or passes through."""

from collections.abc import Sequence

from crusade_manager.battle.board import AREAS, STOREY, Board, Point
from crusade_manager.battle.geometry.box_index import BoxIndex
from crusade_manager.battle.geometry.footprints import footprint_of

_CROSSED = (*AREAS, "building", "door")


class Crossings:
    """Finds the areas, buildings, low walls and doors along a path, and the cover at a point."""

    def __init__(self, board: Board) -> None:
        self.features = board.features
        crossed = []
        for index, feature in enumerate(board.features):
            kind = feature.kind
            if kind in _CROSSED or (kind == "wall" and feature.low):
                footprint, top = footprint_of(feature), float(feature.top)
                covers = kind == "building" or (kind in AREAS and feature.cover)
                cover_top = 0.0 if not covers else STOREY if kind == "hill" else top
                crossed.append((footprint.bounds, (index, footprint, top, cover_top)))
        self._index = BoxIndex(crossed, board.width, board.depth)

    def cover_at(self, at: Point, height: float = 0.0) -> tuple[int, ...]:
        """As `Ground.cover_at`."""
        x, y = at
        found: tuple[int, ...] = ()
        for _, _, _, _, (index, footprint, _, cover_top) in self._index.at(x, y):
            if height < cover_top and footprint.holds(x, y):
                found += (index,)
        return found

    def along(self, points: Sequence[Point], heights: Sequence[float]) -> tuple[int, ...]:
        met: tuple[int, ...] = ()
        for number in range(1, len(points)):
            (x, y), (bx, by), height = points[number - 1], points[number], heights[number]
            if height == heights[number - 1]:
                for _, _, _, _, (index, footprint, top, _) in self._index.within(x, y, bx, by):
                    if height < top and index not in met and footprint.clip(x, y, bx - x, by - y):
                        met += (index,)
        return met
