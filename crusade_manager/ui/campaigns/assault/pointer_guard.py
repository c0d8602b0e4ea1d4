"""Keeps a button that has just appeared under the pointer from taking a click meant for another."""

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QWidget

_REACH = 12


class PointerGuard(QWidget):
    """An unseen patch that takes the clicks at the pointer, until that moves off or has rested.

    It covers a second click that is too slow to be half of a double click.
    """

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self.setFixedSize(2 * _REACH, 2 * _REACH)
        self._rested = QTimer(self, singleShot=True)
        self._rested.timeout.connect(self.hide)
        self.hide()

    def cover_pointer(self) -> None:
        self.move(self._page.mapFromGlobal(QCursor.pos()) - QPoint(_REACH, _REACH))
        self.show()
        self.raise_()
        self._rested.start(2 * QApplication.doubleClickInterval())

    def leaveEvent(self, event: QEvent) -> None:
        self.hide()
