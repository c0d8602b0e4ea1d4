"""Cropping a miniature's photo, by mouse or by keys."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QWidget

from crusade_manager.app.miniatures import crops, photo_edits
from crusade_manager.app.miniatures.store import open_miniature
from crusade_manager.core.errors import Refusal
from crusade_manager.core.miniatures import WHOLE, Crop
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.theme import colour
from crusade_manager.ui.widgets.controls import button
from crusade_manager.ui.widgets.dialogs import CommandDialog
from crusade_manager.ui.widgets.text import label

_STEP = 0.02
_REACH = 10
"""How near to a side, in pixels, the pointer takes hold of it."""
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1),
}  # fmt: skip
_ZOOMS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_INSIDE = (0, 0)
_HELP = (
    "Drag a frame round the miniature, then drag its sides or its middle. By keys: the arrows move "
    "the frame, Shift with an arrow resizes it, and + and − make it larger and smaller."
)


class CropFrame(QWidget):
    """A photo with a frame round the part that is kept, which is `crop`."""

    def __init__(self, photo: QPixmap, crop: Crop) -> None:
        super().__init__()
        self._photo, self.crop = photo, crop
        self._held: tuple[QPointF, Crop, tuple[int, int] | None] | None = None
        """Where a drag began, the crop as it was then, and the sides that it moves."""
        self.setAccessibleName("The part of the photo to keep")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(420, 320)

    def show_crop(self, crop: Crop) -> None:
        self.crop = crop
        left, top, right, bottom = (f"{side:.0%}" for side in crop)
        self.setAccessibleDescription(f"From {left} to {right} across, and {top} to {bottom} down")
        self.update()

    def place_of(self, crop: Crop) -> QRectF:
        """Where a part of the photo is drawn."""
        room = QRectF(self.rect()).adjusted(_REACH, _REACH, -_REACH, -_REACH)
        size = QSizeF(self._photo.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        width, height = size.width(), size.height()
        left, top, right, bottom = crop
        place = QRectF(left * width, top * height, (right - left) * width, (bottom - top) * height)
        return place.translated(room.center() - QPointF(width, height) / 2)

    def _share(self, point: QPointF) -> tuple[float, float]:
        """How far across and down the photo a point is, from 0 to 1."""
        whole = self.place_of(WHOLE)
        return (point.x() - whole.x()) / whole.width(), (point.y() - whole.y()) / whole.height()

    def _sides_at(self, point: QPointF) -> tuple[int, int] | None:
        """The sides that a drag from here moves, `_INSIDE` for all, or None for a new frame."""
        frame = self.place_of(self.crop)
        if not frame.adjusted(-_REACH, -_REACH, _REACH, _REACH).contains(point):
            return None
        sides = (
            _side(point.x(), frame.left(), frame.right()),
            _side(point.y(), frame.top(), frame.bottom()),
        )
        return None if sides == _INSIDE and self.crop == WHOLE else sides

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = event.position(), self.crop, self._sides_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            self.setCursor(_cursor(self._sides_at(event.position())))
            return
        pressed, crop, sides = self._held
        start, end = self._share(pressed), self._share(event.position())
        across, down = end[0] - start[0], end[1] - start[1]
        if sides is None:
            self.show_crop(crops.between(start, end) or crop)
        elif sides == _INSIDE:
            self.show_crop(crops.moved(crop, across, down))
        else:
            self.show_crop(crops.stretched(crop, sides, across, down))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            across, down = (_STEP * way for way in _ARROWS[event.key()])
            if Qt.KeyboardModifier.ShiftModifier in event.modifiers():
                self.show_crop(crops.stretched(self.crop, (1, 1), across, down))
            else:
                self.show_crop(crops.moved(self.crop, across, down))
        elif event.key() in _ZOOMS:
            step = _STEP * _ZOOMS[event.key()]
            crop = crops.stretched(self.crop, (-1, -1), -step, -step)
            self.show_crop(crops.stretched(crop, (1, 1), step, step))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, frame = self.place_of(WHOLE), self.place_of(self.crop)
        cut_off = QPainterPath()
        cut_off.addRect(whole)
        cut_off.addRect(frame)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(whole, self._photo, QRectF(self._photo.rect()))
            painter.fillPath(cut_off, QColor(0, 0, 0, 150))
            painter.setPen(QPen(colour("accent" if self.hasFocus() else "edge"), 2))
            painter.drawRect(frame)
            painter.setBrush(QColor("white"))
            for x in (frame.left(), frame.center().x(), frame.right()):
                for y in (frame.top(), frame.center().y(), frame.bottom()):
                    if QPointF(x, y) != frame.center():
                        painter.drawRect(QRectF(x - 4, y - 4, 8, 8))


def _side(at: float, low: float, high: float) -> int:
    """-1 or 1 if a position has hold of the low or the high side, and 0 between them."""
    reach = min(_REACH, (high - low) / 3)
    if at <= low + reach:
        return -1
    return 1 if at >= high - reach else 0


def _cursor(sides: tuple[int, int] | None) -> Qt.CursorShape:
    shapes = Qt.CursorShape
    match sides:
        case None:
            return shapes.CrossCursor
        case (0, 0):
            return shapes.SizeAllCursor
        case (0, _):
            return shapes.SizeVerCursor
        case (_, 0):
            return shapes.SizeHorCursor
    return shapes.SizeFDiagCursor if sides[0] == sides[1] else shapes.SizeBDiagCursor


class CropDialog(CommandDialog):
    """Crops the photo of one miniature, starting from the photo as it was before any cropping."""

    def __init__(self, shell: Shell, key: str) -> None:
        workspace, photo = shell.workspace, QPixmap()
        whole, crop = photo_edits.uncropped(workspace, open_miniature(workspace, key))
        if not photo.loadFromData(whole):
            raise Refusal("the library does not have this photo. Choose another")
        super().__init__(shell, "Crop the photo", "Crop")
        self._workspace, self._key = workspace, key
        self.frame = CropFrame(photo, crop)
        self.buttons.insertWidget(0, button("Whole photo", lambda: self.frame.show_crop(WHOLE)))
        self.set_body((self.frame, 1), label(_HELP, "quiet", wrap=True))
        self.resize(640, 600)
        self.frame.setFocus()

    def run(self) -> None:
        photo_edits.crop_photo(self._workspace, self._key, self.frame.crop)
