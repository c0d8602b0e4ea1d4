"""Chances as bars, each with its exact fraction, optionally beside a pinned set."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from textwrap import fill

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from crusade_manager.core.situations import Outcome, percent
from crusade_manager.ui.theme import Tone, colour, font
from crusade_manager.ui.widgets.layouts import clear, column
from crusade_manager.ui.widgets.row_painting import LEFT, RIGHT
from crusade_manager.ui.widgets.text import tooltip

_FIGURES = 54
_LEAST_BAR = 112
"""The pixels that a long name leaves for its bar and its figures."""
_LONGEST_FRACTION = 900


class Bar(Struct, frozen=True):
    """One named chance of a BarChart."""

    label: str
    """Bars of the present and the pinned set are paired by it."""
    chance: Fraction
    tone: Tone = "accent"


def outcome_bars(chances: Sequence[tuple[Outcome, Fraction]]) -> tuple[Bar, ...]:
    """A bar for each outcome.

    Harm to the target is blue, harm to the attacker red, and the rest grey if any harms.
    """
    plain: Tone = "faint" if any(outcome.harm for outcome, _ in chances) else "accent"
    return tuple(
        Bar(o.label, chance, "accent" if o.harm > 0 else "bad" if o.harm else plain)
        for o, chance in chances
    )


def exactly(chance: Fraction) -> str:
    """A chance with its fraction: "41.7%, exactly 5/12"."""
    if chance.denominator == 1:
        return percent(chance)
    # Decimal, because str() refuses an int of more than 4,300 digits.
    top, bottom = (str(Decimal(part)) for part in chance.as_integer_ratio())
    if len(top + bottom) > _LONGEST_FRACTION:
        return f"{float(chance):.10%}, from an exact fraction of {len(top + bottom):,} digits"
    return fill(f"{percent(chance)}, exactly {top}/{bottom}", 64)


class _BarRow(QLabel):
    """A label, so that a screen reader reads its text, but painted as a bar."""

    def __init__(self, bar: Bar, pinned: Fraction | None, name_width: int) -> None:
        super().__init__()
        self.bar, self._pinned, self._name_width = bar, pinned, name_width
        told = f"{bar.label}: {exactly(bar.chance)}"
        told += "" if pinned is None else f"\nPinned: {exactly(pinned)}"
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(told)
        self.setToolTip(tooltip(told))
        self.setFixedHeight(25 if pinned is None else 34)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        names = min(self._name_width, max(self.width() * 2 // 5, self.width() - _LEAST_BAR))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.fillRect(self.rect(), colour("tint"))
            painter.setPen(colour("text"))
            name = self.fontMetrics().elidedText(self.bar.label, Qt.TextElideMode.ElideRight, names)
            painter.drawText(QRectF(0, 0, names, self.height()), LEFT, name)
            track = QRectF(names + 8, 4, self.width() - names - 8 - _FIGURES, 17)
            if self._pinned is not None:
                _paint_bar(painter, track.adjusted(0, 17, 0, 9), self._pinned, "quiet", True)
                track.adjust(0, -1, 0, -2)
            _paint_bar(painter, track, self.bar.chance, self.bar.tone, False)


def _paint_bar(
    painter: QPainter, track: QRectF, chance: Fraction, tone: Tone, pinned: bool
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("sunken"))
    painter.drawRoundedRect(track, 3, 3)
    if chance:
        hatch = Qt.BrushStyle.BDiagPattern if pinned else Qt.BrushStyle.SolidPattern
        painter.setBrush(QBrush(colour(tone), hatch))
        painter.setPen(QPen(colour(tone), 1) if pinned else QPen(Qt.PenStyle.NoPen))
        width = max(2.0, track.width() * float(chance))
        painter.drawRoundedRect(QRectF(track.x(), track.y(), width, track.height()), 3, 3)
    painter.setPen(colour("quiet" if pinned else "text"))
    painter.setFont(font(11) if pinned else font(13, QFont.Weight.Medium))
    figures = QRectF(track.right(), track.center().y() - 9, _FIGURES, 18)
    painter.drawText(figures, RIGHT, percent(chance))


class BarChart(QWidget):
    """A column of bars. It is one stop for Tab, and Up and Down then show each bar's fraction."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.rows: list[_BarRow] = []
        self._column = column(gap=0)
        self.setLayout(self._column)
        self.show_bars(())

    @property
    def chances(self) -> dict[str, Fraction]:
        return {row.bar.label: row.bar.chance for row in self.rows}

    def show_bars(self, bars: Sequence[Bar], pinned: Sequence[Bar] | None = None) -> None:
        """Replace the bars.

        A pinned bar is thin and hatched. What only one of the sets has is 0 in the other.
        """
        before = {bar.label: bar.chance for bar in pinned or ()}
        shown, place = list(bars), 0
        for bar in pinned or ():
            labels = [other.label for other in shown]
            if bar.label in labels:
                place = labels.index(bar.label)
            else:
                shown.insert(place, Bar(bar.label, Fraction(0)))
            place += 1
        widths = (self.fontMetrics().horizontalAdvance(bar.label) + 2 for bar in shown)
        width = max([96, *widths])
        clear(self._column)
        self.rows = [
            _BarRow(bar, None if pinned is None else before.get(bar.label, Fraction(0)), width)
            for bar in shown
        ]
        for row in self.rows:
            self._column.addWidget(row)
            row.show()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if shown else Qt.FocusPolicy.NoFocus)
        self.setAccessibleDescription(". ".join(row.text() for row in self.rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), colour("tint"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
        if event.key() not in steps or not self.rows:
            super().keyPressEvent(event)
            return
        at = next((n for n, row in enumerate(self.rows) if row.hasFocus()), -1)
        row = self.rows[max(0, min(at + steps[event.key()], len(self.rows) - 1))]
        row.setFocus()
        QToolTip.showText(row.mapToGlobal(row.rect().center()), row.toolTip(), row)
