"""The map as a widget: pointed at, walked with the arrow keys, zoomed, and dragged about."""

from collections.abc import Callable, Collection, Sequence
from math import dist

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from crusade_manager.core.sheets import Drawing
from crusade_manager.league.map_marks import GameMark, attack_arrow
from crusade_manager.league.map_mesh import Point
from crusade_manager.league.map_outlines import Outlines
from crusade_manager.ui.board.paints import faded, ink, new_pixmap, pen
from crusade_manager.ui.campaigns.league.map.painting import paint_drawing, paint_shape, polygon
from crusade_manager.ui.theme import colour, is_dark
from crusade_manager.ui.widgets.text import announce, tooltip

_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1),
}  # fmt: skip
ZOOM_STEP = 1.4
_ZOOMS: dict[int, float] = {
    Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP,
}  # fmt: skip
_MOST_ZOOM = 3
_NUDGE = 0.1
_ARROW_REACH = 0.11


class MapView(QWidget):
    """Shows a map's drawing, and which of its territories is `current`."""

    picked = Signal(int)
    """The user has made a territory current or, with 0, none."""
    entered = Signal(int)
    """Enter or Space was pressed on a territory."""
    game_picked = Signal(int)
    """The mark of the fixture with this id was clicked."""
    moved = Signal(int, object)
    """A territory was dragged or nudged by this much, in the units of the outlines."""

    def __init__(self, describe: Callable[[int], str]) -> None:
        """`describe` gives the words for a territory, for its tooltip and a screen reader."""
        super().__init__()
        self.setAccessibleName("Map")
        self.setAccessibleDescription("The arrow keys go from territory to territory.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(300, 200)
        self.setMouseTracking(True)
        self.current = 0
        self.lit: Collection[int] | None = None
        """The territories that are outlined as targets, while others are veiled."""
        self.unveiled: Collection[int] = ()
        """The other territories that stay clear while some are `lit`."""
        self.movable = False
        self.games: Sequence[GameMark] = ()
        self.drawing = Drawing(width=1, depth=1, parts=())
        self._outlines = Outlines(width=1, height=1, shapes={}, middles={})
        self._describe, self._picture = describe, QImage()
        self._zoom, self._pan = 1.0, QPointF()
        self._painted: tuple[object, QPixmap] = None, QPixmap()
        self._pressed: QPointF | None = None
        self._held = 0
        """The territory that the mouse button is down on, if it can be moved."""
        self._dragged: QPointF | None = None

    def show_map(
        self, drawing: Drawing, outlines: Outlines, games: Sequence[GameMark] = ()
    ) -> None:
        if drawing.picture != self.drawing.picture:
            self._picture = QImage.fromData(drawing.picture) if drawing.picture else QImage()
        self.drawing, self._outlines, self.games = drawing, outlines, games
        self.select(self.current if self.current in outlines.shapes else 0)

    def select(self, territory: int) -> None:
        """Make a territory current, without sending `picked`."""
        self.current = territory
        if territory and self._zoom > 1:
            at = self.point_of(territory)
            if not QRectF(self.rect()).adjusted(30, 30, -30, -30).contains(at):
                self._pan_by(QRectF(self.rect()).center() - at)
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zoom in or out, keeping a point still: the one given, or else the current territory."""
        if about is None:
            about = self.point_of(self.current) if self.current else QRectF(self.rect()).center()
        still = self._on_map(about)
        self._zoom = min(max(self._zoom * factor, 1), _MOST_ZOOM)
        self._pan_by(about - self.on_screen(still))

    # Geometry

    @property
    def _scale(self) -> float:
        drawing = self.drawing
        return min(self.width() / drawing.width, self.height() / drawing.depth) * self._zoom

    @property
    def _frame(self) -> QRectF:
        """Where the whole drawing lies. It is centred while it fits, and else covers the widget."""
        size = QSizeF(self.drawing.width, self.drawing.depth) * self._scale
        spare = (size.width() - self.width()) / 2, (size.height() - self.height()) / 2
        pans = zip((self._pan.x(), self._pan.y()), spare, strict=True)
        x, y = (
            round(min(max(pan, -over), over) - over if over > 0 else -over) for pan, over in pans
        )
        return QRectF(QPointF(x, y), size)

    def _pan_by(self, step: QPointF) -> None:
        self._pan = self._frame.center() - QRectF(self.rect()).center() + step
        self.update()

    def on_screen(self, at: Point) -> QPointF:
        return self._frame.topLeft() + QPointF(*at) * self._scale

    def point_of(self, territory: int) -> QPointF:
        return self.on_screen(self._outlines.middles[territory])

    def _on_map(self, at: QPointF) -> Point:
        inside = (at - self._frame.topLeft()) / self._scale
        return inside.x(), inside.y()

    def _game_at(self, at: Point) -> int:
        near = (game for game in self.games if any(dist(at, p) < _ARROW_REACH for p in game.path))
        return (
            next((game.fixture for game in near), 0) if self.lit is None and not self.movable else 0
        )

    def _towards(self, way: Point) -> int:
        """The nearest territory in a direction from the current one, or else the current one."""
        middles = self._outlines.middles
        if not self.current:
            return next(iter(self.lit or middles), 0)
        (x, y), costs = middles[self.current], {}
        for territory, (to_x, to_y) in middles.items():
            ahead = (to_x - x) * way[0] + (to_y - y) * way[1]
            aside = abs((to_x - x) * way[1] - (to_y - y) * way[0])
            if ahead > aside / 4:
                costs[territory] = ahead + 2 * aside
        return min(costs, key=costs.__getitem__, default=self.current)

    # Input

    def _pick(self, territory: int) -> None:
        self.select(territory)
        if territory:
            announce(self, self._describe(territory))
        self.picked.emit(territory)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shift = event.key(), Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        if key in _ARROWS and shift and self.movable and self.current:
            self.moved.emit(self.current, tuple(part * _NUDGE for part in _ARROWS[key]))
        elif key in _ARROWS:
            self._pick(self._towards(_ARROWS[key]))
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current:
            self.entered.emit(self.current)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 240), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, at = event.position(), self._on_map(event.position())
            self._held = self._outlines.territory_at(at) if self.movable else 0

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Do nothing more than the first click did."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._pressed is None:
            self._hover(self._on_map(at))
            return
        last = self._pressed if self._dragged is None else self._dragged
        if (
            self._dragged is None
            and (at - last).manhattanLength() < QApplication.startDragDistance()
        ):
            return
        self._dragged = at
        self._pan_by(QPointF() if self._held else at - last)

    def _hover(self, at: Point) -> None:
        game, territory = self._game_at(at), self._outlines.territory_at(at)
        words = self._describe(territory) if territory else ""
        self.setToolTip(tooltip("Choose what this game is fought for" if game else words))
        is_live = game or (territory in self.lit if self.lit is not None else territory)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_live else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed is None:
            return
        pressed, dragged, self._pressed, self._dragged = self._pressed, self._dragged, None, None
        at = self._on_map(pressed)
        if dragged is None and (game := self._game_at(at)):
            self.game_picked.emit(game)
        elif dragged is None:
            self._pick(self._outlines.territory_at(at))
        elif self._held:
            step = (dragged - pressed) / self._scale
            self._pick(self._held)
            self.moved.emit(self._held, (step.x(), step.y()))

    # Painting

    def _pixmap(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        wanted = self.drawing, self._scale, ratio, is_dark()
        if self._painted[0] != wanted:
            with new_pixmap(self._frame.size().toSize(), ratio) as (pixmap, painter):
                paint_drawing(painter, self.drawing, self._picture, self._scale)
            self._painted = wanted, pixmap
        return self._painted[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        shapes, scale, frame = self._outlines.shapes, self._scale, self._frame
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(frame.topLeft())
            painter.drawPixmap(0, 0, self._pixmap())
            if self.lit is not None:
                self._paint_lit(painter, self.lit)
            if self.current:
                for line in pen(colour("surface"), 7), pen(colour("accent"), 4):
                    ink(painter, None, line).drawPolygon(polygon(shapes[self.current], scale))
            # No outline may cut an arrow in two.
            for arrow in (attack_arrow(game) for game in self.games if game.stake.territory):
                dark = is_dark() and not self.drawing.picture
                paint_shape(painter, arrow, scale, self.drawing.point * scale, dark)
            if self._held in shapes and self._pressed is not None and self._dragged is not None:
                ghost = polygon(shapes[self._held], scale).translated(self._dragged - self._pressed)
                line = pen(colour("accent"), 2, 5, 3)
                ink(painter, faded(colour("accent"), 0.3), line).drawPolygon(ghost)
            if self.hasFocus():
                painter.resetTransform()
                edge = frame.intersected(QRectF(self.rect())).adjusted(1, 1, -1, -1)
                ink(painter, None, pen(colour("accent"), 2)).drawRect(edge)

    def _paint_lit(self, painter: QPainter, lit: Collection[int]) -> None:
        veil, shapes = QPainterPath(), self._outlines.shapes
        veil.addRect(QRectF(QPointF(), self._frame.size()))
        for territory in {*lit, *self.unveiled}:
            veil.addPolygon(polygon(shapes[territory], self._scale))
            veil.closeSubpath()
        painter.fillPath(veil, faded(colour("window"), 0.5))
        for territory in lit:
            for line in pen(colour("surface"), 6), pen(colour("good"), 3.5, 8, 4):
                ink(painter, None, line).drawPolygon(polygon(shapes[territory], self._scale))
