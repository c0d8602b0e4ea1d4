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
        self.triggered.connect(self._toggle)
        self._fill()

    def _toggle(self, side: int) -> None:
        self.ticked ^= {side}
        self._fill()
        self._changed()

    def _fill(self) -> None:
        self.show_rows(map(self._row, self._sides))

    def _row(self, side: Side) -> Row:
        title = f"{side.name} ({side.player})" if side.player else side.name
        count = int(side.id in self.ticked)
        return Row(side.id, title, trailing=str(side.value), mark="box", count=count)
