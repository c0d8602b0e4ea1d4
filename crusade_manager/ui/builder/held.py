"""What a unit has, as a grid of items, each with its price and a cross that removes it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from crusade_manager.core.held_items import HeldItem
from crusade_manager.core.words import points, times
from crusade_manager.ui.builder.shown_list import price_text
from crusade_manager.ui.icons import paint_icon
from crusade_manager.ui.theme import colour, font
from crusade_manager.ui.widgets.keys import StandardKey, key_name
from crusade_manager.ui.widgets.row_painting import RIGHT, paint_text
from crusade_manager.ui.widgets.rows import Row, RowList

_Index = QModelIndex | QPersistentModelIndex
_CELL_HEIGHT = 27
_LEAST_CELL_WIDTH = 190
_MOST_LINES = 5
_BUTTON = 24
_SCROLL_BAR = 12


class HeldList(RowList):
    """The items of one unit. It is as tall as they need, up to a few lines."""

    removed = Signal(object)
    """The `Pick` that takes an item away."""
    name_wanted = Signal(object)
    """The `EntryOption` to which the user wants to give a name."""

    def __init__(self) -> None:
        super().__init__("What it has", one_click=True, empty="It has nothing yet.")
        self.names_items = False
        self._most_lines = _MOST_LINES
        self.items: dict[object, HeldItem] = {}
        self.setItemDelegate(_Delegate(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)

    def show_items(self, items: Sequence[HeldItem]) -> None:
        place = self.currentIndex().row()
        self.items = {item.option.id: item for item in items}
        self.show_rows(self._row(item) for item in items)
        if self.hasFocus() and items and self.current_key() is None:
            self.select(items[min(place, len(items) - 1)].option.id)
        self._fit()

    def keep_within(self, height: int) -> None:
        """Scroll sooner than take more than this height, but show two lines at the least."""
        self._most_lines = min(max(height // _CELL_HEIGHT, 2), _MOST_LINES)
        self._fit()

    def buttons(self, cell: QRect) -> tuple[QRect, QRect]:
        """The places of a cell's pencil and cross."""
        cross = QRect(cell.right() - _BUTTON - 4, cell.top(), _BUTTON, cell.height() - 3)
        return cross.translated(-_BUTTON - 34, 0), cross

    def _row(self, item: HeldItem) -> Row:
        option, estimate = item.option, any(line.estimate for line in item.lines)
        stays = "It came with an advance or a scar." if option.earned else "It comes as standard."
        tip = [item.name, option.detail, option.barred, *dict.fromkeys(n.why for n in item.lines)]
        tip.append("Its price is our estimate." if estimate else "")
        tip.append(f"{key_name(StandardKey.Delete)} removes it." if item.removal else stays)
        tip.append("F2 gives it a name of your own." if self.names_items else "")
        return Row(
            option.id,
            times(item.count, item.name),
            option.barred,
            price_text(points(item.price), estimate) if item.lines else "",
            badges=("Earned",) if option.earned else (),
            tip="\n".join(filter(None, tip)),
        )

    def _fit(self) -> None:
        columns = min(max(self.width() // _LEAST_CELL_WIDTH, 1), 2)
        lines = max(-(-len(self.items) // columns), 1)
        bar = _SCROLL_BAR if lines > self._most_lines else 1
        cell = QSize((self.width() - bar) // columns, _CELL_HEIGHT)
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if lines > self._most_lines else policy.ScrollBarAlwaysOff
        )
        if cell != self.gridSize():
            self.setGridSize(cell)
        self.setFixedHeight(min(lines, self._most_lines) * _CELL_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item, key = self.items.get(self.current_key()), event.key()
        if item and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if not event.isAutoRepeat():
                self._remove(item)
        elif item and key in (Qt.Key.Key_F2, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._name(item)
        else:
            QListView.keyPressEvent(self, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Do nothing, since another item may have moved under the pointer."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Act on the pencil or the cross of the item that was pressed."""
        pressed, self._pressed = self._pressed, None
        QListView.mouseReleaseEvent(self, event)
        if pressed and (item := self.items.get(pressed[0])):
            pencil, cross = self.buttons(self.visualRect(self.index_of(pressed[0])))
            if cross.contains(event.position().toPoint()):
                self._remove(item)
            elif pencil.contains(event.position().toPoint()):
                self._name(item)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if item := self.items.get(self.current_key()):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if self.names_items:
                menu.addAction("Counts as…\tF2", lambda: self._name(item))
            menu.addAction("Remove\tDel", lambda: self._remove(item)).setEnabled(bool(item.removal))
            menu.popup(event.globalPos())

    def _remove(self, item: HeldItem) -> None:
        if item.removal:
            self.removed.emit(item.removal)

    def _name(self, item: HeldItem) -> None:
        if self.names_items:
            self.name_wanted.emit(item.option)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: HeldList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row = self._view.rows[index.row()]
        item, cell = self._view.items[row.key], option.rect
        focused = QStyle.StateFlag.State_HasFocus in option.state
        pencil, cross = self._view.buttons(cell)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("accent"), 1) if focused else Qt.PenStyle.NoPen)
        painter.setBrush(colour("warn_tint" if item.option.barred else "tint"))
        painter.drawRoundedRect(QRectF(cell).adjusted(0.5, 0.5, -3.5, -3.5), 6, 6)
        room = QRect(cell.left() + 8, cell.top(), cross.left() - cell.left() - 10, cross.height())
        if item.option.barred:
            paint_icon(
                painter, QRect(room.left(), room.top(), 15, room.height()), "alert", colour("warn")
            )
            room.setLeft(room.left() + 20)
        if item.removal:
            paint_icon(painter, cross.adjusted(4, 4, -4, -4), "close", colour("quiet"))
        else:
            lock = "star-outline" if item.option.earned else "lock-outline"
            paint_icon(painter, cross.adjusted(5, 5, -5, -5), lock, colour("quiet"))
        face = font(13, QFont.Weight.Medium)
        paint_text(painter, room, row.trailing, face, "text", RIGHT)
        room.setRight(room.right() - QFontMetrics(face).horizontalAdvance(row.trailing) - 6)
        if self._view.names_items and (focused or QStyle.StateFlag.State_MouseOver in option.state):
            paint_icon(painter, pencil.adjusted(4, 4, -4, -4), "pencil-outline", colour("accent"))
            room.setRight(pencil.left())
        paint_text(painter, room, row.title, font(), "text")
        painter.restore()
