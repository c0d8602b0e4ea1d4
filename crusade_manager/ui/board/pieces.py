"""Paints pieces. A side has a shape as well as a colour, and a state has a sign of its own."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from crusade_manager.battle.outlines import side_outline
from crusade_manager.battle.picture import Piece
from crusade_manager.ui import theme
from crusade_manager.ui.board.paints import faded, ink, pen, pill, shade, side_colour, write
from crusade_manager.ui.icons import paint_icon

_LEAST_RADIUS = 8.0
"""In pixels. A smaller base is drawn this large, so that its tag can be read."""
_MARKS_SHOWN_FROM = 19


def drawn_radius(piece: Piece, scale: float, grid: bool = False) -> float:
    """The radius in pixels at which a piece's base is drawn."""
    radius = piece.radius * scale * (0.8 if grid else 0.96)
    return max(radius, min(_LEAST_RADIUS, scale * (0.48 if grid else 0.9)))


def side_shape(side: int, at: QPointF, radius: float) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in side_outline(side, (at.x(), at.y()), radius)])


def paint_piece(painter: QPainter, piece: Piece, at: QPointF, radius: float) -> None:
    colour, paper = side_colour(piece.side), theme.colour("surface")
    if piece.state == "out" or piece.wrecked:
        arm = min(radius, 14) * 0.5
        if piece.state != "out":
            arm = radius * 0.7
            ink(painter, faded(colour, 0.2), pen(colour, 1.5, 3, 2))
            painter.drawPolygon(side_shape(piece.side, at, radius * 0.9))
        for line in (pen(faded(paper, 0.6), 4), pen(faded(colour, 0.75), 2)):
            painter.setPen(line)
            for lean in (arm, -arm):
                painter.drawLine(QLineF(at - QPointF(arm, lean), at + QPointF(arm, lean)))
        return
    lift = 1.2 + min(piece.height, 9) * radius * 0.07
    if piece.shape == "vehicle":
        _paint_vehicle(painter, piece, at, radius)
        radius = max(radius * 0.45, min(radius, _LEAST_RADIUS))
    elif piece.facing is not None:
        _paint_facing(painter, piece, at, radius)
    if piece.shape == "counter":
        radius *= 0.9
    base = side_shape(piece.side, at, radius)
    ink(painter, shade("shadow", 0.35)).drawPolygon(base.translated(lift * 0.8, lift))
    letters = theme.colour("on_accent")
    if piece.shape == "blip":
        ink(painter, theme.colour("rail"), pen(colour, 2, 3, 1.5)).drawPolygon(base)
        ink(painter, None, pen(faded(colour, 0.7))).drawEllipse(at, radius * 0.62, radius * 0.62)
        letters = theme.colour("rail_text")
    elif piece.shape == "counter":
        edge = pen(colour, max(1.5, radius * 0.14))
        ink(painter, theme.colour("brass"), edge).drawPolygon(base)
        letters = theme.colour("rail")
    elif piece.state == "down":
        ink(painter, paper, pen(colour, max(1.6, radius * 0.14))).drawPolygon(base)
        letters = colour
    else:
        ink(painter, colour, pen(paper, max(1.1, radius * 0.08))).drawPolygon(base)
    _paint_tag(painter, piece, at, radius, letters)
    if piece.shape == "leader":
        size = max(radius * 0.95, 11)
        crown = QRectF(at.x() - size / 2, at.y() - radius - size * 0.62, size, size)
        paint_icon(painter, crown.adjusted(-1.5, -1.5, 1.5, 1.5), "crown", theme.colour("rail"))
        paint_icon(painter, crown, "crown", theme.colour("brass"))
    if piece.secret is not None and piece.shape != "blip":
        ink(painter, None, pen(colour, 1.2, 1.5, 2.5)).drawEllipse(at, radius + 4, radius + 4)


def paint_badges(painter: QPainter, piece: Piece, at: QPointF, radius: float) -> None:
    """Paint a piece's height and marks, which go over all the bases."""
    if piece.state == "out":
        return
    if piece.height:
        offset = QPointF(-radius * 0.6, radius + 5)
        corner = at - offset if radius >= _MARKS_SHOWN_FROM else at + offset
        pill(painter, corner, f'↑{piece.height:g}"', theme.colour("text"), 9)
    if piece.marks and radius >= _MARKS_SHOWN_FROM:
        more = " …" if piece.marks[1:] else ""
        pill(painter, at + QPointF(0, radius + 7), piece.marks[0] + more, None, 10, radius * 4)
    elif piece.marks:
        dot = at + QPointF(radius, radius) * 0.8
        ink(painter, theme.colour("brass"), pen(theme.colour("rail"))).drawEllipse(dot, 2.8, 2.8)


def _paint_tag(painter: QPainter, piece: Piece, at: QPointF, radius: float, colour: QColor) -> None:
    """Write a piece's tag on its base, tilted if the figure is down."""
    tag = piece.tag[:3] or ("?" if piece.shape == "blip" else "")
    if not tag and piece.shape == "counter":
        size = radius * 0.7
        paint_icon(painter, QRectF(at, at).adjusted(-size, -size, size, size), "flag", colour)
    pixels = radius * (1.3, 1.3, 1.1, 0.85)[len(tag)]
    if tag and pixels >= 5:
        painter.save()
        painter.translate(at)
        painter.rotate(-70 if piece.state == "down" else 0)
        write(painter, QPointF(0, 0), tag, pixels, colour)
        painter.restore()


def _paint_facing(painter: QPainter, piece: Piece, at: QPointF, radius: float) -> None:
    painter.save()
    painter.translate(at)
    painter.rotate(piece.facing or 0)
    tip = [QPointF(-0.8, -0.6), QPointF(0, -1.9), QPointF(0.8, -0.6)]
    ink(painter, theme.colour("text"), pen(theme.colour("surface"), 0.8))
    painter.drawPolygon(QPolygonF([point * radius for point in tip]))
    painter.restore()


def _paint_vehicle(painter: QPainter, piece: Piece, at: QPointF, radius: float) -> None:
    colour = side_colour(piece.side)
    ink(painter, faded(colour, 0.16), pen(faded(colour, 0.6))).drawEllipse(at, radius, radius)
    painter.save()
    painter.translate(at)
    painter.rotate(piece.facing or 0)
    painter.scale(radius / 10, radius / 10)
    for left in (-7, 4):
        ink(painter, shade("masonry")).drawRoundedRect(QRectF(left, -7, 3, 14), 1, 1)
    body = [(-5, 7.5), (-5, -5.5), (-2.5, -8.8), (2.5, -8.8), (5, -5.5), (5, 7.5)]
    ink(painter, colour.darker(135), pen(theme.colour("surface"), 0.4))
    painter.drawPolygon(QPolygonF([QPointF(*point) for point in body]))
    painter.restore()
