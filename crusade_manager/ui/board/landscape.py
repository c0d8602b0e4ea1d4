"""Paints the terrain that may have any shape: woods, rubble, hills, water and pits."""

from collections.abc import Iterator
from math import ceil, cos, sin, tau

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPolygonF

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry.footprints import footprint_of
from crusade_manager.battle.geometry.shapes import box_of
from crusade_manager.battle.plane import turned
from crusade_manager.ui.board.camera import Camera
from crusade_manager.ui.board.paints import grown, ink, pen, shade

_MOST_SCATTERED = 260
_Spot = tuple[QPointF, float, BotRandom]
"""The place and size of a tree or a stone, with the random stream for its shape."""


class Landscape:
    """Paints areas as if they were upright. The painter is already turned to each one's angle."""

    def __init__(self, painter: QPainter, camera: Camera, board: Board) -> None:
        self.painter, self.camera, self.board = painter, camera, board
        self.unit = camera.scale

    def outline(self, feature: Feature, bend: float = 0) -> QPainterPath:
        """A feature's edge. A rectangle's corners are rounded by `bend` pixels."""
        path, rect = QPainterPath(), self.camera.rect(box_of(feature))
        if feature.round:
            path.addEllipse(rect)
        elif feature.outline:
            path.addPolygon(self.camera.polygon(replace(feature, angle=0).corners()))
            path.closeSubpath()
        else:
            path.addRoundedRect(rect, bend, bend)
        return path

    def sunward(self, feature: Feature, pixels: float) -> QPointF:
        """The way that a shadow falls, which is the same whatever the feature's angle."""
        return QPointF(*turned((pixels * 0.8, pixels), (0, 0), -feature.angle))

    def pit(self, pit: Feature, rect: QRectF) -> None:
        step = min(pit.width, pit.depth, 3) / 10
        for inset in (0, step, 2 * step, 3 * step):
            ink(self.painter, shade("pit", 0.5)).drawPath(self.outline(_shrunk(pit, inset)))
        edge = self.outline(_shrunk(pit, 1 / self.unit))
        ink(self.painter, None, pen(shade("door"), 2, 5, 4)).drawPath(edge)

    def soft(self, area: Feature, rect: QRectF) -> None:
        painter = self.painter
        if area.grade == "darkness":
            self._area(area, "grit")
            for at, size, _ in self._scattered(area, 1.2):
                ink(painter, shade("shadow", 0.22)).drawEllipse(at, size * 1.3, size * 1.3)
            return
        self._area(area, "scrub")
        if self.board.grid:
            dots = QBrush(shade("ink", 0.45), Qt.BrushStyle.Dense6Pattern)
            painter.fillRect(grown(rect, -2 - self.unit * 0.1), dots)
        elif area.cover:
            self._trees(area, 1.05 if area.cover == "hard" else 1.5)

    def hard(self, area: Feature, rect: QRectF) -> None:
        self._area(area, "grit")
        if not area.cover:
            return
        if area.ruined:
            self._stones(area, 0.9)
            return
        for at, size, _ in self._scattered(area, 1.1):
            if area.width == area.depth == 1:
                at, size = rect.center(), self.unit * 0.38
            crate = grown(QRectF(at, at), size * 0.75)
            ink(self.painter, shade("crate"), pen(shade("shadow", 0.55), 0.8)).drawRect(crate)
            self.painter.drawLine(crate.topLeft(), crate.bottomRight())
            self.painter.drawLine(crate.topRight(), crate.bottomLeft())

    def hill(self, hill: Feature, rect: QRectF) -> None:
        """Paint a hill as a map does, with strokes down its slope."""
        painter, edge = self.painter, self.outline(hill, self.unit * 0.4)
        fall = self.sunward(hill, min(hill.top, 6) * self.unit * 0.07)
        ink(painter, shade("shadow", 0.2)).drawPath(edge.translated(fall))
        ink(painter, shade("hill"), pen(shade("slope"), 1.3)).drawPath(edge)
        slope = min(0.6, hill.width / 5, hill.depth / 5) * self.unit
        count = min(ceil(edge.length() / max(self.unit * 0.4, 4)), 240)
        strokes = []
        for number in range(count):
            stroke = QLineF.fromPolar(slope * (1 if number % 2 else 0.6), 0)
            stroke.setAngle(edge.angleAtPercent(number / count) - 90)
            stroke.translate(edge.pointAtPercent(number / count))
            if not edge.contains(stroke.p2()):
                stroke.setAngle(stroke.angle() + 180)
            strokes.append(stroke)
        if strokes:
            ink(painter, None, pen(shade("slope", 0.8), 0.9)).drawLines(strokes)
        if hill.cover:
            top = _shrunk(hill, slope / self.unit)
            self._trees(top, 1.5) if hill.cover == "soft" else self._stones(top, 1.2)

    def water(self, water: Feature, rect: QRectF) -> None:
        self._area(water, "water")
        ripples = QPainterPath()
        for at, size, _ in self._scattered(water, 1.3):
            along, rise = (
                QPointF(*turned(way, (0, 0), -water.angle))
                for way in ((size * 0.3, 0), (0, size * 0.4))
            )
            ripples.moveTo(at - along * 2)
            ripples.quadTo(at - along - rise, at)
            ripples.quadTo(at + along + rise, at + along * 2)
        ink(self.painter, None, pen(shade("wave"), 1.1)).drawPath(ripples)

    def _area(self, area: Feature, fill: str) -> None:
        area = _shrunk(area, 0.1) if self.board.grid else area
        edge = self.outline(area, self.unit * 0.25)
        ink(self.painter, shade(fill), _edge_for(area)).drawPath(edge)

    def _trees(self, area: Feature, pitch: float) -> None:
        painter = self.painter
        for at, size, _ in self._scattered(area, pitch):
            offset = self.sunward(area, size / 4.5)
            ink(painter, shade("shadow", 0.18)).drawEllipse(at + offset, size, size)
            ink(painter, shade("leaf"), pen(shade("leaf_edge"), 0.7)).drawEllipse(at, size, size)
            ink(painter, shade("leaf_light")).drawEllipse(at - offset, size * 0.55, size * 0.55)

    def _stones(self, area: Feature, pitch: float) -> None:
        ink(self.painter, shade("stone"), pen(shade("shadow", 0.55), 0.8))
        for at, size, random in self._scattered(area, pitch):
            turn = random.between(0, tau)
            rays = [(turn + tau * n / 5, size * random.between(0.55, 1)) for n in range(5)]
            stone = QPolygonF([at + QPointF(cos(a), sin(a)) * far for a, far in rays])
            self.painter.drawPolygon(stone)

    def _scattered(self, feature: Feature, pitch: float) -> Iterator[_Spot]:
        """Places and sizes for trees or stones, the same wherever the feature is moved to."""
        width, depth = max(feature.width, 0.1), max(feature.depth, 0.1)
        random = BotRandom(round(width * 10), round(depth * 10), len(feature.label))
        pitch = max(pitch, (width * depth / _MOST_SCATTERED) ** 0.5)
        columns, rows = ceil(width / pitch), ceil(depth / pitch)
        size = min(width / columns, depth / rows) / 2
        holds, near = footprint_of(replace(feature, angle=0)).holds, size * 0.45
        around = () if feature.is_rectangle else ((near, 0), (-near, 0), (0, near), (0, -near))
        for column, row in random.shuffled([(c, r) for c in range(columns) for r in range(rows)]):
            x = feature.x + (column + random.between(0.3, 0.7)) * width / columns
            y = feature.y + (row + random.between(0.3, 0.7)) * depth / rows
            if all(holds(x + across, y + down) for across, down in around):
                yield (
                    self.camera.pixel((x, y)),
                    size * self.unit * random.between(0.7, 1.15),
                    random,
                )


def _edge_for(area: Feature) -> QPen:
    """The line round an area: solid for hard cover, dashed for soft, and dotted for none."""
    if area.cover == "hard":
        return pen(shade("ink", 0.6), 1.4)
    return pen(shade("ink", 0.5), 1, *((3, 3) if area.cover else (1, 3)))


def _shrunk(feature: Feature, by: float) -> Feature:
    x, y, by = feature.x, feature.y, min(by, feature.width / 3, feature.depth / 3)
    width, depth = feature.width - 2 * by, feature.depth - 2 * by
    return replace(feature, x=x + by, y=y + by, width=width, depth=depth)
