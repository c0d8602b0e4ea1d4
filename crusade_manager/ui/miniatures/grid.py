"""The shelf: a tile for each miniature. Only the tiles in view are drawn."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from crusade_manager.app.miniatures.game_shelf import caption
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.miniatures import STAGES, Miniature, Stage
from crusade_manager.ui.icons import paint_icon
from crusade_manager.ui.miniatures.photo_painting import paint_photo
from crusade_manager.ui.theme import Tone, colour, font
from crusade_manager.ui.widgets.row_painting import CENTRE, RIGHT, paint_text
from crusade_manager.ui.widgets.text import tooltip

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_TILE = QSize(150, 212)
_PHOTO_HEIGHT = 140
_STAGE_ICONS: dict[Stage, str] = {
    "unbuilt": "package-variant-closed",
    "unpainted": "circle-outline",
    "primed": "circle-slice-2",
    "started": "circle-slice-4",
    "painted": "circle-slice-8",
    "based": "check-circle",
}


class _Tiles(QAbstractListModel):
    def __init__(self, view: QListView, workspace: Workspace) -> None:
        super().__init__(view)
        self.workspace = workspace
        self.keys: list[str] = []
        self.shelf: Mapping[str, Miniature] = {}
        self.game = ""
        self.flagged: Collection[str] = ()

    def caption(self, miniature: Miniature) -> str:
        return caption(self.workspace.editions, miniature, self.game)

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def miniature(self, index: _Index) -> Miniature:
        return self.shelf[self.keys[index.row()]]

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        miniature = self.miniature(index)
        if role == Qt.ItemDataRole.DisplayRole:
            return miniature.name
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        state = f"{miniature.count} owned, {STAGES[miniature.stage].lower()}"
        if self.keys[index.row()] in self.flagged:
            state += ", with something to model"
        text = "\n".join((miniature.name, self.caption(miniature), state))
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _TilePainter(QStyledItemDelegate):
    def __init__(self, tiles: _Tiles) -> None:
        super().__init__(tiles)
        self._tiles = tiles
        self.size = _TILE

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self.size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        miniature, workspace = self._tiles.miniature(index), self._tiles.workspace
        selected = QStyle.StateFlag.State_Selected in option.state
        focused = QStyle.StateFlag.State_HasFocus in option.state
        hovered = QStyle.StateFlag.State_MouseOver in option.state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or focused or hovered:
            edge = QPen(colour("accent"), 2 if focused else 1)
            painter.setPen(edge if selected or focused else Qt.PenStyle.NoPen)
            painter.setBrush(colour("tint" if selected else "hover"))
            painter.drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), 9, 9)
        room = option.rect.adjusted(7, 7, -7, -7)
        photo = QRect(room.topLeft(), QSize(room.width(), _PHOTO_HEIGHT))
        paint_photo(painter, photo, workspace, miniature.photo, crop=True)
        if self._tiles.keys[index.row()] in self._tiles.flagged:
            flag = QRect(photo.left() + 5, photo.top() + 5, 68, 20)
            painter.setPen(QPen(colour("warn")))
            painter.setBrush(colour("surface"))
            painter.drawRoundedRect(flag, 10, 10)
            paint_text(painter, flag, "To model", font(11, QFont.Weight.Medium), "warn", CENTRE)
        line = QRect(room.left() + 2, photo.bottom() + 6, room.width() - 4, 18)
        strong = font(13, QFont.Weight.Medium)
        paint_text(painter, line, miniature.name or "Unnamed", strong, "text")
        line.translate(0, 18)
        paint_text(painter, line, self._tiles.caption(miniature), font(12), "quiet")
        line.translate(0, 18)
        tone: Tone = "good" if miniature.painted else "quiet"
        mark = QRect(line.left(), line.top(), 14, line.height())
        paint_icon(painter, mark, _STAGE_ICONS[miniature.stage], colour(tone))
        if miniature.count > 1:
            count = f"× {miniature.count}"
            paint_text(painter, line, count, strong, "text", RIGHT)
            line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(count) - 4)
        paint_text(painter, line.adjusted(18, 0, 0, 0), STAGES[miniature.stage], font(12), tone)
        painter.restore()


class ShelfGrid(QListView):
    """The tiles, of which several can be selected. A key is a miniature's id."""

    chosen = Signal()
    """The selection has changed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.empty = ""
        self._tiles = _Tiles(self, workspace)
        self._painter = _TilePainter(self._tiles)
        self._resetting = False
        self.setModel(self._tiles)
        self.setItemDelegate(self._painter)
        self.setAccessibleName("Miniatures")
        self.setProperty("role", "rows")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(30)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def keys(self) -> list[str]:
        return self._tiles.keys

    def show_shelf(self, shelf: Mapping[str, Miniature], game: str) -> None:
        """Replace the tiles, which say what each is in `game` or, given none, in its first.

        The selection and the scroll position stay, where they can.
        """
        self._tiles.game = game
        if list(shelf) == self.keys:
            self._tiles.shelf = shelf
            self.viewport().update()
            return
        selected, scrolled = self.selected_keys(), self.verticalScrollBar().value()
        self._resetting = True
        self._tiles.beginResetModel()
        self._tiles.keys, self._tiles.shelf = list(shelf), shelf
        self._tiles.endResetModel()
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.select(selected)
        self._resetting = False

    def show_flags(self, keys: Collection[str]) -> None:
        """Flag the miniatures whose figures have gained something that they do not show."""
        self._tiles.flagged = keys
        self.viewport().update()

    def selected_keys(self) -> list[str]:
        return [self.keys[row] for row in sorted(i.row() for i in self.selectedIndexes())]

    def select(self, keys: list[str]) -> None:
        wanted, selection = set(keys), QItemSelection()
        indexes = [self._tiles.index(row) for row, key in enumerate(self.keys) if key in wanted]
        for index in indexes:
            selection.select(index, index)
        flags = self.selectionModel().SelectionFlag
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
            self.scrollTo(indexes[0])
        self.selectionModel().select(selection, flags.ClearAndSelect)

    def key_at(self, point: QPoint) -> str:
        """The miniature under a point of the viewport, if there is one."""
        index = self.indexAt(point)
        return self.keys[index.row()] if index.isValid() and self.isVisible() else ""

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._resetting:
            self.chosen.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Share the spare width out among the tiles."""
        width = self.viewport().width() - 2
        self._painter.size = QSize(width // max(1, width // _TILE.width()), _TILE.height())
        self.setGridSize(self._painter.size)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.keys:
            with QPainter(self.viewport()) as painter:
                area = self.viewport().rect()
                paint_text(painter, area, self.empty, font(), "quiet", CENTRE)
