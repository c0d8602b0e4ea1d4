"""The list that every screen uses: titled rows with details, prices, ticks and headings."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QKeyCombination,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QShortcut,
)
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.row_painting import Row, paint_row, stepper_buttons
from crusade_manager.ui.widgets.text import tooltip

__all__ = ["Row", "RowList", "heading"]

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MENU_KEYS = QKeyCombination(Qt.KeyboardModifier.ShiftModifier, Qt.Key.Key_F10)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STEPS: dict[int, int] = {
    Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Right: 1,
    Qt.Key.Key_Minus: -1, Qt.Key.Key_Left: -1,
}  # fmt: skip


def heading(title: str, trailing: str = "", compact: bool = False) -> Row:
    """A row that is the title of those below it."""
    return Row(("heading", title), title, trailing=trailing, heading=True, compact=compact)


class _LazyRows(Sequence[Row]):
    def __init__(self, keys: Sequence[str], row_for: Callable[[str], Row]) -> None:
        self._keys, self._row_for = keys, row_for

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, number: Any) -> Any:
        return self._row_for(self._keys[number])


class _Model(QAbstractListModel):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self.rows: Sequence[Row] = []
        self.keys: Sequence[object] = []
        self.has_photos = False

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        if not index.isValid() or (row := self.rows[index.row()]).heading or row.note:
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return row.title
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return row.spoken
        if role == Qt.ItemDataRole.ToolTipRole and not row.heading:
            return tooltip(row.tip or f"{row.title}\n{row.detail}".strip())
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(60, self._model.rows[index.row()].height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        state, flag = option.state, QStyle.StateFlag
        shown = (flag.State_Selected, flag.State_MouseOver, flag.State_HasFocus)
        selected, hovered, focused = (each in state for each in shown)
        painter.save()
        row = self._model.rows[index.row()]
        paint_row(painter, option.rect, row, selected, hovered, focused, self._model.has_photos)
        painter.restore()


class RowList(QListView):
    """A list of `Row`s.

    Each signal gives a row's key, and is sent for what the user does, never for `show_rows` or
    `select`.
    """

    selected = Signal(object)
    triggered = Signal(object)
    """Enter or Space; and a click if the list is `one_click`, or else a double click. On a tick
    box in a dialog, Enter is left to the main button."""
    stepped = Signal(object, int)
    moved = Signal(object, object)
    """A row was dragged to stand before another, or before None to stand last."""
    selection_changed = Signal()
    """In a list of which `several` rows can be selected, those that are have changed."""
    menu_wanted = Signal(object, QPoint)
    """A right click or the Menu key: the row's key or None, and where on screen the menu goes."""

    def __init__(
        self,
        name: str,
        one_click: bool = False,
        movable: bool = False,
        empty: str = "",
        several: bool = False,
    ) -> None:
        """A `one_click` list is a menu of things to do, and keeps no row highlighted."""
        super().__init__()
        self.empty = empty
        self._one_click = one_click
        self._movable, self._several = movable, several
        self._model = _Model(self)
        self._heights: list[int] = []
        self._quiet = False
        self._pressed: tuple[object, QPoint] | None = None
        self._drop: int | None = None
        self._clicked: object = None
        self._steps_only = False
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self._model))
        self.setAccessibleName(name)
        self.setProperty("role", "rows")
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(16)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        if one_click:
            self.setSelectionMode(QListView.SelectionMode.NoSelection)
        elif several:
            self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def show_rows(self, rows: Iterable[Row]) -> None:
        """Replace the rows. The current row and the scroll position stay, where they can."""
        new = list(rows)
        self._model.has_photos = any(row.photo for row in new)
        self._show(new, [row.key for row in new], [row.height for row in new])

    def show_lazily(
        self, keys: Sequence[str], row_for: Callable[[str], Row], photos: bool = False
    ) -> None:
        """Show many rows of one height, making each only when it is looked at.

        With `photos`, each leaves room for one.
        """
        self._model.has_photos = photos
        self._show(_LazyRows(keys, row_for), keys, [row_for(key).height for key in keys[:1]])

    def _show(self, rows: Sequence[Row], keys: Sequence[object], heights: list[int]) -> None:
        if (keys, heights) == (self._model.keys, self._heights):
            self._model.rows = rows
            self.viewport().update()
            return
        current, scrolled = self.current_key(), self.verticalScrollBar().value()
        selected = self.selected_keys()
        # Or Qt asks for the size of every row, which is slow in a long list.
        self.setUniformItemSizes(len(set(heights)) == 1)
        self._model.beginResetModel()
        self._model.rows, self._model.keys, self._heights = rows, keys, heights
        self._model.endResetModel()
        self.select(current, selected)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def current_key(self) -> object:
        index = self.currentIndex()
        return self._model.keys[index.row()] if index.isValid() else None

    def selected_keys(self) -> list[object]:
        """The keys of the selected rows, from the top down."""
        return [self._model.keys[n] for n in sorted(i.row() for i in self.selectedIndexes())]

    def first_key(self) -> object:
        return next((row.key for row in self.rows if not (row.heading or row.note)), None)

    def index_of(self, key: object) -> QModelIndex:
        found = (n for n, each in enumerate(self._model.keys) if each == key)
        return self._model.index(next(found, -1))

    def select(self, key: object, others: Collection[object] = ()) -> None:
        """Make a row the current one. A list that takes `several` selects `others` with it."""
        self._quiet = True
        self.setCurrentIndex(self.index_of(key))
        if self._several:
            wanted, selection = {key, *others}, QItemSelection()
            for number, each in enumerate(self._model.keys):
                if each in wanted:
                    selection.select(self._model.index(number), self._model.index(number))
            self.selectionModel().select(
                selection, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
        self._quiet = False

    def select_first_if_none(self) -> None:
        if self.current_key() is None:
            self.select(self.first_key())

    def follow(self, search: QLineEdit) -> None:
        """Tie the list to a search box: Enter there triggers the first match, Down comes here."""

        def take_first() -> None:
            if search.text() and (key := self.first_key()) is not None:
                self.triggered.emit(key)
                search.selectAll()

        search.returnPressed.connect(take_first)
        down = QShortcut(QKeySequence("Down"), search, context=Qt.ShortcutContext.WidgetShortcut)
        down.activated.connect(self.setFocus)

    def content_height(self) -> int:
        return sum(row.height for row in self.rows)

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._quiet:
            self.selected.emit(self.current_key())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self._several and not self._quiet:
            self.selection_changed.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            row = self._row_at(self.viewport().mapFromGlobal(event.globalPos()))
            self.menu_wanted.emit(row.key if row else None, event.globalPos())
        else:
            self._ask_for_menu()

    def _ask_for_menu(self) -> None:
        self.scrollTo(self.currentIndex())
        point = self.visualRect(self.currentIndex()).bottomLeft() + QPoint(36, 0)
        self.menu_wanted.emit(self.current_key(), self.viewport().mapToGlobal(point))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.MouseFocusReason and self.current_key() is None:
            self.setCurrentIndex(self.index_of(self.first_key()))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = self.current_key()
        if event.keyCombination() == _MENU_KEYS:
            self._ask_for_menu()
        elif self._several and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        elif key is not None and event.key() in _ENTER and self._is_on_a_dialogs_box():
            event.ignore()
        elif key is not None and event.key() in (*_ENTER, Qt.Key.Key_Space):
            self.triggered.emit(key)
        elif key is not None and event.key() in _STEPS:
            self.stepped.emit(key, _STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def _is_on_a_dialogs_box(self) -> bool:
        is_box = self.rows[self.currentIndex().row()].mark == "box"
        return is_box and isinstance(self.window(), QDialog)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press(event)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A `one_click` list takes this on a stepper or, if it "repeats", on the same row."""
        first = self._clicked
        self._press(event)
        self._steps_only = not self.property("repeats")
        if self._one_click and self._clicked != first:
            self._pressed = None
        elif self._pressed and not self._one_click:
            key, self._pressed = self._pressed[0], None
            self.triggered.emit(key)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not (self._movable and self._pressed):
            super().mouseMoveEvent(event)
        elif (point - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
            beyond = point.y() - min(max(point.y(), 12), self.viewport().height() - 12)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + beyond)
            middles = (
                self.visualRect(self._model.index(n)).center() for n in range(len(self.rows))
            )
            self._drop = sum(middle.y() < point.y() for middle in middles)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        point = event.position().toPoint()
        if pressed and drop is not None:
            self.viewport().update()
            self.moved.emit(pressed[0], self.rows[drop].key if drop < len(self.rows) else None)
            return
        super().mouseReleaseEvent(event)
        if pressed and (row := self._row_at(point)) and row.key == pressed[0]:
            buttons = stepper_buttons(row, self.visualRect(self.indexAt(point)))
            if buttons and buttons[0].united(buttons[1]).contains(point):
                step = 1 if buttons[1].contains(point) else -1 if buttons[0].contains(point) else 0
                self.stepped.emit(row.key, step)
            elif self._one_click and not self._steps_only:
                self.triggered.emit(row.key)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if self.hasFocus() and self.first_key() is None:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colour("accent"), 2))
                painter.drawRoundedRect(self.viewport().rect().adjusted(1, 1, -1, -1), 6, 6)
            if not self.rows:
                painter.setPen(colour("quiet"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, self.empty)
            elif self._drop is not None:
                y = sum(row.height for row in self.rows[: self._drop]) - self.verticalOffset()
                painter.setPen(QPen(colour("accent"), 2))
                painter.drawLine(4, max(y, 1), self.viewport().width() - 4, max(y, 1))

    def _press(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self._row_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._pressed = (row.key, point) if row else None
        self._clicked, self._steps_only = row and row.key, False

    def _row_at(self, point: QPoint) -> Row | None:
        index = self.indexAt(point)
        row = self.rows[index.row()] if index.isValid() else None
        return None if row is None or row.heading or row.note else row
