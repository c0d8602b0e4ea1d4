"""A line for each side, named at its end so that colour is not needed to tell them apart."""

from itertools import count

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from crusade_manager.core.sheets import Chart
from crusade_manager.core.words import points
from crusade_manager.ui.theme import colour, font, series_colour

_DASHES = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DashDotLine,
    Qt.PenStyle.DotLine,
)
_LINE = 14
_NAMES = 110
_Align = Qt.AlignmentFlag


def _ticks(low: float, high: float) -> range:
    """Round whole numbers that span `low` to `high` in about five steps."""
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= high - low)
    first = int(low // step) * step
    return range(first, max(int(-(-high // step)) * step, first + step) + 1, step)


class LineChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart(())
        self.setMinimumHeight(140)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        lines = (f"{s.name}: {', '.join(f'{y:g}' for _, y in s.points)}" for s in chart.series)
        self.setAccessibleName(f"{chart.y_label}, by games played")
        self.setAccessibleDescription(". ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        values = [point for series in self.chart.series for point in series.points]
        if not values:
            return
        xs = _ticks(0, max(x for x, _ in values))
        ys = _ticks(min(y for _, y in values), max(y for _, y in values))
        plot = QRectF(self.rect()).adjusted(38, 8, -_NAMES, -36)

        def place(x: float, y: float) -> QPointF:
            up = (y - ys[0]) / (ys[-1] - ys[0])
            return QPointF(
                plot.left() + plot.width() * x / xs[-1], plot.bottom() - plot.height() * up
            )

        with QPainter(self) as painter:
            painter.setFont(font(11))
            for y in ys:
                painter.setPen(colour("line"))
                painter.drawLine(place(0, y), place(xs[-1], y))
                painter.setPen(colour("quiet"))
                painter.drawText(
                    QRectF(0, place(0, y).y() - 7, 32, _LINE), _Align.AlignRight, points(y)
                )
            for x in xs:
                under = QRectF(place(x, 0).x() - 20, plot.bottom() + 5, 40, _LINE)
                painter.drawText(under, _Align.AlignHCenter, str(x))
            foot = QRectF(plot.left(), plot.bottom() + 20, plot.width(), _LINE + 2)
            painter.drawText(foot, _Align.AlignHCenter, self.chart.x_label)
            self._lines(painter, [[place(*p) for p in s.points] for s in self.chart.series], plot)

    def _lines(self, painter: QPainter, lines: list[list[QPointF]], plot: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        y = float(-_LINE)
        for rank, number in enumerate(sorted(range(len(lines)), key=lambda n: lines[n][-1].y())):
            line, tint = lines[number], series_colour(number)
            painter.setPen(QPen(tint, 2, _DASHES[number % len(_DASHES)]))
            painter.drawPolyline(line)
            painter.setPen(tint)
            painter.setBrush(tint)
            for point in line if len(line) < 16 else line[-1:]:
                painter.drawEllipse(point, 2.5, 2.5)
            lowest = self.height() - _LINE * (len(lines) - rank)
            y = min(max(line[-1].y(), y + _LINE), lowest)
            name = self.chart.series[number].name
            shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAMES - 14)
            painter.drawText(QPointF(plot.right() + 14, y + 4), shown)
            painter.setPen(QPen(colour("edge"), 1, Qt.PenStyle.DotLine))
            painter.drawLine(line[-1] + QPointF(4, 0), QPointF(plot.right() + 11, y))
