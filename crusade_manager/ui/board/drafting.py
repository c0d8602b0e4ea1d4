"""The editor's board, on which features are drawn, picked, dragged and stretched."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from crusade_manager.battle import editing, outlines
from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.shapes import box_of
from crusade_manager.core.errors import Refusal
from crusade_manager.ui import theme
from crusade_manager.ui.board.canvas import ARROWS, BoardCanvas
from crusade_manager.ui.board.paints import ink, pen, pill
from crusade_manager.ui.board.terrain import Terrain

_GRIP = 7
_Grip = tuple[int, int]
"""Which edges it pulls, across and down: -1 for the left or the top, 1 for the other, or 0."""


class DraftingBoard(BoardCanvas):
    edited = Signal(object, str, str)
    """The new board, the step's name, and a key that is the same for steps that undo as one."""
    picked = Signal()
    stencil_dropped = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__("Board being edited")
        self.stencil: Feature | None = None
        self.index: int | None = None
        """Of the selected feature."""
        self._drag: tuple[Board, QPointF, _Grip | None] | None = None
        """The board as it was, where the button went down, and the grip under it."""
        self._sketch: Feature | None = None

    @property
    def feature(self) -> Feature | None:
        return self.board.features[self.index] if self.board and self.index is not None else None

    def show_board(self, board: Board | None) -> None:
        if not board or (self.index or 0) >= len(board.features):
            self.index = None
        super().show_board(board)

    def pick(self, index: int | None) -> None:
        self.index = index
        if self.board and (feature := self.feature):
            self.announce(outlines.described(self.board, feature))
        self.picked.emit()
        self.update()

    def edit(self, verb: str, change: Callable[[Board, int], Board], merges: bool = False) -> None:
        """Change the selected feature."""
        if self.board and self.index is not None and (feature := self.feature):
            merge = f"{verb} {self.index}" if merges else ""
            try:
                board = change(self.board, self.index)
            except Refusal as refusal:
                self.refused.emit(str(refusal))
            else:
                self.edited.emit(board, f"{verb} {editing.name_of(feature)}", merge)

    def turn(self) -> None:
        self.edit("Turn", editing.turned)

    def copy(self) -> None:
        self.edit("Copy", editing.copied)
        if self.board and self.feature:
            self.pick(len(self.board.features) - 1)

    def delete(self) -> None:
        self.edit("Delete", editing.removed)
        self.pick(None)

    def clicked(self, at: Point) -> None:
        if self.board and self.stencil and self.is_on_board(at):
            self._add(self.board, editing.stamped(self.board, self.stencil, at))
        elif self.board:
            self.pick(outlines.feature_at(self.board, at, 5 / self.camera.scale))

    def backed_out(self) -> bool:
        if self.stencil:
            self.stencil_dropped.emit()
        elif self.index is not None:
            self.pick(None)
        else:
            return False
        return True

    def cursor_step(self) -> float:
        """Half a square for a door, so that the cursor can stand on an edge."""
        return 0.5 if self.stencil and editing.is_line(self.stencil) else 1

    def snapped(self, at: Point) -> Point:
        if self.cursor_step() < 1:
            return round(at[0] * 2) / 2, round(at[1] * 2) / 2
        return super().snapped(at)

    def pointed(self) -> None:
        if not self.pointer:
            return
        shapes, grip = Qt.CursorShape, self._grip_at(self.camera.pixel(self.pointer))
        if grip and all(grip):
            self.setCursor(shapes.SizeFDiagCursor if sum(grip) else shapes.SizeBDiagCursor)
        elif grip:
            self.setCursor(shapes.SizeHorCursor if grip[0] else shapes.SizeVerCursor)
        else:
            self.setCursor(shapes.CrossCursor if self.stencil else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        here, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if self.board and left and not self.measure.isChecked():
            grip = self._grip_at(here)
            if not (grip or self.stencil):
                self.clicked(self.camera.point(here))
            if self.stencil or self.feature:
                self._drag = self.board, here, grip

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._drag:
            super().mouseMoveEvent(event)
            return
        board, pressed, grip = self._drag
        start, end = self.camera.point(pressed), self.camera.point(event.position())
        if (event.position() - pressed).manhattanLength() <= 4 and not self._sketch:
            return
        if self.stencil:
            self._sketch = editing.stamped(board, self.stencil, start, end)
        elif self.index is not None:
            if grip:
                box = list(box_of(board.features[self.index]))
                for axis in (axis for axis in (0, 1) if grip[axis]):
                    box[axis + grip[axis] + 1] = end[axis]
                self.board = editing.resized(board, self.index, (box[0], box[1], box[2], box[3]))
            else:
                self.board = editing.moved(board, self.index, end[0] - start[0], end[1] - start[1])
            self._sketch = self.feature
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, sketch, self._drag, self._sketch = self._drag, self._sketch, None, None
        if not (drag and (sketch or drag[2])):
            super().mouseReleaseEvent(event)
        elif sketch and self.stencil:
            self._add(drag[0], sketch)
        elif sketch:
            self.edit("Resize" if drag[2] else "Move", lambda board, _: board)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, feature = event.key(), Qt.Key, self.feature
        commands: dict[int, Callable[[], None]] = {
            keys.Key_Delete: self.delete, keys.Key_Backspace: self.delete,
            keys.Key_R: self.turn, keys.Key_C: self.copy,
        }  # fmt: skip
        if self._drag or not self.board or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif feature and key in ARROWS and not self.stencil:
            across, down = (way * editing.step_of(self.board) for way in ARROWS[key])
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                right, bottom = feature.right + across, feature.bottom + down
                box = feature.x, feature.y, max(right, feature.x), max(bottom, feature.y)
                self.edit("Resize", lambda board, n: editing.resized(board, n, box), True)
            else:
                self.edit("Move", lambda board, n: editing.moved(board, n, across, down), True)
            self.reveal(feature.middle)
        elif feature and key in commands:
            commands[key]()
        elif key in (keys.Key_N, keys.Key_P) and self.board.features:
            step = 1 if key == keys.Key_N else -1
            index = ((min(-step, 0) if self.index is None else self.index) + step) % len(
                self.board.features
            )
            self.stencil_dropped.emit()
            self.reveal(self.board.features[index].middle)
            self.pick(index)
        else:
            super().keyPressEvent(event)

    def paint_over(self, painter: QPainter) -> None:
        board, camera, accent = self.board, self.camera, theme.colour("accent")
        assert board is not None
        feature = self.feature
        if self.stencil and not self.measure.isChecked():
            at = self.pointer if self.pointer and self.is_on_board(self.pointer) else None
            feature = self._sketch or (editing.stamped(board, self.stencil, at) if at else None)
            if feature:
                painter.setOpacity(0.7)
                Terrain(painter, camera, Board(0, 0, board.grid, (feature,))).paint(surround=False)
                painter.setOpacity(1)
        if not feature:
            return
        rect = camera.rect(box_of(feature))
        ink(painter, None, pen(accent, 2)).drawRect(rect.adjusted(-1, -1, 1, 1))
        for place in self._grips().values():
            ink(painter, theme.colour("surface"), pen(accent, 1.5))
            painter.drawRect(QRectF(place, place).adjusted(-3, -3, 3, 3))
        size = " × ".join(f"{length:g}" for length in (feature.width, feature.depth) if length)
        below = QPointF(rect.center().x(), rect.bottom() + 16)
        pill(painter, below, size if board.grid else f'{size}"', accent)

    def _add(self, board: Board, feature: Feature) -> None:
        try:
            board = editing.added(board, feature)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        else:
            self.edited.emit(board, f"Add {editing.name_of(feature)}", "")
            self.pick(len(board.features) - 1)

    def _grips(self) -> dict[_Grip, QPointF]:
        """A thin feature has them only at its ends, so that its middle can still be dragged."""
        feature = self.feature
        if not feature or self.stencil:
            return {}
        rect = self.camera.rect(box_of(feature))
        wide, deep = rect.width() > 2.5 * _GRIP, rect.height() > 2.5 * _GRIP
        return {
            (across, down): rect.center() + QPointF(across * rect.width(), down * rect.height()) / 2
            for across in ((-1, 0, 1) if wide else (0,))
            for down in ((-1, 0, 1) if deep else (0,))
            if across or down
        }

    def _grip_at(self, pixel: QPointF) -> _Grip | None:
        grips = self._grips().items()
        return next((g for g, at in grips if (at - pixel).manhattanLength() <= _GRIP + 1), None)
