"""Each outcome's share with its interval, and how both have settled as the runs came in."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from crusade_manager.app.battles.forecast_controller import Counts
from crusade_manager.app.battles.forecasts import interval_text
from crusade_manager.battle.forecast import Measurement, share
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.ui.board.paints import faded, ink, pen, side_colour
from crusade_manager.ui.board.pieces import side_shape
from crusade_manager.ui.theme import colour, font
from crusade_manager.ui.widgets.row_painting import LEFT, RIGHT

_ROW = 46
_FIGURES = 66
_MOST_POINTS = 240


class ForecastChart(QWidget):
    """A bar for each outcome, above a plot of its share against the runs, which `runs` names."""

    def __init__(self, runs: str = "Battles fought") -> None:
        super().__init__()
        self._runs = runs
        self.setAccessibleName("Chances of each outcome")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(340, 240)
        self.outcomes: Sequence[tuple[str, float]] = []
        self._sides, self._planned = 0, 1
        self._history: Sequence[Counts] = ()

    def show_forecast(
        self,
        outcomes: Sequence[tuple[str, float]],
        sides: int,
        history: Sequence[Counts],
        planned: int,
    ) -> None:
        """Draw the forecast so far. The first outcomes are the wins of so many `sides`."""
        self.outcomes, self._sides = outcomes, sides
        self.setMinimumHeight(max(len(outcomes) * _ROW, 240))
        every = len(history) // _MOST_POINTS + 1
        self._history, self._planned = history[::-every][::-1], max(planned, len(history), 1)
        shares = ((words, share(count, len(history))) for words, count in self.outcomes)
        spoken = (f"{words}: {each.value:.0%}, {interval_text(each)}" for words, each in shares)
        self.setAccessibleDescription(". ".join(spoken))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        runs = round(sum(count for _, count in self.outcomes))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.fillRect(self.rect(), faded(colour("tint"), 0.5))
            for number, (words, count) in enumerate(self.outcomes):
                place = QRectF(0, number * _ROW, self.width(), _ROW)
                self._paint_row(painter, place, number, words, share(count, runs) if runs else None)
            top = len(self.outcomes) * _ROW + 18
            plot = QRectF(38, top, self.width() - 50, self.height() - top - 22)
            if plot.height() > 50:
                self._paint_history(painter, plot)

    def _colour(self, number: int) -> QColor:
        return colour("faint") if number == self._sides else side_colour(self._side(number))

    def _side(self, number: int) -> int:
        return number if number < self._sides else NEUTRAL

    def _paint_sign(self, painter: QPainter, number: int, at: QPointF) -> None:
        """Paint an outcome's mark: the side's base, or an equals sign for a draw."""
        if number == self._sides:
            lines = [QLineF(at + QPointF(-4, y), at + QPointF(4, y)) for y in (-2, 2)]
            ink(painter, None, pen(colour("quiet"), 2)).drawLines(lines)
        else:
            ink(painter, self._colour(number), pen(colour("surface")))
            painter.drawPolygon(side_shape(self._side(number), at, 6))

    def _paint_row(
        self, painter: QPainter, place: QRectF, number: int, words: str, chance: Measurement | None
    ) -> None:
        self._paint_sign(painter, number, QPointF(8, place.top() + 11))
        head = QRectF(22, place.top() + 2, place.width() - 22 - _FIGURES, 18)
        painter.setFont(font(13, QFont.Weight.Medium))
        painter.setPen(colour("text"))
        words = painter.fontMetrics().elidedText(
            words, Qt.TextElideMode.ElideMiddle, int(head.width())
        )
        painter.drawText(head, LEFT | Qt.TextFlag.TextSingleLine, words)
        track = QRectF(1, place.top() + 23, place.width() - _FIGURES - 8, 15)
        ink(painter, colour("sunken")).drawRoundedRect(track, 3, 3)
        if chance is None:
            return
        bar = QRectF(track.topLeft(), QPointF(1 + track.width() * chance.value, track.bottom()))
        ink(painter, self._colour(number)).drawRoundedRect(bar, 3, 3)
        ends, y = [1 + track.width() * end for end in (chance.low, chance.high)], track.center().y()
        whisker = [QLineF(ends[0], y, ends[1], y), *(QLineF(x, y - 4, x, y + 4) for x in ends)]
        ink(painter, None, pen(faded(colour("surface"), 0.7), 3.2)).drawLines(whisker)
        ink(painter, None, pen(colour("text"), 1.3)).drawLines(whisker)
        figures = QRectF(place.right() - _FIGURES, place.top() + 2, _FIGURES, 22)
        painter.setFont(font(19, QFont.Weight.Medium))
        painter.drawText(figures, RIGHT, f"{chance.value:.0%}")
        painter.setFont(font(11))
        painter.setPen(colour("quiet"))
        painter.drawText(figures.translated(0, 19), RIGHT, interval_text(chance))

    def _paint_history(self, painter: QPainter, plot: QRectF) -> None:
        def at(runs: float, value: float) -> QPointF:
            return plot.bottomLeft() + QPointF(
                plot.width() * runs / self._planned, -plot.height() * value
            )

        painter.setFont(font(11))
        for value in (0, 0.25, 0.5, 0.75, 1):
            painter.setPen(pen(colour("edge" if value in (0, 0.5) else "line")))
            painter.drawLine(at(0, value), at(self._planned, value))
            painter.setPen(colour("quiet"))
            painter.drawText(QRectF(0, at(0, value).y() - 8, 33, 16), RIGHT, f"{value:.0%}")
        foot = QRectF(plot.left(), plot.bottom() + 4, plot.width(), 16)
        painter.drawText(foot, LEFT, "0")
        painter.drawText(foot, Qt.AlignmentFlag.AlignCenter, self._runs)
        painter.drawText(foot, RIGHT, f"{self._planned:,}")
        if not self._history:
            return
        for number in reversed(range(len(self.outcomes))):
            steps = [(n := round(sum(c)), share(c[number], n)) for c in self._history]
            band = [at(runs, each.high) for runs, each in steps]
            band += [at(runs, each.low) for runs, each in reversed(steps)]
            ink(painter, faded(self._colour(number), 0.16)).drawPolygon(band)
            line = [at(runs, each.value) for runs, each in steps]
            dashes = (4, 3) if number >= self._sides else ()
            ink(painter, None, pen(self._colour(number), 1.8, *dashes)).drawPolyline(line)
            self._paint_sign(painter, number, line[-1])
