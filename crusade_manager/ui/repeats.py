"""Keeps a double click or a held key from doing a second thing."""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PRESSING = (*_ENTER, Qt.Key.Key_Space)
_CLICKING = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseButtonRelease,
)
SAME_SPOT = 12
"""How many pixels the pointer may drift between a click and one too many."""


def stray_click_time() -> int:
    """For how many milliseconds after a click another on the same spot may be one too many."""
    return 2 * QApplication.doubleClickInterval()


class RepeatFilter(QObject):
    """Drops the repeats of a held Enter or Space, unmarked repeats, and a stray second click.

    The second click of a double click must reach the widget that the first did. A widget's
    "repeats" property overrules that: with False it takes no second click, and with True it takes
    one after any of its class, as a die's face must, which is made anew for each die.

    A second click is dropped too, even a slow one, if a dialog has opened or closed under it. So is
    a third, if the double click has put another page there.

    It filters `QWindow`s, which get the input but none of their widgets' many other events.
    """

    _clicked: object = None
    _clicked_again = False
    _released = (0, 0)
    _pressed: tuple[int, QPointF, int] | None = None
    """The window, the place on the screen and the time of the last press that was let through."""
    _stray = False
    _doubled: QWidget | None = None
    """What the last press was on, if it made a double click."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._drops_key(event)
        if event.type() == QEvent.Type.WindowBlocked and (dialog := QApplication.modalWindow()):
            # A click can reach a new dialog before the focus does.
            dialog.installEventFilter(self)
        if not (isinstance(event, QMouseEvent) and isinstance(watched, QWindow)):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._stray = self._lands_on_something_else(watched, event)
        if self._stray and event.type() in _CLICKING:
            self._stray = event.type() != QEvent.Type.MouseButtonRelease
            return True
        if event.type() == QEvent.Type.MouseButtonPress:
            # A window gets both presses, and then the double click. A widget gets only that.
            top = QWidget.find(watched.winId())
            widget = top.childAt(event.position().toPoint()) if top else None
            repeats = widget.property("repeats") if widget else None
            before, self._clicked = self._clicked, type(widget) if repeats else widget
            self._clicked_again = self._clicked is before and repeats is not False
        if event.type() != QEvent.Type.MouseButtonDblClick:
            return False
        if self._clicked_again and isinstance(self._clicked, QWidget):
            self._doubled = self._clicked
        return not self._clicked_again

    def _lands_on_something_else(self, window: QWindow, press: QMouseEvent) -> bool:
        """Note a press, and say whether it repeats the last one on a different window or page."""
        if self._pressed and not QApplication.activePopupWidget():
            before, place, time = self._pressed
            near = (press.globalPosition() - place).manhattanLength() <= SAME_SPOT
            soon = 0 <= press.timestamp() - time < stray_click_time()
            gone = self._doubled and not (isValid(self._doubled) and self._doubled.isVisible())
            third = gone and press.timestamp() - time < QApplication.doubleClickInterval()
            if near and soon and (before != window.winId() or third):
                return True
        self._doubled = None
        self._pressed = window.winId(), press.globalPosition(), press.timestamp()
        return False

    def _drops_key(self, event: QKeyEvent) -> bool:
        stroke = (event.key(), event.timestamp())
        if event.type() == QEvent.Type.KeyRelease:
            self._released = stroke
            return False
        # X11 repeats a key as a release and a press at one instant. On a busy machine Qt fails to
        # mark some of those as repeats, and any shortcut would take them for new presses.
        held = event.isAutoRepeat() or stroke == self._released
        focus = QApplication.focusWidget()
        if focus and focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            dropped = held and event.key() in _ENTER
        else:
            dropped = held and (event.key() in _PRESSING or not event.isAutoRepeat())
        if dropped:
            event.accept()  # Which overrides the shortcuts.
        return dropped


class DoublePress(QObject):
    """Tells the second press of a key that comes as soon after the first as a double click's.

    As a widget's event filter, it drops the second of two presses of Enter or Space.
    """

    def __init__(self) -> None:
        super().__init__()
        self._last: object = None
        self._since = QElapsedTimer()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        pressing = event.key() in _PRESSING
        return self.is_second("Enter" if pressing else event.key()) and pressing

    def is_second(self, key: object) -> bool:
        """Note a press, and say whether it is the second of a pair. A third counts afresh."""
        soon = self._since.isValid() and self._since.elapsed() < QApplication.doubleClickInterval()
        second = soon and key == self._last
        self._last = None if second else key
        self._since.start()
        return second
