"""Keeps a button that has just appeared under the pointer from taking a click meant for another."""

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from crusade_manager.ui.repeats import SAME_SPOT, stray_click_time


class PointerGuard(QWidget):
    """An unseen patch that takes the clicks at the pointer, until that moves off or has rested.

    It covers a second click that is too slow to be half of a double click.
    """

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        self.setFixedSize(2 * SAME_SPOT, 2 * SAME_SPOT)
        self._rested = QTimer(self, singleShot=True)
        self._rested.timeout.connect(self.hide)
        self.hide()

    def cover_pointer(self) -> None:
        self.move(self._page.mapFromGlobal(QCursor.pos()) - QPoint(SAME_SPOT, SAME_SPOT))
        self.show()
        self.raise_()
        self._rested.start(stray_click_time())

    def leaveEvent(self, event: QEvent) -> None:
        self.hide()
