"""A line chart."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from crusade_manager.core.sheets import Chart, axis_ticks
from crusade_manager.core.words import points
from crusade_manager.league.map_symbols import emblem
from crusade_manager.ui.campaigns.league.map.painting import emblem_colour, paint_emblem
from crusade_manager.ui.theme import colour, font

_DASHES = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DashDotLine,
    Qt.PenStyle.DotLine,
)
_TEXT_HEIGHT = 14
_NAMES_WIDTH = 126
_Align = Qt.AlignmentFlag


class LineChart(QWidget):
    """Draws a `Chart`.

    Each line is named at its end, so that colour is not needed to tell them apart.
    """

    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart(())
        self.setMinimumHeight(140)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        lines = (f"{s.name}: {', '.join(f'{y:g}' for _, y in s.points)}" for s in chart.series)
        self.setAccessibleName(f"{chart.y_label}, by {chart.x_label.lower()}")
        self.setAccessibleDescription(". ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        values = [point for series in self.chart.series for point in series.points]
        if not values:
            return
        first, last = min(x for x, _ in values), max(x for x, _ in values)
        # Points that share one x stand at the right, beside their names, over the only tick.
        xs = axis_ticks(first if first < last else last - 1, last, 5)
        ys = axis_ticks(min(y for _, y in values), max(y for _, y in values), 5)
        plot = QRectF(self.rect()).adjusted(38, 8, -_NAMES_WIDTH, -36)

        def place(x: float, y: float) -> QPointF:
            across, up = (x - xs[0]) / (xs[-1] - xs[0]), (y - ys[0]) / (ys[-1] - ys[0])
            return QPointF(plot.left() + plot.width() * across, plot.bottom() - plot.height() * up)

        with QPainter(self) as painter:
            painter.setFont(font(11))
            for y in ys:
                painter.setPen(colour("line"))
                painter.drawLine(place(xs[0], y), place(xs[-1], y))
                painter.setPen(colour("quiet"))
                beside = QRectF(0, place(0, y).y() - 7, 32, _TEXT_HEIGHT)
                painter.drawText(beside, _Align.AlignRight, points(y))
            for x in xs if first < last else xs[-1:]:
                under = QRectF(place(x, 0).x() - 20, plot.bottom() + 5, 40, _TEXT_HEIGHT)
                painter.drawText(under, _Align.AlignHCenter, str(x))
            foot = QRectF(plot.left(), plot.bottom() + 20, plot.width(), _TEXT_HEIGHT + 2)
            painter.drawText(foot, _Align.AlignHCenter, self.chart.x_label)
            lines = [[place(*point) for point in series.points] for series in self.chart.series]
            self._draw_series(painter, lines, plot)

    def _draw_series(self, painter: QPainter, lines: list[list[QPointF]], plot: QRectF) -> None:
        """Draw the lines from the highest end down, moving each name clear of the one above."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        y = float(-_TEXT_HEIGHT)
        foot = min(max(plot.bottom(), _TEXT_HEIGHT * len(lines)), self.height() - _TEXT_HEIGHT)
        for rank, number in enumerate(sorted(range(len(lines)), key=lambda n: lines[n][-1].y())):
            line, mark = lines[number], self.chart.series[number].emblem or emblem(number + 1)
            painter.setPen(QPen(emblem_colour(mark), 2, _DASHES[number % len(_DASHES)]))
            painter.drawPolyline(line)
            for point in line if len(line) < 16 else line[-1:]:
                paint_emblem(painter, mark, point, 9)
            lowest = foot - _TEXT_HEIGHT * (len(lines) - rank - 1)
            y = min(max(line[-1].y(), y + _TEXT_HEIGHT), lowest)
            name, room = self.chart.series[number].name, _NAMES_WIDTH - 26
            shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
            paint_emblem(painter, mark, QPointF(plot.right() + 18, y), 10)
            painter.setPen(colour("text"))
            painter.drawText(QPointF(plot.right() + 26, y + 4), shown)
            painter.setPen(QPen(colour("edge"), 1, Qt.PenStyle.DotLine))
            painter.drawLine(line[-1] + QPointF(4, 0), QPointF(plot.right() + 11, y))
