"""A board on which pieces can be dragged, and added to an order with Shift."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from crusade_manager.ui.battles.following_board import FollowingBoard
from crusade_manager.ui.board.paints import faded, ink, pen
from crusade_manager.ui.repeats import DoublePress
from crusade_manager.ui.theme import colour

_CLICKING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class DraggingBoard(FollowingBoard):
    """Tells a drag of a piece, a Shift+click and a Shift+drag from a click or a pan.

    A double click is one click, and so is Enter pressed twice.
    """

    drag_began = Signal(int)
    dropped = Signal(object)
    """The `Point`, or None if the drag was given up."""
    piece_joined = Signal(int)
    area_joined = Signal(object, object)
    """Two opposite corners."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("repeats", False)
        self.dragged = 0
        """The piece that is being dragged."""
        self._held: tuple[QPointF, int] | None = None
        """Where the button went down, and on which piece. With Shift, on none."""
        self._box: QRectF | None = None
        self._presses = DoublePress()
        self.installEventFilter(self._presses)

    def can_drag(self, piece: int) -> bool:
        return False

    def keeps_still(self) -> bool:
        return self._held is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        piece = self._piece_under(event.position())
        if self._held:
            self.backed_out()
        elif event.button() != Qt.MouseButton.LeftButton or self.measure.isChecked():
            super().mousePressEvent(event)
        elif event.modifiers() & _SHIFT:
            self._held = event.position(), 0
        elif self.can_drag(piece):
            self._held = event.position(), piece
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            start, piece = self._held
            far = (event.position() - start).manhattanLength() >= QApplication.startDragDistance()
            if far and not piece:
                self._box = QRectF(start, event.position()).normalized()
            elif far and not self.dragged:
                self.dragged = piece
                self.drag_began.emit(piece)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, box, dragged = self._held, self._box, self.dragged
        self._held, self._box, self.dragged = None, None, 0
        at = self.camera.point(event.position())
        if held is None:
            super().mouseReleaseEvent(event)
        elif dragged:
            away = self.is_on_board(at) and self.rect().contains(event.position().toPoint())
            away = away and self._piece_under(event.position()) != dragged
            self.dropped.emit(self.snapped(at) if away else None)
        elif box:
            self.area_joined.emit(*map(self.camera.point, (box.topLeft(), box.bottomRight())))
        elif held[1]:
            self.clicked(at)
        elif piece := self._piece_under(event.position()):
            self.piece_joined.emit(piece)
        self.update()

    def backed_out(self) -> bool:
        if not self._held:
            return super().backed_out()
        dragged, self._held, self._box, self.dragged = self.dragged, None, None, 0
        if dragged:
            self.dropped.emit(None)
        self.update()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter clicks only at the keyboard's cursor, and not wherever the mouse was left."""
        if event.key() not in _CLICKING or self.measure.isChecked():
            super().keyPressEvent(event)
        elif not (self.by_keys and self.pointer):
            event.accept()
        elif not event.modifiers() & _SHIFT:
            super().keyPressEvent(event)
        elif piece := self.piece_at(self.pointer):
            self.piece_joined.emit(piece.id)

    def paint_over(self, painter: QPainter) -> None:
        super().paint_over(painter)
        if self._box:
            accent = colour("accent")
            ink(painter, faded(accent, 0.12), pen(accent, 1.5, 5, 3)).drawRect(self._box)

    def _piece_under(self, pixel: QPointF) -> int:
        piece = self.piece_at(self.camera.point(pixel))
        return piece.id if piece else 0
