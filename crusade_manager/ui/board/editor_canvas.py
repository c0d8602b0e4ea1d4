"""The editor's board, on which features are drawn, picked, dragged, stretched and turned."""

from collections.abc import Callable
from math import dist

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter

from crusade_manager.app.battles.board_draft import BoardDraft
from crusade_manager.battle import editing, outlines
from crusade_manager.battle.board import AREAS, Board, Feature, Point
from crusade_manager.battle.geometry.footprints import bounds_of
from crusade_manager.ui import theme
from crusade_manager.ui.board.canvas import ARROWS, BoardCanvas
from crusade_manager.ui.board.handles import Handle, handle_at, handles_of, paint_selection
from crusade_manager.ui.board.paints import faded, ink, pen, pill
from crusade_manager.ui.board.terrain import Terrain
from crusade_manager.ui.widgets.text import announce

_TURN = 15
_CLOSING = 9
"""A click within this many pixels of an outline's first or last corner finishes it."""


class EditorCanvas(BoardCanvas):
    """Turns the mouse and the keys into a `BoardDraft`'s edits."""

    stencil_dropped = Signal()

    def __init__(self, draft: BoardDraft) -> None:
        super().__init__("Board being edited")
        self._draft = draft
        self.stencil: Feature | None = None
        """The kind of feature that a click or a drag draws. With None, they select."""
        self.corners: list[Point] = []
        """The freehand outline that is being drawn, so far."""
        self.shows_photo = True
        self._image = b"", QImage()
        self._drag: tuple[QPointF, Handle | None] | None = None
        """Where the button went down, and the handle under it."""
        self._sketch: Feature | None = None
        """The feature that is being dragged, as it would be if the button were let go."""
        draft.changed.connect(self.show_board)
        draft.picked.connect(self._show_picked)

    @property
    def photo(self) -> QImage | None:
        data = self._draft.photo if self.shows_photo else b""
        if data and data != self._image[0]:
            self._image = data, QImage.fromData(data)
        return self._image[1] if data else None

    @property
    def traces(self) -> bool:
        """Whether a freehand outline is to be drawn."""
        return bool(self.stencil and self.stencil.outline)

    def take_stencil(self, stencil: Feature | None) -> None:
        self.stencil, self.corners = stencil, []
        self.measure.setChecked(False)
        self.update()

    def clicked(self, at: Point) -> None:
        draft = self._draft
        if self.traces:
            self._add_corner(at)
        elif self.stencil and self.is_on_board(at):
            draft.add(editing.stamped(draft.board, self.stencil, at))
        else:
            draft.pick(outlines.feature_at(draft.board, at, 5 / self.camera.scale))

    def backed_out(self) -> bool:
        if self.corners:
            self.corners.pop()
            self.update()
        elif self.stencil:
            self.stencil_dropped.emit()
        elif self._draft.feature:
            self._draft.pick(None)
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
        handle = handle_at(self._handles(), self.camera.pixel(self.pointer))
        usual = Qt.CursorShape.CrossCursor if self.stencil else Qt.CursorShape.ArrowCursor
        self.setCursor(handle.cursor if handle else usual)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        here, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if left and not self.measure.isChecked():
            grip = handle_at(self._handles(), here)
            if not (grip or self.stencil):
                self.clicked(self.camera.point(here))
            if self.stencil or self._draft.feature:
                self._drag = here, grip

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._drag:
            super().mouseMoveEvent(event)
            return
        (pressed, grip), board, index = self._drag, self._draft.board, self._draft.index
        start, end = self.camera.point(pressed), self.camera.point(event.position())
        if (event.position() - pressed).manhattanLength() <= 4 and not self._dragged:
            return
        self._dragged = True
        if self.traces and not grip:
            self.corners += [end] if self.corners else [start, end]
        elif self.stencil and not grip:
            self._sketch = editing.stamped(board, self.stencil, start, end)
        elif index is not None:
            if grip:
                self.board = grip.pulled(board, index, end)
            else:
                self.board = editing.moved(board, index, end[0] - start[0], end[1] - start[1])
            self._sketch = self.board.features[index]
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, sketch, self._drag, self._sketch = self._drag, self._sketch, None, None
        grip, dragged, self.board = drag and drag[1], self.board, self._draft.board
        if drag and self.stencil and self._dragged:
            self.pointer = None
        self.update()
        if drag and self.traces and self._dragged and not grip:
            self._finish_outline()
        elif not (sketch or grip):
            super().mouseReleaseEvent(event)
        elif sketch and self.stencil and not grip:
            self._draft.add(sketch)
        elif sketch and dragged:
            self._draft.edit_feature(grip.verb if grip else "Move", lambda *_: dragged)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys, draft = event.key(), Qt.Key, self._draft
        feature, features = draft.feature, draft.board.features
        commands: dict[int, Callable[[], None]] = {
            keys.Key_Delete: draft.delete, keys.Key_Backspace: draft.delete,
            keys.Key_R: draft.turn, keys.Key_C: draft.copy,
        }  # fmt: skip
        if self._drag or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif feature and key in ARROWS and not self.stencil:
            across, down = (way * editing.step_of(draft.board) for way in ARROWS[key])
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                right, bottom = feature.right + across, feature.bottom + down
                draft.resize((feature.x, feature.y, max(right, feature.x), max(bottom, feature.y)))
            else:
                draft.move(across, down)
            self.reveal(feature.middle)
        elif feature and key in commands:
            commands[key]()
        elif feature and key in (keys.Key_Q, keys.Key_E) and not draft.board.grid:
            turn = 1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _TURN
            draft.set_angle(feature.angle + (turn if key == keys.Key_E else -turn))
        elif key in (keys.Key_N, keys.Key_P) and features:
            step, first = (1, 0) if key == keys.Key_N else (-1, -1)
            index = (first if draft.index is None else draft.index + step) % len(features)
            self.stencil_dropped.emit()
            self.reveal(features[index].middle)
            draft.pick(index)
        else:
            super().keyPressEvent(event)

    def paint_over(self, painter: QPainter) -> None:
        board, camera, accent = self._draft.board, self.camera, theme.colour("accent")
        feature = self._sketch or self._draft.feature
        handles = self._handles()
        gripped = self.pointer and handle_at(handles, camera.pixel(self.pointer))
        if feature and (handles or self.stencil):
            paint_selection(painter, camera, feature, handles)
        if self.traces and not self._sketch:
            self._paint_outline(painter)
            return
        if self.stencil and not (self.measure.isChecked() or gripped):
            at = self.pointer if self.pointer and self.is_on_board(self.pointer) else None
            feature = self._sketch or (editing.stamped(board, self.stencil, at) if at else None)
            if feature:
                painter.setOpacity(0.7)
                Terrain(painter, camera, Board(0, 0, board.grid, (feature,))).paint(surround=False)
                painter.setOpacity(1)
        if not feature:
            return
        if self.stencil or not handles:
            paint_selection(painter, camera, feature, {})
        size = " × ".join(f"{round(n, 1):g}" for n in (feature.width, feature.depth) if n)
        angle = f", {feature.angle:g}°" if feature.angle else ""
        rect = camera.rect(bounds_of(feature))
        below = QPointF(
            rect.center().x(), rect.bottom() + (40 if 120 < feature.angle < 240 else 16)
        )
        pill(painter, below, size if board.grid else f'{size}"{angle}', accent)

    def _paint_outline(self, painter: QPainter) -> None:
        if self.corners:
            next_one = [self.pointer] if self.pointer and not self._drag else []
            accent, line = theme.colour("accent"), self.camera.polygon(self.corners + next_one)
            ink(painter, faded(accent, 0.2)).drawPolygon(line)
            ink(painter, theme.colour("surface"), pen(accent, 2)).drawPolyline(line)
            painter.drawEllipse(self.camera.pixel(self.corners[0]), 4, 4)

    def _add_corner(self, at: Point) -> None:
        ends = self.corners[:1] + self.corners[-1:]
        near = min(_CLOSING / self.camera.scale, 0.9)
        if not any(dist(at, end) < near for end in ends):
            self.corners.append(at)
            announce(self, f"Corner {len(self.corners)}")
        elif len(self.corners) > 2:
            self._finish_outline()
        self.update()

    def _finish_outline(self) -> None:
        corners, self.corners = self.corners, []
        if self.stencil:
            self._draft.trace(self.stencil, corners)

    def _show_picked(self) -> None:
        if feature := self._draft.feature:
            announce(self, outlines.described(self._draft.board, feature))
        self.update()

    def _handles(self) -> dict[Handle, QPointF]:
        """The selected feature's handles. While drawing, only an area or a building has them all.

        The next wall or room often starts at a corner of the last, where a handle would be. So a
        wall then has only the one that turns it.
        """
        feature, drawing = self._sketch or self._draft.feature, self._drag and not self._drag[1]
        if not feature:
            return {}
        apart = feature.kind in (*AREAS, "building") and not self._draft.board.grid
        if self.stencil and (drawing or self.corners or self.stencil.kind != feature.kind):
            return {}
        handles = handles_of(feature, self.camera, self._draft.board.grid)
        if self.stencil and not apart:
            return {
                h: at for h, at in handles.items() if h.verb == "Turn" and feature.kind == "wall"
            }
        return handles
