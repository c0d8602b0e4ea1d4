"""A match-up grid as a table whose cells darken with their chance."""

from fractions import Fraction

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from crusade_manager.app.resolver.match_ups import MatchUpGrid
from crusade_manager.ui.theme import colour, for_theme
from crusade_manager.ui.widgets.bars import exactly
from crusade_manager.ui.widgets.text import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_DEEPEST = ("#5b93e6", "#2f62b5")
"""In the light theme and in the dark. The text keeps a contrast of 4.5 on it."""


def cell_text(grid: MatchUpGrid, y: int, x: int) -> str:
    """A cell's two figures and its exact chance, in words."""
    chance = grid.chances[y][x]
    told = exactly(chance) if isinstance(chance, Fraction) else str(chance or "no such attack")
    if grid.needed and grid.needed[y][x]:
        told = f"{grid.needed[y][x]}; {told}"
    return f"{grid.mine[y].heading} against {grid.theirs[x].heading}: {told}"


class _Model(QAbstractTableModel):
    grid: MatchUpGrid | None = None

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.grid.mine) if self.grid and not parent.isValid() else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.grid.theirs) if self.grid and not parent.isValid() else 0

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if self.grid is None:
            return None
        chance = self.grid.chances[index.row()][index.column()]
        if role in (_Role.AccessibleTextRole, _Role.ToolTipRole):
            text = cell_text(self.grid, index.row(), index.column())
            return tooltip(text) if role == _Role.ToolTipRole else text
        if role == _Role.UserRole:
            return float(chance) if isinstance(chance, Fraction) else 0.0
        return self.grid.text(index.row(), index.column()) if role == _Role.DisplayRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if self.grid is None:
            return None
        across = orientation == Qt.Orientation.Horizontal
        figure = (self.grid.theirs if across else self.grid.mine)[section]
        if role == _Role.ToolTipRole:
            return tooltip(f"{figure.heading}\n{figure.option.figure.detail}".strip())
        return figure.heading if role == _Role.DisplayRole else None


class _Cell(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        rect, heat = option.rect.adjusted(1, 1, -1, -1), for_theme(*_DEEPEST)
        heat.setAlphaF(index.data(_Role.UserRole))
        painter.save()
        painter.fillRect(rect, colour("hover"))
        painter.fillRect(rect, heat)
        painter.setPen(colour("text"))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, index.data())
        if QStyle.StateFlag.State_Selected in option.state:
            painter.setPen(QPen(colour("text"), 2))
            painter.drawRect(rect.adjusted(1, 1, -1, -1))
        painter.restore()


class HeatMap(QTableView):
    """The table that shows a `MatchUpGrid`."""

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Cell(self))
        self.setAccessibleName("Match-ups")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        wrapped = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        across.setDefaultAlignment(wrapped | Qt.AlignmentFlag(Qt.TextFlag.TextWordWrap.value))
        across.setFixedHeight(60)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setMaximumWidth(260)
        down.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    @property
    def grid(self) -> MatchUpGrid | None:
        return self._model.grid

    def show_grid(self, grid: MatchUpGrid | None) -> None:
        self._model.beginResetModel()
        self._model.grid = grid
        self._model.endResetModel()
        rolls = [roll for line in grid.needed for roll in line] if grid else []
        widest = max(map(self.fontMetrics().horizontalAdvance, rolls), default=0)
        self.horizontalHeader().setMinimumSectionSize(max(widest + 12, 84))
        self.verticalHeader().setDefaultSectionSize(44 if rolls else 34)
