"""What lies over the terrain: zones, places within reach, paths, lines of fire and labels."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QRegion

from crusade_manager.battle.board import Point
from crusade_manager.battle.outlines import zone_outline
from crusade_manager.battle.picture import Zone
from crusade_manager.ui import theme
from crusade_manager.ui.board.camera import Camera
from crusade_manager.ui.board.paints import faded, ink, pen, pill, pill_size, side_colour

_FINE = 100
"""Regions have whole coordinates, so they are worked out in hundredths."""
_ROUGHEST = 12
"""An outline of more steps than this has them evened out."""
Base = tuple[QPointF, float]
"""A piece's middle and radius, in pixels."""

_BEARINGS = (90, 270, 0, 180, 45, 135, 315, 225)
_GAPS = (5, 19, 33)


def paint_zone(painter: QPainter, camera: Camera, zone: Zone, danger: bool = False) -> None:
    colour = theme.colour("bad") if danger else side_colour(zone.side)
    outline = camera.polygon(zone_outline(zone))
    opacity = 0.24 if danger or (zone.side < 0 and zone.radius) else 0.11
    ink(painter, faded(colour, opacity), pen(faded(colour, 0.8), 1.3, 6, 4)).drawPolygon(outline)
    bounds = outline.boundingRect()
    if zone.label and bounds.width() > 36:
        at = QPointF(bounds.center().x(), bounds.top() + (0 if zone.radius else 10))
        if not zone.radius and bounds.width() > 2 * bounds.height():
            # Figures line up from the middle of a strip.
            half = pill_size(zone.label, 10).width() / 2
            at.setX(min(bounds.left() + half + 4, at.x()))
        pill(painter, at, zone.label, None, 10, max(bounds.width(), 70))


def spots_outline(spots: Sequence[Point], spacing: float, grid: bool) -> QPainterPath:
    """The area that some places stand for, in the board's units: their squares on a grid, and on
    a table a rounded line about them."""
    side = _FINE if grid else max(round(spacing * _FINE), 2)
    regions = [
        QRegion(QRect(round(x * _FINE) - side // 2, round(y * _FINE) - side // 2, side, side))
        for x, y in spots
    ]
    while len(regions) > 1:
        pairs = zip(regions[::2], [*regions[1::2], QRegion()], strict=False)
        regions = [a.united(b) for a, b in pairs]
    blocks = QPainterPath()
    for region in regions:
        blocks.addRegion(region)
    path = QPainterPath()
    for polygon in blocks.simplified().toSubpathPolygons():
        corners = [polygon.at(n) / _FINE for n in range(polygon.size())]
        if grid:
            path.addPolygon(QPolygonF(corners))
            continue
        knots = []
        for edge in (QLineF(a, b) for a, b in pairwise(corners)):
            parts = max(1, round(edge.length() * _FINE / side))
            knots += [edge.pointAt((n + 0.5) / parts) for n in range(parts)]
        if len(knots) > _ROUGHEST:
            around = zip([knots[-1], *knots], knots, [*knots[1:], knots[0]], strict=False)
            knots = [(before + knot + after) / 3 for before, knot, after in around]
        if knots:
            path.moveTo((knots[-1] + knots[0]) / 2)
            for knot, following in pairwise([*knots, knots[0]]):
                path.quadTo(knot, (knot + following) / 2)
    return path


def paint_spots(painter: QPainter, camera: Camera, outline: QPainterPath, few: bool) -> None:
    """Shade the places on offer. A `few`, such as doors, are marked more strongly."""
    accent = theme.colour("accent")
    fill, line = faded(accent, 0.5 if few else 0.2), pen(accent, 3 if few else 1.5)
    ink(painter, fill, line).drawPath(camera.transform().map(outline))


def paint_arrow(
    painter: QPainter, points: Sequence[QPointF], colour: QColor, *dashes: float
) -> None:
    """Paint a line through the points, with a head at the last."""
    legs = [QLineF(b, a) for a, b in pairwise(points) if a != b]
    if not legs:
        return
    line = QPolygonF(list(points))
    ink(painter, None, pen(faded(theme.colour("surface"), 0.75), 4.5)).drawPolyline(line)
    ink(painter, None, pen(colour, 2, *dashes)).drawPolyline(line)
    tip, back = points[-1], legs[-1].angle()
    barbs = [tip + QLineF.fromPolar(10, back + turn).p2() for turn in (-24, 24)]
    ink(painter, colour, pen(theme.colour("surface"), 0.8)).drawPolygon(QPolygonF([tip, *barbs]))


def paint_ring(
    painter: QPainter, at: QPointF, radius: float, colour: QColor, width: float, *dashes: float
) -> None:
    halo = pen(faded(theme.colour("surface"), 0.7), width + 2)
    ink(painter, None, halo).drawEllipse(at, radius, radius)
    ink(painter, None, pen(colour, width, *dashes)).drawEllipse(at, radius, radius)


def paint_sights(painter: QPainter, at: QPointF, radius: float, colour: QColor) -> None:
    """Paint a ring with four ticks."""
    paint_ring(painter, at, radius, colour, 1.6)
    line = pen(colour, 2)
    line.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setPen(line)
    for way in (QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)):
        painter.drawLine(at + way * (radius - 2), at + way * (radius + 4))


def label_places(
    labels: Iterable[tuple[Base, QSizeF]], bases: Sequence[Base], room: QRectF
) -> Iterator[QRectF | None]:
    """A plate for each label, clear of the bases and of those before it, or None if there is no
    room near its piece."""
    taken = [QRectF(at, at).adjusted(-radius, -radius, radius, radius) for at, radius in bases]
    for base, size in labels:
        plates = (plate for plate in _plates_round(base, size) if room.contains(plate))
        free = next((p for p in plates if not any(map(p.intersects, taken))), None)
        if free:
            taken.append(free)
        yield free


def _plates_round(base: Base, size: QSizeF) -> Iterator[QRectF]:
    at, radius = base
    for gap in _GAPS:
        for bearing in _BEARINGS:
            way = QLineF.fromPolar(1, bearing).p2()
            across, down = radius + gap + size.width() / 2, radius + gap + size.height() / 2
            plate = QRectF(QPointF(), size)
            plate.moveCenter(at + QPointF(way.x() * across, way.y() * down))
            yield plate
