"""Which part of a board is in view, and how large."""

from collections.abc import Iterable

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QPolygonF, QTransform

from crusade_manager.battle.board import Board, Feature, Point
from crusade_manager.battle.geometry.shapes import Box

_MARGIN = 20
_LARGEST = 110.0
_KEPT_IN_VIEW = 60


class Camera(Struct, frozen=True):
    """The mapping between a board's points and a widget's pixels."""

    scale: float = 10
    """Pixels to an inch or a square."""
    left: float = 0
    top: float = 0
    """Where the board's corner is in the widget."""

    def pixel(self, at: Point) -> QPointF:
        return QPointF(self.left + at[0] * self.scale, self.top + at[1] * self.scale)

    def point(self, pixel: QPointF) -> Point:
        return (pixel.x() - self.left) / self.scale, (pixel.y() - self.top) / self.scale

    def rect(self, box: Box) -> QRectF:
        return QRectF(self.pixel(box[:2]), self.pixel(box[2:]))

    def line(self, box: Box) -> QLineF:
        return QLineF(self.pixel(box[:2]), self.pixel(box[2:]))

    def polygon(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self.pixel(point) for point in points])

    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self.left, self.top)

    def turning(self, feature: Feature) -> QTransform:
        """From a feature's pixels as if it were upright, to its pixels at its angle."""
        x, y = (middle := self.pixel(feature.middle)).x(), middle.y()
        return QTransform().translate(x, y).rotate(feature.angle).translate(-x, -y)

    def zoomed(self, factor: float, about: QPointF, least: float) -> "Camera":
        scale = min(max(self.scale * factor, least), _LARGEST)
        x, y = self.point(about)
        return Camera(scale, about.x() - x * scale, about.y() - y * scale)

    def panned(self, by: QPointF, board: Board, size: QSize) -> "Camera":
        """The camera, moved by some pixels. Some of the board always stays in view."""

        def held(start: float, length: float, room: int) -> float:
            return min(max(start, _KEPT_IN_VIEW - length * self.scale), room - _KEPT_IN_VIEW)

        left = held(self.left + by.x(), board.width, size.width())
        return Camera(self.scale, left, held(self.top + by.y(), board.depth, size.height()))


def fitted(box: Box, size: QSize) -> Camera:
    """The camera that shows all of `box` in the middle of a widget of this size."""
    width, depth = max(box[2] - box[0], 1), max(box[3] - box[1], 1)
    across, down = size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN
    scale = min(max(min(across / width, down / depth), 0.5), _LARGEST * 0.6)
    left = (size.width() - width * scale) / 2 - box[0] * scale
    return Camera(scale, round(left), round((size.height() - depth * scale) / 2 - box[1] * scale))
