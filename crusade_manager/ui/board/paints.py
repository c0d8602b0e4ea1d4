"""The board's colours, light and dark, and the strokes that all of its parts use."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from crusade_manager.ui import theme

_SHADES = {
    "rim": ("#6f5a41", "#3d3429"),
    "ground": ("#ddd5b8", "#34382f"),
    "ground_dark": ("#c2b78f", "#23271f"),
    "ground_light": ("#efe9d2", "#474b3b"),
    "ink": ("#3a362d", "#d5d2c4"),
    "shadow": ("#2b2515", "#000000"),
    "scrub": ("#aebd85", "#33492f"),
    "leaf": ("#7d9c5c", "#456b3e"),
    "leaf_light": ("#9bb774", "#5b8650"),
    "leaf_edge": ("#56733f", "#1f3320"),
    "hill": ("#cdbd8a", "#55553b"),
    "slope": ("#8a7443", "#a39d6d"),
    "water": ("#9cc3d5", "#274b60"),
    "wave": ("#4c83a0", "#79aecb"),
    "grit": ("#c2bcab", "#494a47"),
    "stone": ("#9d988c", "#6f716f"),
    "crate": ("#bf9d68", "#836a44"),
    "floor": ("#e9e4d8", "#4a4d53"),
    "masonry": ("#55524c", "#a9abb0"),
    "block": ("#85868a", "#70757f"),
    "sandbag": ("#b39b6b", "#97845c"),
    "steel": ("#9fabb6", "#5c6875"),
    "door": ("#c0801a", "#e0a94a"),
    "pit": ("#3b3a3a", "#0b0c0e"),
    "hull": ("#b9bfc9", "#0f1218"),
    "deck": ("#f4f3ee", "#39404d"),
    "bulkhead": ("#39414f", "#97a2b6"),
    "neutral": ("#5c564a", "#cfc8b4"),
}


def shade(name: str, opacity: float = 1) -> QColor:
    """One of the board's own colours, for the present theme."""
    return faded(theme.for_theme(*_SHADES[name]), opacity)


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def grown(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(-by, -by, by, by)


def side_colour(side: int) -> QColor:
    return shade("neutral") if side < 0 else theme.series_colour(side)


def pen(colour: QColor, width: float = 1, *dashes: float) -> QPen:
    """A pen with round joins. `dashes` are in pixels."""
    result = QPen(colour, width)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setCapStyle(Qt.PenCapStyle.FlatCap)
        result.setDashPattern([dash / width for dash in dashes])
    return result


def ink(painter: QPainter, fill: QColor | None, line: QPen | None = None) -> QPainter:
    """Set the painter's brush and pen, and give it back to draw with."""
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.setPen(Qt.PenStyle.NoPen if line is None else line)
    return painter


@contextmanager
def new_pixmap(size: QSize, ratio: float) -> Iterator[tuple[QPixmap, QPainter]]:
    """A clear pixmap with `ratio` dots to each pixel, and a smooth painter on it."""
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield pixmap, painter


def write(painter: QPainter, middle: QPointF, text: str, pixels: float, colour: QColor) -> None:
    """Draw bold text, centred on a point."""
    painter.setFont(theme.font(round(pixels), QFont.Weight.Bold))
    painter.setPen(colour)
    room = QRectF(middle.x() - 300, middle.y() - 100, 600, 200)
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)


def pill_size(text: str, pixels: int) -> QSizeF:
    metrics = QFontMetricsF(theme.font(pixels, QFont.Weight.Medium))
    return QSizeF(metrics.horizontalAdvance(text) + pixels * 0.8, pixels + 5)


def pill(
    painter: QPainter,
    middle: QPointF,
    text: str,
    fill: QColor | None = None,
    pixels: int = 11,
    widest: float = 360,
) -> None:
    """Draw a line of text on a plate, moved if need be to lie within the widget."""
    font = theme.font(pixels, QFont.Weight.Medium)
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, widest)
    plate = QRectF(QPointF(), pill_size(text, pixels))
    plate.moveCenter(middle)
    room = QRectF(painter.window())
    if room.contains(middle):
        plate.moveLeft(max(2, min(plate.left(), room.right() - plate.width() - 2)))
        plate.moveTop(max(2, min(plate.top(), room.bottom() - plate.height() - 2)))
    if fill is None:
        ink(painter, faded(theme.colour("surface"), 0.82)).drawRoundedRect(plate, 4, 4)
    else:
        ink(painter, fill, pen(theme.colour("surface"))).drawRoundedRect(plate, 5, 5)
    painter.setFont(font)
    painter.setPen(theme.colour("text" if fill is None else "on_accent"))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
