"""The photo of a real table: painting it under a board, and marking the table's corners in it."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from crusade_manager.app.battles.board_draft import BoardDraft
from crusade_manager.battle.board import Photo, Point
from crusade_manager.battle.geometry.shapes import nearest_in
from crusade_manager.battle.plane import area
from crusade_manager.ui import theme
from crusade_manager.ui.board.paints import grown, ink, pen, write
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.dialogs import Dialog
from crusade_manager.ui.widgets.text import announce, label

_CORNERS = ("top left", "top right", "bottom right", "bottom left")
_HANDLE = 11
_STEP = 0.005
_HELP = (
    "Drag each number to a corner of the table: 1 becomes the board's top left, and the rest "
    "follow clockwise. A photo taken at a slant is straightened. Keys: 1 to 4, then the arrows."
)


def paint_photo(painter: QPainter, image: QImage, photo: Photo, whole: QRectF) -> None:
    """Paint a photo so that the table's corners in it fall on those of `whole`."""
    marked = QPolygonF([QPointF(x * image.width(), y * image.height()) for x, y in photo.corners])
    board = QPolygonF([whole.topLeft(), whole.topRight(), whole.bottomRight(), whole.bottomLeft()])
    mapping = QTransform()
    if QTransform.quadToQuad(marked, board, mapping):
        painter.save()
        painter.setClipRect(whole)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(mapping, combine=True)
        painter.drawImage(0, 0, image)
        painter.restore()


class CornerMarker(QWidget):
    """A photo with four numbered handles, which always make a shape with no dent in it."""

    def __init__(self, image: QImage, photo: Photo) -> None:
        super().__init__()
        self.setAccessibleName("The table's corners in the photo")
        self.setAccessibleDescription(_HELP)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._image, self.corners, self._held = image, list(photo.corners), 0

    def sizeHint(self) -> QSize:
        return QSize(720, 440)

    def pixel(self, corner: Point) -> QPointF:
        frame = self._frame()
        return frame.topLeft() + QPointF(corner[0] * frame.width(), corner[1] * frame.height())

    def turn(self) -> None:
        """Give each corner the next number, which turns the photo a quarter clockwise."""
        self.corners.insert(0, self.corners.pop())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.drawImage(self._frame(), self._image)
            places, accent = [*map(self.pixel, self.corners)], theme.colour("accent")
            for line in (pen(theme.colour("surface"), 4), pen(accent, 2)):
                ink(painter, None, line).drawPolygon(QPolygonF(places))
            for number, place in enumerate(places):
                held = number == self._held and self.hasFocus()
                ring = pen(theme.colour("text" if held else "surface"), 3 if held else 1.5)
                ink(painter, accent, ring).drawEllipse(place, _HANDLE, _HANDLE)
                write(painter, place, str(number + 1), 13, theme.colour("on_accent"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        aways = [(self.pixel(at) - event.position()).manhattanLength() for at in self.corners]
        self._held = aways.index(min(aways))
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame = self._frame()
        at = event.position() - frame.topLeft()
        self._move((at.x() / frame.width(), at.y() / frame.height()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = event.key(), Qt.Key
        across = int(key == keys.Key_Right) - int(key == keys.Key_Left)
        down = int(key == keys.Key_Down) - int(key == keys.Key_Up)
        if keys.Key_1 <= key <= keys.Key_4:
            self._held = key - keys.Key_1
            announce(self, f"The {_CORNERS[self._held]} corner")
            self.update()
        elif across or down:
            x, y = self.corners[self._held]
            self._move((x + across * _STEP, y + down * _STEP))
        else:
            event.ignore()

    def _move(self, to: Point) -> None:
        corners = list(self.corners)
        x, y = nearest_in((0, 0, 1, 1), to)
        corners[self._held] = round(x, 4), round(y, 4)
        if all(area([corners[n - 2], corners[n - 1], corners[n]]) > 0.005 for n in range(4)):
            self.corners = corners
        self.update()

    def _frame(self) -> QRectF:
        room = grown(QRectF(self.rect()), -_HANDLE - 3)
        size = QSizeF(self._image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(QPointF(), size)
        frame.moveCenter(room.center())
        return frame


class LineUpDialog(Dialog):
    """Lines a draft's photo up with its board."""

    manual = "boards.md"

    def __init__(self, parent: QWidget, draft: BoardDraft, photo: Photo) -> None:
        super().__init__(parent, "Line up the photo", "Line it up")
        self.marker = marker = CornerMarker(QImage.fromData(draft.photo), photo)
        self.buttons.insertWidget(0, button("Turn it a quarter", marker.turn, "rotate-right"))
        self.set_body(label(_HELP, "quiet", wrap=True), (marker, 1))
        self._draft = draft
        self.resize(parent.window().size().boundedTo(QSize(1100, 900)) - QSize(60, 40))
        marker.setFocus()

    def accept(self) -> None:
        first, second, third, fourth = self.marker.corners
        self._draft.line_up_photo((first, second, third, fourth))
        super().accept()
