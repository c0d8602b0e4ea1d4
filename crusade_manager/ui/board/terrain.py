"""Paints a board: the table or the hull, and each kind of feature in a texture of its own."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPolygonF,
    QRadialGradient,
)

from crusade_manager.battle import outlines
from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.bot_random import BotRandom
from crusade_manager.battle.geometry.footprints import bounds_of, solid_parts
from crusade_manager.battle.geometry.shapes import box_of
from crusade_manager.ui import theme
from crusade_manager.ui.board.camera import Camera
from crusade_manager.ui.board.landscape import Landscape
from crusade_manager.ui.board.paints import grown, ink, pen, pill, shade, write
from crusade_manager.ui.board.photo import paint_photo

_OVER_A_PHOTO = 0.62
_ROOM_PIXELS = 11
_NAMED = ("building", "catwalk", "hill")


class Terrain:
    """Paints one board, as a camera sees it."""

    def __init__(self, painter: QPainter, camera: Camera, board: Board) -> None:
        self.painter, self.camera, self.board = painter, camera, board
        self.unit, self.land = camera.scale, Landscape(painter, camera, board)
        self.thick = min(max(self.unit * 0.2, 2.2), 9)
        self.whole = camera.rect((0, 0, board.width, board.depth))

    def paint(self, surround: bool = True, photo: QImage | None = None) -> None:
        """Paint the board or, without its `surround`, only the features.

        The features are see-through over the board's `photo`.
        """
        board, painter, land = self.board, self.painter, self.land
        if surround:
            self._hull() if board.grid else self._table()
        painter.save()
        if photo is not None and board.photo:
            paint_photo(painter, photo, board.photo, self.whole)
            painter.setOpacity(_OVER_A_PHOTO)
        painters: dict[str, Callable[[Feature, QRectF], None]] = {
            "room": self._room, "hill": land.hill, "water": land.water, "pit": land.pit,
            "soft": land.soft, "hard": land.hard, "building": self._building, "wall": self._wall,
            "catwalk": self._catwalk, "ladder": self._ladder, "door": self._door,
        }  # fmt: skip
        features = [feature for _, feature in outlines.layered(board)]
        seen = QRectF(painter.window()).adjusted(-60, -60, 60, 60)
        for doors in (False, True):
            if doors and board.grid:
                lines = [self.camera.line(box) for box in outlines.bulkheads(board)]
                ink(painter, None, pen(shade("bulkhead"), self.thick * 0.85)).drawLines(lines)
            for feature in features:
                bounds = grown(self.camera.rect(bounds_of(feature)), 1)
                if (feature.kind == "door") == doors and seen.intersects(bounds):
                    painter.save()
                    painter.setTransform(self.camera.turning(feature), combine=True)
                    painters[feature.kind](feature, self.camera.rect(box_of(feature)))
                    painter.restore()
        painter.restore()
        for feature in features:
            if feature.secret is not None:
                ink(painter, None).setBrush(QBrush(shade("ink", 0.3), Qt.BrushStyle.BDiagPattern))
                painter.drawPolygon(self.camera.polygon(feature.corners()))
        if surround:
            self._labels()

    def _table(self) -> None:
        painter, whole, board = self.painter, self.whole, self.board
        for spread in (11, 9, 7):
            below = grown(whole, spread).translated(0, 2)
            ink(painter, shade("shadow", 0.07)).drawRoundedRect(below, spread, spread)
        ink(painter, shade("rim")).drawRoundedRect(grown(whole, 6), 4, 4)
        painter.fillRect(whole, shade("ground"))
        painter.save()
        painter.setClipRect(whole)
        random = BotRandom(7)
        for number in range(26):
            at = self.camera.pixel((random.between(0, board.width), random.between(0, board.depth)))
            radius = random.between(4, 10) * self.unit
            name = "ground_dark" if number % 2 else "ground_light"
            patch = QRadialGradient(at, radius)
            patch.setColorAt(0, shade(name, 0.5))
            patch.setColorAt(1, shade(name, 0))
            ink(painter, None).setBrush(patch)
            painter.drawEllipse(at, radius, radius)
        ink(painter, shade("ink", 0.13))
        for _ in range(420):
            at = self.camera.pixel((random.between(0, board.width), random.between(0, board.depth)))
            radius = random.between(0.03, 0.08) * self.unit
            painter.drawEllipse(at, radius, radius)
        self._ruled(whole, self.unit * 12, self.unit * 12, 0.13)
        painter.restore()
        ticks = []
        for length, across in ((board.width, True), (board.depth, False)):
            for inch in range(0, int(length) + 1, 1 if self.unit >= 6 else 6):
                tall = 5 if inch % 6 == 0 else 2.5
                at = self.camera.pixel((inch, 0) if across else (0, inch))
                ticks.append(QLineF(at, at - (QPointF(0, tall) if across else QPointF(tall, 0))))
                if inch and inch % 12 == 0:
                    at -= QPointF(0, 13) if across else QPointF(13, 0)
                    write(painter, at, str(inch), 9, theme.colour("quiet"))
        ink(painter, None, pen(theme.colour("brass"), 0.8)).drawLines(ticks)

    def _hull(self) -> None:
        edge = pen(shade("bulkhead", 0.35))
        ink(self.painter, shade("hull"), edge).drawRoundedRect(grown(self.whole, 6), 8, 8)
        self._ruled(self.whole, self.unit, self.unit, 0.06)

    def _ruled(self, rect: QRectF, across: float, down: float, opacity: float) -> None:
        """Lines within a rectangle, so many pixels apart. 0 gives none in that direction."""
        xs = [rect.left() + x for x in _steps(rect.width(), across)]
        ys = [rect.top() + y for y in _steps(rect.height(), down)]
        lines = [QLineF(x, rect.top(), x, rect.bottom()) for x in xs]
        lines += [QLineF(rect.left(), y, rect.right(), y) for y in ys]
        if lines:
            ink(self.painter, None, pen(shade("ink", opacity))).drawLines(lines)

    def _barred(self, rect: QRectF, pitch: float, opacity: float) -> None:
        """Lines across the shorter way."""
        wide = rect.width() > rect.height()
        self._ruled(rect, pitch if wide else 0, 0 if wide else pitch, opacity)

    def _shadow(self, feature: Feature, edge: QPainterPath) -> None:
        fall = min(feature.top, 9) * self.unit * (0.02 if self.board.grid else 0.085)
        shift, shadow = self.land.sunward(feature, fall), QPainterPath()
        shadow.setFillRule(Qt.FillRule.WindingFill)
        for part in (0.25, 0.5, 0.75, 1):
            shadow.addPath(edge.translated(shift * part))
        ink(self.painter, shade("shadow", 0.24)).drawPath(shadow)

    def _room(self, room: Feature, rect: QRectF) -> None:
        self.painter.fillRect(grown(rect, 0.3), shade("deck"))
        self._ruled(rect, self.unit, self.unit, 0.17)
        ink(self.painter, None, pen(shade("ink", 0.12))).drawRect(rect)

    def _building(self, building: Feature, rect: QRectF) -> None:
        self._shadow(building, self.land.outline(building))
        self.painter.fillRect(rect, shade("block" if self.board.grid else "floor"))
        self._ruled(rect, self.unit, self.unit, 0.1)
        thick = self.thick * (1.7 if building.grade == "bunker" else 1.1)
        broken = (self.unit * 1.3, self.unit * 0.22) if building.ruined else ()
        lines = [
            self.camera.line(box) for box in solid_parts(building, outlines.doors_of(self.board))
        ]
        if lines:
            ink(self.painter, None, pen(shade("masonry"), thick, *broken)).drawLines(lines)

    def _wall(self, wall: Feature, rect: QRectF) -> None:
        if self.board.grid and not (wall.width and wall.depth):
            return
        fill, edge = shade("sandbag" if wall.low else "block"), pen(shade("shadow", 0.7), 0.9)
        if not wall.is_rectangle:
            self._shadow(wall, shape := self.land.outline(wall))
            ink(self.painter, fill, edge).drawPath(shape)
            self.painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
            self._barred(rect, self.unit * 0.5, 0.22)
            return
        for part in solid_parts(wall, outlines.doors_of(self.board)):
            rect = self.camera.rect(part)
            rect = grown(rect, 1.2) if min(rect.width(), rect.height()) < 2 else rect
            bend = min(rect.width(), rect.height(), self.unit * 0.6) / 2 if wall.low else 0
            shape = QPainterPath()
            shape.addRoundedRect(rect, bend, bend)
            self._shadow(wall, shape)
            ink(self.painter, fill, edge).drawPath(shape)
            self._barred(rect, self.unit * (0.75 if wall.low else 0.5), 0.5 if wall.low else 0.22)

    def _catwalk(self, catwalk: Feature, rect: QRectF) -> None:
        fall = min(catwalk.top, 9) * self.unit * 0.12
        self.painter.fillRect(
            rect.translated(self.land.sunward(catwalk, fall)), shade("shadow", 0.18)
        )
        ink(self.painter, shade("steel", 0.88), pen(shade("masonry"), 1.4)).drawRect(rect)
        self._ruled(rect, self.unit * 0.38, self.unit * 0.38, 0.3)

    def _ladder(self, ladder: Feature, rect: QRectF) -> None:
        rect = rect.adjusted(rect.width() * 0.18, 1, -rect.width() * 0.18, -1)
        self.painter.fillRect(rect, shade("door", 0.45))
        self._ruled(rect, 0, max(self.unit * 0.22, 3), 0.85)
        ink(self.painter, None, pen(shade("ink"), 1.3))
        self.painter.drawLine(rect.topLeft(), rect.bottomLeft())
        self.painter.drawLine(rect.topRight(), rect.bottomRight())

    def _door(self, door: Feature, rect: QRectF) -> None:
        """Paint a door: a bar if it is shut, two posts if open, and a jagged line for a hole."""
        painter, half = self.painter, self.thick * 0.8
        line = QLineF(rect.topLeft(), rect.bottomRight())
        aside = QPointF(0, half) if door.width else QPointF(half, 0)
        edge = pen(shade("shadow", 0.8), 0.9)
        if door.ruined:
            teeth = [line.pointAt(n / 6) + aside * (-1) ** n * 0.8 for n in range(7)]
            ink(painter, None, pen(shade("door"), 1.5)).drawPolyline(QPolygonF(teeth))
            return
        if door.open:
            ink(painter, None, pen(shade("door"), 1.2, 2, 2)).drawLine(line)
        for start, end in ((0, 0.15), (0.85, 1)) if door.open else ((0.04, 0.5), (0.5, 0.96)):
            leaf = QRectF(line.pointAt(start) - aside, line.pointAt(end) + aside)
            ink(painter, shade("door"), edge).drawRect(leaf)

    def _labels(self) -> None:
        board, painter = self.board, self.painter
        pixels = round(min(max(self.unit * 0.5, 9), 12))
        metrics = QFontMetricsF(theme.font(pixels))
        rooms = [self.camera.rect(box_of(f)) for f in board.features if f.kind == "room"]
        for room in outlines.named_rooms(board):
            rect = self.camera.rect(box_of(room))
            # No piece covers a name that lies on the rock beside its room.
            if outside := _clear_place(
                room.label,
                rect,
                rooms,
                self.thick,
                self.camera.rect((0, 0, board.width, board.depth)),
            ):
                write(painter, outside.center(), room.label, _ROOM_PIXELS, shade("ink", 0.85))
                rooms.append(outside)
            elif metrics.horizontalAdvance(room.label) < rect.width() + self.unit:
                at = QPointF(rect.center().x(), rect.top() + pixels * 0.6 + self.thick)
                write(painter, at, room.label, pixels, shade("ink", 0.62))
        for feature in board.features:
            rect = self.camera.rect(box_of(feature))
            if board.grid:
                if feature.kind == "ladder" and feature.label:
                    at = rect.bottomRight() - QPointF(2, 2)
                    pill(painter, at, feature.label.rpartition(" ")[2], pixels=9, widest=40)
            elif feature.kind in _NAMED or (feature.label and self.unit >= 18):
                at = self.camera.pixel(outlines.label_place(board, feature))
                high = f'{feature.top:g}"' if feature.kind not in ("door", "pit", "water") else ""
                name = "" if feature.kind == "hill" and self.unit < 18 else feature.label
                for text in (f"{name} {high}".strip(), high):
                    if text and metrics.horizontalAdvance(text) + 6 < rect.width():
                        if feature.kind == "building":
                            write(painter, at, text, pixels, shade("ink", 0.7))
                        else:
                            pill(painter, at, text, pixels=pixels - 1)
                        break


def _clear_place(
    name: str, room: QRectF, taken: list[QRectF], wall: float, board: QRectF
) -> QRectF | None:
    """A place for a name just above or below its room, that is clear of all that is `taken`."""
    metrics = QFontMetricsF(theme.font(_ROOM_PIXELS, QFont.Weight.Bold))
    width, height = metrics.horizontalAdvance(name) + 4, _ROOM_PIXELS + 2
    for top in (room.top() - wall - height, room.bottom() + wall):
        for left in (room.center().x() - width / 2, room.left(), room.right() - width):
            place = QRectF(left, top, width, height)
            if board.contains(place) and not any(map(place.intersects, taken)):
                return place
    return None


def _steps(length: float, pitch: float) -> list[float]:
    return [n * pitch for n in range(1, ceil(length / pitch - 0.01))] if pitch >= 2.5 else []
