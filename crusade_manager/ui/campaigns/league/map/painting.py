"""A coloured `Drawing` on the screen. In the dark theme, its light and dark change places."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPolygonF

from crusade_manager.core.sheets import Caption, Drawing, Shape
from crusade_manager.league.map_outlines import Line
from crusade_manager.league.map_symbols import PAPER, placed
from crusade_manager.ui import theme
from crusade_manager.ui.board.paints import ink, pen

_TYPE = 40
"""Captions are laid out at this size and then scaled, since a font's size is a whole number."""


@cache
def _colour(name: str, dark: bool) -> QColor:
    colour = QColor(name)
    if not dark:
        return colour
    lightness = 0.11 + 0.87 * (1 - colour.lightnessF())
    if lightness > 0.45:
        lightness = max(lightness, 0.68)  # A middling blue is too dim to read on dark land.
    saturation = colour.hslSaturationF() * min(1, 0.15 + 1.3 * lightness)
    if name == PAPER:
        saturation = 0  # Dark cream is olive, and too like a yellow side's land.
    return QColor.fromHslF(max(colour.hslHueF(), 0), saturation, lightness)


def emblem_colour(emblem: Shape) -> QColor:
    """The colour of a side's emblem in the present theme."""
    return _colour(emblem.fill_colour, theme.is_dark())


def paint_emblem(painter: QPainter, emblem: Shape, at: QPointF, size: float) -> None:
    """Draw a side's emblem, so many pixels across, with its middle at a point."""
    paint_shape(painter, placed(emblem, (at.x(), at.y()), size), 1, 1, theme.is_dark())


def polygon(points: Line, scale: float) -> QPolygonF:
    return QPolygonF([QPointF(x * scale, y * scale) for x, y in points])


def paint_drawing(painter: QPainter, drawing: Drawing, picture: QImage, scale: float) -> None:
    """Draw it from the painter's origin, with `scale` pixels to its unit, and without its key."""
    frame = QRectF(0, 0, drawing.width * scale, drawing.depth * scale)
    dark, point = theme.is_dark() and not drawing.picture, drawing.point * scale
    painter.setClipRect(frame)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(frame, picture)
    for part in drawing.parts:
        if isinstance(part, Caption):
            _paint_caption(painter, part, scale, dark)
        else:
            paint_shape(painter, part, scale, point, dark)


def paint_shape(painter: QPainter, shape: Shape, scale: float, point: float, dark: bool) -> None:
    """Draw a shape, with `scale` pixels to its unit and `point` to a printer's point."""
    line, dashes = None, (2.5 * point, 2 * point) if shape.dashed else ()
    if shape.line_colour:
        line = pen(_colour(shape.line_colour, dark), shape.weight * point, *dashes)
        line.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    ink(painter, _colour(shape.fill_colour, dark) if shape.fill_colour else None, line)
    if shape.closed:
        painter.drawPolygon(polygon(shape.points, scale))
    else:
        painter.drawPolyline(polygon(shape.points, scale))


def _paint_caption(painter: QPainter, caption: Caption, scale: float, dark: bool) -> None:
    """Draw a caption, made smaller and then cut short until it fits its room."""
    font = theme.font(_TYPE, QFont.Weight.Bold)
    metrics, room = QFontMetricsF(font), caption.room / caption.size * _TYPE
    shrink = max(min(1, room / (metrics.horizontalAdvance(caption.text) or 1)), 0.7)
    text = metrics.elidedText(caption.text, Qt.TextElideMode.ElideRight, room / shrink + 1)
    factor = caption.size * scale * shrink / _TYPE
    painter.save()
    painter.translate(caption.at[0] * scale, caption.at[1] * scale)
    painter.scale(factor, factor)
    painter.setFont(font)
    painter.setPen(_colour("#000000", dark))
    painter.drawText(QRectF(-1000, -_TYPE, 2000, 2 * _TYPE), Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
