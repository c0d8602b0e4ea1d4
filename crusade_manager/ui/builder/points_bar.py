"""How much of the limit is spent."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from crusade_manager.core.prices import PricedList
from crusade_manager.core.words import points
from crusade_manager.ui.theme import colour, font
from crusade_manager.ui.widgets.text import tooltip


class PointsBar(QWidget):
    """The total, the limit and a bar. Its tooltip adds the total up."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(44)
        self.total, self.limit = 0, 1
        self._estimate, self._binds = False, True

    @property
    def balance(self) -> str:
        """What is left of the limit, in words: "4 left", "2 over" or "all spent"."""
        left = self.limit - self.total
        if not self._binds:
            return f"{-left} to bench" if left < 0 else "all can be fielded"
        return f"{left} left" if left > 0 else f"{-left} over" if left else "all spent"

    def show_points(self, priced: PricedList) -> None:
        self.total, self.limit = priced.total, priced.limit
        self._binds = priced.limit_binds
        self._estimate = any(unit.estimate for unit in priced.units)
        self.setAccessibleName(f"{self.total} of {self.limit} points, {self.balance}")
        parts = [f"{unit.name} {points(unit.total)}" for unit in priced.units]
        parts += [f"{line.label} {points(line.points)}" for line in priced.lines]
        note = "\n≈ marks a price that is our estimate." if self._estimate else ""
        self.setToolTip(tooltip(f"{' + '.join(parts)[:1500] or 0} = {points(self.total)}{note}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        over = self._binds and self.total > self.limit
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(22, QFont.Weight.Bold))
            painter.setPen(colour("bad" if over else "text"))
            painter.drawText(0, 24, points(self.total))
            after = painter.fontMetrics().horizontalAdvance(points(self.total))
            painter.setFont(font(14))
            painter.setPen(colour("quiet"))
            painter.drawText(after + 5, 24, f"/ {self.limit} points")
            painter.setFont(font(13, QFont.Weight.Medium))
            painter.setPen(colour("bad" if over else "quiet"))
            width = painter.fontMetrics().horizontalAdvance(self.balance)
            painter.drawText(self.width() - width - 1, 24, self.balance)
            bar = QRectF(0, 33, self.width(), 8)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("bad" if over else "line"))
            painter.drawRoundedRect(bar, 4, 4)
            share = min(self.total, self.limit) / max(self.total, self.limit, 1)
            bar.setWidth(bar.width() * max(share, 0))
            painter.setBrush(colour("accent"))
            painter.drawRoundedRect(bar, 4, 4)
