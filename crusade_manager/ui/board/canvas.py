"""A board that can be zoomed, panned, measured and pointed at, by mouse or by keys."""

from math import dist

from PySide6.QtCore import QEvent, QLineF, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from crusade_manager.battle import outlines
from crusade_manager.battle.board import Board, Point
from crusade_manager.battle.geometry.shapes import Box, nearest_in, rounded
from crusade_manager.ui import theme
from crusade_manager.ui.board.camera import Camera, fitted
from crusade_manager.ui.board.overlays import paint_arrow, paint_sights
from crusade_manager.ui.board.paints import new_pixmap, pill
from crusade_manager.ui.board.terrain import Terrain
from crusade_manager.ui.widgets.controls import tool_button
from crusade_manager.ui.widgets.layouts import column, frame
from crusade_manager.ui.widgets.text import announce, tooltip

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1),
}  # fmt: skip
_DRAG = 5
_ZOOM = 1.35
_TOOLS = 40


class BoardCanvas(QWidget):
    """Draws a board's terrain. A subclass paints over it, and says what clicks mean."""

    steered = Signal()
    """The player is about to zoom, drag or fit the view."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.board: Board | None = None
        self.camera = Camera()
        self.pointer: Point | None = None
        """Where the mouse or the keyboard's cursor is."""
        self.ruler: tuple[Point, Point] | None = None
        self._ruler_is_held = False
        self.by_keys = False
        self._fits = True
        self._pressed: QPointF | None = None
        self._dragged = False
        self._backdrop: tuple[object, QPixmap] = (None, QPixmap())
        self.measure = tool_button("ruler", "Measure (M)")
        self.measure.setCheckable(True)
        self.measure.toggled.connect(self._drop_ruler)
        buttons = (
            tool_button(
                "magnify-plus-outline", "Zoom in (+)", lambda: self.zoom(_ZOOM), repeats=True
            ),
            tool_button(
                "magnify-minus-outline", "Zoom out (−)", lambda: self.zoom(1 / _ZOOM), repeats=True
            ),
            tool_button("fit-to-screen-outline", "Fit the board (0)", self.fit),
            self.measure,
        )
        for tool in buttons:
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tools = frame(column(*buttons, gap=0, margin=2), "card")
        self.tools.setParent(self)
        self.tools.setCursor(Qt.CursorShape.ArrowCursor)

    @property
    def on_grid(self) -> bool:
        return self.board is not None and self.board.grid

    @property
    def photo(self) -> QImage | None:
        """The picture to paint under the terrain."""
        return None

    def paint_over(self, painter: QPainter) -> None:
        """Paint all that is not terrain."""

    def pointed(self) -> None:
        """Respond to a move of `pointer`."""

    def clicked(self, at: Point) -> None:
        """Respond to a click, or to Enter at the cursor."""

    def backed_out(self) -> bool:
        """Respond to a right click or Escape. False if there was nothing to back out of."""
        return False

    def anchor(self, at: Point) -> tuple[Point, float]:
        """Where the ruler holds on near a point, and the radius of any base there."""
        return self.snapped(at), 0

    def tip_at(self, at: Point) -> str:
        """What is at a point, in words."""
        board = self.board
        if board and (index := outlines.feature_at(board, at, 4 / self.camera.scale)) is not None:
            return outlines.described(board, board.features[index])
        return ""

    def cursor_step(self) -> float:
        """How far an arrow key moves the cursor, in inches or squares."""
        return 1

    def extent(self, board: Board) -> Box:
        """What Fit brings into view."""
        return 0, 0, board.width, board.depth

    def show_board(self, board: Board | None) -> None:
        old, self.board = self.board, board
        same_size = old and board and (old.width, old.depth) == (board.width, board.depth)
        if board and (self._fits or not same_size):
            self._fit()
        self.update()

    def fit(self) -> None:
        self.steered.emit()
        self._fit()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom by a factor about a pixel, but no further out than shows the whole board."""
        self.steered.emit()
        if about is None:
            held = self.pointer if self.by_keys else None
            about = self.camera.pixel(held) if held else QPointF(self.rect().center())
        least = self._fitted().scale
        self.camera, self._fits = self.camera.zoomed(factor, about, least), False
        self._fit() if self.camera.scale <= least else self.pan(QPointF())

    def pan(self, by: QPointF) -> None:
        if self.board:
            self.camera, self._fits = self.camera.panned(by, self.board, self.size()), False
            self.update()

    def reveal(self, at: Point) -> None:
        """Pan just far enough to bring a point into view."""
        pixel = self.camera.pixel(at)
        if not self.rect().adjusted(12, 12, -12, -12).contains(pixel.toPoint()):
            room = (0, 0, self.width(), self.height())
            self.pan(QPointF(*nearest_in(room, (pixel.x(), pixel.y()), 70)) - pixel)

    def snapped(self, at: Point) -> Point:
        """The middle of the square, or the point to a hundredth of an inch."""
        return (at[0] // 1 + 0.5, at[1] // 1 + 0.5) if self.on_grid else rounded(*at)

    def is_on_board(self, at: Point) -> bool:
        board = self.board
        return board is not None and 0 <= at[0] < board.width and 0 <= at[1] < board.depth

    def move_cursor(self, at: Point) -> None:
        """Put the keyboard's cursor here, and say what is there."""
        if board := self.board:
            at = self.snapped(nearest_in((0, 0, board.width, board.depth), at, 0.25))
            self.reveal(at)
            self._point(at, by_keys=True)
            announce(self, self.tip_at(at) or f"{at[0]:g} across, {at[1]:g} down")

    def ruler_text(self) -> str:
        """The ruler's length, which is from base edge to base edge where it holds on to pieces."""
        if not (self.board and self.ruler):
            return ""
        (a, first), (b, second) = map(self.anchor, self.ruler)
        squares = max(abs(a[0] - b[0]), abs(a[1] - b[1]))
        length = squares if self.board.grid else max(dist(a, b) - first - second, 0)
        return outlines.length_text(self.board, length)

    def sizeHint(self) -> QSize:
        return QSize(720, 560)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tools.adjustSize()
        self.tools.move(self.width() - self.tools.width() - 4, 4)
        self._fit() if self._fits else self.pan(QPointF())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.board:
            return
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._terrain(self.board))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_over(painter)
            if self.ruler:
                ends = [self.camera.pixel(self.anchor(end)[0]) for end in self.ruler]
                paint_arrow(painter, ends, theme.colour("text"), 7, 3)
                pill(painter, QLineF(*ends).center(), self.ruler_text(), theme.colour("text"), 13)
            if self.pointer and self.by_keys and self.hasFocus():
                at = self.camera.pixel(self.pointer)
                paint_sights(painter, at, max(self.camera.scale * 0.62, 12), theme.colour("text"))
                if tip := self.tip_at(self.pointer).partition("\n")[0]:
                    foot = QPointF(self.width() / 2, self.height() - 12)
                    pill(painter, foot, tip, theme.colour("text"), 12, self.width() - 30)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            at = self.camera.point(QPointF(event.pos()))
            tip = "" if self.has_text_at_pointer() else self.tip_at(at)
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return super().event(event)

    def has_text_at_pointer(self) -> bool:
        """Whether something is written by the pointer, which a tooltip would cover."""
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragged = event.position(), False
        self._point(self.camera.point(event.position()))
        if self._measures(event):
            self._measure_at(self.camera.point(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        here = event.position()
        if self._pressed is not None and event.buttons():
            self._dragged |= (here - self._pressed).manhattanLength() > _DRAG
            if self._dragged and not self._measures(event):
                self.steered.emit()
                self.pan(here - self._pressed)
                self._pressed = here
                return
        self._point(self.camera.point(here))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        at = self.camera.point(event.position())
        if self._measures(event):
            if self._dragged and self._ruler_is_held:
                self._measure_at(at)
        elif pressed is not None and not self._dragged:
            if event.button() == Qt.MouseButton.LeftButton:
                self.clicked(at)
            elif event.button() == Qt.MouseButton.RightButton:
                self._back_out()

    def leaveEvent(self, event: QEvent) -> None:
        if not self.by_keys:
            self._point(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabbed = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if self.board and event.reason() in tabbed:
            self.move_cursor(self.cursor_place())

    def cursor_place(self) -> Point:
        """Where the keyboard's cursor starts from."""
        return self.pointer or self.camera.point(QPointF(self.rect().center()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = event.key(), Qt.Key
        if not self.board or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif key in ARROWS:
            fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not self.board.grid
            (x, y), (across, down) = self.cursor_place(), ARROWS[key]
            step = 0.25 if fine else self.cursor_step()
            self.move_cursor((x + across * step, y + down * step))
        elif key in (keys.Key_Return, keys.Key_Enter, keys.Key_Space) and self.pointer:
            (self._measure_at if self.measure.isChecked() else self.clicked)(self.pointer)
        elif key in (keys.Key_Plus, keys.Key_Equal, keys.Key_Minus):
            self.zoom(1 / _ZOOM if key == keys.Key_Minus else _ZOOM)
        elif key == keys.Key_0:
            self.fit()
        elif key == keys.Key_M:
            self.measure.toggle()
        elif not (key == keys.Key_Escape and self._back_out()):
            event.ignore()

    def _back_out(self) -> bool:
        if self.measure.isChecked():
            self.measure.setChecked(False)
            return True
        return self.backed_out()

    def _measures(self, event: QMouseEvent) -> bool:
        left = Qt.MouseButton.LeftButton
        return self.measure.isChecked() and bool((event.buttons() | event.button()) & left)

    def _measure_at(self, at: Point) -> None:
        """Fix one end of the ruler or, on the next call, the other."""
        self.ruler = (self.ruler[0] if self.ruler and self._ruler_is_held else at, at)
        self._ruler_is_held = not self._ruler_is_held
        if not self._ruler_is_held:
            announce(self, self.ruler_text())
        self.update()

    def _drop_ruler(self) -> None:
        self.ruler, self._ruler_is_held = None, False
        measuring = self.measure.isChecked()
        self.setCursor(Qt.CursorShape.CrossCursor if measuring else Qt.CursorShape.ArrowCursor)
        self.update()

    def _point(self, at: Point | None, by_keys: bool = False) -> None:
        self.pointer, self.by_keys = at, by_keys
        if at and self.ruler and self._ruler_is_held:
            self.ruler = (self.ruler[0], at)
        if not self.measure.isChecked():
            self.pointed()
        self.update()

    def _fit(self) -> None:
        self.camera, self._fits = self._fitted(), True
        self.update()

    def _fitted(self) -> Camera:
        room = self.size() - QSize(0 if self.tools.isHidden() else _TOOLS, 0)
        return fitted(self.extent(self.board), room) if self.board else self.camera

    def _terrain(self, board: Board) -> QPixmap:
        ratio = self.devicePixelRatioF()
        photo = self.photo
        key = (board, self.camera, self.size(), ratio, theme.is_dark(), photo and photo.cacheKey())
        if key != self._backdrop[0]:
            with new_pixmap(self.size(), ratio) as (pixmap, painter):
                Terrain(painter, self.camera, board).paint(photo=photo)
            self._backdrop = key, pixmap
        return self._backdrop[1]
