"""A list in which sides are ticked."""

from collections.abc import Callable, Sequence

from crusade_manager.league.state import Side
from crusade_manager.ui.widgets.rows import Row, RowList


class SideTicks(RowList):
    """Sides with their players and values, all ticked at first. It calls `changed` at each tick."""

    def __init__(self, name: str, sides: Sequence[Side], changed: Callable[[], object]) -> None:
        super().__init__(name, one_click=True)
        self._sides, self._changed = sides, changed
        self.ticked = {side.id for side in sides}
        self.triggered.connect(self.toggle)
        self._fill()

    def show_sides(self, sides: Sequence[Side]) -> None:
        """List these sides instead. Any that is new is ticked."""
        self.ticked |= {side.id for side in sides} - {side.id for side in self._sides}
        self._sides = sides
        self._fill()
        self._changed()

    def toggle(self, side: int) -> None:
        self.ticked ^= {side}
        self._fill()
        self._changed()

    def _fill(self) -> None:
        self.show_rows(map(self._row, self._sides))

    def _row(self, side: Side) -> Row:
        count = int(side.id in self.ticked)
        return Row(side.id, side.with_player, trailing=str(side.value), mark="box", count=count)
