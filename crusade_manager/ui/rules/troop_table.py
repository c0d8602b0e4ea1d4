"""The grid of an army's troop types, which is typed and pasted into as a spreadsheet is."""

from collections.abc import Callable

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from crusade_manager.app.rules.army_draft import MAX_TYPES, ArmyDraft
from crusade_manager.app.rules.grid_cells import YES
from crusade_manager.core.prices import working
from crusade_manager.core.words import points
from crusade_manager.ui.builder.shown_list import price_text
from crusade_manager.ui.icons import icon
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.text import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_ROOT = QModelIndex()
_WIDTHS = {"name": 160, "stat": 62, "value": 52, "leader": 60, "gear": 210, "abilities": 98}
_CHOICE_WIDTH = 104


class _Model(QAbstractTableModel):
    """The draft's rows and one empty row, with the price in a last column."""

    def __init__(self, view: QTableView, draft: ArmyDraft, edited: Callable[[], None]) -> None:
        super().__init__(view)
        self._draft, self._edited = draft, edited
        self.columns = draft.grid.columns
        self._rows = len(draft.rows) + 1

    def refresh(self) -> None:
        """Show the draft as it now is, leaving the cursor where it was."""
        rows = min(len(self._draft.rows) + 1, MAX_TYPES)
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, len(self.columns)))

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.columns) + 1

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == _Role.DisplayRole else None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        if section == len(self.columns):
            return "Points" if role == _Role.DisplayRole else None
        column = self.columns[section]
        if role == _Role.ToolTipRole:
            return tooltip(self._draft.fields[column.key].about.help)
        return column.title if role == _Role.DisplayRole else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        if index.column() == len(self.columns):
            return flags
        ticked = self.columns[index.column()].role == "leader"
        return flags | (_Flag.ItemIsUserCheckable if ticked else _Flag.ItemIsEditable)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        row, number = index.row(), index.column()
        if role == _Role.TextAlignmentRole:
            return self._alignment(number)
        if row >= len(self._draft.rows):
            hints = {_Role.DisplayRole: "Add a troop type", _Role.ForegroundRole: colour("quiet")}
            return None if number else hints.get(_Role(role))
        if number == len(self.columns):
            return self._price(row, role)
        column = self.columns[number]
        text, fault = self._draft.shown(row, column), self._draft.fault_at(row, column.key)
        match role:
            case _Role.DisplayRole | _Role.EditRole if fault or column.role != "leader":
                return text
            case _Role.CheckStateRole if column.role == "leader":
                return Qt.CheckState.Checked if text == YES else Qt.CheckState.Unchecked
            case _Role.ToolTipRole:
                return tooltip(fault.message if fault else text)
            case _Role.BackgroundRole if fault:
                return colour("bad_tint")
            case _Role.DecorationRole if fault:
                return icon("alert-outline", "bad")
        return None

    def setData(self, index: _Index, value: object, role: int = _Role.EditRole) -> bool:
        if role == _Role.CheckStateRole:
            value = YES if Qt.CheckState(value) == Qt.CheckState.Checked else ""
        self._draft.set_cells({(index.row(), self.columns[index.column()].key): str(value)})
        self._edited()
        return True

    def _price(self, row: int, role: int) -> object:
        priced = self._draft.prices[row]
        if priced and role == _Role.DisplayRole:
            return price_text(points(priced.each), priced.estimate)
        return tooltip(working(priced.lines)) if priced and role == _Role.ToolTipRole else None

    def _alignment(self, number: int) -> Qt.AlignmentFlag:
        column = self.columns[number] if number < len(self.columns) else None
        centred = column is None or column.role in ("stat", "value")
        side = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class _Editors(QStyledItemDelegate):
    """A box for text or, for a column with a few choices, a drop-down."""

    def __init__(self, view: QTableView, draft: ArmyDraft) -> None:
        super().__init__(view)
        self._view, self._draft = view, draft

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        column = self._draft.grid.columns[index.column()]
        if choices := self._draft.fields[column.key].choices:
            editor = QComboBox(parent)
            editor.addItems([text for _, text in choices])
            editor.activated.connect(lambda: self.commitData.emit(editor))
            return editor
        box = super().createEditor(parent, option, index)
        box.setStyleSheet("padding: 0 3px; border-radius: 0; min-height: 0;")
        box.setAccessibleName(column.title)
        return box

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        if isinstance(editor, QComboBox):
            field = self._draft.fields[self._draft.grid.columns[index.column()].key]
            editor.setCurrentText(index.data() or dict(field.choices)[str(field.default)])
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentText())
        else:
            super().setModelData(editor, model, index)


class TroopTable(QTableView):
    """Shows an `ArmyDraft`'s rows, and calls `edited` after each change that it makes to them."""

    def __init__(self, draft: ArmyDraft, edited: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self._edited = draft, edited
        self._model = _Model(self, draft, edited)
        self.setModel(self._model)
        self.setItemDelegate(_Editors(self, draft))
        self.setAccessibleName("Troop types")
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        self.setColumnWidth(len(draft.grid.columns), _WIDTHS["stat"])
        for number, column in enumerate(draft.grid.columns):
            if draft.fields[column.key].choices:
                self.setColumnWidth(number, _CHOICE_WIDTH)
            elif column.role in _WIDTHS:
                self.setColumnWidth(number, _WIDTHS[column.role])
            else:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.setCurrentIndex(self._model.index(0, 0))

    def refresh(self) -> None:
        self._model.refresh()

    def go_to(self, row: int, key: str) -> None:
        keys = [column.key for column in self._model.columns]
        self.setCurrentIndex(self._model.index(row, keys.index(key)))

    def remove_rows(self) -> None:
        """Remove each row that has a selected cell."""
        self._draft.remove_rows(index.row() for index in self.selectedIndexes())
        self._edited()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes from cell to cell, and out of the grid at its first cell or its empty row."""
        here = self.currentIndex()
        at_end = here.row() >= len(self._draft.rows) if forward else not here.row() + here.column()
        if at_end and self.state() != QTableView.State.EditingState:
            return self.window().focusNextPrevChild(forward)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self._draft.undo()
            self._edited()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if not event.isAutoRepeat():
                self._clear_cells()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() != QTableView.State.EditingState:
                self._go_to_next_row()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QStyledItemDelegate.EndEditHint.SubmitModelCache:  # Enter was pressed.
            self._go_to_next_row()

    def _go_to_next_row(self) -> None:
        below = min(self.currentIndex().row() + 1, self._model.rowCount() - 1)
        self.setCurrentIndex(self._model.index(below, 0))

    def _clear_cells(self) -> None:
        columns = self._model.columns
        cells = (i for i in self.selectedIndexes() if i.column() < len(columns))
        self._draft.set_cells({(i.row(), columns[i.column()].key): "" for i in cells})
        self._edited()
