"""A read-only table of text and numbers."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from crusade_manager.core.words import points
from crusade_manager.ui.widgets.text import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Rows = Sequence[Sequence[str | int]]
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_ROW_HEIGHT = 28


class _Model(QAbstractTableModel):
    def __init__(self, view: QTableView, headers: Sequence[str], texts: Sequence[int]) -> None:
        super().__init__(view)
        self.headers, self.texts = headers, texts
        self.rows: _Rows = ()
        self.tips: Mapping[tuple[int, int], str] = {}

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.headers)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        return self.headers[section] if role == _Role.DisplayRole else self._align(section, role)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        cells = self.rows[index.row()]
        cell = cells[index.column()] if index.column() < len(cells) else ""
        if role == _Role.DisplayRole:
            return cell if isinstance(cell, str) else points(cell)
        if role == _Role.ToolTipRole:
            return tooltip(self.tips.get((index.row(), index.column()), str(cell)))
        return self._align(index.column(), role)

    def _align(self, column: int, role: int) -> object:
        if role != _Role.TextAlignmentRole:
            return None
        side = Qt.AlignmentFlag.AlignLeft if column in self.texts else Qt.AlignmentFlag.AlignHCenter
        return side | Qt.AlignmentFlag.AlignVCenter


class CellTable(QTableView):
    """Rows of words and numbers, with tooltips that can give a cell's working."""

    def __init__(self, name: str, headers: Sequence[str], texts: Sequence[int]) -> None:
        """`texts` are the columns that hold words. They share the room that numbers leave."""
        super().__init__()
        self._model = _Model(self, headers, texts)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        for column, header in enumerate(headers):
            self.setColumnWidth(column, max(58, self.fontMetrics().horizontalAdvance(header) + 22))
        for column in texts:
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)

    @property
    def rows(self) -> _Rows:
        return self._model.rows

    def show_rows(self, rows: _Rows, tips: Mapping[tuple[int, int], str] | None = None) -> None:
        """Show these rows. `tips` gives the working of some cells, by row and column."""
        self._model.beginResetModel()
        self._model.rows, self._model.tips = rows, tips or {}
        self._model.endResetModel()

    def fit_rows(self, most: int) -> None:
        """Take the height of its rows, and scroll if there are more than `most`."""
        height = self.horizontalHeader().sizeHint().height() + 2
        self.setFixedHeight(height + _ROW_HEIGHT * min(len(self.rows), most))
