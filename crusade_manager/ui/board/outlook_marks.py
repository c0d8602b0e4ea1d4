"""What is drawn to help with a move: charges, an enemy's reach, and who would see a place."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath

from crusade_manager.battle.board import Point
from crusade_manager.battle.picture import Piece
from crusade_manager.ui import theme
from crusade_manager.ui.board.camera import Camera
from crusade_manager.ui.board.paints import faded, ink, pen


def paint_charges(painter: QPainter, camera: Camera, outline: QPainterPath) -> None:
    """Hatch the places at which a move is a charge."""
    warn, area = theme.colour("warn"), camera.transform().map(outline)
    ink(painter, faded(theme.colour("brass"), 0.3), pen(warn, 1.2)).drawPath(area)
    painter.fillPath(area, QBrush(faded(warn, 0.6), Qt.BrushStyle.BDiagPattern))


def paint_reach(painter: QPainter, camera: Camera, outline: QPainterPath) -> None:
    """Shade where an enemy could get to."""
    bad = theme.colour("bad")
    ink(painter, faded(bad, 0.14), pen(bad, 1.5, 7, 4)).drawPath(camera.transform().map(outline))


def paint_range(painter: QPainter, camera: Camera, piece: Piece, far: float, grid: bool) -> None:
    """Draw a dotted line at a gun's range from a piece. On a grid it is a square."""
    if piece.at:
        at, radius = camera.pixel(piece.at), (far + piece.radius) * camera.scale
        bounds = QRectF(at, at).adjusted(-radius, -radius, radius, radius)
        ink(painter, None, pen(theme.colour("bad"), 2, 2, 4))
        (painter.drawRect if grid else painter.drawEllipse)(bounds)


def paint_watchers(painter: QPainter, camera: Camera, at: Point, watchers: Iterable[Point]) -> None:
    """Draw a line to a place from each enemy that would see it."""
    ink(painter, None, pen(faded(theme.colour("bad"), 0.75), 1.3, 3, 3))
    for watcher in watchers:
        painter.drawLine(camera.pixel(watcher), camera.pixel(at))
