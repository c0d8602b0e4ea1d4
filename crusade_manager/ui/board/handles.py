"""The handles by which the selected feature is stretched, turned and reshaped."""

from contextlib import suppress
from math import atan2, degrees
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from crusade_manager.battle import editing, reshaping
from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.shapes import box_of, nearest_in
from crusade_manager.core.errors import Refusal
from crusade_manager.ui import theme
from crusade_manager.ui.board.camera import Camera
from crusade_manager.ui.board.paints import grown, ink, pen

_REACH = 7
_STALK = 22
_ANGLE_STEP = 5


class Handle(NamedTuple):
    """One handle, with the verb for what dragging it does."""

    verb: Literal["Resize", "Turn", "Reshape"]
    across: int = 0
    down: int = 0
    """Which edges it pulls: -1 for the left or the top, 1 for the other, or 0."""
    corner: int = 0

    @property
    def cursor(self) -> Qt.CursorShape:
        shapes = Qt.CursorShape
        if self.verb != "Resize":
            return shapes.PointingHandCursor
        if self.across and self.down:
            return shapes.SizeFDiagCursor if self.across + self.down else shapes.SizeBDiagCursor
        return shapes.SizeHorCursor if self.across else shapes.SizeVerCursor

    def pulled(self, board: Board, index: int, to: Point) -> Board:
        """The board once this handle of a feature is dragged to a point."""
        feature = board.features[index]
        if self.verb == "Turn":
            x, y = feature.middle
            angle = degrees(atan2(to[0] - x, y - to[1]))
            return editing.angled(board, index, round(angle / _ANGLE_STEP) * _ANGLE_STEP)
        if self.verb == "Reshape":
            to = nearest_in((0, 0, board.width, board.depth), to)
            with suppress(Refusal):
                feature = reshaping.with_corner(feature, self.corner, to)
            return editing.changed(board, index, feature)
        (left, top, right, bottom), (x, y) = box_of(feature), feature.unturned(to)
        left, right = x if self.across < 0 else left, x if self.across > 0 else right
        top, bottom = y if self.down < 0 else top, y if self.down > 0 else bottom
        return editing.resized(board, index, (left, top, right, bottom))


def handles_of(feature: Feature, camera: Camera, grid: bool) -> dict[Handle, QPointF]:
    """Where a feature's handles are.

    A thin feature is stretched only at its ends, so that its middle can still be dragged. A
    freehand one has a handle at each of its own corners, and is stretched by those of its box.
    """
    rect, turn = camera.rect(box_of(feature)), camera.turning(feature).map
    wide, deep = rect.width() > 2.5 * _REACH, rect.height() > 2.5 * _REACH
    handles = {
        Handle("Resize", across, down): turn(
            rect.center() + QPointF(across * rect.width(), down * rect.height()) / 2
        )
        for across in ((-1, 0, 1) if wide else (0,))
        for down in ((-1, 0, 1) if deep else (0,))
        if (across and down if feature.outline else across or down)
    }
    if feature.outline and wide and deep:
        corners = enumerate(feature.corners())
        handles = {Handle("Reshape", corner=n): camera.pixel(at) for n, at in corners} | handles
    if not grid:
        handles[Handle("Turn")] = turn(QPointF(rect.center().x(), rect.top() - _STALK))
    return handles


def handle_at(handles: dict[Handle, QPointF], pixel: QPointF) -> Handle | None:
    aways = {handle: (at - pixel).manhattanLength() for handle, at in handles.items()}
    return min((h for h in aways if aways[h] <= _REACH + 1), key=aways.__getitem__, default=None)


def paint_selection(
    painter: QPainter, camera: Camera, feature: Feature, handles: dict[Handle, QPointF]
) -> None:
    """Paint the line round a feature, and its handles: square to stretch, and round otherwise."""
    accent, rect = theme.colour("accent"), camera.rect(box_of(feature))
    turn = camera.turning(feature)
    frame = pen(accent, 2) if feature.is_rectangle else pen(accent, 1, 4, 3)
    ink(painter, None, frame).drawPolygon(turn.map(QPolygonF(grown(rect, 1))))
    if not feature.is_rectangle:
        ink(painter, None, pen(accent, 2)).drawPolygon(camera.polygon(feature.corners()))
    ink(painter, theme.colour("surface"), pen(accent, 1.5))
    for handle, place in handles.items():
        if handle.verb == "Turn":
            painter.drawLine(QLineF(place, turn.map(QPointF(rect.center().x(), rect.top()))))
        if handle.verb == "Resize":
            painter.drawRect(grown(QRectF(place, place), 3))
        else:
            radius = 5 if handle.verb == "Turn" else 3
            painter.drawEllipse(place, radius, radius)
