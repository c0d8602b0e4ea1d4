"""Telling the user things: an empty screen's advice, a notice in a page, a passing message."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from crusade_manager.ui.icons import paint_icon
from crusade_manager.ui.theme import Tone, colour
from crusade_manager.ui.widgets.layouts import column, row
from crusade_manager.ui.widgets.text import announce, label

_MOVES = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move, QEvent.Type.Resize)


class IconLabel(QWidget):
    """An icon in one of the theme's colours."""

    def __init__(self, name: str, tone: Tone = "quiet", size: int = 20) -> None:
        super().__init__()
        self.setFixedSize(QSize(size, size))
        self.show_icon(name, tone)

    def show_icon(self, name: str, tone: Tone) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._name, colour(self._tone))


class EmptyState(QWidget):
    """What stands in an empty screen: advice on what to do next, with buttons that do it."""

    def __init__(self, icon_name: str, title: str, advice: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.advice = label(title, "title", wrap=True), label(advice, "quiet", True)
        for text in (self.title, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.advice.setMaximumWidth(440)
        picture = row(None, IconLabel(icon_name, "faint", 64), None)
        advised = row(None, (self.advice, 100), None)
        parts = (picture, self.title, advised, row(None, *buttons, None))
        self.setLayout(column(None, *parts, None, gap=14, margin=16))


class Notice(QFrame):
    """A strip with a message and, optionally, buttons. Hidden while it has no text."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.text = label(wrap=True)
        self.setLayout(row(IconLabel("alert-outline", "warn"), (self.text, 1), *buttons, margin=8))
        self.hide()

    def show_text(self, text: str) -> None:
        self.text.setText(text)
        self.setVisible(bool(text))


class Toast(QFrame):
    """A message at the foot of the window that goes away by itself, or when it is clicked."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self.text = label(wrap=True)
        self._icon = IconLabel("check", "rail_text")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self._pane: QWidget | None = None
        self.setLayout(row(self._icon, (self.text, 1), gap=10, margin=12))
        self.hide()

    def say(self, message: str, problem: bool = False) -> None:
        """Show a message, for longer if it is long or a problem."""
        self.text.setText(message)
        self._icon.show_icon("alert" if problem else "check", "brass" if problem else "rail_text")
        self._place()
        self.show()
        self.raise_()
        self._timer.start((8000 if problem else 2500) + 40 * len(message))
        announce(self, message)

    def keep_within(self, pane: QWidget) -> None:
        """Stand at the foot of a pane while that is in view, to cover nothing beside it."""
        pane.installEventFilter(self)

    def eventFilter(self, pane: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES and isinstance(pane, QWidget):
            if event.type() == QEvent.Type.Hide:
                self._pane = None if pane is self._pane else self._pane
            elif pane.isVisible():
                self._pane = pane
            self._place()
        return False

    def _place(self) -> None:
        window = self.window()
        # It stays clear of the row of buttons that ends most screens and panes.
        room = window.rect().adjusted(0, 0, 0, -64)
        if self._pane:
            room = QRect(self._pane.mapTo(window, QPoint()), self._pane.size())
            room.adjust(4, 0, -4, -42)
        self.ensurePolished()
        metrics = self.text.fontMetrics()
        longest = max(map(metrics.horizontalAdvance, self.text.text().split("\n")))
        width = min(longest + 64, 680, room.width())
        self.resize(width, self.heightForWidth(width))
        self.move(room.center().x() - width // 2, room.bottom() - self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
