"""A list in which sides are ticked."""

from collections.abc import Callable, Mapping, Sequence

from crusade_manager.league.state import Side
from crusade_manager.ui.widgets.rows import Row, RowList

_MOST_IN_VIEW = 6
"""As many rows as a dialog has room for in a small window."""


class SideTicks(RowList):
    """Sides with their players and values, all ticked at first. It calls `changed` at each tick."""

    def __init__(self, name: str, sides: Sequence[Side], changed: Callable[[], object]) -> None:
        super().__init__(name, one_click=True)
        self._sides, self._changed = sides, changed
        self.ticked = {side.id for side in sides}
        self._points: Mapping[int, int] = {side.id: side.value for side in sides}
        self.triggered.connect(self.toggle)
        self._fill()

    def show_sides(self, sides: Sequence[Side]) -> None:
        """List these sides instead. Any that is new is ticked."""
        self.ticked |= {side.id for side in sides} - {side.id for side in self._sides}
        self._sides = sides
        self._fill()
        self._changed()

    def show_points(self, points: Mapping[int, int]) -> None:
        """Show these points by the sides' ids, in place of their values."""
        self._points = points
        self._fill()

    def toggle(self, side: int) -> None:
        self.ticked ^= {side}
        self._fill()
        self._changed()

    def _fill(self) -> None:
        self.show_rows(map(self._row, self._sides))
        self.setMinimumHeight(sum(row.height for row in self.rows[:_MOST_IN_VIEW]))

    def _row(self, side: Side) -> Row:
        count, points = int(side.id in self.ticked), str(self._points.get(side.id, ""))
        return Row(side.id, side.with_player, trailing=points, mark="box", count=count)
