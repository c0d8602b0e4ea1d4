"""A figure's stats as tiles, and its attacks as a small table."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from crusade_manager.core.prices import Stat, TextGrid
from crusade_manager.ui.widgets.layouts import FlowLayout, clear, column, frame, row
from crusade_manager.ui.widgets.text import label, tooltip


class StatTiles(QWidget):
    """A tile for each stat.

    One that is not simply the profile's is starred, and shows its working on hover.
    """

    def __init__(self, low: bool = False) -> None:
        """A `low` tile has its value beside its label, and not under it."""
        super().__init__()
        self._low = low
        self.stats: Sequence[Stat] = ()
        self._flow = FlowLayout(4 if low else 6)
        self.setLayout(self._flow)

    def show_stats(self, stats: Sequence[Stat]) -> None:
        if stats == self.stats:
            return
        self.stats = stats
        clear(self._flow)
        for stat in stats:
            name = label(stat.label.upper() + (" *" if stat.working else ""), "caption")
            value = label(stat.value, "heading")
            for text in (name, value):
                text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            inside = row(name, value, gap=5) if self._low else column(name, value, gap=0)
            inside.setContentsMargins(*((8, 3, 8, 3) if self._low else (5, 5, 5, 5)))
            tile = frame(inside, "tile")
            tile.setMinimumWidth(58)
            tile.setAccessibleName(f"{stat.label} {stat.value}. {stat.working}")
            tile.setToolTip(tooltip(stat.working))
            self._flow.addWidget(tile)


class GridTables(QWidget):
    """Tables one above another, made only once they are in view."""

    def __init__(self) -> None:
        super().__init__()
        self.grids: Sequence[TextGrid] = ()
        self._made: Sequence[TextGrid] = ()
        self._tables = column(gap=12, margin=4)
        self.setLayout(column(self._tables, None))

    def show_grids(self, grids: Sequence[TextGrid]) -> None:
        self.grids = grids
        if self.isVisible() and grids != self._made:
            self._made = grids
            clear(self._tables)
            for grid in grids:
                self._tables.addWidget(grid_table(grid))

    def showEvent(self, event: QShowEvent) -> None:
        self.show_grids(self.grids)


def grid_table(grid: TextGrid) -> QWidget:
    """A grid as a table of labels. Columns of short values keep their width; the others wrap."""
    table = QGridLayout()
    table.setContentsMargins(0, 0, 0, 0)
    table.setHorizontalSpacing(12)
    table.setVerticalSpacing(5)
    for x, cells in enumerate(zip(grid.headers, *grid.rows, strict=True)):
        longest = max(map(len, cells))
        table.setColumnStretch(x, min(longest, 40) if longest > 9 else 0)
        for y, cell in enumerate(cells):
            text = label(cell, wrap=longest > 9) if y else label(cell.upper(), "caption")
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            table.addWidget(text, y, x)
    return frame(table)
